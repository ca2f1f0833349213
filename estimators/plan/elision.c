/* Nodes that have no primitive of their own: views, folded constants and needless casts. */
#include "estimators/plan/builder.h"
#include "estimators/plan/strides.h"

/* A runtime without strided views copies where PyTorch would permute or slice. */
static void add_view(gcost_plan_builder *b, const gcost_node *node, const gcost_tensor *out)
{
    const gcost_tensor *in = node->in_count ? node->in[0] : NULL;
    if (!in || !out->base || out->base != (in->base ? in->base : in))
        return;
    gcost_plan_buffer *buffer = gcost_buffer_of(b, in);
    const bool permutes = gcost_permutes(in, out);
    if (!gcost_plans_with(b->planner, GCOST_STRIDED_VIEWS) && !buffer->constant &&
        (permutes || gcost_distinct_elements(out) < gcost_distinct_elements(in))) {
        const gcost_primitive served = {.node = node, .runs = gcost_size_of(node->runs)};
        const gcost_operand from = {buffer, gcost_distinct_elements(out), out};
        buffer = gcost_add_conversion(b->planner, &served, from, buffer->dtype);
        if (buffer->writer) /* an exporter makes it an operator, with a call of its own */
            buffer->writer->added = false;
        if (buffer->writer && permutes && gcost_moves_last_axis(in, out))
            buffer->writer->access = GCOST_ACCESS_TRANSPOSED;
    }
    gcost_bind_buffer(b, out, buffer);
}

static bool folds_constants(const gcost_planner *planner)
{
    return gcost_plans_with(planner, GCOST_FOLDS_CONSTANTS) || planner->runs_source;
}

/* A TensorRT engine is built for given shapes, and in PyTorch sizes are plain numbers. */
static bool is_folded(const gcost_planner *planner, const gcost_tensor *tensor)
{
    const unsigned varying = gcost_plans_with(planner, GCOST_FOLDS_SIZES) ? 0 : GCOST_FROM_SHAPE;
    return folds_constants(planner) && !(tensor->origin & (GCOST_FROM_DATA | varying));
}

static void add_views(gcost_plan_builder *b, const gcost_node *node)
{
    const bool folded = !node->out_count || is_folded(b->planner, node->out[0]);
    if (!folded && node->first_descendant == node->id && node->out[0]->kind != GCOST_NUMBER)
        b->planner->views += gcost_size_of(node->runs);
    for (size_t i = 0; i < node->out_count; i++) {
        add_view(b, node, node->out[i]);
        for (size_t j = 0; j < node->out[i]->item_count; j++)
            add_view(b, node, node->out[i]->items[j]);
    }
}

/* Weights that stay quantized through a copy or a dequantization: their reader fetches the codes,
 * the scales and the zero points. */
static gcost_plan_buffer *still_quantized(gcost_plan_builder *b, const gcost_node *node,
                                          const gcost_plan_buffer *codes)
{
    const gcost_work *work = &node->work[0];
    gcost_plan_buffer *buffer =
        gcost_new_buffer(b, codes->dtype, gcost_size_of(work->written), true);
    buffer->value_bytes = gcost_buffer_bytes(codes, 1);
    for (size_t i = 0; i < work->operand_count && buffer->elements > 0; i++) {
        const gcost_work_operand *scale = &work->operands[i];
        if (scale->role == GCOST_ROLE_SCALE)
            buffer->value_bytes +=
                gcost_buffer_bytes(gcost_buffer_of(b, node->reads.at[scale->read]),
                                   gcost_size_of(scale->values)) /
                buffer->elements;
    }
    return buffer;
}

/* Whether the node leaves no kernel, and its result is then its input's buffer or a constant. */
static bool vanishes(gcost_plan_builder *b, const gcost_node *node)
{
    const gcost_planner *planner = b->planner;
    const gcost_work *work = &node->work[0];
    const gcost_tensor *in = node->reads.count ? node->reads.at[0] : NULL, *out = node->out[0];
    const bool alone = node->work_count == 1 && in && work->operand_count;
    const bool dequantizes = alone && work->traits & GCOST_QUANTIZATION &&
                             gcost_is_narrow(in->dtype) && gcost_dtype_is_float(out->dtype);
    if (is_folded(b->planner, out)) {
        if (alone && (dequantizes || work->kind == GCOST_WORK_COPY) &&
            gcost_is_narrow(gcost_operand_buffer(b, in, work->operands)->dtype))
            gcost_bind_results(b, node, still_quantized(b, node, gcost_buffer_of(b, in)));
        return true;
    }
    const bool recasts = alone && work->traits & GCOST_CAST &&
                         gcost_buffer_of(b, in)->dtype == gcost_held_as(b->planner, out->dtype);
    const bool repacks = alone && !gcost_plans_with(planner, GCOST_STRIDED_VIEWS) && in->strides &&
                         gcost_kernel_class_of(work) == GCOST_KERNEL_COPY &&
                         gcost_size_of(work->written) == gcost_distinct_elements(in);
    /* A compiler such as Inductor expands a stored narrow weight inside the product that reads it.
     */
    const bool fuses =
        gcost_plans_with(planner, GCOST_FUSES_QUANTIZATION) ||
        (gcost_plans_with(planner, GCOST_EXPANDS_WEIGHTS_INLINE) && alone && gcost_is_constant(in));
    const bool needless = planner->dequantizes && in &&
                          node->work[node->work_count - 1].traits & GCOST_QUANTIZATION &&
                          gcost_dim_is(gcost_node_macs(node), 0);
    if (!recasts && !repacks && !needless && !(dequantizes && fuses))
        return false;
    gcost_plan_buffer *from =
        alone ? gcost_operand_buffer(b, in, work->operands) : gcost_buffer_of(b, in);
    const bool stored =
        dequantizes && from->constant && !from->writer && gcost_is_narrow(from->dtype);
    gcost_bind_results(b, node, stored ? still_quantized(b, node, from) : from);
    return true;
}

/* Whether it is the product of a weight's scale and the one that dynamic quantization has found. */
static bool is_joint_scale(const gcost_tensor *tensor)
{
    const gcost_node *node = tensor->producer;
    for (size_t i = 0; node && node->reads.count == 2 && i < 2; i++) {
        const gcost_node *finder = node->reads.at[i]->producer;
        if (finder && finder->work_count && node->reads.at[i] != finder->out[0] &&
            finder->work[finder->work_count - 1].traits & GCOST_QUANTIZATION &&
            gcost_is_constant(node->reads.at[!i]) && gcost_dim_is(gcost_node_macs(node), 0))
            return true;
    }
    return false;
}

/* Floats need neither that scale nor the multiplication by it. */
static bool drops_rescaling(gcost_plan_builder *b, const gcost_node *node)
{
    if (!b->planner->dequantizes || node->reads.count != 2 ||
        node->work[0].kind != GCOST_WORK_ELEMENTWISE)
        return false;
    for (size_t i = 0; i < 2; i++) {
        if (is_joint_scale(node->reads.at[i])) {
            gcost_bind_results(b, node, gcost_buffer_of(b, node->reads.at[!i]));
            return true;
        }
    }
    return is_joint_scale(node->out[0]);
}

/* Arithmetic on sizes stays on the host, whatever operators spell it. */
static bool computes_sizes(const gcost_node *node)
{
    enum { MOST_SIZES = 64 };
    const gcost_tensor *out = node->out[0];
    const gcost_dim elements = gcost_elements(out);
    return !(out->origin & (GCOST_FROM_DATA | GCOST_FROM_UNKNOWN)) &&
           out->origin & GCOST_FROM_SHAPE && gcost_is_known(elements) &&
           elements.size <= MOST_SIZES;
}

static bool only_views(const gcost_node *node)
{
    for (size_t i = 0; i < node->work_count; i++)
        if (node->work[i].kind != GCOST_WORK_VIEW)
            return false;
    return true;
}

bool gcost_elide_node(gcost_plan_builder *b, const gcost_node *node)
{
    if (!only_views(node) && !(folds_constants(b->planner) && computes_sizes(node)))
        return drops_rescaling(b, node) || vanishes(b, node);
    add_views(b, node);
    return true;
}
