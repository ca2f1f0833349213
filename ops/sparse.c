#include "ops/sparse.h"

#include "ops/resolver/resolver.h"

/* With PyTorch's usual int64 indices. Blocks of unknown size take no more than coordinates. */
static gcost_dim stored_bytes(const gcost_tensor *tensor, const gcost_sparsity *held)
{
    const gcost_shape *shape = tensor->shape;
    const gcost_dim batch = gcost_shape_product(shape, 0, shape->rank - 2);
    const gcost_dim lines = gcost_dim_at(shape, held->layout == GCOST_CSC ? -1 : -2);
    const gcost_dim indices = held->layout == GCOST_COO
                                  ? gcost_times(held->values, shape->rank)
                                  : gcost_add(held->values, gcost_mul(batch, gcost_plus(lines, 1)));
    const gcost_dim bytes = gcost_add(gcost_dtype_bytes(tensor->dtype, held->values),
                                      gcost_dtype_bytes(GCOST_INT64, indices));
    return held->layout == GCOST_BLOCKS ? gcost_at_most(bytes) : bytes;
}

const gcost_sparsity *gcost_sparsity_of(gcost_arena *arena, const gcost_tensor *tensor,
                                        gcost_sparsity known)
{
    if (!gcost_is_known(known.values))
        known.values = gcost_at_most(gcost_elements(tensor));
    if (!gcost_is_known(known.bytes))
        known.bytes = tensor->shape->rank < 0 ? gcost_unknown() : stored_bytes(tensor, &known);
    return gcost_arena_copy(arena, &known, 1, sizeof known);
}

gcost_status gcost_bind_sparse_inputs(gcost_resolver *resolver, gcost_error *err)
{
    const gcost_values *inputs = &resolver->graph->model->main.inputs;
    for (size_t i = 0; i < inputs->count; i++) {
        const gcost_declared *declared = inputs->at[i]->declared;
        gcost_tensor *tensor = resolver->values[inputs->at[i]->id];
        if (!tensor || !declared || !declared->sparse.layout)
            continue;
        gcost_sparsity known =
            resolver->resized ? (gcost_sparsity){declared->sparse.layout} : declared->sparse;
        known.source = tensor->name;
        tensor->sparse = gcost_sparsity_of(resolver->arena, tensor, known);
        GCOST_TRY(gcost_apply_assumption(resolver, tensor, err));
    }
    return gcost_arena_status(resolver->arena, err);
}

typedef struct {
    const gcost_tensor *first;
    size_t sparse, dense;
} operands;

/* Scalars do not count, nor what only lends its shape. */
static operands survey(const gcost_node *node, size_t from)
{
    operands found = {0};
    for (size_t i = from; i < node->in_count; i++) {
        const gcost_tensor *in = node->in[i];
        const char role = gcost_reading_of(node, i);
        const size_t items = in && node->work_count ? in->item_count : 0;
        for (size_t j = 0; in && role != 's' && role != 't' && j <= items; j++) {
            const gcost_tensor *item = j ? in->items[j - 1] : in;
            found.first = !found.first && item->sparse ? item : found.first;
            found.sparse += item->sparse != NULL;
            found.dense += !item->sparse && item->kind == GCOST_TENSOR && item->shape->rank != 0;
        }
        if (!node->work_count) /* a view has one operand that matters */
            break;
    }
    return found;
}

/* The part of `count` that falls on the stored values of `operand`. */
static gcost_dim share(gcost_dim count, const gcost_tensor *operand)
{
    const gcost_dim elements = gcost_elements(operand);
    if (!gcost_is_exact(count) || !gcost_is_exact(elements) || elements.size == 0 ||
        count.size % elements.size)
        return gcost_at_most(count);
    return gcost_mul(gcost_div(count, elements), operand->sparse->values);
}

/* Each stored value meets one row or column of the other factor. The product is described as a
 * dense one whose inner size is the mean number of values in a line. */
static void thin_product(gcost_work *work, const gcost_tensor *factor)
{
    const gcost_dim values = factor->sparse->values, elements = gcost_elements(factor);
    work->macs = share(work->macs, factor);
    if (!gcost_is_exact(work->macs))
        return;
    work->matmul.k = gcost_max(gcost_ceil_div(work->macs, work->written), gcost_exact(1));
    if (gcost_is_exact(work->read) && work->read.size >= elements.size)
        work->read = gcost_add(gcost_sub(work->read, elements), values);
    if (gcost_dims_equal(work->weights, elements))
        work->weights = values;
}

static void bound_work(gcost_work *work)
{
    work->macs = gcost_at_most(work->macs);
    work->other_flops = gcost_at_most(work->other_flops);
    work->read = gcost_at_most(work->read);
}

/* A map, a cast or a transposition of one sparse tensor stores a value for each that it did. */
static bool keeps_pattern(const gcost_node *node, const operands *in)
{
    return in->sparse == 1 && !in->dense &&
           gcost_dims_equal(gcost_elements(node->out[0]), gcost_elements(in->first));
}

/* Returns whether the work is still exact, if the operand's count is. */
static bool thin_work(gcost_node *node, gcost_work *records, const operands *in)
{
    /* The sum of a biased product comes first, and is no factor. */
    const bool biased = node->work_count && node->in[0] && node->in[0]->sparse &&
                        (node->work[node->work_count - 1].traits & GCOST_BIASED) &&
                        gcost_reading_of(node, 1) != 'w';
    const operands factors = biased ? survey(node, 1) : *in;
    size_t contractions = 0;
    for (size_t i = 0; i < node->work_count; i++)
        contractions += gcost_is_contraction(node->work[i].kind);
    bool exact = true;
    for (size_t i = 0; i < node->work_count; i++) {
        gcost_work *work = &records[i];
        if (work->kind == GCOST_WORK_MATMUL && contractions == 1 && factors.sparse == 1) {
            thin_product(work, factors.first);
        } else if (!contractions && in->sparse == 1 && !in->dense) {
            work->other_flops = share(work->other_flops, in->first);
            work->read = share(work->read, in->first);
            if (node->out[0]->sparse)
                work->written = node->out[0]->sparse->values;
        } else if (factors.sparse && (gcost_is_contraction(work->kind) || !contractions)) {
            bound_work(work);
            exact = false;
        }
    }
    return exact;
}

/* A .pt2 records each result's layout. In TorchScript, whatever may be sparse is taken to be. */
static void describe_result(gcost_node *node, const operands *in)
{
    gcost_tensor *out = node->out[0];
    const gcost_declared *declared =
        gcost_has_output(node, 0) ? node->call->out[0]->declared : NULL;
    const gcost_format_info *format = gcost_format_of(node->resolver->graph->model);
    gcost_sparsity known = {0};
    if (declared && format->declares_layouts)
        known =
            node->resolver->resized ? (gcost_sparsity){declared->sparse.layout} : declared->sparse;
    else if (in->sparse && format->keeps_sparsity && !(node->rules->flags & GCOST_DENSE_RESULT) &&
             !(in->dense && (node->rules->flags & GCOST_CONTRACTS)) && out->shape->rank != 0)
        known.layout = in->first->sparse->layout;
    if (!known.layout || out->kind != GCOST_TENSOR ||
        (out->sparse && !gcost_is_exact(known.values)))
        return;
    if (!gcost_is_exact(known.values) && keeps_pattern(node, in)) {
        known.values = in->first->sparse->values;
        known.source = in->first->sparse->source;
        if (out->dtype == in->first->dtype &&
            (out->base || known.layout == in->first->sparse->layout))
            known.bytes = in->first->sparse->bytes;
    }
    out->sparse = gcost_sparsity_of(node->resolver->arena, out, known);
}

void gcost_follow_sparsity(gcost_node *node, gcost_work *records)
{
    if (node->first_descendant < node->resolver->graph->nodes.count)
        return; /* its children have done the work */
    const operands in = node->work_count || node->out[0]->base ? survey(node, 0) : (operands){0};
    describe_result(node, &in);
    if (!in.sparse)
        return;
    const bool scaled = thin_work(node, records, &in);
    const gcost_sparsity *held = in.first->sparse;
    if (node->work_count && (!scaled || !gcost_is_exact(held->values)))
        (void)gcost_push(node->resolver->arena, &node->resolver->graph->gaps,
                         (gcost_gap){.kind = GCOST_GAP_SPARSE,
                                     .node = node,
                                     .tensor = scaled ? held->source : NULL});
}
