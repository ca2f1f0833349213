/* Each stored tensor is followed forwards until it is applied. If bits were picked out of its words
 * on the way, the size that it has then says how many values a word holds. */
#include "ops/resolver/unpacking.h"

#include "base/suggest.h"

#include <string.h>

/* Where a tensor's elements come from. {0}: not from one stored tensor. */
typedef struct {
    const gcost_stored *source;
    int64_t words;  /* of the source, that it draws on */
    int64_t values; /* that those gave, if it is only a part of them; otherwise 0 */
    bool extracted; /* bits have been picked out, or codes looked up */
    bool masked;    /* the first of those */
    bool looked_up; /* the data chose its rows, as in an embedding */
    bool muddled;   /* it joins parts that were unpacked apart */
} lineage;

typedef struct {
    lineage *lineages; /* by tensor id */
    gcost_unpacking *found;
    const gcost_tensor **fields; /* by stored id: what was last applied with one value to a word */
} search;

static int64_t size_of(const gcost_tensor *tensor)
{
    gcost_dim count = gcost_exact(1);
    for (int i = 0; i < tensor->shape->rank; i++)
        if (!tensor->strides || tensor->strides[i] != 0)
            count = gcost_mul(count, tensor->shape->dim[i]);
    return tensor->kind == GCOST_TENSOR && tensor->shape->rank >= 0 && gcost_is_known(count)
               ? count.size
               : 0;
}

static lineage lineage_of(const search *s, const gcost_tensor *tensor)
{
    if (tensor->stored)
        return (lineage){.source = tensor->shape->rank ? tensor->stored : NULL,
                         .words = size_of(tensor)};
    const lineage own = s->lineages[tensor->id];
    return own.source || !tensor->base ? own : s->lineages[tensor->base->id];
}

static bool holds_words(const gcost_stored *stored)
{
    return stored && gcost_dtype_is_integer(stored->dtype) && gcost_dtype_bits(stored->dtype) >= 8;
}

static bool picks_bits(const gcost_node *node)
{
    static const char *const names[] = {"BitShift",
                                        "BitwiseAnd",
                                        "Mod",
                                        "Floor",
                                        "__and__",
                                        "__iand__",
                                        "__rshift__",
                                        "__irshift__",
                                        "bitwise_and",
                                        "bitwise_and_",
                                        "floor",
                                        "fmod",
                                        "floor_divide",
                                        "bitwise_right_shift",
                                        "bitwise_right_shift_",
                                        "remainder"};
    const char *name = node->call->op->name;
    for (size_t i = 0; i < GCOST_COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return (strcmp(name, "Div") == 0 || strcmp(name, "div") == 0) &&
           gcost_dtype_is_integer(node->out[0]->dtype);
}

/* `tensor` is applied as a weight. */
static void settle(const search *s, lineage from, const gcost_tensor *tensor)
{
    if (!from.extracted)
        return;
    const int64_t values = from.values ? from.values : size_of(tensor);
    const int64_t stored = gcost_shape_elements(from.source->shape).size;
    gcost_unpacking *found = &s->found[from.source->id];
    if (values <= from.words && values && !from.muddled) {
        /* One field of each word. If another is applied apart, as the high half is after the low,
         * nothing says how many there are. */
        const gcost_tensor **field = &s->fields[from.source->id];
        if (from.masked && *field && *field != tensor)
            *found = (gcost_unpacking){.packed = true};
        *field = tensor;
        return;
    }
    gcost_dim total = gcost_unknown();
    if (!from.muddled && values && from.words == stored)
        total = gcost_exact(values);
    else if (!from.muddled && values && from.words && values % from.words == 0)
        total = gcost_times(gcost_exact(stored), values / from.words);
    /* More values than bits are a broadcast, and two answers are none. */
    if (!gcost_is_exact(total) || total.size / 8 > from.source->bytes ||
        (found->packed && !gcost_dims_equal(found->values, total)))
        total = gcost_unknown();
    found->packed = true;
    found->values = total;
}

typedef struct {
    lineage from;
    const gcost_tensor *tensor;
    char role;
} operand;

static double bits_of(const operand *in)
{
    return (double)in->from.words * gcost_dtype_bits(in->from.source->dtype);
}

/* What is being unpacked leads; then whatever draws on more of a stored tensor. */
static bool leads(const operand *a, const operand *b)
{
    if (!b->from.source || a->from.extracted != b->from.extracted)
        return !b->from.source || a->from.extracted;
    return bits_of(a) > bits_of(b);
}

static size_t operand_count(const gcost_node *node, size_t input)
{
    const gcost_tensor *in = node->in[input];
    if (!in || strchr("st", gcost_reading_of(node, input)))
        return 0;
    return in->kind != GCOST_SEQUENCE ? 1 : node->work_count ? in->item_count : 0;
}

static operand operand_at(const search *s, const gcost_node *node, size_t input, size_t item)
{
    const gcost_tensor *in = node->in[input];
    in = in->kind == GCOST_SEQUENCE ? in->items[item] : in;
    return (operand){lineage_of(s, in), in, gcost_reading_of(node, input)};
}

static bool gathers(const gcost_node *node)
{
    const char *name = node->call->op->name;
    return node->work_count && node->work[node->work_count - 1].kind == GCOST_WORK_GATHER &&
           !gcost_has_word(name, "scatter") && !gcost_has_word(name, "index_put");
}

/* An index carries a weight only if it is a code: picked out of a word, or a narrow one itself. */
static bool carries(const gcost_node *node, operand *in)
{
    if (!in->from.source || in->role != 'c')
        return in->from.source != NULL;
    if (!gathers(node) || !holds_words(in->from.source))
        return false;
    in->from.extracted |= gcost_dtype_bits(in->from.source->dtype) <= 16;
    return in->from.extracted;
}

/* Whether a slice drops only the unused part of the last word on some axis. */
static bool trims_padding(const gcost_tensor *in, const gcost_tensor *out, int64_t words)
{
    bool trims = in->shape->rank == out->shape->rank && words > 0 && size_of(out) > size_of(in) / 2;
    for (int i = 0; trims && i < in->shape->rank; i++)
        trims = in->shape->dim[i].size - out->shape->dim[i].size < size_of(in) / words;
    return trims;
}

static lineage advance(const gcost_node *node, const operand *chief, const gcost_tensor *out)
{
    lineage next = chief->from;
    const int64_t before = size_of(chief->tensor), after = size_of(out);
    const bool chosen = gathers(node) && chief->role != 'c';
    const bool copies = !node->work_count || node->work[0].kind == GCOST_WORK_COPY ||
                        node->work[0].kind == GCOST_WORK_VIEW;
    next.looked_up |= chosen && (out->origin & GCOST_FROM_DATA);
    if (next.extracted) {
        if (!next.values && (chosen || (copies && after < before &&
                                        !trims_padding(chief->tensor, out, next.words))))
            next.values = before;
        return next;
    }
    if (chosen || after < next.words)
        next.words = after;
    const bool reinterprets =
        !node->work_count && gcost_dtype_bits(out->dtype) < gcost_dtype_bits(chief->tensor->dtype);
    next.extracted = next.masked = holds_words(next.source) && (picks_bits(node) || reinterprets);
    return next;
}

/* A row from a table is whole once it meets a float as wide as itself, such as a position's row or
 * a norm's scale. */
static bool is_whole_row(const operand *chief, const operand *other)
{
    return chief->from.looked_up && chief->from.extracted &&
           gcost_dtype_is_float(chief->tensor->dtype) &&
           gcost_dims_equal(gcost_dim_at(chief->tensor->shape, -1),
                            gcost_dim_at(other->tensor->shape, -1));
}

/* What the node's other operands mean for the one that leads. Returns false if it ends here. */
static bool meet_others(const search *s, const gcost_node *node, operand *chief)
{
    const bool joins = node->work_count && (node->work[0].traits & GCOST_CONCAT);
    for (size_t i = 0; i < node->in_count; i++) {
        for (size_t j = 0; j < operand_count(node, i); j++) {
            const operand other = operand_at(s, node, i, j);
            const gcost_stored *source = other.from.source;
            if (!source && other.role != 'c' && (other.tensor->origin & GCOST_FROM_DATA))
                return false;
            if (!source || other.tensor == chief->tensor)
                continue;
            if (source != chief->from.source && is_whole_row(chief, &other))
                return false;
            if (joins && other.from.extracted && chief->from.extracted &&
                (source != chief->from.source || other.from.words != chief->from.words)) {
                chief->from.muddled = true;
                s->found[source->id].packed = true;
            } else if (source != chief->from.source && holds_words(chief->from.source) &&
                       (chief->from.looked_up ||
                        gcost_shape_elements(source->shape).size < size_of(node->out[0]))) {
                s->found[source->id].serves = chief->from.source;
            }
        }
    }
    return true;
}

static void visit(const search *s, const gcost_node *node)
{
    const bool applies = !node->known || (node->rules->flags & GCOST_CONTRACTS);
    operand chief = {0};
    for (size_t i = 0; i < node->in_count; i++) {
        for (size_t j = 0; j < operand_count(node, i); j++) {
            operand in = operand_at(s, node, i, j);
            if (!carries(node, &in))
                continue;
            if (applies && in.role != 'b')
                settle(s, in.from, in.tensor);
            if (leads(&in, &chief))
                chief = in;
        }
    }
    if (applies || !chief.tensor)
        return;
    if (!meet_others(s, node, &chief)) {
        if (chief.from.looked_up)
            settle(s, chief.from, chief.tensor);
        return;
    }
    for (size_t i = 0; i < node->out_count; i++) {
        const gcost_tensor *out = node->out[i];
        const gcost_tensor *source = gcost_tracking(node->out[i])->source;
        if (node->first_descendant < node->id && source)
            s->lineages[out->id] = lineage_of(s, source);
        else if (node->first_descendant == node->id && out->kind == GCOST_TENSOR)
            s->lineages[out->id] = advance(node, &chief, out);
        if (node->in_place && out->base)
            s->lineages[out->base->id] = s->lineages[out->id];
    }
}

const gcost_unpacking *gcost_find_unpacking(gcost_resolver *resolver)
{
    const gcost_graph *graph = resolver->graph;
    const gcost_model *model = graph->model;
    search s = {.found =
                    gcost_new_array(resolver->arena, gcost_unpacking, model->stored.count + 1)};
    bool any = false;
    for (size_t i = 0; i < model->stored.count; i++)
        any = any ||
              (holds_words(model->stored.at[i]) && model->stored.at[i]->shape->rank > 0 &&
               (model->stored.at[i]->dtype != GCOST_INT64 || model->stored.at[i]->shape->rank > 1));
    if (!any)
        return s.found;
    s.lineages = gcost_new_array(resolver->arena, lineage, graph->tensors.count + 1);
    s.fields = gcost_new_array(resolver->arena, const gcost_tensor *, model->stored.count);
    if (resolver->arena->failed)
        return NULL;
    for (size_t i = 0; i < graph->nodes.count; i++)
        if (graph->nodes.at[i]->live)
            visit(&s, graph->nodes.at[i]);
    for (size_t i = 0; i < graph->outputs.count; i++) {
        const lineage from = lineage_of(&s, graph->outputs.at[i]);
        if (from.looked_up)
            settle(&s, from, graph->outputs.at[i]);
    }
    return s.found;
}
