/* A result's life, and its figures by path. */
#include "report/result.h"

#include "report/formats/json.h"
#include "report/formats/json_stream.h"

#include <stdlib.h>
#include <string.h>

enum { SCHEMA = 1 };

gcost_result *gcost_result_new(const gcost_result_kind *kind)
{
    gcost_result *result = calloc(1, sizeof *result);
    if (result)
        *result = (gcost_result){.kind = kind, .notes = {&result->arena}};
    return result;
}

void gcost_result_free(gcost_result *result)
{
    if (!result)
        return;
    if (result->data && result->kind->release)
        result->kind->release(result->data);
    for (size_t i = 0; i < result->models.count; i++)
        gcost_model_close(result->models.at[i]);
    json_decref(result->json);
    free(result->text);
    gcost_arena_free(&result->arena);
    free(result);
}

gcost_status gcost_result_keep(gcost_result *result, gcost_model *model, gcost_error *err)
{
    if (gcost_push(&result->arena, &result->models, model))
        gcost_model_retain(model);
    if (model->path)
        gcost_strings_add(&result->arena, &result->sources, "%s", model->path);
    return gcost_arena_status(&result->arena, err);
}

gcost_status gcost_result_finish(gcost_result *result, gcost_status status, gcost_result **out,
                                 gcost_error *err)
{
    if (result && result->arena.failed)
        status = gcost_out_of_memory(err);
    *out = status == GCOST_OK ? result : NULL;
    if (status != GCOST_OK)
        gcost_result_free(result);
    return status;
}

const char *gcost_result_note(const gcost_result *result, size_t index)
{
    return index < result->notes.lines.count ? result->notes.lines.at[index] : NULL;
}

json_t *gcost_result_lazy_json(const gcost_result *result, gcost_json_detail detail)
{
    json_t *own = result->kind->json(result->data, detail);
    json_t *json =
        json_pack("{si so}", "schema", SCHEMA, "notes", gcost_json_strings(&result->notes.lines));
    if (json_object_update_new(json, own) == 0)
        return json;
    json_decref(json);
    return NULL;
}

json_t *gcost_result_json(gcost_result *result, gcost_json_detail detail)
{
    if (result->json && (result->detail == detail || detail == GCOST_JSON_BRIEF))
        return result->json;
    json_t *json = gcost_json_expand(gcost_result_lazy_json(result, detail));
    if (!json)
        return NULL;
    json_decref(result->json);
    result->json = json;
    result->detail = detail;
    return json;
}

static json_t *step(json_t *json, const char *name, size_t length)
{
    if (!json_is_array(json))
        return json_object_getn(json, name, length);
    return length && strspn(name, "0123456789") == length
               ? json_array_get(json, strtoul(name, NULL, 10))
               : NULL;
}

static gcost_status find(gcost_result *result, const char *path, json_t **value, gcost_error *err)
{
    const bool in_nodes = strncmp(path, "nodes", strlen("nodes")) == 0;
    *value = gcost_result_json(result, in_nodes ? GCOST_JSON_WHOLE : GCOST_JSON_BRIEF);
    if (!*value)
        return gcost_out_of_memory(err);
    for (const char *at = path; *value && !json_is_null(*value); at++) {
        const size_t length = strcspn(at, ".");
        *value = step(*value, at, length);
        at += length;
        if (!*at)
            break;
    }
    if (!*value)
        return gcost_fail(err, GCOST_BAD_OPTION, "the result has no '%s'", path);
    return json_is_null(*value) ? gcost_fail(err, GCOST_NO_VALUE, "'%s' is unknown", path)
                                : GCOST_OK;
}

gcost_status gcost_result_int(gcost_result *result, const char *path, int64_t *value,
                              gcost_error *err)
{
    json_t *found = NULL;
    GCOST_TRY(find(result, path, &found, err));
    if (json_is_integer(found))
        *value = json_integer_value(found);
    else if (json_is_boolean(found))
        *value = json_is_true(found);
    else if (json_is_array(found))
        *value = (int64_t)json_array_size(found);
    else
        return gcost_fail(err, GCOST_BAD_OPTION, "'%s' is not an integer", path);
    return GCOST_OK;
}

gcost_status gcost_result_double(gcost_result *result, const char *path, double *value,
                                 gcost_error *err)
{
    json_t *found = NULL;
    GCOST_TRY(find(result, path, &found, err));
    if (!json_is_number(found))
        return gcost_fail(err, GCOST_BAD_OPTION, "'%s' is not a number", path);
    *value = json_number_value(found);
    return GCOST_OK;
}

gcost_status gcost_result_string(gcost_result *result, const char *path, const char **value,
                                 gcost_error *err)
{
    json_t *found = NULL;
    GCOST_TRY(find(result, path, &found, err));
    if (!json_is_string(found))
        return gcost_fail(err, GCOST_BAD_OPTION, "'%s' is not text", path);
    /* A copy, since the JSON is made again when more detail is asked for. */
    *value = gcost_arena_string(&result->arena, json_string_value(found));
    return gcost_arena_status(&result->arena, err);
}
