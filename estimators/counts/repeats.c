#include "estimators/counts/repeats.h"

#include "base/map.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 9, MOST_NUMBERS = 16 /* that are tried in one name */ };

typedef struct {
    gcost_breakdown *breakdown;
    gcost_arena *arena;
    gcost_map rows; /* by name */
    size_t *place;  /* by row: that of its folded row plus one, or 0 until it has one */
} folder;

/* Rows whose names count up in the digits from `start` to `end`. */
typedef struct {
    const gcost_row *first;
    int start, end;
    long number; /* the first's */
    long count;
} series;

static bool same_figure(const gcost_row *a, const gcost_row *b, gcost_metric metric)
{
    const gcost_figure x = a->costs.of[metric], y = b->costs.of[metric];
    return x.size == y.size && x.incomplete == y.incomplete && x.bounded == y.bounded;
}

/* FLOPs tell only where there are no MACs: a first layer often prepares a mask for the others. */
static bool are_alike(const gcost_row *a, const gcost_row *b)
{
    return strcmp(a->type ? a->type : "", b->type ? b->type : "") == 0 &&
           same_figure(a, b, GCOST_MACS) && same_figure(a, b, GCOST_PARAMETERS) &&
           same_figure(a, b, GCOST_WEIGHT_BYTES) &&
           (a->costs.of[GCOST_MACS].size || same_figure(a, b, GCOST_FLOPS));
}

/* NULL if there is no such row, if it is unlike the first, or if it is folded already. */
static const gcost_row *member(folder *of, const series *in, long index)
{
    const char *name = in->first->name;
    const gcost_row *row =
        gcost_map_get(&of->rows, gcost_arena_printf(of->arena, "%.*s%ld%s", in->start, name,
                                                    in->number + index, name + in->end));
    return row && !of->place[row - of->breakdown->rows.at] && are_alike(in->first, row) ? row
                                                                                        : NULL;
}

/* A number counts layers if it is a whole part of the name, as in "h.3", or ends one: "block_3". */
static series longest_series(folder *of, const gcost_row *first)
{
    series longest = {first, .count = 1};
    const char *name = first->name, *at = name;
    for (int tried = 0; tried < MOST_NUMBERS && (at = strpbrk(at, "0123456789")); tried++) {
        const size_t digits = strspn(at, "0123456789");
        const bool counts = digits <= MOST_DIGITS && (at == name || strchr("./_", at[-1])) &&
                            strchr("./", at[digits]) && (*at != '0' || digits == 1);
        series each = {first, (int)(at - name), (int)(at + digits - name),
                       counts ? strtol(at, NULL, 10) : 0, 1};
        while (counts && member(of, &each, each.count))
            each.count++;
        longest = each.count > longest.count ? each : longest;
        at += digits;
    }
    return longest;
}

static gcost_row fold(folder *of, const series *in, size_t place)
{
    gcost_row sum = *in->first;
    of->place[in->first - of->breakdown->rows.at] = place;
    for (long i = 1; i < in->count; i++) {
        const gcost_row *row = member(of, in, i);
        if (!row) /* memory ran out */
            break;
        of->place[row - of->breakdown->rows.at] = place;
        sum.node = row->node;
        sum.node_count += row->node_count;
        gcost_costs_add(&sum.costs, &row->costs);
    }
    if (in->count > 1)
        sum.name = gcost_arena_printf(of->arena, "%.*s-%ld%s \u00d7%ld", in->end, sum.name,
                                      in->number + in->count - 1, sum.name + in->end, in->count);
    return sum;
}

void gcost_fold_repeats(const gcost_summary *summary, gcost_row_choice choice,
                        gcost_arranged_rows *rows, gcost_arena *arena)
{
    gcost_breakdown *breakdown = &rows->breakdown;
    const size_t count = breakdown->rows.count;
    if (breakdown->by != GCOST_BY_MODULE || choice.top == 0)
        return;
    folder of = {breakdown, arena, .place = gcost_new_array(arena, size_t, count + 1)};
    for (size_t i = 0; i < count; i++)
        (void)gcost_map_put(arena, &of.rows, breakdown->rows.at[i].name, &breakdown->rows.at[i]);
    size_t kept = 0;
    for (size_t i = 0; i < count && !arena->failed; i++) {
        if (of.place[i])
            continue;
        const series found = longest_series(&of, &breakdown->rows.at[i]);
        /* The row that this replaces has its place, and so is not read again. */
        const gcost_row row = fold(&of, &found, kept + 1);
        breakdown->rows.at[kept++] = row;
    }
    if (arena->failed)
        return;
    for (size_t i = 0; i < summary->graph->nodes.count; i++)
        breakdown->row_of[i] = of.place[breakdown->row_of[i]] - 1;
    rows->shown = breakdown->rows.count = kept;
}
