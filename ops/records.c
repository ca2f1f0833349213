#include "ops/records.h"

#include "ops/geometry.h"
#include "ops/resolver/resolver.h"

gcost_dim gcost_read_elements(const gcost_tensor *tensor)
{
    if (!tensor->strides)
        return gcost_elements(tensor);
    gcost_dim count = gcost_exact(1);
    for (int i = 0; i < tensor->shape->rank; i++)
        if (tensor->strides[i] != 0 || gcost_dim_is(tensor->shape->dim[i], 0))
            count = gcost_mul(count, tensor->shape->dim[i]);
    return count;
}

static gcost_dim written_elements(const gcost_node *node)
{
    gcost_dim count = gcost_exact(0);
    /* A list that is to be spread over the outputs is still whole, in the first. */
    const bool spread = node->call->unpacks && node->out[0]->kind == GCOST_SEQUENCE;
    for (size_t i = 0; i < (spread ? 1 : node->out_count); i++) {
        const gcost_tensor *out = node->out[i];
        if (i == 0 || gcost_has_output(node, i))
            count = gcost_add(count, gcost_elements(out));
        for (size_t j = 0; j < out->item_count; j++)
            count = gcost_add(count, gcost_elements(out->items[j]));
    }
    return count;
}

gcost_work *gcost_add_work(gcost_node *node, gcost_work_class kind)
{
    gcost_resolver *resolver = node->resolver;
    gcost_work work = {.kind = kind,
                       .traits = resolver->work.count ? 0 : node->rules->traits,
                       .dtype = node->out[0]->dtype,
                       .macs = gcost_exact(0),
                       .other_flops = gcost_exact(0),
                       .read = gcost_exact(0),
                       .weights = gcost_exact(0),
                       .written = written_elements(node)};
    for (size_t i = 0; i < node->reads.count; i++)
        work.read = gcost_add(work.read, gcost_read_elements(node->reads.at[i]));
    if (node->reads.count &&
        (gcost_is_contraction(kind) || kind == GCOST_WORK_REDUCE || !work.dtype))
        work.dtype = node->reads.at[0]->dtype;
    if (!gcost_push(resolver->arena, &resolver->work, work))
        return &resolver->spare_work;
    return &resolver->work.at[resolver->work.count - 1];
}

static gcost_work *add_contraction(gcost_node *node, gcost_work_class kind, gcost_dim macs,
                                   gcost_dim activations, gcost_dim weights, gcost_dim written)
{
    gcost_work *work = gcost_add_work(node, kind);
    work->macs = macs;
    work->read = gcost_add(activations, weights);
    work->weights = weights;
    work->written = written;
    return work;
}

gcost_work *gcost_add_matmul(gcost_node *node, gcost_matmul matmul)
{
    gcost_work *work = gcost_add_work(node, GCOST_WORK_MATMUL), sized = gcost_matmul_work(matmul);
    sized.traits = work->traits;
    sized.dtype = work->dtype;
    *work = sized;
    return work;
}

gcost_work *gcost_add_product(gcost_node *node, const gcost_shape *a, const gcost_shape *b)
{
    gcost_shape out = gcost_shape_of_rank(GCOST_NO_RANK);
    (void)gcost_matmul_shape(a, b, &out, NULL);
    gcost_matmul matmul = {
        .batch = gcost_shape_product(&out, 0, out.rank - (a->rank > 1) - (b->rank > 1)),
        .m = a->rank > 1 ? gcost_dim_at(a, -2) : gcost_exact(1),
        .n = b->rank > 1 ? gcost_dim_at(b, -1) : gcost_exact(1),
        .k = gcost_surer(gcost_dim_at(a, -1), gcost_dim_at(b, b->rank > 1 ? -2 : -1))};
    if (gcost_dim_is(gcost_shape_product(b, 0, b->rank - 2), 1)) {
        matmul.m = gcost_mul(matmul.batch, matmul.m);
        matmul.batch = gcost_exact(1);
    }
    return gcost_add_matmul(node, matmul);
}

/* Each weight is applied once at each output position or, if transposed, at each input position. */
gcost_work *gcost_add_conv(gcost_node *node, const gcost_window *window)
{
    const gcost_dim inputs = gcost_mul(window->batch, gcost_window_inputs(window));
    const gcost_dim outputs = gcost_mul(window->batch, gcost_window_outputs(window));
    const gcost_dim weights = gcost_mul3(gcost_over(window->in_channels, window->groups),
                                         window->out_channels, gcost_window_taps(window));
    gcost_work *work = add_contraction(
        node, GCOST_WORK_CONV, gcost_mul(window->transposed ? inputs : outputs, weights),
        gcost_mul(inputs, window->in_channels), weights, gcost_mul(outputs, window->out_channels));
    work->window = window;
    return work;
}

gcost_work *gcost_add_pool(gcost_node *node, const gcost_window *window)
{
    gcost_work *work = gcost_add_work(node, GCOST_WORK_POOL);
    const gcost_dim outputs =
        gcost_mul3(window->batch, window->out_channels, gcost_window_outputs(window));
    work->other_flops = gcost_mul(outputs, gcost_window_taps(window));
    work->window = window;
    return work;
}

/* Each score takes head_size MACs to make and value_size to apply, and is scaled and softmaxed. */
gcost_work *gcost_add_attention(gcost_node *node, gcost_attention attention)
{
    const gcost_dim queries = gcost_mul3(attention.batch, attention.heads, attention.queries);
    const gcost_dim scores = gcost_mul(queries, attention.keys);
    const gcost_dim widths = gcost_add(attention.head_size, attention.value_size);
    const gcost_dim keys = gcost_mul3(attention.batch, attention.kv_heads, attention.keys);
    gcost_work *work =
        add_contraction(node, GCOST_WORK_ATTENTION, gcost_mul(scores, widths),
                        gcost_add(gcost_mul(queries, attention.head_size), gcost_mul(keys, widths)),
                        gcost_exact(0), gcost_mul(queries, attention.value_size));
    work->other_flops = gcost_times(scores, 1 + GCOST_FLOPS_SOFTMAX);
    work->attention = attention;
    return work;
}

/* Each weight is applied once at each step of each sequence. */
gcost_work *gcost_add_recurrent(gcost_node *node, gcost_recurrent layer)
{
    if (!gcost_is_known(layer.projection)) /* left out of the initializer */
        layer.projection = gcost_exact(0);
    const gcost_dim state =
        gcost_dim_is(layer.projection, 0) ? layer.hidden_size : layer.projection;
    const gcost_dim units = gcost_times(layer.hidden_size, layer.gates);
    const gcost_dim weights =
        gcost_times(gcost_add(gcost_mul(units, gcost_add(layer.input_size, state)),
                              gcost_mul(layer.hidden_size, layer.projection)),
                    layer.directions);
    const gcost_dim positions = gcost_mul(layer.steps, layer.batch);
    const gcost_dim passes = gcost_times(positions, layer.directions);
    gcost_work *work =
        add_contraction(node, GCOST_WORK_RECURRENT, gcost_mul(positions, weights),
                        gcost_mul(positions, layer.input_size), weights, gcost_mul(passes, state));
    work->other_flops = gcost_times(gcost_mul(passes, units), GCOST_FLOPS_GATE);
    work->recurrent = layer;
    return work;
}

static gcost_work *add_rows(gcost_node *node, gcost_work_class kind, gcost_rows rows,
                            int flops_per_element)
{
    const bool fused = node->resolver->work.count > 0;
    const gcost_dim elements = gcost_mul(rows.count, rows.length);
    gcost_work *work = gcost_add_work(node, kind);
    work->other_flops = gcost_times(elements, flops_per_element);
    work->rows = rows;
    if (fused) {
        work->read = elements;
        work->written = kind == GCOST_WORK_NORM ? elements : rows.count;
    }
    return work;
}

gcost_work *gcost_add_norm(gcost_node *node, gcost_rows rows, int flops_per_element)
{
    return add_rows(node, GCOST_WORK_NORM, rows, flops_per_element);
}

gcost_work *gcost_add_reduce(gcost_node *node, gcost_rows rows, int flops_per_element)
{
    return add_rows(node, GCOST_WORK_REDUCE, rows, flops_per_element);
}

gcost_work *gcost_add_map(gcost_node *node, gcost_dim elements, int operands, int flops_per_element,
                          unsigned traits)
{
    gcost_work *work = gcost_add_work(node, GCOST_WORK_ELEMENTWISE);
    work->traits = traits;
    work->other_flops = gcost_times(elements, flops_per_element);
    work->read = gcost_times(elements, operands);
    work->written = elements;
    return work;
}

gcost_work *gcost_with_bias(gcost_work *work, bool biased)
{
    if (biased) {
        work->traits |= GCOST_BIASED;
        work->other_flops = gcost_add(work->other_flops, work->written);
    }
    return work;
}

static gcost_work *add_by_output(gcost_node *node, gcost_work_class kind)
{
    gcost_work *work = gcost_add_work(node, kind);
    work->other_flops = gcost_times(gcost_elements(node->out[0]), node->rules->flops);
    return work;
}

void gcost_elementwise_work(gcost_node *node)
{
    add_by_output(node, GCOST_WORK_ELEMENTWISE);
}

/* A slice or a lookup reads only what it writes, however large its source. */
static void read_no_more_than_written(gcost_work *work)
{
    if (gcost_is_known(work->written) &&
        (!gcost_is_known(work->read) || work->read.size > work->written.size))
        work->read = work->written;
}

void gcost_copy_work(gcost_node *node)
{
    read_no_more_than_written(add_by_output(node, GCOST_WORK_COPY));
}

void gcost_gather_work(gcost_node *node)
{
    read_no_more_than_written(add_by_output(node, GCOST_WORK_GATHER));
}

void gcost_pool_work(gcost_node *node)
{
    gcost_add_pool(node, node->geometry);
}

void gcost_norm_work(gcost_node *node)
{
    gcost_add_norm(node, *(const gcost_rows *)node->geometry, node->rules->flops);
}

void gcost_reduce_work(gcost_node *node)
{
    gcost_add_reduce(node, *(const gcost_rows *)node->geometry, node->rules->flops);
}
