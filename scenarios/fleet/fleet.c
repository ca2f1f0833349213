#include "scenarios/fleet/fleet.h"

#include "scenarios/serving/generation.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double hours_per_month = 730;
static const double least_requests_per_s = 1e-6, most_requests_per_s = 1e9;
static const int64_t most_instances = 1000000000;

/* Idle latencies within this factor of each other are as good as the same. */
static const double alike_factor = 1.02;

enum { MOST_TARGETS = 2000 };

static const struct {
    const gcost_scenario *scenario;
    const gcost_server *server;
} servers[] = {{&gcost_one_call, &gcost_batching_server},
               {&gcost_generation, &gcost_engine_server}};

static bool lacks_spot_prices(const gcost_targets *targets)
{
    for (size_t i = 0; i < targets->count; i++)
        if (!targets->at[i].spot || gcost_instance_usd_per_hour(targets->at[i].instance, true) > 0)
            return false;
    return true;
}

static gcost_status read_demand(const gcost_options *options, gcost_fleet_plan *plan,
                                gcost_arena *arena, gcost_error *err)
{
    const gcost_question *asked = &plan->comparison.asked;
    gcost_demand *demand = &plan->demand;
    *demand = (gcost_demand){gcost_option_real(options, GCOST_OPT_RATE, 0),
                             gcost_option_integer(options, GCOST_OPT_INSTANCES, 0)};
    for (size_t i = 0; i < GCOST_COUNT_OF(servers); i++)
        if (servers[i].scenario == asked->request.scenario)
            plan->server = servers[i].server;
    if (!plan->server)
        return gcost_fail(err, GCOST_BAD_OPTION, "--rate cannot be combined with --%s",
                          gcost_option_name(asked->request.scenario->chosen_by[0]));
    if (demand->requests_per_s < least_requests_per_s ||
        demand->requests_per_s > most_requests_per_s)
        return gcost_fail(err, GCOST_BAD_OPTION, "--rate must be from %.6f/s to %.0f/s",
                          least_requests_per_s, most_requests_per_s);
    if (asked->broken_down || asked->explained)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "--by and --explain show one call, and --rate plans many; ask for them "
                          "with the plan's --batch in place of --rate");
    if (asked->sweep.count > asked->batches)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "--rate plans for one size of request; give each --dim one value");
    if (asked->targets.count > MOST_TARGETS)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "that is %zu targets, and the limit with --rate is %d",
                          asked->targets.count, MOST_TARGETS);
    if (lacks_spot_prices(&asked->targets))
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "--spot: none of these machines has a known spot price. Leave it out, or "
                          "give `spot_price` in a hardware file");
    return plan->server->read(options, arena, demand, err);
}

static gcost_status operate(const gcost_fleet_plan *plan, gcost_fleet *fleet, int64_t instances,
                            double enough, gcost_error *err)
{
    return plan->server->operate(&fleet->layout, &plan->demand,
                                 plan->demand.requests_per_s / (double)instances, enough,
                                 &fleet->operation, err);
}

/* Doubles the count from the least that could keep up, and then bisects. */
static gcost_status count_instances(const gcost_fleet_plan *plan, gcost_fleet *fleet, double goal,
                                    gcost_error *err)
{
    const double least = ceil(plan->demand.requests_per_s / fleet->layout.most_requests_per_s);
    int64_t count = (int64_t)fmin(least, (double)most_instances), too_few = count - 1, enough = 0;
    while (too_few < most_instances && enough != too_few + 1) {
        GCOST_TRY(operate(plan, fleet, count, goal, err));
        if (fleet->operation.strain <= goal)
            enough = count;
        else
            too_few = count;
        count = enough ? (too_few + enough) / 2 : count * 2;
        count = count < most_instances ? count : most_instances;
    }
    fleet->instances = enough ? enough : most_instances;
    return GCOST_OK;
}

static double usd_per_month(const gcost_target *target, int64_t instances)
{
    const double usd_per_hour = gcost_instance_usd_per_hour(target->instance, target->spot);
    return usd_per_hour > 0 ? usd_per_hour * hours_per_month * (double)instances : NAN;
}

static gcost_status size_fleet(const gcost_fleet_plan *plan, gcost_fleet *fleet, gcost_error *err)
{
    const double goal = plan->demand.limits_text ? 1 : DBL_MAX;
    fleet->instances = plan->demand.instances;
    if (!fleet->instances) {
        GCOST_TRY(operate(plan, fleet, most_instances, goal, err));
        const double idle = fleet->operation.strain;
        fleet->hopeless = idle > goal;
        if (fleet->hopeless) {
            GCOST_TRY(operate(plan, fleet, most_instances, 0, err));
            fleet->idle = fleet->operation;
        }
        GCOST_TRY(count_instances(plan, fleet, fleet->hopeless ? idle * GCOST_CLOSEST_FACTOR : goal,
                                  err));
    }
    GCOST_TRY(operate(plan, fleet, fleet->instances, 0, err));
    fleet->meets = fleet->operation.strain <= goal;
    fleet->usd_per_month = usd_per_month(&fleet->operation.forecast.target, fleet->instances);
    return GCOST_OK;
}

static int order_of(double a, double b)
{
    return (a > b) - (a < b);
}

static int by_place(const void *left, const void *right)
{
    const gcost_fleet *a = left, *b = right;
    return order_of((double)a->layout.target, (double)b->layout.target);
}

static int by_name(const void *left, const void *right)
{
    const gcost_fleet *a = left, *b = right;
    const int order = strcmp(gcost_machine_name(&a->operation.forecast.target),
                             gcost_machine_name(&b->operation.forecast.target));
    return order ? order : by_place(a, b);
}

static int by_strain(const void *left, const void *right)
{
    const gcost_fleet *a = left, *b = right;
    int order = order_of(a->operation.strain, b->operation.strain);
    order = order ? order : order_of(a->operation.utilization, b->operation.utilization);
    return order ? order : by_place(a, b);
}

/* Without a price, a replica's GPUs count as so many machines. */
static double size_of(const gcost_fleet *fleet)
{
    const gcost_target *target = &fleet->operation.forecast.target;
    return (double)fleet->instances * (target->instance ? 1 : fmax(1, target->gpus));
}

/* What has no price follows what has, and what misses the limits comes last, closest first. */
static int by_price(const void *left, const void *right)
{
    const gcost_fleet *a = left, *b = right;
    if (a->hopeless && b->hopeless && a->idle.strain != b->idle.strain)
        return order_of(a->idle.strain, b->idle.strain);
    if (!a->meets || !b->meets)
        return by_strain(a, b);
    int order = order_of(fmin(a->usd_per_month, INFINITY), fmin(b->usd_per_month, INFINITY));
    order = order ? order : order_of(size_of(a), size_of(b));
    return order ? order : by_strain(a, b);
}

static gcost_status rank(gcost_fleet_plan *plan, gcost_error *err)
{
    const gcost_row_choice *rows = &plan->comparison.asked.rows;
    const int sort = rows->sort < 0 ? GCOST_SORT_PRICE : rows->sort;
    int (*const order)(const void *, const void *) = sort == GCOST_SORT_PRICE     ? by_price
                                                     : sort == GCOST_SORT_LATENCY ? by_strain
                                                     : sort == GCOST_SORT_NAME    ? by_name
                                                     : sort == GCOST_SORT_ORDER   ? by_place
                                                                                  : NULL;
    if (!order)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "with --rate, --sort is latency, price, name or order");
    plan->best = plan->fleets.at[0];
    for (size_t i = 1; i < plan->fleets.count; i++)
        if (by_price(&plan->fleets.at[i], &plan->best) < 0)
            plan->best = plan->fleets.at[i];
    qsort(plan->fleets.at, plan->fleets.count, sizeof *plan->fleets.at, order);
    if (rows->top > 0 && (uint64_t)rows->top < plan->fleets.count)
        plan->fleets.count = (size_t)rows->top;
    return GCOST_OK;
}

/* Of one target's layouts that come as close as each other, the cheaper is the better. */
static bool is_better(const gcost_fleet *a, const gcost_fleet *b)
{
    const bool alike = a->hopeless && b->hopeless &&
                       a->idle.strain < b->idle.strain * alike_factor &&
                       b->idle.strain < a->idle.strain * alike_factor;
    const int order = alike ? order_of(a->usd_per_month, b->usd_per_month) : 0;
    return (order ? order : by_price(a, b)) < 0;
}

/* Keeps each target's best layout. */
static gcost_status size_fleets(gcost_fleet_plan *plan, const gcost_replica_layouts *layouts,
                                gcost_arena *arena, gcost_error *err)
{
    gcost_fleet best = {0};
    for (size_t i = 0; i < layouts->count; i++) {
        gcost_fleet fleet = {layouts->at[i]};
        GCOST_TRY(size_fleet(plan, &fleet, err));
        if (!best.instances || is_better(&fleet, &best))
            best = fleet;
        if (i + 1 < layouts->count && layouts->at[i + 1].target == fleet.layout.target)
            continue;
        if (plan->server->complete)
            GCOST_TRY(plan->server->complete(&best.layout, &best.operation, err));
        plan->server->list_settings(&best.layout, &best.operation, arena, &best.settings);
        (void)gcost_push(arena, &plan->fleets, best);
        best.instances = 0;
    }
    return gcost_arena_status(arena, err);
}

gcost_status gcost_plan_fleets(const gcost_model *model, const gcost_options *options,
                               gcost_fleet_plan *plan, gcost_notes *notes, gcost_error *err)
{
    gcost_arena *arena = notes->arena;
    gcost_comparison *comparison = &plan->comparison;
    const gcost_question *asked = &comparison->asked;
    gcost_refusals refusals = asked->refusals;
    const gcost_forecaster forecaster = {.model = model,
                                         .request = asked->request,
                                         .targets = asked->targets,
                                         .arena = arena,
                                         .notes = notes,
                                         .refusals = &refusals};
    gcost_replica_layouts layouts = {0};
    GCOST_TRY(read_demand(options, plan, arena, err));
    GCOST_TRY(plan->server->lay_out(&forecaster, asked->sweep.at, &plan->demand, &layouts,
                                    &comparison->summary, err));
    GCOST_TRY(size_fleets(plan, &layouts, arena, err));
    if (!plan->fleets.count)
        return gcost_fail(err, GCOST_UNSUPPORTED, "%s", gcost_refusals_text(arena, &refusals));
    comparison->left_out = refusals;
    gcost_note_refusals(notes, &refusals);
    gcost_note_machines(notes, &asked->targets);
    GCOST_TRY(rank(plan, err));
    for (size_t i = 0; i < plan->fleets.count; i++) {
        const gcost_forecast *forecast = &plan->fleets.at[i].operation.forecast;
        (void)gcost_push(arena, &comparison->forecasts, *forecast);
        gcost_note_doubt(notes, &forecast->target);
    }
    return gcost_arena_status(arena, err);
}
