/* The schema's Argument: a constant, the name of a value, or a list of those. */
#include "parser/torch/export/reader.h"

#include <stdlib.h>
#include <string.h>

json_t *gcost_export_variant(json_t *json, const char **tag)
{
    void *member = json_object_size(json) == 1 ? json_object_iter(json) : NULL;
    *tag = member ? json_object_iter_key(member) : "";
    return member ? json_object_iter_value(member) : NULL;
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Takes off the unions around a value: {"as_sym_int": {"as_int": 1}} is 1, tagged "as_int". */
static json_t *unwrap(json_t *json, const char **tag)
{
    const char *inner_tag = NULL;
    json_t *inner = NULL;
    while (strcmp(*tag, "as_string_to_argument") != 0 &&
           (inner = gcost_export_variant(json, &inner_tag)) && starts_with(inner_tag, "as_")) {
        json = inner;
        *tag = inner_tag;
    }
    return json;
}

static const char *name_in(const json_t *json, const char *tag)
{
    return json_string_value(strcmp(tag, "as_name") == 0 ? json : json_object_get(json, "name"));
}

/* The schema numbers its enumerations apart from c10, whose numbers the operators take. */
static int64_t c10_code(const char *tag, int64_t code)
{
    static const int8_t layouts[] = {-1, 1, 2, 4, 5, 6, 3, 0}, memory_formats[] = {-1, 0, 2, 3, 1};
    if (strcmp(tag, "as_scalar_type") == 0)
        return gcost_export_scalar_type(code);
    if (strcmp(tag, "as_layout") == 0)
        return (uint64_t)code < GCOST_COUNT_OF(layouts) ? layouts[code] : -1;
    if (strcmp(tag, "as_memory_format") == 0)
        return (uint64_t)code < GCOST_COUNT_OF(memory_formats) ? memory_formats[code] : -1;
    return code;
}

/* NULL if `json` is no constant. */
static gcost_value *read_constant(gcost_model *model, const json_t *json, const char *tag)
{
    if (strcmp(tag, "as_none") == 0)
        return gcost_value_none(model);
    if (starts_with(tag, "as_float")) /* "Infinity" and "NaN" are strings */
        return gcost_value_number(model,
                                  gcost_real(json_is_string(json)
                                                 ? strtod(json_string_value(json), NULL)
                                                 : json_number_value(json)),
                                  GCOST_FLOAT64);
    if (json_is_boolean(json))
        return gcost_value_number(model, gcost_integer(json_is_true(json)), GCOST_BOOL);
    if (json_is_integer(json))
        return gcost_value_number(model, gcost_integer(c10_code(tag, json_integer_value(json))),
                                  GCOST_INT64);
    if (strcmp(tag, "as_complex") == 0)
        return gcost_value_number(model, (gcost_scalar){0}, GCOST_COMPLEX128);
    const char *text =
        json_string_value(strcmp(tag, "as_device") == 0 ? json_object_get(json, "type") : json);
    return text ? gcost_value_text(model, text) : NULL;
}

static gcost_status read_value(gcost_export_graph *graph, json_t *json, const char *tag, int depth,
                               gcost_value **out);

/* A dictionary gives its values. */
static gcost_status read_list(gcost_export_graph *graph, json_t *json, const char *tag, int depth,
                              gcost_value **out)
{
    gcost_export *reader = graph->reader;
    if (depth >= GCOST_MAX_NESTING)
        return gcost_fail(reader->err, GCOST_UNSUPPORTED, "lists nest deeper than the limit of %d",
                          GCOST_MAX_NESTING);
    const size_t count = json_array_size(json) + json_object_size(json);
    gcost_value **items = gcost_new_array(reader->scratch, gcost_value *, count);
    if (!items)
        return gcost_out_of_memory(reader->err);
    void *member = json_object_iter(json);
    for (size_t i = 0; i < count; i++, member = json_object_iter_next(json, member))
        GCOST_TRY(read_value(graph,
                             member ? json_object_iter_value(member) : json_array_get(json, i),
                             member ? "" : tag, depth + 1, &items[i]));
    return gcost_value_list(reader->model, items, count, out, reader->err);
}

static gcost_status read_value(gcost_export_graph *graph, json_t *json, const char *tag, int depth,
                               gcost_value **out)
{
    gcost_export *reader = graph->reader;
    GCOST_TRY(gcost_export_check_memory(reader));
    json = unwrap(json, &tag);
    const char *name = name_in(json, tag);
    if (name) {
        *out = gcost_map_get(&graph->values, name);
        return *out ? GCOST_OK
                    : gcost_fail(reader->err, GCOST_BAD_MODEL, "nothing defines '%s'", name);
    }
    if ((json_is_array(json) && strcmp(tag, "as_none") != 0) ||
        strcmp(tag, "as_string_to_argument") == 0)
        return read_list(graph, json, tag, depth, out);
    *out = read_constant(reader->model, json, tag);
    return *out ? GCOST_OK
                : gcost_fail(reader->err, GCOST_UNSUPPORTED,
                             "an argument is of the unknown kind '%s'", tag);
}

gcost_status gcost_export_read_argument(gcost_export_graph *graph, gcost_archive_span text,
                                        gcost_value **out)
{
    gcost_export *reader = graph->reader;
    const size_t size = gcost_span_size(text);
    if (size && (*out = gcost_map_get_text(&graph->arguments, text.at, size)))
        return GCOST_OK;
    json_t *json = NULL;
    GCOST_TRY(gcost_outline_parse(text, &json, reader->err));
    const gcost_status status = read_value(graph, json, "", 0, out);
    json_decref(json);
    if (status == GCOST_OK)
        gcost_map_put(reader->scratch, &graph->arguments,
                      gcost_arena_text(reader->scratch, text.at, size), *out);
    return status;
}

static void add_name(gcost_arena *arena, json_t *json, gcost_strings *names)
{
    const char *tag = "";
    json = unwrap(json, &tag);
    const char *name = name_in(json, tag);
    (void)gcost_push(arena, names, name ? gcost_arena_string(arena, name) : NULL);
}

gcost_status gcost_export_read_names(gcost_export *reader, gcost_archive_span text,
                                     gcost_strings *names, bool *is_list)
{
    json_t *json = NULL;
    GCOST_TRY(gcost_outline_parse(text, &json, reader->err));
    const char *tag = "";
    const json_t *list = unwrap(json, &tag);
    *is_list = json_is_array(list) && strcmp(tag, "as_none") != 0;
    if (!*is_list)
        add_name(reader->scratch, json, names);
    for (size_t i = 0; *is_list && i < json_array_size(list); i++)
        add_name(reader->scratch, json_array_get(list, i), names);
    json_decref(json);
    return gcost_export_check_memory(reader);
}

gcost_status gcost_export_define(gcost_export_graph *graph, const char *name, gcost_value **out)
{
    gcost_export *reader = graph->reader;
    gcost_value *value = gcost_value_new(
        reader->model,
        *graph->prefix ? gcost_arena_printf(reader->scratch, "%s%s", graph->prefix, name) : name);
    if (!value || !gcost_map_put(reader->scratch, &graph->values, name, value))
        return gcost_out_of_memory(reader->err);
    const gcost_archive_span *recorded = gcost_map_get(&graph->recorded, name);
    if (recorded) {
        const gcost_export_type *type = NULL;
        GCOST_TRY(gcost_export_read_type(reader, *recorded, &type));
        value->declared = &type->declared;
    }
    *out = value;
    return gcost_export_check_memory(reader);
}
