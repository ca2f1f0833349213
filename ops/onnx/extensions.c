/* Operators from outside the standard's default domain and ONNX Runtime's own. */
#include "ops/onnx/families.h"
#include "ops/registry.h"
#include "ops/resolver/resolver.h"

/* Whether a function of the scores has only operators that we know to hold no MACs. */
static bool is_plain(const gcost_attribute *function)
{
    for (size_t i = 0; function && function->block && i < function->block->calls.count; i++) {
        bool in_place = false;
        const gcost_op *rules = gcost_find_op(function->block->calls.at[i]->op, &in_place);
        if (!rules || (rules->flags & GCOST_CONTRACTS))
            return false;
    }
    return true;
}

static gcost_status flex_shape(gcost_node *node, gcost_error *err)
{
    if (!is_plain(gcost_attr(node, "score_mod")) || !is_plain(gcost_attr(node, "prob_mod")))
        return GCOST_NO_VALUE;
    gcost_heads heads[3] = {0};
    gcost_attention a = {0};
    for (size_t i = 0; i < 3; i++) {
        GCOST_TRY(gcost_need_rank(node->in[i], 4, 4, "a query, key or value", err));
        GCOST_TRY(gcost_onnx_heads(node, node->in[i], "", &heads[i], err));
    }
    GCOST_TRY(gcost_onnx_attend(&heads[0], &heads[1], &heads[2], &a, err));
    for (size_t i = 0; i < node->call->captures.count; i++)
        gcost_add_result(node, gcost_fetch(node->resolver, node->call->captures.at[i]));
    gcost_set_type(node->out[0], node->in[0]->dtype,
                   &GCOST_SHAPE(a.batch, a.heads, a.queries, a.value_size));
    return gcost_keep_geometry(node, &a, sizeof a, err);
}

static void flex_work(gcost_node *node)
{
    gcost_add_attention(node, *(const gcost_attention *)node->geometry);
}

const gcost_op gcost_onnx_preview_ops[] = {
    GCOST_CONTRACTION("FlexAttention", 3, 3, flex_shape, flex_work, "qkv"),
    {0},
};

/* As the README of TensorRT's efficientNMSPlugin has it, the results are a count for each image,
 * then boxes, scores and classes, padded to a fixed length. */
static gcost_status suppression_shape(gcost_node *node, gcost_error *err)
{
    int64_t most = 0;
    GCOST_TRY(gcost_need_rank(node->in[0], 3, 4, "the tensor of boxes", err));
    GCOST_TRY(gcost_need_rank(node->in[1], 3, 3, "the tensor of scores", err));
    GCOST_TRY(gcost_onnx_positive(node, "max_output_boxes", &most, err));
    const gcost_dim batch = node->in[1]->shape->dim[0], kept = gcost_exact(most);
    const gcost_dtype dtype = node->in[0]->dtype;
    gcost_set_type(node->out[0], GCOST_INT32, &GCOST_SHAPE(batch, gcost_exact(1)));
    gcost_set_type(gcost_output(node, 1), dtype, &GCOST_SHAPE(batch, kept, gcost_exact(4)));
    gcost_set_type(gcost_output(node, 2), dtype, &GCOST_SHAPE(batch, kept));
    gcost_set_type(gcost_output(node, 3), GCOST_INT32, &GCOST_SHAPE(batch, kept));
    const gcost_rows scores = gcost_rows_along(node->in[1]->shape, gcost_axis_range(1, 3));
    return gcost_keep_geometry(node, &scores, sizeof scores, err);
}

const gcost_op gcost_tensorrt_ops[] = {
    {.name = "EfficientNMS_TRT",
     .inputs = {2, 3},
     .shape = suppression_shape,
     .work = gcost_reduce_work,
     .roles = "ddb",
     .flops = 1,
     .traits = GCOST_SEQUENTIAL},
    {0},
};
