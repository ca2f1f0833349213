/* What one call of a model needs of a device's memory, by kind. docs/memory.md has the method. */
#ifndef GCOST_ESTIMATORS_PLAN_MEMORY_H
#define GCOST_ESTIMATORS_PLAN_MEMORY_H

#include "estimators/counts/summary.h"
#include "estimators/plan/plan.h"

typedef enum {
    GCOST_MEMORY_WEIGHTS,
    GCOST_MEMORY_ACTIVATIONS, /* with the call's inputs and outputs */
    GCOST_MEMORY_KV_CACHE,
    GCOST_MEMORY_GRADIENTS,
    GCOST_MEMORY_OPTIMIZER,
    GCOST_MEMORY_RUNTIME,
    GCOST_MEMORY_KIND_COUNT
} gcost_memory_kind;
extern const char *const gcost_memory_kind_names[GCOST_MEMORY_KIND_COUNT];

/* The causes of the runtime's own share. */
typedef enum {
    GCOST_FOR_PROCESS,   /* held before a model is loaded: the process, or the CUDA context */
    GCOST_FOR_LIBRARIES, /* kernels' code, handles and the runtime's copy of the graph */
    GCOST_FOR_WORKSPACE, /* what kernels' scratch buffers add to the peak */
    GCOST_FOR_WEIGHT_COPIES,
    GCOST_FOR_LOADING,   /* what reading the weights leaves in the heap */
    GCOST_FOR_ALLOCATOR, /* freed memory that it keeps */
    GCOST_MEMORY_CAUSE_COUNT
} gcost_memory_cause;
extern const char *const gcost_memory_cause_names[GCOST_MEMORY_CAUSE_COUNT];

/* Where a size is only bounded, the bound is used. */
typedef struct {
    double bytes[GCOST_MEMORY_KIND_COUNT];
    double runtime_bytes[GCOST_MEMORY_CAUSE_COUNT]; /* these sum to the runtime's share */
    double least_bytes; /* the total without bounded tensors, or the allocator's share if any are */
    bool known; /* if not, tensors of unknown size are left out, and the figures are floors */
} gcost_memory;

/* Like the plan, it depends on the kind of device alone. The summary is of the plan's graph. */
gcost_status gcost_plan_memory(const gcost_summary *summary, const gcost_plan *plan,
                               const gcost_target *target, gcost_memory *memory, gcost_error *err);

/* Adds the runtime's process on the host, if the target is a GPU that shares the host's memory. */
void gcost_memory_add_host(gcost_memory *memory, const gcost_target *target);

void gcost_memory_add_cause(gcost_memory *memory, gcost_memory_cause cause, double bytes);

double gcost_memory_total(const gcost_memory *memory);

/* The total without the process and what loading leaves: the part that `measure` sees. */
double gcost_memory_of_model(const gcost_memory *memory);

/* What serves two calls that run one after the other. */
gcost_memory gcost_memory_of_either(const gcost_memory *a, const gcost_memory *b);

/* A decoder's cache is among a call's inputs and outputs. Counts it as a cache instead. */
void gcost_memory_count_cache(gcost_memory *memory, double cache_bytes);

/* What the target offers a process: one GPU's usable memory, or the host's; 0 if unknown. */
double gcost_memory_available(const gcost_target *target);

/* Whether the total is over what is known to be available. A search or a gate then rejects it. */
bool gcost_memory_exceeds(const gcost_memory *memory, const gcost_target *target);

#endif
