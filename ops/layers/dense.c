/* Linear layers, norms, activations, and the sums between devices. */
#include "ops/layers/families.h"

#include <string.h>

gcost_status gcost_layer_features_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_layer_result(node->out[0], node->in[0], gcost_layer_size(node, "features"));
    return GCOST_OK;
}

/* linear(x, weight, bias) */
static void linear_work(gcost_node *node)
{
    const gcost_matmul product = {gcost_exact(1), gcost_layer_rows(node->in[0]),
                                  gcost_layer_features(node->out[0]),
                                  gcost_layer_features(node->in[0])};
    gcost_with_bias(gcost_add_matmul(node, product), gcost_input(node, 2));
}

/* norm(x, weight, bias), over rows of `length` features. */
static void norm_work(gcost_node *node)
{
    const gcost_dim length = gcost_layer_size(node, "length");
    const gcost_rows rows = {gcost_div(gcost_elements(node->in[0]), length), length,
                             gcost_exact(1)};
    gcost_add_norm(node, rows, node->rules->flops);
}

static void rms_norm_work(gcost_node *node)
{
    norm_work(node);
    node->eager = &gcost_eager_rms_norm;
}

static int flops_of(const char *function)
{
    if (strstr(function, "gelu"))
        return GCOST_FLOPS_GELU;
    if (strstr(function, "mish"))
        return GCOST_FLOPS_MISH;
    const bool is_product = strstr(function, "silu") || strstr(function, "swish");
    return is_product || strcmp(function, "relu2") == 0 ? GCOST_FLOPS_SILU : 1;
}

static void add_function(gcost_node *node, bool gated)
{
    const char *function = gcost_attr_string(node, "function", "");
    node->eager = gcost_eager_activation(node, function, gated);
    gcost_add_work(node, GCOST_WORK_ELEMENTWISE)->other_flops =
        gcost_times(gcost_elements(node->out[0]), flops_of(function) + gated);
}

static void activation_work(gcost_node *node)
{
    add_function(node, false);
}

/* gated_activation(up, gate) is up * function(gate). One operand alone holds both, as halves. */
static gcost_status gated_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_layer_result(node->out[0], node->in[0],
                       gcost_over(gcost_layer_features(node->in[0]), gcost_input(node, 1) ? 1 : 2));
    return GCOST_OK;
}

static void gated_work(gcost_node *node)
{
    add_function(node, true);
}

/* Views of the features, one for each of `sizes`. */
static gcost_status split_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const int64_t *sizes = gcost_attr(node, "sizes")->ints;
    for (size_t i = 0; i < node->out_count; i++) {
        gcost_layer_result(node->out[i], node->in[0], gcost_exact(sizes[i]));
        gcost_share(node->out[i], node->in[0]);
    }
    return GCOST_OK;
}

static gcost_status all_gather_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_layer_result(
        node->out[0], node->in[0],
        gcost_mul(gcost_layer_features(node->in[0]), gcost_layer_size(node, "devices")));
    return GCOST_OK;
}

static void exchange_work(gcost_node *node)
{
    gcost_add_work(node, GCOST_WORK_COPY)->devices = gcost_attr_int(node, "devices", 1);
}

/* similarity(a, b, scale): each of one batch's vectors, normalized, against each of the other's. */
static gcost_status similarity_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_set_type(node->out[0], node->in[0]->dtype,
                   &GCOST_SHAPE(gcost_layer_rows(node->in[0]), gcost_layer_rows(node->in[1])));
    return GCOST_OK;
}

static void similarity_work(gcost_node *node)
{
    enum { NORMALIZING_FLOPS = 3 }; /* square, sum, divide */
    const gcost_dim *pairs = node->out[0]->shape->dim;
    gcost_work *work = gcost_add_matmul(node, (gcost_matmul){gcost_exact(1), pairs[0], pairs[1],
                                                             gcost_layer_features(node->in[0])});
    work->other_flops = gcost_add(gcost_times(work->read, NORMALIZING_FLOPS), work->written);
}

#define LINEAR(op, own_traits)                                                                     \
    {                                                                                              \
        (op), .shape = gcost_layer_features_shape, .work = linear_work, .roles = "dwi",            \
              .flags = GCOST_CONTRACTS, .traits = (own_traits)                                     \
    }

const gcost_op gcost_layer_dense_ops[] = {
    LINEAR("linear", 0),
    LINEAR("logits", GCOST_LOGITS),
    LINEAR("router", GCOST_ROUTER),
    {"rms_norm", .shape = gcost_same_shape, .work = rms_norm_work, .roles = "dw",
     .flops = GCOST_FLOPS_RMS_NORM},
    {"layer_norm", .shape = gcost_same_shape, .work = norm_work, .roles = "dw",
     .flops = GCOST_FLOPS_LAYER_NORM, .traits = GCOST_WIDENED},
    {"activation", .shape = gcost_same_shape, .work = activation_work, .traits = GCOST_ACTIVATION},
    {"gated_activation", .shape = gated_shape, .work = gated_work},
    {"add", .shape = gcost_same_shape, .work = gcost_elementwise_work, .flops = 1,
     .traits = GCOST_SUM},
    /* By a constant, if it has no second operand. */
    {"multiply", .shape = gcost_same_shape, .work = gcost_elementwise_work, .flops = 1},
    /* Its attribute `p` matters only in training. */
    {"dropout", .shape = gcost_same_shape, .roles = "-", .flags = GCOST_VIEW},
    {"split", .shape = split_shape, .roles = "-"},
    {"all_reduce", .shape = gcost_same_shape, .work = exchange_work,
     .traits = GCOST_ALL_REDUCE | GCOST_SEQUENTIAL},
    {"all_gather", .shape = all_gather_shape, .work = exchange_work,
     .traits = GCOST_ALL_GATHER | GCOST_SEQUENTIAL},
    {"similarity", .shape = similarity_shape, .work = similarity_work, .roles = "ddn",
     .flags = GCOST_CONTRACTS},
    {0},
};
