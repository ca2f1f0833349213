/* Decides which tensors are parameters or buffers. A PyTorch file says so; in an ONNX file or a
 * frozen one, how a tensor is read decides. */
#include "ops/resolver/attribute_weights.h"
#include "ops/resolver/unpacking.h"

#include <string.h>

/* Where a tensor's values come from. An exporter keeps its weights in one of these ways. */
typedef enum { INITIALIZER, LITERAL, FILL, SOURCE_COUNT } source;

typedef struct {
    const gcost_tracked *tracked; /* NULL if nothing read it */
    gcost_dtype dtype;
    const gcost_shape *shape;
    source source;
} candidate;

/* A constant-filled tensor where it is first made, as a stripped model's weights are. Their shape
 * is stored, whereas the zeros that an exporter puts for a missing bias take theirs from a weight.
 */
static bool is_fill(const gcost_resolver *resolver, const gcost_node *node)
{
    const gcost_tensor *out = node->out[0];
    if (!gcost_format_of(resolver->graph->model)->fills_weights || !node->live ||
        !node->work_count || !out->values || out->form != GCOST_FILL || out->origin ||
        out->shape->rank < 1 || gcost_shape_certainty(out->shape) != GCOST_EXACT)
        return false;
    for (size_t i = 0; i < node->in_count; i++)
        if (node->in[i] && (gcost_reading_of(node, i) == 'c' ? !node->in[i]->stored
                                                             : node->in[i]->shape->rank > 0))
            return false;
    return true;
}

static bool can_be_learned(gcost_dtype dtype)
{
    return gcost_dtype_is_float(dtype) || gcost_dtype_is_complex(dtype) ||
           (gcost_dtype_is_integer(dtype) && gcost_dtype_bits(dtype) <= 16);
}

/* 1 x 1 x N x N and larger than any kernel: a causal mask kept as floats. */
static bool is_mask_shaped(const gcost_shape *shape)
{
    return shape->rank == 4 && shape->dim[0].size == 1 && shape->dim[1].size == 1 &&
           shape->dim[2].size == shape->dim[3].size && shape->dim[2].size >= 64;
}

static bool is_parameter(candidate c, source usual)
{
    const unsigned read_as = c.tracked ? c.tracked->read_as : 0;
    const bool several = gcost_shape_elements(c.shape).size > 1;

    if ((read_as & GCOST_READ_WEIGHT) &&
        (several || (c.shape->rank > 0 && (read_as & GCOST_READ_DIRECTLY))))
        return can_be_learned(c.dtype) || c.dtype == GCOST_INT32; /* a quantized bias */
    if (read_as && !(read_as & (GCOST_READ_DATA | GCOST_READ_UNKNOWN)))
        return false;
    return can_be_learned(c.dtype) && (several || read_as) && !is_mask_shaped(c.shape) &&
           (c.source == INITIALIZER ? c.shape->rank > 0 : c.source == usual && several);
}

/* Anything else that takes memory worth the name, as against a scalar or a list of axes. */
static bool is_buffer(candidate c)
{
    const unsigned read_as = c.tracked ? c.tracked->read_as : 0;
    const int64_t elements = gcost_shape_elements(c.shape).size;
    return (read_as & GCOST_READ_BUFFER) || elements > 2 * GCOST_MAX_RANK ||
           (elements > 1 && (read_as & GCOST_READ_DATA) && can_be_learned(c.dtype));
}

static void add_weight(gcost_resolver *resolver, candidate c, gcost_weight weight)
{
    weight.dtype = c.dtype;
    weight.multiplied = c.tracked && c.tracked->read_as & GCOST_READ_MULTIPLIED;
    weight.reader = c.tracked && c.tracked->read_as ? c.tracked->applier : NULL;
    if (!weight.scope && weight.reader)
        weight.scope = weight.reader->call->scope;
    (void)gcost_push(resolver->arena, &resolver->graph->weights, weight);
}

static candidate stored_candidate(const gcost_resolver *resolver, const gcost_stored *stored)
{
    return (candidate){gcost_tracking(resolver->stored[stored->id]), stored->dtype, stored->shape,
                       stored->kind == GCOST_STORED_LITERAL ? LITERAL : INITIALIZER};
}

static candidate fill_candidate(const gcost_node *node)
{
    return (candidate){gcost_tracking(node->out[0]), node->out[0]->dtype, node->out[0]->shape,
                       FILL};
}

/* The source of most of the elements that are read as weights. */
static source usual_source(const gcost_resolver *resolver)
{
    const gcost_graph *graph = resolver->graph;
    double elements[SOURCE_COUNT] = {0};
    for (size_t i = 0; i < graph->model->stored.count + graph->nodes.count; i++) {
        const size_t stored = graph->model->stored.count;
        if (i >= stored && !is_fill(resolver, graph->nodes.at[i - stored]))
            continue;
        const candidate c = i < stored ? stored_candidate(resolver, graph->model->stored.at[i])
                                       : fill_candidate(graph->nodes.at[i - stored]);
        if (c.tracked && (c.tracked->read_as & GCOST_READ_WEIGHT))
            elements[c.source] += (double)gcost_shape_elements(c.shape).size;
    }
    const source made = elements[FILL] > elements[LITERAL] ? FILL : LITERAL;
    return elements[made] > elements[INITIALIZER] ? made : INITIALIZER;
}

/* Integers that only an unknown operator reads may be the packed weight of a quantized kernel. */
static bool may_be_packed(candidate c, bool parameter)
{
    return c.tracked && c.tracked->read_as == GCOST_READ_UNKNOWN &&
           gcost_dtype_is_integer(c.dtype) &&
           (parameter || (c.shape->rank > 1 && c.dtype != GCOST_INT64));
}

/* Whether it holds several values in each element, and then how many in all. */
static bool is_packed(candidate c, const gcost_stored *stored, const gcost_unpacking *unpacking,
                      gcost_dim *values)
{
    if (c.tracked && c.tracked->packing)
        *values = c.tracked->packing->values;
    else if (stored->packed)
        *values = gcost_exact(stored->packed);
    else if (unpacking->packed)
        *values = unpacking->values;
    else
        return false;
    return true;
}

/* It may do so through another, as the shifts of packed zero points do. */
static bool serves_packed_weight(const gcost_unpacking *unpackings, const gcost_stored *stored)
{
    for (int hops = 0; hops < 2 && (stored = unpackings[stored->id].serves); hops++)
        if (unpackings[stored->id].packed)
            return true;
    return false;
}

/* By node id, the elements of the largest declared parameter that the node applies. */
static int64_t *largest_parameters(gcost_resolver *resolver)
{
    const gcost_graph *graph = resolver->graph;
    int64_t *largest = gcost_new_array(resolver->arena, int64_t, graph->nodes.count + 1);
    for (size_t i = 0; largest && i < graph->model->stored.count; i++) {
        const gcost_stored *stored = graph->model->stored.at[i];
        const candidate c = stored_candidate(resolver, stored);
        const int64_t elements = gcost_shape_elements(c.shape).size;
        if (stored->kind == GCOST_STORED_PARAMETER && c.tracked && c.tracked->applier &&
            elements > largest[c.tracked->applier->id])
            largest[c.tracked->applier->id] = elements;
    }
    return largest;
}

/* A matrix of bytes that a layer takes as its weight, and that is not the pruning mask of one. */
static bool is_quantized_weight(candidate c, const int64_t *largest)
{
    int long_axes = 0;
    for (int axis = 0; axis < c.shape->rank; axis++)
        long_axes += c.shape->dim[axis].size > 1;
    return long_axes > 1 && can_be_learned(c.dtype) && gcost_dtype_bits(c.dtype) <= 8 &&
           c.tracked && c.tracked->applier &&
           c.tracked->read_as & (GCOST_READ_WEIGHT | GCOST_READ_MULTIPLIED) &&
           gcost_shape_elements(c.shape).size > largest[c.tracked->applier->id];
}

static void add_stored(gcost_resolver *resolver, const gcost_stored *stored, source usual,
                       bool declares, const gcost_unpacking *unpackings, const int64_t *largest)
{
    const candidate c = stored_candidate(resolver, stored);
    const gcost_unpacking *unpacking = &unpackings[stored->id];
    const bool inferred = stored->kind == GCOST_STORED_INITIALIZER ||
                          (stored->kind == GCOST_STORED_LITERAL && !declares);
    const bool serves = serves_packed_weight(unpackings, stored);
    bool parameter =
        inferred ? !serves && is_parameter(c, usual) : stored->kind == GCOST_STORED_PARAMETER;
    gcost_weight weight = {.name = stored->name,
                           .frozen = stored->frozen,
                           .elements = gcost_shape_elements(c.shape),
                           .bytes = gcost_exact(stored->bytes),
                           .scope = stored->scope};
    if (stored->repeats)
        weight.elements = gcost_times(weight.elements, stored->repeats);
    /* Quantizers register a weight as a buffer, since it can have no gradient. */
    if (stored->kind == GCOST_STORED_BUFFER && !serves && is_quantized_weight(c, largest))
        parameter = weight.frozen = true;
    bool packed = is_packed(c, stored, unpacking, &weight.elements);
    if (!packed && (stored->uncounted || may_be_packed(c, parameter))) {
        packed = true;
        weight.elements = gcost_unknown();
    }
    weight.frozen |= packed && !inferred;
    parameter |= packed;
    if (stored->sparse) {
        weight.elements = gcost_surer(stored->sparse->values, gcost_at_most(weight.elements));
        weight.bytes = gcost_is_exact(stored->sparse->bytes) ? weight.bytes : gcost_unknown();
    }
    /* A runtime holds both copies of a tied weight, but only one was learned. */
    if (stored->original && is_parameter(stored_candidate(resolver, stored->original), usual))
        parameter = false;
    if (stored->may_be_copy && parameter)
        weight.elements = gcost_at_most(weight.elements);
    weight.kind = parameter ? GCOST_PARAMETER : GCOST_BUFFER;
    if (parameter || stored->kind == GCOST_STORED_BUFFER || is_buffer(c))
        add_weight(resolver, c, weight);
}

/* A fill that is a weight is made once, not at each call; what is folded from it is weight too. */
static void add_fills(gcost_resolver *resolver, source usual)
{
    const gcost_graph *graph = resolver->graph;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        gcost_node *node = graph->nodes.at[i];
        gcost_tensor *out = node->out[0];
        for (size_t j = 0; j < node->in_count && !out->origin; j++)
            if (node->in[j] && !strchr("cst", gcost_reading_of(node, j)))
                out->origin |= node->in[j]->origin & GCOST_FROM_WEIGHT;
        if (!is_fill(resolver, node))
            continue;
        const candidate c = fill_candidate(node);
        const bool parameter = c.tracked->packing || is_parameter(c, usual);
        if (!parameter && !(usual == FILL && (c.tracked->read_as & GCOST_READ_BUFFER)))
            continue;
        add_weight(resolver, c,
                   (gcost_weight){.name = out->name,
                                  .kind = parameter ? GCOST_PARAMETER : GCOST_BUFFER,
                                  .elements = c.tracked->packing ? c.tracked->packing->values
                                                                 : gcost_elements(out),
                                  .bytes = gcost_bytes(out)});
        out->origin = GCOST_FROM_WEIGHT;
        node->work_count = 0;
    }
}

void gcost_find_weights(gcost_resolver *resolver)
{
    const gcost_model *model = resolver->graph->model;
    const source usual = usual_source(resolver);
    bool declares = gcost_format_of(model)->lists_parameters && !model->recorded;
    for (size_t i = 0; i < model->stored.count; i++)
        declares = declares || model->stored.at[i]->kind == GCOST_STORED_PARAMETER;
    const gcost_unpacking *unpackings = gcost_find_unpacking(resolver);
    bool *taken = gcost_new_array(resolver->arena, bool, model->stored.count + 1);
    const int64_t *largest = largest_parameters(resolver);
    if (!unpackings || !taken || !largest)
        return;
    gcost_add_attribute_weights(resolver, taken);
    for (size_t i = 0; i < model->stored.count; i++)
        if (!taken[i] && !model->stored.at[i]->owner)
            add_stored(resolver, model->stored.at[i], usual, declares, unpackings, largest);
    add_fills(resolver, usual);
    if (model->hides_weights)
        (void)gcost_push(resolver->arena, &resolver->graph->weights,
                         (gcost_weight){.name = "(not listed)", .kind = GCOST_PARAMETER});
}
