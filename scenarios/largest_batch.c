/* Searches for each target's largest batch within a latency. Resolving the graph is what costs, so
 * every batch that is tried narrows every target's search. */
#include "scenarios/largest_batch.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_BATCH = 65536 };

/* The least batch that is known to fail. */
typedef struct {
    int64_t batch;
    double latency_s; /* NaN where the batch failed for another reason */
    int tries;
} ceiling;

/* Latency is nearly a line in the batch. Every third try halves the gap, in case it is not. */
static int64_t next_batch(const gcost_forecast *good, ceiling *bad, double limit_s)
{
    const double low = (double)good->batch, high = (double)bad->batch;
    const double low_s = good->time.latency_s;
    double guess = sqrt(low * high);
    if (bad->batch > MOST_BATCH)
        guess = low * fmax(2, limit_s / low_s);
    else if (bad->latency_s > limit_s && ++bad->tries % 3)
        guess = low + (high - low) * (limit_s - low_s) / (bad->latency_s - low_s);
    return (int64_t)fmin(fmax(guess, low + 1), high - 1);
}

static gcost_status try_batch(const gcost_forecaster *forecaster, const gcost_bindings *bindings,
                              double limit_s, gcost_forecast *best, ceiling *ceilings,
                              gcost_forecast *tried, gcost_error *err)
{
    gcost_error refusal;
    const gcost_status status = gcost_forecast_at(forecaster, bindings, false, tried, &refusal);
    if (status == GCOST_NO_MEMORY)
        return gcost_out_of_memory(err);
    const bool runs = status == GCOST_OK;
    if (!runs && bindings->batch == best->batch + 1)
        gcost_add_note(forecaster->notes, "A batch of %" PRId64 " is not possible. %s",
                       bindings->batch, refusal.message);
    for (size_t i = 0; i < forecaster->targets.count; i++) {
        if (bindings->batch <= best[i].batch || bindings->batch >= ceilings[i].batch)
            continue;
        tried[i].batch = bindings->batch;
        if (runs && gcost_forecast_meets(&tried[i], limit_s))
            best[i] = tried[i];
        else
            ceilings[i] =
                (ceiling){bindings->batch, runs ? tried[i].time.latency_s : NAN, ceilings[i].tries};
    }
    return GCOST_OK;
}

gcost_status gcost_find_largest_batches(const gcost_forecaster *forecaster, gcost_bindings bindings,
                                        double limit_s, gcost_forecast *best, gcost_error *err)
{
    gcost_arena *arena = forecaster->arena;
    const size_t count = forecaster->targets.count;
    ceiling *ceilings = gcost_new_array(arena, ceiling, count);
    gcost_forecast *tried = gcost_new_array(arena, gcost_forecast, count);
    GCOST_TRY(gcost_arena_status(arena, err));
    for (size_t i = 0; i < count; i++)
        if (gcost_forecast_meets(&best[i], limit_s))
            ceilings[i].batch = MOST_BATCH + 1;
    for (size_t i = 0; i < count; i++) {
        while (ceilings[i].batch > best[i].batch + 1) {
            bindings.batch = next_batch(&best[i], &ceilings[i], limit_s);
            GCOST_TRY(try_batch(forecaster, &bindings, limit_s, best, ceilings, tried, err));
        }
        if (best[i].batch == MOST_BATCH)
            gcost_add_note(forecaster->notes, "The search stops at a batch of %d.", MOST_BATCH);
    }
    return GCOST_OK;
}
