/* An exported program's parameters, buffers and constants, and which of them are tied. */
#include "parser/torch/export/reader.h"

#include <string.h>

typedef struct {
    const char *entry;
    gcost_span type;
    bool pickled; /* a tensor subclass, whose entry is not its elements */
} payload;

static gcost_status read_config(gcost_export *reader, const char *folder, const char *program_name)
{
    gcost_arena *scratch = reader->scratch;
    const char *name =
        gcost_arena_printf(scratch, "data/%s/%s_%s_config.json", folder, program_name, folder);
    if (!gcost_archive_has(reader->archive, name)) /* before PyTorch 2.9 */
        return GCOST_OK;
    gcost_span text;
    gcost_outline walk = {0};
    GCOST_TRY(
        gcost_archive_read(reader->archive, name, GCOST_MAX_EXPORT_BYTES, &text, reader->err));
    GCOST_TRY(gcost_outline_find(text, (gcost_outline_field[]){{"config", &walk.rest}, {0}},
                                 reader->err));
    while (gcost_outline_next(&walk)) {
        gcost_span path, pickled, type;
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

gcost_status gcost_export_read_payloads(gcost_export *reader, const char *program_name)
{
    GCOST_TRY(read_config(reader, "weights", program_name));
    return read_config(reader, "constants", program_name);
}

gcost_status gcost_export_weight(gcost_export_graph *graph, const char *input, const char *name,
                                 gcost_stored_kind kind, gcost_value **out)
{
    gcost_export *reader = graph->reader;
    const payload *data = gcost_map_get(&reader->payloads, name);
    const gcost_span *recorded = data ? &data->type : gcost_map_get(&graph->recorded, input);
    const gcost_export_type *type = NULL;
    if (recorded)
        GCOST_TRY(gcost_export_read_type(reader, *recorded, &type));
    if (!type || type->declared.kind != GCOST_TENSOR)
        return gcost_fail(reader->err, GCOST_BAD_MODEL, "tensor '%s' has no recorded shape", name);

    /* Tensors saved without data all name one empty entry, which says nothing of ties. */
    const int64_t held = data ? gcost_archive_size(reader->archive, data->entry) : -1;
    const bool absent = type->on_meta_device || (data && held <= 0);
    gcost_storage_view view = type->view;
    view.entry = data && !absent && !data->pickled ? data->entry : NULL;
    const char *key = view.entry ? gcost_storage_key(reader->archive, &view) : NULL;
    if (key && (*out = gcost_map_get(&reader->storages, key)))
        return GCOST_OK;

    gcost_stored *stored = NULL;
    GCOST_TRY(
        gcost_store_view(reader->archive, reader->model, name, kind, &view, &stored, reader->err));
    if (data && data->pickled && !absent && held < stored->bytes)
        stored->bytes = held;
    *out = gcost_value_stored(reader->model, stored);
    if (key)
        gcost_map_put(reader->scratch, &reader->storages, key, *out);
    (void)gcost_push(reader->scratch, &reader->weights,
                     (gcost_export_weight_state){.absent = absent, .may_be_tied = !key});
    GCOST_TRY(gcost_arena_status(reader->scratch, reader->err));
    return gcost_arena_status(&reader->model->arena, reader->err);
}

/* ---- Ties that the file does not state ----
 *
 * Export lists a tied weight under each of its names, and every node reads one of them. So a second
 * name shows as an unread weight in a module whose nodes read another of the same shape. */

typedef struct {
    gcost_export *reader;
    gcost_map borrowed; /* borrowing_key() -> the weight that such a module reads */
} tie_search;

static const char *borrowing_key(gcost_arena *arena, const char *module, const gcost_stored *stored)
{
    return gcost_arena_printf(arena, "%s %d %d %s", module, stored->kind, stored->dtype,
                              gcost_shape_text(&stored->shape).text);
}

static void note_read(tie_search *search, const gcost_scope *scope, const gcost_value *value)
{
    gcost_arena *scratch = search->reader->scratch;
    for (size_t i = 0; value && i < value->item_count; i++)
        note_read(search, scope, value->items[i]);
    if (!value || !value->stored)
        return;
    search->reader->weights.at[value->stored->id].read = true;
    if (scope && scope != value->stored->scope)
        gcost_map_put(scratch, &search->borrowed,
                      borrowing_key(scratch, scope->path, value->stored), (void *)value->stored);
}

static void note_reads(tie_search *search, const gcost_block *block)
{
    for (size_t i = 0; i < block->outputs.count; i++)
        note_read(search, NULL, block->outputs.at[i]);
    for (size_t i = 0; i < block->calls.count; i++) {
        const gcost_call *call = block->calls.at[i];
        for (size_t k = 0; k < call->in_count; k++)
            note_read(search, call->scope, call->in[k]);
        for (size_t k = 0; k < call->attribute_count; k++)
            note_reads(search, call->attributes[k].block);
    }
}

static const char *leaf_name(const gcost_stored *stored)
{
    const char *dot = strrchr(stored->name, '.');
    return dot ? dot + 1 : stored->name;
}

static bool is_candidate(const gcost_export_weight_state *state)
{
    return state->may_be_tied && !state->read && !state->tied;
}

gcost_status gcost_export_infer_ties(gcost_export *reader)
{
    gcost_model *model = reader->model;
    gcost_arena *scratch = reader->scratch;
    gcost_export_weight_state *states = reader->weights.at;
    tie_search search = {reader};
    note_reads(&search, &model->main);

    gcost_map shared = {0}; /* the tied weights, by their last names and shapes */
    for (size_t i = 0; i < model->stored.count; i++) {
        const gcost_stored *stored = model->stored.at[i];
        if (!is_candidate(&states[i]))
            continue;
        states[i].tied =
            gcost_map_get(&search.borrowed, borrowing_key(scratch, stored->scope->path, stored));
        if (states[i].tied)
            gcost_map_put(scratch, &shared, borrowing_key(scratch, leaf_name(stored), stored),
                          (void *)stored);
    }

    size_t kept = 0, doubtful = 0;
    gcost_dim bytes = gcost_exact(model->file_bytes);
    for (size_t i = 0; i < model->stored.count; i++) {
        gcost_stored *stored = model->stored.at[i];
        /* A third name can belong to a module that is never called, as T5's `shared` does. */
        if (is_candidate(&states[i]))
            states[i].tied =
                gcost_map_get(&shared, borrowing_key(scratch, leaf_name(stored), stored));
        doubtful += states[i].tied && stored->kind == GCOST_STORED_PARAMETER;
        if (states[i].tied)
            continue;
        stored->id = kept;
        model->stored.at[kept++] = stored;
        bytes = gcost_plus(bytes, states[i].absent ? stored->bytes : 0);
    }
    model->stored.count = kept;
    if (doubtful)
        gcost_strings_add(&model->arena, &model->notes,
                          "the file does not say which weights are tied; %zu unread %s taken to be "
                          "tied, judging by shape and use",
                          doubtful, doubtful == 1 ? "parameter is" : "parameters are");
    if (!gcost_is_exact(bytes))
        return gcost_fail(reader->err, GCOST_BAD_MODEL, "the weights' size overflows 64 bits");
    model->file_bytes = bytes.size;
    return GCOST_OK;
}
