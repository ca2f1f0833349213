/* Renders a result in a format, as text. */
#include "base/locale.h"
#include "base/suggest.h"
#include "report/formats/json_stream.h"
#include "report/result.h"

#include <stdlib.h>
#include <string.h>

typedef enum { TABLE, JSON, CSV, MARKDOWN, HTML, TRACE, TERMINAL, FORMAT_COUNT } format_id;
static const char *const format_names[] = {"table", "json",  "csv",     "markdown",
                                           "html",  "trace", "terminal"};

static gcost_status write_page(gcost_result *result, format_id format, FILE *out, gcost_error *err)
{
    gcost_arena arena = {0};
    gcost_page page = {.arena = &arena, .for_csv = format == CSV};
    result->kind->page(result->data, &page);
    if (!arena.failed && format == CSV)
        gcost_write_csv(&page, out);
    else if (!arena.failed && format == MARKDOWN)
        gcost_write_markdown(&page, &result->notes.lines, out);
    else if (!arena.failed)
        gcost_write_table(&page, format == TERMINAL, out);
    const gcost_status status = gcost_arena_status(&arena, err);
    gcost_arena_free(&arena);
    return status;
}

static gcost_status write_json(gcost_result *result, FILE *out, gcost_error *err)
{
    json_t *json = gcost_result_lazy_json(result, GCOST_JSON_WHOLE);
    const bool written =
        gcost_json_write(json, gcost_json_put_file, out, JSON_INDENT(1) | JSON_REAL_PRECISION(12));
    json_decref(json);
    return written && fputc('\n', out) != EOF ? GCOST_OK : gcost_out_of_memory(err);
}

static gcost_status render(gcost_result *result, const char *name, FILE *out, gcost_error *err)
{
    gcost_suggestion suggestion = {.typed = name};
    for (const gcost_own_format *own = result->kind->formats; own && own->name; own++) {
        if (strcmp(own->name, name) == 0)
            return own->write(result->data, out, err);
        gcost_suggest_offer(&suggestion, own->name);
    }
    format_id format = TABLE;
    for (; format < FORMAT_COUNT && strcmp(format_names[format], name) != 0; format++)
        if (format != TERMINAL)
            gcost_suggest_offer(&suggestion, format_names[format]);
    switch (format) {
    case JSON:
        return write_json(result, out, err);
    case HTML:
        return gcost_write_html(result, out, err);
    case TRACE:
        return gcost_write_trace(result, out, err);
    case FORMAT_COUNT:
        gcost_error_set(err, "--format: `%s` has no format '%s'", result->kind->command, name);
        gcost_suggest_append(&suggestion, err);
        return GCOST_BAD_OPTION;
    default:
        return write_page(result, format, out, err);
    }
}

gcost_status gcost_result_text(gcost_result *result, const char *format, const char **text,
                               gcost_error *err)
{
    GCOST_USE_C_LOCALE();
    free(result->text);
    *text = result->text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&result->text, &size);
    if (!out)
        return gcost_out_of_memory(err);
    const gcost_status status = render(result, format, out, err);
    const bool failed = ferror(out);
    if (fclose(out) != 0 || failed || !result->text)
        return gcost_out_of_memory(err);
    *text = status == GCOST_OK ? result->text : NULL;
    return status;
}
