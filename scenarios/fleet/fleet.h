/* What `predict --rate` answers: for each target, the fewest instances that serve a rate within the
 * limits on latency, cheapest first. */
#ifndef GCOST_SCENARIOS_FLEET_FLEET_H
#define GCOST_SCENARIOS_FLEET_FLEET_H

#include "scenarios/comparison.h"
#include "scenarios/fleet/server.h"

typedef struct {
    gcost_replica_layout layout;
    gcost_operation operation;
    int64_t instances;
    double usd_per_month; /* NaN where there is no price */
    bool meets;           /* the limits, at the slow end of the range */
    bool hopeless;        /* no count of instances would */
    gcost_operation idle; /* if so, how it runs with hardly any requests */
    gcost_server_settings settings;
} gcost_fleet;

typedef struct {
    gcost_comparison comparison; /* has the forecast of each fleet, in the same order */
    const gcost_server *server;
    gcost_demand demand;
    GCOST_LIST(gcost_fleet) fleets; /* at least one */
    gcost_fleet best; /* the cheapest that meets the limits, or else the one that comes closest */
} gcost_fleet_plan;

/* Answers plan->comparison.asked, with --rate and the options that go with it. All of it lives in
 * the notes' arena. */
gcost_status gcost_plan_fleets(const gcost_model *model, const gcost_options *options,
                               gcost_fleet_plan *plan, gcost_notes *notes, gcost_error *err);

#endif
