#include "estimators/plan/eager.h"

#include "ir/eager.h"

#include <math.h>

/* As many kernels as a spelt-out RMS norm has in float32, with the addition before it. */
enum { SHORTEST_FUNCTION = 7 };

/* The host's time for such a call, over that for a module's. Fitted to the Qwen team's timings of
 * transformers' generate(). */
static const double bare_call_share = 0.2;

bool gcost_runs_eagerly(const gcost_planner *planner, const gcost_node *node)
{
    return node->eager && !planner->graph->training &&
           gcost_plans_with(planner, GCOST_RUNS_SOURCE_MODULE) &&
           !gcost_plans_with(planner, GCOST_FUSES_POINTWISE);
}

static gcost_dim rows_of(const gcost_node *node, const gcost_work *own)
{
    const gcost_shape *in = node->in[0]->shape;
    return own->kind == GCOST_WORK_NORM ? own->rows.count
                                        : gcost_shape_product(in, 0, in->rank - 1);
}

static gcost_dim extent_of(const gcost_node *node, const gcost_work *own, gcost_extent over)
{
    const gcost_attention *a = &own->attention;
    switch (over) {
    case GCOST_OVER_INPUT:
        return gcost_elements(node->in[0]);
    case GCOST_OVER_RESULT:
        return gcost_elements(node->out[0]);
    case GCOST_OVER_SECOND_RESULT:
        return gcost_elements(node->out[1]);
    case GCOST_OVER_ROWS:
        return rows_of(node, own);
    case GCOST_OVER_KEYS:
    case GCOST_OVER_VALUES:
        break;
    }
    return gcost_mul(gcost_mul3(a->batch, a->kv_heads, a->keys),
                     over == GCOST_OVER_KEYS ? a->head_size : a->value_size);
}

static gcost_work record_of(const gcost_node *node, const gcost_work *own,
                            const gcost_eager_call *call, gcost_dtype dtype)
{
    const gcost_dim extent = extent_of(node, own, call->over), none = gcost_exact(0);
    gcost_work work = {.kind = call->kind,
                       .traits = call->traits,
                       .dtype = dtype,
                       .macs = none,
                       .other_flops = none,
                       .read = gcost_scale(extent, call->read),
                       .weights = none,
                       .written = gcost_scale(extent, call->written)};
    if (call->repeats)
        work.written = gcost_mul(extent, gcost_div(own->attention.heads, own->attention.kv_heads));
    if (call->kind == GCOST_WORK_ELEMENTWISE && !(call->traits & GCOST_CAST))
        work.other_flops = work.written;
    if (call->kind == GCOST_WORK_REDUCE) {
        work.rows = own->rows;
        work.written = own->rows.count;
        work.other_flops = extent;
    }
    return work;
}

/* The first call reads what the node's first record does, and the cache that it copies. */
static void give_operands(gcost_arena *arena, const gcost_node *node, gcost_work *first)
{
    GCOST_LIST(gcost_work_operand) operands = {0};
    for (size_t i = 0; i < node->work_count; i++)
        for (size_t j = 0; j < node->work[i].operand_count; j++)
            if (i == 0 || node->work[i].operands[j].role == GCOST_ROLE_CACHE)
                (void)gcost_push(arena, &operands, node->work[i].operands[j]);
    first->operands = operands.at;
    first->operand_count = (uint32_t)operands.count;
}

const gcost_work *gcost_eager_records(gcost_planner *planner, const gcost_node *node, size_t *count)
{
    const gcost_eager_code *code = node->eager;
    const gcost_work *own = &node->work[node->work_count - 1];
    const bool casts = gcost_dtype_bits(gcost_held_as(planner, own->dtype)) < 32;
    size_t most = 1;
    while (code->calls[most - 1].kind != GCOST_WORK_VIEW)
        most++;
    gcost_work *records = gcost_new_array(planner->arena, gcost_work, most);
    *count = records ? 0 : node->work_count;
    if (!records)
        return node->work;
    planner->views += code->views * gcost_size_of(node->runs);
    bool repeated = false;
    for (const gcost_eager_call *call = code->calls; call->kind != GCOST_WORK_VIEW; call++) {
        repeated |= call->repeats;
        if (casts || !(call->widens || call->narrows))
            records[(*count)++] =
                record_of(node, own, call, call->widens ? GCOST_FLOAT32 : own->dtype);
        else
            planner->views += gcost_size_of(node->runs);
    }
    if (*count)
        give_operands(planner->arena, node, records);
    if (code->then_own)
        records[(*count)++] = *own;
    if (repeated) {
        gcost_work *attention = &records[*count - 1];
        const gcost_dim repeats = gcost_add(attention[-1].written, attention[-2].written);
        const gcost_dim shared = gcost_add(attention[-1].read, attention[-2].read);
        attention->read = gcost_add(gcost_sub(own->read, shared), repeats);
        attention->attention.kv_heads = own->attention.heads;
    }
    return records;
}

void gcost_discount_bare_calls(const gcost_planner *planner, gcost_plan *plan)
{
    if (planner->graph->training || !gcost_plans_with(planner, GCOST_MAKES_BARE_CALLS))
        return;
    gcost_kernel *kernels = plan->kernels.at;
    for (size_t first = 0, end = 0; first < plan->kernels.count; first = ++end) {
        while (end < plan->kernels.count && !gcost_contracts(kernels[end].kind) &&
               kernels[end].kind != GCOST_KERNEL_BATCH_NORM)
            end++;
        for (size_t i = first + 1; end - first >= SHORTEST_FUNCTION && i < end; i++)
            kernels[i].calls = fmin(kernels[i].calls, bare_call_share);
    }
}
