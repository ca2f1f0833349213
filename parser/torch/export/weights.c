/* An exported program's parameters, buffers and constants, and the ties that it states. */
#include "parser/torch/export/reader.h"

#include <string.h>

typedef struct {
    const char *entry;
    gcost_archive_span type;
    bool pickled; /* a tensor subclass, whose entry is not its elements */
} payload;

static gcost_status read_config(gcost_export *reader, const char *folder, const char *program_name)
{
    gcost_arena *scratch = reader->scratch;
    const char *name =
        gcost_arena_printf(scratch, "data/%s/%s_%s_config.json", folder, program_name, folder);
    if (!gcost_archive_has(reader->archive, name)) /* before PyTorch 2.9 */
        return GCOST_OK;
    gcost_archive_span text;
    gcost_outline walk = {0};
    GCOST_TRY(
        gcost_archive_read(reader->archive, name, GCOST_MAX_EXPORT_BYTES, &text, reader->err));
    GCOST_TRY(gcost_outline_find(text, (gcost_outline_field[]){{"config", &walk.rest}, {0}},
                                 reader->err));
    while (gcost_outline_next(&walk)) {
        GCOST_TRY(gcost_export_check_memory(reader));
        gcost_archive_span path, pickled, type;
        GCOST_TRY(gcost_outline_find(
            walk.value,
            (gcost_outline_field[]){
                {"path_name", &path}, {"use_pickle", &pickled}, {"tensor_meta", &type}, {0}},
            reader->err));
        const payload found = {
            gcost_arena_printf(scratch, "data/%s/%s", folder, gcost_outline_string(scratch, path)),
            type, gcost_span_is(pickled, "true")};
        if (type.at && !gcost_span_is(type, "null"))
            gcost_map_put(scratch, &reader->payloads, gcost_outline_string(scratch, walk.key),
                          gcost_arena_copy(scratch, &found, 1, sizeof found));
    }
    return gcost_outline_status(&walk, reader->err);
}

static void index_saved(gcost_export *reader, const gcost_saved_tensors *tensors)
{
    for (size_t i = 0; i < tensors->count; i++)
        gcost_map_put(reader->scratch, &reader->saved, tensors->at[i].name, &tensors->at[i]);
}

/* The graph gives the types of the constants too, so only what is sparse is lost without them. */
static void read_constants(gcost_export *reader, const char *program_name)
{
    const char *entry = gcost_arena_printf(reader->scratch, "data/constants/%s.pt", program_name);
    entry = gcost_archive_has(reader->archive, entry) ? entry : "serialized_constants.pt";
    gcost_saved_tensors constants = {0};
    if (gcost_archive_size(reader->archive, entry) > 0 &&
        gcost_read_saved(reader->archive, reader->model, entry, &constants, &(gcost_error){0}) ==
            GCOST_OK)
        index_saved(reader, &constants);
}

/* Before PyTorch 2.9, the weights are one entry that torch.save() wrote. */
static gcost_status read_state_dict(gcost_export *reader, const char *program_name)
{
    const char *entry = gcost_arena_printf(reader->scratch, "data/weights/%s.pt", program_name);
    const bool lists_all = gcost_archive_has(reader->archive, entry);
    entry = lists_all ? entry : "serialized_state_dict.pt";
    if (gcost_archive_size(reader->archive, entry) <= 0)
        return GCOST_OK;
    gcost_error cause = {0};
    const gcost_status status =
        gcost_read_saved(reader->archive, reader->model, entry, &reader->state, &cause);
    if (status == GCOST_NO_MEMORY)
        return gcost_out_of_memory(reader->err);
    if (status != GCOST_OK && !lists_all) {
        reader->model->hides_weights = true;
        gcost_strings_add(&reader->model->arena, &reader->model->notes,
                          "The state dict cannot be read, so layers that are never called are not "
                          "counted: %s.",
                          cause.message);
    }
    index_saved(reader, &reader->state);
    return gcost_export_check_memory(reader);
}

gcost_status gcost_export_read_payloads(gcost_export *reader, const char *program_name)
{
    read_constants(reader, program_name);
    GCOST_TRY(read_state_dict(reader, program_name));
    GCOST_TRY(read_config(reader, "weights", program_name));
    return read_config(reader, "constants", program_name);
}

/* *made is NULL if the view is one that was added under another name. */
static gcost_status add_weight(gcost_export *reader, const char *name, gcost_stored_kind kind,
                               const gcost_storage_view *view, bool absent, gcost_stored **made,
                               gcost_value **out)
{
    const char *key = view->entry ? gcost_storage_key(reader->archive, view) : NULL;
    *made = NULL;
    if (key && (*out = gcost_map_get(&reader->storages, key)))
        return GCOST_OK;
    GCOST_TRY(
        gcost_store_view(reader->archive, reader->model, name, kind, view, made, reader->err));
    if (!view->sparse.layout && gcost_is_exact(view->sparse.values))
        (*made)->packed = view->sparse.values.size;
    *out = gcost_value_stored(reader->model, *made);
    if (key)
        gcost_map_put(reader->scratch, &reader->storages, key, *out);
    (void)gcost_push(reader->scratch, &reader->weights,
                     (gcost_export_weight_state){.absent = absent, .may_be_tied = !key});
    return gcost_export_check_memory(reader);
}

/* run_decompositions() spreads a quantized tensor subclass over
 * "...parametrizations.weight.originalN", all parameters. The first holds the values, and the rest
 * their scales and zero points. */
static bool is_quantization_setting(gcost_export *reader, const char *name)
{
    const char *last = strrchr(name, '.');
    if (!last || !strstr(name, "parametrizations.") ||
        strncmp(last, ".original", strlen(".original")) != 0 || strcmp(last, ".original0") == 0)
        return false;
    const payload *first =
        gcost_map_get(&reader->payloads, gcost_arena_printf(reader->scratch, "%.*s.original0",
                                                            (int)(last - name), name));
    const gcost_export_type *type = NULL;
    return first && gcost_export_read_type(reader, first->type, &type) == GCOST_OK &&
           (gcost_dtype_is_integer(type->declared.dtype) ||
            gcost_dtype_bits(type->declared.dtype) == 8);
}

gcost_status gcost_export_weight(gcost_export_graph *graph, const char *input, const char *name,
                                 gcost_stored_kind kind, gcost_value **out)
{
    gcost_export *reader = graph->reader;
    const payload *data = gcost_map_get(&reader->payloads, name);
    const gcost_archive_span *recorded =
        data ? &data->type : gcost_map_get(&graph->recorded, input);
    const gcost_export_type *type = NULL;
    if (recorded)
        GCOST_TRY(gcost_export_read_type(reader, *recorded, &type));
    if (!type || type->declared.kind != GCOST_TENSOR)
        return gcost_fail(reader->err, GCOST_BAD_MODEL, "tensor '%s' has no recorded shape", name);

    /* Tensors saved without data all name one empty entry, which says nothing of ties. */
    const int64_t held = data ? gcost_archive_size(reader->archive, data->entry) : -1;
    const bool absent = type->on_meta_device || (data && held <= 0);
    const bool pickled = data && data->pickled && !absent;
    gcost_storage_view view = type->view;
    view.entry = data && (!absent || reader->true_ties) && !data->pickled ? data->entry : NULL;
    gcost_saved_tensor *saved = gcost_map_get(&reader->saved, name);
    if (saved)
        saved->claimed = true;
    if (saved && saved->view.dtype)
        view = saved->view;

    if (kind == GCOST_STORED_PARAMETER && is_quantization_setting(reader, name))
        kind = GCOST_STORED_BUFFER;
    gcost_stored *stored = NULL;
    GCOST_TRY(add_weight(reader, name, kind, &view, absent, &stored, out));
    if (stored && pickled && held < stored->bytes)
        stored->bytes = held;
    return GCOST_OK;
}

gcost_status gcost_export_add_unused(gcost_export *reader)
{
    for (size_t i = 0; i < reader->state.count; i++) {
        const gcost_saved_tensor *saved = &reader->state.at[i];
        gcost_stored *stored = NULL;
        gcost_value *value = NULL;
        if (saved->claimed)
            continue;
        if (saved->view.dtype) {
            GCOST_TRY(add_weight(reader, saved->name, saved->kind, &saved->view, saved->absent,
                                 &stored, &value));
        } else if (!reader->model->hides_weights) {
            reader->model->hides_weights = true;
            gcost_strings_add(&reader->model->arena, &reader->model->notes,
                              "'%s' is never used, and the file does not give its size.",
                              saved->name);
        }
    }
    return GCOST_OK;
}
