#include "estimators/counts/step_memory.h"

#include "estimators/counts/memory.h"

/* What is held, or the change in it at one node. */
typedef struct {
    int64_t bytes[GCOST_PURPOSE_COUNT], exact_bytes;
} load;

static void change(load *total, gcost_purpose purpose, gcost_figure bytes, int sign)
{
    total->bytes[purpose] += sign * bytes.size;
    total->exact_bytes += sign * bytes.at_least;
}

static void sweep(const gcost_graph *graph, const load *changes, gcost_step_memory *memory)
{
    load now = {0};
    for (size_t i = 0; i < graph->nodes.count; i++) {
        int64_t total = 0;
        now.exact_bytes += changes[i].exact_bytes;
        for (int j = 0; j < GCOST_PURPOSE_COUNT; j++) {
            total += now.bytes[j] += changes[i].bytes[j];
            memory->most[j] = now.bytes[j] > memory->most[j] ? now.bytes[j] : memory->most[j];
        }
        if (now.exact_bytes > memory->peak.at_least)
            memory->peak.at_least = now.exact_bytes;
        if (memory->at && total <= memory->peak.size)
            continue;
        memory->peak.size = total;
        memory->at = graph->nodes.at[i];
        for (int j = 0; j < GCOST_PURPOSE_COUNT; j++)
            memory->parts[j] = now.bytes[j];
    }
    memory->peak.bounded = memory->peak.size > memory->peak.at_least;
}

static gcost_status find(const gcost_graph *graph, gcost_arena *scratch, gcost_step_memory *memory,
                         gcost_error *err)
{
    const gcost_lifetime *lives = gcost_lifetimes_of(graph, scratch);
    load *changes = gcost_new_array(scratch, load, graph->nodes.count + 1);
    GCOST_TRY(gcost_arena_status(scratch, err));
    gcost_figure all = gcost_figure_of(graph->training->weight_bytes);
    change(changes, GCOST_AS_WEIGHT, all, 1);
    for (size_t i = 0; i < graph->tensors.count; i++) {
        if (!lives[i].held)
            continue;
        const gcost_tensor *storage = graph->tensors.at[i];
        const gcost_figure bytes = gcost_figure_of(gcost_activation_bytes(storage));
        if (!gcost_figure_add(&all, bytes))
            return gcost_fail(err, GCOST_BAD_MODEL, "the size of its tensors overflows 64 bits");
        change(&changes[lives[i].first], storage->purpose, bytes, 1);
        change(&changes[lives[i].last + 1], storage->purpose, bytes, -1);
    }
    *memory = (gcost_step_memory){.peak.incomplete = all.incomplete};
    sweep(graph, changes, memory);
    return GCOST_OK;
}

gcost_status gcost_find_step_memory(const gcost_graph *graph, gcost_step_memory *memory,
                                    gcost_error *err)
{
    gcost_arena scratch = {0};
    const gcost_status status = find(graph, &scratch, memory, err);
    gcost_arena_free(&scratch);
    return status;
}
