/* A torch.export archive to send: the program without its stack traces and metadata, and zeros for
 * its tensors. The back end makes up its own weights. */
#include "parser/torch/export/export.h"
#include "parser/strip/parts.h"
#include "parser/torch/export/outline.h"

#include <stdlib.h>
#include <string.h>

typedef enum { LEFT_OUT, OPERANDS, PROGRAM, MODULE, GRAPH, NODE, METADATA } part;

/* What is kept of each object of torch/_export/serde/schema.py. OPERANDS is kept whole, but for the
 * graphs in it. */
static const struct {
    const char *key;
    part outer, inner;
} kept[] = {{"graph_module", PROGRAM, MODULE},
            {"schema_version", PROGRAM, OPERANDS},
            {"range_constraints", PROGRAM, OPERANDS},
            {"graph", MODULE, GRAPH},
            {"signature", MODULE, OPERANDS},
            {"inputs", GRAPH, OPERANDS},
            {"outputs", GRAPH, OPERANDS},
            {"nodes", GRAPH, NODE},
            {"tensor_values", GRAPH, OPERANDS},
            {"sym_int_values", GRAPH, OPERANDS},
            {"sym_bool_values", GRAPH, OPERANDS},
            {"sym_float_values", GRAPH, OPERANDS},
            {"is_single_tensor_return", GRAPH, OPERANDS},
            {"is_hop_single_tensor_return", NODE, OPERANDS},
            {"target", NODE, OPERANDS},
            {"inputs", NODE, OPERANDS},
            {"outputs", NODE, OPERANDS},
            {"metadata", NODE, METADATA},
            {"nn_module_stack", METADATA, OPERANDS}};

enum { MAX_DEPTH = 8 * GCOST_MAX_NESTING };

static part part_of(part outer, gcost_archive_span quoted, bool in_subgraph)
{
    const gcost_archive_span key = {quoted.at + 1, quoted.end - 1};
    if (outer == OPERANDS)
        return in_subgraph && gcost_span_is(key, "graph") ? GRAPH : OPERANDS;
    for (size_t i = 0; i < GCOST_COUNT_OF(kept); i++)
        if (kept[i].outer == outer && gcost_span_is(key, kept[i].key))
            return kept[i].inner;
    return LEFT_OUT;
}

/* `name` is the key that `text` is the value of. False if it is not JSON. */
static bool copy_json(gcost_archive_span name, gcost_archive_span text, part kind, int depth,
                      gcost_buffer *out)
{
    if (*text.at != '{' && *text.at != '[') {
        gcost_buffer_add(out, text.at, gcost_span_size(text));
        return true;
    }
    gcost_outline walk = {.rest = text};
    gcost_buffer_add(out, text.at, 1);
    for (const char *comma = ""; gcost_outline_next(&walk);) {
        const part inner =
            walk.key.at ? part_of(kind, walk.key, gcost_span_is(name, "\"as_graph\"")) : kind;
        if (inner == LEFT_OUT)
            continue;
        gcost_buffer_print(out, "%s%.*s%s", comma, (int)gcost_span_size(walk.key),
                           walk.key.at ? walk.key.at : "", walk.key.at ? ":" : "");
        if (depth > MAX_DEPTH || !copy_json(walk.key, walk.value, inner, depth + 1, out))
            return false;
        comma = ",";
    }
    gcost_buffer_add(out, &walk.closer, 1);
    return !walk.broken;
}

static gcost_status copy_program(gcost_archive_copy *copy)
{
    const char *entry = gcost_archive_has(&copy->from, GCOST_OLD_EXPORT_ENTRY)
                            ? GCOST_OLD_EXPORT_ENTRY
                            : "models/model.json";
    if (!gcost_archive_has(&copy->from, entry)) /* the reader has found that there is just one */
        entry = gcost_archive_next(&copy->from, "models/", ".json", &(int64_t){0});
    gcost_archive_span text;
    GCOST_TRY(gcost_archive_read(&copy->from, entry ? entry : "models/model.json",
                                 GCOST_MAX_EXPORT_BYTES, &text, copy->s->err));
    text.at += strspn(text.at, " \t\r\n");
    gcost_buffer program = {0};
    if (copy_json((gcost_archive_span){0}, text, PROGRAM, 0, &program))
        return gcost_write_entry(copy, entry, program);
    free(program.data);
    return gcost_fail(copy->s->err, GCOST_BAD_MODEL, "the program's JSON is malformed");
}

/* The entry does not say its type, so it is needed if it holds needed values of any. */
static gcost_status copy_tensor(gcost_archive_copy *copy, const char *entry)
{
    const int64_t size = gcost_archive_size(&copy->from, entry);
    gcost_archive_span data = {0};
    if (size > 0 && size <= GCOST_SMALL_TENSOR_BYTES)
        GCOST_TRY(gcost_archive_read(&copy->from, entry, size, &data, copy->s->err));
    for (gcost_dtype dtype = 0; data.at && dtype < GCOST_DTYPE_COUNT; dtype++) {
        const int64_t width = gcost_dtype_bits(dtype) / 8;
        if (width && width <= 8 && size % width == 0 &&
            gcost_needs_values(copy->s, dtype, data.at, (size_t)(size / width)))
            return gcost_copy_entry(copy, entry);
    }
    gcost_blank_entry(copy, entry);
    return GCOST_OK;
}

gcost_status gcost_strip_export(gcost_archive_copy *copy)
{
    static const char *const folders[] = {"data/weights/", "data/constants/"};
    const char *entry = NULL;
    GCOST_TRY(copy_program(copy));
    GCOST_TRY(gcost_copy_entry(copy, "archive_format"));
    /* The Python package's marks on the archives that it makes. */
    for (int64_t at = 0; (entry = gcost_archive_next(&copy->from, "extra/graphcost_", "", &at));)
        GCOST_TRY(gcost_copy_entry(copy, entry));
    for (size_t i = 0; i < GCOST_COUNT_OF(folders); i++)
        for (int64_t at = 0; (entry = gcost_archive_next(&copy->from, folders[i], "", &at));)
            GCOST_TRY(strstr(entry, "_config.json") ? gcost_copy_entry(copy, entry)
                                                    : copy_tensor(copy, entry));
    return GCOST_OK;
}
