#include "runner/client/backend.h"

#include "base/options.h"
#include "hwdb/identify.h"
#include "hwdb/setup.h"

#include <string.h>

const char *const gcost_device_choices[] = {"cpu", "cuda", NULL};

static gcost_status only_value(const gcost_options *options, gcost_option option,
                               const char **value, gcost_error *err)
{
    if (gcost_option_list(options, option).count > 1)
        return gcost_fail(err, GCOST_BAD_OPTION, "--%s takes one value here",
                          gcost_option_name(option));
    *value = gcost_option_given(options, option) ? gcost_option_text(options, option) : *value;
    return GCOST_OK;
}

gcost_status gcost_choose_backend(const gcost_options *options, const char *usual_runtime,
                                  gcost_hwdb *db, gcost_backend_choice *choice, gcost_error *err)
{
    const char *runtime_id = usual_runtime, *precision = NULL;
    const gcost_runtime *runtime = NULL;
    GCOST_TRY(only_value(options, GCOST_OPT_RUNTIME, &runtime_id, err));
    GCOST_TRY(only_value(options, GCOST_OPT_PRECISION, &precision, err));
    GCOST_TRY(gcost_hwdb_runtime(db, runtime_id, &runtime, err));
    *choice = (gcost_backend_choice){
        .cuda = gcost_option_choice(options, GCOST_OPT_DEVICE, 0) == 1,
        .request = {.runtime = runtime->id,
                    .channels_last = gcost_option_given(options, GCOST_OPT_CHANNELS_LAST),
                    .threads = (int)gcost_option_integer(options, GCOST_OPT_THREADS, 0)}};
    choice->program = choice->cuda                              ? "cuda"
                      : strcmp(runtime->id, "onnxruntime") == 0 ? "onnxruntime"
                      : strcmp(runtime->id, "torch-eager") == 0 ? "libtorch"
                                                                : NULL;
    if (!choice->program)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "--runtime: no back end runs %s on a CPU. There is one for onnxruntime "
                          "and one for torch-eager",
                          runtime->id);
    return precision ? gcost_parse_precision(precision, &choice->request.precision, err) : GCOST_OK;
}

/* "Intel(R) Xeon(R) Gold 6338 CPU @ 2.00GHz" gives "intel-xeon-gold-6338-cpu". */
static const char *id_from_name(gcost_arena *arena, const char *name)
{
    char id[64] = "";
    size_t length = 0;
    for (const char *at = name; *at && *at != '@' && length + 1 < sizeof id; at++) {
        if (*at == '(' && strchr(at, ')'))
            at = strchr(at, ')');
        const char letter = (char)(*at | 0x20);
        if ((letter >= 'a' && letter <= 'z') || (*at >= '0' && *at <= '9'))
            id[length++] = letter;
        else if (length && id[length - 1] != '-')
            id[length++] = '-';
    }
    length -= length && id[length - 1] == '-';
    return length ? gcost_arena_text(arena, id, length) : "measured-device";
}

gcost_status gcost_probe_machine(gcost_hwdb *db, bool cuda, const char *host,
                                 gcost_machine *machine, gcost_error *err)
{
    gcost_client client;
    gcost_device *device = gcost_new(db->arena, gcost_device);
    GCOST_TRY(gcost_arena_status(db->arena, err));
    gcost_status status =
        gcost_client_open(&client, gcost_device_choices[cuda], host, db->arena, err);
    if (status == GCOST_OK)
        status = gcost_client_sheet(&client, device, err);
    gcost_client_close(&client);
    GCOST_TRY(status);
    device->id = id_from_name(db->arena, client.device);
    const gcost_device *twin = NULL;
    if (cuda)
        GCOST_TRY(gcost_hwdb_identify_gpu(db, device->name, device->units, device->memory_bytes,
                                          &twin, err));
    *machine = (gcost_machine){twin ? twin : device};
    if (!twin &&
        !(device->units > 0 && device->peak[GCOST_MATH_FP32] > 0 && device->bandwidth_bytes_s > 0))
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "the data sheet of %s is unknown. Describe it in a file, and give that "
                          "to --on",
                          device->name);
    return GCOST_OK;
}

gcost_status gcost_probe_here(gcost_hwdb *db, gcost_device_kind kind, gcost_machine *machine,
                              gcost_error *err)
{
    return gcost_probe_machine(db, kind == GCOST_GPU, NULL, machine, err);
}

gcost_status gcost_backend_target(gcost_hwdb *db, const gcost_backend_choice *choice,
                                  gcost_machine machine, int threads, gcost_target *target,
                                  gcost_error *err)
{
    if ((machine.device->kind == GCOST_GPU) != choice->cuda)
        return gcost_fail(err, GCOST_BAD_OPTION, "--on: %s is a %s, so give --device %s too",
                          machine.device->id, choice->cuda ? "CPU" : "GPU",
                          gcost_device_choices[!choice->cuda]);
    GCOST_TRY(gcost_hwdb_target(db, machine, choice->request.runtime, target, err));
    target->precision = choice->request.precision;
    target->channels_last = choice->request.channels_last;
    target->threads = choice->cuda ? 0 : threads;
    gcost_choose_calibration(target);
    return gcost_target_check(target, err);
}
