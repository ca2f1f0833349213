/* An exported program as a whole: its version, and the signature that says what each input is. */
#include "parser/torch/export/export.h"

#include "parser/torch/export/reader.h"

#include <string.h>

enum { SCHEMA_MAJOR = 8 };

/* package_pt2() can save several programs; torch.export.load() takes the one named "model". */
static gcost_status find_program(gcost_export *reader, const char **entry, const char **name)
{
    static const char folder[] = "models/", suffix[] = ".json";
    gcost_archive *archive = reader->archive;
    *name = "model";
    *entry = gcost_archive_has(archive, GCOST_OLD_EXPORT_ENTRY) ? GCOST_OLD_EXPORT_ENTRY
                                                                : "models/model.json";
    if (gcost_archive_has(archive, *entry))
        return GCOST_OK;
    int64_t index = 0;
    *entry = gcost_archive_next(archive, folder, suffix, &index);
    const char *second = gcost_archive_next(archive, folder, suffix, &index);
    if (second)
        return gcost_fail(reader->err, GCOST_UNSUPPORTED,
                          "the archive holds several programs ('%s', '%s'); save one alone with "
                          "torch.export.save()",
                          *entry, second);
    index = 0;
    if (!*entry && gcost_archive_next(archive, "data/aotinductor/", "", &index))
        return gcost_fail(reader->err, GCOST_BAD_MODEL,
                          "this is an AOTInductor package, which holds machine code and no graph; "
                          "save the exported program with torch.export.save()");
    if (!*entry)
        return gcost_fail(reader->err, GCOST_BAD_MODEL,
                          "the archive lacks the entry 'models/model.json'");
    *name = gcost_arena_text(reader->scratch, *entry + strlen(folder),
                             strlen(*entry) - strlen(folder) - strlen(suffix));
    return GCOST_OK;
}

static gcost_status check_version(gcost_export *reader, gcost_archive_span text)
{
    json_t *json = NULL;
    if (!text.at)
        return gcost_fail(reader->err, GCOST_BAD_MODEL, "the program has no schema version");
    GCOST_TRY(gcost_outline_parse(text, &json, reader->err));
    /* The earliest is a bare number. */
    const json_int_t major =
        json_integer_value(json_is_object(json) ? json_object_get(json, "major") : json);
    const json_int_t minor = json_integer_value(json_object_get(json, "minor"));
    json_decref(json);
    if (major == SCHEMA_MAJOR)
        return GCOST_OK;
    return gcost_fail(reader->err, GCOST_UNSUPPORTED,
                      "torch.export schema version %" JSON_INTEGER_FORMAT ".%" JSON_INTEGER_FORMAT
                      " is not supported: this release reads version %d. %s",
                      major, minor, SCHEMA_MAJOR,
                      major < SCHEMA_MAJOR ? "Export the model again with a newer PyTorch"
                                           : "Update graphcost");
}

/* Binds the graph's input `name` to what its InputSpec says it is. */
static gcost_status read_input(gcost_export_graph *graph, const char *name, gcost_archive_span spec)
{
    static const struct {
        const char *tag, *name_key;
        gcost_stored_kind kind;
    } stored[] = {{"\"parameter\"", "parameter_name", GCOST_STORED_PARAMETER},
                  {"\"buffer\"", "buffer_name", GCOST_STORED_BUFFER},
                  {"\"tensor_constant\"", "tensor_constant_name", GCOST_STORED_LITERAL}};
    gcost_export *reader = graph->reader;
    gcost_outline variant = {.rest = spec};
    if (!gcost_outline_next(&variant))
        return gcost_fail(reader->err, GCOST_BAD_MODEL, "input '%s' is not described", name);

    gcost_value *value = NULL;
    if (gcost_span_is(variant.key, "\"user_input\"")) {
        GCOST_TRY(gcost_export_define(graph, name, &value));
        if (!value->declared)
            return gcost_fail(reader->err, GCOST_BAD_MODEL, "input '%s' has no recorded type",
                              name);
        (void)gcost_push(&reader->model->arena, &graph->block->inputs, value);
    }
    for (size_t i = 0; i < GCOST_COUNT_OF(stored); i++) {
        if (!gcost_span_is(variant.key, stored[i].tag))
            continue;
        gcost_archive_span path;
        GCOST_TRY(gcost_outline_find(
            variant.value, (gcost_outline_field[]){{stored[i].name_key, &path}, {0}}, reader->err));
        GCOST_TRY(gcost_export_weight(graph, name, gcost_outline_string(reader->scratch, path),
                                      stored[i].kind, &value));
    }
    /* What is left is an effect token or an opaque object. */
    gcost_map_put(reader->scratch, &graph->values, name,
                  value ? value : gcost_value_none(reader->model));
    return GCOST_OK;
}

/* Steps through a graph's inputs or outputs, and their descriptions, together. */
static bool next_pair(gcost_outline *arguments, gcost_outline *specs)
{
    const bool more = gcost_outline_next(arguments);
    arguments->broken |= gcost_outline_next(specs) != more || specs->broken;
    return more && !arguments->broken;
}

static gcost_status pairs_status(const gcost_outline *arguments, gcost_error *err)
{
    return arguments->broken
               ? gcost_fail(err, GCOST_BAD_MODEL, "the signature does not match the graph")
               : GCOST_OK;
}

static gcost_status read_inputs(gcost_export_graph *graph, gcost_archive_span described)
{
    gcost_outline inputs = {.rest = graph->inputs}, specs = {.rest = described};
    while (next_pair(&inputs, &specs)) {
        gcost_strings names = {0};
        bool is_list = false;
        GCOST_TRY(gcost_export_read_names(graph->reader, inputs.value, &names, &is_list));
        for (size_t i = 0; i < names.count; i++)
            if (names.at[i])
                GCOST_TRY(read_input(graph, names.at[i], specs.value));
    }
    return pairs_status(&inputs, graph->reader->err);
}

static gcost_status read_outputs(gcost_export_graph *graph, gcost_archive_span described)
{
    gcost_outline outputs = {.rest = graph->outputs}, specs = {.rest = described};
    while (next_pair(&outputs, &specs)) {
        gcost_outline variant = {.rest = specs.value};
        /* The rest are new values of buffers and inputs. */
        if (!gcost_outline_next(&variant) || gcost_span_is(variant.key, "\"token\"") ||
            gcost_span_is(variant.key, "\"buffer_mutation\"") ||
            gcost_span_is(variant.key, "\"parameter_mutation\"") ||
            gcost_span_is(variant.key, "\"user_input_mutation\""))
            continue;
        gcost_value *value = NULL;
        GCOST_TRY(gcost_export_read_argument(graph, outputs.value, &value));
        if (!value->literal || value->literal->kind != GCOST_NONE)
            (void)gcost_push(&graph->reader->model->arena, &graph->block->outputs, value);
    }
    return pairs_status(&outputs, graph->reader->err);
}

static gcost_status read_program(gcost_export *reader, gcost_archive_span text, const char *name)
{
    gcost_model *model = reader->model;
    gcost_error *err = reader->err;
    gcost_archive_span module, schema, torch, main_graph, signature, input_specs, output_specs;
    GCOST_TRY(gcost_outline_find(
        text,
        (gcost_outline_field[]){
            {"graph_module", &module}, {"schema_version", &schema}, {"torch_version", &torch}, {0}},
        err));
    GCOST_TRY(check_version(reader, schema));
    model->producer = torch.at ? gcost_arena_printf(&model->arena, "pytorch %s",
                                                    gcost_outline_string(reader->scratch, torch))
                               : "pytorch";
    GCOST_TRY(gcost_outline_find(
        module, (gcost_outline_field[]){{"graph", &main_graph}, {"signature", &signature}, {0}},
        err));
    GCOST_TRY(gcost_outline_find(signature,
                                 (gcost_outline_field[]){{"input_specs", &input_specs},
                                                         {"output_specs", &output_specs},
                                                         {0}},
                                 err));

    gcost_export_graph graph = {reader, &model->main, "", model->scopes.at[0]};
    GCOST_TRY(gcost_export_read_payloads(reader, name));
    GCOST_TRY(gcost_export_open_graph(&graph, main_graph));
    GCOST_TRY(read_inputs(&graph, input_specs));
    GCOST_TRY(gcost_export_add_unused(reader));
    GCOST_TRY(gcost_export_read_nodes(&graph));
    GCOST_TRY(read_outputs(&graph, output_specs));
    return gcost_export_infer_ties(reader);
}

/* The Python package's remarks on a call that it recorded, one on each line. */
static gcost_status read_notes(gcost_export *reader)
{
    enum { MOST_BYTES = 64 << 10 };
    static const char entry[] = "extra/graphcost_notes";
    if (!reader->model->recorded || !gcost_archive_has(reader->archive, entry))
        return GCOST_OK;
    gcost_archive_span text;
    GCOST_TRY(gcost_archive_read(reader->archive, entry, MOST_BYTES, &text, reader->err));
    for (const char *line = text.at; line < text.end; line += strcspn(line, "\n") + 1)
        if (*line && *line != '\n')
            gcost_strings_add(&reader->model->arena, &reader->model->notes, "%.*s",
                              (int)strcspn(line, "\n"), line);
    return GCOST_OK;
}

gcost_status gcost_read_export(gcost_archive *archive, gcost_model *model, gcost_error *err)
{
    model->format = GCOST_TORCH_EXPORT;
    gcost_export reader = {archive, &archive->scratch, model, err};
    /* The Python package marks the archives that it makes of live models. */
    reader.true_ties = gcost_archive_has(archive, "extra/graphcost_true_ties");
    model->recorded = gcost_archive_has(archive, "extra/graphcost_recorded");
    const char *entry = NULL, *name = NULL;
    gcost_archive_span text;
    GCOST_TRY(read_notes(&reader));
    GCOST_TRY(find_program(&reader, &entry, &name));
    GCOST_TRY(gcost_archive_read(archive, entry, GCOST_MAX_EXPORT_BYTES, &text, err));
    const gcost_status status = read_program(&reader, text, name);
    if (status == GCOST_BAD_MODEL)
        gcost_error_prefix(err, "%s: ", entry);
    return status;
}
