#include "ir/model.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

gcost_model *gcost_model_new(const char *name)
{
    gcost_model *model = calloc(1, sizeof *model);
    if (!model)
        return NULL;
    atomic_init(&model->references, 1);
    model->name = gcost_arena_string(&model->arena, name);
    if (!gcost_scope_get(model, "", 0)) {
        gcost_model_close(model);
        return NULL;
    }
    return model;
}

void gcost_model_retain(gcost_model *model)
{
    atomic_fetch_add(&model->references, 1);
}

void gcost_model_finish(gcost_model *model)
{
    gcost_arena_free(&model->scope_index_arena);
    model->scope_index = (gcost_map){0};
}

void gcost_model_close(gcost_model *model)
{
    if (!model || atomic_fetch_sub(&model->references, 1) > 1)
        return;
    gcost_model_finish(model);
    gcost_model_close(model->built_from);
    gcost_arena_free(&model->arena);
    free(model);
}

gcost_value *gcost_value_new(gcost_model *model, const char *name)
{
    gcost_value *value = gcost_new(&model->arena, gcost_value);
    if (value) {
        value->name = *name ? gcost_arena_string(&model->arena, name) : "";
        value->id = model->value_count++;
    }
    return value;
}

static gcost_value *literal_value(gcost_model *model, gcost_tensor literal)
{
    gcost_value *value = gcost_value_new(model, "");
    literal.name = "";
    literal.shape = &gcost_scalar_shape;
    if (value)
        value->literal = gcost_arena_copy(&model->arena, &literal, 1, sizeof literal);
    return model->arena.failed ? NULL : value;
}

gcost_value *gcost_value_none(gcost_model *model)
{
    return literal_value(model, (gcost_tensor){.kind = GCOST_NONE});
}

gcost_value *gcost_value_text(gcost_model *model, const char *text)
{
    return literal_value(
        model, (gcost_tensor){.kind = GCOST_TEXT, .text = gcost_arena_string(&model->arena, text)});
}

gcost_value *gcost_value_number(gcost_model *model, gcost_scalar number, gcost_dtype dtype)
{
    const gcost_scalar *values = gcost_arena_copy(&model->arena, &number, 1, sizeof number);
    return literal_value(model,
                         (gcost_tensor){.kind = GCOST_NUMBER, .dtype = dtype, .values = values});
}

gcost_value *gcost_value_stored(gcost_model *model, const gcost_stored *stored)
{
    gcost_value *value = gcost_value_new(model, "");
    if (value) {
        value->name = stored->name;
        value->stored = stored;
    }
    return value;
}

gcost_status gcost_value_list(gcost_model *model, gcost_value *const *items, size_t count,
                              gcost_value **out, gcost_error *err)
{
    gcost_value *list = gcost_value_new(model, "");
    if (!list)
        return gcost_out_of_memory(err);
    list->is_list = true;
    list->items = gcost_arena_copy(&model->arena, items, count, sizeof(gcost_value *));
    list->item_count = count;
    for (size_t i = 0; i < count; i++)
        if (items[i] && items[i]->is_list && items[i]->list_depth >= list->list_depth)
            list->list_depth = items[i]->list_depth + 1;
    if (list->list_depth >= GCOST_MAX_NESTING)
        return gcost_fail(err, GCOST_UNSUPPORTED, "lists nest deeper than the limit of %d",
                          GCOST_MAX_NESTING);
    *out = list;
    return gcost_arena_status(&model->arena, err);
}

gcost_status gcost_stored_new(gcost_model *model, const char *name, gcost_stored_kind kind,
                              gcost_dtype dtype, const int64_t *dims, size_t rank,
                              gcost_stored **out, gcost_error *err)
{
    if (rank > GCOST_MAX_RANK)
        return gcost_fail(err, GCOST_UNSUPPORTED, "tensor '%s' has rank %zu; the limit is %d", name,
                          rank, GCOST_MAX_RANK);
    gcost_stored *stored = gcost_new(&model->arena, gcost_stored);
    if (!stored)
        return gcost_out_of_memory(err);
    gcost_shape shape = {0};
    for (size_t i = 0; i < rank; i++) {
        if (dims[i] < 0)
            return gcost_fail(err, GCOST_BAD_MODEL,
                              "tensor '%s' has the negative dimension %" PRId64, name, dims[i]);
        gcost_shape_append(&shape, gcost_exact(dims[i]));
    }
    const gcost_dim bytes = gcost_dtype_bytes(dtype, gcost_shape_elements(&shape));
    if (bytes.certainty == GCOST_OVERFLOW)
        return gcost_fail(err, GCOST_BAD_MODEL, "the size of tensor '%s' (%s) overflows 64 bits",
                          name, gcost_shape_text(&shape).text);
    stored->name = gcost_arena_string(&model->arena, name);
    stored->shape = gcost_intern(&model->arena, &model->shapes, &shape, sizeof shape);
    stored->kind = kind;
    stored->dtype = dtype;
    stored->bytes = bytes.size;
    stored->id = model->stored.count;
    (void)gcost_push(&model->arena, &model->stored, stored);
    *out = stored;
    return gcost_arena_status(&model->arena, err);
}

const gcost_operator *gcost_operator_get(gcost_model *model, const char *domain, const char *name,
                                         int64_t version)
{
    /* Indexed by name alone, which spares building a key for every node. A name that two domains or
     * opsets share keeps its latest entry in the index; the other is then simply added again. */
    gcost_operator *op = gcost_map_get(&model->operator_index, name);
    if (op && op->version == version && strcmp(op->domain, domain) == 0)
        return op;

    gcost_arena *arena = &model->arena;
    op = gcost_new(arena, gcost_operator);
    if (!op)
        return NULL;
    op->domain = gcost_arena_string(arena, domain);
    op->name = gcost_arena_string(arena, name);
    op->version = version;
    op->label = !*domain ? op->name
                         : gcost_arena_printf(arena, "%s%s%s", domain,
                                              gcost_format_of(model)->domain_separator, name);
    op->id = model->operators.count;
    (void)gcost_push(arena, &model->operators, op);
    return gcost_map_put(arena, &model->operator_index, op->name, op) ? op : NULL;
}

static gcost_scope *add_scope(gcost_model *model, const gcost_scope *parent, const char *path,
                              size_t length)
{
    gcost_scope *scope = gcost_new(&model->arena, gcost_scope);
    if (!scope)
        return NULL;
    scope->path = gcost_arena_text(&model->arena, path, length);
    scope->parent = parent;
    scope->depth = parent ? parent->depth + 1 : 0;
    scope->id = model->scopes.count;
    (void)gcost_push(&model->arena, &model->scopes, scope);
    /* The readers' limits and checks look at the model's own arena. */
    gcost_arena *apart = &model->scope_index_arena;
    const size_t held_bytes = apart->held_bytes;
    model->arena.failed |= !gcost_map_put(apart, &model->scope_index, scope->path, scope);
    model->arena.held_bytes += apart->held_bytes - held_bytes;
    return model->arena.failed ? NULL : scope;
}

gcost_scope *gcost_scope_get(gcost_model *model, const char *path, size_t length)
{
    gcost_scope *scope = gcost_map_get_text(&model->scope_index, path, length);
    if (scope || !length)
        return scope ? scope : add_scope(model, NULL, "", 0);
    size_t parent_length = 0;
    for (size_t end = 1, depth = 1; end < length && depth < GCOST_MAX_NESTING; end++) {
        if (path[end] == '.') {
            parent_length = end;
            depth++;
        }
    }
    const gcost_scope *parent = gcost_scope_get(model, path, parent_length);
    return parent ? add_scope(model, parent, path, length) : NULL;
}

gcost_status gcost_call_new(gcost_model *model, gcost_block *block, const gcost_operator *op,
                            size_t in_count, size_t out_count, gcost_call **out, gcost_error *err)
{
    if (++model->call_count > GCOST_MAX_NODES)
        return gcost_fail(err, GCOST_UNSUPPORTED, "the model has more than the limit of %d nodes",
                          GCOST_MAX_NODES);
    gcost_call *call = gcost_new(&model->arena, gcost_call);
    gcost_value **operands = gcost_new_array(&model->arena, gcost_value *, in_count + out_count);
    if (!op || !call || !operands || !gcost_push(&model->arena, &block->calls, call))
        return gcost_out_of_memory(err);
    *call = (gcost_call){.name = "",
                         .op = op,
                         .scope = model->scopes.at[0],
                         .in = operands,
                         .in_count = in_count,
                         .out = operands + in_count,
                         .out_count = out_count};
    *out = call;
    return GCOST_OK;
}

void gcost_error_at_call(gcost_error *err, const gcost_call *call)
{
    if (err && strlen(err->message) < sizeof err->message / 2)
        gcost_error_prefix(err, "node '%.300s' (%.100s): ", call->name, call->op->label);
}

static void close_model(void *model)
{
    gcost_model_close(model);
}

bool gcost_arena_own_model(gcost_arena *arena, gcost_model *model)
{
    return gcost_arena_own(arena, model, close_model);
}
