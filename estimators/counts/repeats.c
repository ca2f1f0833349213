#include "estimators/counts/repeats.h"

#include "base/map.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 9, MOST_NUMBERS = 16 /* that are tried in one name */ };

typedef struct {
    gcost_strings names;
    gcost_alike *alike;
    const void *items;
    gcost_arena *arena;
    gcost_map places; /* in `names`, by name */
    size_t *group_of; /* by item: SIZE_MAX until it has one */
} folder;

/* Items whose names count up in the digits from `start` to `end`. */
typedef struct {
    size_t first;
    int start, end;
    long number; /* the first's */
    long count;
} series;

/* The item's group. NULL if there is no such item, if it is unlike the first, or if it has one. */
static size_t *member(folder *of, const series *in, long index)
{
    const char *name = of->names.at[in->first];
    const char **found =
        gcost_map_get(&of->places, gcost_arena_printf(of->arena, "%.*s%ld%s", in->start, name,
                                                      in->number + index, name + in->end));
    if (!found)
        return NULL;
    const size_t item = (size_t)(found - of->names.at);
    return of->group_of[item] == SIZE_MAX && of->alike(of->items, in->first, item)
               ? &of->group_of[item]
               : NULL;
}

/* A number counts layers if it is a whole part of the name, as in "h.3", or ends one: "block_3". */
static series longest_series(folder *of, size_t first)
{
    series longest = {first, .count = 1};
    const char *name = of->names.at[first], *at = name;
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

/* Returns the group's name. */
static const char *gather(folder *of, const series *in, size_t group)
{
    const char *name = of->names.at[in->first];
    of->group_of[in->first] = group;
    for (long i = 1; i < in->count; i++) {
        size_t *own = member(of, in, i);
        if (own) /* unless memory ran out */
            *own = group;
    }
    return in->count == 1
               ? name
               : gcost_arena_printf(of->arena, "%.*s-%ld%s \u00d7%ld", in->end, name,
                                    in->number + in->count - 1, name + in->end, in->count);
}

gcost_repeats gcost_find_repeats(gcost_strings names, gcost_alike *alike, const void *items,
                                 gcost_arena *arena)
{
    gcost_repeats found = {.group_of = gcost_new_array(arena, size_t, names.count + 1)};
    folder of = {names, alike, items, arena, .group_of = found.group_of};
    for (size_t i = 0; i < names.count && found.group_of; i++) {
        found.group_of[i] = SIZE_MAX;
        (void)gcost_map_put(arena, &of.places, names.at[i], &names.at[i]);
    }
    for (size_t i = 0; i < names.count && found.group_of && !arena->failed; i++) {
        if (found.group_of[i] != SIZE_MAX)
            continue;
        const series longest = longest_series(&of, i);
        const char *name = gather(&of, &longest, found.names.count);
        (void)gcost_push(arena, &found.names, name);
    }
    return found;
}

static bool same_figure(const gcost_row *a, const gcost_row *b, gcost_metric metric)
{
    const gcost_figure x = a->costs.of[metric], y = b->costs.of[metric];
    return x.size == y.size && x.incomplete == y.incomplete && x.bounded == y.bounded;
}

/* FLOPs and results tell only where there are no MACs: a first layer often prepares a mask for the
 * others. */
bool gcost_rows_alike(const gcost_row *a, const gcost_row *b)
{
    return strcmp(a->type ? a->type : "", b->type ? b->type : "") == 0 &&
           same_figure(a, b, GCOST_MACS) && same_figure(a, b, GCOST_PARAMETERS) &&
           same_figure(a, b, GCOST_WEIGHT_BYTES) &&
           (a->costs.of[GCOST_MACS].size ||
            (same_figure(a, b, GCOST_FLOPS) && same_figure(a, b, GCOST_ACTIVATION_BYTES)));
}

static bool are_alike(const void *items, size_t first, size_t other)
{
    const gcost_row *rows = items;
    return gcost_rows_alike(&rows[first], &rows[other]);
}

void gcost_fold_repeats(const gcost_summary *summary, gcost_row_choice choice,
                        gcost_arranged_rows *rows, gcost_arena *arena)
{
    gcost_breakdown *breakdown = &rows->breakdown;
    if (breakdown->by != GCOST_BY_MODULE || choice.top == 0)
        return;
    gcost_strings names = {0};
    for (size_t i = 0; i < breakdown->rows.count; i++)
        (void)gcost_push(arena, &names, breakdown->rows.at[i].name);
    const gcost_repeats found = gcost_find_repeats(names, are_alike, breakdown->rows.at, arena);
    if (arena->failed || !found.names.count)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < names.count; i++) {
        const gcost_row row = breakdown->rows.at[i];
        gcost_row *sum = &breakdown->rows.at[found.group_of[i]];
        if (found.group_of[i] == kept) {
            *sum = row;
            sum->name = found.names.at[kept++];
        } else {
            sum->node = row.node;
            sum->node_count += row.node_count;
            gcost_costs_add(&sum->costs, &row.costs);
        }
    }
    for (size_t i = 0; i < summary->graph->nodes.count; i++)
        breakdown->row_of[i] = found.group_of[breakdown->row_of[i]];
    rows->shown = breakdown->rows.count = kept;
}
