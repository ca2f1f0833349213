/* A predicted or measured call in the Trace Event Format, which Perfetto opens: one process for
 * each target, with each kernel under the modules that hold it. */
#include "report/formats/json.h"
#include "report/result.h"

#include <string.h>

typedef struct {
    json_t *events;
    json_int_t process;
    double now_us;
    const char *scope; /* its first `open` bytes are the modules that have begun */
    size_t open;
} timeline;

/* Takes over `name`, which is NULL for an end. */
static void add_event(timeline *line, const char *phase, json_t *name, json_t *arguments)
{
    json_t *event =
        json_pack("{ss sI si sf}", "ph", phase, "pid", line->process, "tid", 1, "ts", line->now_us);
    if (*phase != 'E')
        gcost_json_set(&event, "name", name);
    if (arguments && json_object_set(event, "args", arguments) != 0)
        gcost_json_set(&event, "args", NULL);
    gcost_json_append(&line->events, event);
}

static void enter(timeline *line, const char *scope)
{
    while (line->open && (strncmp(scope, line->scope, line->open) != 0 ||
                          (scope[line->open] && scope[line->open] != '.'))) {
        add_event(line, "E", NULL, NULL);
        while (--line->open && line->scope[line->open] != '.')
            continue;
    }
    line->scope = scope;
    while (scope[line->open]) {
        line->open += 1 + strcspn(scope + line->open + 1, ".");
        add_event(line, "B", json_stringn(scope, line->open), NULL);
    }
}

static json_t *name_of(const json_t *target, bool measured)
{
    gcost_arena arena = {0};
    const char *dims = gcost_json_dims_text(&arena, target);
    const char *sizes =
        measured ? ""
                 : gcost_arena_printf(&arena, ", batch %" JSON_INTEGER_FORMAT "%s%s",
                                      json_integer_value(json_object_get(target, "batch")),
                                      *dims ? ", " : "", dims);
    json_t *name = arena.failed
                       ? NULL
                       : json_sprintf("%s: %s, %s, %s%s", measured ? "measured" : "predicted",
                                      gcost_json_text_at(target, measured ? "host" : "instance",
                                                         gcost_json_text_at(target, "device", "")),
                                      gcost_json_text_at(target, "runtime", ""),
                                      gcost_json_text_at(target, "precision", ""), sizes);
    gcost_arena_free(&arena);
    return name;
}

static void add_target(timeline *line, const json_t *target, bool measured)
{
    json_t *name = json_pack("{so}", "name", name_of(target, measured));
    *line = (timeline){line->events, line->process + 1};
    add_event(line, "M", name ? json_string("process_name") : NULL, name);
    json_decref(name);
    const json_t *kernels = json_object_get(target, "kernels");
    for (size_t i = 0; i < json_array_size(kernels); i++) {
        json_t *kernel = json_array_get(kernels, i);
        enter(line, gcost_json_text_at(kernel, "scope", ""));
        add_event(line, "B",
                  json_string(gcost_json_text_at(kernel, "op",
                                                 gcost_json_text_at(kernel, "kind", "kernel"))),
                  kernel);
        line->now_us += 1e3 * json_number_value(
                                  json_object_get(kernel, measured ? "duration_ms" : "latency_ms"));
        add_event(line, "E", NULL, NULL);
    }
    enter(line, "");
}

gcost_status gcost_write_trace(gcost_result *result, FILE *out, gcost_error *err)
{
    const json_t *json = gcost_result_json(result, GCOST_JSON_PICTURE);
    if (!json)
        return gcost_out_of_memory(err);
    const json_t *measurements = json_object_get(json, "measurements");
    const json_t *targets = measurements ? measurements : json_object_get(json, "predictions");
    timeline line = {json_array()};
    for (size_t i = 0; i < json_array_size(targets); i++)
        if (json_object_get(json_array_get(targets, i), "kernels"))
            add_target(&line, json_array_get(targets, i), measurements != NULL);
    json_t *trace = json_pack("{ss so}", "displayTimeUnit", "ms", "traceEvents", line.events);
    const bool written = line.process && trace &&
                         json_dumpf(trace, out, JSON_COMPACT | JSON_REAL_PRECISION(12)) == 0;
    json_decref(trace);
    if (!line.process)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "--format trace needs one model's kernels: use predict or measure, with "
                          "--by node");
    return written && fputc('\n', out) != EOF ? GCOST_OK : gcost_out_of_memory(err);
}
