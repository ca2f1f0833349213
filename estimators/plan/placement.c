#include "estimators/plan/placement.h"

/* The operators that a runtime lacks are quantized ones, which a conversion to floats replaces. */
void gcost_place(gcost_planner *planner)
{
    for (size_t i = 0; !planner->dequantizes && i < planner->list.count; i++)
        planner->list.at[i]->on_host = gcost_strings_hold(
            &planner->provider->lacks, planner->list.at[i]->node->call->op->label);
}

static void add_copy(gcost_kernel *kernel, gcost_plan_buffer *buffer)
{
    if (buffer->copied)
        return;
    buffer->copied = true;
    kernel->copies++;
    kernel->copied_bytes += buffer->elements * gcost_dtype_bits(buffer->dtype) / 8;
}

/* The model's inputs and outputs are on the GPU, and weights lie where they are used. */
void gcost_add_copies(gcost_kernel *kernel, const gcost_primitive *primitive)
{
    for (size_t i = 0; i < primitive->operands.count; i++) {
        gcost_plan_buffer *in = primitive->operands.at[i].buffer;
        if (!in->constant && primitive->on_host != (in->writer && in->writer->on_host))
            add_copy(kernel, in);
    }
    if (primitive->on_host && primitive->result->returned)
        add_copy(kernel, primitive->result);
}

/* The precision that the convolutions are asked for or stored in, if the runtime lacks it and they
 * are most of the work. A few, such as a transformer's patch embedding, just stay in floats. */
static gcost_precision lacking_for_convolutions(const gcost_planner *planner,
                                                const gcost_plan *plan)
{
    double macs = 0;
    for (size_t i = 0; i < plan->kernels.count; i++) {
        const gcost_kernel *kernel = &plan->kernels.at[i];
        macs += gcost_convolves(kernel->kind) && !kernel->on_host ? kernel->macs * kernel->runs : 0;
    }
    const bool offered = planner->provider->precisions >> plan->precision & 1;
    return offered && !gcost_convolves_in(planner, plan->precision) && 2 * macs > plan->macs
               ? plan->precision
               : GCOST_AS_STORED;
}

static bool stores_bf16(const gcost_graph *graph)
{
    for (size_t i = 0; i < graph->weights.count; i++)
        if (graph->weights.at[i].dtype == GCOST_BFLOAT16)
            return true;
    return false;
}

void gcost_judge_placement(const gcost_planner *planner, const gcost_target *target,
                           gcost_plan *plan)
{
    const char *runtime = target->runtime->id, *kind = planner->kind == GCOST_GPU ? "GPU" : "CPU";
    const char *first = NULL;
    for (size_t i = 0; !first && i < plan->kernels.count; i++)
        if (plan->kernels.at[i].on_host && plan->kernels.at[i].nodes.count)
            first = plan->kernels.at[i].nodes.at[0]->call->op->label;
    const gcost_precision lacking = lacking_for_convolutions(planner, plan);
    plan->falls_back =
        first && planner->kind == GCOST_GPU && gcost_plans_with(planner, GCOST_FALLS_BACK_TO_HOST);
    if (plan->falls_back)
        gcost_strings_add(
            planner->arena, &plan->notes,
            "On a GPU, %s has no kernel for operators such as %s. It runs them on the host, with "
            "copies each way, which is usually slower than the float model.",
            runtime, first);
    else if (first)
        plan->refusal =
            gcost_arena_printf(planner->arena, "%s has no %s on a %s", runtime, first, kind);
    if (planner->precision == GCOST_AS_STORED && planner->types.lacks_bf16 &&
        stores_bf16(plan->graph))
        gcost_strings_add(
            planner->arena, &plan->notes,
            "%s has no bf16 on a %s, so the model is predicted as if converted to fp32.", runtime,
            kind);
    if (lacking != GCOST_AS_STORED && !plan->refusal)
        plan->refusal = gcost_arena_printf(planner->arena, "%s has no %s convolution on a %s",
                                           runtime, gcost_precision_names[lacking], kind);
}
