/* Mixtures of experts. Every expert's weights are parameters, but a token meets only k of them. */
#include "ops/ort/families.h"

/* Each layer's weight is followed by its bias and, if it is quantized, first by its scales. */
enum { PLAIN_INPUTS = 2, QUANTIZED_INPUTS = 3 };
enum { FIRST_ZERO_POINTS = 11 }; /* of a quantized one: an input for each layer */
enum { UP, DOWN, GATE, LAYERS };

typedef struct {
    gcost_dim tokens, experts, active, hidden;
    gcost_dim inner[LAYERS]; /* each layer is a matrix of `hidden` by this, one way or the other */
} mixture;

static size_t weight_index(const gcost_node *node, int layer)
{
    return 2 + (size_t)layer * (size_t)node->rules->variant;
}

static int64_t weight_bits(const gcost_node *node, int layer)
{
    static const char *const own[] = {"fc1_expert_weight_bits", "fc2_expert_weight_bits",
                                      "fc3_expert_weight_bits"};
    return gcost_attr_int(node, own[layer], gcost_attr_int(node, "expert_weight_bits", 4));
}

/* Releases differ on which way the matrices lie, so their widths are taken from their sizes. */
static gcost_status read_layer(gcost_node *node, int layer, mixture *m, gcost_error *err)
{
    gcost_tensor *weight = gcost_input(node, weight_index(node, layer));
    m->inner[layer] = gcost_exact(0);
    if (!weight)
        return layer == GATE ? GCOST_OK : gcost_bad_model(err, "fc%d has no weight", layer + 1);
    GCOST_TRY(gcost_need_rank(weight, 3, 3, "an expert weight", err));
    GCOST_TRY(gcost_need_equal(weight->shape->dim[0], m->experts,
                               "the experts of the weight and of the router", err));
    gcost_dim each = gcost_shape_product(weight->shape, 1, 3);
    if (node->rules->variant == QUANTIZED_INPUTS && weight->dtype == GCOST_UINT8) {
        const int64_t bits = weight_bits(node, layer);
        if (bits < 1 || bits > 8)
            return gcost_bad_model(err, "a weight cannot have %" PRId64 " bits", bits);
        each = gcost_over(gcost_times(each, 8), bits);
        gcost_set_packed(node, weight, gcost_mul(each, weight->shape->dim[0]), bits);
    }
    m->inner[layer] = gcost_div(each, m->hidden);
    return gcost_need_equal(gcost_mul(m->inner[layer], m->hidden), each,
                            "the sizes of an expert and of whole rows of the input", err);
}

static gcost_status mixture_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    GCOST_TRY(gcost_need_rank(node->in[0], 2, 3, "the input", err));
    mixture m = {.tokens = gcost_shape_product(in, 0, in->rank - 1),
                 .experts = gcost_dim_at(node->in[1]->shape, -1),
                 .active = gcost_exact(gcost_attr_int(node, "k", 1)),
                 .hidden = gcost_dim_at(in, -1)};
    if (m.active.size < 1 || (gcost_is_exact(m.experts) && m.active.size > m.experts.size))
        return gcost_bad_model(err, "cannot choose %" PRId64 " of %" PRId64 " experts",
                               m.active.size, m.experts.size);
    for (int layer = 0; layer < LAYERS; layer++)
        GCOST_TRY(read_layer(node, layer, &m, err));
    GCOST_TRY(gcost_same_shape(node, err));
    return gcost_keep_geometry(node, &m, sizeof m, err);
}

/* The weights read are those of as many experts as the tokens can reach. */
static void add_layer(gcost_node *node, int layer)
{
    const mixture *m = node->geometry;
    const gcost_dim rows = gcost_mul(m->tokens, m->active), inner = m->inner[layer];
    const gcost_dim n = layer == DOWN ? m->hidden : inner, k = layer == DOWN ? inner : m->hidden;
    const gcost_dim used = gcost_min(rows, m->experts);
    gcost_work *work = gcost_add_matmul(node, (gcost_matmul){gcost_exact(1), rows, n, k});
    work->weights = gcost_mul3(used, n, k);
    work->read = gcost_add(work->weights, gcost_mul(rows, k));
    gcost_with_bias(work, gcost_input(node, weight_index(node, layer + 1) - 1));
    for (size_t i = weight_index(node, layer); i < weight_index(node, layer + 1); i++)
        gcost_read_part(node, gcost_input(node, i), used, m->experts);
    gcost_read_part(node, gcost_input(node, FIRST_ZERO_POINTS + (size_t)layer), used, m->experts);
}

static void mixture_work(gcost_node *node)
{
    const mixture *m = node->geometry;
    const gcost_dim rows = gcost_mul(m->tokens, m->active);
    const bool has_gate = gcost_input(node, weight_index(node, GATE));
    const bool gated = has_gate || gcost_dims_conflict(m->inner[UP], m->inner[DOWN]);
    const int flops =
        gcost_ort_activation_flops(gcost_attr_string(node, "activation_type", "relu"));
    add_layer(node, UP);
    if (has_gate)
        add_layer(node, GATE);
    gcost_add_map(node, gcost_mul(rows, m->inner[DOWN]), 1 + gated, flops + gated,
                  gated ? 0 : GCOST_ACTIVATION);
    add_layer(node, DOWN);

    /* The router's softmax weights each chosen expert's result, and these are summed. */
    gcost_work *mix = gcost_add_map(node, gcost_mul(rows, m->hidden), 1, 2, 0);
    mix->written = gcost_elements(node->out[0]);
    gcost_onnx_count(mix, gcost_mul(m->tokens, m->experts), GCOST_FLOPS_SOFTMAX);
}

static const char quantized_roles[] = "dd"   /* 0-1: input, router_probs */
                                      "wzi"  /* 2-4: fc1's weights, scales and bias */
                                      "wzi"  /* 5-7: fc2's */
                                      "wzi"  /* 8-10: fc3's */
                                      "zzz"; /* 11-13: their zero points */

static const char plain_roles[] = "dd"  /* 0-1: input, router_probs */
                                  "wi"  /* 2-3: fc1's weights and bias */
                                  "wi"  /* 4-5: fc2's */
                                  "wi"; /* 6-7: fc3's */

const gcost_op gcost_ort_expert_ops[] = {
    {.name = "MoE",
     .inputs = {3, 8},
     .shape = mixture_shape,
     .work = mixture_work,
     .roles = plain_roles,
     .flags = GCOST_CONTRACTS,
     .variant = PLAIN_INPUTS},
    {.name = "QMoE",
     .inputs = {3, 0},
     .shape = mixture_shape,
     .work = mixture_work,
     .roles = quantized_roles,
     .flags = GCOST_CONTRACTS,
     .variant = QUANTIZED_INPUTS},
    {0},
};
