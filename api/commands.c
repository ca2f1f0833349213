#include "api/commands.h"

#include <pthread.h>
#include <string.h>

static const gcost_option_use input_options[] = {
    {GCOST_OPT_DIM},
    {GCOST_OPT_SHAPE},
    {GCOST_OPT_BATCH},
    {GCOST_OPT_DTYPE},
    {GCOST_OPT_VALUE},
    {GCOST_OPT_ASSUME},
    {0},
};

static const gcost_option_use row_options[] = {
    {GCOST_OPT_BY}, {GCOST_OPT_DEPTH}, {GCOST_OPT_TOP}, {GCOST_OPT_SORT}, {0},
};

const gcost_option_use gcost_target_options[] = {
    {GCOST_OPT_ON},
    {GCOST_OPT_RUNTIME},
    {GCOST_OPT_PRECISION},
    {GCOST_OPT_CHANNELS_LAST},
    {GCOST_OPT_THREADS, "CPU threads; the default is the calibrated count, or one for each core"},
    {0},
};

static const gcost_option_use training_options[] = {
    {GCOST_OPT_TRAIN},
    {GCOST_OPT_OPTIMIZER},
    {GCOST_OPT_TRAINABLE},
    {GCOST_OPT_LORA},
    {GCOST_OPT_LORA_ON},
    {GCOST_OPT_RECOMPUTE},
    {GCOST_OPT_ACCUMULATE},
    {GCOST_OPT_SHARD},
    {GCOST_OPT_BLOCKS},
    {GCOST_OPT_LOSS},
    {0},
};

static const gcost_option_use data_parallel_options[] = {
    {GCOST_OPT_GPUS, "with --train, data-parallel GPUs", "N"},
    {0},
};

static const gcost_option_use workload_options[] = {
    {GCOST_OPT_PROMPT_TOKENS},
    {GCOST_OPT_NEW_TOKENS},
    {GCOST_OPT_CONCURRENCY, NULL, "N"},
    {GCOST_OPT_GPUS, "an LLM's tensor-parallel GPUs; with --train, data-parallel GPUs"},
    {GCOST_OPT_KV_PRECISION},
    {GCOST_OPT_MEMORY_FRACTION},
    {0},
};

static const gcost_option_use analyze_options[] = {
    {GCOST_OPT_PRECISION, "with --train, the precision to train in", "NAME"},
    {GCOST_OPT_DEVICE, "with --train, count PyTorch's kernels for this kind of device"},
    {0},
};

static const gcost_option_use predict_options[] = {
    {GCOST_OPT_RATE},
    {GCOST_OPT_MAX_LATENCY, "with --rate, the limit on p95 latency; without it, find the largest "
                            "batch that runs in this time"},
    {GCOST_OPT_MAX_TTFT, "the limit on an LLM's time to first token: p95 with --rate; without it, "
                         "find the largest concurrency whose mean is within it"},
    {GCOST_OPT_MAX_TPOT, "the limit on an LLM's mean time per output token"},
    {GCOST_OPT_INSTANCES},
    {GCOST_OPT_SPOT},
    {GCOST_OPT_PROMPT_TOKENS},
    {GCOST_OPT_NEW_TOKENS},
    {GCOST_OPT_CONCURRENCY},
    {GCOST_OPT_GPUS},
    {GCOST_OPT_KV_PRECISION},
    {GCOST_OPT_MEMORY_FRACTION},
    {GCOST_OPT_SAMPLES},
    {GCOST_OPT_EXPLAIN},
    {0},
};

static const gcost_option_use timed_generation_options[] = {
    {GCOST_OPT_PROMPT_TOKENS, "for a GGUF file: the prompt's length"},
    {GCOST_OPT_NEW_TOKENS},
    {GCOST_OPT_KV_PRECISION, "the KV cache's type, such as q8_0", "NAME"},
    {0},
};

static const gcost_option_use measure_options[] = {
    {GCOST_OPT_RUNTIME, "onnxruntime, torch-eager, torch-compile, tensorrt or llama.cpp", "NAME"},
    {GCOST_OPT_DEVICE},
    {GCOST_OPT_BACKEND},
    {GCOST_OPT_PYTHON},
    {GCOST_OPT_PRECISION, "convert the model first; ONNX Runtime and llama.cpp cannot", "NAME"},
    {GCOST_OPT_CHANNELS_LAST},
    {GCOST_OPT_THREADS},
    {GCOST_OPT_ON,
     "the device to predict for, or one for each --host; by default the machine is probed",
     "FILE.yaml,..."},
    {GCOST_OPT_WARMUP},
    {GCOST_OPT_RUNS},
    {GCOST_OPT_HOST},
    {GCOST_OPT_TRAIN},
    {GCOST_OPT_OPTIMIZER},
    {GCOST_OPT_TRAINABLE},
    {GCOST_OPT_ACCUMULATE},
    {GCOST_OPT_LOSS},
    {0},
};

static const gcost_option_use calibrate_options[] = {
    {GCOST_OPT_FROM},
    {GCOST_OPT_ON, "the device or instance that this machine is; with --from, also files that "
                   "describe the table's devices"},
    {GCOST_OPT_RUNTIME, "the runtime to time", "NAME"},
    {GCOST_OPT_DEVICE, "what to time on"},
    {GCOST_OPT_BACKEND},
    {GCOST_OPT_PYTHON},
    {GCOST_OPT_PRECISION, "the precision to time", "NAME"},
    {GCOST_OPT_CHANNELS_LAST},
    {GCOST_OPT_THREADS},
    {GCOST_OPT_SECONDS},
    {GCOST_OPT_KEEP},
    {0},
};

const gcost_option_use gcost_check_options[] = {
    {GCOST_OPT_MAX_PARAMETERS},
    {GCOST_OPT_MAX_SIZE},
    {GCOST_OPT_MAX_MACS},
    {GCOST_OPT_MAX_ACTIVATION},
    {GCOST_OPT_MAX_MEMORY},
    {GCOST_OPT_MAX_LATENCY},
    {GCOST_OPT_MAX_PRICE},
    {GCOST_OPT_MAX_TTFT},
    {GCOST_OPT_MAX_TPOT},
    {GCOST_OPT_FITS},
    {GCOST_OPT_MAX_GROWTH},
    {GCOST_OPT_TARGET},
    {GCOST_OPT_CONFIG},
    {GCOST_OPT_BASE},
    {GCOST_OPT_MEASURED},
    {GCOST_OPT_INIT},
    {0},
};

static const gcost_option_use device_options[] = {
    {GCOST_OPT_ON, "only these devices, instances, clouds or device files"},
    {0},
};

enum { MOST_LISTS = 5 };

static const struct {
    const char *name;
    const gcost_option_use *lists[MOST_LISTS];
} commands[] = {
    {"analyze",
     {input_options, row_options, training_options, data_parallel_options, analyze_options}},
    {"predict",
     {input_options, gcost_target_options, predict_options, training_options, row_options}},
    {"measure", {input_options, measure_options, timed_generation_options, row_options}},
    {"calibrate", {calibrate_options, timed_generation_options, input_options}},
    {"diff",
     {input_options, gcost_target_options, row_options, workload_options, training_options}},
    {"check",
     {gcost_check_options, input_options, gcost_target_options, workload_options,
      training_options}},
    {"devices", {device_options}},
};

/* Each command's options in its own words. Written once, since callers keep pointers into it. */
static gcost_option_info worded[GCOST_COUNT_OF(commands)][GCOST_OPTION_COUNT];

static void word_options(void)
{
    for (size_t i = 0; i < GCOST_COUNT_OF(commands); i++) {
        gcost_option_info *info = worded[i];
        for (size_t j = 0; j < MOST_LISTS && commands[i].lists[j]; j++) {
            for (const gcost_option_use *use = commands[i].lists[j]; use->option; use++, info++) {
                *info = gcost_option_rows[use->option].info;
                info->help = use->help ? use->help : info->help;
                info->value = use->value ? use->value : info->value;
            }
        }
    }
}

const gcost_option_info *gcost_option_at(const char *command, size_t index)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, word_options);
    for (size_t i = 0; i < GCOST_COUNT_OF(commands) && index < GCOST_OPTION_COUNT; i++)
        if (strcmp(commands[i].name, command) == 0 && worded[i][index].name)
            return &worded[i][index];
    return NULL;
}
