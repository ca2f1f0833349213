/* The pass that runs each call's rules in order. */
#include "ops/records.h"
#include "ops/registry.h"
#include "ops/resolver/resolver.h"
#include "ops/sparse.h"

#include <inttypes.h>
#include <string.h>

char gcost_reading_of(const gcost_node *node, size_t input)
{
    if (!node->rules || !node->rules->roles)
        return 'd';
    return gcost_reading_at(node->rules->roles, input);
}

bool gcost_reads_elements(const gcost_node *node, size_t input)
{
    if (!node->known || !node->rules->work)
        return !node->known;
    const char role = gcost_reading_of(node, input);
    return role != 's' && role != 't' && role != '-';
}

static void add_read(gcost_node *node, gcost_tensor *tensor, int depth)
{
    if (tensor && tensor->kind == GCOST_TENSOR)
        (void)gcost_push(node->resolver->arena, &node->reads, tensor);
    for (size_t i = 0; tensor && i < tensor->item_count && depth < GCOST_READ_DEPTH; i++)
        add_read(node, tensor->items[i], depth + 1);
}

/* Most nodes read just their first inputs. That list is borrowed, and is copied if it grows. */
static void list_reads(gcost_node *node)
{
    size_t first = 0;
    while (first < node->in_count && node->in[first] && node->in[first]->kind == GCOST_TENSOR &&
           gcost_reads_elements(node, first))
        first++;
    node->reads = (gcost_tensors){node->in, first, first};
    for (size_t i = first; i < node->in_count; i++)
        if (gcost_reads_elements(node, i))
            add_read(node, node->in[i], 0);
}

void gcost_add_result(gcost_node *node, gcost_tensor *tensor)
{
    if (!tensor)
        return;
    (void)gcost_push(node->resolver->arena, &node->reads, tensor);
    /* The next charge reports it, if this one passes the limit. */
    node->resolver->spent_bytes += GCOST_REFERENCE_BYTES + GCOST_VISIT_BYTES * tensor->item_count;
}

static bool has_rank(const gcost_tensor *tensor)
{
    for (size_t i = 0; tensor && i < tensor->item_count; i++)
        if (tensor->items[i]->shape->rank == GCOST_NO_RANK)
            return false;
    return !tensor || tensor->kind == GCOST_SEQUENCE || tensor->shape->rank != GCOST_NO_RANK;
}

static gcost_status check_arity(const gcost_node *node, gcost_error *err)
{
    const gcost_op *rules = node->rules;
    if (rules->inputs.most && node->in_count > (size_t)rules->inputs.most)
        return gcost_bad_model(err, "has %" PRIu32 " inputs, but takes at most %d", node->in_count,
                               rules->inputs.most);
    for (int i = 0; i < rules->inputs.least; i++)
        if (!gcost_input(node, (size_t)i))
            return gcost_bad_model(err, "needs %d input%s, but input %d is missing",
                                   rules->inputs.least, rules->inputs.least > 1 ? "s" : "", i + 1);
    return GCOST_OK;
}

static unsigned origin_of(const gcost_node *node)
{
    unsigned origin = node->rules && (node->rules->flags & GCOST_RANDOM) ? GCOST_FROM_DATA : 0;
    if (!node->known)
        origin = GCOST_FROM_UNKNOWN | GCOST_FROM_DATA;
    for (size_t i = 0; i < node->in_count; i++) {
        if (!node->in[i])
            continue;
        const unsigned from = node->in[i]->origin;
        const char role = gcost_reading_of(node, i);
        const unsigned taken = role == 's' ? GCOST_FROM_SHAPE : GCOST_FROM_TYPE;
        if (role == 's' || role == 't')
            origin |= (from & GCOST_FROM_UNKNOWN) | (gcost_is_constant(node->in[i]) ? 0 : taken);
        else
            origin |= role == 'c' ? from & ~(unsigned)GCOST_FROM_WEIGHT : from;
    }
    return origin;
}

static gcost_status check_shape(gcost_tensor *tensor, gcost_error *err)
{
    gcost_shape *shape = gcost_edit_shape(tensor);
    if (shape->too_deep)
        return gcost_fail(err, GCOST_UNSUPPORTED, "its result has a rank past the limit of %d",
                          GCOST_MAX_RANK);
    bool overflows = false;
    for (int i = 0; i < shape->rank; i++) {
        overflows |= shape->dim[i].certainty == GCOST_OVERFLOW;
        if (gcost_is_exact(shape->dim[i]) && shape->dim[i].size < 0)
            return gcost_bad_model(err, "its result would have the shape %s",
                                   gcost_shape_text(shape).text);
        if (shape->dim[i].certainty == GCOST_BOUND && shape->dim[i].size <= 0)
            shape->dim[i] = shape->dim[i].size ? gcost_unknown() : gcost_exact(0);
    }
    /* The bytes of a dense tensor overflow if its elements do. */
    if (overflows || (tensor->sparse && gcost_elements(tensor).certainty == GCOST_OVERFLOW) ||
        gcost_bytes(tensor).certainty == GCOST_OVERFLOW)
        return gcost_bad_model(err, "the size of its result overflows 64 bits");
    return GCOST_OK;
}

/* The output and, if it is a list that this node filled, its items. */
static gcost_status for_each_made(gcost_node *node, gcost_tensor *out,
                                  gcost_status (*visit)(gcost_tensor *, gcost_error *),
                                  gcost_error *err)
{
    for (size_t i = 0; i < out->item_count && out->items[0]->producer == node; i++)
        if (out->items[i]->producer == node)
            GCOST_TRY(visit(out->items[i], err));
    return visit(out, err);
}

static gcost_status name_inexact_dims(gcost_tensor *tensor, gcost_error *err)
{
    (void)err;
    const gcost_node *node = tensor->producer;
    for (int i = 0; i < tensor->shape->rank; i++)
        if (!gcost_is_exact(tensor->shape->dim[i]) && !tensor->shape->dim[i].symbol)
            gcost_edit_shape(tensor)->dim[i].symbol = ++node->resolver->symbols;
    return GCOST_OK;
}

static gcost_status take_origin(gcost_tensor *tensor, gcost_error *err)
{
    (void)err;
    tensor->origin |= tensor->producer->out[0]->origin;
    return GCOST_OK;
}

/* Makes output 0 the tensor that was written to, and what is known of its other views stale. */
static void write_in_place(gcost_node *node)
{
    gcost_resolver *resolver = node->resolver;
    gcost_tensor *target = gcost_input(node, 0), *out = node->out[0];
    if (!target || target->kind != GCOST_TENSOR || !node->rules->work)
        return;
    if (!gcost_shapes_equal(out->shape, target->shape) || out->dtype != target->dtype)
        out->values = NULL;
    gcost_set_type(out, target->dtype, target->shape);
    out->strides = target->strides;
    gcost_share(out, target);
    out->origin |= target->origin;
    target->origin = out->origin;
    out->base->origin |= out->origin;
    target->values = resolver->trials ? NULL : out->values;
    target->form = out->form;
    gcost_tracking(out->base)->written_at = ++resolver->writes;
    gcost_tracking(out)->seen_at = gcost_tracking(target)->seen_at = resolver->writes;
    node->in_place = true;
}

/* Where an input's rank is unknown, so is the work, but for what the row alone tells. */
static void add_unknown_work(gcost_node *node)
{
    const bool contracts = node->rules->flags & GCOST_CONTRACTS;
    gcost_work *work = gcost_add_work(node, contracts ? GCOST_WORK_MATMUL : GCOST_WORK_ELEMENTWISE);
    work->other_flops = work->read = work->written = gcost_unknown();
    if (contracts)
        work->macs = work->weights = gcost_unknown();
}

static gcost_status describe_work(gcost_node *node, bool ranked, gcost_error *err)
{
    gcost_resolver *resolver = node->resolver;
    if (node->rules->work) {
        gcost_begin_operands(node);
        (ranked ? node->rules->work : add_unknown_work)(node);
    }
    if (resolver->work.count)
        gcost_end_operands(node);
    node->work = resolver->work.at;
    node->work_count = resolver->work.count;
    const bool overflows = gcost_node_flops(node).certainty == GCOST_OVERFLOW;
    gcost_follow_sparsity(node, resolver->work.at);
    node->work = node->work_count ? gcost_intern(resolver->arena, &resolver->interner, node->work,
                                                 node->work_count * sizeof *node->work)
                                  : NULL;
    node->work_count = node->work ? node->work_count : 0;
    resolver->work.count = 0;
    if (overflows)
        return gcost_bad_model(err, "its count of operations overflows 64 bits");
    return GCOST_OK;
}

/* Spreads the list in output 0 over the call's outputs. */
static gcost_status unpack(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *list = node->out[0];
    const size_t count = node->call->out_count;
    const bool whole = list->kind == GCOST_SEQUENCE && gcost_is_exact(list->length);
    if (whole && list->item_count != count)
        return gcost_bad_model(err, "gives %" PRIu32 " results where %zu are expected",
                               list->item_count, count);
    for (size_t i = 0; i < count; i++) {
        gcost_tensor *item = list->item_count ? list->items[whole ? i : 0] : NULL;
        if (item && whole && item->producer == node) {
            node->out[i] = item;
        } else {
            node->out[i] = gcost_new_tensor(node->resolver, "", node);
            if (!node->out[i])
                return gcost_out_of_memory(err);
            gcost_forward(node->out[i], item);
        }
        node->out[i]->name = gcost_has_output(node, i) ? node->call->out[i]->name : "";
        node->out[i]->origin |= list->origin;
    }
    return GCOST_OK;
}

/* Lets the user's assumptions, and after an unknown operator the file's types, fill in an output.
 */
static gcost_status refine_outputs(gcost_node *node, gcost_error *err)
{
    for (size_t i = 0; i < node->call->out_count; i++) {
        if (!gcost_has_output(node, i))
            continue;
        gcost_tensor *out = node->out[i];
        if ((out->origin & GCOST_FROM_UNKNOWN) || node->resolver->graph->model->recorded)
            gcost_apply_declared(node->resolver, out, node->call->out[i]->declared);
        GCOST_TRY(gcost_apply_assumption(node->resolver, out, err));
        GCOST_TRY(check_shape(out, err));
    }
    return GCOST_OK;
}

static gcost_status apply_no_rules(gcost_node *node, gcost_error *err)
{
    const gcost_values *captures = &node->call->captures;
    for (size_t i = 0; i < node->in_count; i++)
        add_read(node, node->in[i], 0);
    for (size_t i = 0; i < captures->count; i++) {
        gcost_tensor *captured = gcost_fetch(node->resolver, captures->at[i]);
        GCOST_TRY(gcost_spend(node->resolver, captured ? captured->item_count : 0,
                              GCOST_REFERENCE_BYTES, err));
        add_read(node, captured, 0);
    }
    for (size_t i = 0; i < node->out_count; i++)
        node->out[i]->origin = origin_of(node);
    gcost_add_gap(node, GCOST_GAP_OPERATOR, NULL, NULL);
    return refine_outputs(node, err);
}

/* For a node whose rules need a setting that depends on the data. */
static gcost_status give_up_rules(gcost_node *node, gcost_error *err)
{
    node->known = false;
    node->rules = NULL;
    node->reads = (gcost_tensors){0};
    for (size_t i = 0; i < node->out_count; i++)
        *gcost_edit_shape(node->out[i]) = gcost_shape_of_rank(GCOST_NO_RANK);
    return apply_no_rules(node, err);
}

static gcost_status apply_rules(gcost_node *node, bool in_place, gcost_error *err)
{
    const gcost_op *rules = node->rules;
    GCOST_TRY(check_arity(node, err));
    bool ranked = true;
    for (size_t i = 0; i < node->in_count; i++)
        ranked = ranked && ((rules->flags & GCOST_ANY_RANK) || has_rank(node->in[i]));
    list_reads(node);
    const gcost_status status = ranked && rules->shape ? rules->shape(node, err) : GCOST_OK;
    if (status == GCOST_NO_VALUE)
        return give_up_rules(node, err);
    GCOST_TRY(status);
    GCOST_TRY(gcost_arena_status(node->resolver->arena, err));

    const unsigned origin = origin_of(node);
    for (size_t i = 0; i < node->out_count; i++) {
        node->out[i]->origin |= origin;
        GCOST_TRY(for_each_made(node, node->out[i], check_shape, err));
        if (node->out[i]->item_count)
            GCOST_TRY(for_each_made(node, node->out[i], take_origin, err));
    }
    if (ranked && rules->value)
        rules->value(node);
    if ((rules->flags & GCOST_VIEW) && node->out[0]->kind == GCOST_TENSOR && !node->out[0]->base)
        gcost_share(node->out[0], gcost_input(node, 0));
    if (in_place || (rules->flags & GCOST_IN_PLACE))
        write_in_place(node);
    const bool unpacks = node->call->unpacks && ((rules->flags & GCOST_RETURNS_LIST) ||
                                                 node->out[0]->kind == GCOST_SEQUENCE);
    if (!unpacks)
        GCOST_TRY(refine_outputs(node, err));
    GCOST_TRY(describe_work(node, ranked, err));
    if (!unpacks)
        return GCOST_OK;
    GCOST_TRY(unpack(node, err));
    return refine_outputs(node, err);
}

static int64_t runs_of(const gcost_resolver *resolver, const gcost_call *call)
{
    const int64_t *past = call->opening ? gcost_map_get(&resolver->sizes, "past") : NULL;
    if (past && *past)
        return 0;
    return call->repeats ? call->repeats : 1;
}

static gcost_status new_node(gcost_resolver *resolver, const gcost_call *call, gcost_node **out,
                             gcost_error *err)
{
    const size_t out_count = call->out_count ? call->out_count : 1;
    gcost_node *node = gcost_new(resolver->arena, gcost_node);
    gcost_tensor **operands =
        gcost_new_array(resolver->arena, gcost_tensor *, call->in_count + out_count);
    if (!node || !operands)
        return gcost_out_of_memory(err);
    *node = (gcost_node){.call = call,
                         .in = operands,
                         .in_count = call->in_count,
                         .out = operands + call->in_count,
                         .out_count = out_count,
                         .parent = resolver->parent,
                         .first_descendant = resolver->graph->nodes.count,
                         .runs = gcost_exact(runs_of(resolver, call)),
                         .resolver = resolver};
    for (size_t i = 0; i < call->in_count; i++)
        node->in[i] = gcost_fetch(resolver, call->in[i]);
    for (size_t i = 0; i < out_count; i++)
        node->out[i] =
            gcost_new_tensor(resolver, gcost_has_output(node, i) ? call->out[i]->name : "", node);
    *out = node;
    return gcost_arena_status(resolver->arena, err);
}

gcost_status gcost_run_call(gcost_resolver *resolver, const gcost_call *call, gcost_error *err)
{
    static const gcost_op function = {
        .name = "", .shape = gcost_run_function, .roles = "-", .flags = GCOST_ANY_RANK};
    const size_t open_count = resolver->open_count;
    gcost_node *node = NULL;
    GCOST_TRY(new_node(resolver, call, &node, err));
    const struct gcost_found_op *found = &resolver->ops[call->op->id];
    node->rules = call->body ? &function : found->rules;
    node->known = node->rules != NULL;
    const size_t gaps = resolver->graph->gaps.count;
    gcost_status status = gcost_spend_on_node(node, err);
    if (status == GCOST_OK)
        status = node->known ? apply_rules(node, found->in_place, err) : apply_no_rules(node, err);
    if (status != GCOST_OK) {
        resolver->work.count = 0;
        gcost_error_at_call(err, call);
        return status;
    }
    if (resolver->graph->gaps.count == gaps)
        gcost_find_gap(node);
    for (size_t i = 0; i < call->out_count; i++) {
        GCOST_TRY(for_each_made(node, node->out[i], name_inexact_dims, err));
        if (call->out[i])
            resolver->values[call->out[i]->id] = node->out[i];
    }
    gcost_close_results(resolver, open_count);
    node->id = resolver->graph->nodes.count;
    (void)gcost_push(resolver->arena, &resolver->graph->nodes, node);
    GCOST_TRY(gcost_spend(resolver, 0, 0, err));
    return gcost_arena_status(resolver->arena, err);
}

static gcost_status run_calls(gcost_resolver *resolver, const gcost_block *block, gcost_error *err)
{
    for (size_t i = 0; i < block->calls.count; i++)
        GCOST_TRY(gcost_run_call(resolver, block->calls.at[i], err));
    return GCOST_OK;
}

gcost_status gcost_run_block(gcost_node *parent, const gcost_block *block,
                             gcost_tensor *const *arguments, size_t count, gcost_error *err)
{
    gcost_resolver *resolver = parent->resolver;
    if (resolver->depth >= GCOST_MAX_NESTING)
        return gcost_fail(err, GCOST_UNSUPPORTED, "subgraphs nest deeper than the limit of %d",
                          GCOST_MAX_NESTING);
    GCOST_TRY(gcost_spend_on_block(resolver, block, err));
    for (size_t i = 0; i < block->inputs.count; i++)
        if (block->inputs.at[i])
            resolver->values[block->inputs.at[i]->id] = i < count ? arguments[i] : NULL;
    resolver->parent = parent;
    resolver->depth++;
    const gcost_status status = run_calls(resolver, block, err);
    resolver->depth--;
    resolver->parent = parent->parent;
    return status;
}

/* PyTorch's nested results are flattened; an ONNX sequence is one output. */
static void add_output(gcost_resolver *resolver, gcost_tensor *tensor, int depth)
{
    const bool flattens = gcost_format_of(resolver->graph->model)->python_values;
    if (!tensor || (flattens && tensor->kind == GCOST_NONE))
        return;
    if (!flattens || tensor->kind != GCOST_SEQUENCE || !gcost_is_exact(tensor->length) ||
        depth > 8) {
        (void)gcost_push(resolver->arena, &resolver->graph->outputs, tensor);
        return;
    }
    gcost_tracking(tensor)->needed = true;
    if (tensor->producer)
        tensor->producer->live = true;
    for (size_t i = 0; i < tensor->item_count && resolver->graph->outputs.count < GCOST_MAX_NODES;
         i++)
        add_output(resolver, tensor->items[i], depth + 1);
}

gcost_resolver *gcost_new_resolver(const gcost_model *model, const gcost_resolver *other,
                                   gcost_arena *arena)
{
    gcost_resolver *resolver = gcost_new(arena, gcost_resolver);
    if (!resolver)
        return NULL;
    resolver->arena = arena;
    resolver->graph = gcost_new(arena, gcost_graph);
    resolver->values = gcost_new_array(arena, gcost_tensor *, model->value_count);
    resolver->stored = gcost_new_array(arena, gcost_tensor *, model->stored.count);
    resolver->ops =
        other ? other->ops : gcost_new_array(arena, struct gcost_found_op, model->operators.count);
    if (arena->failed)
        return NULL;
    resolver->graph->model = model;
    for (size_t i = 0; !other && i < model->operators.count; i++) {
        struct gcost_found_op *found = &resolver->ops[i];
        found->rules = model->description ? gcost_find_layer_op(model->operators.at[i]) : NULL;
        if (!found->rules)
            found->rules = gcost_find_op(model->operators.at[i], &found->in_place);
    }
    return resolver;
}

gcost_status gcost_resolve(const gcost_model *model, const gcost_bindings *bindings,
                           gcost_arena *arena, gcost_graph **out, gcost_error *err)
{
    gcost_resolver *resolver = gcost_new_resolver(model, NULL, arena);
    if (!resolver)
        return gcost_out_of_memory(err);
    gcost_reserve(arena, &resolver->graph->nodes, model->call_count);
    gcost_reserve(arena, &resolver->graph->tensors, model->value_count);
    gcost_reserve(arena, &resolver->graph->weights, model->stored.count);
    GCOST_TRY(gcost_begin_assumptions(resolver, bindings, err));
    GCOST_TRY(gcost_bind_inputs(resolver, bindings, err));
    GCOST_TRY(gcost_bind_sparse_inputs(resolver, err));
    const gcost_status status = run_calls(resolver, &model->main, err);
    if (status == GCOST_BAD_MODEL && resolver->resized)
        gcost_error_append(err, "\nThe file fixes the size of its inputs, and cannot run at "
                                "another. Export it again with that dimension free.");
    GCOST_TRY(status);
    if (resolver->batch_poured)
        return gcost_bad_model(err, "the graph fixes its batch, and would treat a larger batch as "
                                    "one longer sequence. Export it again with the batch free");
    GCOST_TRY(gcost_end_assumptions(resolver, bindings, err));
    for (size_t i = 0; i < model->main.outputs.count; i++)
        add_output(resolver, gcost_fetch(resolver, model->main.outputs.at[i]), 0);
    for (size_t i = 0; i < resolver->graph->outputs.count; i++)
        GCOST_TRY(gcost_spend(resolver, resolver->graph->outputs.at[i]->item_count,
                              GCOST_REFERENCE_BYTES, err));
    gcost_mark_live(resolver);
    gcost_note_steering_inputs(resolver);
    gcost_find_weights(resolver);
    *out = resolver->graph;
    return gcost_arena_status(arena, err);
}
