/* Operators that PyTorch runs as several, or differently in training. */
#include "ops/records.h"
#include "ops/training/tape.h"

#include <string.h>

static const gcost_gradient_rule passes = {GCOST_PASSES}, scales = {GCOST_MAPS, 0, 1},
                                 multiplies = {GCOST_MULTIPLIES};

gcost_tensor *gcost_record_map(gcost_tape *tape, gcost_gradient_rule rule, gcost_tensors in,
                               gcost_tensor *out)
{
    return gcost_record_with(tape, rule,
                             gcost_plain_operation(tape, GCOST_WORK_ELEMENTWISE, in, out, 1));
}

static gcost_tensor *record_softmax(gcost_tape *tape, gcost_tensor *in)
{
    gcost_operation softmax =
        gcost_plain_operation(tape, GCOST_WORK_NORM, GCOST_TENSORS(in),
                              gcost_tensor_like(tape, in, in->dtype), GCOST_FLOPS_SOFTMAX);
    softmax.work.traits = GCOST_SOFTMAX;
    softmax.work.rows = (gcost_rows){gcost_shape_product(in->shape, 0, in->shape->rank - 1),
                                     gcost_dim_at(in->shape, -1), gcost_exact(1)};
    return gcost_record_with(tape, gcost_rule_of_class(&softmax.work), softmax);
}

/* A GPU's fused kernel keeps a byte for each element. Otherwise the input is multiplied by noise of
 * its own type, which is what is saved. */
gcost_tensor *gcost_record_dropout(gcost_tape *tape, gcost_tensor *in, gcost_tensor *out,
                                   bool by_channel)
{
    if (tape->asked->types.on_gpu && !by_channel)
        return gcost_record_map(tape, (gcost_gradient_rule){GCOST_MAPS, GCOST_SAVES_MASK, 1},
                                GCOST_TENSORS(in), out);
    gcost_tensor *noise =
        by_channel ? gcost_step_tensor(tape, out->name, in->dtype,
                                       &GCOST_SHAPE(gcost_shape_product(in->shape, 0, 2)))
                   : gcost_tensor_like(tape, out, in->dtype);
    gcost_record_map(tape, scales, (gcost_tensors){0}, noise);
    return gcost_record_map(tape, multiplies, GCOST_TENSORS(in, noise), out);
}

/* In float32, as autocast and the transformers library have it. */
gcost_tensor *gcost_record_cross_entropy(gcost_tape *tape, gcost_tensor *logits, gcost_tensor *out)
{
    gcost_tensor *wide = gcost_record_cast(tape, logits, GCOST_FLOAT32);
    gcost_tensor *logs = record_softmax(tape, wide);
    gcost_operation pick =
        gcost_plain_operation(tape, GCOST_WORK_GATHER, GCOST_TENSORS(logs), out, 0);
    pick.work.read = pick.work.other_flops =
        gcost_shape_product(logs->shape, 0, logs->shape->rank - 1);
    gcost_record_with(tape, (gcost_gradient_rule){GCOST_SCATTERS, GCOST_SAVES_INPUTS}, pick);
    gcost_hold(tape, logits);
    gcost_hold(tape, wide);
    return out;
}

gcost_tensor *gcost_record_batch_norm(gcost_tape *tape, gcost_operation operation)
{
    const gcost_shape *shape = operation.in.at[0].tensor->shape;
    const gcost_dim inner = gcost_shape_product(shape, 2, shape->rank);
    gcost_work *work = &operation.work;
    work->kind = GCOST_WORK_NORM;
    work->traits = GCOST_GROUP_NORM | GCOST_BATCH_STATISTICS;
    work->rows = (gcost_rows){gcost_dim_at(shape, 1), gcost_mul(gcost_dim_at(shape, 0), inner),
                              gcost_exact(1)};
    work->other_flops = gcost_times(gcost_shape_elements(shape), GCOST_FLOPS_LAYER_NORM);
    return gcost_record(tape, operation);
}

/* Only a GPU has a fused kernel. Elsewhere, and in the modules of the transformers library that a
 * config stands for, it is computed in float32 and then multiplied by the weight. */
gcost_tensor *gcost_record_rms_norm(gcost_tape *tape, gcost_operation operation)
{
    if (tape->asked->types.on_gpu && !tape->graph->model->description)
        return gcost_record(tape, operation);
    gcost_tensor *in = operation.in.at[0].tensor, *out = operation.out.at[0];
    gcost_tensor *wide = gcost_record_cast(tape, in, GCOST_FLOAT32);
    gcost_tensor *squares =
        gcost_record_map(tape, (gcost_gradient_rule){GCOST_MAPS, GCOST_SAVES_INPUTS, 3},
                         GCOST_TENSORS(wide), gcost_tensor_like(tape, wide, wide->dtype));
    const gcost_rows rows = operation.work.rows;
    gcost_operation mean = gcost_plain_operation(
        tape, GCOST_WORK_REDUCE, GCOST_TENSORS(squares),
        gcost_step_tensor(tape, out->name, wide->dtype, &GCOST_SHAPE(rows.count)), 0);
    mean.work.rows = rows;
    mean.work.other_flops = mean.work.read;
    gcost_tensor *variance =
        gcost_record_with(tape, (gcost_gradient_rule){GCOST_SPREADS, 0, 1}, mean);
    gcost_tensor *scale = gcost_record_map(
        tape, (gcost_gradient_rule){GCOST_MAPS, GCOST_SAVES_RESULT, 3}, GCOST_TENSORS(variance),
        gcost_tensor_like(tape, variance, variance->dtype));
    gcost_tensor *normal = gcost_record_map(tape, multiplies, GCOST_TENSORS(wide, scale),
                                            gcost_tensor_like(tape, out, wide->dtype));
    normal = gcost_record_cast(tape, normal, in->dtype);
    if (operation.in.count < 2)
        return normal;
    gcost_tensor *weight = operation.in.at[1].tensor;
    out->dtype =
        gcost_dtype_bits(weight->dtype) > gcost_dtype_bits(out->dtype) ? weight->dtype : out->dtype;
    return gcost_record_map(tape, multiplies, GCOST_TENSORS(normal, weight), out);
}

static gcost_argument_of_work *argument_as(const gcost_operation *operation, gcost_role role)
{
    for (size_t i = 0; i < operation->in.count; i++)
        if (operation->in.at[i].role == role)
            return &operation->in.at[i];
    return NULL;
}

static bool is_pytorchs_attention(const gcost_tape *tape, const gcost_node *node,
                                  const gcost_operation *operation)
{
    if (operation->work.kind != GCOST_WORK_ATTENTION || operation->in.count < 3)
        return false;
    return tape->graph->model->description ||
           strcmp(node->call->op->name, "scaled_dot_product_attention") == 0;
}

bool gcost_drops_scores(const gcost_node *node)
{
    if (gcost_attr(node, "dropout"))
        return gcost_attr_float(node, "dropout", 0) > 0;
    const gcost_tensor *rate = gcost_argument(node, 4, "dropout_p");
    return rate && rate->kind == GCOST_NUMBER && gcost_as_real(gcost_value_at(rate, 0)) > 0;
}

/* Where scaled_dot_product_attention has no fused kernel, by the checks of sdp_utils_cpp.cpp and
 * sdp_utils.cpp, or where the model does not call it. */
static bool falls_back(const gcost_tape *tape, const gcost_node *node,
                       const gcost_operation *operation)
{
    const gcost_attention *attention = &operation->work.attention;
    const gcost_argument_of_work *mask = argument_as(operation, GCOST_ROLE_MASK);
    if (tape->graph->model->description ? gcost_attr_int(node, "lacks_sdpa", 0)
                                        : operation->in.at[0].tensor->shape->rank != 4)
        return true;
    if (tape->asked->types.on_gpu)
        return gcost_dtype_bits(operation->work.dtype) > 16 &&
               gcost_dims_conflict(attention->heads, attention->kv_heads);
    return gcost_drops_scores(node) || (mask && gcost_variable_of(mask->tensor)->needs_gradient) ||
           gcost_dims_conflict(attention->head_size, attention->value_size);
}

/* It writes out the scores, and saves their softmax. In PyTorch's fallback all of that is in
 * float32. A model's own code widens at most the softmax, and autocast always does. */
static gcost_tensor *spell_out_attention(gcost_tape *tape, const gcost_node *node,
                                         const gcost_operation *operation)
{
    const gcost_attention *a = &operation->work.attention;
    const gcost_dim batch = gcost_mul(a->batch, a->heads);
    const gcost_shape shapes[] = {GCOST_SHAPE(batch, a->queries, a->head_size),
                                  GCOST_SHAPE(batch, a->keys, a->head_size),
                                  GCOST_SHAPE(batch, a->keys, a->value_size)};
    gcost_tensor *out = operation->out.at[0], *factors[3];
    const bool narrow = gcost_attr_int(node, "narrow_softmax", 0) && !tape->asked->types.autocast;
    const gcost_dtype wide =
        narrow || gcost_dtype_bits(out->dtype) > 16 ? out->dtype : GCOST_FLOAT32;
    const gcost_dtype dtype = gcost_attr_int(node, "lacks_sdpa", 0) ? out->dtype : wide;
    for (int i = 0; i < 3; i++) { /* the first two are scaled, and all are made contiguous */
        gcost_tensor *in = operation->in.at[i].tensor;
        factors[i] = gcost_record_map(tape, i < 2 ? scales : passes, GCOST_TENSORS(in),
                                      gcost_step_tensor(tape, in->name, dtype, &shapes[i]));
    }
    gcost_tensor *scores =
        gcost_step_tensor(tape, out->name, dtype, &GCOST_SHAPE(batch, a->queries, a->keys));
    gcost_record(tape, gcost_product_operation(
                           tape, (gcost_matmul){batch, a->queries, a->keys, a->head_size},
                           factors[0], factors[1], scores));
    /* The other operand is a sink for each head. */
    static const gcost_role joined[] = {GCOST_ROLE_MASK, GCOST_ROLE_OTHER};
    for (size_t i = 0; i < GCOST_COUNT_OF(joined); i++) {
        const gcost_argument_of_work *more = argument_as(operation, joined[i]);
        if (more)
            scores = gcost_record_map(tape, passes, GCOST_TENSORS(scores, more->tensor),
                                      gcost_tensor_like(tape, scores, dtype));
    }
    gcost_tensor *weights = record_softmax(tape, gcost_record_cast(tape, scores, wide));
    if (gcost_drops_scores(node))
        weights =
            gcost_record_dropout(tape, weights, gcost_tensor_like(tape, weights, wide), false);
    weights = gcost_record_cast(tape, weights, dtype);
    gcost_tensor *mixed = gcost_record(
        tape,
        gcost_product_operation(tape, (gcost_matmul){batch, a->queries, a->value_size, a->keys},
                                weights, factors[2], gcost_tensor_like(tape, out, dtype)));
    return gcost_record_cast(tape, mixed, out->dtype);
}

gcost_tensor *gcost_record_attention(gcost_tape *tape, const gcost_node *node,
                                     gcost_operation operation)
{
    if (!is_pytorchs_attention(tape, node, &operation))
        return gcost_record(tape, operation);
    gcost_argument_of_work *mask = argument_as(&operation, GCOST_ROLE_MASK);
    if (mask && mask->tensor->dtype == GCOST_BOOL) { /* each call makes a float one of its own */
        gcost_tensor *bias = gcost_tensor_like(tape, mask->tensor, operation.work.dtype);
        gcost_record_map(tape, scales, GCOST_TENSORS(mask->tensor), bias);
        *mask = (gcost_argument_of_work){bias, GCOST_ROLE_MASK};
    }
    return falls_back(tape, node, &operation) ? spell_out_attention(tape, node, &operation)
                                              : gcost_record(tape, operation);
}
