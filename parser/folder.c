/* Chooses the files of a folder that make up a model, and reads them. */
#include "base/pattern.h"
#include "parser/parse.h"
#include "parser/reading.h"
#include "parser/torch/export/outline.h"
#include "parser/weights/names.h"

#include <stdlib.h>

/* The text of a JSON file. The holder frees it. */
typedef struct {
    char *bytes;
    gcost_archive_span all, weight_map;
} json_text;

static gcost_status list_files(gcost_reading *r, gcost_error *err)
{
    gcost_folder *folder = r->folder;
    if (r->listed)
        return GCOST_OK;
    r->listed = true;
    if (folder->list)
        GCOST_TRY(folder->list(folder, err));
    if (folder->files.count)
        gcost_sort_paths(folder->files.at, folder->files.count);
    for (size_t i = 0; i < folder->files.count; i++)
        (void)gcost_map_put(&r->listing.arena, &r->files, folder->files.at[i], r);
    return gcost_arena_status(&r->listing.arena, err);
}

static bool has_file(const gcost_reading *r, const char *file)
{
    return gcost_map_get(&r->files, file);
}

/* A failure names the file, unless the model's name does. */
static gcost_status in_file(const gcost_reading *r, const char *file, gcost_status status,
                            gcost_error *err)
{
    if (status != GCOST_OK && (!r->file || strcmp(file, r->file) != 0))
        gcost_error_prefix(err, "%.300s: ", file);
    return status;
}

static gcost_status load_text(const gcost_source *source, json_text *text, gcost_error *err)
{
    if (source->size > GCOST_MAX_HEADER_BYTES)
        return gcost_fail(err, GCOST_UNSUPPORTED, "this JSON is longer than the limit of %d MiB",
                          GCOST_MAX_HEADER_BYTES >> 20);
    text->bytes = calloc((size_t)source->size + 1, 1);
    if (!text->bytes)
        return gcost_out_of_memory(err);
    GCOST_TRY(gcost_source_read(source, 0, text->bytes, (size_t)source->size, err));
    text->all = (gcost_archive_span){text->bytes, text->bytes + source->size};
    /* If it is malformed, parsing it as a config will say where. */
    if (gcost_outline_find(text->all,
                           (gcost_outline_field[]){{"weight_map", &text->weight_map}, {0}},
                           NULL) != GCOST_OK)
        text->weight_map = (gcost_archive_span){0};
    return GCOST_OK;
}

/* JSON goes to `text`, and is an error if that is NULL. */
static gcost_status read_file(gcost_reading *r, const char *file, json_text *text, gcost_error *err)
{
    gcost_source source = {.fd = -1};
    GCOST_TRY(in_file(r, file, r->folder->open(r->folder, file, &source, err), err));
    gcost_listing *listing = &r->listing;
    const int64_t before = listing->file_count;
    bool is_json = false;
    gcost_status status = gcost_read_file(&source, file, listing, &is_json, err);
    if (status == GCOST_OK && is_json && text)
        status = load_text(&source, text, err);
    else if (status == GCOST_OK && !text && listing->file_count == before)
        status = gcost_fail(err, GCOST_BAD_MODEL, "this is not a file of weights");
    if (status == GCOST_OK && listing->file_count > before &&
        __builtin_add_overflow(listing->file_bytes, source.size, &listing->file_bytes))
        status = gcost_fail(err, GCOST_BAD_MODEL, "the size of the files overflows 64 bits");
    if (r->folder->close)
        r->folder->close(r->folder, &source);
    return in_file(r, file, status, err);
}

static gcost_status read_shard(gcost_reading *r, const char *file, gcost_error *err)
{
    return has_file(r, file)
               ? read_file(r, file, NULL, err)
               : gcost_fail(err, GCOST_BAD_MODEL,
                            "the shard '%.300s' is missing. Download or copy it into the folder",
                            file);
}

static gcost_status list_shards(gcost_reading *r, gcost_archive_span weight_map,
                                gcost_strings *shards, gcost_error *err)
{
    gcost_arena *arena = &r->listing.arena;
    gcost_map seen = {0};
    gcost_outline walk = {.rest = weight_map};
    while (gcost_outline_next(&walk)) {
        if (!walk.key.at || *walk.value.at != '"')
            return gcost_fail(err, GCOST_BAD_MODEL, "weight_map does not give each tensor's file");
        if (gcost_map_get_text(&seen, walk.value.at, gcost_span_size(walk.value)))
            continue;
        if (shards->count > r->folder->files.count) /* so one of these is missing */
            return GCOST_OK;
        (void)gcost_map_put(arena, &seen,
                            gcost_arena_text(arena, walk.value.at, gcost_span_size(walk.value)), r);
        (void)gcost_push(arena, shards, gcost_outline_string(arena, walk.value));
    }
    GCOST_TRY(gcost_outline_status(&walk, err));
    GCOST_TRY(gcost_arena_status(arena, err));
    if (!shards->count)
        return gcost_fail(err, GCOST_BAD_MODEL, "weight_map lists no tensor");
    gcost_sort_paths(shards->at, shards->count);
    return GCOST_OK;
}

/* Shards of two different saves can have the right names. */
static gcost_status check_index(const gcost_reading *r, gcost_archive_span weight_map,
                                gcost_error *err)
{
    gcost_status status = GCOST_OK;
    for (gcost_outline walk = {.rest = weight_map};
         status == GCOST_OK && gcost_outline_next(&walk);) {
        if (gcost_map_get_text(&r->listing.tensor_index, walk.key.at + 1,
                               gcost_span_size(walk.key) - 2))
            continue;
        gcost_arena scratch = {0};
        const char *name = gcost_outline_string(&scratch, walk.key);
        if (!gcost_listed_tensor(&r->listing, name))
            status = gcost_fail(err, GCOST_BAD_MODEL,
                                "the index puts tensor '%.200s' in '%.200s', but no shard holds it",
                                name, gcost_outline_string(&scratch, walk.value));
        gcost_arena_free(&scratch);
    }
    return status;
}

/* With `optional`, an index that has none of its shards beside it lists nothing. */
static gcost_status read_indexed(gcost_reading *r, const char *index, const json_text *text,
                                 bool optional, gcost_error *err)
{
    gcost_strings shards = {0};
    GCOST_TRY(list_files(r, err));
    GCOST_TRY(in_file(r, index, list_shards(r, text->weight_map, &shards, err), err));
    for (size_t i = 0; i < shards.count; i++)
        optional = optional && !has_file(r, shards.at[i]);
    if (optional) {
        gcost_strings_add(&r->listing.arena, &r->listing.notes,
                          "None of the shards of %s is here, so every figure is the config's.",
                          index);
        return GCOST_OK;
    }
    for (size_t i = 0; i < shards.count; i++)
        GCOST_TRY(read_shard(r, shards.at[i], err));
    return check_index(r, text->weight_map, err);
}

static gcost_status parse_json(const json_text *text, json_t **out, gcost_error *err)
{
    if (gcost_span_size(text->all) > GCOST_MAX_CONFIG_BYTES)
        return gcost_fail(
            err, GCOST_BAD_MODEL,
            "this JSON is not a complete index of shards, and is longer than the limit of "
            "%d MiB for a config",
            GCOST_MAX_CONFIG_BYTES >> 20);
    return gcost_outline_parse(text->all, out, err);
}

/* Leaves r->config NULL if it is JSON of another kind. */
static gcost_status take_config(gcost_reading *r, const json_text *text, gcost_error *err)
{
    json_t *json = NULL;
    GCOST_TRY(parse_json(text, &json, err));
    if (json_object_get(json, "model_type") || json_object_get(json, "architectures"))
        r->config = json_incref(json);
    json_decref(json);
    return GCOST_OK;
}

static gcost_status read_config(gcost_reading *r, gcost_error *err)
{
    json_text text = {0};
    gcost_status status = read_file(r, GCOST_CONFIG_FILE, &text, err);
    if (status == GCOST_OK)
        status = in_file(r, GCOST_CONFIG_FILE, take_config(r, &text, err), err);
    free(text.bytes);
    return status;
}

/* With a `shard`, only if the index names it. */
static gcost_status read_index(gcost_reading *r, const char *index, const char *shard,
                               bool optional, gcost_error *err)
{
    json_text text = {0};
    json_t *json = NULL;
    gcost_status status = read_file(r, index, &text, err);
    if (status == GCOST_OK && !text.weight_map.at) {
        status = parse_json(&text, &json, err);
        json_decref(json);
        status = in_file(r, index,
                         status ? status : gcost_fail(err, GCOST_BAD_MODEL, "it has no weight_map"),
                         err);
    }
    if (status == GCOST_OK && (!shard || strstr(text.bytes, shard)))
        status = read_indexed(r, index, &text, optional, err);
    free(text.bytes);
    return status;
}

static gcost_status read_all_shards(gcost_reading *r, const gcost_shard *shard, gcost_error *err)
{
    gcost_arena *arena = &r->listing.arena;
    GCOST_TRY(list_files(r, err));
    if (!has_file(r, shard->name)) /* for the reason why */
        return read_file(r, shard->name, NULL, err);
    const char *index =
        gcost_arena_printf(arena, "%s" GCOST_INDEX_ENDING, gcost_unsharded_name(arena, shard));
    if (has_file(r, index))
        GCOST_TRY(read_index(r, index, shard->name, false, err));
    if (r->listing.file_count)
        return GCOST_OK;
    for (int64_t i = has_file(r, gcost_shard_name(arena, shard, 0)) ? 0 : 1; i <= shard->count; i++)
        GCOST_TRY(read_shard(r, gcost_shard_name(arena, shard, i), err));
    return GCOST_OK;
}

static gcost_status read_usual_weights(gcost_reading *r, gcost_error *err)
{
    for (const char *const *file = gcost_usual_weight_files; *file && !r->listing.file_count;
         file++)
        if (has_file(r, *file))
            GCOST_TRY(gcost_ends_with(*file, GCOST_INDEX_ENDING)
                          ? read_index(r, *file, NULL, r->config, err)
                          : read_file(r, *file, NULL, err));
    return GCOST_OK;
}

/* Weights can be sized whatever stands beside them. GGUF describes itself. */
static gcost_status read_stray_config(gcost_reading *r, gcost_error *err)
{
    if (!r->listing.file_count || r->listing.format == GCOST_GGUF)
        return GCOST_OK;
    r->stray_config = true;
    if (r->config || list_files(r, NULL) != GCOST_OK || !has_file(r, GCOST_CONFIG_FILE))
        return gcost_arena_status(&r->listing.arena, err);
    gcost_error cause;
    const gcost_status status = read_config(r, &cause);
    if (status == GCOST_BAD_MODEL || status == GCOST_UNSUPPORTED)
        r->config_fault = gcost_arena_string(&r->listing.arena, cause.message);
    else if (status != GCOST_OK)
        return gcost_fail(err, status, "%s", cause.message);
    return GCOST_OK;
}

static gcost_status read_named_config(gcost_reading *r, const char *file, const json_text *text,
                                      gcost_error *err)
{
    GCOST_TRY(take_config(r, text, err));
    if (strcmp(file, GCOST_CONFIG_FILE) == 0) {
        GCOST_TRY(list_files(r, err));
        GCOST_TRY(read_usual_weights(r, err));
    }
    if (r->config || r->listing.file_count)
        return GCOST_OK;
    return gcost_fail(err, GCOST_BAD_MODEL,
                      "this is JSON, but not a model: a config.json has a model_type, and an index "
                      "of shards has a weight_map");
}

static gcost_status read_named(gcost_reading *r, const char *file, gcost_error *err)
{
    gcost_shard shard;
    json_text text = {0};
    gcost_status status = gcost_shard_of(file, &shard) ? read_all_shards(r, &shard, err)
                                                       : read_file(r, file, &text, err);
    const bool is_config = text.bytes && !text.weight_map.at;
    if (status == GCOST_OK && text.bytes)
        status = is_config ? read_named_config(r, file, &text, err)
                           : read_indexed(r, file, &text, false, err);
    free(text.bytes);
    return status == GCOST_OK && !is_config ? read_stray_config(r, err) : status;
}

/* One file for each set of weights. */
static gcost_strings other_weights(gcost_reading *r)
{
    gcost_arena *arena = &r->listing.arena;
    gcost_strings found = {0};
    gcost_map seen = {0};
    for (size_t i = 0; i < r->folder->files.count; i++) {
        const char *file = r->folder->files.at[i];
        gcost_shard shard;
        const bool sharded = gcost_shard_of(file, &shard);
        if (*file == '.' ||
            !(sharded || gcost_is_among(gcost_leaf_name(file), GCOST_NAMES("safetensors", "gguf"))))
            continue;
        const char *first = sharded ? gcost_shard_name(arena, &shard, 1) : file;
        if (!gcost_map_get(&seen, first) && gcost_map_put(arena, &seen, first, r))
            (void)gcost_push(arena, &found, file);
    }
    return found;
}

static gcost_status read_whole_folder(gcost_reading *r, gcost_error *err)
{
    enum { MOST_SHOWN = 8 };
    GCOST_TRY(list_files(r, err));
    if (has_file(r, GCOST_CONFIG_FILE))
        GCOST_TRY(read_config(r, err));
    GCOST_TRY(read_usual_weights(r, err));
    if (r->listing.file_count)
        return GCOST_OK;
    const gcost_strings others = other_weights(r);
    if (others.count == 1)
        return read_named(r, others.at[0], err);
    if (!others.count)
        return r->config ? GCOST_OK
                         : gcost_fail(err, GCOST_IO,
                                      "this is a folder with no model's config.json, and no "
                                      "safetensors or GGUF file. Give the model's file");
    gcost_error_set(err, "this folder holds %zu sets of weights. Give one:", others.count);
    for (size_t i = 0; i < others.count && i < MOST_SHOWN; i++)
        gcost_error_append(err, "\n    %.200s", others.at[i]);
    return GCOST_BAD_MODEL;
}

gcost_status gcost_parse_folder(gcost_folder *folder, const char *file, const char *name,
                                gcost_model **out, gcost_error *err)
{
    gcost_reading r = {folder, file, name, {.model = gcost_model_new(name)}};
    gcost_status status = !r.listing.model ? gcost_out_of_memory(err)
                          : file           ? read_named(&r, file, err)
                                           : read_whole_folder(&r, err);
    if (status == GCOST_OK && (r.config || r.listing.file_count))
        status = gcost_assemble_model(&r, err);
    if (r.listing.arena.failed)
        status = gcost_out_of_memory(err);
    json_decref(r.config);
    gcost_drop_tensor_index(&r.listing);
    gcost_arena_free(&r.listing.arena);
    *out = status == GCOST_OK ? r.listing.model : NULL;
    if (status != GCOST_OK) {
        gcost_error_prefix(err, "%s: ", name);
        gcost_model_close(r.listing.model);
        return status;
    }
    gcost_model_finish(*out);
    return GCOST_OK;
}
