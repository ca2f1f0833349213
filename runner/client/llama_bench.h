/* Runs llama.cpp's own benchmark, llama-bench, on a GGUF file. */
#ifndef GCOST_RUNNER_CLIENT_LLAMA_BENCH_H
#define GCOST_RUNNER_CLIENT_LLAMA_BENCH_H

#include "runner/client/client.h"

#define GCOST_LLAMA_BENCH "llama-bench" /* as a back end's `program` */

/* A test for each prompt and one for `decoded` tokens, at each count of threads. */
typedef struct {
    const char *path;
    const char *prompts; /* lengths with commas between them; NULL for none */
    int64_t decoded;     /* one at a time; 0 for none */
    int64_t depth;       /* tokens that are in the cache before each test */
    const char *threads; /* counts with commas between them; NULL for llama.cpp's choice */
    int64_t runs;
    gcost_precision cache; /* GCOST_AS_STORED for llama.cpp's FP16 */
    bool on_cpu;           /* and not on its first GPU, if it has one */
    bool cold;             /* no run to warm up */
} gcost_bench_request;

/* One of `prompt` and `decoded` is 0. */
typedef struct {
    int64_t prompt, decoded;
    int threads;
    gcost_samples samples; /* each of a whole test */
} gcost_bench_test;

typedef struct {
    const char *version, *cpu; /* "llama.cpp 3c585b3 (BLAS)" */
    const char *gpu;           /* the first that it found; NULL if none */
    bool flash_attention;
    GCOST_LIST(gcost_bench_test) tests; /* at least one, each with a sample */
} gcost_bench_output;

/* `install` is what to type if the program is missing, or NULL. */
gcost_status gcost_run_llama_bench(const gcost_bench_request *request, const char *install,
                                   gcost_arena *arena, gcost_bench_output *output,
                                   gcost_error *err);

#endif
