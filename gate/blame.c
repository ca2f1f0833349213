#include "gate/blame.h"

#include "estimators/counts/memory.h"
#include "estimators/counts/repeats.h"
#include "estimators/counts/step_memory.h"

#include <string.h>

static void offer(gcost_culprits *culprits, gcost_culprit culprit)
{
    if (culprit.amount <= 0)
        return;
    size_t place = culprits->count;
    culprits->count += place < GCOST_MOST_CULPRITS;
    for (; place && culprits->at[place - 1].amount < culprit.amount; place--)
        if (place < GCOST_MOST_CULPRITS)
            culprits->at[place] = culprits->at[place - 1];
    if (place < GCOST_MOST_CULPRITS)
        culprits->at[place] = culprit;
}

static int64_t part_of(const gcost_layers *layers, const gcost_row *row, gcost_budget_key key)
{
    static const gcost_metric parts[] = {GCOST_PARAMETERS, GCOST_WEIGHT_BYTES, GCOST_MACS,
                                         GCOST_ACTIVATION_BYTES, GCOST_ACTIVATION_BYTES};
    if (!row)
        return 0;
    if (!gcost_is_predicted(key))
        return row->costs.of[parts[key]].size;
    const double latency_s = layers->times[row - layers->breakdown.rows.at].latency_s;
    return gcost_whole(key == GCOST_BUDGET_LATENCY
                           ? latency_s * GCOST_PICOSECONDS
                           : gcost_usd_per_million(&layers->estimate->target, latency_s) *
                                 GCOST_NANODOLLARS);
}

/* Memory is not a sum over layers: a layer is blamed for its largest result, or for the most that
 * is live while it runs. */
static int64_t memory_at(const gcost_summary *summary, const gcost_node *node, gcost_budget_key key)
{
    if (key == GCOST_BUDGET_MEMORY)
        return summary->live_bytes[node->id].size;
    const int64_t made = summary->made_bytes[node->id].size;
    int64_t most = 0;
    for (size_t i = 0; i < node->out_count; i++) {
        const int64_t bytes = gcost_figure_of(gcost_bytes(node->out[i])).size;
        most = bytes > most && bytes <= made ? bytes : most;
    }
    return summary->largest && summary->largest->producer == node
               ? summary->total[GCOST_LARGEST_ACTIVATION_BYTES].size
               : most;
}

static gcost_culprits memory_culprits(const gcost_layers *layers, gcost_budget_key key)
{
    const gcost_summary *summary = layers->summary;
    gcost_culprits culprits = {0};
    gcost_arena scratch = {0};
    int64_t *most = gcost_new_array(&scratch, int64_t, layers->breakdown.rows.count);
    if (key == GCOST_BUDGET_ACTIVATION && summary->largest && !summary->largest->producer)
        offer(&culprits, (gcost_culprit){summary->largest->name, "input",
                                         summary->total[GCOST_LARGEST_ACTIVATION_BYTES].size});
    for (size_t i = 0; most && i < summary->graph->nodes.count; i++) {
        const gcost_node *node = summary->graph->nodes.at[i];
        const int64_t bytes = node->live ? memory_at(summary, node, key) : 0;
        int64_t *row = &most[layers->breakdown.row_of[i]];
        *row = bytes > *row ? bytes : *row;
    }
    for (size_t i = 0; most && i < layers->breakdown.rows.count; i++)
        offer(&culprits, (gcost_culprit){layers->breakdown.rows.at[i].name,
                                         layers->breakdown.rows.at[i].type, most[i]});
    gcost_arena_free(&scratch);
    return culprits;
}

/* A training step's peak is a sum: the activations that each layer has left there, and the rest. */
static gcost_culprits step_culprits(const gcost_layers *layers)
{
    const gcost_graph *graph = layers->summary->graph;
    const gcost_step_memory *step = layers->summary->step;
    gcost_culprits culprits = {0};
    gcost_arena scratch = {0};
    const gcost_lifetime *lives = gcost_lifetimes_of(graph, &scratch);
    int64_t *held = gcost_new_array(&scratch, int64_t, layers->breakdown.rows.count);
    for (size_t i = 0; lives && held && i < graph->tensors.count; i++) {
        const gcost_tensor *tensor = graph->tensors.at[i];
        if (lives[i].held && lives[i].first <= step->at->id && step->at->id <= lives[i].last &&
            tensor->producer && tensor->purpose == GCOST_AS_ACTIVATION)
            held[layers->breakdown.row_of[tensor->producer->id]] +=
                gcost_figure_of(gcost_activation_bytes(tensor)).size;
    }
    for (size_t i = 0; held && i < layers->breakdown.rows.count; i++)
        offer(&culprits, (gcost_culprit){layers->breakdown.rows.at[i].name,
                                         layers->breakdown.rows.at[i].type, held[i]});
    for (int i = GCOST_AS_ACTIVATION + 1; i < GCOST_PURPOSE_COUNT; i++)
        offer(&culprits, (gcost_culprit){gcost_purpose_names[i], "all layers", step->parts[i]});
    gcost_arena_free(&scratch);
    return culprits;
}

typedef GCOST_LIST(gcost_culprit) suspects;

static bool are_alike(const void *items, size_t first, size_t other)
{
    const gcost_culprit *a = (const gcost_culprit *)items + first,
                        *b = (const gcost_culprit *)items + other;
    return a->amount == b->amount && a->old == b->old &&
           strcmp(a->type ? a->type : "", b->type ? b->type : "") == 0;
}

/* Without `folding`, a layer is offered at once. With it, all are kept until their sums are known.
 */
static void suspect(gcost_culprits *culprits, suspects *all, gcost_culprit layer,
                    gcost_arena *folding)
{
    if (folding)
        (void)gcost_push(folding, all, layer);
    else
        offer(culprits, layer);
}

static gcost_culprits fold_repeats(suspects all, gcost_arena *arena)
{
    gcost_culprits culprits = {0};
    gcost_strings names = {0};
    for (size_t i = 0; i < all.count; i++)
        (void)gcost_push(arena, &names, all.at[i].name);
    const gcost_repeats found = gcost_find_repeats(names, are_alike, all.at, arena);
    gcost_culprit *sums = gcost_new_array(arena, gcost_culprit, found.names.count + 1);
    for (size_t i = 0; i < all.count && !arena->failed; i++) {
        gcost_culprit *sum = &sums[found.group_of[i]];
        *sum =
            (gcost_culprit){found.names.at[found.group_of[i]], all.at[i].type,
                            gcost_add(gcost_exact(sum->amount), gcost_exact(all.at[i].amount)).size,
                            gcost_add(gcost_exact(sum->old), gcost_exact(all.at[i].old)).size};
    }
    for (size_t i = 0; i < found.names.count && !arena->failed; i++)
        offer(&culprits, sums[i]);
    return culprits;
}

static bool is_peak(gcost_budget_key key)
{
    return key == GCOST_BUDGET_ACTIVATION || key == GCOST_BUDGET_MEMORY;
}

static bool folds(const gcost_layers *layers, gcost_budget_key key)
{
    return layers->breakdown.by == GCOST_BY_MODULE && !is_peak(key);
}

gcost_culprits gcost_largest_layers(const gcost_layers *layers, gcost_budget_key key,
                                    gcost_arena *folding)
{
    if (key == GCOST_BUDGET_MEMORY && layers->summary->step)
        return step_culprits(layers);
    if (is_peak(key))
        return memory_culprits(layers, key);
    gcost_culprits culprits = {0};
    suspects all = {0};
    folding = folds(layers, key) ? folding : NULL;
    for (size_t i = 0; i < layers->breakdown.rows.count; i++) {
        const gcost_row *row = &layers->breakdown.rows.at[i];
        suspect(&culprits, &all, (gcost_culprit){row->name, row->type, part_of(layers, row, key)},
                folding);
    }
    return folding ? fold_repeats(all, folding) : culprits;
}

gcost_culprits gcost_grown_layers(const gcost_layers *sides, const gcost_layer_pairs *pairs,
                                  gcost_budget_key key, gcost_arena *folding)
{
    gcost_culprits culprits = {0};
    suspects all = {0};
    folding = folds(&sides[GCOST_NEW], key) ? folding : NULL;
    for (size_t i = 0; i < pairs->count; i++) {
        const gcost_layer_pair *pair = &pairs->at[i];
        if (pair->change != GCOST_CHANGED && pair->change != GCOST_ADDED)
            continue;
        const gcost_row *row = pair->row[GCOST_NEW];
        const int64_t old = part_of(&sides[GCOST_OLD], pair->row[GCOST_OLD], key),
                      growth = part_of(&sides[GCOST_NEW], row, key) - old;
        if (growth > 0)
            suspect(&culprits, &all, (gcost_culprit){row->name, row->type, growth, old}, folding);
    }
    return folding ? fold_repeats(all, folding) : culprits;
}
