/* Pairs two runs' spans by name, with their throughput, metadata and last profiles' operators. */
#include "report/formats/json.h"
#include "runs/runs.h"

#include <math.h>
#include <string.h>

double runs_number(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

const char *runs_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

const json_t *runs_last_profile(const json_t *span)
{
    const json_t *profiles = json_object_get(span, "profiles");
    return json_array_get(profiles, json_array_size(profiles) - 1);
}

/* Sums `key` over the rows of each name, into pairs[name][side]. */
static bool gather(json_t *pairs, const char *side, const json_t *rows, const char *key)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const char *name = runs_text(row, "name");
        if (!json_object_get(pairs, name) && json_object_set_new(pairs, name, json_object()) != 0)
            return false;
        json_t *pair = json_object_get(pairs, name);
        const double sum = json_number_value(json_object_get(pair, side)) + runs_number(row, key);
        if (json_object_set_new(pair, side, gcost_json_real(sum)) != 0)
            return false;
    }
    return true;
}

static json_t *paired(const json_t *old_rows, const json_t *new_rows, const char *key)
{
    json_t *pairs = json_object(), *list = json_array(), *pair = NULL;
    const char *name = NULL;
    if (!gather(pairs, "new", new_rows, key) || !gather(pairs, "old", old_rows, key))
        gcost_json_append(&list, NULL);
    json_object_foreach(pairs, name, pair) {
        const double old_ms = runs_number(pair, "old"), new_ms = runs_number(pair, "new");
        gcost_json_append(&list,
                          json_pack("{ss so so so}", "name", name, "old_ms",
                                    gcost_json_real(old_ms), "new_ms", gcost_json_real(new_ms),
                                    "change", gcost_json_real(new_ms / old_ms - 1)));
    }
    json_decref(pairs);
    return list;
}

static const json_t *span_named(const json_t *spans, const char *name)
{
    for (size_t i = 0; i < json_array_size(spans); i++)
        if (strcmp(runs_text(json_array_get(spans, i), "name"), name) == 0)
            return json_array_get(spans, i);
    return NULL;
}

/* NAN if the key has no curve. */
static double mean_of(const json_t *owner, const char *key)
{
    const json_t *points = json_object_get(json_object_get(owner, "curves"), key);
    double samples = 0, sum = 0;
    for (size_t i = 0; i < json_array_size(points); i++) {
        samples += json_number_value(json_array_get(json_array_get(points, i), SAMPLES));
        sum += json_number_value(json_array_get(json_array_get(points, i), SUM));
    }
    return samples > 0 ? sum / samples : NAN;
}

/* A last value may be that of a short last batch, so numbers are compared by their means. */
static void add_if_changed(json_t **list, const json_t *old, const json_t *new, const char *key)
{
    const double rounding = 1e-9, old_mean = mean_of(old, key), new_mean = mean_of(new, key);
    json_t *old_last = json_object_get(json_object_get(old, "metadata"), key);
    json_t *new_last = json_object_get(json_object_get(new, "metadata"), key);
    /* A last value that is no number, such as a loss of "nan", is not to be hidden by a mean. */
    const bool means = isfinite(old_mean) && isfinite(new_mean) && json_is_number(old_last) &&
                       json_is_number(new_last);
    if (means && fabs(new_mean - old_mean) > rounding * fabs(old_mean))
        gcost_json_append(list, json_pack("{ss ss sf sf}", "key", key, "statistic", "mean", "old",
                                          old_mean, "new", new_mean));
    else if (!means && !json_equal(old_last, new_last))
        gcost_json_append(list, json_pack("{ss ss sO? sO?}", "key", key, "statistic", "last", "old",
                                          old_last, "new", new_last));
}

json_t *runs_changed_metadata(const json_t *old, const json_t *new)
{
    json_t *list = json_array(), *keys = json_object(), *value = NULL;
    const char *key = NULL;
    json_object_update(keys, json_object_get(new, "metadata"));
    json_object_update(keys, json_object_get(old, "metadata"));
    json_object_foreach(keys, key, value) {
        if (old && new &&strcmp(key, "pid") != 0)
            add_if_changed(&list, old, new, key);
    }
    json_decref(keys);
    return list;
}

/* The rates that both spans take from the same key. */
static json_t *paired_rates(const json_t *old, const json_t *new)
{
    const json_t *olds = json_object_get(old, "throughput");
    const json_t *news = json_object_get(new, "throughput");
    json_t *list = json_array();
    for (size_t i = 0; i < json_array_size(news); i++)
        for (size_t j = 0; j < json_array_size(olds); j++) {
            const json_t *now = json_array_get(news, i), *before = json_array_get(olds, j);
            const double was = runs_number(before, "per_second"),
                         is = runs_number(now, "per_second");
            if (json_equal(json_object_get(now, "key"), json_object_get(before, "key")))
                gcost_json_append(
                    &list, json_pack("{sO ss so so so}", "key", json_object_get(now, "key"), "unit",
                                     runs_text(now, "unit"), "old_per_second", gcost_json_real(was),
                                     "new_per_second", gcost_json_real(is), "change",
                                     gcost_json_real(is / was - 1)));
        }
    return list;
}

json_t *runs_compare(const json_t *old_run, const json_t *new_run)
{
    const json_t *old_spans = json_object_get(old_run, "spans");
    const json_t *new_spans = json_object_get(new_run, "spans");
    json_t *spans = paired(old_spans, new_spans, "median_ms");
    for (size_t i = 0; i < json_array_size(spans); i++) {
        json_t *span = json_array_get(spans, i);
        const json_t *old = span_named(old_spans, runs_text(span, "name"));
        const json_t *new = span_named(new_spans, runs_text(span, "name"));
        const json_t *old_rows = json_object_get(runs_last_profile(old), "operators");
        const json_t *new_rows = json_object_get(runs_last_profile(new), "operators");
        json_t *rows =
            old_rows && new_rows ? paired(old_rows, new_rows, "measured_ms") : json_array();
        if (json_object_set_new(span, "operators", rows) != 0 ||
            json_object_set_new(span, "throughput", paired_rates(old, new)) != 0 ||
            json_object_set_new(span, "changed_metadata", runs_changed_metadata(old, new)) != 0)
            gcost_json_append(&spans, NULL);
    }
    return spans;
}
