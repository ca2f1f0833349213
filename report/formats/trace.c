/* A predicted or measured call in the Trace Event Format, which Perfetto opens: one process for
 * each target, with each kernel under the modules that hold it. */
#include "report/formats/json.h"
#include "report/formats/json_stream.h"
#include "report/result.h"

#include <string.h>

typedef struct {
    gcost_json_sink sink;
    bool measured;
    json_int_t process;
    double now_us;
    json_t *kernel; /* the last one: the modules that have begun are the first `open` bytes of its
                       scope */
    size_t open;
    bool failed;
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
    line->failed |= !gcost_json_yield(line->sink, event);
}

/* Ends the modules that `kernel` is not in, and begins those that it is. NULL ends them all. */
static void enter(timeline *line, json_t *kernel)
{
    const char *last = gcost_json_text_at(line->kernel, "scope", ""),
               *scope = gcost_json_text_at(kernel, "scope", "");
    while (line->open && (strncmp(scope, last, line->open) != 0 ||
                          (scope[line->open] && scope[line->open] != '.'))) {
        add_event(line, "E", NULL, NULL);
        while (--line->open && last[line->open] != '.')
            continue;
    }
    json_decref(line->kernel);
    line->kernel = json_incref(kernel);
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

static bool add_kernel(void *context, json_t *kernel)
{
    timeline *line = context;
    enter(line, kernel);
    add_event(
        line, "B",
        json_string(gcost_json_text_at(kernel, "op", gcost_json_text_at(kernel, "kind", "kernel"))),
        kernel);
    line->now_us += 1e3 * json_number_value(json_object_get(kernel, line->measured ? "duration_ms"
                                                                                   : "latency_ms"));
    add_event(line, "E", NULL, NULL);
    return !line->failed;
}

/* A target past the limit on kernels is one event, as long as its call, that says so. */
static void add_left_out(timeline *line, const json_t *target)
{
    add_event(line, "B",
              json_sprintf("%" JSON_INTEGER_FORMAT " kernels, left out for the trace's size; "
                           "predict this target alone to see them",
                           json_integer_value(json_object_get(target, "kernels_left_out"))),
              NULL);
    line->now_us += 1e3 * json_number_value(json_object_get(target, "latency_ms"));
    add_event(line, "E", NULL, NULL);
}

static bool add_target(timeline line, const json_t *target)
{
    json_t *name = json_pack("{so}", "name", name_of(target, line.measured));
    add_event(&line, "M", name ? json_string("process_name") : NULL, name);
    json_decref(name);
    if (json_object_get(target, "kernels_left_out"))
        add_left_out(&line, target);
    const bool added =
        gcost_json_each(json_object_get(target, "kernels"), (gcost_json_sink){add_kernel, &line});
    enter(&line, NULL);
    return added && !line.failed;
}

static bool has_timeline(const json_t *target)
{
    return json_object_get(target, "kernels") || json_object_get(target, "kernels_left_out");
}

typedef struct {
    const json_t *targets;
    bool measured;
} event_list;

static bool yield_events(const void *arguments, gcost_json_sink sink)
{
    const event_list *list = arguments;
    json_int_t process = 0;
    for (size_t i = 0; i < json_array_size(list->targets); i++) {
        const json_t *target = json_array_get(list->targets, i);
        if (has_timeline(target) &&
            !add_target((timeline){sink, list->measured, ++process}, target))
            return false;
    }
    return true;
}

static gcost_status write_trace(const json_t *json, FILE *out, gcost_error *err)
{
    const json_t *measurements = json_object_get(json, "measurements");
    const event_list list = {measurements ? measurements : json_object_get(json, "predictions"),
                             measurements != NULL};
    bool any = false;
    for (size_t i = 0; i < json_array_size(list.targets); i++)
        any = any || has_timeline(json_array_get(list.targets, i));
    if (!any)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "--format trace needs one model's kernels: use predict or measure, with "
                          "--by node");
    json_t *trace = json_pack("{ss so}", "displayTimeUnit", "ms", "traceEvents",
                              gcost_json_lazy(yield_events, &list, sizeof list));
    const bool written =
        gcost_json_write(trace, gcost_json_put_file, out, JSON_COMPACT | JSON_REAL_PRECISION(12));
    json_decref(trace);
    return written && fputc('\n', out) != EOF ? GCOST_OK : gcost_out_of_memory(err);
}

gcost_status gcost_write_trace(gcost_result *result, FILE *out, gcost_error *err)
{
    json_t *json = gcost_result_lazy_json(result, GCOST_JSON_PICTURE);
    const gcost_status status = json ? write_trace(json, out, err) : gcost_out_of_memory(err);
    json_decref(json);
    return status;
}
