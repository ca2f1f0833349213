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

static void sort_forecasts(gcost_comparison *comparison, gcost_sort sort, gcost_arena *arena)
{
    const size_t count = comparison->forecasts.count;
    entry *entries = gcost_new_array(arena, entry, count);
    gcost_forecast *sorted = gcost_new_array(arena, gcost_forecast, count);
    if (!entries || !sorted)
        return;
    for (size_t i = 0; i < count; i++)
        entries[i] = entry_of(&comparison->forecasts.at[i], sort, &comparison->asked);
    qsort(entries, count, sizeof *entries, sort == GCOST_SORT_NAME ? by_name : by_key);
    for (size_t i = 0; i < count; i++)
        sorted[i] = *entries[i].forecast;
    comparison->forecasts = (gcost_forecasts){sorted, count, count};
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
