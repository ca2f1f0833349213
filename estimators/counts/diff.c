#include "estimators/counts/diff.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char *const gcost_change_names[] = {"unchanged", "changed", "added", "removed", "renamed"};

typedef struct layer layer;
struct layer {
    const gcost_row *row;
    const char *stem;  /* its name without the numbers that exporters hand out */
    const char *costs; /* equal if and only if nothing that a diff reports differs */
    const char *op;    /* of a single node; "" for a module, or where the formats differ */
    uint64_t operators;
    bool is_node;
    layer *partner, *next;
};

typedef GCOST_LIST(layer) layer_list;

/* FNV-1a. */
static uint64_t hash_text(uint64_t hash, const char *text)
{
    do
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3U;
    while (*text++);
    return hash;
}

#define HASH_START 0xcbf29ce484222325U

/* "Conv_12" and "conv2d_5.bn_7" lose their suffixes; "layer1.0" keeps its digits. */
static const char *stem_of(gcost_arena *arena, const char *name)
{
    char *stem = gcost_new_array(arena, char, strlen(name) + 1), *end = stem;
    if (!stem || !name[strspn(name, "0123456789")])
        return "";
    for (const char *at = name; *at; at++) {
        const size_t digits = strchr("_#", *at) ? strspn(at + 1, "0123456789") : 0;
        if (digits && strchr("./", at[1 + digits]))
            at += digits;
        else
            *end++ = *at;
    }
    return stem;
}

/* Formats differ in the biases and buffers that they keep, and in what they compute in place. */
static bool is_portable(gcost_metric metric, const gcost_costs *costs)
{
    if (metric == GCOST_FLOPS)
        return !costs->of[GCOST_MACS].size;
    if (metric == GCOST_WEIGHT_BYTES)
        return !costs->of[GCOST_BUFFERS].size;
    return metric != GCOST_ACTIVATION_BYTES;
}

static const char *costs_text(gcost_arena *arena, const layer *of, bool same_format)
{
    static const gcost_metric compared[] = {GCOST_MACS, GCOST_FLOPS, GCOST_PARAMETERS,
                                            GCOST_WEIGHT_BYTES, GCOST_ACTIVATION_BYTES};
    int64_t n[GCOST_COUNT_OF(compared)] = {0};
    for (size_t i = 0; i < GCOST_COUNT_OF(compared); i++) {
        const gcost_figure figure = of->row->costs.of[compared[i]];
        if (same_format || is_portable(compared[i], &of->row->costs))
            n[i] = figure.incomplete ? -1 - figure.size : figure.size;
    }
    return gcost_arena_printf(
        arena, "%" PRIx64 " %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64,
        of->operators, n[0], n[1], n[2], n[3], n[4]);
}

static bool costs_nothing(const gcost_costs *costs, bool same_format)
{
    for (int i = 0; i < (same_format ? GCOST_SUMMED_COUNT : GCOST_ACTIVATION_BYTES); i++)
        if (costs->of[i].size || costs->of[i].incomplete)
            return false;
    return true;
}

/* Operators' names are compared only within one format. */
static layer_list describe(const gcost_layers *side, bool same_format, gcost_arena *arena)
{
    const gcost_graph *graph = side->summary->graph;
    const size_t count = side->breakdown.rows.count;
    layer_list layers = {gcost_new_array(arena, layer, count)};
    if (arena->failed)
        return layers;
    for (size_t i = 0; same_format && i < graph->nodes.count; i++) {
        const gcost_figure flops = gcost_node_costs(side->summary, i).of[GCOST_FLOPS];
        if (flops.size || flops.incomplete)
            layers.at[side->breakdown.row_of[i]].operators +=
                hash_text(HASH_START, graph->nodes.at[i]->call->op->label);
    }
    for (size_t i = 0; i < count; i++) {
        layer made = layers.at[i];
        made.row = &side->breakdown.rows.at[i];
        if (costs_nothing(&made.row->costs, same_format))
            continue;
        made.is_node = i >= side->first_node_row && made.row->type;
        made.op = made.is_node && same_format ? made.row->type : "";
        made.stem = stem_of(arena, made.row->name);
        made.costs = costs_text(arena, &made, same_format);
        layers.at[layers.count++] = made;
    }
    return layers;
}

/* What two layers must share to be paired. */
enum { NAME = 1, STEM = 2, COSTS = 4, OP = 8, UNNUMBERED = 16 };

static const char *key_of(const layer *of, unsigned shared, gcost_arena *arena)
{
    if (of->partner || ((shared & UNNUMBERED) && strcmp(of->stem, of->row->name) != 0))
        return NULL;
    const char *name = shared & NAME ? of->row->name : "";
    return gcost_arena_printf(arena, "%s|%s|%s", shared & COSTS ? of->costs : "",
                              shared & OP ? of->op : "", shared & STEM ? of->stem : name);
}

static void join(layer *a, layer *b)
{
    a->partner = b;
    b->partner = a;
}

/* Pairs the free layers that have the same key, first with first. */
static void pair_by(const layer_list *sides, unsigned shared, bool *failed)
{
    gcost_arena keys = {0}, *arena = &keys;
    gcost_map waiting = {0};
    for (size_t i = sides[GCOST_OLD].count; i-- > 0;) {
        layer *old = &sides[GCOST_OLD].at[i];
        const char *key = key_of(old, shared, arena);
        old->next = key ? gcost_map_get(&waiting, key) : NULL;
        if (key)
            (void)gcost_map_put(arena, &waiting, key, old);
    }
    for (size_t i = 0; i < sides[GCOST_NEW].count; i++) {
        const char *key = key_of(&sides[GCOST_NEW].at[i], shared, arena);
        layer *old = key ? gcost_map_get(&waiting, key) : NULL;
        if (old) {
            join(old, &sides[GCOST_NEW].at[i]);
            (void)gcost_map_put(arena, &waiting, key, old->next);
        }
    }
    *failed |= keys.failed;
    gcost_arena_free(&keys);
}

/* Pairs every layer by its place, if that gives each the same key. */
static bool pair_in_order(const layer_list *sides, unsigned shared, gcost_arena *arena)
{
    if (sides[GCOST_OLD].count != sides[GCOST_NEW].count)
        return false;
    for (size_t i = 0; i < sides[GCOST_OLD].count; i++)
        if (strcmp(key_of(&sides[GCOST_OLD].at[i], shared, arena),
                   key_of(&sides[GCOST_NEW].at[i], shared, arena)) != 0)
            return false;
    for (size_t i = 0; i < sides[GCOST_OLD].count; i++)
        join(&sides[GCOST_OLD].at[i], &sides[GCOST_NEW].at[i]);
    return true;
}

/* The same for layers that have only changed places, as parallel branches may. */
static uint64_t sum_of_costs(const layer_list *layers)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < layers->count; i++)
        sum += hash_text(HASH_START, layers->at[i].costs);
    return sum;
}

static gcost_change change_of(const layer *new)
{
    const layer *old = new->partner;
    if (!old)
        return GCOST_ADDED;
    if (strcmp(old->costs, new->costs) != 0)
        return GCOST_CHANGED;
    return old->is_node || new->is_node || strcmp(old->stem, new->stem) == 0 ? GCOST_UNCHANGED
                                                                             : GCOST_RENAMED;
}

gcost_status gcost_pair_layers(const gcost_layers *sides, gcost_arena *arena,
                               gcost_layer_pairs *pairs, gcost_error *err)
{
    /* From the surest evidence to the least. A name that a person chose outranks equal costs, and
     * equal costs outrank a name that an exporter numbered. */
    static const unsigned passes[] = {
        NAME | COSTS, NAME | OP | UNNUMBERED, STEM | COSTS, NAME | OP, COSTS,
        STEM | OP,    NAME | UNNUMBERED};
    const bool same_format = sides[GCOST_OLD].summary->graph->model->format ==
                             sides[GCOST_NEW].summary->graph->model->format;
    gcost_arena scratch = {0};
    const layer_list layers[] = {describe(&sides[GCOST_OLD], same_format, &scratch),
                                 describe(&sides[GCOST_NEW], same_format, &scratch)};
    const bool same_costs = sum_of_costs(&layers[GCOST_OLD]) == sum_of_costs(&layers[GCOST_NEW]);
    if (!pair_in_order(layers, same_costs ? COSTS : STEM | OP, &scratch))
        for (size_t i = 0; i < GCOST_COUNT_OF(passes); i++)
            pair_by(layers, passes[i], &scratch.failed);

    *pairs = (gcost_layer_pairs){0};
    for (size_t i = 0; i < layers[GCOST_NEW].count; i++) {
        const layer *new = &layers[GCOST_NEW].at[i];
        (void)gcost_push(arena, pairs,
                         (gcost_layer_pair){change_of(new),
                                            {new->partner ? new->partner->row : NULL, new->row}});
    }
    for (size_t i = 0; i < layers[GCOST_OLD].count; i++)
        if (!layers[GCOST_OLD].at[i].partner)
            (void)gcost_push(arena, pairs,
                             (gcost_layer_pair){GCOST_REMOVED, {layers[GCOST_OLD].at[i].row}});
    arena->failed |= scratch.failed;
    gcost_arena_free(&scratch);
    return gcost_arena_status(arena, err);
}

static int compare_marks(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

gcost_marks gcost_marks_of(const gcost_model *model, gcost_arena *arena)
{
    gcost_marks marks = {0};
    for (size_t i = 0; i < model->main.calls.count; i++) {
        const gcost_call *call = model->main.calls.at[i];
        (void)gcost_push(
            arena, &marks,
            hash_text(hash_text(HASH_START, call->op->label), stem_of(arena, call->scope->path)));
    }
    for (size_t i = 0; model->no_graph && i < model->stored.count; i++)
        (void)gcost_push(arena, &marks, hash_text(HASH_START, model->stored.at[i]->name));
    if (marks.count)
        qsort(marks.at, marks.count, sizeof *marks.at, compare_marks);
    return marks;
}

/* The Dice coefficient. */
double gcost_likeness(const gcost_marks *a, const gcost_marks *b)
{
    size_t common = 0;
    for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
        const int order = compare_marks(&a->at[i], &b->at[j]);
        common += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return common ? 2.0 * (double)common / (double)(a->count + b->count) : 0;
}
