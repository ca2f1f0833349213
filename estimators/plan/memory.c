#include "estimators/plan/memory.h"

#include "estimators/counts/step_memory.h"
#include "estimators/plan/allocator.h"

#include <math.h>

const char *const gcost_memory_kind_names[] = {"weights",   "activations", "kv_cache",
                                               "gradients", "optimizer",   "runtime"};
const char *const gcost_memory_cause_names[] = {"process",       "libraries", "workspace",
                                                "weight_copies", "loading",   "allocator"};

/* Weights inside a file are parsed into the heap, and copied once more if they are packed or
 * folded. Measured: the share of them that stays resident when the originals are freed. */
static const double leftover_share = 0.3, conv_leftover_share = 1;

/* What training loads and keeps on a GPU beyond inference: the backward kernels, and handles and
 * workspaces for autograd's thread. Chosen on milabench's steps at batch 1. On a CPU it is what
 * torch.optim imports, as measured with release 2.10. */
static const double step_library_bytes[] = {[GCOST_GPU] = 1e9, [GCOST_CPU] = 120e6};

static double loading_leftovers(const gcost_graph *graph)
{
    double bytes = 0;
    for (size_t i = 0; !graph->model->external_files.count && i < graph->weights.count; i++) {
        const gcost_weight *weight = &graph->weights.at[i];
        const gcost_node *reader = weight->reader;
        const bool convolves =
            reader && reader->work_count && reader->work->kind == GCOST_WORK_CONV;
        if (gcost_size_of(weight->bytes) < GCOST_MMAP_THRESHOLD_BYTES)
            bytes +=
                gcost_size_of(weight->bytes) * (convolves ? conv_leftover_share : leftover_share);
    }
    return bytes;
}

void gcost_memory_add_cause(gcost_memory *memory, gcost_memory_cause cause, double bytes)
{
    memory->runtime_bytes[cause] += round(bytes);
    memory->bytes[GCOST_MEMORY_RUNTIME] += round(bytes);
}

/* A step's blocks are all of its tensors but the weights that the device keeps. */
static void sort_step(gcost_memory *memory, const gcost_step_memory *step)
{
    const int64_t *parts = step->parts;
    double *bytes = memory->bytes;
    bytes[GCOST_MEMORY_WEIGHTS] = (double)(parts[GCOST_AS_WEIGHT] + parts[GCOST_AS_WEIGHT_COPY]);
    bytes[GCOST_MEMORY_GRADIENTS] = (double)parts[GCOST_AS_GRADIENT];
    bytes[GCOST_MEMORY_OPTIMIZER] = (double)parts[GCOST_AS_OPTIMIZER_STATE];
    bytes[GCOST_MEMORY_ACTIVATIONS] -=
        (double)(step->peak.size - parts[GCOST_AS_WEIGHT] - parts[GCOST_AS_ACTIVATION]);
    memory->known &= !step->peak.incomplete;
}

gcost_status gcost_plan_memory(const gcost_summary *summary, const gcost_plan *plan,
                               const gcost_target *target, gcost_memory *memory, gcost_error *err)
{
    const gcost_memory_habits *habits = &target->runtime->on[target->device->kind].memory;
    gcost_footprint footprint;
    GCOST_TRY(gcost_find_footprint(plan, habits, &footprint, err));
    *memory = (gcost_memory){.bytes = {[GCOST_MEMORY_WEIGHTS] = round(plan->weight_bytes),
                                       [GCOST_MEMORY_ACTIVATIONS] = round(footprint.tensors)},
                             .known = !summary->total[GCOST_PEAK_ACTIVATION_BYTES].incomplete &&
                                      !summary->total[GCOST_WEIGHT_BYTES].incomplete};
    if (summary->step)
        sort_step(memory, summary->step);
    gcost_memory_add_cause(memory, GCOST_FOR_PROCESS, habits->process_bytes);
    gcost_memory_add_cause(memory, GCOST_FOR_LIBRARIES,
                           habits->library_bytes +
                               habits->node_bytes * (double)(plan->graph->training
                                                                 ? plan->graph->training->inference
                                                                 : plan->graph)
                                                        ->nodes.count);
    if (summary->step)
        gcost_memory_add_cause(memory, GCOST_FOR_LIBRARIES,
                               step_library_bytes[target->device->kind]);
    gcost_memory_add_cause(memory, GCOST_FOR_WORKSPACE, footprint.live - footprint.tensors);
    gcost_memory_add_cause(memory, GCOST_FOR_WEIGHT_COPIES, plan->copied_weight_bytes);
    if (gcost_holds(habits, GCOST_LOADING_LEFTOVERS))
        gcost_memory_add_cause(memory, GCOST_FOR_LOADING, loading_leftovers(plan->graph));
    gcost_memory_add_cause(memory, GCOST_FOR_ALLOCATOR, footprint.held - footprint.live);

    const double doubtful = footprint.exact < footprint.live ? footprint.held - footprint.exact : 0;
    memory->least_bytes = gcost_memory_total(memory) - round(doubtful);
    return GCOST_OK;
}

void gcost_memory_add_host(gcost_memory *memory, const gcost_target *target)
{
    if (target->device->kind != GCOST_GPU || !target->device->integrated)
        return;
    const double bytes = round(target->runtime->on[GCOST_GPU].memory.host_bytes);
    gcost_memory_add_cause(memory, GCOST_FOR_PROCESS, bytes);
    memory->least_bytes += bytes;
}

double gcost_memory_total(const gcost_memory *memory)
{
    double total = 0;
    for (int kind = 0; kind < GCOST_MEMORY_KIND_COUNT; kind++)
        total += memory->bytes[kind];
    return total;
}

double gcost_memory_of_model(const gcost_memory *memory)
{
    return gcost_memory_total(memory) - memory->runtime_bytes[GCOST_FOR_PROCESS] -
           memory->runtime_bytes[GCOST_FOR_LOADING];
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
    return gcost_usable_memory((gcost_machine){target->device, target->instance});
}

bool gcost_memory_exceeds(const gcost_memory *memory, const gcost_target *target)
{
    const double available = gcost_memory_available(target);
    return available > 0 && gcost_memory_total(memory) > available;
}
