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

#define CUDA_BACK_END                                                                              \
    {                                                                                              \
        .program = "cuda", .converts = UINT64_MAX,                                                 \
        .install = "build graphcost with the CUDA toolkit and cuDNN 9"                             \
    }

/* A runtime's own back ends. The CUDA one follows them, since it can replay any runtime's plan. */
static gcost_status list_backends(const gcost_options *options, const gcost_runtime *runtime,
                                  gcost_arena *arena, gcost_backend_choice *choice,
                                  gcost_error *err)
{
    static const gcost_back_end replay = CUDA_BACK_END;
    const gcost_back_ends *own = &runtime->on[choice->cuda ? GCOST_GPU : GCOST_CPU].measured_by;
    const char *wanted = gcost_option_text(options, GCOST_OPT_BACKEND), *names = NULL,
               *kind = choice->cuda ? "GPU" : "CPU";
    for (size_t i = 0; i < own->count + choice->cuda; i++) {
        const gcost_back_end *each = i < own->count ? &own->at[i] : &replay;
        choice->own_formats |= each->formats;
        names = names ? gcost_arena_printf(arena, "%s or %s", names, each->program) : each->program;
        if (!wanted || strcmp(wanted, each->program) == 0)
            (void)gcost_push(arena, &choice->back_ends, *each);
    }
    GCOST_TRY(gcost_arena_status(arena, err));
    if (!names)
        return gcost_fail(err, GCOST_UNSUPPORTED, "--runtime: no back end runs %s on a CPU%s",
                          runtime->id,
                          runtime->on[GCOST_GPU].measured_by.count ? ". Give --device cuda" : "");
    if (!choice->back_ends.count)
        return gcost_fail(err, GCOST_BAD_OPTION, "--backend: %s is measured on a %s by %s, not %s",
                          runtime->id, kind, names, wanted);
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
        .python = gcost_option_text(options, GCOST_OPT_PYTHON),
        .cuda = gcost_option_choice(options, GCOST_OPT_DEVICE, 0) == 1,
        .request = {.runtime = runtime->id,
                    .channels_last = gcost_option_given(options, GCOST_OPT_CHANNELS_LAST),
                    .threads = (int)gcost_option_integer(options, GCOST_OPT_THREADS, 0)}};
    GCOST_TRY(list_backends(options, runtime, db->arena, choice, err));
    return precision ? gcost_parse_precision(precision, &choice->request.precision, err) : GCOST_OK;
}

bool gcost_keep_backends_of(gcost_format format, gcost_backend_choice *choice)
{
    gcost_back_ends *list = &choice->back_ends;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (!list->at[i].formats || list->at[i].formats >> format & 1)
            list->at[kept++] = list->at[i];
    list->count = kept ? kept : list->count;
    return kept;
}

gcost_status gcost_open_backend(const gcost_backend_choice *choice, const char *host,
                                gcost_arena *arena, gcost_client *client, gcost_error *err)
{
    const char *causes = "", *advice = "";
    *client = (gcost_client){0};
    for (size_t i = 0; i < choice->back_ends.count; i++) {
        const gcost_back_end *each = &choice->back_ends.at[i];
        const gcost_program program = {each->program, each->engine,
                                       gcost_device_choices[choice->cuda], choice->python};
        gcost_error cause;
        const gcost_status status = gcost_client_open(client, &program, host, arena, &cause);
        client->back_end = each;
        client->passed_over = causes;
        if (status != GCOST_UNSUPPORTED)
            return status == GCOST_OK ? GCOST_OK : gcost_fail(err, status, "%s", cause.message);
        gcost_client_close(client);
        causes = gcost_arena_printf(arena, "%s%s%.700s", causes, i ? "; " : "", cause.message);
        if (each->install)
            advice = gcost_arena_printf(arena, "%s%s\n    %s", advice,
                                        *advice ? "\nor:" : ". To get a back end:", each->install);
    }
    return gcost_fail(err, GCOST_UNSUPPORTED, "%s%s", causes, advice);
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

gcost_status gcost_probe_machine(gcost_hwdb *db, const gcost_backend_choice *choice,
                                 const char *host, gcost_machine *machine, gcost_error *err)
{
    const bool cuda = choice->cuda;
    gcost_back_end of_cpu[] = {{"cpu", .install = "install graphcost, which it is part of"}},
                   of_gpu[] = {CUDA_BACK_END, {GCOST_PYTHON_PROGRAM, "driver"}};
    gcost_backend_choice probes = *choice;
    probes.back_ends = cuda ? (gcost_back_ends){of_gpu, GCOST_COUNT_OF(of_gpu)}
                            : (gcost_back_ends){of_cpu, GCOST_COUNT_OF(of_cpu)};
    gcost_client client;
    gcost_device *device = gcost_new(db->arena, gcost_device);
    GCOST_TRY(gcost_arena_status(db->arena, err));
    gcost_status status = gcost_open_backend(&probes, host, db->arena, &client, err);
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
    return gcost_probe_machine(db, &(gcost_backend_choice){.cuda = kind == GCOST_GPU}, NULL,
                               machine, err);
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
