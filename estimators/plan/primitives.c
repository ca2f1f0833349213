/* Turns a graph's nodes into primitives. */
#include "estimators/plan/primitives.h"

#include "estimators/plan/spell_out.h"
#include "estimators/plan/strides.h"

#include <math.h>

enum { QUANTIZING_FLOPS = 3 }; /* for each element: scale, round and clip */

typedef struct {
    gcost_planner *planner;
    gcost_plan_buffer **buffers; /* by tensor id */
    gcost_plan_buffer spare;     /* stands in once memory has run out */
} builder;

gcost_kernel_class gcost_kernel_class_of(const gcost_work *work)
{
    if (work->traits & GCOST_SEQUENTIAL)
        return GCOST_KERNEL_SEQUENTIAL;
    switch (work->kind) {
    case GCOST_WORK_MATMUL:
        return gcost_size_of(work->matmul.batch) > 1 ? GCOST_KERNEL_BATCHED_MATMUL
                                                     : GCOST_KERNEL_MATMUL;
    case GCOST_WORK_CONV:
        if (work->window->groups > 1)
            return work->window->groups == work->window->in_channels.size
                       ? GCOST_KERNEL_DEPTHWISE_CONV
                       : GCOST_KERNEL_GROUPED_CONV;
        return gcost_dim_is(gcost_window_taps(work->window), 1) ? GCOST_KERNEL_POINTWISE_CONV
                                                                : GCOST_KERNEL_CONV;
    case GCOST_WORK_ATTENTION:
        return GCOST_KERNEL_ATTENTION;
    case GCOST_WORK_RECURRENT:
        return GCOST_KERNEL_RECURRENT;
    case GCOST_WORK_NORM:
        return work->traits & GCOST_SOFTMAX      ? GCOST_KERNEL_SOFTMAX
               : work->traits & GCOST_GROUP_NORM ? GCOST_KERNEL_GROUP_NORM
                                                 : GCOST_KERNEL_LAYER_NORM;
    case GCOST_WORK_REDUCE:
        return GCOST_KERNEL_REDUCE;
    case GCOST_WORK_POOL:
        return gcost_dim_is(gcost_window_outputs(work->window), 1) ? GCOST_KERNEL_REDUCE
                                                                   : GCOST_KERNEL_POOL;
    case GCOST_WORK_ELEMENTWISE:
        return work->traits & GCOST_AFFINE ? GCOST_KERNEL_BATCH_NORM : GCOST_KERNEL_ELEMENTWISE;
    case GCOST_WORK_GATHER:
        return GCOST_KERNEL_GATHER;
    default:
        return work->traits & GCOST_CONCAT ? GCOST_KERNEL_CONCAT : GCOST_KERNEL_COPY;
    }
}

static const gcost_format_info *format_of(const gcost_planner *planner)
{
    return &gcost_formats[planner->graph->model->format];
}

static gcost_plan_buffer **slot_of(builder *b, const gcost_tensor *tensor)
{
    const gcost_tensors *all = &b->planner->graph->tensors;
    return tensor->id < all->count && all->at[tensor->id] == tensor ? &b->buffers[tensor->id]
                                                                    : NULL;
}

static void bind(builder *b, const gcost_tensor *tensor, gcost_plan_buffer *buffer)
{
    gcost_plan_buffer **slot = slot_of(b, tensor);
    if (slot)
        *slot = buffer;
}

/* A failure shows in the plan's arena too, which is the one that every loop checks. */
static void *new_scratch(gcost_planner *planner, size_t size)
{
    void *memory = gcost_arena_array(&planner->scratch, 1, size);
    planner->arena->failed |= !memory;
    return memory;
}

static void add_operand(gcost_planner *planner, gcost_primitive *primitive, gcost_operand operand)
{
    planner->arena->failed |= !gcost_push(&planner->scratch, &primitive->operands, operand);
}

static gcost_plan_buffer *new_buffer(builder *b, gcost_dtype dtype, double elements, bool constant)
{
    gcost_plan_buffer *buffer = new_scratch(b->planner, sizeof *buffer);
    if (!buffer)
        return &b->spare;
    *buffer = (gcost_plan_buffer){.dtype = dtype, .elements = elements, .constant = constant};
    return buffer;
}

static gcost_plan_buffer *buffer_of(builder *b, const gcost_tensor *tensor)
{
    gcost_plan_buffer **slot = slot_of(b, tensor);
    if (slot && *slot)
        return *slot;
    const gcost_tensor *owner = tensor->base ? tensor->base : tensor;
    slot = slot_of(b, owner);
    if (slot && *slot)
        return *slot;
    gcost_plan_buffer *buffer =
        new_buffer(b, gcost_held_as(b->planner, owner->dtype), gcost_size_of(gcost_elements(owner)),
                   !(owner->origin & (GCOST_FROM_DATA | GCOST_FROM_UNKNOWN)));
    bind(b, owner, buffer);
    return buffer;
}

/* Only the operator that reads an input or a weight tells that it is packed, or a KV cache. */
static gcost_plan_buffer *operand_buffer(builder *b, const gcost_tensor *tensor,
                                         const gcost_work_operand *operand)
{
    gcost_plan_buffer *buffer = buffer_of(b, tensor);
    if (buffer->writer)
        return buffer;
    if (operand->role == GCOST_ROLE_CACHE)
        buffer->dtype = gcost_cache_held_as(b->planner, tensor->dtype);
    if (operand->format) {
        buffer->dtype = gcost_held_as(b->planner, operand->format->dtype);
        buffer->elements = fmax(buffer->elements, gcost_size_of(operand->values));
        buffer->value_bytes =
            gcost_is_narrow(buffer->dtype) ? gcost_bytes_per_value(operand->format) : 0;
    }
    return buffer;
}

static void bind_outputs(builder *b, const gcost_node *node, gcost_plan_buffer *buffer)
{
    for (size_t i = 0; i < node->out_count; i++) {
        bind(b, node->out[i], buffer);
        for (size_t j = 0; j < node->out[i]->item_count; j++)
            bind(b, node->out[i]->items[j], buffer);
    }
}

static void append(gcost_planner *planner, gcost_primitive *primitive)
{
    primitive->order = primitive->last = planner->list.count;
    primitive->chief = primitive;
    primitive->result->writer = primitive;
    primitive->extent = primitive->result->elements;
    for (size_t i = 0; i < primitive->operands.count; i++) {
        gcost_plan_buffer *buffer = primitive->operands.at[i].buffer;
        buffer->readers += buffer->last_reader != primitive;
        buffer->last_reader = primitive;
        if (!buffer->constant)
            primitive->extent = fmax(primitive->extent, primitive->operands.at[i].elements);
    }
    (void)gcost_push(planner->arena, &planner->list, primitive);
}

gcost_plan_buffer *gcost_add_conversion(gcost_planner *planner, const gcost_primitive *served,
                                        gcost_operand from, gcost_dtype to)
{
    gcost_primitive *primitive = new_scratch(planner, sizeof *primitive);
    gcost_plan_buffer *result = new_scratch(planner, sizeof *result);
    if (!primitive || !result)
        return from.buffer;
    const bool casts = to != from.buffer->dtype;
    *result = (gcost_plan_buffer){
        .dtype = to, .elements = from.elements, .constant = from.buffer->constant};
    *primitive =
        (gcost_primitive){.node = served->node,
                          .kind = casts ? GCOST_KERNEL_ELEMENTWISE : GCOST_KERNEL_COPY,
                          .traits = !casts                ? 0
                                    : gcost_is_narrow(to) ? GCOST_CAST | GCOST_QUANTIZATION
                                                          : GCOST_CAST,
                          .dtype = from.buffer->dtype,
                          .access = casts ? GCOST_ACCESS_MIXED : GCOST_ACCESS_STRIDED,
                          .added = true,
                          .result = result,
                          .flops = gcost_is_narrow(to) ? QUANTIZING_FLOPS * from.elements : 0,
                          .runs = served->runs};
    add_operand(planner, primitive, from);
    append(planner, primitive);
    return result;
}

static void note_certainty(gcost_planner *planner, gcost_dim dim)
{
    const gcost_certainty certainty = gcost_is_known(dim) ? dim.certainty : GCOST_UNKNOWN;
    planner->certainty = certainty < planner->certainty ? certainty : planner->certainty;
}

static bool is_sized(gcost_planner *planner, const gcost_work *work)
{
    const gcost_dim sizes[] = {work->macs, work->other_flops, work->read, work->written};
    bool known = true;
    for (size_t i = 0; i < GCOST_COUNT_OF(sizes); i++) {
        note_certainty(planner, sizes[i]);
        known &= gcost_is_known(sizes[i]);
    }
    return known;
}

/* A runtime without strided views copies where PyTorch would permute or slice. */
static void add_view(builder *b, const gcost_node *node, const gcost_tensor *out)
{
    const gcost_tensor *in = node->in_count ? node->in[0] : NULL;
    if (!in || !out->base || out->base != (in->base ? in->base : in))
        return;
    gcost_plan_buffer *buffer = buffer_of(b, in);
    const bool permutes = gcost_permutes(in, out);
    if (!gcost_plans_with(b->planner, GCOST_STRIDED_VIEWS) && !buffer->constant &&
        (permutes || gcost_distinct_elements(out) < gcost_distinct_elements(in))) {
        const gcost_primitive served = {.node = node, .runs = gcost_size_of(node->runs)};
        const gcost_operand from = {buffer, gcost_distinct_elements(out), out};
        buffer = gcost_add_conversion(b->planner, &served, from, buffer->dtype);
        if (buffer->writer && permutes && gcost_moves_last_axis(in, out))
            buffer->writer->access = GCOST_ACCESS_TRANSPOSED;
    }
    bind(b, out, buffer);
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

static void add_views(builder *b, const gcost_node *node)
{
    const gcost_tensor *first = node->out_count ? node->out[0] : NULL;
    const bool folded = !first || is_folded(b->planner, first);
    if (!folded && node->first_descendant == node->id && first->kind != GCOST_NUMBER)
        b->planner->views += gcost_size_of(node->runs);
    for (size_t i = 0; i < node->out_count; i++) {
        add_view(b, node, node->out[i]);
        for (size_t j = 0; j < node->out[i]->item_count; j++)
            add_view(b, node, node->out[i]->items[j]);
    }
}

/* Weights that stay quantized through a copy or a dequantization: their reader fetches the codes,
 * the scales and the zero points. */
static gcost_plan_buffer *still_quantized(builder *b, const gcost_node *node,
                                          const gcost_plan_buffer *codes)
{
    const gcost_work *work = &node->work[0];
    gcost_plan_buffer *buffer = new_buffer(b, codes->dtype, gcost_size_of(work->written), true);
    buffer->value_bytes = gcost_buffer_bytes(codes, 1);
    for (size_t i = 0; i < work->operand_count && buffer->elements > 0; i++) {
        const gcost_work_operand *scale = &work->operands[i];
        if (scale->role == GCOST_ROLE_SCALE)
            buffer->value_bytes += gcost_buffer_bytes(buffer_of(b, node->reads.at[scale->read]),
                                                      gcost_size_of(scale->values)) /
                                   buffer->elements;
    }
    return buffer;
}

/* Whether the node leaves no kernel, and its result is then its input's buffer or a constant. */
static bool vanishes(builder *b, const gcost_node *node)
{
    const gcost_planner *planner = b->planner;
    const gcost_work *work = &node->work[0];
    const gcost_tensor *in = node->reads.count ? node->reads.at[0] : NULL, *out = node->out[0];
    const bool alone = node->work_count == 1 && in && work->operand_count;
    const bool dequantizes = alone && work->traits & GCOST_QUANTIZATION &&
                             gcost_is_narrow(in->dtype) && gcost_dtype_is_float(out->dtype);
    if (is_folded(b->planner, out)) {
        if (alone && (dequantizes || work->kind == GCOST_WORK_COPY) &&
            gcost_is_narrow(operand_buffer(b, in, work->operands)->dtype))
            bind_outputs(b, node, still_quantized(b, node, buffer_of(b, in)));
        return true;
    }
    const bool recasts = alone && work->traits & GCOST_CAST &&
                         buffer_of(b, in)->dtype == gcost_held_as(b->planner, out->dtype);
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
    gcost_plan_buffer *from = alone ? operand_buffer(b, in, work->operands) : buffer_of(b, in);
    const bool stored =
        dequantizes && from->constant && !from->writer && gcost_is_narrow(from->dtype);
    bind_outputs(b, node, stored ? still_quantized(b, node, from) : from);
    return true;
}

/* The work says how much is read, and the operands say from where. A contraction's constants are
 * read as they are listed. */
static void scale_operands(gcost_primitive *primitive)
{
    const bool contracts = gcost_contracts(primitive->kind);
    bool weighted = false;
    double listed = 0;
    for (size_t i = 0; i < primitive->operands.count; i++) {
        const gcost_operand *operand = &primitive->operands.at[i];
        weighted |= contracts && gcost_is_constant_weight(operand);
        listed += contracts && operand->buffer->constant ? 0 : operand->elements;
    }
    const double wanted = gcost_size_of(primitive->work->read) -
                          (weighted ? gcost_size_of(primitive->work->weights) : 0);
    const bool grows = contracts || !primitive->operands.count || !primitive->operands.at[0].tensor;
    const bool shrinks = primitive->kind != GCOST_KERNEL_BATCH_NORM && wanted < 0.9 * listed;
    for (size_t i = 0; listed > 0 && (grows || shrinks) && i < primitive->operands.count; i++)
        if (!contracts || !primitive->operands.at[i].buffer->constant)
            primitive->operands.at[i].elements *= wanted / listed;
}

/* The copy that a kernel makes of an operand that it cannot read as it lies. */
static void add_staging(builder *b, gcost_primitive *next, const gcost_work *work)
{
    gcost_operand *staged = NULL;
    for (size_t i = 0; i < next->operands.count && !staged; i++)
        if (next->operands.at[i].tensor == next->node->reads.at[work->operands[0].read])
            staged = &next->operands.at[i];
    if (!staged || !gcost_plans_with(b->planner, GCOST_STRIDED_VIEWS))
        return;
    if (b->planner->graph->channels_last && !staged->tensor->producer)
        return; /* the model's input comes in that format */
    const bool transposes =
        gcost_last_axis_is_inner(staged->tensor) != gcost_last_axis_is_inner(next->node->out[0]);
    gcost_plan_buffer *copy =
        gcost_add_conversion(b->planner, next, *staged, staged->buffer->dtype);
    if (b->planner->arena->failed)
        return;
    copy->elements = copy->writer->extent = gcost_size_of(work->written);
    copy->writer->access = transposes ? GCOST_ACCESS_TRANSPOSED : GCOST_ACCESS_STRIDED;
    *staged = (gcost_operand){copy, copy->elements, NULL, staged->role};
}

static gcost_access access_of(const gcost_primitive *primitive)
{
    const gcost_tensor *out = primitive->node->out[0];
    gcost_access access = GCOST_ACCESS_DENSE;
    for (size_t i = 0; i < primitive->operands.count; i++) {
        const gcost_operand *operand = &primitive->operands.at[i];
        if (!operand->tensor || operand->elements <= 1 ||
            (operand->buffer->constant && primitive->kind != GCOST_KERNEL_ELEMENTWISE))
            continue;
        const bool whole = operand->elements >= primitive->result->elements;
        gcost_access own = gcost_access_between(operand->tensor, out, primitive->traits);
        if (primitive->kind == GCOST_KERNEL_ELEMENTWISE && !whole)
            own = GCOST_ACCESS_STRIDED;
        if (own == GCOST_ACCESS_DENSE && operand->buffer->dtype != primitive->result->dtype)
            own = GCOST_ACCESS_MIXED;
        access = own > access ? own : access;
    }
    return access;
}

/* An exporter writes zeros for a convolution that has no bias. */
static bool has_bias(const gcost_planner *planner, const gcost_primitive *primitive)
{
    bool made_up = false;
    for (size_t i = 0; planner->runs_source && i < primitive->operands.count; i++) {
        const gcost_tensor *in = primitive->operands.at[i].tensor;
        made_up |= primitive->operands.at[i].role == GCOST_ROLE_BIAS && in &&
                   !(in->origin & GCOST_FROM_WEIGHT) && in->values && in->form == GCOST_FILL;
    }
    return primitive->traits & GCOST_BIASED && !made_up;
}

/* cuDNN and plain cuBLAS leave the bias to a broadcast addition. PyTorch's own depthwise kernel
 * does not. */
static gcost_plan_buffer *add_bias(gcost_planner *planner, const gcost_primitive *conv)
{
    const bool apart = gcost_convolves(conv->kind)
                           ? gcost_plans_with(planner, GCOST_SEPARATE_CONV_BIAS) &&
                                 (conv->kind != GCOST_KERNEL_DEPTHWISE_CONV || conv->channels_last)
                           : conv->kind == GCOST_KERNEL_MATMUL &&
                                 gcost_plans_with(planner, GCOST_SEPARATE_MATMUL_BIAS);
    if (!apart || !has_bias(planner, conv))
        return conv->result;
    const gcost_operand from = {conv->result, conv->result->elements, NULL};
    gcost_plan_buffer *sum = gcost_add_conversion(planner, conv, from, conv->result->dtype);
    sum->writer->kind = GCOST_KERNEL_ELEMENTWISE;
    sum->writer->traits = GCOST_SUM;
    sum->writer->flops = sum->elements;
    return sum;
}

/* The records from `staging` up to `work` copy its operands, after any casts. */
static gcost_plan_buffer *add_primitive(builder *b, gcost_primitive *primitive,
                                        const gcost_work *staging, const gcost_work *work,
                                        bool last)
{
    gcost_planner *planner = b->planner;
    const gcost_node *node = primitive->node;
    const gcost_tensor *image =
        work->kind == GCOST_WORK_CONV || !node->reads.count ? node->out[0] : node->reads.at[0];
    primitive->work = work;
    primitive->kind = gcost_kernel_class_of(work);
    primitive->traits = work->traits;
    primitive->macs = gcost_size_of(work->macs);
    primitive->flops = gcost_size_of(work->other_flops);
    primitive->channels_last = gcost_plans_with(planner, GCOST_CHOOSES_LAYOUT) ||
                               gcost_is_channels_last(image) ||
                               (planner->channels_last && !format_of(planner)->has_strides);
    /* PyTorch's fused kernels take operands of rank 4 alone. */
    primitive->unfused = primitive->kind == GCOST_KERNEL_ATTENTION &&
                         gcost_plans_with(planner, GCOST_ATTENTION_NEEDS_RANK_4) &&
                         node->work_count == 1 && !format_of(planner)->spells_out &&
                         image->shape->rank != 4;
    /* ONNX Runtime folds constants before it learns the type that a cast takes from the data. */
    for (size_t i = 0;
         gcost_plans_with(planner, GCOST_FOLDS_BEFORE_TYPING) && i < node->reads.count; i++)
        primitive->late_weights |=
            gcost_is_constant(node->reads.at[i]) && node->reads.at[i]->origin & GCOST_FROM_TYPE;

    primitive->result = new_buffer(b, last ? node->out[0]->dtype : work->dtype,
                                   gcost_size_of(work->written), gcost_is_constant(node->out[0]));
    scale_operands(primitive);
    gcost_choose_types(planner, primitive);
    for (; staging < work; staging++)
        add_staging(b, primitive, staging);
    primitive->access = access_of(primitive);
    append(planner, primitive);
    return add_bias(planner, primitive);
}

/* A node's later primitives also read what the one before wrote. */
static void add_operands(builder *b, gcost_primitive *primitive, const gcost_work *work,
                         gcost_plan_buffer *previous)
{
    if (previous)
        add_operand(b->planner, primitive, (gcost_operand){previous, previous->elements, NULL});
    for (size_t i = 0; i < work->operand_count; i++) {
        const gcost_work_operand *operand = &work->operands[i];
        const gcost_tensor *in = primitive->node->reads.at[operand->read];
        if (in->kind == GCOST_TENSOR)
            add_operand(b->planner, primitive,
                        (gcost_operand){operand_buffer(b, in, operand),
                                        gcost_size_of(operand->values), in, operand->role});
    }
}

/* Whether the runtime gets this node's attention as an exporter spells it out, and leaves it so. */
static bool splits_attention(const gcost_planner *planner, const gcost_node *node)
{
    const gcost_work *work = &node->work[node->work_count - 1];
    return work->kind == GCOST_WORK_ATTENTION &&
           gcost_plans_with(planner, GCOST_EXPORTS_ATTENTION) && !format_of(planner)->spells_out &&
           !gcost_fuses_attention(planner, gcost_held_as(planner, work->dtype),
                                  work->traits & GCOST_MASKED);
}

static void add_node(builder *b, const gcost_node *node)
{
    const gcost_work *work = node->work, *end = work + node->work_count;
    if (splits_attention(b->planner, node)) {
        size_t count = 0;
        work = gcost_spell_out_attention(b->planner->arena, node->work, node->work_count, &count);
        end = work + count;
    }
    const gcost_work *staging = work;
    while (work->traits & GCOST_STAGING && is_sized(b->planner, work))
        work++;
    gcost_plan_buffer *result = NULL;
    for (; work < end; staging = ++work) {
        if (work->kind == GCOST_WORK_VIEW || !is_sized(b->planner, work))
            continue;
        gcost_primitive *primitive = new_scratch(b->planner, sizeof *primitive);
        if (!primitive)
            return;
        *primitive =
            (gcost_primitive){.node = node, .runs = gcost_size_of(node->runs), .added = result};
        add_operands(b, primitive, work, result);
        result = add_primitive(b, primitive, staging, work, work + 1 == end);
    }
    if (result)
        bind_outputs(b, node, result);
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

void gcost_find_primitives(gcost_planner *planner)
{
    const gcost_graph *graph = planner->graph;
    builder b = {planner,
                 gcost_new_array(planner->arena, gcost_plan_buffer *, graph->tensors.count + 1)};
    planner->certainty = GCOST_EXACT;
    for (size_t i = 0; i < graph->nodes.count && !planner->arena->failed; i++) {
        const gcost_node *node = graph->nodes.at[i];
        if (!node->live || !(node->counts & GCOST_COUNTS_FLOPS) || gcost_dim_is(node->runs, 0))
            continue;
        if (!node->known) {
            planner->certainty = GCOST_UNKNOWN;
        } else if (only_views(node) || (folds_constants(planner) && computes_sizes(node))) {
            add_views(&b, node);
        } else if (!vanishes(&b, node)) {
            note_certainty(planner, node->runs);
            add_node(&b, node);
        }
    }
    for (size_t i = 0; i < graph->outputs.count && !planner->arena->failed; i++)
        buffer_of(&b, graph->outputs.at[i])->returned = true;
}
