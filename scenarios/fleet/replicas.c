#include "scenarios/fleet/replicas.h"

#include "hwdb/setup.h"
#include "scenarios/fleet/queue.h"
#include "scenarios/fleet/server.h"
#include "scenarios/free_axes.h"

#include <inttypes.h>
#include <math.h>

static const int64_t usual_batches[] = {2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 128, 256, 512, 1024};

/* A batch of this many times the mean number of arrivals in one call hardly ever fills. */
static const double ample_batch_factor = 4;

typedef struct {
    gcost_replicas replicas;
    gcost_target whole, share; /* the instance, and the part of it that one replica has */
    bool open;                 /* larger batches are of use */
    double most_s;             /* until a call takes this long */
} climb;

typedef struct {
    const gcost_forecaster *forecaster;
    gcost_bindings bindings;
    const gcost_ladder *ladder;
    GCOST_LIST(climb) climbs;
    gcost_target *targets; /* these two have room for each climb */
    gcost_forecast *found;
} climber;

/* Replicas share the cores' bandwidth and cache, as smaller instances of one CPU do. */
static void add_split(climber *all, size_t index, gcost_target whole, int threads, int cores)
{
    gcost_arena *arena = all->forecaster->arena;
    climb split = {{index, cores / threads}, whole, whole, true};
    split.share.threads = threads;
    gcost_instance *part = split.replicas.count > 1 ? gcost_new(arena, gcost_instance) : NULL;
    if (part) {
        const gcost_device *device = split.share.device;
        *part = split.share.instance ? *split.share.instance
                                     : (gcost_instance){.id = device->id, .device = device};
        part->cores = (double)cores / split.replicas.count;
        split.share.instance = part;
    }
    gcost_choose_calibration(&split.share);
    (void)gcost_push(arena, &all->climbs, split);
}

static void add_climbs(climber *all, size_t index, gcost_target whole)
{
    if (whole.device->kind == GCOST_GPU) {
        const int gpus = whole.instance ? (int)fmax(1, whole.instance->gpus) : 1;
        (void)gcost_push(all->forecaster->arena, &all->climbs,
                         (climb){{index, gpus}, whole, whole, true});
        return;
    }
    const int cores = (int)fmax(1, gcost_setup_of(&whole).cores);
    if (all->ladder->fixed_threads) {
        add_split(all, index, whole, whole.threads < cores ? whole.threads : cores, cores);
        return;
    }
    for (int threads = cores; threads > 0; threads--)
        if (cores % threads == 0)
            add_split(all, index, whole, threads, cores);
}

/* A CPU's replicas each load the model, and share the instance's memory and price. */
static void share_instance(gcost_forecast *forecast, const gcost_target *whole, int replicas)
{
    forecast->target.instance = whole->instance;
    if (whole->device->kind == GCOST_GPU)
        return;
    forecast->usd_per_hour /= replicas;
    forecast->usd_per_million /= replicas;
    forecast->available_bytes = floor(gcost_memory_available(whole) / replicas);
    forecast->overflows = forecast->available_bytes > 0 &&
                          gcost_memory_total(&forecast->memory) > forecast->available_bytes;
}

static void add_rung(climber *all, climb *of, gcost_forecast forecast)
{
    const gcost_forecaster *forecaster = all->forecaster;
    const gcost_target *whole = &of->whole;
    const double copying_s = gcost_copying_s(forecast.estimate->summary->graph, whole->device);
    forecast.estimate = NULL;
    share_instance(&forecast, whole, of->replicas.count);
    of->open = !forecast.overflows && gcost_forecast_latency_s(&forecast) > 0;
    if (!of->open)
        return;
    (void)gcost_push(forecaster->arena, &of->replicas.rungs, (gcost_rung){forecast, copying_s});
    const double slow_s = forecast.time.high_s + copying_s;
    if (of->replicas.rungs.count == 1)
        of->most_s =
            slow_s < all->ladder->limit_s ? all->ladder->limit_s : GCOST_CLOSEST_FACTOR * slow_s;
    of->open =
        all->ladder->batches.count ||
        (slow_s < of->most_s &&
         (double)forecast.batch < ample_batch_factor * all->ladder->requests_per_s * slow_s + 1);
}

/* The graph lives in `arena`. */
static gcost_status climb_to(climber *all, int64_t batch, gcost_arena *arena, gcost_error *err)
{
    gcost_forecaster open = *all->forecaster;
    open.arena = arena;
    open.refusals = &(gcost_refusals){0};
    open.targets = (gcost_targets){all->targets};
    for (size_t i = 0; i < all->climbs.count; i++)
        if (all->climbs.at[i].open)
            all->targets[open.targets.count++] = all->climbs.at[i].share;
    if (!open.targets.count)
        return GCOST_OK;
    all->bindings.batch = batch;
    GCOST_TRY(gcost_forecast_at(&open, &all->bindings, true, all->found, err));
    const gcost_forecast *found = all->found;
    for (size_t i = 0; i < all->climbs.count; i++)
        if (all->climbs.at[i].open)
            add_rung(all, &all->climbs.at[i], *found++);
    return GCOST_OK;
}

static gcost_status climb_and_forget(climber *all, int64_t batch, gcost_error *err)
{
    gcost_arena scratch = {0};
    const gcost_status status = climb_to(all, batch, &scratch, err);
    gcost_arena_free(&scratch);
    return status;
}

/* A ladder starts at 1 or, where the file forbids that, at the file's own batch. */
static gcost_status climb_first(climber *all, gcost_error *err)
{
    gcost_arena *arena = all->forecaster->arena;
    gcost_status status = climb_to(all, 1, arena, err);
    if (status != GCOST_OK && status != GCOST_NO_MEMORY)
        status = climb_to(all, 0, arena, err);
    if (status == GCOST_OK && all->found->batch > GCOST_MOST_QUEUE_BATCH)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "the model's batch is %" PRId64 ", and the limit with --rate is %d",
                          all->found->batch, GCOST_MOST_QUEUE_BATCH);
    return status;
}

/* The usual batches and the user's, in order; 0 after the last. */
static int64_t batch_after(const gcost_ladder *ladder, int64_t batch)
{
    int64_t next = INT64_MAX;
    for (size_t i = 0; i < ladder->batches.count; i++)
        if (ladder->batches.at[i] > batch && ladder->batches.at[i] < next)
            next = ladder->batches.at[i];
    for (size_t i = 0;
         (!ladder->batches.count || next < INT64_MAX) && i < GCOST_COUNT_OF(usual_batches); i++)
        if (usual_batches[i] > batch && usual_batches[i] < next)
            next = usual_batches[i];
    return next < INT64_MAX ? next : 0;
}

/* The batch is the first axis of an input, or the second of a time-major one. */
static bool has_free_axis(const gcost_forecaster *forecaster)
{
    const gcost_free_axes axes = gcost_free_axes_of(forecaster->model, forecaster->arena);
    for (size_t i = 0; i < axes.count; i++)
        if (axes.at[i].axis <= 1)
            return true;
    return false;
}

static gcost_status climb_on(climber *all, int64_t least, gcost_error *err)
{
    int64_t first_impossible = 0, reached = least;
    gcost_error cause = {0}, later;
    for (int64_t batch = least; (batch = batch_after(all->ladder, batch));) {
        const gcost_status status =
            climb_and_forget(all, batch, first_impossible ? &later : &cause);
        if (status == GCOST_NO_MEMORY)
            return gcost_out_of_memory(err);
        if (status == GCOST_OK)
            reached = batch;
        else if (!first_impossible)
            first_impossible = batch;
        /* A model that pads its batches may skip some sizes, but one that starts at 1 does not. */
        if (first_impossible && least == 1)
            break;
    }
    if (first_impossible > reached)
        gcost_add_note(all->forecaster->notes, "A batch of %" PRId64 " is not possible. %s",
                       first_impossible, cause.message);
    if (!first_impossible && reached > least && !has_free_axis(all->forecaster))
        gcost_add_note(
            all->forecaster->notes,
            "The file fixes its batch. To serve other batches, export it with that axis free.");
    if (least > 1)
        gcost_add_note(all->forecaster->notes,
                       "%s the batch at %" PRId64 ", so smaller ones count as padded.",
                       all->bindings.shapes.count ? "--shape fixes" : "The model fixes", least);
    return GCOST_OK;
}

static const char *refusal_of(const gcost_forecast *least)
{
    return least->refused                      ? least->estimate->plan->refusal
           : least->certainty == GCOST_UNKNOWN ? GCOST_UNKNOWN_WORK
           : least->time.latency_s > 0         ? "the model does not fit in its memory"
                                               : "the model takes no time";
}

/* A target's climbs stand together. */
static void refuse_unserved(const climber *all)
{
    const gcost_forecaster *forecaster = all->forecaster;
    for (size_t first = 0, next = 0; first < all->climbs.count; first = next) {
        const size_t target = all->climbs.at[first].replicas.target;
        bool served = false;
        for (; next < all->climbs.count && all->climbs.at[next].replicas.target == target; next++)
            served |= all->climbs.at[next].replicas.rungs.count > 0;
        if (!served)
            gcost_refuse(forecaster->arena, forecaster->refusals, &forecaster->targets.at[target],
                         refusal_of(&all->found[first]));
    }
}

gcost_status gcost_list_replicas(const gcost_forecaster *forecaster, gcost_bindings bindings,
                                 const gcost_ladder *ladder, gcost_replica_choices *choices,
                                 const gcost_summary **summary, gcost_error *err)
{
    gcost_arena *arena = forecaster->arena;
    climber all = {forecaster, bindings, ladder};
    for (size_t i = 0; i < forecaster->targets.count; i++)
        for (size_t j = 0; gcost_has_size(&forecaster->targets.at[i], j); j++)
            add_climbs(&all, i, gcost_in_size(&forecaster->targets.at[i], j));
    all.targets = gcost_new_array(arena, gcost_target, all.climbs.count);
    all.found = gcost_new_array(arena, gcost_forecast, all.climbs.count);
    GCOST_TRY(gcost_arena_status(arena, err));
    GCOST_TRY(climb_first(&all, err));
    *summary = all.found->estimate->summary;
    refuse_unserved(&all);
    GCOST_TRY(climb_on(&all, all.found->batch, err));
    for (size_t i = 0; i < all.climbs.count; i++)
        if (all.climbs.at[i].replicas.rungs.count)
            (void)gcost_push(arena, choices, all.climbs.at[i].replicas);
    return gcost_arena_status(arena, err);
}
