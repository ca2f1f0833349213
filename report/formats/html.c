#include "report/formats/html.h"

#include "report/formats/json.h"
#include "report/formats/json_stream.h"

#include <string.h>

extern const unsigned char gcost_html_style[], gcost_html_charts[], gcost_html_report[];

/* No "<" is left, so that a name cannot end the element that holds it. */
static int put_escaped(const char *text, size_t size, void *out)
{
    for (const char *at = NULL; (at = memchr(text, '<', size)); text = at + 1) {
        if (gcost_json_put_file(text, (size_t)(at - text), out) != 0 || fputs("\\u003c", out) < 0)
            return -1;
        size -= (size_t)(at + 1 - text);
    }
    return gcost_json_put_file(text, size, out);
}

gcost_status gcost_write_html_page(const json_t *data, const unsigned char *script, FILE *out,
                                   gcost_error *err)
{
    fprintf(out,
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
            "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
            "<title>graphcost</title>\n<style>\n%s</style>\n"
            "<main><noscript>This page needs JavaScript.</noscript></main>\n"
            "<script type=\"application/json\" id=\"data\">",
            gcost_html_style);
    if (!gcost_json_write(data, put_escaped, out, JSON_COMPACT | JSON_REAL_PRECISION(8)))
        return gcost_out_of_memory(err);
    fprintf(out,
            "</script>\n<script>\n\"use strict\";\n"
            "const data = JSON.parse(document.getElementById(\"data\").textContent);\n"
            "%s%s</script>\n</html>\n",
            gcost_html_charts, script);
    return GCOST_OK;
}

static json_t *cell_json(gcost_cell cell)
{
    static const char *const tones[] = {"plain", "faint", "good", "warning", "bad"};
    return json_pack("{so so ss}", "text", gcost_json_text(cell.text), "raw",
                     gcost_json_text(cell.raw), "tone", tones[cell.tone]);
}

static bool yield_cells(const void *arguments, gcost_json_sink sink)
{
    const gcost_table *table = arguments;
    const size_t count = table->columns.count;
    for (size_t i = 0; count && i < table->cells.count; i++)
        if (table->columns.at[i % count].title &&
            !gcost_json_yield(sink, cell_json(table->cells.at[i])))
            return false;
    return true;
}

static json_t *table_json(const gcost_table *table)
{
    const size_t count = table->columns.count;
    json_t *columns = json_array();
    for (size_t i = 0; i < count; i++)
        if (table->columns.at[i].title)
            gcost_json_append(&columns, json_pack("{so sb}", "title",
                                                  gcost_json_text(table->columns.at[i].title),
                                                  "right", table->columns.at[i].right));
    return json_pack("{so so so}", "title", gcost_json_text(table->title), "columns", columns,
                     "cells", gcost_json_lazy(yield_cells, table, sizeof *table));
}

static json_t *page_json(const gcost_page *page)
{
    json_t *banners = json_array(), *facts = json_array(), *tables = json_array();
    for (size_t i = 0; i < page->banners.count; i++)
        gcost_json_append(&banners, cell_json(page->banners.at[i]));
    for (size_t i = 0; i < page->facts.count; i++) {
        json_t *fact = cell_json(page->facts.at[i].value);
        gcost_json_set(&fact, "label", gcost_json_text(page->facts.at[i].label));
        gcost_json_set(&fact, "remark", gcost_json_text(page->facts.at[i].remark));
        gcost_json_append(&facts, fact);
    }
    for (size_t i = 0; i < page->tables.count; i++)
        gcost_json_append(&tables, table_json(page->tables.at[i]));
    return json_pack("{so so so so so}", "title", gcost_json_text(page->title), "banners", banners,
                     "facts", facts, "tables", tables, "footer", gcost_json_strings(&page->footer));
}

/* The page is what a terminal would show, and the pictures are drawn from the JSON. */
gcost_status gcost_write_html(gcost_result *result, FILE *out, gcost_error *err)
{
    gcost_arena arena = {0};
    gcost_page page = {.arena = &arena, .for_html = true};
    result->kind->page(result->data, &page);
    json_t *data = arena.failed
                       ? NULL
                       : json_pack("{ss so so}", "command", result->kind->command, "result",
                                   gcost_result_lazy_json(result, GCOST_JSON_PICTURE), "page",
                                   page_json(&page));
    const gcost_status status =
        data ? gcost_write_html_page(data, gcost_html_report, out, err) : gcost_out_of_memory(err);
    json_decref(data);
    gcost_arena_free(&arena);
    return status;
}
