/* The type that each primitive runs in at a given precision, and the casts that this needs. */
#include "estimators/plan/primitives.h"

static bool autocasts(const gcost_planner *planner)
{
    return gcost_plans_with(planner, GCOST_AUTOCASTS) && planner->types.autocast;
}

static bool is_wide_float(gcost_dtype dtype)
{
    return gcost_dtype_is_float(dtype) && !gcost_is_narrow(dtype);
}

static gcost_dtype held_as(const gcost_planner *planner, gcost_dtype stored, gcost_dtype asked)
{
    if (planner->dequantizes && gcost_is_narrow(stored))
        stored = GCOST_FLOAT32;
    if (!is_wide_float(stored))
        return stored;
    if (autocasts(planner))
        return stored == GCOST_FLOAT64 ? stored : GCOST_FLOAT32;
    if (planner->kind == GCOST_CPU && planner->types.on_cpu)
        return planner->types.on_cpu;
    if (planner->types.usual_half && stored != GCOST_FLOAT16)
        stored = planner->types.usual_half;
    const gcost_dtype held = asked ? asked : stored;
    if (held == GCOST_BFLOAT16 && planner->types.lacks_bf16)
        return GCOST_FLOAT32;
    return held == GCOST_FLOAT16 && gcost_plans_with(planner, GCOST_WIDENS_FP16) ? GCOST_FLOAT32
                                                                                 : held;
}

gcost_dtype gcost_held_as(const gcost_planner *planner, gcost_dtype stored)
{
    return held_as(planner, stored, planner->types.activations);
}

gcost_dtype gcost_cache_held_as(const gcost_planner *planner, gcost_dtype stored)
{
    const gcost_block_format *blocks = planner->types.cache_blocks;
    return blocks ? blocks->dtype : held_as(planner, stored, planner->types.cache);
}

const gcost_block_format *gcost_quantized_as(const gcost_planner *planner, const gcost_work *work)
{
    const gcost_precision_types *types = &planner->types;
    if (!gcost_is_contraction(work->kind))
        return work->kind == GCOST_WORK_GATHER ? types->embeddings : NULL;
    if (work->traits & GCOST_ROUTER ||
        (work->kind == GCOST_WORK_CONV && !gcost_convolves_in(planner, planner->precision)))
        return NULL;
    if (work->traits & GCOST_LOGITS)
        return types->logits;
    return types->experts_only && !(work->traits & GCOST_GROUPED) ? types->beside_experts
                                                                  : types->weights;
}

/* A runtime that folds constants converts a weight once, and so does a quantizer. */
static void convert(gcost_planner *planner, gcost_primitive *primitive, gcost_operand *operand,
                    gcost_dtype to)
{
    gcost_plan_buffer *from = operand->buffer;
    if (from->dtype == to || !is_wide_float(from->dtype))
        return;
    if (!from->constant ||
        (autocasts(planner) && !gcost_plans_with(planner, GCOST_FOLDS_CONSTANTS))) {
        const bool shared =
            gcost_plans_with(planner, GCOST_SHARES_CASTS) && operand->elements == from->elements;
        const bool known = shared && from->converted && from->converted->dtype == to;
        operand->buffer =
            known ? from->converted : gcost_add_conversion(planner, primitive, *operand, to);
        from->converted = shared ? operand->buffer : from->converted;
        return;
    }
    gcost_plan_buffer *converted = gcost_arena_copy(planner->arena, from, 1, sizeof *from);
    if (converted) {
        converted->dtype = to;
        operand->buffer = converted;
    }
}

/* The widest type among the activations, or among the weights if there are none. With
 * `with_weights`, as PyTorch promotes: among all but scalars. */
static gcost_dtype promoted(const gcost_primitive *primitive, bool with_weights,
                            gcost_dtype otherwise)
{
    gcost_dtype widest = GCOST_NO_DTYPE;
    for (size_t i = 0; i < primitive->operands.count; i++) {
        const gcost_operand *operand = &primitive->operands.at[i];
        const gcost_dtype dtype = operand->buffer->dtype;
        const bool scalar = operand->tensor && operand->tensor->shape->rank == 0;
        if (!scalar && (gcost_dtype_is_float(dtype) || gcost_is_narrow(dtype)) &&
            (with_weights || !operand->buffer->constant) &&
            gcost_dtype_bits(dtype) > gcost_dtype_bits(widest))
            widest = dtype;
    }
    return widest ? widest : otherwise;
}

static void quantize(gcost_planner *planner, gcost_primitive *primitive, gcost_operand *weights,
                     const gcost_block_format *format)
{
    const gcost_plan_buffer *before = weights->buffer;
    convert(planner, primitive, weights, format->dtype);
    if (weights->buffer != before)
        weights->buffer->value_bytes = gcost_bytes_per_value(format);
}

/* The narrowest type of a contraction's constant weights; none if it has no such weights. */
static gcost_dtype type_of_weights(const gcost_primitive *primitive)
{
    gcost_dtype narrowest = GCOST_NO_DTYPE;
    for (size_t i = 0; i < primitive->operands.count; i++) {
        const gcost_dtype dtype = primitive->operands.at[i].buffer->dtype;
        if (gcost_is_constant_weight(&primitive->operands.at[i]) &&
            (!narrowest || gcost_dtype_bits(dtype) < gcost_dtype_bits(narrowest)))
            narrowest = dtype;
    }
    return narrowest;
}

/* An operator such as DynamicQuantizeMatMul quantizes its own input, and multiplies integers. */
static void narrow_own_input(const gcost_planner *planner, gcost_primitive *primitive)
{
    const gcost_dtype dtype = gcost_held_as(planner, primitive->work->dtype);
    for (size_t i = 0; gcost_is_narrow(dtype) && i < primitive->operands.count; i++) {
        gcost_plan_buffer *in = primitive->operands.at[i].buffer;
        if (in->writer && in->writer->node == primitive->node &&
            in->writer->traits & GCOST_QUANTIZATION)
            in->dtype = dtype;
    }
}

/* llama.cpp has a kernel for each type of weight, whatever the activations are. */
static bool multiplies_as_stored(const gcost_planner *planner)
{
    return gcost_plans_with(planner, GCOST_LOADS_GGUF_TYPES) && !planner->types.activations;
}

/* Quantizers convert the contractions that have weights, where the runtime has a kernel for the
 * result. Convolutions then hand 8 bits on to each other. */
static void choose_for_contraction(gcost_planner *planner, gcost_primitive *primitive)
{
    const bool convolves = gcost_convolves(primitive->kind);
    const gcost_block_format *format =
        type_of_weights(primitive) ? gcost_quantized_as(planner, primitive->work) : NULL;
    gcost_dtype dtype = promoted(primitive, false, gcost_held_as(planner, primitive->work->dtype));
    if (autocasts(planner) && is_wide_float(dtype))
        dtype = planner->types.activations;
    const bool quantized =
        format ? format == planner->types.weights : gcost_is_narrow(type_of_weights(primitive));
    if (quantized && planner->types.quantized_activations && is_wide_float(dtype))
        dtype = planner->types.quantized_activations;
    for (size_t i = 0; i < primitive->operands.count; i++) {
        gcost_operand *operand = &primitive->operands.at[i];
        const bool is_weight = gcost_is_constant_weight(operand);
        if (is_weight && format)
            quantize(planner, primitive, operand, format);
        if (is_weight && multiplies_as_stored(planner))
            continue;
        if (is_weight || !gcost_is_narrow(dtype) || !operand->buffer->constant)
            convert(planner, primitive, operand, dtype);
    }
    if (planner->dequantizes && primitive->result->dtype == GCOST_INT32 && is_wide_float(dtype))
        primitive->result->dtype = dtype; /* an integer product's sums */
    primitive->dtype = dtype;
    primitive->weight_dtype = type_of_weights(primitive);
    primitive->packed = gcost_is_narrow(primitive->weight_dtype) &&
                        gcost_dtype_bits(primitive->weight_dtype) < gcost_dtype_bits(dtype);
    if (is_wide_float(primitive->result->dtype))
        primitive->result->dtype = !gcost_is_narrow(dtype) || convolves
                                       ? dtype
                                       : gcost_held_as(planner, primitive->result->dtype);
}

void gcost_choose_types(gcost_planner *planner, gcost_primitive *primitive)
{
    if (gcost_is_narrow(primitive->result->dtype))
        primitive->result->dtype = gcost_held_as(planner, primitive->result->dtype);
    if (gcost_contracts(primitive->kind)) {
        narrow_own_input(planner, primitive);
        choose_for_contraction(planner, primitive);
        return;
    }
    if (planner->graph->training) {
        primitive->dtype = primitive->work->dtype;
        return;
    }
    const gcost_dtype held = gcost_held_as(planner, primitive->result->dtype);
    const bool promotes = autocasts(planner) && primitive->kind != GCOST_KERNEL_BATCH_NORM;
    primitive->dtype = promoted(primitive, promotes, held);
    if (gcost_kernel_classes[primitive->kind].normalizes && gcost_is_narrow(primitive->dtype))
        primitive->dtype = held;
    /* On a CPU, autocast widens none of these. Softmax and sums widen as they read. */
    if (autocasts(planner) && planner->kind == GCOST_GPU && primitive->traits & GCOST_WIDENED &&
        is_wide_float(primitive->dtype)) {
        primitive->dtype = GCOST_FLOAT32;
        for (size_t i = 0; i < primitive->operands.count; i++)
            if (primitive->kind != GCOST_KERNEL_SOFTMAX && primitive->kind != GCOST_KERNEL_REDUCE)
                convert(planner, primitive, &primitive->operands.at[i], GCOST_FLOAT32);
    }
    if (is_wide_float(primitive->result->dtype))
        primitive->result->dtype =
            primitive->traits & (GCOST_CAST | GCOST_QUANTIZATION) ? held : primitive->dtype;
}
