/* Makes a kernel of each group of fused primitives. */
#include "estimators/plan/eager.h"
#include "estimators/plan/layers.h"
#include "estimators/plan/lifetimes.h"
#include "estimators/plan/placement.h"
#include "estimators/plan/weights.h"
#include "hwdb/types.h"

#include <math.h>

/* Assumed: the host's time for a kernel that an operator launches after its first, over that for a
 * call from Python. */
static const double nested_launch_share = 0.6;

/* ONNX Runtime's NCHWc transformer, with AVX2's blocks (nchwc_transformer.cc): a grouped
 * convolution needs whole blocks, and any other a multiple of the second figure. */
enum { BLOCK_CHANNELS = 8, CHANNEL_ALIGNMENT = 4 };

static gcost_math math_of(const gcost_planner *planner, const gcost_primitive *primitive)
{
    const gcost_rule tf32 =
        gcost_convolves(primitive->kind) || primitive->kind == GCOST_KERNEL_RECURRENT
            ? GCOST_TF32_CONV
            : GCOST_TF32_MATMUL;
    if (primitive->dtype == GCOST_FLOAT4_E2M1FN)
        return GCOST_MATH_FP4;
    if (gcost_is_narrow(primitive->dtype))
        return gcost_dtype_is_float(primitive->dtype) ? GCOST_MATH_FP8 : GCOST_MATH_INT8;
    if (primitive->dtype == GCOST_FLOAT16)
        return gcost_plans_with(planner, GCOST_ACCUMULATES_FP16) ? GCOST_MATH_FP16_ACC16
                                                                 : GCOST_MATH_FP16;
    if (primitive->dtype == GCOST_BFLOAT16)
        return GCOST_MATH_BF16;
    return primitive->dtype == GCOST_FLOAT32 &&
                   (gcost_plans_with(planner, tf32) || planner->types.math == GCOST_MATH_TF32)
               ? GCOST_MATH_TF32
               : GCOST_MATH_FP32;
}

/* A buffer that several of a kernel's primitives read is fetched once. */
static void add_operand(gcost_kernel *kernel, gcost_primitive *leader, const gcost_operand *operand)
{
    gcost_plan_buffer *buffer = operand->buffer;
    if (buffer->writer && gcost_leader_of(buffer->writer) == leader)
        return;
    if (buffer->seen_by != leader)
        buffer->bytes_counted = 0;
    buffer->seen_by = leader;
    const double whole = gcost_buffer_bytes(buffer, fmax(buffer->elements, operand->elements));
    const double bytes =
        fmin(gcost_buffer_bytes(buffer, operand->elements), whole - buffer->bytes_counted);
    if (bytes <= 0)
        return;
    buffer->bytes_counted += bytes;
    *(buffer->constant ? &kernel->weight_bytes : &kernel->read_bytes) += bytes;
}

static bool is_signed_and_shared(const gcost_plan_buffer *buffer)
{
    const gcost_primitive *writer = buffer->writer;
    return buffer->dtype == GCOST_INT8 && buffer->readers > 1 && writer && writer->work &&
           writer->traits & GCOST_QUANTIZATION;
}

static gcost_signedness signedness_of(const gcost_primitive *primitive)
{
    if (primitive->work && gcost_contracts(primitive->kind) &&
        primitive->work->dtype == GCOST_INT8 && gcost_is_narrow(primitive->dtype))
        return GCOST_SIGNED_OPERATOR;
    bool shared = is_signed_and_shared(primitive->result);
    for (size_t i = 0; i < primitive->operands.count; i++)
        shared |= is_signed_and_shared(primitive->operands.at[i].buffer);
    return shared ? GCOST_SIGNED_SHARED : GCOST_NOT_SIGNED;
}

static double scalar_cycles_of(const gcost_planner *planner, const gcost_primitive *primitive)
{
    const gcost_call *call = primitive->node->call;
    if (!primitive->work || planner->model < GCOST_THIRD_LATENCY_MODEL)
        return 0;
    return gcost_scalar_cycles(&planner->provider->scalar, call->op->label, call->op->version) *
           (primitive->work->kind == GCOST_WORK_POOL ? primitive->flops
                                                     : primitive->result->elements);
}

static void add_member(gcost_planner *planner, gcost_kernel *kernel, gcost_primitive *primitive)
{
    gcost_primitive *leader = gcost_leader_of(primitive);
    const gcost_plan_buffer *result = primitive->result;
    for (size_t i = 0; i < primitive->operands.count; i++)
        if (!primitive->folded || !primitive->operands.at[i].buffer->constant)
            add_operand(kernel, leader, &primitive->operands.at[i]);
    if (result->leaves_kernel || result->returned || !result->readers)
        kernel->written_bytes += gcost_buffer_bytes(result, result->elements);
    gcost_add_copies(kernel, primitive);
    kernel->macs += primitive->macs;
    kernel->other_flops += primitive->folded ? 0 : primitive->flops;
    kernel->scalar_cycles += scalar_cycles_of(planner, primitive);
    const bool moves = primitive->kind == GCOST_KERNEL_GATHER ||
                       primitive->kind == GCOST_KERNEL_CONCAT ||
                       (primitive->kind == GCOST_KERNEL_COPY && primitive->work &&
                        primitive->access == GCOST_ACCESS_DENSE && primitive->operands.count);
    kernel->indexed += moves && primitive != leader->chief ? result->elements : 0;
    if (!gcost_contracts(kernel->kind) && primitive->access > kernel->access)
        kernel->access = primitive->access;
    if (gcost_plans_with(planner, GCOST_PREFERS_UNSIGNED) && !kernel->signedness)
        kernel->signedness = signedness_of(primitive);
    if (primitive->node != kernel->nodes.at[0] &&
        primitive->node != kernel->nodes.at[kernel->nodes.count - 1])
        (void)gcost_push(planner->arena, &kernel->nodes, primitive->node);
}

/* Whether there is an NCHWc kernel for it. One for a stem reads its few channels in NCHW. */
static bool convolves_blocks(const gcost_primitive *conv)
{
    const gcost_window *window = conv->work->window;
    const int64_t channels = window->in_channels.size;
    return conv->dtype == GCOST_FLOAT32 && window->axes == 2 && !window->transposed &&
           !conv->late_weights &&
           (conv->kind == GCOST_KERNEL_GROUPED_CONV
                ? channels % (BLOCK_CHANNELS * window->groups) == 0
                : channels % CHANNEL_ALIGNMENT == 0 ||
                      (channels < BLOCK_CHANNELS && window->groups == 1));
}

/* The rest use im2col. QLinearConv has kernels of its own, and ConvInteger has not. */
static bool unfolds(const gcost_planner *planner, const gcost_primitive *primitive)
{
    const bool blocks = gcost_plans_with(planner, GCOST_BLOCKS_CHANNELS);
    return (blocks || primitive->on_host || gcost_plans_with(planner, GCOST_UNFOLDS_CONV)) &&
           gcost_convolves(primitive->kind) &&
           (gcost_is_narrow(primitive->dtype) ? primitive->result->dtype == GCOST_INT32
                                              : !blocks || !convolves_blocks(primitive));
}

static gcost_kernel kernel_led_by(gcost_planner *planner, const gcost_primitive *leader)
{
    const gcost_primitive *chief = leader->chief;
    const gcost_shape *shape = chief->node->out[0]->shape;
    gcost_kernel kernel = {
        .kind = chief->kind,
        .work = chief->work,
        .dtype = chief->dtype,
        .weight_dtype = chief->weight_dtype,
        .math = math_of(planner, chief),
        .channels_last = chief->channels_last,
        .unfolds = unfolds(planner, chief),
        .packed = chief->packed,
        .unfused = chief->unfused,
        .on_host = chief->on_host,
        .fused_by = leader->fused_by,
        .unfused_because = leader->unfused_because,
        .planes = shape->rank > 2 ? gcost_size_of(gcost_shape_product(shape, 0, 2)) : 0,
        .elements = leader->extent,
        .runs = chief->runs,
        .step = leader->last,
        .calls = chief->added && gcost_plans_with(planner, GCOST_NESTS_LAUNCHES)
                     ? nested_launch_share
                     : 1};
    (void)gcost_push(planner->arena, &kernel.nodes, chief->node);
    return kernel;
}

/* Whether a group stays in NCHWc: a convolution, or what reads nothing else and
 * treats all channels alike. A fused idiom has no such kernel, and neither has a map of several
 * operations or with constants, such as hard swish or a clip. */
static bool keeps_blocks(const gcost_planner *planner, const gcost_primitive *leader,
                         bool all_blocked)
{
    const gcost_primitive *chief = leader->chief;
    if (gcost_convolves(chief->kind))
        return convolves_blocks(chief);
    const bool alone = leader->last == leader->order && planner->list.at[leader->last] == chief;
    bool maps = chief->kind == GCOST_KERNEL_ELEMENTWISE && chief->access == GCOST_ACCESS_DENSE &&
                chief->flops <= chief->result->elements;
    for (size_t i = 0; i < chief->operands.count; i++)
        maps &= !chief->operands.at[i].buffer->constant;
    return all_blocked && alone && chief->work &&
           (maps || chief->work->kind == GCOST_WORK_POOL ||
            chief->kind == GCOST_KERNEL_BATCH_NORM || chief->kind == GCOST_KERNEL_CONCAT ||
            chief->traits & GCOST_INTERPOLATE);
}

static bool comes_from_outside(const gcost_plan_buffer *in, const gcost_primitive *leader)
{
    return !in->constant && !(in->writer && gcost_leader_of(in->writer) == leader);
}

/* `before` chains a group's members, from the last: it holds the order of the next, plus 1. */
static bool reads_only_blocks(const gcost_planner *planner, const gcost_primitive *leader,
                              const size_t *before)
{
    for (size_t member = leader->last + 1; member; member = before[member - 1]) {
        const gcost_primitive *primitive = planner->list.at[member - 1];
        for (size_t i = 0; i < primitive->operands.count; i++) {
            const gcost_plan_buffer *in = primitive->operands.at[i].buffer;
            if (comes_from_outside(in, leader) && !in->blocked)
                return false;
        }
    }
    return true;
}

static void add_reorder(gcost_planner *planner, gcost_plan *plan, const gcost_primitive *served,
                        gcost_plan_buffer *in)
{
    const double bytes = gcost_buffer_bytes(in, in->elements);
    gcost_kernel copy = {.kind = GCOST_KERNEL_COPY,
                         .dtype = in->dtype,
                         .reorders = true,
                         .elements = in->elements,
                         .read_bytes = bytes,
                         .written_bytes = bytes,
                         .runs = served->runs,
                         .step = served->order,
                         .calls = 1};
    in->reordered = true;
    (void)gcost_push(planner->arena, &copy.nodes, served->node);
    (void)gcost_push(planner->arena, &plan->kernels, copy);
}

/* Reorders each activation that a group needs in the other layout, once. */
static void add_reorders(gcost_planner *planner, gcost_plan *plan, gcost_primitive *leader,
                         const size_t *before)
{
    const bool blocks = keeps_blocks(planner, leader, reads_only_blocks(planner, leader, before));
    for (size_t member = leader->last + 1; member; member = before[member - 1]) {
        const gcost_primitive *primitive = planner->list.at[member - 1];
        primitive->result->blocked = blocks;
        for (size_t i = 0; i < primitive->operands.count; i++) {
            gcost_plan_buffer *in = primitive->operands.at[i].buffer;
            if (comes_from_outside(in, leader) && in->writer && in->blocked != blocks &&
                !in->reordered)
                add_reorder(planner, plan, primitive, in);
        }
    }
}

/* A kernel takes its place in the plan when its last primitive would have run. */
static void collect_kernels(gcost_planner *planner, gcost_plan *plan)
{
    const size_t count = planner->list.count;
    size_t *before = gcost_new_array(planner->arena, size_t, count + 1); /* a member's order + 1 */
    size_t *latest = gcost_new_array(planner->arena, size_t, count + 1); /* the same, by leader */
    /* A list that grows leaves each smaller copy in the arena. Only reorders can exceed this. */
    plan->kernels.at = gcost_new_array(planner->arena, gcost_kernel, count);
    plan->kernels.capacity = plan->kernels.at ? count : 0;
    for (size_t i = 0; i < count && !planner->arena->failed; i++) {
        gcost_primitive *primitive = planner->list.at[i], *leader = gcost_leader_of(primitive);
        before[i] = latest[leader->order];
        latest[leader->order] = i + 1;
        for (size_t j = 0; j < primitive->operands.count; j++) {
            gcost_plan_buffer *buffer = primitive->operands.at[j].buffer;
            buffer->leaves_kernel |= buffer->writer && gcost_leader_of(buffer->writer) != leader;
        }
    }
    for (size_t i = 0; i < count && !planner->arena->failed; i++) {
        gcost_primitive *leader = gcost_leader_of(planner->list.at[i]);
        if (leader->last != i)
            continue;
        if (gcost_plans_with(planner, GCOST_BLOCKS_CHANNELS))
            add_reorders(planner, plan, leader, before);
        gcost_kernel kernel = kernel_led_by(planner, leader);
        for (size_t member = i + 1; member && !planner->arena->failed; member = before[member - 1])
            add_member(planner, &kernel, planner->list.at[member - 1]);
        gcost_trim_layer_kernel(planner, &kernel);
        plan->macs += kernel.macs * kernel.runs;
        (void)gcost_push(planner->arena, &plan->kernels, kernel);
    }
}

static void plan_primitives(gcost_planner *planner, const gcost_target *target, gcost_plan *plan)
{
    gcost_place(planner);
    gcost_fuse(planner);
    *plan = (gcost_plan){
        .graph = planner->graph, .certainty = planner->certainty, .views = planner->views};
    collect_kernels(planner, plan);
    gcost_discount_bare_calls(planner, plan);
    plan->precision = target->precision == GCOST_AS_STORED ? gcost_stored_precision(planner, plan)
                                                           : target->precision;
    plan->weight_bytes = gcost_weight_bytes(planner);
    gcost_find_lifetimes(planner, plan);
    gcost_judge_placement(planner, target, plan);
}

gcost_status gcost_plan_graph(const gcost_graph *graph, const gcost_target *target,
                              gcost_arena *arena, gcost_plan *plan, gcost_error *err)
{
    if (graph->model->no_graph)
        return gcost_fail(err, GCOST_NO_VALUE, "%s: %s", graph->model->name,
                          graph->model->no_graph);
    gcost_planner planner = {.arena = arena,
                             .graph = graph,
                             .rules = gcost_rules_of(target),
                             .model = gcost_latency_model_of(target),
                             .provider = &target->runtime->on[target->device->kind],
                             .kind = target->device->kind,
                             .precision = target->precision,
                             .channels_last = target->channels_last};
    gcost_choose_conversion(&planner, target);
    /* PyTorch runs the module that an export came from, without what the exporter spelt out. */
    planner.runs_source = gcost_format_of(graph->model)->spells_out &&
                          gcost_plans_with(&planner, GCOST_RUNS_SOURCE_MODULE);
    gcost_find_primitives(&planner);
    if (!arena->failed)
        plan_primitives(&planner, target, plan);
    gcost_arena_free(&planner.scratch);
    return gcost_arena_status(arena, err);
}

bool gcost_targets_share_plan(const gcost_target *a, const gcost_target *b)
{
    return a->runtime == b->runtime && a->device->kind == b->device->kind &&
           gcost_rules_of(a).bits == gcost_rules_of(b).bits &&
           gcost_latency_model_of(a) == gcost_latency_model_of(b) && a->precision == b->precision &&
           a->channels_last == b->channels_last && a->kv_precision == b->kv_precision &&
           gcost_devices_load_alike(a, b);
}
