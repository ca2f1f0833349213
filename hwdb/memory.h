/* How a runtime uses memory, and how much of it a device or an instance offers. */
#ifndef GCOST_HWDB_MEMORY_H
#define GCOST_HWDB_MEMORY_H

#include <stdbool.h>
#include <stdint.h>

/* Each list of names is in its enum's order, and ends with NULL. */
typedef enum {
    GCOST_POOL_ALLOCATOR,  /* PyTorch's caching allocator, or an engine's one block */
    GCOST_ARENA_ALLOCATOR, /* ONNX Runtime's BFC arena and memory pattern */
    GCOST_MALLOC_ALLOCATOR /* glibc's */
} gcost_allocator;
extern const char *const gcost_allocator_names[];

/* Memory that only some runtimes hold. docs/hardware.md describes each. */
typedef enum {
    GCOST_ATTENTION_SCORES,
    GCOST_CONV_REORDERS,
    GCOST_BATCH_IM2COL,
    GCOST_WEIGHT_CASTS,
    GCOST_LOADING_LEFTOVERS,
    GCOST_INTERPRETER_HOLES
} gcost_holding;
extern const char *const gcost_holding_names[];

typedef struct {
    double process_bytes, library_bytes;
    double host_bytes; /* what a GPU's runtime holds on the host */
    double node_bytes; /* for its copy of each node of the graph */
    gcost_allocator allocator;
    double waste;   /* what fragmentation adds, as a fraction */
    uint64_t holds; /* a bit for each gcost_holding */
} gcost_memory_habits;

static inline bool gcost_holds(const gcost_memory_habits *habits, gcost_holding holding)
{
    return habits->holds >> holding & 1;
}

#endif
