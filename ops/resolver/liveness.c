/* Walks a resolved graph backwards to find which nodes run, how often, and how each tensor is read.
 */
#include "ops/resolver/resolver.h"

/* Marks `tensor`, and what it is a view of, as needed. */
static void need(gcost_tensor *tensor)
{
    for (; tensor && !gcost_tracking(tensor)->needed; tensor = gcost_tracking(tensor)->source) {
        gcost_tracking(tensor)->needed = true;
        gcost_tracking(gcost_storage_of(tensor))->storage_needed = true;
        if (tensor->producer)
            tensor->producer->live = true;
    }
}

typedef struct {
    unsigned as;
    const gcost_node *applier;
    bool items; /* a computed list's items are read too, not only handed on */
} reading;

static void read_tensor(gcost_tensor *tensor, reading how, int depth)
{
    if (!tensor)
        return;
    need(tensor);
    gcost_tracked *tracked = gcost_tracking(tensor);
    tracked->read_as |= how.as;
    if (how.as && how.applier)
        tracked->applier = how.applier;
    if (!tensor->producer && tracked->source && depth < 4) /* a loop's stand-in */
        read_tensor(tracked->source, how, depth + 1);
    for (size_t i = 0; i < tensor->item_count && depth < 4 && (how.items || !tensor->producer); i++)
        read_tensor(tensor->items[i], how, depth + 1);
}

/* How the results of a node are read, and by which node that depends on the data. */
static reading reading_of_results(const gcost_node *node)
{
    reading how = {.applier = node};
    for (size_t i = 0; i < node->out_count; i++) {
        gcost_tensor *out = node->out[i];
        for (size_t j = 0; j <= out->item_count; j++) {
            const gcost_tracked *tracked = gcost_tracking(j ? out->items[j - 1] : out);
            if (tracked->tensor.producer != node)
                break;
            how.as |= tracked->read_as & ~(unsigned)GCOST_READ_DIRECTLY;
            how.applier = tracked->applier ? tracked->applier : how.applier;
        }
    }
    return how;
}

/* Dynamic quantization multiplies the scale that it has just found by the weight's own. */
static bool combines_scales(const gcost_node *node)
{
    for (size_t i = 0; node->in_count == 2 && i < 2; i++) {
        const gcost_tensor *in = node->in[i];
        if (in && in->shape->rank == 0 && in->producer && in->producer->work_count &&
            in != in->producer->out[0] && (in->producer->work[0].traits & GCOST_QUANTIZATION))
            return true;
    }
    return false;
}

static reading reading_of_input(const gcost_node *node, size_t input, reading results)
{
    const char role = gcost_reading_of(node, input);
    reading how = {.applier = node, .items = !node->known || (node->rules->work && role != '-')};
    const bool folds = !(node->out[0]->origin & GCOST_FROM_DATA);
    if (folds)
        how.applier = results.applier;
    if (!node->known)
        how.as = GCOST_READ_UNKNOWN;
    else if (role == 'b' || (role == 'd' && combines_scales(node)))
        how.as = GCOST_READ_BUFFER;
    else if (role == 'c')
        how.as = GCOST_READ_CONTROL;
    else if (role == 'd')
        how.as = folds ? results.as : GCOST_READ_DATA;
    else if (role == 'w')
        how.as = folds ? results.as : GCOST_READ_WEIGHT | GCOST_READ_DIRECTLY;
    return how;
}

static void mark_multiplied(const gcost_node *node)
{
    for (size_t i = 0; i < node->work_count && node->out[0]->origin & GCOST_FROM_DATA; i++) {
        const gcost_work *work = &node->work[i];
        for (size_t j = 0; gcost_is_contraction(work->kind) && j < work->operand_count; j++)
            if (work->operands[j].role == GCOST_ROLE_WEIGHT)
                read_tensor(node->reads.at[work->operands[j].read],
                            (reading){GCOST_READ_MULTIPLIED}, 0);
    }
}

static void read_inputs(gcost_node *node)
{
    const reading results = reading_of_results(node);
    for (size_t i = 0; i < node->in_count; i++)
        read_tensor(node->in[i], reading_of_input(node, i, results), 0);
    mark_multiplied(node);
    const bool has_children = node->first_descendant < node->id;
    for (size_t i = 0; i < node->reads.count; i++) {
        node->reads.at[i]->readers++;
        if (!node->known || has_children || node->call->captures.count)
            read_tensor(node->reads.at[i],
                        (reading){node->known ? GCOST_READ_DATA : GCOST_READ_UNKNOWN, node, true},
                        0);
    }
    /* What a node only hands on is read as its result is. */
    for (size_t i = 0; i < node->out_count; i++) {
        const gcost_tracked *out = gcost_tracking(node->out[i]);
        if (out->source && out->needed && !node->work_count) {
            read_tensor(out->source, (reading){out->read_as, out->applier, false}, 0);
            out->source->readers += !node->reads.count;
        }
    }
}

/* A write matters if its storage is read later, or outlasts the call. */
static bool writes_what_is_needed(const gcost_node *node)
{
    gcost_tensor *storage = gcost_storage_of(node->out[0]);
    return node->in_place && (gcost_tracking(storage)->storage_needed || !storage->producer);
}

static bool outweighs(gcost_dim a, gcost_dim b)
{
    return gcost_is_known(b) && (!gcost_is_known(a) || a.size > b.size);
}

/* Of an undecided If, each figure keeps the branch that makes it larger. Inner ones come first. */
static void keep_heavier_branch(const gcost_graph *graph, const gcost_node *choice)
{
    gcost_dim macs[2] = {gcost_exact(0), gcost_exact(0)},
              flops[2] = {gcost_exact(0), gcost_exact(0)};
    for (size_t i = choice->first_descendant; i < choice->id; i++) {
        const gcost_node *node = graph->nodes.at[i];
        const int branch = i >= choice->else_begin;
        if (node->counts & GCOST_COUNTS_MACS)
            macs[branch] = gcost_add(macs[branch], gcost_mul(node->runs, gcost_node_macs(node)));
        if (node->counts & GCOST_COUNTS_FLOPS)
            flops[branch] = gcost_add(flops[branch], gcost_mul(node->runs, gcost_node_flops(node)));
    }
    const int by_macs = outweighs(macs[1], macs[0]), by_flops = outweighs(flops[1], flops[0]);
    for (size_t i = choice->first_descendant; i < choice->id; i++) {
        const int branch = i >= choice->else_begin;
        graph->nodes.at[i]->counts &= (branch == by_macs ? GCOST_COUNTS_MACS : 0U) |
                                      (branch == by_flops ? GCOST_COUNTS_FLOPS : 0U);
    }
}

static void revive_ancestors(gcost_node *node)
{
    for (gcost_node *parent = node->parent; parent && !parent->live; parent = parent->parent) {
        parent->live = true;
        parent->counts = GCOST_COUNTS_ALL;
        read_inputs(parent);
    }
}

void gcost_mark_live(gcost_resolver *resolver)
{
    gcost_graph *graph = resolver->graph;
    for (size_t i = 0; i < graph->outputs.count; i++) {
        read_tensor(graph->outputs.at[i], (reading){GCOST_READ_DATA, NULL, true}, 0);
        graph->outputs.at[i]->readers++;
    }
    for (size_t i = graph->nodes.count; i-- > 0;) {
        gcost_node *node = graph->nodes.at[i];
        if (node->parent)
            node->runs = gcost_mul(node->runs, node->parent->runs);
        /* An unknown operator with no results can only be there for what it changes. */
        node->live |= writes_what_is_needed(node) || (!node->known && !node->call->out_count);
        node->live |= graph->model->recorded;
        if (!node->live)
            continue;
        node->counts = GCOST_COUNTS_ALL;
        read_inputs(node);
        revive_ancestors(node);
    }
    for (size_t i = 0; i < graph->nodes.count; i++)
        if (graph->nodes.at[i]->undecided)
            keep_heavier_branch(graph, graph->nodes.at[i]);

    size_t kept = 0;
    for (size_t i = 0; i < graph->gaps.count; i++)
        if (graph->gaps.at[i].node->live)
            graph->gaps.at[kept++] = graph->gaps.at[i];
    graph->gaps.count = kept;
}
