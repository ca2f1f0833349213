/* A kind of server says what one instance can do at a rate. fleet.c searches for the count of
 * instances and ranks them, and knows nothing of how a server batches. */
#ifndef GCOST_SCENARIOS_FLEET_SERVER_H
#define GCOST_SCENARIOS_FLEET_SERVER_H

#include "scenarios/forecaster.h"

enum { GCOST_MAX_SERVER_FIGURES = 11 };

/* Even where the limit would allow it, no plan runs closer to saturation at the slow end of its
 * range: a queue takes too long to recover from a burst. */
#define GCOST_MOST_UTILIZATION 0.9

/* Where no count meets the limits, the fleet that is shown is within this factor of an idle one:
 * a request may wait for one call. Coming closer takes many times the instances. */
#define GCOST_CLOSEST_FACTOR 2.0

#define GCOST_UNKNOWN_WORK                                                                         \
    "some of the model's work is unknown, so no latency can be planned for (`graphcost analyze` "  \
    "says what is missing)"

/* A prediction, and the two ends of its range. */
typedef enum { GCOST_CENTRAL, GCOST_FAST_END, GCOST_SLOW_END, GCOST_END_COUNT } gcost_range_end;

/* A target's own instance is the first of its sizes, and often the only one. */
static inline bool gcost_has_size(const gcost_target *target, size_t index)
{
    return index == 0 || (target->sizes && target->sizes[index]);
}

static inline gcost_target gcost_in_size(const gcost_target *target, size_t index)
{
    gcost_target sized = *target;
    sized.instance = index ? target->sizes[index] : target->instance;
    return sized;
}

/* One way to fill an instance with replicas of the model. */
typedef struct {
    size_t target; /* its index among the forecaster's */
    int replicas;
    double most_requests_per_s; /* no operation at a higher rate meets the limits; above 0 */
    const void *details;        /* the server's own */
} gcost_replica_layout;
typedef GCOST_LIST(gcost_replica_layout) gcost_replica_layouts;

/* How a layout runs best at one rate. */
typedef struct {
    /* The worst ratio of a latency to its limit, at the slow end of the range; with no limit, the
     * latency itself in seconds. INFINITY if the instance may not keep up. */
    double strain;
    double utilization;      /* the rate, over the most that it could serve with these settings */
    gcost_forecast forecast; /* of one replica, at the batch that it runs */
    double figures[GCOST_MAX_SERVER_FIGURES];
} gcost_operation;

/* A line of a server's configuration. */
typedef struct {
    const char *key, *label, *text; /* in JSON, and on a screen */
} gcost_server_setting;
typedef GCOST_LIST(gcost_server_setting) gcost_server_settings;

/* What is asked of a fleet. */
typedef struct {
    double requests_per_s;
    int64_t instances;       /* 0 to find the fewest */
    const char *limits_text; /* "p95 within 30 ms"; NULL if there is no limit */
    const void *limits;      /* the server's own */
} gcost_demand;

typedef struct {
    const char *key, *title; /* in JSON and CSV; and of its column, or NULL for none on a screen */
    gcost_figure_unit unit;  /* a time that is INFINITY means that the instance is overloaded */
    bool ranged;             /* the next two figures are the ends of its range */
    bool limited;            /* a limit applies to it, so the verdict gives it */
} gcost_server_figure;

typedef struct {
    /* Sets demand->limits and demand->limits_text. */
    gcost_status (*read)(const gcost_options *options, gcost_arena *arena, gcost_demand *demand,
                         gcost_error *err);

    /* Lists each target's layouts, a target's together, and refuses a target that has none. Sets
     * the summary of a typical call. `bindings` has the user's sizes. All of it lives in the
     * forecaster's arena. */
    gcost_status (*lay_out)(const gcost_forecaster *forecaster, const gcost_bindings *bindings,
                            const gcost_demand *demand, gcost_replica_layouts *layouts,
                            const gcost_summary **summary, gcost_error *err);

    /* Chooses the settings with the least strain at this rate for one instance. The strain should
     * not fall as the rate rises. If `enough` is above 0, only the strain is read, and the search
     * may stop at any that is no more than that. */
    gcost_status (*operate)(const gcost_replica_layout *layout, const gcost_demand *demand,
                            double requests_per_s, double enough, gcost_operation *operation,
                            gcost_error *err);

    /* Adds to the forecast what is too dear to find for layouts that are not chosen. May be NULL.
     */
    gcost_status (*complete)(const gcost_replica_layout *layout, gcost_operation *operation,
                             gcost_error *err);

    /* Says how to set a server up to run so. A failure shows in arena->failed. */
    void (*list_settings)(const gcost_replica_layout *layout, const gcost_operation *operation,
                          gcost_arena *arena, gcost_server_settings *settings);

    const char *batch_title;                                   /* of that column */
    gcost_server_figure figures[GCOST_MAX_SERVER_FIGURES + 1]; /* end with {0} */
    const char *const *footer; /* what its figures assume; ends with NULL */
} gcost_server;

/* Gathers requests of one sample each into batches, and makes one call for a batch. */
extern const gcost_server gcost_batching_server;

/* Generates tokens, and admits a request at any step. */
extern const gcost_server gcost_engine_server;

#endif
