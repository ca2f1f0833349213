/* Reads what ONNX Runtime's profiler wrote. */
#include "base/quantile.h"
#include "parser/open.h"
#include "runner/frameworks/ort.h"
#include "runner/protocol/message.h"

#include <string.h>

#define KERNEL_SUFFIX "_kernel_time"

typedef struct {
    const char *name, *op;
    double start_us, duration_us;
} event;
typedef GCOST_LIST(event) events;

/* An event is written when it ends, so a loop's or a branch's comes after those inside it, and
 * takes their place. */
static void add_event(gcost_arena *arena, events *run, const json_t *json, const char *name)
{
    const event made = {gcost_arena_text(arena, name, strlen(name) - strlen(KERNEL_SUFFIX)),
                        gcost_member_text(arena, json_object_get(json, "args"), "op_name"),
                        gcost_member_real(json, "ts"), gcost_member_real(json, "dur")};
    const bool nests = !strcmp(made.op, "If") || !strcmp(made.op, "Loop") ||
                       !strcmp(made.op, "Scan") || strstr(made.op, "Search");
    while (nests && run->count && run->at[run->count - 1].start_us >= made.start_us)
        run->count--;
    (void)gcost_push(arena, run, made);
}

/* The first run, which allocates, is left out. */
static void take_medians(const json_t *profile, gcost_arena *arena, gcost_timed_kernels *kernels)
{
    GCOST_LIST(events) runs = {0};
    events run = {0};
    for (size_t i = 0; i < json_array_size(profile); i++) {
        const json_t *json = json_array_get(profile, i);
        const char *name = gcost_member_text(arena, json, "name");
        if (strstr(name, KERNEL_SUFFIX)) {
            add_event(arena, &run, json, name);
        } else if (strcmp(name, "model_run") == 0) {
            (void)gcost_push(arena, &runs, run);
            run = (events){0};
        }
    }
    double *durations = gcost_new_array(arena, double, runs.count), start_s = 0;
    const events *last = durations && runs.count > 1 ? &runs.at[runs.count - 1] : &run;
    for (size_t k = 0; runs.count > 1 && k < last->count; k++) {
        size_t count = 0;
        for (size_t i = 1; i < runs.count; i++)
            if (runs.at[i].count == last->count)
                durations[count++] = runs.at[i].at[k].duration_us * 1e-6;
        const gcost_timed_kernel kernel = {last->at[k].name, last->at[k].op, .start_s = start_s,
                                           .duration_s = gcost_quantile(durations, count, 0.5)};
        (void)gcost_push(arena, kernels, kernel);
        start_s += kernel.duration_s;
    }
}

/* The profile makes up names for nodes that have none. Those are matched by operator, in order. */
static const gcost_call **find_calls(const gcost_block *optimized, gcost_timed_kernels *kernels,
                                     gcost_arena *arena)
{
    const gcost_call **calls = gcost_new_array(arena, const gcost_call *, kernels->count);
    gcost_map unclaimed = {0};
    for (size_t i = 0; i < optimized->calls.count; i++)
        (void)gcost_map_put(arena, &unclaimed, optimized->calls.at[i]->name,
                            optimized->calls.at[i]);
    for (size_t k = 0; calls && k < kernels->count; k++)
        if ((calls[k] = gcost_map_get(&unclaimed, kernels->at[k].name)))
            (void)gcost_map_put(arena, &unclaimed, kernels->at[k].name, NULL);
    for (size_t k = 0, first = 0; calls && k < kernels->count; k++) {
        for (size_t i = first; !calls[k] && i < optimized->calls.count; i++) {
            const gcost_call *call = optimized->calls.at[i];
            const bool is_free = gcost_map_get(&unclaimed, call->name) != NULL;
            first += i == first && !is_free;
            if (is_free && strcmp(call->op->name, kernels->at[k].op) == 0) {
                calls[k] = call;
                (void)gcost_map_put(arena, &unclaimed, call->name, NULL);
            }
        }
    }
    return calls;
}

gcost_status ort_read_kernels(const gcost_graph *graph, const json_t *profile, const char *folder,
                              gcost_arena *arena, gcost_timed_kernels *kernels, gcost_error *err)
{
    gcost_model *optimized = NULL;
    GCOST_TRY(gcost_parse_path(gcost_arena_printf(arena, "%s/" ORT_OPTIMIZED_GRAPH, folder),
                               &optimized, err));
    take_medians(profile, arena, kernels);
    const gcost_call **calls = find_calls(&optimized->main, kernels, arena);
    const gcost_status status =
        calls ? ort_trace_fusion(graph, calls, kernels, arena, err) : gcost_out_of_memory(err);
    gcost_model_close(optimized);
    return status;
}
