/* The work that spans do in a second, by their metadata. */
#include "report/formats/json.h"
#include "runs/runs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const prefixes[] = {"", "n_", "num_", "input_", "output_", "new_"};
static const struct {
    const char *name;
    bool counts_batch; /* so it supersedes "batch_size" */
} units[] = {{"tokens"}, {"samples", true}, {"examples", true}, {"images"},
             {"frames"}, {"items"},         {"requests"}};

/* The row of `units` that the key names, or -1. */
static int unit_of(const char *key)
{
    for (size_t i = 0; i < GCOST_COUNT_OF(prefixes); i++) {
        const size_t length = strlen(prefixes[i]);
        if (strncasecmp(key, prefixes[i], length) != 0)
            continue;
        for (size_t unit = 0; unit < GCOST_COUNT_OF(units); unit++)
            if (strcasecmp(key + length, units[unit].name) == 0)
                return (int)unit;
    }
    return -1;
}

static double field(const json_t *points, size_t index, size_t which)
{
    return json_number_value(json_array_get(json_array_get(points, index), which));
}

/* The mean time of the spans in the points that begin from `at` until `end`, or else of those in
 * the point before. `next` follows `at` through the timeline. */
static double mean_ns(const json_t *times, double at, double end, size_t *next)
{
    const size_t count = json_array_size(times);
    while (*next < count && field(times, *next, AT) < at)
        ++*next;
    double spans = 0, sum_ns = 0;
    for (size_t i = *next; i < count && field(times, i, AT) < end; i++) {
        spans += field(times, i, SAMPLES);
        sum_ns += field(times, i, SUM);
    }
    const size_t before = *next ? *next - 1 : 0;
    return spans > 0 ? sum_ns / spans : field(times, before, SUM) / field(times, before, SAMPLES);
}

static int by_size(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

/* Of the work in `curve`, or of the spans themselves if it is NULL. The rate is the median, so that
 * a slow first span or a profiled one does not weigh on it. */
static json_t *rate_of(const json_t *times, const json_t *curve, const char *key, const char *unit)
{
    const json_t *points = curve ? curve : times;
    const size_t count = json_array_size(points);
    double *rates = calloc(count + 1, sizeof *rates);
    if (!rates)
        return NULL;
    json_t *timeline = json_array();
    size_t found = 0, next = 0;
    for (size_t i = 0; i < count; i++) {
        const double at = field(points, i, AT), spans = field(points, i, SAMPLES);
        const double end = spans == 1      ? at + 1
                           : i + 1 < count ? field(points, i + 1, AT)
                                           : INFINITY;
        const double rate =
            curve ? field(curve, i, SUM) / spans * 1e9 / mean_ns(times, at, end, &next)
                  : spans * 1e9 / field(times, i, SUM);
        if (isfinite(rate)) {
            rates[found++] = rate;
            gcost_json_append(&timeline, json_pack("[ff]", at, rate));
        }
    }
    qsort(rates, found, sizeof *rates, by_size);
    const double median = found ? rates[found / 2] : NAN;
    free(rates);
    return json_pack("{ss? ss so so}", "key", key, "unit", unit, "per_second",
                     gcost_json_real(median), "timeline", timeline);
}

static json_t *rates_of(const json_t *span)
{
    const json_t *times = json_object_get(span, "timeline");
    json_t *curves = json_object_get(span, "curves"), *curve = NULL, *rates = json_array();
    const char *key = NULL, *batch_key = NULL;
    bool has_samples = false;
    json_object_foreach(curves, key, curve) {
        const int unit = unit_of(key);
        if (unit >= 0) {
            gcost_json_append(&rates, rate_of(times, curve, key, key));
            has_samples |= units[unit].counts_batch;
        } else if (strcasecmp(key, "batch_size") == 0) {
            batch_key = key;
        }
    }
    /* With accumulation, a span may be one batch or all of a step's. */
    const bool accumulates =
        runs_number(json_object_get(span, "metadata"), "gradient_accumulation_steps") > 1;
    if (batch_key && !has_samples && !accumulates)
        gcost_json_append(&rates,
                          rate_of(times, json_object_get(curves, batch_key), batch_key, "samples"));
    if (!json_array_size(rates))
        gcost_json_append(&rates, rate_of(times, NULL, NULL, "spans"));
    return rates;
}

bool runs_add_throughput(json_t *run)
{
    const json_t *spans = json_object_get(run, "spans");
    for (size_t i = 0; i < json_array_size(spans); i++) {
        json_t *span = json_array_get(spans, i);
        if (json_object_get(span, "timeline") &&
            json_object_set_new(span, "throughput", rates_of(span)) != 0)
            return false;
    }
    return true;
}
