/* Joins steps into kernels, by the rules that a runtime's file lists. */
#include "estimators/steps.h"

#include <math.h>

/* What a library's contraction can do to its result, in this order. */
enum { SCALED = 1, SUMMED = 2, ACTIVATED = 3, QUANTIZED = 4 };

/* The most steps in a spelt-out idiom, and between attention's two products: a layer norm has 9. */
enum { LONGEST_IDIOM = 12, LONGEST_ATTENTION = 10 };

enum { MOST_LEADING_SUMS = 2 }; /* a residual and a bias */

/* Assumed: a compiler copies more parts than this into a buffer, and inlines fewer. */
enum { MOST_INLINED_PARTS = 4 };

static const gcost_kernel_class_info *class_of(const gcost_step *step)
{
    return &gcost_kernel_classes[step->kind];
}

/* Groups are a union-find forest, and this is its find, with path compression. */
gcost_step *gcost_leader_of(gcost_step *step)
{
    gcost_step *leader = step;
    while (leader->joined)
        leader = leader->joined;
    while (step->joined) {
        gcost_step *next = step->joined;
        step->joined = leader;
        step = next;
    }
    return leader;
}

/* A fused kernel takes the class of its member with the lowest fusion rank. */
static void join(gcost_step *group, gcost_step *other)
{
    group = gcost_leader_of(group);
    other = gcost_leader_of(other);
    if (group == other)
        return;
    other->joined = group;
    group->last = other->last > group->last ? other->last : group->last;
    group->extent = fmax(group->extent, other->extent);
    if (class_of(other->chief)->fusion_rank < class_of(group->chief)->fusion_rank)
        group->chief = other->chief;
}

/* The group that wrote an operand which nothing else needs, and which is read whole. */
static gcost_step *sole_source(const gcost_operand *operand)
{
    const gcost_buffer *buffer = operand->buffer;
    return buffer->writer && buffer->readers == 1 && !buffer->returned &&
                   operand->elements == buffer->elements
               ? gcost_leader_of(buffer->writer)
               : NULL;
}

static size_t count_activations(const gcost_step *step)
{
    size_t count = 0;
    for (size_t i = 0; i < step->operands.count; i++)
        count += !step->operands.at[i].buffer->constant && step->operands.at[i].elements > 1;
    return count;
}

static bool is_alone(const gcost_step *step)
{
    return !step->joined && step->last == step->order && step->chief == step;
}

/* A scale or shift by a constant for each channel. */
static bool is_affine(const gcost_step *step)
{
    if (step->kind == GCOST_KERNEL_BATCH_NORM)
        return true;
    return step->operands.count == 2 && count_activations(step) == 1 &&
           !(step->traits & (GCOST_ACTIVATION | GCOST_WIDENED | GCOST_QUANTIZATION)) &&
           fmin(step->operands.at[0].elements, step->operands.at[1].elements) <
               step->result->elements;
}

/* The stage of an epilogue that `step` would be after `group`'s contraction; 0 if none. */
static unsigned stage_after(const gcost_steps *steps, const gcost_step *group,
                            const gcost_step *step)
{

    const gcost_step *chief = group->chief;
    const bool convolves = gcost_convolves(chief->kind);
    const bool fuses = gcost_plans_with(steps, convolves ? GCOST_FUSES_CONV_EPILOGUE
                                                         : GCOST_FUSES_MATMUL_EPILOGUE);
    const bool rescales =
        gcost_plans_with(steps, GCOST_FUSES_QUANTIZATION) && gcost_is_narrow(chief->dtype);
    if (step->traits & GCOST_QUANTIZATION)
        return rescales && count_activations(step) == 1 ? QUANTIZED : 0;
    if (step->traits & GCOST_CAST)
        return rescales ? SCALED : 0;
    if (is_affine(step))
        return (convolves ? gcost_plans_with(steps, GCOST_FOLDS_BATCH_NORM) && !chief->late_weights
                          : fuses || steps->runs_source)
                   ? SCALED
                   : 0;
    /* ONNX Runtime fuses before it widens FP16, and does not fuse Clip into an FP16 Conv. */
    if (gcost_plans_with(steps, GCOST_WIDENS_FP16) && step->work &&
        step->work->dtype == GCOST_FLOAT16 && step->traits & GCOST_ACTIVATION &&
        step->operands.count > 1)
        return 0;
    if (fuses && step->traits & GCOST_ACTIVATION && count_activations(step) == 1)
        /* A library's short list of activations has no gated one, such as GELU or hard swish. */
        return gcost_plans_with(steps, GCOST_FUSES_ANY_EPILOGUE) ||
                       step->flops <= step->result->elements
                   ? ACTIVATED
                   : 0;
    if (fuses && step->traits & GCOST_SUM && step->access == GCOST_ACCESS_DENSE && convolves &&
        (!rescales || gcost_plans_with(steps, GCOST_FUSES_ANY_EPILOGUE)))
        return SUMMED;
    return 0;
}

static void fuse_epilogue(const gcost_steps *steps, gcost_step *step)
{
    for (size_t i = 0; class_of(step)->maps && is_alone(step) && i < step->operands.count; i++) {
        const gcost_buffer *buffer = step->operands.at[i].buffer;
        gcost_step *group = sole_source(&step->operands.at[i]);
        if (!group || buffer->elements != step->result->elements)
            continue;
        const gcost_step *writer = buffer->writer;
        if (writer->added && writer->traits & GCOST_SUM &&
            writer->node->work->kind == GCOST_WORK_CONV &&
            gcost_plans_with(steps, GCOST_FOLDS_BATCH_NORM) &&
            is_affine(step)) { /* into the weights, and the bias that is added apart */
            gcost_step *addition = group->chief;
            step->folded = true;
            join(group, step);
            group->chief = addition;
            return;
        }
        if (!class_of(group->chief)->takes_epilogue)
            continue;
        const unsigned stage = stage_after(steps, group, step);
        if (stage > group->stage || (stage == SCALED && group->stage == SCALED)) {
            step->folded = stage == SCALED;
            group->stage = stage;
            join(group, step);
        }
    }
}

/* Between dequantizing and quantizing, an operator runs on the integers themselves. */
static void fuse_requantization(gcost_step *step)
{
    if (!(step->traits & GCOST_QUANTIZATION) || !class_of(step)->maps || !is_alone(step) ||
        !step->operands.count)
        return;
    gcost_step *group = sole_source(&step->operands.at[0]);
    if (group && gcost_is_narrow(step->operands.at[0].buffer->dtype)) {
        step->folded = true;
        join(group, step);
    }
}

static bool reduces_last_axis(const gcost_step *step)
{
    const gcost_tensor *in = step->operands.count ? step->operands.at[0].tensor : NULL;
    return in && step->kind == GCOST_KERNEL_REDUCE && step->work->kind == GCOST_WORK_REDUCE &&
           gcost_dims_equal(step->work->rows.length, gcost_dim_at(&in->shape, -1));
}

/* Exporters spell out GELU, SiLU and the norms, and runtimes find them again: a run of steps that
 * reads one activation, uses it more than once and leaves one result. Returns the run's length.
 *
 * In SiLU, s = Sigmoid(x); y = Mul(x, s), the `source` is x. Mul `rejoins` it with a result of the
 * run, and as it is the last to read s, y is then the only result that is `open`. */
static size_t fuse_idiom(const gcost_steps *steps, size_t first)
{
    gcost_step *const *run = steps->list.at + first;
    const gcost_buffer *source = NULL;
    size_t length = 0, open = 0;
    bool rejoins = false;
    for (size_t n = 0; n < LONGEST_IDIOM && first + n < steps->list.count; n++) {
        const gcost_step *step = run[n];
        if (step->kind != GCOST_KERNEL_ELEMENTWISE && !reduces_last_axis(step))
            break;
        size_t activations = 0;
        bool foreign = false, continues = n == 0;
        for (size_t i = 0; i < step->operands.count; i++) {
            const gcost_buffer *buffer = step->operands.at[i].buffer;
            const bool inner = buffer->writer && buffer->writer->order >= first;
            if (buffer->constant)
                continue;
            source = source ? source : buffer;
            foreign |= !inner && buffer != source;
            continues |= inner || !rejoins;
            open -= inner && buffer->last_reader == step && !buffer->returned &&
                    (i == 0 || buffer != step->operands.at[i - 1].buffer);
            activations++;
        }
        if (foreign || !continues || !activations || (n == 0 && activations > 1))
            break;
        rejoins |= activations > 1;
        if (++open == 1 && rejoins && step->result->elements == source->elements)
            length = n + 1;
    }
    for (size_t n = 0; n < length; n++) {
        run[n]->kind = run[n]->kind == GCOST_KERNEL_REDUCE ? GCOST_KERNEL_LAYER_NORM : run[n]->kind;
        join(run[0], run[n]);
    }
    return length;
}

bool gcost_fuses_attention(const gcost_steps *steps, gcost_dtype dtype, bool masked)
{
    return gcost_plans_with(steps, GCOST_FUSES_ATTENTION) &&
           (!masked || gcost_plans_with(steps, GCOST_FUSES_MASKED_ATTENTION)) &&
           (gcost_dtype_bits(dtype) < 32 || gcost_plans_with(steps, GCOST_FUSES_FP32_ATTENTION));
}

/* Whether a map of the scores takes a second tensor: a mask or a bias. */
static bool masks(const gcost_step *step)
{
    size_t tensors = 0;
    for (size_t i = 0; class_of(step)->maps && i < step->operands.count; i++)
        tensors += step->operands.at[i].elements > 1;
    return tensors > 1;
}

/* Follows a product's result through maps and one softmax, to a second product. */
static void fuse_attention(gcost_steps *steps, gcost_step *scores)
{

    gcost_step *chain[LONGEST_ATTENTION], *step = scores;
    size_t length = 0, softmaxes = 0;
    bool masked = false;
    do {
        if (length == LONGEST_ATTENTION || step->result->readers != 1 || step->result->returned)
            return;
        chain[length++] = step = step->result->last_reader;
        softmaxes += step->kind == GCOST_KERNEL_SOFTMAX;
        masked |= masks(step);
    } while (class_of(step)->maps || step->kind == GCOST_KERNEL_SOFTMAX ||
             step->kind == GCOST_KERNEL_COPY);
    gcost_work *work = gcost_arena_copy(steps->arena, scores->work, 1, sizeof *work);
    if (!work || softmaxes != 1 || step->kind != GCOST_KERNEL_BATCHED_MATMUL ||
        !gcost_fuses_attention(steps, scores->dtype, masked))
        return;
    const gcost_matmul qk = scores->work->matmul;
    work->kind = GCOST_WORK_ATTENTION;
    work->attention = (gcost_attention){gcost_exact(1),      qk.batch, qk.batch, qk.m, qk.n, qk.k,
                                        step->work->matmul.n};
    for (size_t i = 0; i < length; i++)
        join(scores, chain[i]);
    scores->work = work;
    scores->kind = GCOST_KERNEL_ATTENTION;
    gcost_leader_of(scores)->chief = scores;
    /* The kernel reads and writes heads where they lie. */
    gcost_step *ends[] = {scores, step};
    for (size_t i = 0; i < 2; i++)
        for (size_t j = 0; j < ends[i]->operands.count; j++) {
            gcost_step *copy = sole_source(&ends[i]->operands.at[j]);
            while (copy && is_alone(copy) && copy->operands.count &&
                   (copy->kind == GCOST_KERNEL_COPY || (class_of(copy)->maps && is_affine(copy)))) {
                join(scores, copy);
                copy = sole_source(&copy->operands.at[0]);
            }
        }
    if (step->result->readers == 1 && step->result->last_reader->kind == GCOST_KERNEL_COPY)
        join(scores, step->result->last_reader);
    gcost_leader_of(scores)->chief = scores;
}

/* Products of one activation by several weights, as for queries, keys and values, become one. */
static void fuse_siblings(gcost_steps *steps, gcost_step *step)
{
    if (step->kind != GCOST_KERNEL_MATMUL || count_activations(step) != 1)
        return;
    gcost_buffer *input = step->operands.at[0].buffer;
    gcost_step *first = input->first_product;
    if (input->constant || !first) {
        input->first_product = step;
        return;
    }
    gcost_work *work = gcost_arena_copy(steps->arena, first->work, 1, sizeof *work);
    if (!work || !gcost_dims_equal(work->matmul.m, step->work->matmul.m) ||
        first->runs != step->runs)
        return;
    work->matmul.n = gcost_add(work->matmul.n, step->work->matmul.n);
    work->weights = gcost_add(work->weights, step->work->weights);
    first->work = work;
    join(first, step);
}

static bool is_wide_concat(const gcost_step *step)
{
    return step->kind == GCOST_KERNEL_CONCAT && step->operands.count > MOST_INLINED_PARTS;
}

/* A compiler inlines into a step the maps that only it reads. It then runs the step in the loop of
 * its latest source, if they go over the same elements. Neither can make a cycle. */
static void fuse_pointwise(gcost_step *step)
{
    gcost_step *latest = NULL;
    const gcost_operand *from_latest = NULL;
    for (size_t i = 0; i < step->operands.count; i++) {
        const gcost_operand *operand = &step->operands.at[i];
        gcost_step *writer = operand->buffer->writer;
        gcost_step *group = writer ? gcost_leader_of(writer) : NULL;
        if (group && (!latest || group->last > latest->last)) {
            latest = group;
            from_latest = operand;
        }
    }
    for (size_t i = 0; i < step->operands.count; i++) {
        const gcost_buffer *buffer = step->operands.at[i].buffer;
        gcost_step *group = buffer->readers == 1 && buffer->writer && !buffer->returned
                                ? gcost_leader_of(buffer->writer)
                                : NULL;
        if (group && class_of(group->chief)->inlinable && group->last == buffer->writer->order &&
            !is_wide_concat(group->chief) && step->kind != GCOST_KERNEL_POOL)
            join(step, group);
    }
    if (!latest || !class_of(latest->chief)->fusible || is_wide_concat(latest->chief) ||
        step->kind == GCOST_KERNEL_POOL || step->kind == GCOST_KERNEL_GATHER)
        return;
    const bool same_loop =
        step->extent == latest->extent || (from_latest->elements == step->extent &&
                                           from_latest->elements == from_latest->buffer->elements);
    const bool reduced = from_latest->elements < step->extent;
    /* Statistics are used in the kernel that takes them only if they are of short rows. */
    const bool short_rows = latest->chief->kind == GCOST_KERNEL_REDUCE &&
                            latest->chief->work->kind == GCOST_WORK_REDUCE;
    if (same_loop && (!reduced || short_rows))
        join(latest, step);
}

/* A spelt-out activation that starts at `step` joins the contraction before it. */
static void fuse_idiom_as_epilogue(gcost_step *step)
{
    gcost_step *writer = step->operands.count ? step->operands.at[0].buffer->writer : NULL;
    gcost_step *group = writer ? gcost_leader_of(writer) : NULL;
    if (group && class_of(group->chief)->takes_epilogue && group->stage < ACTIVATED &&
        gcost_leader_of(step)->chief->kind == GCOST_KERNEL_ELEMENTWISE) {
        group->stage = ACTIVATED;
        join(group, step);
    }
}

/* The additions before a layer norm or a GELU, as in ONNX Runtime's SkipLayerNormalization and
 * BiasGelu: a residual and a bias. */
static void fuse_leading_sums(gcost_step *step, int depth)
{
    for (size_t i = 0; depth > 0 && i < step->operands.count; i++) {
        const gcost_buffer *buffer = step->operands.at[i].buffer;
        gcost_step *sum = buffer->writer;
        const bool stays_inside = buffer->last_reader && !buffer->returned &&
                                  gcost_leader_of(buffer->last_reader) == gcost_leader_of(step);
        if (sum && stays_inside && is_alone(sum) && sum->traits & GCOST_SUM) {
            join(step, sum);
            fuse_leading_sums(sum, depth - 1);
        }
    }
}

static bool takes_leading_sums(gcost_step *step)
{
    const gcost_step *chief = gcost_leader_of(step)->chief;
    return chief->kind == GCOST_KERNEL_LAYER_NORM ||
           (chief->kind == GCOST_KERNEL_ELEMENTWISE &&
            (!is_alone(step) ||
             (step->traits & GCOST_ACTIVATION && step->flops > step->result->elements)));
}

void gcost_fuse(gcost_steps *steps)
{
    const bool finds_idioms = gcost_plans_with(steps, GCOST_FUSES_IDIOMS) || steps->runs_source;

    for (size_t i = 0; gcost_plans_with(steps, GCOST_FUSES_ATTENTION) && i < steps->list.count; i++)
        if (steps->list.at[i]->kind == GCOST_KERNEL_BATCHED_MATMUL && is_alone(steps->list.at[i]))
            fuse_attention(steps, steps->list.at[i]);
    for (size_t i = 0; i < steps->list.count; i++) {
        gcost_step *step = steps->list.at[i];
        if (gcost_plans_with(steps, GCOST_FUSES_SIBLING_MATMULS) && is_alone(step))
            fuse_siblings(steps, step);
        if (!is_alone(step) || !class_of(step)->fusible)
            continue;
        fuse_epilogue(steps, step);
        if (gcost_plans_with(steps, GCOST_FUSES_QUANTIZATION))
            fuse_requantization(step);
        if (is_alone(step) && finds_idioms && fuse_idiom(steps, i) &&
            gcost_plans_with(steps, GCOST_FUSES_ANY_EPILOGUE))
            fuse_idiom_as_epilogue(step);
        if (gcost_plans_with(steps, GCOST_FUSES_LEADING_SUMS) && takes_leading_sums(step))
            fuse_leading_sums(step, MOST_LEADING_SUMS);
        if (is_alone(step) && gcost_plans_with(steps, GCOST_FUSES_POINTWISE))
            fuse_pointwise(step);
    }
}
