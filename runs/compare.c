/* Pairs two runs' spans by name, and the operators of each span's last profiles. */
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

static const json_t *operators_of(const json_t *spans, const char *name)
{
    for (size_t i = 0; i < json_array_size(spans); i++)
        if (strcmp(runs_text(json_array_get(spans, i), "name"), name) == 0)
            return json_object_get(runs_last_profile(json_array_get(spans, i)), "operators");
    return NULL;
}

json_t *runs_compare(const json_t *old_run, const json_t *new_run)
{
    const json_t *old_spans = json_object_get(old_run, "spans");
    const json_t *new_spans = json_object_get(new_run, "spans");
    json_t *spans = paired(old_spans, new_spans, "median_ms");
    for (size_t i = 0; i < json_array_size(spans); i++) {
        json_t *span = json_array_get(spans, i);
        const json_t *old_rows = operators_of(old_spans, runs_text(span, "name"));
        const json_t *new_rows = operators_of(new_spans, runs_text(span, "name"));
        json_t *rows =
            old_rows && new_rows ? paired(old_rows, new_rows, "measured_ms") : json_array();
        if (json_object_set_new(span, "operators", rows) != 0)
            gcost_json_append(&spans, NULL);
    }
    return spans;
}
