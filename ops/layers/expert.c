/* Mixtures of experts. Every expert's weights are parameters, but a token meets only top_k. */
#include "ops/layers/families.h"

/* top_k(scores, offsets) gives the shares of the experts that each token goes to, which stand for
 * the choice too. */
static void top_k_work(gcost_node *node)
{
    const gcost_rows rows = {gcost_layer_rows(node->in[0]), gcost_layer_features(node->in[0]),
                             gcost_exact(1)};
    gcost_add_reduce(node, rows, GCOST_FLOPS_SOFTMAX + 1);
    node->eager = &gcost_eager_top_k;
}

/* expert_linear(x, weights, biases, shares) takes tokens, or what each has from its experts. */
static gcost_status expert_linear_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_set_type(node->out[0], node->in[0]->dtype, node->in[3]->shape);
    gcost_shape_append(gcost_edit_shape(node->out[0]), gcost_layer_size(node, "features"));
    return GCOST_OK;
}

/* The weights read are those of as many experts as the tokens can reach. */
static void expert_linear_work(gcost_node *node)
{
    const gcost_dim experts = node->in[1]->shape->dim[0], rows = gcost_layer_rows(node->out[0]);
    const gcost_matmul product = {.batch = gcost_exact(1),
                                  .m = rows,
                                  .n = gcost_layer_features(node->out[0]),
                                  .k = gcost_layer_features(node->in[0]),
                                  .experts = experts.size,
                                  .top_k = gcost_layer_features(node->in[3]).size};
    const gcost_dim used = gcost_min(rows, experts);
    gcost_work *work = gcost_with_bias(gcost_add_matmul(node, product), gcost_input(node, 2));
    work->weights = gcost_mul3(used, product.n, product.k);
    work->read = gcost_add(work->weights, gcost_mul(rows, product.k));
    gcost_read_part(node, node->in[1], used, experts);
    gcost_read_part(node, gcost_input(node, 2), used, experts);
}

/* expert_sum(results, shares) */
static gcost_status expert_sum_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_same_shape(node, err));
    gcost_shape_remove(gcost_edit_shape(node->out[0]), 2);
    return GCOST_OK;
}

static void expert_sum_work(gcost_node *node)
{
    gcost_add_work(node, GCOST_WORK_ELEMENTWISE)->other_flops =
        gcost_times(gcost_elements(node->in[0]), 2);
    node->eager = &gcost_eager_expert_sum;
}

const gcost_op gcost_layer_expert_ops[] = {
    {"top_k", .shape = gcost_layer_features_shape, .work = top_k_work, .roles = "db"},
    {"expert_linear", .shape = expert_linear_shape, .work = expert_linear_work, .roles = "dwic",
     .flags = GCOST_CONTRACTS, .traits = GCOST_GROUPED},
    {"expert_sum", .shape = expert_sum_shape, .work = expert_sum_work},
    {0},
};
