/* Searches for each target's largest batch within a latency. Resolving the graph is what costs, so
 * every batch that is tried serves every target that it tells something.
 *
 * Latency does not always rise with the batch. Small batches get other kernels, such as GEMV, or
 * other branches of the graph. Beyond those, a larger batch is faster only if it is better aligned.
 * So after bisecting, the search also tries the small batches and the next multiples of 2, 4, 8 and
 * 16, and goes on from any that meets the limit. */
#include "scenarios/largest_batch.h"

#include <inttypes.h>
#include <math.h>

/* The latency model's finest alignment is 16 bytes, and so at most 16 elements. */
enum { MOST_BATCH = 65536, MOST_SMALL_BATCH = 8, MOST_ALIGNMENT = 16 };

typedef struct {
    int64_t batch;
    double strain; /* NaN if the model cannot run at that batch */
    bool final;    /* every larger batch misses too */
} miss;

typedef struct {
    gcost_forecast *best;
    int64_t settled; /* no batch up to this one is better than `best` */
    GCOST_LIST(miss) misses;
    int bisections;
} search;

typedef struct {
    const gcost_forecaster *forecaster;
    gcost_bindings bindings;
    const gcost_time_limits *limits;
    search *searches; /* these three have one for each target */
    gcost_target *targets;
    gcost_forecast *tried;
    gcost_arena *scratch;
} searcher;

static int64_t alignment_of(int64_t batch)
{
    const int64_t lowest_bit = batch & -batch;
    return lowest_bit < MOST_ALIGNMENT ? lowest_bit : MOST_ALIGNMENT;
}

static bool rules_out(const miss *missed, int64_t batch)
{
    if (batch <= missed->batch)
        return batch == missed->batch;
    return missed->final || (missed->batch >= MOST_SMALL_BATCH &&
                             alignment_of(missed->batch) >= alignment_of(batch));
}

static miss nearest_miss(const search *of)
{
    miss nearest = {MOST_BATCH + 1};
    for (size_t i = 0; i < of->misses.count; i++)
        if (of->misses.at[i].batch > of->settled && of->misses.at[i].batch < nearest.batch)
            nearest = of->misses.at[i];
    return nearest;
}

/* Whether trying the batch would tell this search something. */
static bool is_open(const search *of, int64_t batch)
{
    for (size_t i = 0; i < of->misses.count; i++)
        if (of->misses.at[i].batch > of->settled && rules_out(&of->misses.at[i], batch))
            return false;
    return batch > of->settled && batch <= MOST_BATCH &&
           batch <= nearest_miss(of).batch + MOST_ALIGNMENT;
}

/* Latency is nearly linear in the batch, so this interpolates. Every third try takes the geometric
 * mean, in case it is not. */
static int64_t bisect(search *of, miss above, const gcost_time_limits *limits)
{
    const double low = (double)of->settled, high = (double)above.batch;
    const double least = gcost_strain_of(of->best, limits);
    double guess = sqrt(low * high);
    if (above.batch > MOST_BATCH)
        guess = low * fmax(2, 1 / least);
    else if (above.strain > 1 && ++of->bisections % 3)
        guess = low + (high - low) * (1 - least) / (above.strain - least);
    return (int64_t)fmin(fmax(guess, low + 1), high - 1);
}

/* 0 when the search is over. */
static int64_t next_batch(search *of, const gcost_time_limits *limits)
{
    const miss above = nearest_miss(of);
    if (above.batch > of->settled + 1)
        return bisect(of, above, limits);
    for (int64_t step = 1; step <= MOST_ALIGNMENT; step++)
        if (is_open(of, above.batch + step))
            return above.batch + step;
    return 0;
}

static void record(const searcher *all, search *of, const gcost_forecast *forecast)
{
    if (gcost_forecast_meets(forecast, all->limits)) {
        *of->best = *forecast;
        of->settled = forecast->batch;
        return;
    }
    const double strain = gcost_strain_of(forecast, all->limits);
    (void)gcost_push(
        all->scratch, &of->misses,
        (miss){forecast->batch, strain, forecast->overflows || forecast->queues || isnan(strain)});
}

static void record_impossible(const searcher *all, search *of, int64_t batch, const char *reason)
{
    if (batch == of->best->batch + 1 && of->settled == of->best->batch)
        gcost_add_note(all->forecaster->notes, "A batch of %" PRId64 " is not possible. %s", batch,
                       reason);
    (void)gcost_push(all->scratch, &of->misses, (miss){batch, NAN});
}

static gcost_status try_batch(searcher *all, int64_t batch, gcost_error *err)
{
    const size_t count = all->forecaster->targets.count;
    gcost_forecaster open = *all->forecaster;
    open.targets = (gcost_targets){all->targets};
    for (size_t i = 0; i < count; i++)
        if (is_open(&all->searches[i], batch))
            all->targets[open.targets.count++] = all->forecaster->targets.at[i];
    gcost_error cause;
    all->bindings.batch = batch;
    const gcost_status status = gcost_forecast_at(&open, &all->bindings, false, all->tried, &cause);
    if (status == GCOST_NO_MEMORY)
        return gcost_out_of_memory(err);
    gcost_forecast *tried = all->tried;
    for (search *of = all->searches; of < all->searches + count; of++) {
        if (!is_open(of, batch))
            continue;
        tried->batch = batch;
        if (status == GCOST_OK)
            record(all, of, tried++);
        else
            record_impossible(all, of, batch, cause.message);
    }
    return gcost_arena_status(all->scratch, err);
}

static gcost_status search_all(searcher *all, gcost_forecast *best, gcost_error *err)
{
    const size_t count = all->forecaster->targets.count;
    all->searches = gcost_new_array(all->scratch, search, count);
    all->targets = gcost_new_array(all->scratch, gcost_target, count);
    all->tried = gcost_new_array(all->scratch, gcost_forecast, count);
    GCOST_TRY(gcost_arena_status(all->scratch, err));
    for (size_t i = 0; i < count; i++) {
        all->searches[i] = (search){&best[i], best[i].batch - 1};
        record(all, &all->searches[i], &best[i]);
    }
    GCOST_TRY(gcost_arena_status(all->scratch, err));
    for (size_t i = 0; i < count; i++) {
        for (int64_t batch = 0; (batch = next_batch(&all->searches[i], all->limits));)
            GCOST_TRY(try_batch(all, batch, err));
        if (best[i].batch == MOST_BATCH)
            gcost_add_note(all->forecaster->notes, "The search stops at a batch of %d.",
                           MOST_BATCH);
    }
    return GCOST_OK;
}

gcost_status gcost_find_largest_batches(const gcost_forecaster *forecaster, gcost_bindings bindings,
                                        const gcost_time_limits *limits, gcost_forecast *best,
                                        gcost_error *err)
{
    gcost_arena scratch = {0};
    const gcost_status status =
        search_all(&(searcher){forecaster, bindings, limits, .scratch = &scratch}, best, err);
    gcost_arena_free(&scratch);
    return status;
}
