/* Joins primitives into kernels, by the rules that a runtime's file lists. */
#include "estimators/plan/primitives.h"

#include <math.h>

/* What a library's contraction can do to its result, in this order. */
enum { SCALED = 1, SUMMED = 2, ACTIVATED = 3, QUANTIZED = 4 };

/* The most primitives in a spelt-out idiom, and between attention's two products: a layer norm
 * has 9. */
enum { LONGEST_IDIOM = 12, LONGEST_ATTENTION = 10 };

enum { MOST_LEADING_SUMS = 2 }; /* a residual and a bias */

/* Assumed: a compiler copies more parts than this into a buffer, and inlines fewer. */
enum { MOST_INLINED_PARTS = 4 };

static const gcost_kernel_class_info *class_of(const gcost_primitive *primitive)
{
    return &gcost_kernel_classes[primitive->kind];
}

/* Groups are a union-find forest, and this is its find, with path compression. */
gcost_primitive *gcost_leader_of(gcost_primitive *primitive)
{
    gcost_primitive *leader = primitive;
    while (leader->joined)
        leader = leader->joined;
    while (primitive->joined) {
        gcost_primitive *next = primitive->joined;
        primitive->joined = leader;
        primitive = next;
    }
    return leader;
}

/* A kernel cannot lie partly inside a loop or a branch. */
static bool in_one_block(const gcost_primitive *a, const gcost_primitive *b)
{
    return a->node->parent == b->node->parent;
}

/* A fused kernel takes the class of its member with the lowest fusion rank. */
static void join(gcost_primitive *group, gcost_primitive *other, gcost_rule rule)
{
    group = gcost_leader_of(group);
    other = gcost_leader_of(other);
    if (group == other || !in_one_block(group, other))
        return;
    other->joined = group;
    group->fused_by =
        gcost_with_rule((gcost_rules){group->fused_by.bits | other->fused_by.bits}, rule);
    group->last = other->last > group->last ? other->last : group->last;
    group->extent = fmax(group->extent, other->extent);
    if (class_of(other->chief)->fusion_rank < class_of(group->chief)->fusion_rank)
        group->chief = other->chief;
}

/* The group that wrote an operand which nothing else needs, and which is read whole. */
static gcost_primitive *sole_source(const gcost_operand *operand)
{
    const gcost_plan_buffer *buffer = operand->buffer;
    return buffer->writer && !buffer->writer->on_host && buffer->readers == 1 &&
                   !buffer->returned && in_one_block(buffer->writer, buffer->last_reader) &&
                   operand->elements == buffer->elements
               ? gcost_leader_of(buffer->writer)
               : NULL;
}

static size_t count_activations(const gcost_primitive *primitive)
{
    size_t count = 0;
    for (size_t i = 0; i < primitive->operands.count; i++)
        count +=
            !primitive->operands.at[i].buffer->constant && primitive->operands.at[i].elements > 1;
    return count;
}

static bool is_alone(const gcost_primitive *primitive)
{
    return !primitive->joined && primitive->last == primitive->order &&
           primitive->chief == primitive;
}

/* A scale or shift by a constant for each channel. */
static bool is_affine(const gcost_primitive *primitive)
{
    if (primitive->kind == GCOST_KERNEL_BATCH_NORM)
        return true;
    return primitive->operands.count == 2 && count_activations(primitive) == 1 &&
           !(primitive->traits & (GCOST_ACTIVATION | GCOST_WIDENED | GCOST_QUANTIZATION)) &&
           fmin(primitive->operands.at[0].elements, primitive->operands.at[1].elements) <
               primitive->result->elements;
}

/* The stage of an epilogue that `primitive` would be after `group`'s contraction; 0 if none. */
static unsigned stage_after(const gcost_planner *planner, const gcost_primitive *group,
                            const gcost_primitive *primitive)
{
    const gcost_primitive *chief = group->chief;
    const bool convolves = gcost_convolves(chief->kind);
    const bool fuses = gcost_plans_with(planner, convolves ? GCOST_FUSES_CONV_EPILOGUE
                                                           : GCOST_FUSES_MATMUL_EPILOGUE);
    const bool rescales =
        gcost_plans_with(planner, GCOST_FUSES_QUANTIZATION) && gcost_is_narrow(chief->dtype);
    if (primitive->traits & GCOST_QUANTIZATION)
        return rescales && count_activations(primitive) == 1 ? QUANTIZED : 0;
    if (primitive->traits & GCOST_CAST)
        return rescales ? SCALED : 0;
    if (is_affine(primitive))
        return (convolves
                    ? gcost_plans_with(planner, GCOST_FOLDS_BATCH_NORM) && !chief->late_weights
                    : fuses || planner->runs_source)
                   ? SCALED
                   : 0;
    /* ONNX Runtime fuses before it widens FP16, and does not fuse Clip into an FP16 Conv. */
    if (gcost_plans_with(planner, GCOST_WIDENS_FP16) && primitive->work &&
        primitive->work->dtype == GCOST_FLOAT16 && primitive->traits & GCOST_ACTIVATION &&
        primitive->operands.count > 1)
        return 0;
    if (fuses && primitive->traits & GCOST_ACTIVATION && count_activations(primitive) == 1)
        /* A library's short list of activations has no gated one, such as GELU or hard swish. */
        return gcost_plans_with(planner, GCOST_FUSES_ANY_EPILOGUE) ||
                       primitive->flops <= primitive->result->elements
                   ? ACTIVATED
                   : 0;
    if (fuses && primitive->traits & GCOST_SUM && primitive->access == GCOST_ACCESS_DENSE &&
        convolves && (!rescales || gcost_plans_with(planner, GCOST_FUSES_ANY_EPILOGUE)))
        return SUMMED;
    return 0;
}

static gcost_rule rule_of_stage(const gcost_primitive *contraction, unsigned stage)
{
    return stage == QUANTIZED                    ? GCOST_FUSES_QUANTIZATION
           : !gcost_convolves(contraction->kind) ? GCOST_FUSES_MATMUL_EPILOGUE
           : stage == SCALED                     ? GCOST_FOLDS_BATCH_NORM
                                                 : GCOST_FUSES_CONV_EPILOGUE;
}

/* A batch norm that is folded gives a convolution a bias, which some runtimes add apart. */
static bool leaves_bias(const gcost_planner *planner, const gcost_primitive *contraction,
                        const gcost_primitive *primitive)
{
    return primitive->kind == GCOST_KERNEL_BATCH_NORM && gcost_convolves(contraction->kind) &&
           gcost_adds_bias_apart(planner, contraction) &&
           planner->model >= GCOST_THIRD_LATENCY_MODEL;
}

static void become_bias(gcost_primitive *norm)
{
    norm->kind = GCOST_KERNEL_ELEMENTWISE;
    norm->traits = GCOST_SUM;
    norm->access = GCOST_ACCESS_STRIDED;
    norm->flops = norm->result->elements;
    norm->added = true;
}

static void fuse_epilogue(const gcost_planner *planner, gcost_primitive *primitive)
{
    for (size_t i = 0;
         class_of(primitive)->maps && is_alone(primitive) && i < primitive->operands.count; i++) {
        const gcost_plan_buffer *buffer = primitive->operands.at[i].buffer;
        gcost_primitive *group = sole_source(&primitive->operands.at[i]);
        if (!group || buffer->elements != primitive->result->elements)
            continue;
        const gcost_primitive *writer = buffer->writer;
        if (writer->added && writer->traits & GCOST_SUM &&
            writer->node->work->kind == GCOST_WORK_CONV &&
            gcost_plans_with(planner, GCOST_FOLDS_BATCH_NORM) &&
            is_affine(primitive)) { /* into the weights, and the bias that is added apart */
            gcost_primitive *addition = group->chief;
            primitive->folded = true;
            join(group, primitive, GCOST_FOLDS_BATCH_NORM);
            group->chief = addition;
            return;
        }
        if (!class_of(group->chief)->takes_epilogue)
            continue;
        const unsigned stage = stage_after(planner, group, primitive);
        if (stage == SCALED && leaves_bias(planner, group->chief, primitive)) {
            become_bias(primitive);
            return;
        }
        if (stage > group->stage || (stage == SCALED && group->stage == SCALED)) {
            primitive->folded = stage == SCALED;
            group->stage = stage;
            join(group, primitive, rule_of_stage(group->chief, stage));
        }
    }
}

/* Between dequantizing and quantizing, an operator runs on the integers themselves. */
static void fuse_requantization(gcost_primitive *primitive)
{
    if (!(primitive->traits & GCOST_QUANTIZATION) || !class_of(primitive)->maps ||
        !is_alone(primitive) || !primitive->operands.count)
        return;
    gcost_primitive *group = sole_source(&primitive->operands.at[0]);
    if (group && gcost_is_narrow(primitive->operands.at[0].buffer->dtype)) {
        primitive->folded = true;
        join(group, primitive, GCOST_FUSES_QUANTIZATION);
    }
}

static bool reduces_last_axis(const gcost_primitive *primitive)
{
    const gcost_tensor *in = primitive->operands.count ? primitive->operands.at[0].tensor : NULL;
    return in && primitive->kind == GCOST_KERNEL_REDUCE &&
           primitive->work->kind == GCOST_WORK_REDUCE &&
           gcost_dims_equal(primitive->work->rows.length, gcost_dim_at(in->shape, -1));
}

/* Exporters spell out GELU, SiLU and the norms, and runtimes find them again: a run of primitives
 * that reads one activation, uses it more than once and leaves one result. Returns the run's
 * length.
 *
 * In SiLU, s = Sigmoid(x); y = Mul(x, s), the `source` is x. Mul `rejoins` it with a result of the
 * run, and as it is the last to read s, y is then the only result that is `open`. */
static size_t fuse_idiom(const gcost_planner *planner, size_t first)
{
    gcost_primitive *const *run = planner->list.at + first;
    const gcost_plan_buffer *source = NULL;
    size_t length = 0, open = 0;
    bool rejoins = false;
    for (size_t n = 0; n < LONGEST_IDIOM && first + n < planner->list.count; n++) {
        const gcost_primitive *primitive = run[n];
        if (!in_one_block(run[0], primitive) ||
            (primitive->kind != GCOST_KERNEL_ELEMENTWISE && !reduces_last_axis(primitive)))
            break;
        size_t activations = 0;
        bool foreign = false, continues = n == 0;
        for (size_t i = 0; i < primitive->operands.count; i++) {
            const gcost_plan_buffer *buffer = primitive->operands.at[i].buffer;
            const bool inner = buffer->writer && buffer->writer->order >= first;
            if (buffer->constant)
                continue;
            source = source ? source : buffer;
            foreign |= !inner && buffer != source;
            continues |= inner || !rejoins;
            open -= inner && buffer->last_reader == primitive && !buffer->returned &&
                    (i == 0 || buffer != primitive->operands.at[i - 1].buffer);
            activations++;
        }
        if (foreign || !continues || !activations || (n == 0 && activations > 1))
            break;
        rejoins |= activations > 1;
        if (++open == 1 && rejoins && primitive->result->elements == source->elements)
            length = n + 1;
    }
    for (size_t n = 0; n < length; n++) {
        run[n]->kind = run[n]->kind == GCOST_KERNEL_REDUCE ? GCOST_KERNEL_LAYER_NORM : run[n]->kind;
        join(run[0], run[n], GCOST_FUSES_IDIOMS);
    }
    return length;
}

bool gcost_fuses_attention(const gcost_planner *planner, gcost_dtype dtype, bool masked)
{
    return gcost_plans_with(planner, GCOST_FUSES_ATTENTION) &&
           (!masked || gcost_plans_with(planner, GCOST_FUSES_MASKED_ATTENTION)) &&
           (gcost_dtype_bits(dtype) < 32 || gcost_plans_with(planner, GCOST_FUSES_FP32_ATTENTION));
}

/* A map of the scores scales them if it reads one tensor, and masks them if it reads more. A mask
 * that no input changes counts for nothing where the runtime fuses those. */
static size_t tensors_mapped(const gcost_planner *planner, const gcost_primitive *primitive)
{
    const bool fuses_fixed = gcost_plans_with(planner, GCOST_FUSES_FIXED_MASKS);
    size_t tensors = 0;
    for (size_t i = 0; class_of(primitive)->maps && i < primitive->operands.count; i++)
        tensors += primitive->operands.at[i].elements > 1 &&
                   !(fuses_fixed && primitive->operands.at[i].buffer->constant);
    return primitive->traits & GCOST_CAST ? 0 : tensors;
}

static const char *why_not_attention(const gcost_planner *planner, gcost_dtype dtype, bool masked,
                                     bool scaled)
{
    if (!gcost_plans_with(planner, GCOST_FUSES_ATTENTION))
        return "it starts attention, and the runtime does not follow fuse-attention";
    if (!gcost_fuses_attention(planner, dtype, false))
        return "it starts attention in FP32, and the runtime does not follow fuse-fp32-attention";
    if (!gcost_fuses_attention(planner, dtype, masked))
        return "it starts masked attention, and the runtime does not follow fuse-masked-attention";
    if (!scaled && !gcost_plans_with(planner, GCOST_FUSES_UNSCALED_ATTENTION))
        return "its scores are not scaled, and the runtime does not follow fuse-unscaled-attention";
    return NULL;
}

/* Follows a product's result through maps and one softmax, to a second product. */
static void fuse_attention(gcost_planner *planner, gcost_primitive *scores)
{
    gcost_primitive *chain[LONGEST_ATTENTION], *primitive = scores;
    size_t length = 0, softmaxes = 0;
    /* The planner spells attention out only where the runtime would not fuse it. */
    const gcost_node *node = scores->node;
    bool masked = node->work[node->work_count - 1].kind == GCOST_WORK_ATTENTION, scaled = false;
    do {
        if (length == LONGEST_ATTENTION || primitive->result->readers != 1 ||
            primitive->result->returned)
            return;
        chain[length++] = primitive = primitive->result->last_reader;
        softmaxes += primitive->kind == GCOST_KERNEL_SOFTMAX;
        masked |= tensors_mapped(planner, primitive) > 1;
        scaled |= tensors_mapped(planner, primitive) == 1 && !softmaxes;
    } while (class_of(primitive)->maps || primitive->kind == GCOST_KERNEL_SOFTMAX ||
             primitive->kind == GCOST_KERNEL_COPY);
    if (softmaxes != 1 || primitive->kind != GCOST_KERNEL_BATCHED_MATMUL)
        return;
    scores->unfused_because = why_not_attention(planner, scores->dtype, masked, scaled);
    if (scores->unfused_because)
        return;
    gcost_work *work = gcost_arena_copy(planner->arena, scores->work, 1, sizeof *work);
    if (!work)
        return;
    const gcost_matmul qk = scores->work->matmul;
    work->kind = GCOST_WORK_ATTENTION;
    work->attention = (gcost_attention){
        gcost_exact(1), qk.batch, qk.batch, qk.m, qk.n, qk.k, primitive->work->matmul.n};
    for (size_t i = 0; i < length; i++)
        join(scores, chain[i], GCOST_FUSES_ATTENTION);
    scores->work = work;
    scores->kind = GCOST_KERNEL_ATTENTION;
    gcost_leader_of(scores)->chief = scores;
    /* The kernel reads and writes heads where they lie. */
    gcost_primitive *ends[] = {scores, primitive};
    for (size_t i = 0; i < 2; i++)
        for (size_t j = 0; j < ends[i]->operands.count; j++) {
            gcost_primitive *copy = sole_source(&ends[i]->operands.at[j]);
            while (copy && is_alone(copy) && copy->operands.count &&
                   (copy->kind == GCOST_KERNEL_COPY || (class_of(copy)->maps && is_affine(copy)))) {
                join(scores, copy, GCOST_FUSES_ATTENTION);
                copy = sole_source(&copy->operands.at[0]);
            }
        }
    if (primitive->result->readers == 1 &&
        primitive->result->last_reader->kind == GCOST_KERNEL_COPY)
        join(scores, primitive->result->last_reader, GCOST_FUSES_ATTENTION);
    gcost_leader_of(scores)->chief = scores;
}

/* Products of one activation by several weights, as for queries, keys and values, become one. */
static void fuse_siblings(gcost_planner *planner, gcost_primitive *primitive)
{
    if (primitive->kind != GCOST_KERNEL_MATMUL || count_activations(primitive) != 1)
        return;
    gcost_plan_buffer *input = primitive->operands.at[0].buffer;
    gcost_primitive *first = input->first_product;
    if (input->constant || !first) {
        input->first_product = primitive;
        return;
    }
    gcost_work *work = gcost_arena_copy(planner->arena, first->work, 1, sizeof *work);
    if (!work || !gcost_dims_equal(work->matmul.m, primitive->work->matmul.m) ||
        first->runs != primitive->runs)
        return;
    work->matmul.n = gcost_add(work->matmul.n, primitive->work->matmul.n);
    work->weights = gcost_add(work->weights, primitive->work->weights);
    first->work = work;
    join(first, primitive, GCOST_FUSES_SIBLING_MATMULS);
}

static bool is_wide_concat(const gcost_primitive *primitive)
{
    return primitive->kind == GCOST_KERNEL_CONCAT && primitive->operands.count > MOST_INLINED_PARTS;
}

/* A compiler inlines into a primitive the maps that only it reads. It then runs the primitive in
 * the loop of its latest source, if they go over the same elements. Neither can make a cycle. */
static void fuse_pointwise(gcost_primitive *primitive)
{
    gcost_primitive *latest = NULL;
    const gcost_operand *from_latest = NULL;
    for (size_t i = 0; i < primitive->operands.count; i++) {
        const gcost_operand *operand = &primitive->operands.at[i];
        gcost_primitive *writer = operand->buffer->writer;
        gcost_primitive *group = writer ? gcost_leader_of(writer) : NULL;
        if (group && (!latest || group->last > latest->last)) {
            latest = group;
            from_latest = operand;
        }
    }
    for (size_t i = 0; i < primitive->operands.count; i++) {
        const gcost_plan_buffer *buffer = primitive->operands.at[i].buffer;
        gcost_primitive *group = buffer->readers == 1 && buffer->writer && !buffer->returned
                                     ? gcost_leader_of(buffer->writer)
                                     : NULL;
        if (group && class_of(group->chief)->inlinable && group->last == buffer->writer->order &&
            !is_wide_concat(group->chief) && primitive->kind != GCOST_KERNEL_POOL)
            join(primitive, group, GCOST_FUSES_POINTWISE);
    }
    if (!latest || !class_of(latest->chief)->fusible || is_wide_concat(latest->chief) ||
        primitive->kind == GCOST_KERNEL_POOL || primitive->kind == GCOST_KERNEL_GATHER)
        return;
    const bool same_loop = primitive->extent == latest->extent ||
                           (from_latest->elements == primitive->extent &&
                            from_latest->elements == from_latest->buffer->elements);
    const bool reduced = from_latest->elements < primitive->extent;
    /* Statistics are used in the kernel that takes them only if they are of short rows. */
    const bool short_rows = latest->chief->kind == GCOST_KERNEL_REDUCE &&
                            latest->chief->work->kind == GCOST_WORK_REDUCE;
    if (same_loop && (!reduced || short_rows))
        join(latest, primitive, GCOST_FUSES_POINTWISE);
}

/* A spelt-out activation that starts at `primitive` joins the contraction before it. */
static void fuse_idiom_as_epilogue(gcost_primitive *primitive)
{
    gcost_primitive *writer =
        primitive->operands.count ? primitive->operands.at[0].buffer->writer : NULL;
    gcost_primitive *group = writer ? gcost_leader_of(writer) : NULL;
    if (group && class_of(group->chief)->takes_epilogue && group->stage < ACTIVATED &&
        gcost_leader_of(primitive)->chief->kind == GCOST_KERNEL_ELEMENTWISE) {
        group->stage = ACTIVATED;
        join(group, primitive, GCOST_FUSES_ANY_EPILOGUE);
    }
}

/* The additions before a layer norm or a GELU, as in ONNX Runtime's SkipLayerNormalization and
 * BiasGelu: a residual and a bias. */
static void fuse_leading_sums(gcost_primitive *primitive, int depth)
{
    for (size_t i = 0; depth > 0 && i < primitive->operands.count; i++) {
        const gcost_plan_buffer *buffer = primitive->operands.at[i].buffer;
        gcost_primitive *sum = buffer->writer;
        const bool stays_inside =
            buffer->last_reader && !buffer->returned &&
            gcost_leader_of(buffer->last_reader) == gcost_leader_of(primitive);
        if (sum && stays_inside && is_alone(sum) && sum->traits & GCOST_SUM) {
            join(primitive, sum, GCOST_FUSES_LEADING_SUMS);
            fuse_leading_sums(sum, depth - 1);
        }
    }
}

static bool takes_leading_sums(gcost_primitive *primitive)
{
    const gcost_primitive *chief = gcost_leader_of(primitive)->chief;
    return chief->kind == GCOST_KERNEL_LAYER_NORM ||
           (chief->kind == GCOST_KERNEL_ELEMENTWISE &&
            (!is_alone(primitive) || (primitive->traits & GCOST_ACTIVATION &&
                                      primitive->flops > primitive->result->elements)));
}

/* Why a primitive that could be fused stayed apart from the one that wrote its first operand. */
static const char *why_alone(const gcost_planner *planner, const gcost_primitive *primitive)
{
    const gcost_operand *operand = primitive->operands.count ? primitive->operands.at : NULL;
    if (!operand || !operand->buffer->writer)
        return NULL;
    const gcost_primitive *before = gcost_leader_of(operand->buffer->writer)->chief;
    if (!gcost_contracts(before->kind))
        return gcost_plans_with(planner, GCOST_FUSES_POINTWISE)
                   ? "its loop is not that of the kernel before it"
                   : "the runtime does not follow fuse-pointwise";
    if (!class_of(primitive)->maps || !class_of(before)->takes_epilogue)
        return "only an elementwise operator can be the epilogue of a product or a convolution";
    if (!gcost_plans_with(planner, gcost_convolves(before->kind) ? GCOST_FUSES_CONV_EPILOGUE
                                                                 : GCOST_FUSES_MATMUL_EPILOGUE))
        return gcost_convolves(before->kind) ? "the runtime does not follow fuse-conv-epilogue"
                                             : "the runtime does not follow fuse-matmul-epilogue";
    return sole_source(operand) ? "the library has no such epilogue"
                                : "the result that it reads is needed elsewhere too";
}

void gcost_fuse(gcost_planner *planner)
{
    const bool finds_idioms = gcost_plans_with(planner, GCOST_FUSES_IDIOMS) || planner->runs_source;

    for (size_t i = 0; i < planner->list.count; i++)
        if (planner->list.at[i]->kind == GCOST_KERNEL_BATCHED_MATMUL &&
            is_alone(planner->list.at[i]))
            fuse_attention(planner, planner->list.at[i]);
    for (size_t i = 0; i < planner->list.count; i++) {
        gcost_primitive *primitive = planner->list.at[i];
        if (gcost_plans_with(planner, GCOST_FUSES_SIBLING_MATMULS) && is_alone(primitive))
            fuse_siblings(planner, primitive);
        if (!is_alone(primitive) || !class_of(primitive)->fusible || primitive->on_host)
            continue;
        fuse_epilogue(planner, primitive);
        if (gcost_plans_with(planner, GCOST_FUSES_QUANTIZATION))
            fuse_requantization(primitive);
        if (is_alone(primitive) && finds_idioms && fuse_idiom(planner, i) &&
            gcost_plans_with(planner, GCOST_FUSES_ANY_EPILOGUE))
            fuse_idiom_as_epilogue(primitive);
        if (gcost_plans_with(planner, GCOST_FUSES_LEADING_SUMS) && takes_leading_sums(primitive))
            fuse_leading_sums(primitive, MOST_LEADING_SUMS);
        if (is_alone(primitive) && gcost_plans_with(planner, GCOST_FUSES_POINTWISE))
            fuse_pointwise(primitive);
        if (is_alone(primitive))
            primitive->unfused_because = why_alone(planner, primitive);
    }
}
