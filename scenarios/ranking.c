/* Orders the lines of a comparison. */
#include "report/prediction.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *gcost_machine_name(const gcost_target *target)
{
    return target->instance ? target->instance->id : target->device->id;
}

static int by_place(const gcost_line *a, const gcost_line *b)
{
    return a->place < b->place ? -1 : 1;
}

static int by_name(const void *left, const void *right)
{
    const gcost_line *a = left, *b = right;
    const int order =
        strcmp(gcost_machine_name(&a->forecast.target), gcost_machine_name(&b->forecast.target));
    return order ? order : by_place(a, b);
}

static bool is_usable(const gcost_line *line)
{
    return gcost_forecast_fits(&line->forecast) != GCOST_DOES_NOT_FIT;
}

/* What cannot be used comes last, and what has no price after what has. */
static int by_key(const void *left, const void *right)
{
    const gcost_line *a = left, *b = right;
    const double a_s = a->forecast.prediction.latency_s, b_s = b->forecast.prediction.latency_s;
    if (a->meets_limit != b->meets_limit)
        return a->meets_limit ? -1 : 1;
    if (is_usable(a) != is_usable(b))
        return is_usable(a) ? -1 : 1;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    if (a->forecast.batch != b->forecast.batch)
        return a->forecast.batch > b->forecast.batch ? -1 : 1;
    return a_s != b_s ? (a_s < b_s ? -1 : 1) : by_place(a, b);
}

gcost_status gcost_order_lines(gcost_comparison *comparison, bool unnamed, gcost_error *err)
{
    const gcost_row_choice choice =
        comparison->broken_down ? (gcost_row_choice){-1, -1, -1, -1} : comparison->rows;
    int sort = choice.sort;
    if (sort < 0)
        sort =
            unnamed || comparison->limited || choice.top > 0 ? GCOST_SORT_PRICE : GCOST_SORT_ORDER;
    if (sort < GCOST_SORT_LATENCY)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "--sort %s needs --by; targets sort by latency, price, name or order",
                          gcost_sort_names[sort]);
    for (size_t i = 0; i < comparison->lines.count; i++) {
        gcost_line *line = &comparison->lines.at[i];
        const gcost_forecast *forecast = &line->forecast;
        const double latency_s = forecast->prediction.latency_s;
        const double price = gcost_usd_per_million(&forecast->target, latency_s);
        line->place = i;
        line->key = sort == GCOST_SORT_LATENCY ? latency_s
                    : price > 0                ? price / (double)forecast->batch
                                               : INFINITY;
    }
    if (sort != GCOST_SORT_ORDER)
        qsort(comparison->lines.at, comparison->lines.count, sizeof(gcost_line),
              sort == GCOST_SORT_NAME ? by_name : by_key);
    if (choice.top > 0 && (uint64_t)choice.top < comparison->lines.count)
        comparison->lines.count = (size_t)choice.top;
    return GCOST_OK;
}
