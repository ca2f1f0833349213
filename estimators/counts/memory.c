#include "estimators/counts/memory.h"

#include "ir/training.h"

/* What is held, or the change in it at one node. */
typedef struct {
    int64_t bytes, exact_bytes;
    int32_t bounded, unknown;
} load;

/* Weights, and what is computed from them alone, are not activations. */
static bool is_activation(const gcost_tensor *storage)
{
    return !storage->stored &&
           !(gcost_is_constant(storage) && (storage->origin & GCOST_FROM_WEIGHT));
}

/* A list of uncertain length has one item that stands for all, so the list holds the storage. */
static bool is_open_list(const gcost_tensor *tensor)
{
    return tensor->kind == GCOST_SEQUENCE && !gcost_is_exact(tensor->length);
}

static gcost_dim bytes_of(const gcost_tensor *storage)
{
    gcost_dim bytes = gcost_bytes(storage);
    if (is_open_list(storage))
        bytes = gcost_mul(storage->length,
                          storage->item_count ? gcost_bytes(storage->items[0]) : gcost_unknown());
    return storage->producer && !gcost_is_exact(storage->producer->runs) ? gcost_at_most(bytes)
                                                                         : bytes;
}

gcost_dim gcost_activation_bytes(const gcost_tensor *storage)
{
    return is_activation(storage) ? bytes_of(storage) : gcost_exact(0);
}

static void hold(gcost_lifetime *lives, gcost_tensor *tensor, size_t first, size_t last)
{
    gcost_tensor *storage = gcost_storage_of(tensor);
    if ((storage->kind != GCOST_TENSOR && !is_open_list(storage)) || !is_activation(storage))
        return;
    gcost_lifetime *life = &lives[storage->id];
    if (!life->held)
        *life = (gcost_lifetime){.first = first, .held = true};
    life->last = last > life->last ? last : life->last;
}

static void hold_with_items(gcost_lifetime *lives, gcost_tensor *tensor, size_t first, size_t last)
{
    hold(lives, tensor, first, last);
    for (size_t i = 0; i < tensor->item_count; i++)
        hold(lives, tensor->items[i], first, last);
}

const gcost_node *gcost_needed_until(const gcost_node *maker, const gcost_node *reader)
{
    const gcost_node *until = reader;
    while (!gcost_dim_is(until->runs, 1) && until->parent &&
           (!maker || maker->id < until->parent->first_descendant))
        until = until->parent;
    return until;
}

static void hold_read(gcost_lifetime *lives, gcost_tensor *tensor, const gcost_node *reader)
{
    hold(lives, tensor, reader->id,
         gcost_needed_until(gcost_storage_of(tensor)->producer, reader)->id);
}

static void hold_operands(gcost_lifetime *lives, const gcost_node *node)
{
    for (size_t i = 0; i < node->reads.count; i++)
        hold_read(lives, node->reads.at[i], node);
    for (size_t i = 0; node->training && i < node->training->holds.count; i++)
        hold_read(lives, node->training->holds.at[i], node);
    for (size_t i = 0; i < node->in_count; i++)
        if (node->in[i] && is_open_list(node->in[i]))
            hold_read(lives, node->in[i], node);
    for (size_t i = 0; i < node->call->out_count; i++) {
        gcost_tensor *out = node->out[i];
        if (!node->call->out[i] || out->base ||
            (i > 0 && !out->readers && !gcost_is_known(gcost_bytes(out))))
            continue;
        hold(lives, out, node->first_descendant, node->id);
        for (size_t j = 0; j < out->item_count && out->items[j]->producer == node; j++)
            if (!out->items[j]->base && !is_open_list(out))
                hold(lives, out->items[j], node->id, node->id);
    }
}

const gcost_lifetime *gcost_lifetimes_of(const gcost_graph *graph, gcost_arena *arena)
{
    const size_t last = graph->nodes.count ? graph->nodes.count - 1 : 0;
    const gcost_training_step *step = graph->training;
    gcost_lifetime *lives = gcost_new_array(arena, gcost_lifetime, graph->tensors.count + 1);
    if (!lives)
        return NULL;
    /* A step lists the model's own inputs and outputs, and holds copies of them. */
    for (size_t i = 0; step && i < step->resident.count; i++)
        hold(lives, step->resident.at[i], 0, last);
    for (size_t i = 0; !step && i < graph->inputs.count; i++)
        hold_with_items(lives, graph->inputs.at[i], 0, 0);
    for (size_t i = 0; i < graph->nodes.count; i++)
        if (graph->nodes.at[i]->live)
            hold_operands(lives, graph->nodes.at[i]);
    for (size_t i = 0; !step && i < graph->outputs.count; i++)
        hold_with_items(lives, graph->outputs.at[i], last, last);
    return lives;
}

static void change(load *total, gcost_dim bytes, int sign)
{
    total->bytes += gcost_is_known(bytes) ? sign * bytes.size : 0;
    total->exact_bytes += gcost_is_exact(bytes) ? sign * bytes.size : 0;
    total->bounded += bytes.certainty == GCOST_BOUND ? sign : 0;
    total->unknown += gcost_is_known(bytes) ? 0 : sign;
}

/* Makes `most` the greater of the two. Returns whether `figure` is. */
static bool keep_greater(gcost_figure *most, gcost_figure figure)
{
    const bool greater = figure.size > most->size;
    most->size = greater ? figure.size : most->size;
    most->at_least = figure.at_least > most->at_least ? figure.at_least : most->at_least;
    most->incomplete |= figure.incomplete;
    most->bounded = most->size > most->at_least;
    return greater;
}

static void sweep(gcost_summary *summary, const load *changes, size_t steps)
{
    const gcost_graph *graph = summary->graph;
    load now = {0};
    for (size_t i = 0; i < steps; i++) {
        now.bytes += changes[i].bytes;
        now.exact_bytes += changes[i].exact_bytes;
        now.bounded += changes[i].bounded;
        now.unknown += changes[i].unknown;
        summary->live_bytes[i] =
            (gcost_figure){now.bytes, now.exact_bytes, now.bounded > 0, now.unknown > 0};
        if (keep_greater(&summary->total[GCOST_PEAK_ACTIVATION_BYTES], summary->live_bytes[i]) &&
            graph->nodes.count)
            summary->peak = graph->nodes.at[i];
    }
}

static gcost_status find_memory(gcost_summary *summary, gcost_arena *arena, gcost_arena *scratch,
                                gcost_error *err)
{
    const gcost_graph *graph = summary->graph;
    const size_t steps = graph->nodes.count ? graph->nodes.count : 1;
    const gcost_lifetime *lives = gcost_lifetimes_of(graph, scratch);
    load *changes = gcost_new_array(scratch, load, steps + 1);
    summary->live_bytes = gcost_new_array(arena, gcost_figure, steps);
    summary->made_bytes = gcost_new_array(arena, gcost_figure, steps);
    arena->failed |= scratch->failed;
    GCOST_TRY(gcost_arena_status(arena, err));

    gcost_figure all = {0};
    for (size_t i = 0; i < graph->tensors.count; i++) {
        const gcost_tensor *storage = graph->tensors.at[i];
        if (!lives[i].held || storage->purpose != GCOST_AS_ACTIVATION)
            continue;
        const gcost_dim size = bytes_of(storage);
        const gcost_figure bytes = gcost_figure_of(size);
        if (!gcost_figure_add(&all, bytes))
            return gcost_fail(err, GCOST_BAD_MODEL,
                              "the size of its activations overflows 64 bits");
        change(&changes[lives[i].first], size, 1);
        change(&changes[lives[i].last + 1], size, -1);
        if (keep_greater(&summary->total[GCOST_LARGEST_ACTIVATION_BYTES], bytes))
            summary->largest = storage;
        if (storage->producer && storage->producer->id < graph->nodes.count)
            gcost_figure_add(&summary->made_bytes[storage->producer->id], bytes);
    }
    sweep(summary, changes, steps);
    return GCOST_OK;
}

gcost_status gcost_find_memory(gcost_summary *summary, gcost_arena *arena, gcost_error *err)
{
    gcost_arena scratch = {0};
    const gcost_status status = find_memory(summary, arena, &scratch, err);
    gcost_arena_free(&scratch);
    return status;
}
