/* Builds a model from ONNX's graphs, inlining local functions as it goes. */
#include "parser/onnx/reader.h"

#include <string.h>

/* A graph or function body being read: its names, and what it may refer to. */
typedef struct frame {
    gcost_onnx_reader *reader;
    gcost_map names, captured;
    struct frame *outer;      /* the graph whose names it also sees */
    gcost_call *owner;        /* the call that it is a subgraph or the body of */
    const gcost_call *caller; /* of the enclosing function, whose attributes its nodes may use */
    gcost_map given;          /* those attributes, by name */
    gcost_onnx_function *function;
} frame;

static gcost_status read_graph(frame *f, const onnx_graph *proto, gcost_block *block,
                               gcost_error *err);
static gcost_status read_nodes(frame *f, onnx_node *const *nodes, size_t count, gcost_block *block,
                               gcost_error *err);

/* Names inside a function start with its call's, since it may be called many times. */
static const char *qualified(const frame *f, const char *name)
{
    return f->caller ? gcost_arena_printf(&f->reader->scratch, "%s/%s", f->caller->name, name)
                     : name;
}

static gcost_status define(frame *f, const char *name, gcost_value *value, gcost_error *err)
{
    const gcost_value *defined = gcost_map_add(&f->reader->scratch, &f->names, name, value);
    if (!defined || !value)
        return gcost_out_of_memory(err);
    if (defined != value)
        return gcost_fail(err, GCOST_BAD_MODEL, "tensor '%s' is defined twice", name);
    return gcost_onnx_check_growth(f->reader, err);
}

/* A value of an enclosing graph is captured by each call on the way to it, once. */
static gcost_value *look_up(frame *f, const char *name)
{
    gcost_value *value = gcost_map_get(&f->names, name);
    if (value || !f->outer || (value = gcost_map_get(&f->captured, name)))
        return value;
    value = look_up(f->outer, name);
    if (value && gcost_push(&f->reader->model->arena, &f->owner->captures, value))
        (void)gcost_map_put(&f->reader->scratch, &f->captured, name, value);
    return value;
}

/* Either `dense` or `sparse`. A function's tensor is stored once, however often it is called. */
static gcost_status read_tensor(frame *f, const onnx_tensor *dense,
                                const onnx_sparse_tensor *sparse, const char *name,
                                gcost_stored_kind kind, gcost_stored **out, gcost_error *err)
{
    gcost_onnx_reader *reader = f->reader;
    const void *proto = sparse ? (const void *)sparse : dense;
    const char *key = f->function ? gcost_arena_printf(&reader->scratch, "%p", proto) : NULL;
    if (key && (*out = gcost_map_get(&f->function->tensors, key)))
        return GCOST_OK;
    GCOST_TRY(sparse ? gcost_onnx_sparse_tensor(reader, sparse, name, kind, out, err)
                     : gcost_onnx_tensor(reader, dense, name, kind, out, err));
    if (key)
        (void)gcost_map_put(&reader->scratch, &f->function->tensors, key, *out);
    return gcost_onnx_check_growth(reader, err);
}

static gcost_status read_subgraph(frame *outer, gcost_call *owner, const onnx_graph *proto,
                                  const gcost_block **out, gcost_error *err)
{
    frame inner = {.reader = outer->reader,
                   .outer = outer,
                   .owner = owner,
                   .caller = outer->caller,
                   .given = outer->given,
                   .function = outer->function};
    gcost_block *block = gcost_new(&outer->reader->model->arena, gcost_block);
    *out = block;
    return block ? read_graph(&inner, proto, block, err) : gcost_out_of_memory(err);
}

static void read_strings(gcost_arena *arena, const ProtobufCBinaryData *texts, size_t count,
                         gcost_attribute *out)
{
    const char **strings = gcost_new_array(arena, const char *, count);
    for (size_t i = 0; strings && i < count; i++)
        strings[i] = gcost_arena_text(arena, (const char *)texts[i].data, texts[i].len);
    out->strings = strings;
    out->count = count;
}

static gcost_status read_attribute(frame *f, gcost_call *call, const onnx_attribute *proto,
                                   gcost_attribute *out, gcost_error *err)
{
    /* AttributeProto.type tells what an omitted zero was, as proto3 writers leave them out. */
    enum { FLOAT = 1, INT = 2, STRING = 3, INTS = 7 };
    gcost_model *model = f->reader->model;
    const char *tensor_name = call->out_count && call->out[0] ? call->out[0]->name : call->name;
    gcost_stored *stored = NULL;
    if (proto->t || proto->sparse_tensor) {
        GCOST_TRY(read_tensor(f, proto->t, proto->sparse_tensor, tensor_name, GCOST_STORED_LITERAL,
                              &stored, err));
    } else if (proto->g) {
        GCOST_TRY(read_subgraph(f, call, proto->g, &out->block, err));
    } else if (proto->tp) {
        out->type = gcost_onnx_type(model, proto->tp);
    } else if (proto->n_ints || proto->type == INTS) {
        out->ints = gcost_arena_copy(&model->arena, proto->ints, out->count = proto->n_ints,
                                     sizeof *proto->ints);
    } else if (proto->n_floats) {
        out->floats = gcost_arena_copy(&model->arena, proto->floats, out->count = proto->n_floats,
                                       sizeof *proto->floats);
    } else if (proto->n_strings) {
        read_strings(&model->arena, proto->strings, proto->n_strings, out);
    } else if (proto->type ? proto->type == INT : proto->has_i) {
        out->ints = gcost_arena_copy(&model->arena, &proto->i, out->count = 1, sizeof proto->i);
    } else if (proto->type ? proto->type == FLOAT : proto->has_f) {
        out->floats = gcost_arena_copy(&model->arena, &proto->f, out->count = 1, sizeof proto->f);
    } else if (proto->type == STRING || proto->has_s) {
        read_strings(&model->arena, &proto->s, 1, out);
    }
    out->tensor = stored;
    return GCOST_OK;
}

/* An attribute that refers to the caller's is that one, or the function's default, or absent. */
static gcost_status read_attributes(frame *f, gcost_call *call, const onnx_node *node,
                                    gcost_error *err)
{
    gcost_arena *arena = &f->reader->model->arena;
    gcost_attribute *attributes = gcost_new_array(arena, gcost_attribute, node->n_attribute);
    call->attributes = attributes;
    for (size_t i = 0; attributes && i < node->n_attribute; i++) {
        const onnx_attribute *proto = node->attribute[i];
        const gcost_attribute *given = NULL;
        const char *wanted = gcost_or_empty(proto->ref_attr_name);
        if (f->caller && *wanted) {
            given = gcost_map_get(&f->given, wanted);
            proto = gcost_map_get(&f->function->defaults, wanted);
        }
        gcost_attribute *attribute = &attributes[call->attribute_count];
        if (given)
            *attribute = *given;
        else if (proto)
            GCOST_TRY(read_attribute(f, call, proto, attribute, err));
        else
            continue;
        attribute->name = gcost_arena_string(arena, gcost_or_empty(node->attribute[i]->name));
        call->attribute_count++;
        GCOST_TRY(gcost_onnx_check_growth(f->reader, err));
    }
    return gcost_onnx_check_growth(f->reader, err);
}

static gcost_status add_output(frame *f, const char *name, gcost_block *block, gcost_error *err)
{
    gcost_value *value = look_up(f, name);
    if (!value)
        return gcost_fail(err, GCOST_BAD_MODEL, "nothing produces the output '%s'", name);
    return gcost_push(&f->reader->model->arena, &block->outputs, value)
               ? gcost_onnx_check_growth(f->reader, err)
               : gcost_out_of_memory(err);
}

static gcost_status add_input(frame *f, const char *name, gcost_block *block, gcost_error *err)
{
    gcost_value *value = gcost_value_new(f->reader->model, qualified(f, name));
    GCOST_TRY(define(f, name, value, err));
    return gcost_push(&f->reader->model->arena, &block->inputs, value) ? GCOST_OK
                                                                       : gcost_out_of_memory(err);
}

static gcost_status inline_function(gcost_onnx_reader *reader, gcost_call *call,
                                    gcost_onnx_function *called, gcost_error *err)
{
    const onnx_function *function = called->proto;
    frame f = {.reader = reader, .owner = call, .caller = call, .function = called};
    for (size_t i = 0; i < call->attribute_count; i++)
        (void)gcost_map_put(&reader->scratch, &f.given, call->attributes[i].name,
                            (void *)&call->attributes[i]);
    gcost_block *block = gcost_new(&reader->model->arena, gcost_block);
    if (!block)
        return gcost_out_of_memory(err);
    if (call->in_count > function->n_input || call->out_count > function->n_output)
        return gcost_fail(err, GCOST_BAD_MODEL, "has more inputs or outputs than its function");
    call->body = block;
    for (size_t i = 0; i < function->n_input; i++)
        GCOST_TRY(add_input(&f, function->input[i], block, err));
    GCOST_TRY(read_nodes(&f, function->node, function->n_node, block, err));
    for (size_t i = 0; i < function->n_output; i++)
        GCOST_TRY(add_output(&f, function->output[i], block, err));
    return GCOST_OK;
}

static bool is_constant(const onnx_node *node)
{
    return !*gcost_onnx_domain(node->domain) &&
           strcmp(gcost_or_empty(node->op_type), "Constant") == 0;
}

/* The call and its outputs. They come first, since a node may read a later one's. */
static gcost_status declare_node(frame *f, const onnx_node *node, gcost_block *block,
                                 gcost_error *err)
{
    gcost_model *model = f->reader->model;
    const char *domain = gcost_onnx_domain(node->domain);
    const gcost_operator *op = gcost_operator_get(model, domain, gcost_or_empty(node->op_type),
                                                  gcost_onnx_opset(f->reader, f->function, domain));
    gcost_call *call = NULL;
    GCOST_TRY(gcost_call_new(model, block, op, is_constant(node) ? 1 : node->n_input,
                             node->n_output, &call, err));
    for (size_t i = 0; i < node->n_output; i++) {
        if (!*node->output[i])
            continue;
        call->out[i] = gcost_value_new(model, qualified(f, node->output[i]));
        GCOST_TRY(define(f, node->output[i], call->out[i], err));
        call->name = *call->name ? call->name : call->out[i]->name;
    }
    if (node->name && *node->name)
        call->name = gcost_arena_string(&model->arena, qualified(f, node->name));
    return gcost_onnx_check_growth(f->reader, err);
}

static gcost_status read_node(frame *f, const onnx_node *node, gcost_call *call, gcost_error *err)
{
    gcost_onnx_reader *reader = f->reader;
    const bool constant = is_constant(node);
    for (size_t i = 0; i < node->n_input && !constant; i++) {
        if (*node->input[i] && !(call->in[i] = look_up(f, node->input[i])))
            return gcost_fail(err, GCOST_BAD_MODEL, "reads '%s', which nothing produces",
                              node->input[i]);
        GCOST_TRY(gcost_onnx_check_growth(reader, err));
    }
    const gcost_scope *scope = gcost_onnx_scope(reader, node, call);
    if (scope || f->owner)
        call->scope = scope ? scope : f->owner->scope;
    GCOST_TRY(read_attributes(f, call, node, err));
    if (constant) {
        const gcost_stored *stored = NULL;
        GCOST_TRY(gcost_onnx_constant(reader, call, call->name, &stored, err));
        call->in[0] = gcost_value_stored(reader->model, stored);
        return gcost_arena_status(&reader->model->arena, err);
    }
    gcost_onnx_function *function = gcost_onnx_function_of(reader, node);
    return function ? inline_function(reader, call, function, err) : GCOST_OK;
}

static gcost_status read_nodes(frame *f, onnx_node *const *nodes, size_t count, gcost_block *block,
                               gcost_error *err)
{
    gcost_onnx_reader *reader = f->reader;
    if (reader->depth++ > GCOST_MAX_NESTING)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "functions and subgraphs nest deeper than the limit of %d",
                          GCOST_MAX_NESTING);
    gcost_reserve(&reader->model->arena, &block->calls, count);
    const size_t first_id = reader->model->value_count;
    for (size_t i = 0; i < count; i++)
        GCOST_TRY(declare_node(f, nodes[i], block, err));
    const size_t end_id = reader->model->value_count;
    for (size_t i = 0; i < count; i++) {
        gcost_call *call = block->calls.at[i];
        const gcost_status status = read_node(f, nodes[i], call, err);
        if (status != GCOST_OK) {
            gcost_error_at_call(err, call);
            return status;
        }
    }
    reader->depth--;
    return gcost_onnx_sort(reader, block, first_id, end_id, err);
}

static gcost_status read_initializers(frame *f, const onnx_graph *proto, gcost_error *err)
{
    for (size_t i = 0; i < proto->n_initializer + proto->n_sparse_initializer; i++) {
        const onnx_sparse_tensor *sparse =
            i < proto->n_initializer ? NULL : proto->sparse_initializer[i - proto->n_initializer];
        const onnx_tensor *tensor = sparse ? sparse->values : proto->initializer[i];
        const char *name = gcost_or_empty(tensor ? tensor->name : NULL);
        gcost_stored *stored = NULL;
        if (gcost_map_get(&f->names, name))
            continue; /* quantizers repeat shared ones, and runtimes let that pass */
        GCOST_TRY(read_tensor(f, tensor, sparse, name, GCOST_STORED_INITIALIZER, &stored, err));
        GCOST_TRY(define(f, name, gcost_value_stored(f->reader->model, stored), err));
    }
    return GCOST_OK;
}

static void read_types(frame *f, onnx_value_info *const *infos, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        gcost_value *value = gcost_map_get(&f->names, gcost_or_empty(infos[i]->name));
        if (value && !value->declared && !value->stored)
            value->declared = gcost_onnx_type(f->reader->model, infos[i]->type);
    }
}

static gcost_status read_graph(frame *f, const onnx_graph *proto, gcost_block *block,
                               gcost_error *err)
{
    GCOST_TRY(read_initializers(f, proto, err));
    for (size_t i = 0; i < proto->n_input; i++) {
        const char *name = gcost_or_empty(proto->input[i]->name);
        const gcost_value *known = gcost_map_get(&f->names, name);
        if (!known || !known->stored) /* older files list their initializers as inputs too */
            GCOST_TRY(add_input(f, name, block, err));
    }
    GCOST_TRY(read_nodes(f, proto->node, proto->n_node, block, err));
    for (size_t i = 0; i < proto->n_output; i++)
        GCOST_TRY(add_output(f, gcost_or_empty(proto->output[i]->name), block, err));
    read_types(f, proto->input, proto->n_input);
    read_types(f, proto->output, proto->n_output);
    read_types(f, proto->value_info, proto->n_value_info);
    return GCOST_OK;
}

static gcost_status read_model(gcost_onnx_reader *reader, gcost_error *err)
{
    GCOST_TRY(gcost_onnx_unpack(reader, err));
    const onnx_model *proto = reader->proto;
    gcost_model *model = reader->model;
    if (!proto->graph || !proto->graph->n_output)
        return gcost_fail(err, GCOST_BAD_MODEL,
                          "not an ONNX model, or a truncated one: it has no graph%s",
                          proto->graph ? " outputs" : "");
    if (!proto->n_opset_import && proto->ir_version >= 3)
        return gcost_fail(err, GCOST_BAD_MODEL, "the file names no opset; it may be truncated");
    if (proto->producer_name && *proto->producer_name)
        model->producer = gcost_arena_printf(&model->arena, "%s%s%s", proto->producer_name,
                                             *gcost_or_empty(proto->producer_version) ? " " : "",
                                             gcost_or_empty(proto->producer_version));
    GCOST_TRY(gcost_onnx_index_functions(reader, err));
    frame top = {.reader = reader};
    GCOST_TRY(read_graph(&top, proto->graph, &model->main, err));
    gcost_onnx_mark_buffers(reader, &top.names);
    gcost_onnx_find_ties(reader, &top.names);

    const gcost_dim bytes = gcost_plus(
        gcost_add(gcost_onnx_external_bytes(reader), reader->absent_bytes), reader->source->size);
    if (!gcost_is_exact(bytes))
        return gcost_fail(err, GCOST_BAD_MODEL, "the size of its weights overflows 64 bits");
    model->file_bytes = bytes.size;
    GCOST_TRY(gcost_arena_status(&reader->scratch, err));
    return gcost_arena_status(&model->arena, err);
}

gcost_status gcost_parse_onnx(const gcost_source *source, gcost_model *model, gcost_error *err)
{
    gcost_onnx_reader reader = {.source = source, .model = model, .absent_bytes = gcost_exact(0)};
    model->format = GCOST_ONNX;
    const gcost_status status = read_model(&reader, err);
    gcost_arena_free(&reader.scratch);
    return status;
}
