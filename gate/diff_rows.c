#include "gate/diff_rows.h"

#include "estimators/counts/repeats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const gcost_row *shown_side(const gcost_layer_pair *pair)
{
    return pair->row[GCOST_NEW] ? pair->row[GCOST_NEW] : pair->row[GCOST_OLD];
}

gcost_diff_row gcost_diff_row_of(const gcost_difference *diff, const gcost_layer_pair *pair)
{
    const gcost_row *old = pair->row[GCOST_OLD], *shown = shown_side(pair);
    gcost_diff_row row = {.name = shown->name, .type = shown->type, .change = pair->change};
    if (old && strcmp(old->name, shown->name) != 0)
        row.old_name = old->name;
    for (int i = 0; i < GCOST_SIDE_COUNT; i++) {
        const gcost_layers *side = &diff->sides[i];
        if (pair->row[i])
            row.costs[i] = pair->row[i]->costs;
        if (!side->times || row.costs[i].of[GCOST_FLOPS].incomplete)
            row.latency_s[i] = NAN;
        else if (pair->row[i])
            row.latency_s[i] = side->times[pair->row[i] - side->breakdown.rows.at].latency_s;
    }
    return row;
}

gcost_diff_row gcost_ranked_row(const gcost_difference *diff, const gcost_ranked_pair *ranked)
{
    return ranked->sum ? *ranked->sum : gcost_diff_row_of(diff, ranked->pair);
}

/* The change as a share of the larger model. What is unknown may be the greatest. */
static double share_of(const gcost_difference *diff, const gcost_diff_row *row, gcost_metric metric)
{
    const gcost_figure old = row->costs[GCOST_OLD].of[metric],
                       new = row->costs[GCOST_NEW].of[metric];
    const double whole = fmax((double)diff->sides[GCOST_OLD].summary->total[metric].size,
                              (double)diff->sides[GCOST_NEW].summary->total[metric].size);
    if (old.incomplete || new.incomplete)
        return 1;
    return fabs((double)(new.size - old.size)) / fmax(whole, 1);
}

static double weight_of(const gcost_difference *diff, const gcost_diff_row *row)
{
    const double latency_s = fabs(row->latency_s[GCOST_NEW] - row->latency_s[GCOST_OLD]);
    switch (diff->rows.sort) {
    case GCOST_SORT_MACS:
        return share_of(diff, row, GCOST_MACS);
    case GCOST_SORT_FLOPS:
    case GCOST_SORT_INTENSITY:
        return share_of(diff, row, GCOST_FLOPS);
    case GCOST_SORT_PARAMETERS:
        return share_of(diff, row, GCOST_PARAMETERS);
    case GCOST_SORT_WEIGHT_BYTES:
        return share_of(diff, row, GCOST_WEIGHT_BYTES);
    case GCOST_SORT_ACTIVATION_BYTES:
        return share_of(diff, row, GCOST_ACTIVATION_BYTES);
    case GCOST_SORT_LATENCY:
    case GCOST_SORT_PRICE:
        return isnan(latency_s) ? share_of(diff, row, GCOST_FLOPS) : latency_s;
    case GCOST_SORT_NAME:
    case GCOST_SORT_ORDER:
        return 0;
    default: /* activations only break ties, since exporters differ most in them */
        return share_of(diff, row, GCOST_MACS) + share_of(diff, row, GCOST_WEIGHT_BYTES) +
               share_of(diff, row, GCOST_ACTIVATION_BYTES) / 1000;
    }
}

static int by_weight(const void *left, const void *right)
{
    const gcost_ranked_pair *a = left, *b = right;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return a->pair < b->pair ? -1 : 1;
}

static int by_name(const void *left, const void *right)
{
    const gcost_ranked_pair *a = left, *b = right;
    const int order = strcmp(shown_side(a->pair)->name, shown_side(b->pair)->name);
    return order ? order : by_weight(left, right);
}

/* Taken from the totals, since layers that cost nothing are in no pair. */
static void sum_rest(const gcost_difference *diff, int side, gcost_diff_rows *arranged)
{
    const gcost_layers *layers = &diff->sides[side];
    gcost_costs shown = {0};
    arranged->rest.latency_s[side] = gcost_known_latency_s(layers->estimate);
    for (size_t i = 0; i < arranged->rows.count; i++) {
        const gcost_diff_row row = gcost_ranked_row(diff, &arranged->rows.at[i]);
        gcost_costs_add(&shown, &row.costs[side]);
        arranged->rest.latency_s[side] -= row.latency_s[side];
    }
    for (int i = 0; i < GCOST_SUMMED_COUNT; i++) {
        gcost_figure *rest = &arranged->rest.costs[side].of[i];
        *rest = layers->summary->total[i];
        rest->size -= shown.of[i].size;
        rest->at_least -= shown.of[i].at_least;
    }
}

/* The size on disk is left out: it changes with the length of the nodes' names. */
static bool totals_differ(const gcost_difference *diff)
{
    for (int i = 0; i < GCOST_METRIC_COUNT; i++)
        if (i != GCOST_FILE_BYTES && diff->sides[GCOST_OLD].summary->total[i].size !=
                                         diff->sides[GCOST_NEW].summary->total[i].size)
            return true;
    return false;
}

/* A renamed layer keeps its own row, which shows both names. */
static bool changed_alike(const void *items, size_t first, size_t other)
{
    const gcost_ranked_pair *ranked = items;
    const gcost_layer_pair *a = ranked[first].pair, *b = ranked[other].pair;
    bool alike = a->change == b->change && a->change != GCOST_RENAMED;
    for (int i = 0; alike && i < GCOST_SIDE_COUNT; i++)
        alike = a->row[i] && b->row[i] ? gcost_rows_alike(a->row[i], b->row[i])
                                       : a->row[i] == b->row[i];
    return alike;
}

static void fold_repeats(const gcost_difference *diff, gcost_diff_rows *arranged,
                         gcost_arena *arena)
{
    gcost_ranked_pair *rows = arranged->rows.at;
    gcost_strings names = {0};
    for (size_t i = 0; i < arranged->rows.count; i++)
        (void)gcost_push(arena, &names, shown_side(rows[i].pair)->name);
    const gcost_repeats found = gcost_find_repeats(names, changed_alike, rows, arena);
    gcost_diff_row *sums = gcost_new_array(arena, gcost_diff_row, found.names.count + 1);
    if (arena->failed)
        return;
    arranged->rows.count = 0;
    for (size_t i = 0; i < names.count; i++) {
        const size_t group = found.group_of[i];
        const gcost_diff_row row = gcost_diff_row_of(diff, rows[i].pair);
        gcost_diff_row *sum = &sums[group];
        if (group == arranged->rows.count) {
            *sum = row;
            sum->name = found.names.at[group];
            rows[arranged->rows.count++] = (gcost_ranked_pair){rows[i].pair, .sum = sum};
        } else {
            for (int side = 0; side < GCOST_SIDE_COUNT; side++) {
                gcost_costs_add(&sum->costs[side], &row.costs[side]);
                sum->latency_s[side] += row.latency_s[side];
            }
        }
        rows[group].weight = weight_of(diff, sum);
    }
}

gcost_diff_rows gcost_arrange_diff(const gcost_difference *diff, bool for_screen,
                                   gcost_arena *arena)
{
    gcost_diff_rows arranged = {0};
    for (size_t i = 0; i < diff->pairs.count; i++) {
        const gcost_layer_pair *pair = &diff->pairs.at[i];
        const gcost_diff_row row = gcost_diff_row_of(diff, pair);
        arranged.counts[row.change]++;
        if (row.change != GCOST_UNCHANGED)
            (void)gcost_push(arena, &arranged.rows,
                             (gcost_ranked_pair){pair, weight_of(diff, &row)});
    }
    if (for_screen && diff->rows.top != 0 && diff->sides[GCOST_NEW].breakdown.by == GCOST_BY_MODULE)
        fold_repeats(diff, &arranged, arena);
    const size_t count = arranged.rows.count;
    arranged.differs = count || diff->types.new || totals_differ(diff);
    if (count)
        qsort(arranged.rows.at, count, sizeof *arranged.rows.at,
              diff->rows.sort == GCOST_SORT_NAME ? by_name : by_weight);
    const int64_t top = diff->rows.top < 0 && for_screen ? 2 * GCOST_SCREEN_ROWS : diff->rows.top;
    if (top > 0 && count > (uint64_t)top)
        arranged.rows.count = (size_t)top;
    arranged.hidden = count - arranged.rows.count;

    arranged.rest.change = arranged.hidden ? GCOST_CHANGED : GCOST_UNCHANGED;
    arranged.rest.name =
        arranged.hidden ? gcost_arena_printf(arena, "(%zu more, and the rest)", arranged.hidden)
                        : "(the rest)";
    for (int side = 0; side < GCOST_SIDE_COUNT; side++)
        sum_rest(diff, side, &arranged);
    return arranged;
}
