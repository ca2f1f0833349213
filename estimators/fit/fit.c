/* Fits tiers of coefficients by damped Gauss-Newton steps.
 *
 * It minimizes the pseudo-Huber loss of the logarithm of each prediction, plus a Gaussian penalty
 * on each tier's departure from the wider ones. What rows have in common so ends up in the wide
 * tiers, where a device that nobody measured finds it. The normal equations have a nested block
 * structure, so with the narrowest tiers first their Cholesky factor has little fill. */
#include "estimators/fit/rows.h"
#include "hwdb/setup.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = GCOST_COEFFICIENT_COUNT, MOST_STEPS = 30, ABSENT = -1 };

/* Below the tiers of a calibration is one for each machine that a source measured. It takes up
 * that machine's own host, and is then dropped. */
enum { MACHINE_LEVEL = GCOST_TIER_COUNT, LEVELS };

/* Hosts differ threefold between sources: the standard deviation of the logarithm of their time. */
static const double host_deviation = 0.3;

/* A GPU's runtimes share cuBLAS and cuDNN, and so differ less than a CPU's: this much of the
 * freedom was best on held-out families. */
static const double gpu_runtime_freedom = 0.6;

/* A user's one tier has this share of the freedom of all the built-in ones together. */
static const double own_tier_freedom = 0.7;

/* The descent stops once a whole step gains less than this share of the objective. */
static const double least_gain = 2e-3;

/* Of the host's time, what is left when a CUDA graph replays the kernels. Assumed. */
static const double cuda_graph_host_share = 0.1;

typedef struct {
    const char *source; /* at the machine's level */
    gcost_fitted_tier fitted;
    gcost_map models;          /* that its setups have timed */
    double weight;             /* of its rows */
    double sensitivity[COUNT]; /* the weighted sum of its rows' squared slopes */
    ptrdiff_t index[COUNT];    /* among the unknowns, or ABSENT */
} tier;

/* The rows of one runtime on one machine, timed in one way. */
typedef struct {
    gcost_target target;
    const char *source;
    bool in_cuda_graph;
    tier *tiers[LEVELS]; /* NULL where nothing is fitted */
    gcost_coefficients start;
    GCOST_LIST(gcost_fit_row *) rows;
} group;

/* Groups that share no tier are separate problems. */
typedef struct {
    gcost_arena *arena, *lasting; /* the second holds what the fitted tiers point to */
    gcost_fit_scope scope;
    gcost_device_kind kind;
    GCOST_LIST(group) groups;
    GCOST_LIST(tier *) tiers;
    size_t count;
    double *x, *precision; /* the unknowns, and the inverse variance of each one's prior */
} problem;

/* These are logarithms of a ratio of times, set by judgement. Errors beyond `knee` count by their
 * size rather than its square. The noise sets how much a row weighs against the priors; the
 * published rows repeat each model's quirks on several devices. */
static const double knee = 0.06, published_noise = 0.09, own_noise = 0.05;

/* A coefficient is fitted only if one deviation of its prior moves the rows by this share of the
 * noise. The second is for the built-in tiers of an architecture or narrower. Set by judgement. */
static const double least_effect = 0.01, least_narrow_effect = 0.2;

static double noise_of(const problem *p)
{
    return p->scope != GCOST_FIT_DEVICES ? published_noise : own_noise;
}

static bool has_level(const problem *p, const group *g, int level)
{
    const gcost_device *device = g->target.device;
    if (p->scope == GCOST_FIT_DEVICES)
        return level == GCOST_TIER_PAIR;
    if (level == MACHINE_LEVEL)
        return *g->source && device->kind == GCOST_GPU;
    return level != GCOST_TIER_ARCHITECTURE || *device->architecture;
}

static tier *find_tier(problem *p, const group *g, int level)
{
    const gcost_target *target = &g->target;
    const gcost_device *device = target->device;
    const char *source = level == MACHINE_LEVEL ? g->source : "";
    const bool by_runtime = level == GCOST_TIER_RUNTIME || level == GCOST_TIER_PAIR;
    const gcost_fitted_tier wanted = {
        .scope = level <= GCOST_TIER_RUNTIME        ? gcost_device_kind_names[device->kind]
                 : level == GCOST_TIER_ARCHITECTURE ? device->architecture
                                                    : device->id,
        .device = level >= GCOST_TIER_DEVICE ? device : NULL,
        .runtime = by_runtime ? target->runtime : NULL,
        .tier = level};
    if (!has_level(p, g, level))
        return NULL;
    for (size_t i = 0; i < p->tiers.count; i++) {
        const gcost_fitted_tier *known = &p->tiers.at[i]->fitted;
        if ((int)known->tier == level && strcmp(p->tiers.at[i]->source, source) == 0 &&
            known->runtime == wanted.runtime && strcmp(known->scope, wanted.scope) == 0)
            return p->tiers.at[i];
    }
    tier *fresh = gcost_new(p->arena, tier);
    if (!fresh || !gcost_push(p->arena, &p->tiers, fresh))
        return NULL;
    fresh->source = source;
    fresh->fitted = wanted;
    return fresh;
}

static bool same_pair(const gcost_target *a, const gcost_target *b)
{
    return a->device == b->device && a->runtime == b->runtime;
}

static bool is_of_group(const gcost_fit_row *row, const char *source, const group *g)
{
    return same_pair(&g->target, &row->target) && g->in_cuda_graph == row->in_cuda_graph &&
           strcmp(g->source, source) == 0;
}

static void add_row(problem *p, gcost_fit_row *row)
{
    const char *source = row->source && p->scope != GCOST_FIT_DEVICES ? row->source : "";
    size_t at = 0;
    while (at < p->groups.count && !is_of_group(row, source, &p->groups.at[at]))
        at++;
    if (at == p->groups.count) {
        const gcost_tier end = p->scope == GCOST_FIT_EVERYTHING ? 0 : GCOST_TIER_COUNT;
        group fresh = {.target = row->target,
                       .source = source,
                       .in_cuda_graph = row->in_cuda_graph,
                       .start = gcost_coefficients_of(&row->target, end)};
        for (int level = 0; level < LEVELS; level++)
            fresh.tiers[level] = find_tier(p, &fresh, level);
        if (!gcost_push(p->arena, &p->groups, fresh))
            return;
    }
    group *g = &p->groups.at[at];
    (void)gcost_push(p->arena, &g->rows, row);
    gcost_coefficients slopes;
    (void)gcost_predict_row(row, &g->start, &slopes);
    for (int level = 0; row->weight > 0 && level < LEVELS; level++) {
        tier *own = g->tiers[level];
        for (int i = 0; own && i < COUNT; i++)
            own->sensitivity[i] += row->weight * slopes.log[i] * slopes.log[i];
        if (own)
            own->weight += row->weight;
    }
}

/* A user's machine may differ from the built-in tiers in anything, so its one tier has the
 * freedom of them all. */
static double deviation_of(const problem *p, gcost_coefficient coefficient, const tier *own)
{
    const int level = (int)own->fitted.tier;
    if (level == MACHINE_LEVEL)
        return coefficient == GCOST_C_HOST ? host_deviation : 0;
    const gcost_device *device = own->fitted.device;
    if (!gcost_applies_to(coefficient, p->kind) ||
        (p->scope == GCOST_FIT_STEPS && !gcost_prices_steps(coefficient)))
        return 0;
    /* A card may be in any host, so the host's time is no property of it. */
    const bool in_any_host = device && device->kind == GCOST_GPU && !device->integrated;
    if (p->scope != GCOST_FIT_DEVICES)
        return in_any_host && gcost_prices_host(coefficient)
                   ? 0
                   : gcost_freedom(coefficient, level) *
                         (level == GCOST_TIER_RUNTIME && p->kind == GCOST_GPU ? gpu_runtime_freedom
                                                                              : 1);
    double deviation = 0;
    for (gcost_tier each = 0; each < GCOST_TIER_COUNT; each++)
        deviation = hypot(deviation, gcost_freedom(coefficient, each));
    return own_tier_freedom * deviation;
}

static void number_unknowns(problem *p)
{
    p->x = gcost_new_array(p->arena, double, p->tiers.count *COUNT + 1);
    p->precision = gcost_new_array(p->arena, double, p->tiers.count *COUNT + 1);
    for (int level = LEVELS - 1; level >= 0 && !p->arena->failed; level--)
        for (size_t j = 0; j < p->tiers.count; j++) {
            tier *own = p->tiers.at[j];
            for (int i = 0; (int)own->fitted.tier == level && i < COUNT; i++) {
                /* One that the rows could hardly move from its prior is left there. */
                const double deviation = deviation_of(p, i, own);
                const bool moves = sqrt(own->sensitivity[i]) * deviation >
                                   (level <= GCOST_TIER_RUNTIME || p->scope == GCOST_FIT_DEVICES
                                        ? least_effect
                                        : least_narrow_effect) *
                                       noise_of(p);
                own->index[i] = moves ? (ptrdiff_t)p->count : ABSENT;
                if (moves)
                    p->precision[p->count++] = 1 / (deviation * deviation);
            }
        }
}

/* With all LEVELS, as the group's rows were timed. With one fewer, as a user is told. */
static gcost_coefficients coefficients_at(const group *g, const double *x, int levels)
{
    gcost_coefficients with = g->start;
    if (levels == LEVELS && g->in_cuda_graph)
        with.log[GCOST_C_HOST] += log(cuda_graph_host_share);
    for (int level = 0; level < levels; level++)
        for (int i = 0; g->tiers[level] && i < COUNT; i++)
            if (g->tiers[level]->index[i] != ABSENT)
                with.log[i] += x[g->tiers[level]->index[i]];
    return with;
}

/* The normal equations of one group, in coefficients: each of its tiers sees the same ones. */
typedef struct {
    double curvature[COUNT][COUNT], descent[COUNT];
} local_equations;

static void add_residual(local_equations *local, const gcost_coefficients *slopes, double residual,
                         double weight)
{
    int used[COUNT], count = 0; /* a row depends on few of the coefficients */
    for (int i = 0; i < COUNT; i++)
        if (slopes->log[i] != 0)
            used[count++] = i;
    for (int i = 0; i < count; i++) {
        const double scaled = weight * slopes->log[used[i]];
        local->descent[used[i]] -= scaled * residual;
        for (int j = 0; j < count; j++)
            local->curvature[used[i]][used[j]] += scaled * slopes->log[used[j]];
    }
}

static void scatter(const group *g, const local_equations *local, size_t count, double *a,
                    double *b)
{
    for (int level = 0; level < LEVELS; level++)
        for (int i = 0; g->tiers[level] && i < COUNT; i++) {
            const ptrdiff_t row = g->tiers[level]->index[i];
            if (row == ABSENT)
                continue;
            b[row] += local->descent[i];
            for (int other = 0; other <= level; other++)
                for (int j = 0; g->tiers[other] && j < COUNT; j++)
                    if (g->tiers[other]->index[j] >= row)
                        a[(size_t)row * count + (size_t)g->tiers[other]->index[j]] +=
                            local->curvature[i][j];
        }
}

/* Returns the objective at x, and fills in the normal equations there. */
static double linearize(const problem *p, const double *x, local_equations *local, double *a,
                        double *b)
{
    const double scale = 1 / (noise_of(p) * noise_of(p));
    double objective = 0;
    memset(a, 0, p->count * p->count * sizeof *a);
    for (size_t i = 0; i < p->count; i++) {
        objective += p->precision[i] * x[i] * x[i] / 2;
        a[i * p->count + i] = p->precision[i];
        b[i] = -p->precision[i] * x[i];
    }
    for (size_t i = 0; i < p->groups.count; i++) {
        const group *g = &p->groups.at[i];
        const gcost_coefficients with = coefficients_at(g, x, LEVELS);
        memset(local, 0, sizeof *local);
        for (size_t j = 0; j < g->rows.count; j++) {
            gcost_fit_row *row = g->rows.at[j];
            gcost_coefficients slopes;
            if (row->weight <= 0)
                continue;
            const double residual =
                gcost_predict_row(row, &with, &slopes) - log(row->measured_s - row->copying_s);
            const double softened = hypot(1, residual / knee);
            objective += scale * row->weight * knee * knee * (softened - 1);
            add_residual(local, &slopes, residual, scale * row->weight / softened);
        }
        scatter(g, local, p->count, a, b);
    }
    return objective;
}

/* A step that makes things worse is halved. None moves a coefficient by more than a factor of e. */
static void descend(problem *p)
{
    const size_t count = p->count;
    double *a = gcost_new_array(p->arena, double, count *count + 1);
    double *b = gcost_new_array(p->arena, double, count + 1);
    double *step = gcost_new_array(p->arena, double, count + 1);
    double *trial = gcost_new_array(p->arena, double, count + 1);
    size_t *scratch = gcost_new_array(p->arena, size_t, count + 1);
    local_equations *local = gcost_new(p->arena, local_equations);
    double best = INFINITY, length = 1;
    for (int round = 0; round < MOST_STEPS && !p->arena->failed; round++) {
        for (size_t i = 0; i < count; i++)
            trial[i] = p->x[i] + length * step[i];
        const double objective = linearize(p, trial, local, a, b);
        if (!(objective < best)) {
            length /= 2;
            continue;
        }
        memcpy(p->x, trial, count * sizeof *trial);
        if (best - objective < least_gain * objective && length == 1)
            return;
        best = objective;
        gcost_solve(a, b, count, scratch);
        length = 1;
        for (size_t i = 0; i < count; i++) {
            step[i] = b[i];
            length = fmin(length, 1 / fabs(b[i]));
        }
    }
}

/* Counts the row's model unless its setup has had it, by name or by its MACs for one sample. */
static void record_setup(const problem *p, const gcost_fit_row *row, gcost_map *seen,
                         gcost_calibration *pair)
{
    const gcost_setup setup = gcost_setup_of(&row->target);
    size_t at = 0;
    while (at < pair->timed_on.count && (pair->timed_on.at[at].instance != setup.instance ||
                                         pair->timed_on.at[at].threads != setup.threads))
        at++;
    pair->threads = fmax(pair->threads, setup.threads);
    if ((at == pair->timed_on.count && !gcost_push(p->lasting, &pair->timed_on, setup)) ||
        row->lone_kernel)
        return;
    const char *work =
        gcost_arena_printf(p->arena, "%zu:%.0f", at, row->workload.macs / row->workload.batch);
    const char *name = row->graph ? gcost_arena_printf(p->arena, "%zu/%s", at, row->graph) : work;
    pair->timed_on.at[at].models += !gcost_map_get(seen, name) && !gcost_map_get(seen, work);
    (void)gcost_map_put(p->arena, seen, name, pair);
    (void)gcost_map_put(p->arena, seen, work, pair);
}

static void record_group(const problem *p, group *g)
{
    const gcost_coefficients with = coefficients_at(g, p->x, GCOST_TIER_COUNT);
    gcost_calibration *pair = &g->tiers[GCOST_TIER_PAIR]->fitted.calibration;
    pair->from_user = p->scope == GCOST_FIT_DEVICES;
    pair->model = pair->from_user ? GCOST_LATENCY_MODEL : 0;
    for (size_t i = 0; i < g->rows.count; i++) {
        gcost_fit_row *row = g->rows.at[i];
        (void)gcost_predict_row(row, &with, NULL);
        pair->replay |= row->replay && row->weight > 0;
        if (row->weight > 0 && !row->lone_kernel)
            gcost_cover(pair, &row->workload);
        if (row->weight > 0 && !row->lone_kernel && g->tiers[GCOST_TIER_RUNTIME])
            gcost_cover(&g->tiers[GCOST_TIER_RUNTIME]->fitted.calibration, &row->workload);
        if (row->weight > 0)
            record_setup(p, row, &g->tiers[GCOST_TIER_PAIR]->models, pair);
    }
    for (int level = 0; level < GCOST_TIER_COUNT; level++) {
        tier *own = g->tiers[level];
        for (int i = 0; own && i < COUNT; i++)
            own->fitted.calibration.values.log[i] =
                own->index[i] == ABSENT ? 0 : p->x[own->index[i]];
    }
    tier *kind = g->tiers[GCOST_TIER_KIND];
    const char *vendor = g->target.device->vendor;
    if (kind && g->tiers[GCOST_TIER_PAIR]->weight > 0 && *vendor &&
        !gcost_strings_hold(&kind->fitted.calibration.vendors, vendor))
        (void)gcost_push(p->lasting, &kind->fitted.calibration.vendors, vendor);
    /* A user's file holds whole values, so that it outlives a refit of the built-in tiers. */
    const gcost_calibration *before = g->target.tiers[GCOST_TIER_PAIR];
    for (int i = 0; p->scope == GCOST_FIT_DEVICES && i < COUNT; i++) {
        pair->values.log[i] = with.log[i];
        pair->replaces[i] = g->tiers[GCOST_TIER_PAIR]->index[i] != ABSENT ||
                            (before && before->from_user && before->values.log[i] != 0 &&
                             gcost_applies_to(i, g->target.device->kind));
    }
}

static void judge_group(const problem *p, group *g)
{
    gcost_target fitted = g->target;
    for (int level = 0; level < GCOST_TIER_COUNT; level++) {
        const tier *own = g->tiers[level];
        if (p->scope == GCOST_FIT_STEPS)
            fitted.step_tiers[level] = own && own->weight > 0 ? &own->fitted.calibration : NULL;
        else if (p->scope == GCOST_FIT_EVERYTHING || (own && own->weight > 0))
            fitted.tiers[level] = own && own->weight > 0 ? &own->fitted.calibration : NULL;
    }
    fitted.borrowed &= g->tiers[GCOST_TIER_PAIR]->weight <= 0;
    for (size_t i = 0; i < g->rows.count; i++) {
        gcost_fit_row *row = g->rows.at[i];
        fitted.instance = row->target.instance;
        fitted.threads = row->target.threads;
        row->evidence = gcost_evidence_for(&row->workload, &fitted);
    }
}

static bool same_problem(gcost_fit_scope scope, const gcost_target *a, const gcost_target *b)
{
    return scope != GCOST_FIT_DEVICES ? a->device->kind == b->device->kind : same_pair(a, b);
}

/* Fits the problem that row `first` is in, and marks its rows as done. */
static void fit_problem(problem *p, gcost_fit_rows *rows, size_t first, bool *done)
{
    for (size_t i = first; i < rows->count && !p->arena->failed; i++)
        if (same_problem(p->scope, &rows->at[first].target, &rows->at[i].target)) {
            add_row(p, &rows->at[i]);
            done[i] = true;
        }
    number_unknowns(p);
    descend(p);
    for (size_t i = 0; i < p->groups.count && !p->arena->failed; i++)
        record_group(p, &p->groups.at[i]);
    for (size_t i = 0; i < p->groups.count && !p->arena->failed; i++)
        judge_group(p, &p->groups.at[i]);
}

gcost_status gcost_fit(gcost_arena *arena, gcost_fit_rows *rows, gcost_fit_scope scope,
                       gcost_fitted *fitted, gcost_error *err)
{
    bool *done = gcost_new_array(arena, bool, rows->count + 1);
    *fitted = (gcost_fitted){0};
    for (size_t first = 0; first < rows->count && !arena->failed; first++) {
        if (done[first])
            continue;
        gcost_arena scratch = {0};
        problem p = {.arena = &scratch,
                     .lasting = arena,
                     .scope = scope,
                     .kind = rows->at[first].target.device->kind};
        fit_problem(&p, rows, first, done);
        arena->failed |= scratch.failed;
        for (size_t i = 0; i < p.tiers.count && !arena->failed; i++)
            if (p.tiers.at[i]->weight > 0 && (int)p.tiers.at[i]->fitted.tier != MACHINE_LEVEL)
                (void)gcost_push(arena, fitted, p.tiers.at[i]->fitted);
        gcost_arena_free(&scratch);
    }
    return gcost_arena_status(arena, err);
}
