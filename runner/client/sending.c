/* Strips a file, and checks that the copy does the same work. */
#include "runner/client/sending.h"

#include "parser/parse.h"

#include <string.h>

static bool is_same_work(const gcost_node *a, const gcost_node *b)
{
    bool same = strcmp(a->call->op->label, b->call->op->label) == 0 &&
                a->out_count == b->out_count && a->runs.size == b->runs.size;
    for (size_t i = 0; same && i < a->out_count; i++)
        same = strcmp(gcost_shape_text(a->out[i]->shape).text,
                      gcost_shape_text(b->out[i]->shape).text) == 0;
    return same;
}

static gcost_status compare(const gcost_graph *graph, const gcost_graph *copy, gcost_error *err)
{
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const gcost_node *node = graph->nodes.at[i];
        if (i >= copy->nodes.count || !is_same_work(node, copy->nodes.at[i]))
            return gcost_fail(err, GCOST_UNSUPPORTED, "node '%s' (%s) would do other work",
                              node->call->name, node->call->op->label);
    }
    return copy->nodes.count == graph->nodes.count
               ? GCOST_OK
               : gcost_fail(err, GCOST_UNSUPPORTED, "the model would do more work");
}

static gcost_status check_copy(gcost_stripper *s, const gcost_graph *graph,
                               const gcost_bindings *bindings)
{
    const gcost_source source = {
        .fd = -1, .data = s->out->file.data, .size = (int64_t)s->out->file.size};
    gcost_model *model = NULL;
    gcost_graph *copy = NULL;
    gcost_status status = gcost_parse(&source, "the copy", &model, s->err);
    if (status == GCOST_OK)
        status = gcost_resolve(model, bindings, &s->arena, &copy, s->err);
    if (status == GCOST_OK)
        status = compare(graph, copy, s->err);
    gcost_model_close(model);
    if (status != GCOST_OK && status != GCOST_NO_MEMORY)
        gcost_error_prefix(s->err, "its work depends on stored values that --host does not send: "
                                   "without them, ");
    return status;
}

gcost_status gcost_strip(gcost_bytes_view file, const gcost_graph *graph,
                         const gcost_bindings *bindings, gcost_stripped *out, gcost_error *err)
{
    const gcost_model *model = graph->model;
    gcost_stripper s = {.out = out, .err = err};
    gcost_find_needs(&s, model);
    gcost_status status = gcost_strip_file(&s, file, model);
    if (status == GCOST_OK)
        status = check_copy(&s, graph, bindings);
    if (s.arena.failed)
        status = gcost_out_of_memory(err);
    if (status == GCOST_UNSUPPORTED || status == GCOST_BAD_MODEL)
        gcost_error_append(err, ". Nothing was sent. Copy the file there, and measure it there");
    gcost_arena_free(&s.arena);
    return status;
}
