/* Orders the forecasts of a comparison. */
#include "scenarios/comparison.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const gcost_forecast *forecast; /* in the order that the user named them */
    bool meets_limit, may_fit;
    double key;
} entry;

static int by_place(const entry *a, const entry *b)
{
    return a->forecast < b->forecast ? -1 : 1;
}

static int by_name(const void *left, const void *right)
{
    const entry *a = left, *b = right;
    const int order =
        strcmp(gcost_machine_name(&a->forecast->target), gcost_machine_name(&b->forecast->target));
    return order ? order : by_place(a, b);
}

/* What cannot be used comes last, and what has no price after what has. */
static int by_key(const void *left, const void *right)
{
    const entry *a = left, *b = right;
    const double a_s = a->forecast->time.latency_s, b_s = b->forecast->time.latency_s;
    if (a->meets_limit != b->meets_limit)
        return a->meets_limit ? -1 : 1;
    if (a->may_fit != b->may_fit)
        return a->may_fit ? -1 : 1;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    if (a->forecast->batch != b->forecast->batch)
        return a->forecast->batch > b->forecast->batch ? -1 : 1;
    return a_s != b_s ? (a_s < b_s ? -1 : 1) : by_place(a, b);
}

static entry entry_of(const gcost_forecast *forecast, gcost_sort sort, const gcost_question *asked)
{
    const double price = forecast->usd_per_million > 0
                             ? forecast->usd_per_million / (double)forecast->batch
                             : INFINITY;
    return (entry){forecast, asked->limited && gcost_forecast_meets(forecast, &asked->limits),
                   gcost_forecast_fits(forecast) != GCOST_DOES_NOT_FIT,
                   sort == GCOST_SORT_LATENCY ? forecast->time.latency_s : price};
}

/* A sorted copy. `entries` has one for each forecast. */
static gcost_forecasts in_order(const gcost_forecasts *forecasts, entry *entries,
                                int (*compare)(const void *, const void *), gcost_arena *arena)
{
    const size_t count = forecasts->count;
    gcost_forecast *sorted = gcost_new_array(arena, gcost_forecast, count);
    if (!sorted)
        return *forecasts;
    qsort(entries, count, sizeof *entries, compare);
    for (size_t i = 0; i < count; i++)
        sorted[i] = *entries[i].forecast;
    return (gcost_forecasts){sorted, count, count};
}

static void sort_forecasts(gcost_comparison *comparison, gcost_sort sort, gcost_arena *arena)
{
    const gcost_forecasts *forecasts = &comparison->forecasts;
    entry *entries = gcost_new_array(arena, entry, forecasts->count);
    if (!entries)
        return;
    for (size_t i = 0; i < forecasts->count; i++)
        entries[i] = entry_of(&forecasts->at[i], sort, &comparison->asked);
    comparison->forecasts =
        in_order(forecasts, entries, sort == GCOST_SORT_NAME ? by_name : by_key, arena);
}

gcost_status gcost_rank_forecasts(gcost_comparison *comparison, gcost_arena *arena,
                                  gcost_error *err)
{
    const gcost_question *asked = &comparison->asked;
    const int64_t top = asked->broken_down || asked->explained ? 0 : asked->rows.top;
    int sort = asked->broken_down ? -1 : asked->rows.sort;
    if (sort < 0)
        sort = asked->common || asked->limited || top > 0 ? GCOST_SORT_PRICE : GCOST_SORT_ORDER;
    if (sort == GCOST_SORT_LATENCY || sort == GCOST_SORT_PRICE || sort == GCOST_SORT_NAME)
        sort_forecasts(comparison, (gcost_sort)sort, arena);
    else if (sort != GCOST_SORT_ORDER)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "--sort %s needs --by; targets sort by latency, price, name or order",
                          gcost_sort_names[sort]);
    if (top > 0 && (uint64_t)top < comparison->forecasts.count)
        comparison->forecasts.count = (size_t)top;
    return gcost_arena_status(arena, err);
}

static int by_series(const void *left, const void *right)
{
    const entry *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    if (a->forecast->batch != b->forecast->batch)
        return a->forecast->batch < b->forecast->batch ? -1 : 1;
    return by_place(a, b);
}

gcost_forecasts gcost_group_series(const gcost_forecasts *forecasts, gcost_arena *arena)
{
    size_t series = 0;
    for (size_t i = 0; i < forecasts->count; i++)
        series = forecasts->at[i].series > series ? forecasts->at[i].series : series;
    size_t *first = gcost_new_array(arena, size_t, series + 1);
    entry *entries = gcost_new_array(arena, entry, forecasts->count);
    if (!first || !entries)
        return *forecasts;
    for (size_t i = forecasts->count; i-- > 0;)
        first[forecasts->at[i].series] = i;
    for (size_t i = 0; i < forecasts->count; i++)
        entries[i] = (entry){&forecasts->at[i], .key = (double)first[forecasts->at[i].series]};
    return in_order(forecasts, entries, by_series, arena);
}
