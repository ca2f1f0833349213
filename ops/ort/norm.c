/* ONNX Runtime's normalizations, most of which add a residual first. */
#include "ops/ort/families.h"

/* The inputs are the data, a residual, gamma, beta (unless simplified) and a bias. The outputs are
 * the result, two statistics, and the sum before it was normalized. */
static gcost_status skip_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *in = node->in[0];
    GCOST_TRY(gcost_need_rank(in, 1, GCOST_MAX_RANK, "the input", err));
    GCOST_TRY(gcost_need_equal(gcost_dim_at(in->shape, -1), gcost_elements(node->in[2]),
                               "the widths of the input and of gamma", err));
    gcost_shape sum = *in->shape;
    GCOST_TRY(gcost_broadcast(&sum, node->in[1]->shape, err));
    const unsigned last = 1U << (in->shape->rank - 1);
    const gcost_shape statistics = gcost_reduced_shape(in->shape, last, true);
    gcost_set_type(gcost_output(node, 1), GCOST_FLOAT32, &statistics);
    gcost_set_type(gcost_output(node, 2), GCOST_FLOAT32, &statistics);
    gcost_set_type(gcost_output(node, 3), in->dtype, in->shape);
    return gcost_onnx_rows(node, last, err);
}

/* The row's variant is the input that holds the optional bias. */
static void skip_work(gcost_node *node)
{
    const gcost_dim elements = gcost_elements(node->out[0]);
    const int additions = 1 + (gcost_input(node, (size_t)node->rules->variant) != NULL);
    gcost_work *work =
        gcost_add_norm(node, *(const gcost_rows *)node->geometry, node->rules->flops + additions);
    work->read = gcost_add(elements, gcost_elements(node->in[1]));
    work->written = gcost_times(elements, 1 + gcost_has_output(node, 3));
}

/* Each run of as many elements as the scale has is normalized, and multiplied by its gate's SiLU.
 */
static gcost_status gated_shape(gcost_node *node, gcost_error *err)
{
    const gcost_dim length = gcost_elements(node->in[1]);
    gcost_dim runs = {0};
    if (gcost_is_exact(length))
        GCOST_TRY(gcost_onnx_divide(gcost_dim_at(node->in[0]->shape, -1), length.size,
                                    "the input's width", &runs, err));
    GCOST_TRY(gcost_same_shape(node, err));
    const gcost_rows rows = {gcost_div(gcost_elements(node->in[0]), length), length,
                             gcost_exact(1)};
    return gcost_keep_geometry(node, &rows, sizeof rows, err);
}

enum { QUANTIZED = 1 };

/* Looks up each token's word, position and optional segment, sums them and normalizes. */
static gcost_status embed_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *words = gcost_input(node, 2), *positions = gcost_input(node, 3);
    if (!words || !positions)
        return gcost_bad_model(err, "needs tables of words and of positions");
    GCOST_TRY(gcost_need_rank(node->in[0], 2, 2, "the tensor of token ids", err));
    GCOST_TRY(gcost_need_rank(words, 2, 2, "the table of words", err));
    const gcost_dim *ids = node->in[0]->shape->dim, longest = gcost_dim_at(positions->shape, 0);
    const bool quantized = node->rules->variant == QUANTIZED;
    const gcost_dtype dtype = quantized ? GCOST_FLOAT32 : words->dtype;
    const bool counts_positions = quantized || !gcost_input(node, 8);
    if (counts_positions && gcost_dims_conflict(ids[1], longest) && ids[1].size > longest.size)
        return gcost_bad_model(err, "%" PRId64 " tokens, but only %" PRId64 " positions",
                               ids[1].size, longest.size);
    const gcost_shape out = GCOST_SHAPE(ids[0], ids[1], words->shape->dim[1]);
    gcost_set_type(node->out[0], dtype, &out);
    gcost_set_type(gcost_output(node, 1), GCOST_INT32, &GCOST_SHAPE(ids[0]));
    gcost_set_type(gcost_output(node, 2), dtype, &out);
    return GCOST_OK;
}

static void embed_work(gcost_node *node)
{
    const gcost_tensor *out = node->out[0];
    const int tables = 2 + (gcost_input(node, 4) != NULL);
    gcost_work *work = gcost_add_norm(node, gcost_rows_along(out->shape, 1U << 2),
                                      GCOST_FLOPS_LAYER_NORM + tables - 1);
    work->dtype = out->dtype;
    work->read = gcost_times(gcost_elements(out), tables);
}

static gcost_status group_norm_shape(gcost_node *node, gcost_error *err)
{
    int64_t groups = 0;
    GCOST_TRY(gcost_onnx_positive(node, "groups", &groups, err));
    gcost_set_type(gcost_output(node, 1), node->in[0]->dtype, node->in[0]->shape);
    return gcost_onnx_group_norm(node, groups, gcost_attr_int(node, "channels_last", 1) ? -1 : 1,
                                 err);
}

/* SkipGroupNorm's inputs 3 and 4 are a residual and a bias. The activation is SiLU. */
static void group_norm_work(gcost_node *node)
{
    const int additions = (gcost_input(node, 3) != NULL) + (gcost_input(node, 4) != NULL);
    const int activation = gcost_attr_int(node, "activation", 0) ? GCOST_FLOPS_SILU : 0;
    gcost_add_norm(node, *(const gcost_rows *)node->geometry,
                   GCOST_FLOPS_LAYER_NORM + additions + activation);
}

static const char embed_roles[] = "cc"  /* 0-1: input_ids, segment_ids */
                                  "www" /* 2-4: the tables of words, positions and segments */
                                  "wi"  /* 5-6: gamma, beta */
                                  "cc"; /* 7-8: mask, position_ids */

static const char quantized_embed_roles[] =
    "cc"  /* 0-1: input_ids, segment_ids */
    "www" /* 2-4: the tables of words, positions and segments */
    "wi"  /* 5-6: gamma, beta */
    "c"   /* 7: mask */
    "z";  /* 8: from here on, scales and zero points */

const gcost_op gcost_ort_norm_ops[] = {
    {.name = "SkipLayerNormalization",
     .inputs = {3, 5},
     .shape = skip_shape,
     .work = skip_work,
     .roles = "ddw",
     .variant = 4,
     .flops = GCOST_FLOPS_LAYER_NORM,
     .traits = GCOST_WIDENED},
    {.name = "SkipSimplifiedLayerNormalization",
     .inputs = {3, 4},
     .shape = skip_shape,
     .work = skip_work,
     .roles = "ddw",
     .variant = 3,
     .flops = GCOST_FLOPS_RMS_NORM,
     .traits = GCOST_WIDENED},
    {.name = "GatedRMSNorm",
     .inputs = {3, 3},
     .shape = gated_shape,
     .work = gcost_norm_work,
     .roles = "dwd",
     .flops = GCOST_FLOPS_RMS_NORM + GCOST_FLOPS_SILU + 1,
     .traits = GCOST_WIDENED},
    {.name = "EmbedLayerNormalization",
     .inputs = {1, 9},
     .shape = embed_shape,
     .work = embed_work,
     .roles = embed_roles,
     .traits = GCOST_WIDENED},
    {.name = "QEmbedLayerNormalization",
     .inputs = {1, 18},
     .shape = embed_shape,
     .work = embed_work,
     .roles = quantized_embed_roles,
     .variant = QUANTIZED},
    {.name = "GroupNorm",
     .inputs = {3, 3},
     .shape = group_norm_shape,
     .work = group_norm_work,
     .roles = "dw",
     .traits = GCOST_GROUP_NORM | GCOST_WIDENED},
    {.name = "SkipGroupNorm",
     .inputs = {4, 5},
     .shape = group_norm_shape,
     .work = group_norm_work,
     .roles = "dwwdw",
     .traits = GCOST_GROUP_NORM | GCOST_WIDENED},
    {0},
};
