#include "scenarios/picks.h"

#include <math.h>

/* Above 0 if the first has the larger dims, which compare in the order that they were given. */
static int compare_dims(const gcost_forecast *a, const gcost_forecast *b)
{
    for (size_t i = 0; i < a->dim_count && i < b->dim_count; i++)
        if (a->dims[i].size != b->dims[i].size)
            return a->dims[i].size > b->dims[i].size ? 1 : -1;
    return 0;
}

typedef struct {
    const gcost_forecast *forecast;
    double score;
} least;

/* A score that is NaN never wins. */
static void offer(least *best, const gcost_forecast *forecast, double score)
{
    if (best->forecast ? score < best->score : !isnan(score))
        *best = (least){forecast, score};
}

gcost_picks gcost_pick(const gcost_forecasts *forecasts, const gcost_time_limits *limits,
                       bool by_rate)
{
    const gcost_forecast *largest = forecasts->at;
    for (size_t i = 0; i < forecasts->count; i++)
        largest = compare_dims(&forecasts->at[i], largest) > 0 ? &forecasts->at[i] : largest;
    least price = {0}, time = {0}, strain = {0}, lack = {0};
    size_t compared = 0, unfit = 0;
    for (size_t i = 0; i < forecasts->count; i++) {
        const gcost_forecast *of = &forecasts->at[i];
        if (compare_dims(of, largest) != 0)
            continue;
        compared++;
        if (gcost_forecast_fits(of) == GCOST_DOES_NOT_FIT) {
            const double lacking = -gcost_forecast_spare_bytes(of);
            offer(&lack, of, isnan(lacking) ? INFINITY : lacking * fmax(of->target.gpus, 1));
            unfit++;
        } else if (gcost_limits_any(limits) && !gcost_forecast_meets(of, limits)) {
            offer(&strain, of, gcost_strain_of(of, limits));
        } else {
            offer(&price, of, gcost_forecast_usd_per_million_samples(of));
            offer(&time, of,
                  by_rate ? -gcost_forecast_samples_per_s(of) : gcost_forecast_latency_s(of));
        }
    }
    return (gcost_picks){price.forecast, time.forecast, strain.forecast,
                         unfit == compared ? lack.forecast : NULL, compared};
}
