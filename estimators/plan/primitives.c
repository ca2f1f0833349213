/* Turns a graph's nodes into primitives. */
#include "estimators/plan/builder.h"
#include "estimators/plan/eager.h"
#include "estimators/plan/spell_out.h"
#include "estimators/plan/strides.h"
#include "ir/description.h"
#include "ir/eager.h"

/* Assumed: a record that reads less than this share of its operands reads a part of each, as a
 * gather does. */
static const double partial_read_share = 0.9;

enum { FUSED_ATTENTION_RANK = 4 }; /* of the operands that PyTorch's fused kernels take */

static const gcost_format_info *format_of(const gcost_planner *planner)
{
    return gcost_format_of(planner->graph->model);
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
    const bool grows = contracts || primitive->work->task == GCOST_TASK_UPDATE ||
                       !primitive->operands.count || !primitive->operands.at[0].tensor;
    const bool shrinks =
        primitive->kind != GCOST_KERNEL_BATCH_NORM && wanted < partial_read_share * listed;
    for (size_t i = 0; listed > 0 && (grows || shrinks) && i < primitive->operands.count; i++)
        if (!contracts || !primitive->operands.at[i].buffer->constant)
            primitive->operands.at[i].elements *= wanted / listed;
}

/* The copy that a kernel makes of an operand that it cannot read as it lies. */
static void add_staging(gcost_plan_builder *b, gcost_primitive *next, const gcost_work *work)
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
bool gcost_adds_bias_apart(const gcost_planner *planner, const gcost_primitive *contraction)
{
    return gcost_convolves(contraction->kind)
               ? gcost_plans_with(planner, GCOST_SEPARATE_CONV_BIAS) &&
                     (contraction->kind != GCOST_KERNEL_DEPTHWISE_CONV ||
                      contraction->channels_last)
               : contraction->kind == GCOST_KERNEL_MATMUL &&
                     gcost_plans_with(planner, GCOST_SEPARATE_MATMUL_BIAS);
}

static gcost_plan_buffer *add_bias(gcost_planner *planner, const gcost_primitive *conv)
{
    if (!gcost_adds_bias_apart(planner, conv) || !has_bias(planner, conv))
        return conv->result;
    const gcost_operand from = {conv->result, conv->result->elements, NULL};
    gcost_plan_buffer *sum = gcost_add_conversion(planner, conv, from, conv->result->dtype);
    sum->writer->kind = GCOST_KERNEL_ELEMENTWISE;
    sum->writer->traits = GCOST_SUM;
    sum->writer->flops = sum->elements;
    return sum;
}

/* The records from `staging` up to `work` copy its operands, after any casts. */
static gcost_plan_buffer *add_primitive(gcost_plan_builder *b, gcost_primitive *primitive,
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
    primitive->channels_last =
        gcost_plans_with(planner, GCOST_CHOOSES_LAYOUT) || gcost_is_channels_last(image) ||
        (planner->channels_last &&
         (!format_of(planner)->has_strides || work->task == GCOST_TASK_WEIGHT_GRADIENT));
    /* A built layer splits its heads off by itself, so its own rank says nothing. */
    primitive->unfused = primitive->kind == GCOST_KERNEL_ATTENTION &&
                         gcost_plans_with(planner, GCOST_ATTENTION_NEEDS_RANK_4) &&
                         node->work_count == 1 && !format_of(planner)->spells_out &&
                         !planner->graph->model->description && !node->training &&
                         image->shape->rank != FUSED_ATTENTION_RANK;
    /* ONNX Runtime folds constants before it learns the type that a cast takes from the data. */
    for (size_t i = 0;
         gcost_plans_with(planner, GCOST_FOLDS_BEFORE_TYPING) && i < node->reads.count; i++)
        primitive->late_weights |=
            gcost_is_constant(node->reads.at[i]) && node->reads.at[i]->origin & GCOST_FROM_TYPE;

    primitive->result =
        gcost_new_buffer(b, last ? node->out[0]->dtype : work->dtype, gcost_size_of(work->written),
                         gcost_is_constant(node->out[0]));
    scale_operands(primitive);
    gcost_choose_types(planner, primitive);
    for (; staging < work; staging++)
        add_staging(b, primitive, staging);
    primitive->access = access_of(primitive);
    gcost_append_primitive(planner, primitive);
    return add_bias(planner, primitive);
}

/* A node's later primitives also read what the one before wrote. */
static void add_operands(gcost_plan_builder *b, gcost_primitive *primitive, const gcost_work *work,
                         gcost_plan_buffer *previous)
{
    if (previous)
        gcost_add_operand(b->planner, primitive,
                          (gcost_operand){previous, previous->elements, NULL});
    for (size_t i = 0; i < work->operand_count; i++) {
        const gcost_work_operand *operand = &work->operands[i];
        const gcost_tensor *in = primitive->node->reads.at[operand->read];
        if (in->kind == GCOST_TENSOR)
            gcost_add_operand(b->planner, primitive,
                              (gcost_operand){gcost_operand_buffer(b, in, operand),
                                              gcost_size_of(operand->values), in, operand->role});
    }
}

/* To a runtime that fuses a fixed mask, only one that comes from the inputs counts. An encoder of
 * text is exported with one, though its config does not say so. */
static bool has_varying_mask(const gcost_planner *planner, const gcost_node *node,
                             const gcost_work *work)
{
    const gcost_description *description = planner->graph->model->description;
    if (description && description->arrangement == GCOST_ENCODER && !description->main.signal_rank)
        return true;
    bool varies = !gcost_plans_with(planner, GCOST_FUSES_FIXED_MASKS);
    for (size_t i = 0; i < work->operand_count; i++)
        varies |= work->operands[i].role == GCOST_ROLE_MASK &&
                  node->reads.at[work->operands[i].read]->origin & GCOST_FROM_DATA;
    return varies && work->traits & GCOST_MASKED;
}

/* Whether the runtime gets this node's attention as an exporter spells it out, and leaves it so. */
static bool splits_attention(const gcost_planner *planner, const gcost_node *node)
{
    const gcost_work *work = &node->work[node->work_count - 1];
    return work->kind == GCOST_WORK_ATTENTION &&
           gcost_plans_with(planner, GCOST_EXPORTS_ATTENTION) && !format_of(planner)->spells_out &&
           !gcost_fuses_attention(planner, gcost_held_as(planner, work->dtype),
                                  has_varying_mask(planner, node, work));
}

static void add_node(gcost_plan_builder *b, const gcost_node *node)
{
    const gcost_work *work = node->work;
    const bool eager = gcost_runs_eagerly(b->planner, node);
    size_t count = node->work_count;
    if (eager)
        work = gcost_eager_records(b->planner, node, &count);
    if (eager ? node->eager->unfused : splits_attention(b->planner, node))
        work = gcost_spell_out_attention(b->planner->arena, work, count, &count);
    const gcost_work *const end = work + count;
    const gcost_work *staging = work;
    while (work->traits & GCOST_STAGING && is_sized(b->planner, work))
        work++;
    gcost_plan_buffer *result = NULL;
    for (; work < end; staging = ++work) {
        if (work->kind == GCOST_WORK_VIEW || !is_sized(b->planner, work))
            continue;
        gcost_primitive *primitive = gcost_new_scratch(b->planner, sizeof *primitive);
        if (!primitive)
            return;
        *primitive = (gcost_primitive){
            .node = node, .runs = gcost_size_of(node->runs), .added = result && !eager};
        add_operands(b, primitive, work, result);
        result = add_primitive(b, primitive, staging, work, work + 1 == end);
    }
    if (result)
        gcost_bind_results(b, node, result);
}

void gcost_find_primitives(gcost_planner *planner)
{
    const gcost_graph *graph = planner->graph;
    gcost_plan_builder b = {
        planner, gcost_new_array(planner->arena, gcost_plan_buffer *, graph->tensors.count + 1)};
    planner->certainty = GCOST_EXACT;
    for (size_t i = 0; i < graph->nodes.count && !planner->arena->failed; i++) {
        const gcost_node *node = graph->nodes.at[i];
        if (!node->live || !(node->counts & GCOST_COUNTS_FLOPS) || gcost_dim_is(node->runs, 0))
            continue;
        if (!node->known) {
            planner->certainty = GCOST_UNKNOWN;
        } else if (!gcost_elide_node(&b, node)) {
            note_certainty(planner, node->runs);
            add_node(&b, node);
        }
    }
    for (size_t i = 0; i < graph->outputs.count && !planner->arena->failed; i++)
        gcost_buffer_of(&b, graph->outputs.at[i])->returned = true;
}
