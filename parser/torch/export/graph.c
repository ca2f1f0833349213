/* The nodes of an exported graph: their operators, operands and modules. */
#include "parser/torch/export/reader.h"

#include <string.h>

static gcost_status index_recorded(gcost_export_graph *graph, gcost_archive_span table)
{
    gcost_arena *scratch = graph->reader->scratch;
    gcost_outline walk = {.rest = table};
    while (gcost_outline_next(&walk)) {
        gcost_map_put(scratch, &graph->recorded, gcost_outline_string(scratch, walk.key),
                      gcost_arena_copy(scratch, &walk.value, 1, sizeof walk.value));
        GCOST_TRY(gcost_export_check_memory(graph->reader));
    }
    return gcost_outline_status(&walk, graph->reader->err);
}

gcost_status gcost_export_open_graph(gcost_export_graph *graph, gcost_archive_span text)
{
    gcost_export *reader = graph->reader;
    reader->bytes_read += (int64_t)gcost_span_size(text);
    if (reader->depth >= GCOST_MAX_NESTING)
        return gcost_fail(reader->err, GCOST_UNSUPPORTED,
                          "subgraphs nest past the limit of %d levels", GCOST_MAX_NESTING);
    /* A small file may be read more often, and the largest only twice. */
    if (reader->bytes_read > 2LL * GCOST_MAX_EXPORT_BYTES ||
        reader->bytes_read > GCOST_MAX_EXPORT_READINGS *
                                 (reader->archive->inflated_bytes + GCOST_MAX_EXPORT_PART_BYTES))
        return gcost_fail(
            reader->err, GCOST_UNSUPPORTED,
            "its nested subgraphs come to more than the limit of %d times the graph's length",
            GCOST_MAX_EXPORT_READINGS);
    gcost_archive_span tables[4];
    GCOST_TRY(gcost_outline_find(text,
                                 (gcost_outline_field[]){{"inputs", &graph->inputs},
                                                         {"outputs", &graph->outputs},
                                                         {"nodes", &graph->nodes},
                                                         {"tensor_values", &tables[0]},
                                                         {"sym_int_values", &tables[1]},
                                                         {"sym_bool_values", &tables[2]},
                                                         {"sym_float_values", &tables[3]},
                                                         {0}},
                                 reader->err));
    if (!graph->inputs.at || !graph->outputs.at || !graph->nodes.at)
        return gcost_fail(reader->err, GCOST_BAD_MODEL,
                          "a graph lacks its inputs, outputs or nodes");
    for (size_t i = 0; i < GCOST_COUNT_OF(tables); i++)
        GCOST_TRY(index_recorded(graph, tables[i]));
    return GCOST_OK;
}

/* "torch.ops.aten.add.Tensor" is aten::add; "_operator.mul" and "math.ceil" are Python's. */
static const gcost_operator *find_operator(gcost_export *reader, gcost_archive_span target)
{
    const gcost_operator *op =
        gcost_map_get_text(&reader->operators, target.at, gcost_span_size(target));
    if (op)
        return op;
    static const char registered[] = "torch.ops.";
    const char *name = gcost_outline_string(reader->scratch, target), *domain = "python";
    const char *dot = strrchr(name, '.');
    if (strncmp(name, registered, strlen(registered)) == 0 && dot >= name + strlen(registered)) {
        name += strlen(registered);
        domain = gcost_arena_text(reader->scratch, name, strcspn(name, "."));
        name += strcspn(name, ".") + 1;
        name = gcost_arena_text(reader->scratch, name, strcspn(name, "."));
    } else if (dot) {
        name = dot + 1;
    }
    op = gcost_operator_get(reader->model, domain, name, 0);
    gcost_map_put(reader->scratch, &reader->operators,
                  gcost_arena_text(reader->scratch, target.at, gcost_span_size(target)),
                  (void *)op);
    return op;
}

/* The next comma before `end` that is outside brackets, such as those of "slice(None, 2, None)". */
static const char *next_field(const char *at, const char *end)
{
    for (int depth = 0; at < end && (*at != ',' || depth > 0); at++)
        depth += (*at == '(') - (*at == ')');
    return at;
}

/* PyTorch 2.6 writes a path as Python: "getattr(L['self'].blocks, '0').heads['a']" is
 * "blocks.0.heads.a". */
static void make_dotted(char *text)
{
    const char *root = strstr(text, "L['"), *from = root ? strchr(root, ']') : NULL;
    if (!from)
        return;
    char *to = text;
    bool in_brackets = false;
    for (from++; *from; from++) {
        const bool separates = *from == '[' || *from == '.' || (*from == ',' && !in_brackets);
        if (*from == '[' || *from == ']')
            in_brackets = *from == '[';
        if (separates && to > text)
            *to++ = '.';
        else if (!separates && !strchr(in_brackets ? "'" : "]') ", *from))
            *to++ = *from;
    }
    *to = '\0';
}

/* Code that walks over `self.layers[:n]` has paths like "layers.slice(None, 4, None).0". The slice
 * is dropped where the items keep their own names: it starts at the first, or is a Sequential's. */
static gcost_scope *find_module(gcost_export *reader, gcost_archive_span path, bool in_sequential)
{
    static const char slice[] = ".slice(";
    char *text = (char *)gcost_arena_text(reader->scratch, path.at, gcost_span_size(path));
    make_dotted(text);
    char *start = strstr(text, slice), *end = start ? strchr(start, ')') : NULL;
    if (end && (strncmp(start + strlen(slice), "None,", strlen("None,")) == 0 || in_sequential))
        memmove(start, end + 1, strlen(end));
    return gcost_scope_get(reader->model, text, strlen(text));
}

/* A module stack is "key,path,class;key,path,class...", outermost first. */
static const gcost_scope *read_stack(gcost_export *reader, const char *stack)
{
    gcost_model *model = reader->model;
    const gcost_scope *scope = NULL;
    const bool in_sequential = strstr(stack, "),torch.nn.modules.container.Sequential");
    for (const char *end = NULL; *stack; stack = *end ? end + 1 : end) {
        end = stack + strcspn(stack, ";");
        const char *path = next_field(stack, end);
        const char *path_end = path < end ? next_field(++path, end) : end;
        /* Nodes that a pass inserts have a placeholder for a stack. */
        if (path_end == end || strncmp(path, "_empty_nn_", strlen("_empty_nn_")) == 0)
            continue;
        gcost_scope *module =
            find_module(reader, (gcost_archive_span){path, path_end}, in_sequential);
        if (!module || gcost_export_check_memory(reader) != GCOST_OK)
            break;
        const char *class_name = end;
        while (class_name[-1] != '.' && class_name[-1] != ',')
            class_name--;
        if (!module->class_name)
            module->class_name =
                gcost_arena_text(&model->arena, class_name, (size_t)(end - class_name));
        scope = module;
    }
    return scope;
}

static gcost_status find_scope(gcost_export_graph *graph, gcost_archive_span metadata,
                               const gcost_scope **out)
{
    gcost_export *reader = graph->reader;
    gcost_archive_span stack;
    GCOST_TRY(gcost_outline_find(
        metadata, (gcost_outline_field[]){{"nn_module_stack", &stack}, {0}}, reader->err));
    const size_t size = gcost_span_size(stack);
    const gcost_scope *scope = size ? gcost_map_get_text(&reader->scopes, stack.at, size) : NULL;
    if (size && !scope) {
        scope = read_stack(reader, gcost_outline_string(reader->scratch, stack));
        gcost_map_put(reader->scratch, &reader->scopes,
                      gcost_arena_text(reader->scratch, stack.at, size), (void *)scope);
    }
    *out = scope ? scope : graph->scope;
    return gcost_export_check_memory(reader);
}

/* Before PyTorch 2.7 a file does not say how an argument was passed. Export passes by keyword only
 * what must be, and these are the names of such arguments. */
static bool is_keyword(gcost_archive_span kind, gcost_archive_span name)
{
    static const char *const keywords[] = {
        "\"dtype\"", "\"layout\"",     "\"device\"",      "\"pin_memory\"",    "\"memory_format\"",
        "\"alpha\"", "\"beta\"",       "\"approximate\"", "\"rounding_mode\"", "\"correction\"",
        "\"scale\"", "\"enable_gqa\"", "\"stable\"",      "\"non_blocking\"",  "\"implicit\""};
    if (gcost_span_is(kind, "1") || gcost_span_is(kind, "2"))
        return gcost_span_is(kind, "2");
    for (size_t i = 0; i < GCOST_COUNT_OF(keywords); i++)
        if (gcost_span_is(name, keywords[i]))
            return true;
    return false;
}

static gcost_status read_operands(gcost_export_graph *graph, gcost_archive_span inputs,
                                  bool higher_order, gcost_export_operands *operands)
{
    gcost_export *reader = graph->reader;
    gcost_outline walk = {.rest = inputs};
    while (gcost_outline_next(&walk)) {
        GCOST_TRY(gcost_export_check_memory(reader));
        gcost_archive_span name, argument, kind, subgraph = {0};
        GCOST_TRY(gcost_outline_find(
            walk.value,
            (gcost_outline_field[]){{"name", &name}, {"arg", &argument}, {"kind", &kind}, {0}},
            reader->err));
        if (higher_order)
            GCOST_TRY(gcost_outline_find(
                argument, (gcost_outline_field[]){{"as_graph", &subgraph}, {0}}, reader->err));
        gcost_value *value = NULL;
        if (subgraph.at) {
            value = gcost_value_none(reader->model);
            (void)gcost_push(reader->scratch, &operands->graphs, subgraph);
            operands->after_graphs = operands->values.count + 1;
        } else {
            GCOST_TRY(gcost_export_read_argument(graph, argument, &value));
        }
        const bool keyword =
            operands->positional_count < operands->values.count || is_keyword(kind, name);
        operands->positional_count += !keyword;
        if (!value || !gcost_push(reader->scratch, &operands->values, value) ||
            !gcost_push(reader->scratch, &operands->keywords,
                        keyword ? gcost_outline_string(&reader->model->arena, name) : NULL))
            return gcost_out_of_memory(reader->err);
    }
    return gcost_outline_status(&walk, reader->err);
}

/* A node's results, and where lists stand among them. */
typedef struct {
    gcost_strings names;
    GCOST_LIST(size_t) ends; /* for each result, the end of its names */
    GCOST_LIST(bool) is_list;
} results;

static gcost_status read_results(gcost_export *reader, gcost_archive_span outputs, results *out)
{
    gcost_outline walk = {.rest = outputs};
    while (gcost_outline_next(&walk)) {
        bool is_list = false;
        GCOST_TRY(gcost_export_read_names(reader, walk.value, &out->names, &is_list));
        if (!gcost_push(reader->scratch, &out->ends, out->names.count) ||
            !gcost_push(reader->scratch, &out->is_list, is_list))
            return gcost_out_of_memory(reader->err);
    }
    return gcost_outline_status(&walk, reader->err);
}

static gcost_status add_call(gcost_export_graph *graph, const gcost_operator *op,
                             const gcost_scope *scope, const gcost_values *in, size_t out_count,
                             gcost_call **out)
{
    gcost_export *reader = graph->reader;
    GCOST_TRY(
        gcost_call_new(reader->model, graph->block, op, in->count, out_count, out, reader->err));
    (*out)->scope = scope;
    (*out)->name = op->name;
    for (size_t i = 0; i < in->count; i++)
        (*out)->in[i] = in->at[i];
    return GCOST_OK;
}

/* The call takes the name of its first result. */
static gcost_status define_result(gcost_export_graph *graph, gcost_call *call, size_t index,
                                  const char *name)
{
    if (name)
        GCOST_TRY(gcost_export_define(graph, name, &call->out[index]));
    if (name && index == 0)
        call->name = call->out[0]->name;
    return GCOST_OK;
}

/* A list that is one of several results is spread by a call of its own. */
static gcost_status define_results(gcost_export_graph *graph, gcost_call *call, const results *r)
{
    gcost_model *model = graph->reader->model;
    for (size_t i = 0, first = 0; i < r->ends.count; first = r->ends.at[i++]) {
        gcost_call *owner = call;
        if (r->is_list.at[i] && r->ends.count > 1) {
            call->out[i] = gcost_value_new(model, call->name);
            GCOST_TRY(add_call(graph, gcost_operator_get(model, "prim", "ListUnpack", 0),
                               call->scope, &(gcost_values){.at = &call->out[i], .count = 1},
                               r->ends.at[i] - first, &owner));
        }
        owner->unpacks |= r->is_list.at[i];
        for (size_t k = first; k < r->ends.at[i]; k++)
            GCOST_TRY(
                define_result(graph, owner, r->is_list.at[i] ? k - first : i, r->names.at[k]));
    }
    return GCOST_OK;
}

static gcost_status read_node(gcost_export_graph *graph, gcost_archive_span text)
{
    gcost_export *reader = graph->reader;
    gcost_archive_span target, inputs, outputs, metadata;
    GCOST_TRY(gcost_outline_find(text,
                                 (gcost_outline_field[]){{"target", &target},
                                                         {"inputs", &inputs},
                                                         {"outputs", &outputs},
                                                         {"metadata", &metadata},
                                                         {0}},
                                 reader->err));
    if (!target.at || *target.at != '"' || !inputs.at || !outputs.at)
        return gcost_fail(reader->err, GCOST_BAD_MODEL, "lacks its target, inputs or outputs");
    const gcost_operator *op = find_operator(reader, target);
    if (!op)
        return gcost_out_of_memory(reader->err);
    const bool higher_order = strcmp(op->domain, "higher_order") == 0;
    const gcost_scope *scope = NULL;
    gcost_export_operands operands = {0};
    results r = {0};
    GCOST_TRY(find_scope(graph, metadata, &scope));
    GCOST_TRY(read_operands(graph, inputs, higher_order, &operands));
    GCOST_TRY(read_results(reader, outputs, &r));

    bool followed = false;
    if (higher_order)
        GCOST_TRY(gcost_export_follow(graph, op->name, scope, &operands, &r.names, &followed));
    if (followed)
        return GCOST_OK;

    if (reader->in_autocast && r.names.count)
        GCOST_TRY(gcost_export_autocast(graph, op, scope, r.names.at[0], &operands));
    gcost_call *call = NULL;
    GCOST_TRY(add_call(graph, op, scope, &operands.values,
                       r.ends.count == 1 ? r.names.count : r.ends.count, &call));
    if (operands.positional_count < call->in_count)
        call->keywords = gcost_arena_copy(&reader->model->arena, operands.keywords.at,
                                          call->in_count, sizeof(const char *));
    return define_results(graph, call, &r);
}

gcost_status gcost_export_read_nodes(gcost_export_graph *graph)
{
    gcost_outline walk = {.rest = graph->nodes};
    for (size_t i = 0; gcost_outline_next(&walk); i++) {
        const gcost_status status = read_node(graph, walk.value);
        if (status != GCOST_OK) {
            gcost_error_prefix(graph->reader->err, "node %zu: ", i);
            return status;
        }
    }
    return gcost_outline_status(&walk, graph->reader->err);
}
