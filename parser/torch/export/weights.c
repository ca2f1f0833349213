/* An exported program's parameters, buffers and constants, and the ties that it states. */
#include "parser/torch/export/reader.h"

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
        GCOST_TRY(gcost_export_check_memory(reader));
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
    view.entry = data && (!absent || reader->true_ties) && !data->pickled ? data->entry : NULL;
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
    return gcost_export_check_memory(reader);
}
