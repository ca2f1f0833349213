/* The two layouts are those of _save() and _legacy_save() in PyTorch's torch/serialization.py. */
#include "parser/torch/checkpoint.h"

#include "parser/torch/pickled_weights.h"
#include "parser/torch/script/pickle.h"

#include <inttypes.h>

static gcost_status check_data(gcost_archive *archive, const gcost_pickled_weight *weight,
                               gcost_error *err)
{
    const gcost_dim end = gcost_view_end_bytes(&weight->view);
    if (weight->view.sparse.layout || weight->absent)
        return GCOST_OK;
    if (!gcost_is_exact(end))
        return gcost_fail(err, GCOST_BAD_MODEL, "tensor '%s' has impossible sizes or strides",
                          weight->name);
    if (archive->zip && end.size && gcost_archive_size(archive, weight->view.entry) < end.size)
        return gcost_fail(
            err, GCOST_BAD_MODEL, "tensor '%s' needs %" PRId64 " bytes of the entry '%s', which %s",
            weight->name, end.size, weight->view.entry,
            gcost_archive_has(archive, weight->view.entry) ? "is shorter" : "is missing");
    return GCOST_OK;
}

static gcost_status list_wrapper(gcost_script *script, const gcost_pickled_weight *weight,
                                 gcost_listing *listing, gcost_listed **out)
{
    int64_t dims[GCOST_MAX_RANK];
    const size_t rank = weight->outer_sizes->items.count;
    for (size_t i = 0; i < rank; i++) {
        const gcost_script_term *size = gcost_term_item(weight->outer_sizes, i);
        if (i == GCOST_MAX_RANK || !gcost_term_is_int(size))
            return gcost_pickle_damaged(script, "a tensor lacks its sizes");
        dims[i] = size->number.integer;
    }
    GCOST_TRY(
        gcost_list_tensor(listing, weight->name, weight->view.dtype, dims, rank, out, script->err));
    (*out)->bytes = weight->wrapped_bytes;
    return GCOST_OK;
}

static gcost_status list_weight(gcost_script *script, const gcost_pickled_weight *weight,
                                gcost_listing *listing)
{
    const gcost_storage_view *view = &weight->view;
    gcost_listed *listed = NULL;
    GCOST_TRY(weight->outer_sizes
                  ? list_wrapper(script, weight, listing, &listed)
                  : gcost_list_tensor(listing, weight->name, view->dtype, view->sizes, view->rank,
                                      &listed, script->err));
    if (view->sparse.layout) {
        listed->values = view->sparse.values.size;
        listed->bytes = view->sparse.bytes.size;
    }
    if (weight->is_buffer && listed->role == GCOST_LISTED_PARAMETER)
        listed->role = GCOST_LISTED_BUFFER;
    return GCOST_OK;
}

/* The script's model is a scratch one. It serves to find the tensors that lie inside others. */
static gcost_status list_weights(gcost_script *script, const gcost_pickled_weights *found,
                                 gcost_listing *listing)
{
    const size_t first = listing->tensors.count;
    for (size_t i = 0; i < found->all.count; i++) {
        const gcost_pickled_weight *weight = found->all.at[i];
        gcost_stored *stored = NULL;
        GCOST_TRY(check_data(script->archive, weight, script->err));
        if (weight->place != found->counted)
            continue;
        GCOST_TRY(list_weight(script, weight, listing));
        GCOST_TRY(gcost_store_view(script->archive, script->model, "", GCOST_STORED_PARAMETER,
                                   &weight->view, &stored, script->err));
    }
    gcost_find_owners(script->archive);
    for (size_t i = 0; i < script->model->stored.count; i++)
        if (script->model->stored.at[i]->owner)
            listing->tensors.at[first + i]->role = GCOST_LISTED_ALIAS;
    return GCOST_OK;
}

/* "'model', 'teacher'": the outermost keys of the tensors that are counted, or of the others. */
static const char *keys_text(gcost_arena *arena, const gcost_pickled_weights *found, bool counted)
{
    enum { MOST_SHOWN = 6 };
    const char *text = "", *last = NULL;
    for (size_t i = 0, shown = 0; i < found->all.count && shown <= MOST_SHOWN; i++) {
        const gcost_pickled_weight *weight = found->all.at[i];
        const char *key = *weight->key || counted ? weight->key : weight->name;
        if ((weight->place == found->counted) != counted || key == last || !*key)
            continue;
        text = shown++ == MOST_SHOWN
                   ? gcost_arena_printf(arena, "%s and more", text)
                   : gcost_arena_printf(arena, "%s%s'%.60s'", text, *text ? ", " : "", key);
        last = key;
    }
    return text;
}

static gcost_status list_root(gcost_script *script, const gcost_script_term *root,
                              gcost_pickled_weights *found, gcost_listing *listing)
{
    GCOST_TRY(gcost_find_pickled_weights(script, root, found));
    GCOST_TRY(list_weights(script, found, listing));
    const char *counted = keys_text(script->scratch, found, true),
               *others = keys_text(script->scratch, found, false);
    if (*others && !listing->file_count)
        gcost_strings_add(
            &listing->arena, &listing->notes,
            "The checkpoint's weights are taken from %s. The tensors of %s count only "
            "in the size on disk.",
            *counted ? counted : "its top level", others);
    listing->format = GCOST_STATE_DICT;
    listing->file_count++;
    return gcost_script_spend(script, 0);
}

static gcost_status begin(gcost_script *script, gcost_archive *archive, gcost_error *err)
{
    *script = (gcost_script){archive, &archive->scratch, gcost_model_new(""), err};
    script->none = gcost_term_new(script, GCOST_TERM_NONE);
    return script->model ? GCOST_OK : gcost_out_of_memory(err);
}

gcost_status gcost_list_checkpoint(gcost_archive *archive, gcost_listing *listing, gcost_error *err)
{
    gcost_archive_span pickle;
    GCOST_TRY(gcost_archive_read(archive, "data.pkl", GCOST_MAX_HEADER_BYTES, &pickle, err));
    gcost_script script;
    GCOST_TRY(begin(&script, archive, err));
    gcost_script_term *root = NULL;
    gcost_pickled_weights found;
    gcost_status status = gcost_unpickle_next(&script, &pickle, &root);
    if (status == GCOST_OK)
        status = list_root(&script, root, &found, listing);
    archive->ranges.count = 0; /* they point into the scratch model */
    gcost_model_close(script.model);
    return status;
}

/* After the pickles, each storage is its length in 8 bytes and then its data. */
static gcost_status check_legacy_size(gcost_script *script, const gcost_pickled_weights *found,
                                      int64_t start, int64_t size)
{
    gcost_map ends = {0};
    gcost_dim needed = gcost_exact(start);
    for (size_t i = 0; i < found->all.count; i++) {
        const gcost_pickled_weight *weight = found->all.at[i];
        if (weight->absent || weight->view.sparse.layout)
            continue;
        int64_t *end = gcost_map_add(script->scratch, &ends, weight->view.entry,
                                     gcost_new(script->scratch, int64_t));
        if (!end)
            return gcost_out_of_memory(script->err);
        const gcost_dim own = gcost_plus(gcost_view_end_bytes(&weight->view), sizeof(int64_t));
        needed = gcost_add(needed, own.size > *end ? gcost_exact(own.size - *end) : gcost_exact(0));
        *end = own.size > *end ? own.size : *end;
    }
    if (!gcost_is_exact(needed) || needed.size > size)
        return gcost_fail(
            script->err, GCOST_BAD_MODEL,
            "the file is truncated: it ends at byte %" PRId64 ", before its tensors do", size);
    return GCOST_OK;
}

/* Five pickles: a magic number, a version, the writer's type sizes, the object, and the keys of its
 * storages. Nothing gives their length, so *more asks for a longer start of the file. */
static gcost_status list_legacy_start(gcost_script *script, const gcost_source *source, size_t size,
                                      gcost_listing *listing, bool *more)
{
    enum { OBJECT = 3, PICKLES = 5 };
    char *bytes = gcost_new_array(script->scratch, char, size);
    GCOST_TRY(gcost_arena_status(script->scratch, script->err));
    GCOST_TRY(gcost_source_read(source, 0, bytes, size, script->err));
    script->archive->inflated_bytes = (int64_t)size;
    gcost_archive_span rest = {bytes, bytes + size};
    gcost_script_term *terms[PICKLES];
    for (int i = 0; i < PICKLES; i++) {
        const gcost_status status = gcost_unpickle_next(script, &rest, &terms[i]);
        *more = status == GCOST_BAD_MODEL && (int64_t)size < source->size;
        GCOST_TRY(status);
    }
    gcost_pickled_weights found;
    GCOST_TRY(list_root(script, terms[OBJECT], &found, listing));
    return check_legacy_size(script, &found, rest.at - bytes, source->size);
}

gcost_status gcost_list_legacy_checkpoint(const gcost_source *source, gcost_listing *listing,
                                          gcost_error *err)
{
    gcost_status status = GCOST_OK;
    bool more = true;
    for (int64_t size = 1 << 20; more && size <= GCOST_MAX_HEADER_BYTES; size *= 16) {
        gcost_archive archive = {0};
        gcost_script script;
        more = false;
        status = begin(&script, &archive, err);
        if (status == GCOST_OK)
            status = list_legacy_start(&script, source,
                                       (size_t)(size < source->size ? size : source->size), listing,
                                       &more);
        gcost_model_close(script.model);
        gcost_arena_free(&archive.scratch);
    }
    return status;
}
