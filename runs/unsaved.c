/* Adds what journals hold to a run as it was read. The rules are those by which the Python package
 * will save it, in series.py and store.py; batch.py lists the records. */
#include "report/formats/json.h"
#include "runs/journal.h"
#include "runs/runs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_POINTS = 512,
    MOST_LOOSE_POINTS = 8 * MOST_POINTS,
    MOST_KEYS = 32,
    MOST_CURVES = 16,
    SLOWEST_KEPT = 5,
    PROFILES_KEPT = 4,
    BINS_PER_OCTAVE = 32,
    BINS = 64 * BINS_PER_OCTAVE
};
#define LARGEST 9e18 /* fits in 64 bits */
#define LARGEST_IN_CURVE 1e100

typedef struct {
    json_t *run;
    json_t *spans, *memory; /* the run's rows by name */
    double began;
    double shift_ns; /* from the run's start to the journal's */
    bool failed;
} merger;

static double item(const json_t *list, size_t index)
{
    return json_number_value(json_array_get(list, index));
}

static double number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static json_t *whole(double value)
{
    return json_integer((json_int_t)fmin(fmax(value, 0), LARGEST));
}

static void set(merger *m, json_t *object, const char *key, json_t *value)
{
    m->failed |= json_object_set_new(object, key, value) != 0;
}

static void append(merger *m, json_t *list, json_t *value)
{
    m->failed |= json_array_append_new(list, value) != 0;
}

static void raise_to(merger *m, json_t *object, const char *key, double value)
{
    set(m, object, key, whole(fmax(number(object, key), value)));
}

typedef struct {
    double key;
    size_t place;
    json_t *row;
} ranked;

static int by_rank(const void *a, const void *b)
{
    const ranked *x = a, *y = b;
    return x->key != y->key ? (x->key > y->key ? 1 : -1) : x->place > y->place ? 1 : -1;
}

static bool sort_by(json_t *rows, const char *key, double sign)
{
    const size_t count = json_array_size(rows);
    ranked *order = calloc(count + 1, sizeof *order);
    if (!order)
        return false;
    for (size_t i = 0; i < count; i++) {
        json_t *row = json_incref(json_array_get(rows, i));
        order[i] = (ranked){sign * (key ? number(row, key) : item(row, 0)), i, row};
    }
    qsort(order, count, sizeof *order, by_rank);
    for (size_t i = 0; i < count; i++)
        json_array_set_new(rows, i, order[i].row);
    free(order);
    return true;
}

bool runs_sort(json_t *rows, const char *key)
{
    return sort_by(rows, key, 1);
}

/* Makes a point's values: whole() for times and bytes, and gcost_json_real() for metadata. */
typedef json_t *value_maker(double value);

static json_t *point(value_maker *make, double at, double samples, double sum, double least,
                     double most)
{
    return json_pack("[ooooo]", whole(at), whole(samples), make(sum), make(least), make(most));
}

/* Puts the points in order, and joins neighbours until few enough are left. */
static void thin(merger *m, json_t *points, value_maker *make)
{
    m->failed |= !runs_sort(points, NULL);
    for (int doublings = 1; !m->failed && json_array_size(points) > MOST_POINTS; doublings++) {
        size_t last = 0;
        for (size_t i = 1; i < json_array_size(points); i++) {
            json_t *a = json_array_get(points, last), *b = json_array_get(points, i);
            const double samples = item(a, SAMPLES) + item(b, SAMPLES);
            json_t *next = samples > ldexp(1, doublings)
                               ? json_incref(b)
                               : point(make, item(a, AT), samples, item(a, SUM) + item(b, SUM),
                                       fmin(item(a, LEAST), item(b, LEAST)),
                                       fmax(item(a, MOST), item(b, MOST)));
            last += next == b;
            m->failed |= json_array_set_new(points, last, next) != 0;
        }
        while (json_array_size(points) > last + 1)
            json_array_remove(points, json_array_size(points) - 1);
    }
}

static void add_sample(merger *m, json_t *points, value_maker *make, double at_ns, double value)
{
    append(m, points, point(make, at_ns + m->shift_ns, 1, value, value, value));
    if (json_array_size(points) > MOST_LOOSE_POINTS)
        thin(m, points, make);
}

static void add_to_curve(merger *m, json_t *span, const char *key, double at_ns, double value)
{
    if (!json_object_get(span, "curves"))
        set(m, span, "curves", json_object());
    json_t *curves = json_object_get(span, "curves");
    if (!json_object_get(curves, key) && json_object_size(curves) < MOST_CURVES)
        set(m, curves, key, json_array());
    if (json_object_get(curves, key))
        add_sample(m, json_object_get(curves, key), gcost_json_real, at_ns, value);
}

static void last_until(merger *m, double at_ns)
{
    const double duration_s = fmax(number(m->run, "duration_s"), (at_ns + m->shift_ns) / 1e9);
    set(m, m->run, "duration_s", gcost_json_real(duration_s));
}

static json_t *span_named(merger *m, const char *name)
{
    if (!json_object_get(m->spans, name)) {
        json_t *span = json_pack("{ss si si sf sn sn sn sn sn sn s{} s[] s[] s[] s{}}", "name",
                                 name, "count", 0, "errors", 0, "total_ms", 0.0, "mean_ms",
                                 "min_ms", "median_ms", "p95_ms", "max_ms", "peak_increase_bytes",
                                 "metadata", "slowest", "timeline", "profiles", "bins");
        append(m, json_object_get(m->run, "spans"), json_incref(span));
        set(m, m->spans, name, span);
    }
    return json_object_get(m->spans, name);
}

static void note_if_slow(merger *m, json_t *span, double step, double duration_ms, json_t *metadata)
{
    json_t *slowest = json_object_get(span, "slowest");
    const json_t *last = json_array_get(slowest, SLOWEST_KEPT - 1);
    if (last && duration_ms <= number(last, "duration_ms"))
        return;
    append(m, slowest,
           json_pack("{so sf so}", "step", whole(step), "duration_ms", duration_ms, "metadata",
                     json_is_object(metadata) ? json_incref(metadata) : json_object()));
    m->failed |= !sort_by(slowest, "duration_ms", -1);
    json_array_remove(slowest, SLOWEST_KEPT);
}

static void add_values(merger *m, json_t *span, double at_ns, json_t *metadata)
{
    json_t *kept = json_object_get(span, "metadata"), *value = NULL;
    const char *key = NULL;
    json_object_foreach(span ? metadata : NULL, key, value) {
        if (json_object_size(kept) < MOST_KEYS || json_object_get(kept, key))
            set(m, kept, key, json_incref(value));
        if (json_is_number(value) && fabs(json_number_value(value)) <= LARGEST_IN_CURVE)
            add_to_curve(m, span, key, at_ns, json_number_value(value));
    }
}

static void add_span(merger *m, const char *name, const json_t *record)
{
    enum { STEP = 2, START, DURATION, PROFILED, FAILED, INCREASE, METADATA };
    json_t *span = span_named(m, name), *metadata = json_array_get(record, METADATA);
    const double duration_ns = fmin(fmax(item(record, DURATION), 0), LARGEST);
    set(m, span, "count", whole(number(span, "count") + 1));
    set(m, span, "errors",
        whole(number(span, "errors") + json_is_true(json_array_get(record, FAILED))));
    if (json_is_number(json_array_get(record, INCREASE)))
        raise_to(m, span, "peak_increase_bytes", item(record, INCREASE));
    add_sample(m, json_object_get(span, "timeline"), whole, item(record, START), duration_ns);
    last_until(m, item(record, START) + duration_ns);

    char bin[16];
    snprintf(bin, sizeof bin, "%d", (int)(log2(duration_ns + 1) * BINS_PER_OCTAVE));
    json_t *bins = json_object_get(span, "bins");
    set(m, bins, bin, whole(number(bins, bin) + 1));
    add_values(m, span, item(record, START), metadata);
    if (!json_is_true(json_array_get(record, PROFILED)))
        note_if_slow(m, span, item(record, STEP), duration_ns / 1e6, metadata);
}

static void add_memory(merger *m, const char *device, const json_t *record)
{
    enum { TAKEN = 2, USED, PEAK };
    if (!json_object_get(m->memory, device)) {
        json_t *row = json_pack("{ss si s[]}", "device", device, "peak_bytes", 0, "timeline");
        append(m, json_object_get(m->run, "memory"), json_incref(row));
        set(m, m->memory, device, row);
    }
    json_t *row = json_object_get(m->memory, device);
    raise_to(m, row, "peak_bytes", item(record, PEAK));
    if (strncmp(device, "cpu", strlen("cpu")) == 0)
        raise_to(m, m->run, "peak_bytes", item(record, PEAK));
    add_sample(m, json_object_get(row, "timeline"), whole, item(record, TAKEN), item(record, USED));
    last_until(m, item(record, TAKEN));
}

/* It replaces one of the same step. */
static void add_profile(merger *m, const json_t *given)
{
    if (!json_is_string(json_object_get(given, "name")))
        return;
    json_t *profiles = json_object_get(span_named(m, runs_text(given, "name")), "profiles");
    json_t *profile = json_deep_copy(given);
    json_object_del(profile, "name");
    set(m, profile, "at_s", gcost_json_real(fmax(number(given, "at_s") + m->shift_ns / 1e9, 0)));
    for (size_t i = json_array_size(profiles); i-- > 0;)
        if (number(json_array_get(profiles, i), "step") == number(given, "step"))
            json_array_remove(profiles, i);
    append(m, profiles, profile);
    m->failed |= !runs_sort(profiles, "at_s");
    if (json_array_size(profiles) > PROFILES_KEPT)
        json_array_remove(profiles, 0);
}

/* A run is finished when its main process says so. With none, it is when its workers have left. */
static void set_state(merger *m, const json_t *header, bool ended)
{
    const bool has_main = json_object_get(json_object_get(m->run, "metadata"), "pid");
    const bool finished = json_is_true(json_object_get(m->run, "finished"));
    if (!json_is_true(json_object_get(header, "worker"))) {
        set(m, m->run, "finished", json_boolean(ended || (has_main && finished)));
        set(m, m->run, "metadata", json_incref(json_object_get(header, "metadata")));
    } else if (!has_main) {
        set(m, m->run, "finished",
            json_boolean(ended || json_is_true(json_object_get(header, "abandoned"))));
    }
}

static void add_journal(merger *m, const json_t *header)
{
    runs_journal journal;
    if (!runs_journal_open(&journal, runs_text(header, "path")))
        return;
    m->shift_ns = round((number(header, "started") - m->began) * 1e9);
    bool ended = false;
    for (const json_t *record; !m->failed && (record = runs_journal_next(&journal));) {
        const char *name = json_string_value(json_array_get(record, 1));
        if (name && runs_record_is(record, "span")) {
            add_span(m, name, record);
        } else if (name && runs_record_is(record, "values")) {
            add_values(m, json_object_get(m->spans, name), item(record, 2),
                       json_array_get(record, 3));
        } else if (name && runs_record_is(record, "memory")) {
            add_memory(m, name, record);
        } else if (runs_record_is(record, "profile")) {
            add_profile(m, json_array_get(record, 1));
        } else if (runs_record_is(record, "end")) {
            last_until(m, item(record, 1));
            ended = true;
        }
    }
    runs_journal_close(&journal);
    set_state(m, header, ended);
}

static int by_size(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

/* By nearest rank: exact until points have been joined. */
static double quantile_ns(const json_t *span, double fraction)
{
    const json_t *points = json_object_get(span, "timeline");
    const size_t count = json_array_size(points);
    double rank = ceil(fraction * number(span, "count"));
    if (count <= MOST_POINTS && (double)count == number(span, "count")) {
        double durations[MOST_POINTS];
        for (size_t i = 0; i < count; i++)
            durations[i] = item(json_array_get(points, i), SUM);
        qsort(durations, count, sizeof *durations, by_size);
        return durations[(size_t)rank - 1];
    }
    for (int index = 0; index < BINS; index++) {
        char bin[16];
        snprintf(bin, sizeof bin, "%d", index);
        rank -= number(json_object_get(span, "bins"), bin);
        if (rank <= 0)
            return exp2((index + 0.5) / BINS_PER_OCTAVE) - 1;
    }
    return NAN;
}

static void sum_up(merger *m, json_t *span)
{
    json_t *points = json_object_get(span, "timeline"), *curve = NULL;
    const char *key = NULL;
    json_object_foreach(json_object_get(span, "curves"), key, curve) {
        thin(m, curve, gcost_json_real);
    }
    thin(m, points, whole);
    if (!json_array_size(points))
        return;
    double total = 0, least = INFINITY, most = 0;
    for (size_t i = 0; i < json_array_size(points); i++) {
        const json_t *at = json_array_get(points, i);
        total += item(at, SUM);
        least = fmin(least, item(at, LEAST));
        most = fmax(most, item(at, MOST));
    }
    set(m, span, "total_ms", gcost_json_real(total / 1e6));
    set(m, span, "mean_ms", gcost_json_real(total / 1e6 / number(span, "count")));
    set(m, span, "min_ms", gcost_json_real(least / 1e6));
    set(m, span, "max_ms", gcost_json_real(most / 1e6));
    set(m, span, "median_ms",
        gcost_json_real(fmin(fmax(quantile_ns(span, 0.5), least), most) / 1e6));
    set(m, span, "p95_ms", gcost_json_real(fmin(fmax(quantile_ns(span, 0.95), least), most) / 1e6));
}

static json_t *by_name(merger *m, const json_t *rows, const char *key)
{
    json_t *named = json_object();
    for (size_t i = 0; i < json_array_size(rows); i++)
        set(m, named, runs_text(json_array_get(rows, i), key),
            json_incref(json_array_get(rows, i)));
    return named;
}

bool runs_add_unsaved(json_t *run, double began, const json_t *journals)
{
    json_t *spans = json_object_get(run, "spans"), *memory = json_object_get(run, "memory");
    merger m = {.run = run, .began = began};
    m.spans = by_name(&m, spans, "name");
    m.memory = by_name(&m, memory, "device");
    for (size_t i = 0; i < json_array_size(journals); i++)
        add_journal(&m, json_array_get(journals, i));
    for (size_t i = 0; i < json_array_size(spans); i++)
        sum_up(&m, json_array_get(spans, i));
    for (size_t i = 0; i < json_array_size(memory); i++)
        thin(&m, json_object_get(json_array_get(memory, i), "timeline"), whole);
    json_decref(m.spans);
    json_decref(m.memory);
    return !m.failed && sort_by(spans, "total_ms", -1);
}
