#include "calibration/bench.h"

#include "base/options.h"
#include "hwdb/identify.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

const char *gcost_usual_runtime_of(const gcost_model *model)
{
    if (!model)
        return "onnxruntime";
    const gcost_format_info *format = gcost_format_of(model);
    return format->engine_reads ? format->default_engine : format->default_runtime;
}

bool gcost_is_for_bench(const gcost_options *options, const gcost_model *model, gcost_hwdb *db)
{
    gcost_backend_choice choice;
    return gcost_choose_backend(options, gcost_usual_runtime_of(model), db, &choice, NULL) ==
               GCOST_OK &&
           strcmp(choice.back_ends.at->program, GCOST_LLAMA_BENCH) == 0;
}

gcost_status gcost_refuse_bench_options(const gcost_options *options, gcost_error *err)
{
    static const gcost_option own[] = {GCOST_OPT_PROMPT_TOKENS, GCOST_OPT_NEW_TOKENS,
                                       GCOST_OPT_KV_PRECISION};
    for (size_t i = 0; i < GCOST_COUNT_OF(own); i++)
        if (gcost_option_given(options, own[i]))
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "--%s: only llama.cpp is timed on a generation, from a GGUF file",
                              gcost_option_name(own[i]));
    return GCOST_OK;
}

gcost_status gcost_check_for_bench(const gcost_model *model, gcost_error *err)
{
    if (!gcost_format_of(model)->engine_reads)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "--runtime: llama.cpp runs only GGUF files, and %s is none", model->name);
    return model->path && access(model->path, R_OK) == 0
               ? GCOST_OK
               : gcost_fail(err, GCOST_UNSUPPORTED,
                            "%s: llama.cpp reads the weights, so give a file on this machine",
                            model->name);
}

static gcost_status check_options(const gcost_options *options, gcost_error *err)
{
    static const char lengths[] = "Give its lengths with --prompt-tokens and --new-tokens";
    static const struct {
        gcost_option option;
        const char *advice;
    } refused[] = {{GCOST_OPT_PRECISION, "Convert the file with llama-quantize"},
                   {GCOST_OPT_HOST, "Run graphcost on that machine"},
                   {GCOST_OPT_CHANNELS_LAST, "It runs no convolutions"},
                   {GCOST_OPT_DIM, lengths},
                   {GCOST_OPT_SHAPE, lengths},
                   {GCOST_OPT_DTYPE, lengths},
                   {GCOST_OPT_VALUE, lengths},
                   {GCOST_OPT_ASSUME, lengths}};
    for (size_t i = 0; i < GCOST_COUNT_OF(refused); i++)
        if (gcost_option_given(options, refused[i].option))
            return gcost_fail(err, GCOST_BAD_OPTION, "--%s is not for " GCOST_LLAMA_BENCH ". %s",
                              gcost_option_name(refused[i].option), refused[i].advice);
    const gcost_strings batches = gcost_option_list(options, GCOST_OPT_BATCH);
    if (batches.count > 1 || (batches.count && strcmp(batches.at[0], "1") != 0))
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "--batch: " GCOST_LLAMA_BENCH " runs one request at a time. Time a batch "
                          "with llama-batched-bench, and give a table of that to calibrate --from");
    return GCOST_OK;
}

static gcost_status read_cache(const gcost_options *options, gcost_bench *bench, gcost_error *err)
{
    const gcost_strings given = gcost_option_list(options, GCOST_OPT_KV_PRECISION);
    const gcost_runtime *runtime = NULL;
    if (!given.count)
        return GCOST_OK;
    if (given.count > 1)
        return gcost_fail(err, GCOST_BAD_OPTION, "--kv-precision takes one value here");
    GCOST_TRY(gcost_parse_precision(given.at[0], &bench->cache, err));
    GCOST_TRY(gcost_hwdb_runtime(bench->db, bench->choice.request.runtime, &runtime, err));
    return runtime->on[GCOST_CPU].engine.kv_precisions >> bench->cache & 1
               ? GCOST_OK
               : gcost_fail(err, GCOST_BAD_OPTION, "--kv-precision: %s has no cache of %s",
                            runtime->id, given.at[0]);
}

/* A driver tells a GPU's size too. Without one, there is only the name that llama.cpp gives. */
static void find_machine(gcost_bench *bench, gcost_strings *notes)
{
    gcost_arena *arena = bench->db->arena;
    const bool gpu = bench->choice.cuda;
    gcost_error why;
    if ((!gpu || strstr(bench->processor, "NVIDIA") || strstr(bench->processor, "Tesla")) &&
        gcost_probe_machine(bench->db, &bench->choice, NULL, &bench->machine, &why) == GCOST_OK)
        return;
    bench->machine = (gcost_machine){0};
    if (gpu)
        gcost_error_set(&why, "%s is not one of the known GPUs. Name or describe it with --on",
                        bench->processor);
    if (gpu)
        (void)gcost_hwdb_gpu_named(bench->db, bench->processor, &bench->machine.device, &why);
    if (bench->machine.device)
        gcost_strings_add(arena, notes,
                          "By its name, %s is taken to be %s. If it is not, use --on.",
                          bench->processor, bench->machine.device->id);
    bench->unknown = gcost_arena_string(arena, why.message);
}

gcost_status gcost_open_bench(const gcost_options *options, const gcost_model *model,
                              gcost_machines named, gcost_hwdb *db, gcost_strings *notes,
                              gcost_bench *bench, gcost_error *err)
{
    static const gcost_decoder_shape shape = {64, 1, 1, 64};
    static const gcost_suite_decoder smallest = {"probe", &shape, 1, 64, "f32"};
    *bench = (gcost_bench){db};
    GCOST_TRY(check_options(options, err));
    GCOST_TRY(
        gcost_choose_backend(options, gcost_usual_runtime_of(model), db, &bench->choice, err));
    GCOST_TRY(read_cache(options, bench, err));
    if (named.count > 1)
        return gcost_fail(err, GCOST_BAD_OPTION, "--on names %zu devices, and this machine is one",
                          named.count);
    /* It lists its GPUs whatever it runs on, so the CPU is tried. */
    const bool chosen = gcost_option_given(options, GCOST_OPT_DEVICE);
    const bool gpu =
        chosen ? bench->choice.cuda : !named.count || named.at->device->kind == GCOST_GPU;
    bench->choice.cuda = false;
    bench->threads = bench->choice.request.threads;

    gcost_bench_request request = {.decoded = 1, .runs = 1};
    gcost_bench_output output;
    gcost_report_progress(options, "starting " GCOST_LLAMA_BENCH, 0);
    GCOST_TRY(gcost_make_temporary_folder(&bench->folder, err));
    GCOST_TRY(gcost_bench_file(bench, &smallest, &request.path, err));
    GCOST_TRY(gcost_run_bench(bench, request, &output, err));
    if (gpu && !output.gpu && (chosen || named.count))
        return gcost_fail(err, GCOST_UNSUPPORTED, "--%s: %s finds no GPU", chosen ? "device" : "on",
                          output.version);
    bench->choice.cuda = gpu && output.gpu;
    bench->version = output.version;
    bench->processor = bench->choice.cuda ? output.gpu : output.cpu;
    bench->threads = output.tests.at->threads;
    gcost_report_progress(options, "probing the device", 0);
    if (!named.count) {
        find_machine(bench, notes);
        return gcost_arena_status(db->arena, err);
    }
    gcost_target target;
    bench->machine = named.at[0];
    return gcost_bench_target(bench, bench->threads, bench->cache, &target, err);
}

void gcost_close_bench(gcost_bench *bench)
{
    gcost_remove_temporary_folder(&bench->folder);
}

gcost_status gcost_bench_file(gcost_bench *bench, const gcost_suite_decoder *decoder,
                              const char **path, gcost_error *err)
{
    *path = gcost_arena_printf(bench->db->arena, "%s/suite.gguf", bench->folder.path);
    GCOST_TRY(gcost_arena_status(bench->db->arena, err));
    /* A file that is overwritten is sent to the disk when it is closed, and a new one is not. */
    (void)unlink(*path);
    FILE *file = fopen(*path, "wb");
    if (!file)
        return gcost_fail(err, GCOST_IO, "cannot write %s: %s", *path, strerror(errno));
    const gcost_status status = gcost_write_suite_decoder(decoder, true, file, err);
    (void)fclose(file);
    return status;
}

gcost_status gcost_run_bench(const gcost_bench *bench, gcost_bench_request request,
                             gcost_bench_output *output, gcost_error *err)
{
    request.on_cpu = !bench->choice.cuda;
    if (!request.threads && bench->threads)
        request.threads = gcost_arena_printf(bench->db->arena, "%d", bench->threads);
    return gcost_run_llama_bench(&request, bench->choice.back_ends.at->install, bench->db->arena,
                                 output, err);
}

gcost_status gcost_bench_target(const gcost_bench *bench, int threads, gcost_precision cache,
                                gcost_target *target, gcost_error *err)
{
    if (!bench->machine.device)
        return gcost_fail(err, GCOST_UNSUPPORTED, "%s", bench->unknown);
    GCOST_TRY(
        gcost_backend_target(bench->db, &bench->choice, bench->machine, threads, target, err));
    target->kv_precision = cache;
    target->gpus = 1;
    return gcost_target_check(target, err);
}
