#include "estimators/plan/weights.h"

#include "hwdb/types.h"
#include "ir/description.h"

#include <math.h>

static bool has_blocks(const gcost_kernel *kernel, gcost_precision precision)
{
    for (size_t i = 0; i < kernel->work->operand_count; i++)
        if (kernel->work->operands[i].format == gcost_precisions[precision].weights)
            return true;
    return false;
}

static gcost_precision precision_of(const gcost_planner *planner, const gcost_kernel *kernel)
{
    if (kernel->weight_dtype == GCOST_FLOAT4_E2M1FN && planner->graph->model->description)
        return has_blocks(kernel, GCOST_MXFP4) ? GCOST_MXFP4 : GCOST_NVFP4;
    if (kernel->packed && gcost_dtype_bits(kernel->weight_dtype) <= 2)
        return GCOST_PRECISION_INT2;
    if (kernel->packed && gcost_dtype_bits(kernel->weight_dtype) <= 4)
        return GCOST_PRECISION_INT4;
    if (kernel->packed && gcost_dtype_is_float(kernel->weight_dtype))
        return GCOST_FP8;
    if (kernel->packed || kernel->math == GCOST_MATH_INT8)
        return GCOST_PRECISION_INT8;
    const gcost_dtype stored =
        kernel->weight_dtype && gcost_plans_with(planner, GCOST_LOADS_GGUF_TYPES)
            ? kernel->weight_dtype
        : kernel->work && !planner->types.usual_half ? kernel->work->dtype
                                                     : kernel->dtype;
    return kernel->math == GCOST_MATH_FP8                           ? GCOST_FP8
           : stored == GCOST_FLOAT16                                ? GCOST_FP16
           : stored == GCOST_BFLOAT16 && !planner->types.lacks_bf16 ? GCOST_BF16
                                                                    : GCOST_FP32;
}

/* The type of GGUF file whose layers have about as many bytes for each weight. */
static gcost_precision nearest_gguf_type(const gcost_plan *plan)
{
    double bytes = 0, values = 0;
    for (size_t i = 0; i < plan->graph->weights.count; i++) {
        const gcost_weight *weight = &plan->graph->weights.at[i];
        const bool in_layer = weight->multiplied && gcost_is_narrow(weight->dtype) &&
                              weight->reader && weight->reader->work_count &&
                              gcost_is_contraction(weight->reader->work->kind) &&
                              !(weight->reader->work->traits & GCOST_LOGITS);
        bytes += in_layer ? gcost_size_of(weight->bytes) : 0;
        values += in_layer ? gcost_size_of(weight->elements) : 0;
    }
    gcost_precision nearest = GCOST_AS_STORED;
    double least = INFINITY;
    for (gcost_precision each = 0; values > 0 && each < GCOST_PRECISION_COUNT; each++) {
        const gcost_precision_types *types = &gcost_precisions[each];
        const double gap = types->embeddings
                               ? fabs(gcost_bytes_per_value(types->weights) - bytes / values)
                               : least;
        nearest = gap < least ? each : nearest;
        least = fmin(gap, least);
    }
    return nearest;
}

gcost_precision gcost_stored_precision(const gcost_planner *planner, const gcost_plan *plan)
{
    double work[GCOST_PRECISION_COUNT] = {0};
    gcost_precision most = GCOST_FP32;
    for (size_t i = 0; i < plan->kernels.count; i++) {
        const gcost_kernel *kernel = &plan->kernels.at[i];
        const gcost_precision precision = precision_of(planner, kernel);
        /* Attention has no weights, and long prompts would let it name the model. */
        if (!kernel->paged)
            work[precision] += kernel->runs * (plan->macs > 0 ? kernel->macs : kernel->elements);
        most = work[precision] > work[most] ? precision : most;
    }
    const gcost_precision gguf =
        gcost_plans_with(planner, GCOST_LOADS_GGUF_TYPES) && most != GCOST_MXFP4
            ? nearest_gguf_type(plan)
            : GCOST_AS_STORED;
    return gguf == GCOST_AS_STORED ? most : gguf;
}

/* The format that a quantizer gives it. An embedding table that is multiplied is the head too. */
static const gcost_block_format *format_of(const gcost_planner *planner, const gcost_weight *weight)
{
    const gcost_block_format *format = NULL;
    for (size_t i = 0; weight->reader && i < weight->reader->work_count; i++) {
        const gcost_work *work = &weight->reader->work[i];
        if (work->kind == GCOST_WORK_GATHER)
            format = weight->multiplied ? planner->types.logits : planner->types.embeddings;
        else if (weight->multiplied && gcost_is_contraction(work->kind))
            format = gcost_quantized_as(planner, work);
    }
    return format;
}

static double held_bytes(const gcost_planner *planner, const gcost_weight *weight)
{
    const gcost_dtype held = gcost_held_as(planner, weight->dtype);
    const double values = gcost_size_of(weight->elements);
    const gcost_block_format *format = format_of(planner, weight);
    if (format && gcost_dtype_is_float(held) && !gcost_is_narrow(held))
        return values * gcost_bytes_per_value(format);
    return held == weight->dtype ? gcost_size_of(weight->bytes) : values * gcost_value_bytes(held);
}

double gcost_weight_bytes(const gcost_planner *planner)
{
    double bytes = 0;
    for (size_t i = 0; i < planner->graph->weights.count; i++)
        bytes += held_bytes(planner, &planner->graph->weights.at[i]);
    return bytes;
}

/* Which of a model's parameters are stored quantized. */
typedef struct {
    bool experts, others;
} quantized_parts;

static quantized_parts quantized_parts_of(const gcost_graph *graph)
{
    quantized_parts parts = {0};
    for (size_t i = 0; i < graph->weights.count; i++) {
        const gcost_weight *weight = &graph->weights.at[i];
        const gcost_node *reader = weight->reader;
        if (weight->kind == GCOST_PARAMETER && gcost_is_narrow(weight->dtype))
            *(reader && reader->work_count && reader->work->traits & GCOST_GROUPED
                  ? &parts.experts
                  : &parts.others) = true;
    }
    return parts;
}

/* An exported file keeps its quantized operators, unless floats are asked for. A model that is
 * built from a description takes any format. Where its authors quantized only its experts, so do
 * the formats of four bits. */
void gcost_choose_conversion(gcost_planner *planner, const gcost_target *target)
{
    if (planner->graph->training) { /* its graph has the types and the casts already */
        planner->types = (gcost_precision_types){.math = gcost_precisions[target->precision].math};
        return;
    }
    const gcost_description *description = planner->graph->model->description;
    const quantized_parts stored = quantized_parts_of(planner->graph);
    gcost_precision_types *types = &planner->types;
    *types = gcost_types_of(target, description ? description->quantized_activations : 0);
    planner->dequantizes =
        (stored.experts || stored.others) && types->activations && (!types->weights || description);
    types->experts_only |= stored.experts && !stored.others && types->weights && !types->logits &&
                           gcost_dtype_bits(types->weights->dtype) <= 4;
    /* A format that names a type for all but the experts gives a dense model that type. */
    types->experts_only &= types->beside_experts || (description && description->main.experts > 0);
}
