#include "estimators/counts/rows.h"

#include "base/options.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const gcost_sort_names[] = {"macs",
                                        "flops",
                                        "parameters",
                                        "weight_bytes",
                                        "activation_bytes",
                                        "arithmetic_intensity",
                                        "latency",
                                        "price",
                                        "name",
                                        "order",
                                        NULL};

gcost_row_choice gcost_row_choice_of(const gcost_options *options)
{
    const int depth = (int)gcost_option_integer(options, GCOST_OPT_DEPTH, -1);
    return (gcost_row_choice){
        .by = gcost_option_choice(options, GCOST_OPT_BY, depth < 0 ? -1 : GCOST_BY_MODULE),
        .depth = depth,
        .top = gcost_option_integer(options, GCOST_OPT_TOP, -1),
        .sort = gcost_option_choice(options, GCOST_OPT_SORT, -1)};
}

typedef struct {
    double weight, tie_breaker;
    const char *name;
    size_t index;
} key;

static int compare_keys(const void *left, const void *right)
{
    const key *a = left, *b = right;
    const int by_name = a->name ? strcmp(a->name, b->name) : 0;
    if (by_name)
        return by_name;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    if (a->tie_breaker != b->tie_breaker)
        return a->tie_breaker > b->tie_breaker ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

static gcost_metric metric_of(gcost_sort sort)
{
    switch (sort) {
    case GCOST_SORT_FLOPS:
        return GCOST_FLOPS;
    case GCOST_SORT_PARAMETERS:
        return GCOST_PARAMETERS;
    case GCOST_SORT_WEIGHT_BYTES:
        return GCOST_WEIGHT_BYTES;
    case GCOST_SORT_ACTIVATION_BYTES:
        return GCOST_ACTIVATION_BYTES;
    default:
        return GCOST_MACS;
    }
}

static key key_of(const gcost_row *row, gcost_sort sort)
{
    const gcost_figure *of = row->costs.of;
    if (sort == GCOST_SORT_NAME)
        return (key){.name = row->name};
    if (sort == GCOST_SORT_INTENSITY)
        return (key){gcost_intensity(&row->costs)};
    /* What is unknown may be the heaviest, and is never hidden. */
    const gcost_figure figure = of[metric_of(sort)];
    return (key){figure.incomplete ? INFINITY : (double)figure.size,
                 (double)of[GCOST_PARAMETERS].size + (double)of[GCOST_FLOPS].size};
}

gcost_grouping gcost_grouping_of(const gcost_summary *summary, gcost_row_choice choice)
{
    if (choice.by >= 0)
        return (gcost_grouping)choice.by;
    return summary->graph->model->scopes.count > 1 ? GCOST_BY_MODULE : GCOST_BY_OP;
}

gcost_status gcost_choose_rows(const gcost_summary *summary, gcost_row_choice choice,
                               gcost_arena *arena, gcost_arranged_rows *rows)
{
    choice.by = (int)gcost_grouping_of(summary, choice);
    if (choice.by != GCOST_BY_MODULE)
        choice.depth = 0;
    else if (choice.depth < 0)
        choice.depth = gcost_telling_depth(summary->graph, GCOST_SCREEN_ROWS, arena);
    GCOST_TRY(gcost_break_down(summary, (gcost_grouping)choice.by, choice.depth, arena,
                               &rows->breakdown, NULL));
    rows->shown = rows->breakdown.rows.count;
    rows->order = gcost_new_array(arena, size_t, rows->shown);
    for (size_t i = 0; rows->order && i < rows->shown; i++)
        rows->order[i] = i;
    return gcost_arena_status(arena, NULL);
}

void gcost_arrange_rows(gcost_arranged_rows *rows, gcost_row_choice choice, bool for_screen,
                        const double *latency_s, gcost_arena *arena)
{
    const size_t count = rows->breakdown.rows.count;
    if (choice.top < 0 && for_screen && count > GCOST_SCREEN_ROWS + 1)
        choice.top = GCOST_SCREEN_ROWS;
    if (choice.top > 0 && (uint64_t)choice.top < count)
        rows->shown = (size_t)choice.top;
    if (choice.sort < 0)
        choice.sort = for_screen || choice.top > 0 ? GCOST_SORT_LATENCY : GCOST_SORT_ORDER;
    key *keys = choice.sort == GCOST_SORT_ORDER ? NULL : gcost_new_array(arena, key, count);
    if (!keys)
        return;
    const bool by_time = choice.sort == GCOST_SORT_LATENCY || choice.sort == GCOST_SORT_PRICE;
    for (size_t i = 0; i < count; i++) {
        keys[i] = by_time && latency_s
                      ? (key){latency_s[i]}
                      : key_of(&rows->breakdown.rows.at[i], (gcost_sort)choice.sort);
        keys[i].index = i;
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < count; i++)
        rows->order[i] = keys[i].index;
}

gcost_row gcost_other_rows(const gcost_arranged_rows *rows, gcost_arena *arena)
{
    const size_t count = rows->breakdown.rows.count;
    gcost_row others = {.name = gcost_arena_printf(arena, "(%zu other%s)", count - rows->shown,
                                                   count - rows->shown == 1 ? "" : "s")};
    for (size_t i = rows->shown; i < count; i++) {
        const gcost_row *row = &rows->breakdown.rows.at[rows->order[i]];
        others.node_count += row->node_count;
        gcost_costs_add(&others.costs, &row->costs);
    }
    return others;
}
