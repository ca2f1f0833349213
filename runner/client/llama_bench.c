/* The flags and the fields are those of tools/llama-bench/llama-bench.cpp. */
#include "runner/client/llama_bench.h"

#include "base/spawn.h"
#include "base/temporary.h"
#include "base/text.h"

#include <fcntl.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define PROGRAM_VARIABLE "GRAPHCOST_LLAMA_BENCH"

static void add_flag(gcost_arena *arena, gcost_strings *words, const char *flag, const char *value)
{
    (void)gcost_push(arena, words, flag);
    (void)gcost_push(arena, words, value);
}

static const char *decimal(gcost_arena *arena, int64_t number)
{
    return gcost_arena_printf(arena, "%" PRId64, number);
}

static const char *cache_type(gcost_precision cache)
{
    return cache == GCOST_FP32 ? "f32" : cache == GCOST_FP16 ? "f16" : gcost_precision_names[cache];
}

/* --verbose, since it otherwise drops the reason why a model does not load. */
static gcost_strings arguments_of(const gcost_bench_request *request, const char *path,
                                  gcost_arena *arena)
{
    const char *named = getenv(PROGRAM_VARIABLE);
    gcost_strings words = {0};
    add_flag(arena, &words, named && *named ? named : GCOST_LLAMA_BENCH, "--verbose");
    add_flag(arena, &words, "--output", "json");
    add_flag(arena, &words, "--model", path);
    add_flag(arena, &words, "--n-prompt", request->prompts ? request->prompts : "0");
    add_flag(arena, &words, "--n-gen", decimal(arena, request->decoded));
    add_flag(arena, &words, "--n-depth", decimal(arena, request->depth));
    add_flag(arena, &words, "--repetitions", decimal(arena, request->runs));
    if (request->threads)
        add_flag(arena, &words, "--threads", request->threads);
    if (request->cache != GCOST_AS_STORED) {
        add_flag(arena, &words, "--cache-type-k", cache_type(request->cache));
        add_flag(arena, &words, "--cache-type-v", cache_type(request->cache));
    }
    if (gcost_precisions[request->cache].weights) /* no other kernel reads quantized values */
        add_flag(arena, &words, "--flash-attn", "1");
    /* With no layers on it, a GPU would still be lent a long prompt's products. */
    add_flag(arena, &words, request->on_cpu ? "--device" : "--split-mode", "none");
    if (request->cold)
        (void)gcost_push(arena, &words, (const char *){"--no-warmup"});
    (void)gcost_push(arena, &words, (const char *){NULL});
    return words;
}

/* The first line of its log that tells of an error, or else the last. */
static const char *complaint_in(FILE *log, gcost_arena *arena)
{
    char line[400], kept[sizeof line] = "";
    rewind(log);
    while (!strstr(kept, "error") && !strstr(kept, "GGML_ASSERT") && fgets(line, sizeof line, log))
        if (*line != '\n')
            snprintf(kept, sizeof kept, "%.*s", (int)strcspn(line, "\n"), line);
    return gcost_printable(arena, gcost_arena_string(arena, kept));
}

static const char *text_at(const json_t *object, const char *key, gcost_arena *arena)
{
    const char *text = json_string_value(json_object_get(object, key));
    return gcost_printable(arena, gcost_arena_string(arena, text ? text : ""));
}

static bool read_test(const json_t *json, gcost_arena *arena, gcost_bench_test *test)
{
    json_int_t prompt = 0, decoded = 0;
    json_t *samples = NULL;
    if (json_unpack((json_t *)json, "{sI sI si so}", "n_prompt", &prompt, "n_gen", &decoded,
                    "n_threads", &test->threads, "samples_ns", &samples) != 0)
        return false;
    test->prompt = prompt;
    test->decoded = decoded;
    for (size_t i = 0; i < json_array_size(samples); i++) {
        const double seconds = json_number_value(json_array_get(samples, i)) / 1e9;
        if (!(seconds > 0) || !gcost_push(arena, &test->samples.seconds, seconds))
            return false;
        test->samples.total_s += seconds;
    }
    return test->samples.seconds.count && test->threads > 0;
}

static gcost_status read_output(FILE *file, gcost_arena *arena, gcost_bench_output *output,
                                gcost_error *err)
{
    json_error_t fault = {0};
    rewind(file);
    json_t *tests = json_loadf(file, 0, &fault);
    const json_t *first = json_array_get(tests, 0);
    const json_t *flash = json_object_get(first, "flash_attn"); /* later builds give a number */
    const char *gpus = text_at(first, "gpu_info", arena), *cpu = text_at(first, "cpu_info", arena);
    *output = (gcost_bench_output){
        .version = gcost_arena_printf(arena, "llama.cpp %.40s (%.60s)",
                                      text_at(first, "build_commit", arena),
                                      text_at(first, "backends", arena)),
        .cpu = strrchr(cpu, ',') ? strrchr(cpu, ',') + 1 : cpu, /* it follows any BLAS library */
        .gpu = *gpus ? gcost_arena_text(arena, gpus, strcspn(gpus, ",")) : NULL,
        .flash_attention = json_is_true(flash) || json_integer_value(flash) != 0};
    output->cpu += strspn(output->cpu, " ");
    bool sound = first;
    for (size_t i = 0; sound && i < json_array_size(tests); i++) {
        gcost_bench_test test = {0};
        sound = read_test(json_array_get(tests, i), arena, &test) &&
                gcost_push(arena, &output->tests, test);
    }
    json_decref(tests);
    GCOST_TRY(gcost_arena_status(arena, err));
    return sound ? GCOST_OK
                 : gcost_fail(err, GCOST_UNSUPPORTED,
                              GCOST_LLAMA_BENCH " printed no timings that can be read%s%s",
                              *fault.text ? ": " : "", gcost_printable(arena, fault.text));
}

static gcost_status run(const gcost_strings *words, FILE *out, FILE *log, const char *install,
                        gcost_arena *arena, gcost_error *err)
{
    GCOST_TRY(gcost_arena_status(arena, err));
    const gcost_command command = {words->at, {GCOST_NO_STREAM, fileno(out), fileno(log)}};
    pid_t child = 0;
    int outcome = 0, cause = gcost_spawn(&command, &child);
    if (cause)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "cannot start %s: %s. Put llama.cpp's " GCOST_LLAMA_BENCH
                          " on the PATH, or its path in " PROGRAM_VARIABLE "%s%s",
                          words->at[0], strerror(cause), install ? ". To get it:\n    " : "",
                          install ? install : "");
    if ((cause = gcost_await(child, &outcome)))
        return gcost_fail(err, GCOST_IO, "cannot wait for %s: %s", words->at[0], strerror(cause));
    if (WIFSIGNALED(outcome))
        return gcost_fail(err, GCOST_UNSUPPORTED, GCOST_LLAMA_BENCH " ended on signal %d after: %s",
                          WTERMSIG(outcome), complaint_in(log, arena));
    return WEXITSTATUS(outcome)
               ? gcost_fail(err, GCOST_UNSUPPORTED, GCOST_LLAMA_BENCH " failed with status %d: %s",
                            WEXITSTATUS(outcome), complaint_in(log, arena))
               : GCOST_OK;
}

gcost_status gcost_run_llama_bench(const gcost_bench_request *request, const char *install,
                                   gcost_arena *arena, gcost_bench_output *output, gcost_error *err)
{
    /* It takes a comma to separate two models, so such a file goes by its descriptor. */
    const int held = strchr(request->path, ',') ? open(request->path, O_RDONLY | O_CLOEXEC) : -1;
    const char *path =
        held < 0 ? request->path : gcost_arena_printf(arena, "/proc/%d/fd/%d", getpid(), held);
    const gcost_strings words = arguments_of(request, path, arena);
    FILE *out = NULL, *log = NULL;
    gcost_status status = gcost_temporary_file(&out, err);
    if (status == GCOST_OK)
        status = gcost_temporary_file(&log, err);
    if (status == GCOST_OK)
        status = run(&words, out, log, install, arena, err);
    if (status == GCOST_OK)
        status = read_output(out, arena, output, err);
    if (out)
        (void)fclose(out);
    if (log)
        (void)fclose(log);
    if (held >= 0)
        close(held);
    return status;
}
