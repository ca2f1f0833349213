/* Fits layers of coefficients by damped Gauss-Newton steps.
 *
 * It minimizes a soft absolute error of the logarithm of each prediction, plus a Gaussian penalty
 * on each layer's departure from the wider ones. What rows have in common so ends up in the wide
 * layers, where a device that nobody measured finds it. A layer meets only those that contain it,
 * so with the narrowest first the normal equations solve without fill. */
#include "estimators/fit_rows.h"
#include "hwdb/setup.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = GCOST_COEFFICIENT_COUNT, MOST_STEPS = 30, ABSENT = -1 };

typedef struct {
    gcost_fitted_layer fitted;
    double weight;             /* of its rows */
    double sensitivity[COUNT]; /* the weighted sum of its rows' squared slopes */
    ptrdiff_t index[COUNT];    /* among the unknowns, or ABSENT */
} layer;

/* The rows of one runtime on one device. */
typedef struct {
    gcost_target target;
    layer *layers[GCOST_LAYER_COUNT]; /* NULL where nothing is fitted */
    gcost_coefficients start;
    GCOST_LIST(gcost_fit_row *) rows;
} group;

/* Groups that share no layer are separate problems. */
typedef struct {
    gcost_arena *arena, *lasting; /* the second holds what the fitted layers point to */
    gcost_fit_scope scope;
    GCOST_LIST(group) groups;
    GCOST_LIST(layer *) layers;
    size_t count;
    double *x, *precision; /* the unknowns, and the inverse variance of each one's prior */
} problem;

/* Errors beyond `knee` count by their size rather than its square. `noise` sets how much a row
 * weighs against the priors; the published rows repeat each model's quirks on several devices. */
static const double knee = 0.06;
static double noise_of(const problem *p)
{
    return p->scope == GCOST_FIT_EVERYTHING ? 0.09 : 0.05;
}

static layer *find_layer(problem *p, const gcost_target *target, gcost_layer level)
{
    const gcost_device *device = target->device;
    const bool by_runtime = level == GCOST_LAYER_RUNTIME || level == GCOST_LAYER_PAIR;
    const gcost_fitted_layer wanted = {
        .scope = level <= GCOST_LAYER_RUNTIME        ? gcost_device_kind_names[device->kind]
                 : level == GCOST_LAYER_ARCHITECTURE ? device->architecture
                                                     : device->id,
        .device = level >= GCOST_LAYER_DEVICE ? device : NULL,
        .runtime = by_runtime ? target->runtime : NULL,
        .layer = level};
    if (!*wanted.scope || (p->scope == GCOST_FIT_DEVICES && level != GCOST_LAYER_PAIR))
        return NULL;
    for (size_t i = 0; i < p->layers.count; i++) {
        const gcost_fitted_layer *known = &p->layers.at[i]->fitted;
        if (known->layer == level && known->runtime == wanted.runtime &&
            strcmp(known->scope, wanted.scope) == 0)
            return p->layers.at[i];
    }
    layer *fresh = gcost_new(p->arena, layer);
    if (!fresh || !gcost_push(p->arena, &p->layers, fresh))
        return NULL;
    fresh->fitted = wanted;
    return fresh;
}

static bool same_pair(const gcost_target *a, const gcost_target *b)
{
    return a->device == b->device && a->runtime == b->runtime;
}

static void add_row(problem *p, gcost_fit_row *row)
{
    size_t at = 0;
    while (at < p->groups.count && !same_pair(&p->groups.at[at].target, &row->target))
        at++;
    if (at == p->groups.count) {
        const gcost_layer end = p->scope == GCOST_FIT_DEVICES ? GCOST_LAYER_COUNT : 0;
        group fresh = {.target = row->target, .start = gcost_coefficients_of(&row->target, end)};
        for (gcost_layer level = 0; level < GCOST_LAYER_COUNT; level++)
            fresh.layers[level] = find_layer(p, &row->target, level);
        if (!gcost_push(p->arena, &p->groups, fresh))
            return;
    }
    group *g = &p->groups.at[at];
    (void)gcost_push(p->arena, &g->rows, row);
    gcost_coefficients slopes;
    (void)gcost_predict_row(row, &g->start, &slopes);
    for (int level = 0; row->weight > 0 && level < GCOST_LAYER_COUNT; level++) {
        layer *own = g->layers[level];
        for (int i = 0; own && i < COUNT; i++)
            own->sensitivity[i] += row->weight * slopes.log[i] * slopes.log[i];
        if (own)
            own->weight += row->weight;
    }
}

/* A user's machine may differ from the built-in layers in anything, so its one layer has the
 * freedom of them all. */
static double deviation_of(const problem *p, gcost_coefficient coefficient, gcost_layer level)
{
    if (p->scope == GCOST_FIT_EVERYTHING)
        return gcost_freedom(coefficient, level);
    double deviation = 0;
    for (gcost_layer each = 0; each < GCOST_LAYER_COUNT; each++)
        deviation = hypot(deviation, gcost_freedom(coefficient, each));
    return 0.7 * deviation;
}

static void number_unknowns(problem *p)
{
    p->x = gcost_new_array(p->arena, double, p->layers.count *COUNT + 1);
    p->precision = gcost_new_array(p->arena, double, p->layers.count *COUNT + 1);
    for (int level = GCOST_LAYER_COUNT - 1; level >= 0 && !p->arena->failed; level--)
        for (size_t j = 0; j < p->layers.count; j++) {
            layer *own = p->layers.at[j];
            for (int i = 0; (int)own->fitted.layer == level && i < COUNT; i++) {
                /* One that the rows could hardly move from its prior is left there. */
                const double deviation = deviation_of(p, i, level);
                const bool moves =
                    sqrt(own->sensitivity[i]) * deviation >
                    (level <= GCOST_LAYER_RUNTIME || p->scope == GCOST_FIT_DEVICES ? 0.01 : 0.2) *
                        noise_of(p);
                own->index[i] = moves ? (ptrdiff_t)p->count : ABSENT;
                if (moves)
                    p->precision[p->count++] = 1 / (deviation * deviation);
            }
        }
}

static gcost_coefficients coefficients_at(const group *g, const double *x)
{
    gcost_coefficients with = g->start;
    for (int level = 0; level < GCOST_LAYER_COUNT; level++)
        for (int i = 0; g->layers[level] && i < COUNT; i++)
            if (g->layers[level]->index[i] != ABSENT)
                with.log[i] += x[g->layers[level]->index[i]];
    return with;
}

/* The normal equations of one group, in coefficients: each of its layers sees the same ones. */
typedef struct {
    double curvature[COUNT][COUNT], descent[COUNT];
} local_equations;

static void add_residual(local_equations *local, const gcost_coefficients *slopes, double residual,
                         double weight)
{
    for (int i = 0; i < COUNT; i++) {
        const double scaled = weight * slopes->log[i];
        local->descent[i] -= scaled * residual;
        for (int j = 0; scaled != 0 && j < COUNT; j++)
            local->curvature[i][j] += scaled * slopes->log[j];
    }
}

static void scatter(const group *g, const local_equations *local, size_t count, double *a,
                    double *b)
{
    for (int level = 0; level < GCOST_LAYER_COUNT; level++)
        for (int i = 0; g->layers[level] && i < COUNT; i++) {
            const ptrdiff_t row = g->layers[level]->index[i];
            if (row == ABSENT)
                continue;
            b[row] += local->descent[i];
            for (int other = 0; other <= level; other++)
                for (int j = 0; g->layers[other] && j < COUNT; j++)
                    if (g->layers[other]->index[j] >= row)
                        a[(size_t)row * count + (size_t)g->layers[other]->index[j]] +=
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
        const gcost_coefficients with = coefficients_at(g, x);
        memset(local, 0, sizeof *local);
        for (size_t j = 0; j < g->rows.count; j++) {
            gcost_fit_row *row = g->rows.at[j];
            gcost_coefficients slopes;
            if (row->weight <= 0)
                continue;
            const double residual = gcost_predict_row(row, &with, &slopes) - log(row->measured_s);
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
        if (best - objective < 2e-3 * objective && length == 1)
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
    const gcost_coefficients with = coefficients_at(g, p->x);
    gcost_calibration *pair = &g->layers[GCOST_LAYER_PAIR]->fitted.calibration;
    gcost_map seen = {0};
    pair->from_user = p->scope == GCOST_FIT_DEVICES;
    for (size_t i = 0; i < g->rows.count; i++) {
        gcost_fit_row *row = g->rows.at[i];
        (void)gcost_predict_row(row, &with, NULL);
        if (row->weight > 0 && !row->lone_kernel)
            gcost_cover(pair, &row->workload);
        if (row->weight > 0 && !row->lone_kernel && g->layers[GCOST_LAYER_RUNTIME])
            gcost_cover(&g->layers[GCOST_LAYER_RUNTIME]->fitted.calibration, &row->workload);
        if (row->weight > 0)
            record_setup(p, row, &seen, pair);
    }
    gcost_target fitted = g->target;
    for (int level = 0; level < GCOST_LAYER_COUNT; level++) {
        layer *own = g->layers[level];
        if (p->scope == GCOST_FIT_EVERYTHING || (own && own->weight > 0))
            fitted.layers[level] = own && own->weight > 0 ? &own->fitted.calibration : NULL;
        for (int i = 0; own && i < COUNT; i++)
            own->fitted.calibration.values.log[i] =
                own->index[i] == ABSENT ? 0 : p->x[own->index[i]];
    }
    /* A user's file holds whole values, so that it outlives a refit of the built-in layers. */
    const gcost_calibration *before = g->target.layers[GCOST_LAYER_PAIR];
    for (int i = 0; p->scope == GCOST_FIT_DEVICES && i < COUNT; i++) {
        pair->values.log[i] = with.log[i];
        pair->replaces[i] = g->layers[GCOST_LAYER_PAIR]->index[i] != ABSENT ||
                            (before && before->from_user && before->values.log[i] != 0 &&
                             gcost_applies_to(i, g->target.device->kind));
    }
    fitted.borrowed &= fitted.layers[GCOST_LAYER_PAIR] != pair;
    for (size_t i = 0; i < g->rows.count; i++) {
        gcost_fit_row *row = g->rows.at[i];
        fitted.instance = row->target.instance;
        fitted.threads = row->target.threads;
        row->evidence = gcost_evidence_for(&row->workload, &fitted);
    }
}

static bool same_problem(gcost_fit_scope scope, const gcost_target *a, const gcost_target *b)
{
    return scope == GCOST_FIT_EVERYTHING ? a->device->kind == b->device->kind : same_pair(a, b);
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
        problem p = {.arena = &scratch, .lasting = arena, .scope = scope};
        fit_problem(&p, rows, first, done);
        arena->failed |= scratch.failed;
        for (size_t i = 0; i < p.layers.count && !arena->failed; i++)
            if (p.layers.at[i]->weight > 0)
                (void)gcost_push(arena, fitted, p.layers.at[i]->fitted);
        gcost_arena_free(&scratch);
    }
    return gcost_arena_status(arena, err);
}
