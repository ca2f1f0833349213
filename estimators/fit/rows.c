#include "estimators/fit/rows.h"

#include <math.h>
#include <string.h>

/* Kernels with the same terms are kept once, with their runs added. */
typedef struct {
    const gcost_term *terms;
    size_t count;
    double runs;
    int kind; /* a gcost_kernel_class, or negative for the request's terms */
} distinct_kernel;

struct gcost_row_terms {
    GCOST_LIST(distinct_kernel) kernels;
};

static bool same_terms(const distinct_kernel *known, const gcost_terms *terms)
{
    bool same = known->count == terms->count;
    for (size_t i = 0; same && i < terms->count; i++) {
        const gcost_term *a = &known->terms[i], *b = &terms->at[i];
        same = a->seconds == b->seconds && a->lane == b->lane && a->count == b->count;
        for (int j = 0; same && j < a->count; j++)
            same = a->id[j] == b->id[j] && a->power[j] == b->power[j];
    }
    return same;
}

/* Layers repeat within a short distance, so only the latest kernels are searched. */
static void add_terms(gcost_arena *arena, struct gcost_row_terms *all, gcost_terms *terms, int kind,
                      double runs)
{
    enum { REACH = 256 };
    size_t kept = 0;
    for (size_t i = 0; i < terms->count; i++)
        if (terms->at[i].seconds > 0)
            terms->at[kept++] = terms->at[i];
    terms->count = kept;
    for (size_t i = all->kernels.count; i > 0 && i + REACH > all->kernels.count; i--) {
        distinct_kernel *known = &all->kernels.at[i - 1];
        if (known->kind == kind && same_terms(known, terms)) {
            known->runs += runs;
            return;
        }
    }
    const gcost_term *copy = kept ? gcost_arena_copy(arena, terms->at, kept, sizeof *copy) : NULL;
    if (copy)
        (void)gcost_push(arena, &all->kernels, (distinct_kernel){copy, kept, runs, kind});
}

gcost_status gcost_fit_add_plan(gcost_arena *arena, gcost_fit_rows *rows, const gcost_plan *plan,
                                const gcost_target *target, double measured_s, gcost_error *err)
{
    if (plan->certainty < GCOST_BOUND)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "some of its work is unknown; `graphcost analyze` says which");
    if (!plan->kernels.count)
        return gcost_fail(err, GCOST_UNSUPPORTED, "it computes nothing");
    if (!(measured_s > 0) || !isfinite(measured_s))
        return gcost_fail(err, GCOST_BAD_OPTION, "a measured time must be more than 0");
    struct gcost_row_terms *all = gcost_new(arena, struct gcost_row_terms);
    if (!all)
        return gcost_out_of_memory(err);
    const gcost_executor executor = gcost_executor_of(plan, target);
    double roofline_s = 0;
    gcost_terms terms;
    gcost_request_terms(&executor, plan, &terms);
    add_terms(arena, all, &terms, -1, 1);
    for (size_t i = 0; i < plan->kernels.count; i++) {
        const gcost_kernel *kernel = &plan->kernels.at[i];
        roofline_s += kernel->runs * gcost_roofline_of(&executor, kernel);
        gcost_kernel_terms(&executor, kernel, &terms);
        add_terms(arena, all, &terms, (int)kernel->kind, kernel->runs);
    }
    (void)gcost_push(arena, rows,
                     (gcost_fit_row){.target = *target,
                                     .measured_s = measured_s,
                                     .weight = 1,
                                     .workload = gcost_workload_of(plan),
                                     .roofline_s = roofline_s,
                                     .terms = all});
    return gcost_arena_status(arena, err);
}

gcost_status gcost_fit_add(gcost_arena *arena, gcost_fit_rows *rows, const gcost_graph *graph,
                           const gcost_target *target, double measured_s, gcost_error *err)
{
    gcost_arena scratch = {0};
    gcost_plan plan;
    gcost_status status = gcost_plan_graph(graph, target, &scratch, &plan, err);
    if (status == GCOST_OK)
        status = gcost_fit_add_plan(arena, rows, &plan, target, measured_s, err);
    gcost_arena_free(&scratch);
    return status;
}

double gcost_predict_row(gcost_fit_row *row, const gcost_coefficients *with,
                         gcost_coefficients *slopes)
{
    gcost_lanes sums = {0};
    double growth[GCOST_LANE_COUNT][GCOST_COEFFICIENT_COUNT] = {{0}};
    memset(row->workload.class_s, 0, sizeof row->workload.class_s);
    for (size_t i = 0; i < row->terms->kernels.count; i++) {
        const distinct_kernel *kernel = &row->terms->kernels.at[i];
        double values[GCOST_MAX_TERMS];
        const gcost_lanes lanes = gcost_lanes_of(kernel->terms, kernel->count, with, values);
        gcost_lanes_add(&sums, &lanes, kernel->runs);
        if (kernel->kind >= 0)
            row->workload.class_s[kernel->kind] += kernel->runs * lanes.device_s;
        for (size_t j = 0; slopes && j < kernel->count; j++) {
            const gcost_term *term = &kernel->terms[j];
            const double share = kernel->runs * values[j] * gcost_lane_slope(&lanes, term->lane);
            for (int k = 0; k < term->count; k++)
                growth[term->lane][term->id[k]] += share * term->power[k];
        }
    }
    const gcost_overlap overlap = gcost_overlap_of(row->target.device->kind, &sums);
    row->predicted_s = overlap.seconds;
    row->workload.host_share =
        (overlap.by_host * sums.lane[GCOST_LANE_HOST] + sums.lane[GCOST_LANE_REQUEST]) /
        overlap.seconds;
    for (int i = 0; slopes && i < GCOST_COEFFICIENT_COUNT; i++) {
        double device = 0;
        for (gcost_lane lane = 0; lane < GCOST_LANE_COUNT; lane++)
            device += gcost_is_device_lane(lane) ? growth[lane][i] : 0;
        slopes->log[i] =
            (overlap.by_device * device + overlap.by_power * growth[GCOST_LANE_POWER][i] +
             overlap.by_host * growth[GCOST_LANE_HOST][i] + growth[GCOST_LANE_REQUEST][i]) /
            overlap.seconds;
    }
    return log(overlap.seconds);
}

void gcost_solve(double *a, double *b, size_t count, size_t *scratch)
{
    for (size_t pivot = 0; pivot < count; pivot++) {
        const double *row = a + pivot * count;
        size_t met = 0;
        for (size_t j = pivot + 1; j < count; j++)
            if (row[j] != 0)
                scratch[met++] = j;
        for (size_t i = 0; i < met; i++) {
            const double factor = row[scratch[i]] / row[pivot];
            double *below = a + scratch[i] * count;
            b[scratch[i]] -= factor * b[pivot];
            for (size_t j = i; j < met; j++)
                below[scratch[j]] -= factor * row[scratch[j]];
        }
    }
    for (size_t i = count; i-- > 0;) {
        for (size_t j = i + 1; j < count; j++)
            b[i] -= a[i * count + j] * b[j];
        b[i] /= a[i * count + i];
    }
}
