/* Conversion to and from quantized and packed types. */
#include "ops/onnx/families.h"

#include <math.h>

gcost_status gcost_onnx_quantize_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_tensor *zero = gcost_input(node, 2);
    gcost_set_type(node->out[0],
                   zero ? zero->dtype : gcost_onnx_dtype(node, "output_dtype", GCOST_UINT8),
                   node->in[0]->shape);
    return GCOST_OK;
}

gcost_status gcost_onnx_dequantize_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_set_type(node->out[0], gcost_onnx_dtype(node, "output_dtype", node->in[1]->dtype),
                   node->in[0]->shape);
    return GCOST_OK;
}

/* The scale at input `index` and the zero point after it, if each is one known number. */
static bool read_scaling(const gcost_node *node, size_t index, gcost_scalar *scale,
                         gcost_scalar *zero)
{
    const gcost_tensor *point = gcost_input(node, index + 1);
    *scale = gcost_value_at(gcost_input(node, index), 0);
    *zero = point ? gcost_value_at(point, 0) : gcost_integer(0);
    return gcost_dim_is(gcost_elements(gcost_input(node, index)), 1) &&
           gcost_scalar_is_exact(*scale) && gcost_scalar_is_exact(*zero);
}

/* (q - zero) * scale, for element i of the operand at input `index`, or for its only one. */
static gcost_scalar dequantized(const gcost_node *node, size_t index, int64_t i)
{
    const gcost_tensor *in = node->in[index];
    const gcost_scalar q = gcost_value_at(in, gcost_dim_is(gcost_elements(in), 1) ? 0 : i);
    gcost_scalar scale, zero;
    if (!read_scaling(node, index + 1, &scale, &zero) || !gcost_scalar_is_exact(q))
        return (gcost_scalar){0};
    return gcost_scalar_cast(
        gcost_real((gcost_as_real(q) - gcost_as_real(zero)) * gcost_as_real(scale)), GCOST_FLOAT32);
}

/* round(x / scale) + zero, kept within the result's type; the scale is input `index`. */
static gcost_scalar quantized(const gcost_node *node, size_t index, gcost_scalar x)
{
    const gcost_dtype dtype = node->out[0]->dtype;
    gcost_scalar scale, zero;
    if (!read_scaling(node, index, &scale, &zero) || !gcost_scalar_is_exact(x) ||
        !gcost_dtype_is_integer(dtype))
        return (gcost_scalar){0};
    const double levels = ldexp(1, gcost_dtype_bits(dtype));
    const double least = gcost_dtype_is_signed(dtype) ? -levels / 2 : 0;
    const gcost_scalar steps =
        gcost_scalar_cast(gcost_real(gcost_as_real(x) / gcost_as_real(scale)), GCOST_FLOAT32);
    const double q = nearbyint(steps.real) + gcost_as_real(zero);
    return gcost_scalar_cast(gcost_real(fmin(fmax(q, least), least + levels - 1)), dtype);
}

/* Room for the result's values, if input 0 has some and is no longer than a list of sizes. */
static gcost_scalar *size_values(gcost_node *node, int64_t *count)
{
    *count = 0;
    const bool sizes = gcost_onnx_has_values(node->in[0]) && node->out[0]->shape->rank <= 1 &&
                       gcost_elements(node->out[0]).size <= GCOST_MAX_RANK;
    return sizes ? gcost_new_values(node, node->out[0], count) : NULL;
}

void gcost_onnx_quantize_values(gcost_node *node)
{
    int64_t count = 0;
    gcost_scalar *values = size_values(node, &count);
    for (int64_t i = 0; i < count; i++)
        values[i] = quantized(node, 1, gcost_value_at(node->in[0], i));
}

void gcost_onnx_dequantize_values(gcost_node *node)
{
    int64_t count = 0;
    gcost_scalar *values = size_values(node, &count);
    for (int64_t i = 0; i < count; i++)
        values[i] = gcost_scalar_cast(dequantized(node, 0, i), node->out[0]->dtype);
}

void gcost_onnx_quantized_binary_values(gcost_node *node)
{
    int64_t count = 0;
    gcost_scalar *values = size_values(node, &count);
    for (int64_t i = 0; i < count; i++)
        values[i] = quantized(node, 6,
                              gcost_apply(node->rules->variant, dequantized(node, 0, i),
                                          dequantized(node, 3, i), GCOST_FLOAT32));
}

static gcost_status dynamic_quantize_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_shape scalar = {0};
    gcost_set_type(node->out[0], GCOST_UINT8, node->in[0]->shape);
    gcost_set_type(gcost_output(node, 1), GCOST_FLOAT32, &scalar);
    gcost_set_type(gcost_output(node, 2), GCOST_UINT8, &scalar);
    return GCOST_OK;
}

void gcost_onnx_add_dynamic_quantization(gcost_node *node)
{
    const gcost_dim elements = gcost_elements(node->in[0]);
    gcost_work *range =
        gcost_add_reduce(node, (gcost_rows){gcost_exact(1), elements, gcost_exact(1)}, 2);
    range->traits |= GCOST_QUANTIZATION;
    range->read = elements;
    range->written = gcost_exact(2);
    gcost_add_map(node, elements, 1, GCOST_FLOPS_AFFINE, GCOST_QUANTIZATION);
}

/* The bytes hold blocks of values with their scales. */
static gcost_status dequantize_packed_shape(gcost_node *node, gcost_error *err)
{
    const gcost_ints sizes = gcost_attr_ints(node, "shape");
    if (sizes.count == 0)
        return gcost_bad_model(err, "needs the attribute 'shape'");
    gcost_tensor *out = node->out[0];
    out->dtype = gcost_onnx_dtype(node, "output_dtype", GCOST_FLOAT32);
    *gcost_edit_shape(out) = gcost_ints_shape(&sizes);
    gcost_set_packed(node, node->in[0], gcost_elements(out), 0);
    return GCOST_OK;
}

/* Codes are packed `group` at a time, into as many bits as radix^group values need. */
static gcost_status packing(const gcost_node *node, int64_t *group, int64_t *bits, gcost_error *err)
{
    *group = 1;
    if (gcost_attr(node, "bits"))
        return gcost_onnx_positive(node, "bits", bits, err);
    const int64_t radix = gcost_attr_int(node, "radix", 0);
    GCOST_TRY(gcost_onnx_positive(node, "group_size", group, err));
    int64_t codes = 1;
    for (int64_t i = 0; i < *group; i++)
        if (radix < 2 || __builtin_mul_overflow(codes, radix, &codes))
            return gcost_bad_model(err, "cannot pack %" PRId64 " codes of radix %" PRId64, *group,
                                   radix);
    *bits = 64 - __builtin_clzll((unsigned long long)codes - 1);
    return GCOST_OK;
}

static gcost_status pack_shape(gcost_node *node, gcost_error *err)
{
    int axis = 0;
    int64_t group = 0, bits = 0;
    GCOST_TRY(gcost_onnx_axis(node, -1, node->in[0]->shape->rank, &axis, err));
    GCOST_TRY(packing(node, &group, &bits, err));
    gcost_tensor *out = node->out[0];
    gcost_set_type(out, gcost_onnx_dtype(node, "output_type", GCOST_UINT8), node->in[0]->shape);
    const gcost_dim groups = gcost_ceil_div(out->shape->dim[axis], gcost_exact(group));
    gcost_edit_shape(out)->dim[axis] =
        gcost_ceil_div(gcost_times(groups, bits), gcost_exact(gcost_dtype_bits(out->dtype)));
    return GCOST_OK;
}

static gcost_status unpack_shape(gcost_node *node, gcost_error *err)
{
    int axis = 0;
    GCOST_TRY(gcost_onnx_axis(node, -1, node->in[0]->shape->rank, &axis, err));
    gcost_set_type(node->out[0], GCOST_UINT8, node->in[0]->shape);
    gcost_edit_shape(node->out[0])->dim[axis] = gcost_onnx_int(node, 1, gcost_unknown());
    gcost_set_packed(node, node->in[0], gcost_elements(node->out[0]),
                     gcost_attr_int(node, "bits", 0));
    return GCOST_OK;
}

const gcost_op gcost_onnx_quantize_ops[] = {
    GCOST_CONVERSION("QuantizeLinear", gcost_onnx_quantize_shape, gcost_onnx_quantize_values),
    GCOST_CONVERSION("DequantizeLinear", gcost_onnx_dequantize_shape, gcost_onnx_dequantize_values),
    {.name = "DynamicQuantizeLinear",
     .inputs = {1, 1},
     .shape = dynamic_quantize_shape,
     .work = gcost_onnx_add_dynamic_quantization,
     .flags = GCOST_ANY_RANK},
    {.name = "DequantizePacked",
     .inputs = {1, 1},
     .shape = dequantize_packed_shape,
     .work = gcost_elementwise_work,
     .roles = "w",
     .flops = GCOST_FLOPS_AFFINE,
     .traits = GCOST_QUANTIZATION},
    {.name = "Pack", .inputs = {1, 1}, .shape = pack_shape, .work = gcost_copy_work},
    {.name = "Unpack",
     .inputs = {2, 2},
     .shape = unpack_shape,
     .work = gcost_copy_work,
     .roles = "wc"},
    {0},
};
