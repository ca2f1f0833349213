/* Nodes with children that run at most once: functions and If. Also the table of all control flow.
 */
#include "ops/arithmetic.h"
#include "ops/registry.h"
#include "ops/resolver/resolver.h"
#include "ops/values.h"

gcost_mark gcost_mark_graph(const gcost_node *node)
{
    const gcost_graph *graph = node->resolver->graph;
    return (gcost_mark){graph->nodes.count, graph->gaps.count};
}

void gcost_roll_back(const gcost_node *node, gcost_mark mark)
{
    node->resolver->graph->nodes.count = mark.nodes;
    node->resolver->graph->gaps.count = mark.gaps;
}

gcost_status gcost_block_of(const gcost_node *node, const char *name, size_t outputs,
                            const gcost_block **block, gcost_error *err)
{
    const gcost_attribute *attribute = gcost_attr(node, name);
    if (!attribute || !attribute->block)
        return gcost_bad_model(err, "has no subgraph '%s'", name);
    if (attribute->block->outputs.count < outputs)
        return gcost_bad_model(err, "its '%s' has %zu outputs, but needs %zu", name,
                               attribute->block->outputs.count, outputs);
    *block = attribute->block;
    return GCOST_OK;
}

void gcost_hand_back(gcost_node *node, size_t index, gcost_tensor *result)
{
    gcost_forward(node->out[index], result);
    if (!result)
        node->out[index]->kind = GCOST_NONE;
}

void gcost_repeat_children(gcost_node *node, size_t first, gcost_dim runs)
{
    const gcost_graph *graph = node->resolver->graph;
    for (size_t i = first; i < graph->nodes.count; i++)
        if (graph->nodes.at[i]->parent == node)
            graph->nodes.at[i]->runs = runs;
}

static gcost_status run_once(gcost_node *node, const gcost_block *block, size_t arguments,
                             gcost_error *err)
{
    GCOST_TRY(gcost_run_block(node, block, node->in, arguments, err));
    for (size_t i = 0; i < node->call->out_count && i < block->outputs.count; i++)
        gcost_hand_back(node, i, gcost_fetch(node->resolver, block->outputs.at[i]));
    return GCOST_OK;
}

gcost_status gcost_run_function(gcost_node *node, gcost_error *err)
{
    return run_once(node, node->call->body, node->in_count, err);
}

/* Makes `out` what is true of both a and b. */
static void merge(gcost_node *node, gcost_tensor *out, gcost_tensor *a, gcost_tensor *b, int depth)
{
    out->origin |= a->origin | b->origin;
    if (a->kind != b->kind)
        return;
    out->kind = a->kind;
    out->dtype = a->dtype == b->dtype ? a->dtype : GCOST_NO_DTYPE;
    *gcost_edit_shape(out) =
        gcost_shape_of_rank(a->shape->rank == b->shape->rank ? a->shape->rank : GCOST_NO_RANK);
    for (int i = 0; i < out->shape->rank; i++)
        gcost_edit_shape(out)->dim[i] = gcost_either(a->shape->dim[i], b->shape->dim[i]);
    if (a->kind == GCOST_SEQUENCE) {
        out->length = gcost_either(a->length, b->length);
        if (gcost_is_exact(out->length) && depth < 2 &&
            gcost_set_list(node, out, out->length.size, NULL) == GCOST_OK)
            for (size_t i = 0; i < out->item_count; i++)
                merge(node, out->items[i], a->items[i], b->items[i], depth + 1);
        else
            out->length = gcost_at_most(out->length);
    } else if (a->values && b->values) {
        gcost_where_values(node, out, &(gcost_tensor){.shape = &gcost_scalar_shape}, a, b);
    }
    if (a->kind == GCOST_TENSOR)
        gcost_share(out, gcost_bytes(a).size >= gcost_bytes(b).size ? a : b);
}

static gcost_status run_both(gcost_node *node, const gcost_block *const branches[2],
                             gcost_error *err)
{
    gcost_resolver *resolver = node->resolver;
    gcost_status status[2];
    bool raised = false;
    size_t second = 0;
    for (int i = 0; i < 2; i++) {
        const gcost_mark mark = gcost_mark_graph(node);
        second = mark.nodes;
        resolver->raised = false;
        resolver->trials++;
        status[i] = gcost_run_block(node, branches[i], NULL, 0, err);
        resolver->trials--;
        if (status[i] != GCOST_BAD_MODEL)
            GCOST_TRY(status[i]);
        else
            gcost_roll_back(node, mark);
        raised = raised || (status[i] != GCOST_OK && resolver->raised);
    }
    if (status[0] != GCOST_OK && status[1] != GCOST_OK)
        return GCOST_BAD_MODEL;

    /* A branch that cannot run at these shapes leaves the other as the only way through. */
    const bool both = status[0] == status[1];
    if (!both && !raised)
        gcost_strings_add(resolver->arena, &resolver->graph->notes,
                          "Only the %s branch of '%s' fits these shapes, so only it is counted.",
                          status[0] == GCOST_OK ? "then" : "else", node->call->name);
    for (size_t i = 0; i < node->call->out_count; i++) {
        gcost_tensor *a =
            status[0] == GCOST_OK ? gcost_fetch(resolver, branches[0]->outputs.at[i]) : NULL;
        gcost_tensor *b =
            status[1] == GCOST_OK ? gcost_fetch(resolver, branches[1]->outputs.at[i]) : NULL;
        if (!a || !b || a == b) {
            gcost_hand_back(node, i, a ? a : b);
            continue;
        }
        merge(node, node->out[i], a, b, 0);
        gcost_add_result(node, a);
        gcost_add_result(node, b);
    }
    if (both) {
        node->else_begin = second;
        node->undecided = true;
        gcost_repeat_children(node, node->first_descendant, gcost_at_most(gcost_exact(1)));
        gcost_add_gap(node, GCOST_GAP_BRANCH, node->in[0], node->in[0]->name);
    }
    return GCOST_OK;
}

gcost_status gcost_run_if(gcost_node *node, gcost_error *err)
{
    const gcost_block *branches[2] = {NULL, NULL};
    GCOST_TRY(gcost_block_of(node, "then_branch", node->call->out_count, &branches[0], err));
    GCOST_TRY(gcost_block_of(node, "else_branch", node->call->out_count, &branches[1], err));
    const gcost_scalar condition = gcost_value_at(node->in[0], 0);
    if (!gcost_scalar_is_exact(condition))
        return run_both(node, branches, err);
    return run_once(node, branches[gcost_as_real(condition) == 0], 0, err);
}

static gcost_status raise_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *message = gcost_input(node, 0);
    node->resolver->raised = true;
    return gcost_bad_model(err, "the model raises an exception at these inputs%s%s",
                           message && message->text ? ": " : "",
                           message && message->text ? message->text : "");
}

/* The parser gives a Constant its value as a stored input. */
static gcost_status constant_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_forward(node->out[0], node->in[0]);
    return GCOST_OK;
}

static const gcost_op onnx_rows[] = {
    {.name = "Constant", .inputs = {1, 1}, .shape = constant_shape, .roles = "-"},
    {.name = "If", .inputs = {1, 1}, .shape = gcost_run_if, .roles = "c", .flags = GCOST_ANY_RANK},
    {.name = "Loop", .shape = gcost_run_loop, .roles = "cc-", .flags = GCOST_ANY_RANK},
    {.name = "Scan", .shape = gcost_run_scan, .roles = "d", .flags = GCOST_ANY_RANK},
    {.name = "SequenceMap",
     .inputs = {1},
     .shape = gcost_run_sequence_map,
     .roles = "-",
     .flags = GCOST_ANY_RANK},
    {0},
};

static const gcost_op prim_rows[] = {
    {.name = "If", .inputs = {1, 1}, .shape = gcost_run_if, .roles = "c", .flags = GCOST_ANY_RANK},
    {.name = "Loop", .shape = gcost_run_loop, .roles = "cc-", .flags = GCOST_ANY_RANK},
    {.name = "Scan", .shape = gcost_run_scan, .roles = "d", .flags = GCOST_ANY_RANK},
    {.name = "RaiseException", .shape = raise_shape, .flags = GCOST_ANY_RANK},
    {0},
};

const gcost_op_table gcost_control_tables[] = {{"", onnx_rows}, {"prim", prim_rows}, {0}};
