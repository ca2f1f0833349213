#include "runner/server/fits.h"

#include "base/system.h"
#include "estimators/plan/memory.h"
#include "hwdb/hwdb.h"

#if defined(__aarch64__)
#define ARCHITECTURE "arm"
#else
#define ARCHITECTURE "x86"
#endif

static gcost_status predict(const gcost_job *job, gcost_arena *arena, gcost_memory *memory,
                            gcost_error *err)
{
    const gcost_device cpu = {.architecture = ARCHITECTURE, .kind = GCOST_CPU};
    gcost_hwdb db = {.arena = arena};
    gcost_target target = {
        .device = &cpu, .precision = job->precision, .channels_last = job->channels_last};
    const gcost_graph *graph = job->step ? job->step : job->graph;
    gcost_summary summary;
    gcost_plan plan;
    GCOST_TRY(gcost_hwdb_runtime(&db, gcost_format_of(job->graph->model)->default_runtime,
                                 &target.runtime, err));
    GCOST_TRY(gcost_summarize(graph, arena, &summary, err));
    GCOST_TRY(gcost_plan_graph(graph, &target, arena, &plan, err));
    return gcost_plan_memory(&summary, &plan, &target, memory, err);
}

gcost_status gcost_check_fits(const gcost_job *job, gcost_error *err)
{
    gcost_arena arena = {0};
    gcost_memory memory = {0};
    const gcost_status status = predict(job, &arena, &memory, err);
    gcost_arena_free(&arena);
    GCOST_TRY(status);
    /* The process is there already, and a bound may be far above what is ever allocated. */
    const double needed = memory.least_bytes - memory.runtime_bytes[GCOST_FOR_PROCESS];
    const double available = gcost_free_memory_bytes();
    if (available > 0 && needed > available)
        return gcost_fail(err, GCOST_NO_MEMORY,
                          "the model will not fit in memory: it needs about %.2f GB, %.2f of "
                          "that for weights, and %.2f GB is free",
                          needed / 1e9, memory.bytes[GCOST_MEMORY_WEIGHTS] / 1e9, available / 1e9);
    return GCOST_OK;
}
