#include "estimators/counts/summary.h"

#include "estimators/counts/memory.h"
#include "estimators/counts/step_memory.h"

#include <math.h>

const char *gcost_metric_name(gcost_metric metric)
{
    static const char *const names[GCOST_METRIC_COUNT] = {
        [GCOST_MACS] = "macs",
        [GCOST_FLOPS] = "flops",
        [GCOST_PARAMETERS] = "parameters",
        [GCOST_TRAINABLE_PARAMETERS] = "trainable_parameters",
        [GCOST_BUFFERS] = "buffers",
        [GCOST_WEIGHT_BYTES] = "weight_bytes",
        [GCOST_ACTIVATION_BYTES] = "activation_bytes",
        [GCOST_MOVED_BYTES] = "moved_bytes",
        [GCOST_FILE_BYTES] = "file_bytes",
        [GCOST_LARGEST_ACTIVATION_BYTES] = "largest_activation_bytes",
        [GCOST_PEAK_ACTIVATION_BYTES] = "peak_activation_bytes"};
    return names[metric];
}

int64_t gcost_whole(double count)
{
    return count < 0x1p63 ? llround(count) : INT64_MAX;
}

gcost_figure gcost_figure_of(gcost_dim count)
{
    return (gcost_figure){.size = gcost_is_known(count) ? count.size : 0,
                          .at_least = gcost_is_exact(count) ? count.size : 0,
                          .bounded = count.certainty == GCOST_BOUND,
                          .incomplete = !gcost_is_known(count)};
}

bool gcost_figure_add(gcost_figure *sum, gcost_figure part)
{
    sum->bounded |= part.bounded;
    sum->incomplete |= part.incomplete;
    return !__builtin_add_overflow(sum->size, part.size, &sum->size) &&
           !__builtin_add_overflow(sum->at_least, part.at_least, &sum->at_least);
}

const char *gcost_figure_certainty(gcost_figure figure)
{
    if (figure.incomplete)
        return "incomplete";
    return figure.bounded ? "upper-bound" : "exact";
}

void gcost_costs_add(gcost_costs *sum, const gcost_costs *part)
{
    for (int i = 0; i < GCOST_SUMMED_COUNT; i++)
        gcost_figure_add(&sum->of[i], part->of[i]);
    for (int i = 0; part->phases && i < GCOST_PHASE_COUNT; i++) {
        sum->macs_in[i] += part->macs_in[i];
        sum->flops_in[i] += part->flops_in[i];
    }
    sum->phases |= part->phases;
    sum->unknown_phases |= part->unknown_phases;
}

gcost_figure gcost_phase_figure(const gcost_costs *costs, gcost_metric metric, gcost_phase phase)
{
    const int64_t size = (metric == GCOST_MACS ? costs->macs_in : costs->flops_in)[phase];
    const bool bounded = size && costs->of[metric].bounded;
    return (gcost_figure){size, bounded ? 0 : size, bounded,
                          costs->of[metric].incomplete && costs->unknown_phases >> phase & 1};
}

double gcost_intensity(const gcost_costs *costs)
{
    const gcost_figure flops = costs->of[GCOST_FLOPS], moved = costs->of[GCOST_MOVED_BYTES];
    if (flops.incomplete || moved.incomplete || moved.size == 0)
        return -1;
    return (double)flops.size / (double)moved.size;
}

gcost_costs gcost_weight_costs(const gcost_weight *weight)
{
    gcost_costs costs = {0};
    const gcost_figure elements = gcost_figure_of(weight->elements);
    costs.of[weight->kind == GCOST_PARAMETER ? GCOST_PARAMETERS : GCOST_BUFFERS] = elements;
    if (weight->kind == GCOST_PARAMETER && !weight->frozen)
        costs.of[GCOST_TRAINABLE_PARAMETERS] = elements;
    costs.of[GCOST_WEIGHT_BYTES] = gcost_figure_of(weight->bytes);
    return costs;
}

/* A broadcast view is read no further than its storage goes. */
static gcost_dim bytes_read(const gcost_node *node, const gcost_work_operand *operand)
{
    gcost_tensor *tensor = node->reads.at[operand->read];
    if (operand->partial)
        return operand->format ? gcost_block_bytes(operand->format, operand->values)
                               : gcost_dtype_bytes(tensor->dtype, operand->values);
    const gcost_dim bytes = gcost_bytes(tensor);
    return tensor->strides ? gcost_min(bytes, gcost_bytes(gcost_storage_of(tensor))) : bytes;
}

static gcost_dim moved_bytes(const gcost_node *node)
{
    if (!node->known)
        return gcost_unknown();
    if (!node->work_count || node->work[0].kind == GCOST_WORK_VIEW)
        return gcost_exact(0);
    const gcost_work *work = &node->work[0];
    /* A lookup or a slice touches only part of its operands, and an optimizer passes over them. */
    if (node->work_count == 1 && (work->kind == GCOST_WORK_GATHER ||
                                  work->kind == GCOST_WORK_COPY || work->task == GCOST_TASK_UPDATE))
        return gcost_dtype_bytes(work->dtype, gcost_add(work->read, work->written));
    gcost_dim bytes = gcost_exact(0);
    bool partial = false; /* such a node updates its cache in place, and does not write it whole */
    for (; work < node->work + node->work_count; work++) {
        for (size_t i = 0; i < work->operand_count && !(work->traits & GCOST_STAGING); i++) {
            bytes = gcost_add(bytes, bytes_read(node, &work->operands[i]));
            partial |= work->operands[i].partial;
        }
    }
    for (size_t i = 0; i < node->out_count; i++)
        if (i == 0 || (node->out[i]->readers && !(partial && node->out[i]->base)))
            bytes = gcost_add(bytes, gcost_bytes(node->out[i]));
    return bytes;
}

static gcost_status overflowed(gcost_metric metric, gcost_error *err)
{
    return gcost_fail(err, GCOST_BAD_MODEL, "its total of %s overflows 64 bits",
                      gcost_metric_name(metric));
}

static gcost_status add_to_totals(gcost_summary *summary, const gcost_costs *costs,
                                  gcost_error *err)
{
    for (int i = 0; i < GCOST_SUMMED_COUNT; i++)
        if (!gcost_figure_add(&summary->total[i], costs->of[i]))
            return overflowed((gcost_metric)i, err);
    return GCOST_OK;
}

static gcost_metric count_runs(const gcost_node *node, gcost_dim once, gcost_metric metric,
                               gcost_costs *costs)
{
    const gcost_dim total = gcost_mul(node->runs, once);
    costs->of[metric] = gcost_figure_of(total);
    return total.certainty == GCOST_OVERFLOW ? metric : GCOST_METRIC_COUNT;
}

/* All but its weights. Returns a metric that overflows, or else GCOST_METRIC_COUNT. */
static gcost_metric count_work(const gcost_summary *summary, size_t id, gcost_costs *costs)
{
    const gcost_node *node = summary->graph->nodes.at[id];
    gcost_metric overflows = GCOST_METRIC_COUNT;
    *costs = (gcost_costs){.of[GCOST_ACTIVATION_BYTES] = summary->made_bytes[id]};
    if (node->known && !node->work_count)
        return overflows;
    if (node->counts & GCOST_COUNTS_MACS)
        overflows = count_runs(node, gcost_node_macs(node), GCOST_MACS, costs);
    if (overflows == GCOST_METRIC_COUNT && node->counts & GCOST_COUNTS_FLOPS)
        overflows = count_runs(node, gcost_node_flops(node), GCOST_FLOPS, costs);
    if (overflows == GCOST_METRIC_COUNT && node->counts & GCOST_COUNTS_FLOPS)
        overflows = count_runs(node, moved_bytes(node), GCOST_MOVED_BYTES, costs);
    return overflows;
}

gcost_costs gcost_node_costs(const gcost_summary *summary, size_t id)
{
    gcost_costs costs;
    (void)count_work(summary, id, &costs);
    if (summary->graph->training) {
        const gcost_phase phase = gcost_phase_of(summary->graph->nodes.at[id]);
        costs.macs_in[phase] = costs.of[GCOST_MACS].size;
        costs.flops_in[phase] = costs.of[GCOST_FLOPS].size;
        costs.phases = (uint8_t)(1U << phase);
        costs.unknown_phases = costs.of[GCOST_FLOPS].incomplete ? costs.phases : 0;
    }
    for (uint32_t next = summary->first_weight[id]; next; next = summary->next_weight[next - 1]) {
        const gcost_costs weight = gcost_weight_costs(&summary->graph->weights.at[next - 1]);
        gcost_costs_add(&costs, &weight);
    }
    return costs;
}

gcost_costs gcost_all_node_costs(const gcost_summary *summary)
{
    gcost_costs all = {0};
    for (size_t i = 0; i < summary->graph->nodes.count; i++) {
        const gcost_costs costs = gcost_node_costs(summary, i);
        gcost_costs_add(&all, &costs);
    }
    return all;
}

static gcost_status add_step_memory(gcost_summary *summary, gcost_arena *arena, gcost_error *err)
{
    gcost_step_memory *memory = gcost_new(arena, gcost_step_memory);
    summary->step = memory;
    return memory ? gcost_find_step_memory(summary->graph, memory, err) : gcost_out_of_memory(err);
}

gcost_status gcost_summarize(const gcost_graph *graph, gcost_arena *arena, gcost_summary *summary,
                             gcost_error *err)
{
    *summary =
        (gcost_summary){.graph = graph,
                        .first_weight = gcost_new_array(arena, uint32_t, graph->nodes.count),
                        .next_weight = gcost_new_array(arena, uint32_t, graph->weights.count)};
    GCOST_TRY(gcost_find_memory(summary, arena, err));
    for (size_t i = 0; i < graph->nodes.count; i++) {
        gcost_costs costs;
        const gcost_metric overflows = count_work(summary, i, &costs);
        if (overflows != GCOST_METRIC_COUNT)
            return overflowed(overflows, err);
        GCOST_TRY(add_to_totals(summary, &costs, err));
    }
    for (size_t i = 0; i < graph->weights.count; i++) {
        const gcost_weight *weight = &graph->weights.at[i];
        const gcost_costs costs = gcost_weight_costs(weight);
        GCOST_TRY(add_to_totals(summary, &costs, err));
        if (weight->reader) {
            summary->next_weight[i] = summary->first_weight[weight->reader->id];
            summary->first_weight[weight->reader->id] = (uint32_t)i + 1;
        } else if (!graph->model->no_graph) {
            gcost_costs_add(&summary->unused, &costs);
        }
    }
    for (int i = 0; graph->model->no_graph && i < GCOST_METRIC_COUNT; i++)
        summary->total[i].incomplete |= !gcost_is_of_weights((gcost_metric)i);
    summary->total[GCOST_FILE_BYTES] = gcost_figure_of(gcost_exact(graph->model->file_bytes));
    return graph->training ? add_step_memory(summary, arena, err) : GCOST_OK;
}
