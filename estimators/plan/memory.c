#include "estimators/plan/memory.h"

#include <math.h>

const char *const gcost_memory_kind_names[] = {"weights",   "activations", "kv_cache",
                                               "gradients", "optimizer",   "runtime"};
const char *const gcost_memory_cause_names[] = {"process", "libraries", "workspace",
                                                "weight_copies", "allocator"};

double gcost_memory_total(const gcost_memory *memory)
{
    double total = 0;
    for (int kind = 0; kind < GCOST_MEMORY_KIND_COUNT; kind++)
        total += memory->bytes[kind];
    return total;
}

double gcost_memory_of_model(const gcost_memory *memory)
{
    return gcost_memory_total(memory) - memory->runtime_bytes[GCOST_FOR_PROCESS];
}

gcost_memory gcost_memory_of_either(const gcost_memory *a, const gcost_memory *b)
{
    gcost_memory larger = gcost_memory_total(b) > gcost_memory_total(a) ? *b : *a;
    larger.least_bytes = fmax(a->least_bytes, b->least_bytes);
    larger.known = a->known && b->known;
    return larger;
}

void gcost_memory_count_cache(gcost_memory *memory, double cache_bytes)
{
    const double moved = fmin(round(cache_bytes), memory->bytes[GCOST_MEMORY_ACTIVATIONS]);
    memory->bytes[GCOST_MEMORY_ACTIVATIONS] -= moved;
    memory->bytes[GCOST_MEMORY_KV_CACHE] += moved;
}

double gcost_memory_available(const gcost_target *target)
{
    const bool of_host =
        target->device->kind == GCOST_CPU && target->instance && target->instance->memory_bytes > 0;
    return of_host ? target->instance->memory_bytes : target->device->memory_bytes;
}

bool gcost_memory_exceeds(const gcost_memory *memory, const gcost_target *target)
{
    const double available = gcost_memory_available(target);
    return available > 0 && gcost_memory_total(memory) > available;
}
