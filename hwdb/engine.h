/* How a serving engine divides a device's memory and schedules requests. docs/serving.md describes
 * the keys. */
#ifndef GCOST_HWDB_ENGINE_H
#define GCOST_HWDB_ENGINE_H

#include "hwdb/launch.h"

/* Each list of names is in its enum's order, and ends with NULL. */
typedef enum {
    GCOST_FRACTION_HOLDS_ALL,    /* weights, the cache and all that a step needs: vLLM */
    GCOST_FRACTION_HOLDS_STATIC, /* weights and the cache: SGLang */
    GCOST_FRACTION_OF_FREE       /* the cache's share of what is left: TensorRT-LLM */
} gcost_fraction_meaning;
extern const char *const gcost_fraction_meaning_names[];

/* The defaults on a device with at least `memory_bytes`. */
typedef struct {
    double memory_bytes;
    const char *not_on; /* an architecture that keeps the item before; may be NULL */
    double step_tokens, most_sequences;
    double graph_tokens;  /* the largest step that a CUDA graph replays; 0 if none is */
    double fraction;      /* of memory; 1 if the engine has no such setting */
    double reserve_bytes; /* left free unless the user gives a fraction */
} gcost_engine_limits;

enum { GCOST_MAX_ENGINE_LIMITS = 8 };

typedef struct {
    size_t limit_count; /* 0 if the runtime is no engine */
    gcost_engine_limits limits[GCOST_MAX_ENGINE_LIMITS];
    gcost_fraction_meaning fraction_meaning;
    double parallel_bytes;     /* of each GPU's buffers for the all-reduce */
    double logit_bytes;        /* that sampling holds for each logit of `most_sequences` */
    uint64_t kv_precisions;    /* a bit for each gcost_precision that its cache may have */
    gcost_strings not_on;      /* the architectures that it does not run on */
    const char *context_flag;  /* NULL, or what it needs where the whole context does not fit */
    gcost_strings no_fp16_for; /* the types of model that it refuses to run in FP16 */
    bool graphs_prompts;       /* CUDA graphs replay steps with prompts too */
    bool mixes_steps;          /* prompts share their steps with decoding, and do not pause it */
    bool reserves_whole; /* it admits a request only if the cache has room for all its tokens */
    bool splits_layers;  /* several GPUs each take some layers, and not a part of each */
    gcost_launch launch;
} gcost_engine;

static inline bool gcost_is_engine(const gcost_engine *engine)
{
    return engine->limit_count > 0;
}

gcost_engine_limits gcost_engine_limits_for(const gcost_engine *engine, double memory_bytes,
                                            const char *architecture);

/* Reads a provider's `engine` section, which may be NULL, over what the structure holds. */
gcost_status gcost_read_engine(gcost_arena *arena, const gcost_yaml *section, gcost_engine *engine,
                               gcost_error *err);

/* Adds that section, if it is an engine. */
void gcost_write_engine(gcost_arena *arena, gcost_yaml *provider, const gcost_engine *engine);

#endif
