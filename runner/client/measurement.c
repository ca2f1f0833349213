/* Sets a measurement's kernels beside the plan's. The two may fuse differently, so a planned
 * kernel's time goes wherever the measured kernel that holds its main node does. */
#include "runner/client/measurement.h"

#include <math.h>

const gcost_latency *gcost_whole_prediction(const gcost_measurement *measurement)
{
    return measurement->has_estimate && measurement->estimate.plan->certainty != GCOST_UNKNOWN
               ? &measurement->estimate.prediction
               : NULL;
}

typedef struct {
    const gcost_breakdown *breakdown;
    gcost_compared_row *rows;       /* the breakdown's, and then one for what has no node */
    gcost_compared_row **kernel_of; /* by node id */
} tally;

static gcost_compared_row *row_of_kernel(const tally *t, const gcost_timed_kernel *kernel)
{
    return &t->rows[kernel->nodes.count ? t->breakdown->row_of[kernel->nodes.at[0]]
                                        : t->breakdown->rows.count];
}

static void add_measured(const tally *t, const gcost_measurement *m, gcost_matched_kernels *matched)
{
    for (size_t i = 0; i < m->kernels.count; i++)
        matched->profiled_s += m->kernels.at[i].duration_s;
    for (size_t i = 0; i < m->kernels.count; i++) {
        const gcost_timed_kernel *kernel = &m->kernels.at[i];
        const double share = matched->profiled_s > 0 ? kernel->duration_s / matched->profiled_s
                                                     : 1 / (double)m->kernels.count;
        matched->kernels[i] = (gcost_compared_row){kernel->name,
                                                   kernel->op,
                                                   kernel,
                                                   1,
                                                   share * m->timing.median_s,
                                                   gcost_whole_prediction(m) ? 0 : NAN};
        gcost_compared_row *row = row_of_kernel(t, kernel);
        row->measured_s += matched->kernels[i].measured_s;
        row->kernel_count++;
        if (!row->kernel && kernel->nodes.count && t->breakdown->by == GCOST_BY_NODE)
            row->kernel = kernel;
        for (size_t j = 0; j < kernel->nodes.count; j++)
            if (j == 0 || !t->kernel_of[kernel->nodes.at[j]])
                t->kernel_of[kernel->nodes.at[j]] = &matched->kernels[i];
    }
}

static void add_predicted(const tally *t, const gcost_estimate *estimate, gcost_arena *arena)
{
    const gcost_kernel_time *times = gcost_time_kernels(estimate, arena);
    double left_s = estimate->prediction.latency_s;
    for (size_t i = 0; times && i < estimate->plan->kernels.count; i++) {
        const gcost_kernel *planned = &estimate->plan->kernels.at[i];
        if (!planned->nodes.count)
            continue;
        const gcost_node *chief = planned->nodes.at[0], *holder = chief;
        while (!t->kernel_of[holder->id] && holder->parent)
            holder = holder->parent;
        gcost_compared_row *kernel = t->kernel_of[holder->id];
        gcost_compared_row *row =
            kernel ? row_of_kernel(t, kernel->kernel) : &t->rows[t->breakdown->row_of[chief->id]];
        row->predicted_s += times[i].latency_s;
        left_s -= times[i].latency_s;
        if (kernel)
            kernel->predicted_s += times[i].latency_s;
    }
    if (left_s > GCOST_ROUNDING_SHARE * estimate->prediction.latency_s)
        t->rows[t->breakdown->rows.count].predicted_s += left_s;
}

gcost_matched_kernels gcost_match_kernels(const gcost_measurement *measurement,
                                          const gcost_graph *graph,
                                          const gcost_breakdown *breakdown, gcost_arena *arena)
{
    const size_t count = breakdown->rows.count;
    gcost_matched_kernels matched = {
        gcost_new_array(arena, gcost_compared_row, count + 1),
        gcost_new_array(arena, gcost_compared_row, measurement->kernels.count)};
    const tally t = {breakdown, matched.rows,
                     gcost_new_array(arena, gcost_compared_row *, graph->nodes.count)};
    if (arena->failed)
        return (gcost_matched_kernels){0};
    const bool predicted = gcost_whole_prediction(measurement);
    for (size_t i = 0; i <= count; i++) {
        const gcost_row *row = i < count ? &breakdown->rows.at[i] : NULL;
        t.rows[i] = (gcost_compared_row){row ? row->name : "(runtime)", row ? row->type : NULL,
                                         .predicted_s = predicted ? 0 : NAN};
    }
    add_measured(&t, measurement, &matched);
    if (predicted)
        add_predicted(&t, &measurement->estimate, arena);
    return matched;
}

gcost_figure gcost_timed_kernel_macs(const gcost_summary *summary, const gcost_timed_kernel *kernel)
{
    gcost_figure macs = {0};
    for (size_t i = 0; i < kernel->nodes.count; i++)
        (void)gcost_figure_add(&macs,
                               gcost_node_costs(summary, kernel->nodes.at[i]).of[GCOST_MACS]);
    return macs;
}

double gcost_predicted_peak_bytes(const gcost_measurement *m)
{
    const gcost_estimate *estimate = &m->estimate;
    return m->has_estimate && estimate->memory.known && estimate->target.device->kind == GCOST_CPU
               ? gcost_memory_of_model(&estimate->memory)
               : NAN;
}
