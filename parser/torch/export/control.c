/* Higher-order operators: wrappers are inlined, cond becomes prim::If, while_loop prim::Loop, and
 * scan and map prim::Scan. */
#include "parser/torch/export/reader.h"

#include "parser/torch/flow.h"

#include <string.h>

/* A higher-order node. */
typedef struct {
    gcost_export_graph *graph;
    const gcost_scope *scope;
    const gcost_export_operands *operands;
    const gcost_strings *names; /* of its results */
} site;

/* The operands that follow the graphs, with lists spread. Text there is a label, not an operand. */
static gcost_values passed_values(const site *at)
{
    gcost_arena *scratch = at->graph->reader->scratch;
    gcost_values passed = {0};
    for (size_t i = at->operands->after_graphs; i < at->operands->positional_count; i++) {
        gcost_value *value = at->operands->values.at[i];
        for (size_t k = 0; k < value->item_count; k++)
            (void)gcost_push(scratch, &passed, value->items[k]);
        if (!value->is_list && !(value->literal && value->literal->kind == GCOST_TEXT))
            (void)gcost_push(scratch, &passed, value);
    }
    return passed;
}

static gcost_status bind_inputs(gcost_export_graph *graph, const gcost_values *passed)
{
    gcost_export *reader = graph->reader;
    gcost_strings names = {0};
    gcost_outline walk = {.rest = graph->inputs};
    for (bool is_list = false; gcost_outline_next(&walk);)
        GCOST_TRY(gcost_export_read_names(reader, walk.value, &names, &is_list));
    if (names.count > passed->count)
        return gcost_fail(reader->err, GCOST_BAD_MODEL,
                          "a subgraph takes %zu inputs, but is given %zu", names.count,
                          passed->count);
    for (size_t i = 0; i < names.count; i++)
        if (names.at[i])
            gcost_map_put(reader->scratch, &graph->values, names.at[i], passed->at[i]);
    return gcost_outline_status(&walk, reader->err);
}

/* Adds the nodes of the site's graph number `index` to `block`, and appends its `count` results.
 * Names repeat between the graphs of a branch or loop, so those get the graph's as a prefix. */
static gcost_status inline_graph(const site *at, size_t index, bool prefixed, gcost_block *block,
                                 const gcost_values *passed, size_t count, gcost_values *results)
{
    gcost_export *reader = at->graph->reader;
    gcost_archive_span name, text;
    GCOST_TRY(gcost_outline_find(at->operands->graphs.at[index],
                                 (gcost_outline_field[]){{"name", &name}, {"graph", &text}, {0}},
                                 reader->err));
    gcost_export_graph graph = {reader, block, at->graph->prefix, at->scope};
    if (prefixed)
        graph.prefix = gcost_arena_printf(reader->scratch, "%.200s%.50s.", graph.prefix,
                                          gcost_outline_string(reader->scratch, name));
    GCOST_TRY(gcost_export_open_graph(&graph, text));
    GCOST_TRY(bind_inputs(&graph, passed));
    reader->depth++;
    GCOST_TRY(gcost_export_read_nodes(&graph));
    reader->depth--;

    const size_t before = results->count;
    gcost_outline walk = {.rest = graph.outputs};
    while (gcost_outline_next(&walk)) {
        gcost_value *value = NULL;
        GCOST_TRY(gcost_export_read_argument(&graph, walk.value, &value));
        for (size_t i = 0; i < (value->is_list ? value->item_count : 1); i++)
            (void)gcost_push(&reader->model->arena, results,
                             value->is_list ? value->items[i] : value);
    }
    GCOST_TRY(gcost_outline_status(&walk, reader->err));
    if (results->count - before < count)
        return gcost_fail(reader->err, GCOST_BAD_MODEL,
                          "a subgraph gives %zu results, where %zu are needed",
                          results->count - before, count);
    results->count = before + count;
    return GCOST_OK;
}

/* A node with no result is saved as having one that is None. */
static size_t result_count(const site *at)
{
    return at->names->count == 1 && !at->names->at[0] ? 0 : at->names->count;
}

static gcost_status follow_wrapper(const site *at)
{
    const gcost_values passed = passed_values(at);
    gcost_values results = {0};
    GCOST_TRY(inline_graph(at, 0, false, at->graph->block, &passed, result_count(at), &results));
    for (size_t i = 0; i < results.count; i++)
        if (at->names->at[i])
            gcost_map_put(at->graph->reader->scratch, &at->graph->values, at->names->at[i],
                          results.at[i]);
    return GCOST_OK;
}

/* wrap_with_autocast(device, dtype, enabled, ...) */
static gcost_status follow_autocast(const site *at)
{
    gcost_export *reader = at->graph->reader;
    const gcost_values *values = &at->operands->values;
    const bool outer = reader->in_autocast;
    reader->in_autocast = values->count > 2 && gcost_value_at(values->at[2]->literal, 0).integer;
    const gcost_status status = follow_wrapper(at);
    reader->in_autocast = outer;
    return status;
}

static gcost_status finish_call(const site *at, gcost_call *call)
{
    call->scope = at->scope;
    for (size_t i = 0; i < call->out_count; i++)
        if (at->names->at[i])
            GCOST_TRY(gcost_export_define(at->graph, at->names->at[i], &call->out[i]));
    call->name = call->out_count && call->out[0] ? call->out[0]->name : call->op->name;
    return GCOST_OK;
}

/* cond(predicate, true_graph, false_graph, operands) */
static gcost_status follow_cond(const site *at)
{
    gcost_export *reader = at->graph->reader;
    gcost_block *branches = gcost_new_array(&reader->model->arena, gcost_block, 2);
    if (!branches)
        return gcost_out_of_memory(reader->err);
    const gcost_values passed = passed_values(at);
    for (size_t i = 0; i < 2; i++)
        GCOST_TRY(inline_graph(at, i, true, &branches[i], &passed, result_count(at),
                               &branches[i].outputs));
    gcost_call *call = NULL;
    GCOST_TRY(gcost_add_torch_if(reader->model, at->graph->block, at->operands->values.at[0],
                                 branches, &call, reader->err));
    return finish_call(at, call);
}

/* while_loop(condition_graph, body_graph, carried, additional). The condition is inlined twice:
 * before the loop, and at the end of its body. */
static gcost_status follow_while_loop(const site *at)
{
    gcost_export *reader = at->graph->reader;
    gcost_model *model = reader->model;
    const size_t count = result_count(at);
    const gcost_values initial = passed_values(at);
    gcost_values passed = passed_values(at), first = {0}, next = {0};
    GCOST_TRY(gcost_arena_status(reader->scratch, reader->err));
    if (count > passed.count || count > initial.count)
        return gcost_fail(reader->err, GCOST_BAD_MODEL, "a loop gives more than it carries");
    GCOST_TRY(inline_graph(at, 0, true, at->graph->block, &initial, 1, &first));

    gcost_block *body = gcost_new_torch_loop_body(model, "trip");
    for (size_t i = 0; body && i < count; i++) {
        passed.at[i] = gcost_value_new(model, initial.at[i]->name);
        (void)gcost_push(&model->arena, &body->inputs, passed.at[i]);
    }
    if (!body || model->arena.failed || reader->scratch->failed)
        return gcost_out_of_memory(reader->err);
    GCOST_TRY(inline_graph(at, 1, true, body, &passed, count, &next));
    for (size_t i = 0; i < count; i++)
        passed.at[i] = next.at[i];
    GCOST_TRY(inline_graph(at, 0, true, body, &passed, 1, &body->outputs));
    for (size_t i = 0; i < count; i++)
        (void)gcost_push(&model->arena, &body->outputs, next.at[i]);

    gcost_call *call = NULL;
    GCOST_TRY(gcost_add_torch_loop(model, at->graph->block, NULL, first.at[0], initial.at, body,
                                   &call, reader->err));
    return finish_call(at, call);
}

/* scan(graph, carried, scanned, additional) and map_impl(graph, scanned, additional). */
static gcost_status follow_scan(const site *at)
{
    gcost_export *reader = at->graph->reader;
    gcost_model *model = reader->model;
    const gcost_export_operands *operands = at->operands;
    const size_t lists = operands->positional_count - operands->after_graphs;
    if (operands->positional_count < operands->after_graphs + 2)
        return gcost_fail(reader->err, GCOST_BAD_MODEL, "a scan lacks its operands");
    gcost_value *const *list = operands->values.at + operands->after_graphs;
    const size_t scanned = list[lists - 2]->item_count;
    const size_t count = scanned + (lists > 2 ? list[0]->item_count : 0);
    const gcost_values initial = passed_values(at), passed = passed_values(at);
    gcost_block *body = gcost_new(&model->arena, gcost_block);
    GCOST_TRY(gcost_export_check_memory(reader));
    for (size_t i = 0; i < count && i < initial.count && i < passed.count; i++) {
        passed.at[i] = gcost_value_new(model, initial.at[i]->name);
        (void)gcost_push(&model->arena, &body->inputs, passed.at[i]);
    }
    GCOST_TRY(gcost_export_check_memory(reader));
    GCOST_TRY(inline_graph(at, 0, true, body, &passed, result_count(at), &body->outputs));
    gcost_call *call = NULL;
    GCOST_TRY(gcost_add_torch_scan(model, at->graph->block, initial.at, scanned, body, &call,
                                   reader->err));
    return finish_call(at, call);
}

gcost_status gcost_export_follow(gcost_export_graph *graph, const char *name,
                                 const gcost_scope *scope, const gcost_export_operands *operands,
                                 const gcost_strings *names, bool *followed)
{
    static const struct {
        const char *name;
        size_t graphs;
        gcost_status (*follow)(const site *);
    } known[] = {{"cond", 2, follow_cond},
                 {"while_loop", 2, follow_while_loop},
                 {"scan", 1, follow_scan},
                 {"map_impl", 1, follow_scan},
                 {"wrap", 1, follow_wrapper},
                 {"wrap_with_set_grad_enabled", 1, follow_wrapper},
                 {"wrap_with_autocast", 1, follow_autocast},
                 {"wrap_activation_checkpoint", 1, follow_wrapper},
                 {"tag_activation_checkpoint", 1, follow_wrapper},
                 {"hints_wrapper", 1, follow_wrapper},
                 {"invoke_subgraph", 1, follow_wrapper},
                 {"strict_mode", 1, follow_wrapper}};

    for (size_t i = 0; i < GCOST_COUNT_OF(known); i++) {
        *followed = strcmp(name, known[i].name) == 0 && operands->graphs.count == known[i].graphs;
        if (*followed)
            return known[i].follow(&(site){graph, scope, operands, names});
    }
    return GCOST_OK;
}
