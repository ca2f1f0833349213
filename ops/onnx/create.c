/* Operators that make a tensor from a few numbers: fills, ranges and random draws. */
#include "ops/onnx/families.h"

static const gcost_stored *fill_of(const gcost_node *node)
{
    const gcost_attribute *value = gcost_attr(node, "value");
    return value ? value->tensor : NULL;
}

static gcost_status constant_of_shape_shape(gcost_node *node, gcost_error *err)
{
    const gcost_stored *fill = fill_of(node);
    if (fill && !gcost_dim_is(gcost_shape_elements(fill->shape), 1))
        return gcost_bad_model(err, "'value' must have one element");
    const gcost_ints sizes = gcost_ints_of(node->in[0]);
    node->out[0]->dtype = fill ? fill->dtype : GCOST_FLOAT32;
    *gcost_edit_shape(node->out[0]) = gcost_ints_shape(&sizes);
    return GCOST_OK;
}

static void constant_of_shape_values(gcost_node *node)
{
    const gcost_stored *fill = fill_of(node);
    if (!fill || fill->values)
        gcost_fill_values(node, node->out[0], fill ? fill->values[0] : gcost_real(0));
}

static gcost_status range_shape(gcost_node *node, gcost_error *err)
{
    const gcost_scalar step = gcost_value_at(node->in[2], 0);
    if (gcost_scalar_is_exact(step) && gcost_as_real(step) == 0)
        return gcost_bad_model(err, "the step is 0");
    const gcost_dim length =
        gcost_range_length(gcost_value_at(node->in[0], 0), gcost_value_at(node->in[1], 0), step);
    gcost_set_type(node->out[0], node->in[0]->dtype, &GCOST_SHAPE(length));
    return GCOST_OK;
}

static void range_values(gcost_node *node)
{
    gcost_ramp_values(node, node->out[0], gcost_value_at(node->in[0], 0),
                      gcost_value_at(node->in[2], 0));
}

static gcost_status like_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_set_type(node->out[0], gcost_onnx_dtype(node, "dtype", node->in[0]->dtype),
                   node->in[0]->shape);
    return GCOST_OK;
}

static gcost_status eye_like_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 2, 2, "the input", err));
    return like_shape(node, err);
}

static gcost_status random_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_ints sizes = gcost_attr_ints(node, "shape");
    node->out[0]->dtype = gcost_onnx_dtype(node, "dtype", GCOST_FLOAT32);
    *gcost_edit_shape(node->out[0]) = gcost_ints_shape(&sizes);
    return GCOST_OK;
}

static gcost_status multinomial_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 2, 2, "the input", err));
    const gcost_dim samples = gcost_exact(gcost_attr_int(node, "sample_size", 1));
    gcost_set_type(node->out[0], gcost_onnx_dtype(node, "dtype", GCOST_INT32),
                   &GCOST_SHAPE(node->in[0]->shape->dim[0], samples));
    return gcost_onnx_keep_rows(node, 1U << 1, err);
}

/* A random number counts as one operation. */
#define RANDOM(op, count, rule, input_roles)                                                       \
    {                                                                                              \
        .name = (op), .inputs = {count, count}, .shape = (rule), .work = gcost_elementwise_work,   \
        .roles = (input_roles), .flags = GCOST_RANDOM | GCOST_ANY_RANK, .flops = 1                 \
    }

const gcost_op gcost_onnx_create_ops[] = {
    {.name = "ConstantOfShape",
     .inputs = {1, 1},
     .shape = constant_of_shape_shape,
     .value = constant_of_shape_values,
     .work = gcost_copy_work,
     .roles = "c",
     .flags = GCOST_ANY_RANK},
    {.name = "Range",
     .inputs = {3, 3},
     .shape = range_shape,
     .value = range_values,
     .work = gcost_copy_work,
     .roles = "c",
     .flags = GCOST_ANY_RANK},
    {.name = "EyeLike",
     .inputs = {1, 1},
     .shape = eye_like_shape,
     .work = gcost_copy_work,
     .roles = "s"},
    RANDOM("Bernoulli", 1, like_shape, "d"),
    RANDOM("RandomNormal", 0, random_shape, "s"),
    RANDOM("RandomNormalLike", 1, like_shape, "s"),
    RANDOM("RandomUniform", 0, random_shape, "s"),
    RANDOM("RandomUniformLike", 1, like_shape, "s"),
    {.name = "Multinomial",
     .inputs = {1, 1},
     .shape = multinomial_shape,
     .work = gcost_reduce_work,
     .flags = GCOST_RANDOM,
     .flops = 2,
     .traits = GCOST_SEQUENTIAL},
    {0},
};
