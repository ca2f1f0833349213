/* The pickled tree of modules: gives objects their attributes, modules their paths, and tensors
 * their names and kinds. */
#include "parser/torch/script/inliner.h"

#include <string.h>

void gcost_claim_tensor(gcost_script *script, gcost_script_term *term, const char *name,
                        gcost_stored_kind kind)
{
    gcost_pickled_tensor *tensor = term ? term->tensor : NULL;
    if (!tensor || (tensor->name && tensor->kind <= kind))
        return;
    tensor->name = name;
    tensor->kind = kind;
    /* (per_channel_affine, scales, zero_points, axis) */
    for (size_t i = 1; i <= 2; i++) {
        const gcost_script_term *part = gcost_term_item(tensor->quantization, i);
        if (part && part->tensor && !part->tensor->name) {
            part->tensor->name = gcost_arena_printf(script->scratch, "%s_%s", name,
                                                    i == 1 ? "scales" : "zero_points");
            part->tensor->kind = GCOST_STORED_BUFFER;
        }
    }
}

gcost_status gcost_store_tensor(gcost_script *script, gcost_script_term *term)
{
    const gcost_pickled_tensor *tensor = term->tensor;
    if (term->value)
        return GCOST_OK;
    const char *key = gcost_storage_key(script->archive, &tensor->view);
    if ((term->value = gcost_map_get(&script->storages, key)))
        return GCOST_OK;
    gcost_model *model = script->model;
    gcost_stored *stored = NULL;
    GCOST_TRY(gcost_store_view(script->archive, model,
                               tensor->name ? tensor->name : tensor->view.entry, tensor->kind,
                               &tensor->view, &stored, script->err));
    if (gcost_archive_size(script->archive, tensor->view.entry) <= 0 &&
        __builtin_add_overflow(model->file_bytes, stored->bytes, &model->file_bytes))
        return gcost_fail(script->err, GCOST_BAD_MODEL, "the weights' size overflows 64 bits");
    term->value = gcost_value_stored(model, stored);
    gcost_map_put(script->scratch, &script->storages, key, term->value);
    return gcost_script_spend(script, 1);
}

static const char *child_path(gcost_script *script, const char *path, const char *name)
{
    return gcost_arena_printf(script->scratch, "%s%s%s", path, *path ? "." : "", name);
}

/* Claims the attributes that the class lists in its field `listing`. */
static gcost_status claim_listed(gcost_script *script, gcost_script_term *module,
                                 const char *listing, gcost_stored_kind kind)
{
    gcost_definition *field = NULL;
    GCOST_TRY(gcost_find_member(script, module->text, listing, &field));
    const gcost_expr *names =
        field && field->kind == GCOST_DEFINES_FIELD ? field->parameters.at[0].initial : NULL;
    for (size_t i = 0; names && i < names->items.count; i++) {
        const gcost_script_term *name = names->items.at[i]->term;
        GCOST_TRY(gcost_script_spend(script, 1));
        if (gcost_term_is(name, GCOST_TERM_TEXT))
            gcost_claim_tensor(script, gcost_term_get(module, name->text),
                               child_path(script, module->scope->path, name->text), kind);
    }
    return GCOST_OK;
}

/* The state is a dictionary of attributes, or whatever the class's __setstate__ takes. That method
 * is inlined like any other. */
static gcost_status apply_state(gcost_script *script, gcost_script_term *object,
                                gcost_script_term *state, const char *path, gcost_stored_kind kind)
{
    gcost_definition *method = NULL;
    gcost_script_term *result = NULL;
    GCOST_TRY(gcost_find_member(script, object->text, "__setstate__", &method));
    if (method) {
        GCOST_TRY(gcost_restore(script, state, path, kind));
        return gcost_call_method(script, GCOST_USE("", "__setstate__", object, state), &result);
    }
    for (size_t i = 0; state->kind == GCOST_TERM_DICT && i < state->items.count; i += 2)
        if (state->items.at[i]->kind == GCOST_TERM_TEXT)
            GCOST_TRY(
                gcost_term_set(script, object, state->items.at[i]->text, state->items.at[i + 1]));
    return GCOST_OK;
}

static gcost_status restore_object(gcost_script *script, gcost_script_term *object,
                                   const char *path, gcost_stored_kind kind)
{
    static const char native[] = "__torch__.torch.classes.";
    if (strncmp(object->text, native, strlen(native)) == 0)
        return gcost_unpack_native(script, object, path);
    gcost_script_term *state = object->content;
    object->content = NULL;

    gcost_definition *type = NULL;
    GCOST_TRY(gcost_find_definition(script, object->text, &type));
    if (strcmp(type->base, "Module") == 0) {
        object->scope = gcost_scope_get(script->model, path, strlen(path));
        if (!object->scope)
            return gcost_out_of_memory(script->err);
        if (!object->scope->class_name)
            object->scope->class_name = gcost_arena_string(&script->model->arena, type->name);
    }
    GCOST_TRY(apply_state(script, object, state, path, kind));
    if (object->scope) {
        GCOST_TRY(claim_listed(script, object, "__parameters__", GCOST_STORED_PARAMETER));
        GCOST_TRY(claim_listed(script, object, "__buffers__", GCOST_STORED_BUFFER));
    }
    for (size_t i = 0; i < object->items.count; i++) {
        const gcost_script_term *cell = object->items.at[i];
        if (!cell->content || gcost_term_is_constant(cell->content))
            continue;
        /* A quantized layer's weights are the layer's, not those of the box that it keeps them in.
         */
        const bool boxed = strncmp(cell->text, "_packed_", strlen("_packed_")) == 0;
        GCOST_TRY(gcost_restore(script, cell->content,
                                boxed ? path : child_path(script, path, cell->text), kind));
    }
    return GCOST_OK;
}

gcost_status gcost_restore(gcost_script *script, gcost_script_term *term, const char *path,
                           gcost_stored_kind kind)
{
    GCOST_TRY(gcost_script_descend(script, ++script->at.depth));
    gcost_claim_tensor(script, term, path, kind);
    if (term->kind == GCOST_TERM_OBJECT && term->content) {
        GCOST_TRY(restore_object(script, term, path, kind));
    } else if (term->kind != GCOST_TERM_OBJECT) {
        const size_t stride = term->kind == GCOST_TERM_DICT ? 2 : 1;
        GCOST_TRY(gcost_script_spend(script, term->items.count));
        for (size_t i = stride - 1; i < term->items.count; i += stride)
            if (!gcost_term_is_constant(term->items.at[i]))
                GCOST_TRY(gcost_restore(
                    script, term->items.at[i],
                    gcost_arena_printf(script->scratch, "%s[%zu]", path, i / stride), kind));
    }
    script->at.depth--;
    return GCOST_OK;
}
