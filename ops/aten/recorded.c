/* What the Python package records for work that no operator of PyTorch's describes: packed weights,
 * and nested tensors, which it gives as their rows. A result's shape is the recorded one. */
#include "ops/aten/arguments.h"
#include "ops/records.h"

/* (weight, shape, bits): the values of a weight as a tensor of their own type, in the bytes that
 * the weight and its scales take. No kernel runs: the one that reads them unpacks them. */
static gcost_status packed_values_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *weight = node->in[0];
    const gcost_ints sizes = gcost_ints_argument(node, 1, "shape");
    const gcost_shape shape = gcost_ints_shape(&sizes);
    const int64_t bits = gcost_size_argument(node, 2, "bits", 8).size;
    gcost_block_format format = gcost_packed_format(
        gcost_shape_elements(&shape),
        weight->stored ? gcost_exact(weight->stored->bytes) : gcost_bytes(weight), bits);
    format.dtype =
        bits > 4 && gcost_dtype_bits(weight->dtype) == 8 ? weight->dtype : gcost_code_dtype(bits);
    gcost_set_type(node->out[0], format.dtype, &shape);
    if (format.values)
        node->out[0]->format = gcost_arena_copy(gcost_node_arena(node), &format, 1, sizeof format);
    return gcost_arena_status(gcost_node_arena(node), err);
}

static gcost_dim setting(const gcost_node *node, const char *name)
{
    return gcost_size_argument(node, GCOST_KEYWORD, name, 1);
}

static gcost_dim rows_of(const gcost_tensor *tensor, gcost_dim width)
{
    return gcost_div(gcost_elements(tensor), gcost_max(width, gcost_exact(1)));
}

/* `pairs` is the sum over the sequences of queries times keys. The kernel's geometry is that of as
 * many equal sequences as would have that many. */
static void nested_attention_work(gcost_node *node)
{
    const gcost_dim heads = setting(node, "heads"), kv_heads = setting(node, "kv_heads");
    const gcost_dim head_size = setting(node, "head_size"), pairs = setting(node, "pairs");
    const gcost_dim value_size = setting(node, "value_size"), one = gcost_exact(1);
    const gcost_dim queries = gcost_max(rows_of(node->in[0], gcost_mul(heads, head_size)), one);
    const gcost_dim keys = gcost_max(gcost_div(pairs, queries), one);
    const gcost_dim batch =
        gcost_max(rows_of(node->in[1], gcost_mul3(kv_heads, head_size, keys)), one);
    gcost_work *work = gcost_add_attention(node, (gcost_attention){batch, heads, kv_heads,
                                                                   gcost_div(queries, batch), keys,
                                                                   head_size, value_size});
    const gcost_dim scores = gcost_mul(heads, pairs);
    work->macs = gcost_mul(scores, gcost_add(head_size, value_size));
    work->other_flops = gcost_times(scores, 1 + GCOST_FLOPS_SOFTMAX);
    work->written = gcost_elements(node->out[0]);
}

/* A product for each item of the batch, `macs` in all. The geometry is that of their average. */
static void nested_matmul_work(gcost_node *node)
{
    const gcost_dim macs = setting(node, "macs"), batch = setting(node, "matrices");
    const gcost_dim a = gcost_elements(node->in[0]), written = gcost_elements(node->out[0]);
    const gcost_dim one = gcost_exact(1);
    const gcost_dim k = gcost_max(gcost_div(macs, gcost_max(written, one)), one);
    const gcost_dim n = gcost_max(gcost_div(macs, gcost_max(a, one)), one);
    const gcost_dim m = gcost_max(rows_of(node->out[0], gcost_mul(batch, n)), one);
    gcost_work *work = gcost_add_matmul(node, (gcost_matmul){batch, m, n, k});
    work->macs = macs;
    work->weights = gcost_elements(node->in[1]);
    work->read = gcost_add(a, work->weights);
    work->written = written;
}

const gcost_op gcost_recorded_ops[] = {
    {"packed_values", .inputs = {3}, .shape = packed_values_shape, .roles = "wc"},
    {"nested_attention", .inputs = {3}, .work = nested_attention_work, .roles = "qkvc",
     .flags = GCOST_CONTRACTS},
    {"nested_matmul", .inputs = {2}, .work = nested_matmul_work, .roles = "DDc",
     .flags = GCOST_CONTRACTS},
    {"nested_view", .inputs = {1}, .roles = "-", .flags = GCOST_VIEW},
    {"nested_copy", .inputs = {1}, .work = gcost_copy_work},
    {0},
};
