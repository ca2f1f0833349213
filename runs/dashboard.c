/* The dashboard: one HTML file that holds its data and loads nothing. */
#include "runs/runs.h"

/* No "<" is left, so that the job's text cannot end the element that holds it. */
static int put_escaped(const char *text, size_t size, void *out)
{
    for (size_t i = 0; i < size; i++)
        if (text[i] == '<')
            fputs("\\u003c", out);
        else
            fputc(text[i], out);
    return 0;
}

gcost_status runs_write_dashboard(const void *answer, FILE *out, gcost_error *err)
{
    fprintf(out,
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
            "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
            "<title>graphcost runs</title>\n<style>\n%s</style>\n"
            "<main><noscript>This page needs JavaScript.</noscript></main>\n"
            "<script type=\"application/json\" id=\"data\">",
            runs_style_css);
    if (json_dump_callback(((const runs_answer *)answer)->json, put_escaped, out,
                           JSON_COMPACT | JSON_REAL_PRECISION(8)) != 0)
        return gcost_out_of_memory(err);
    fprintf(out, "</script>\n<script>\n\"use strict\";\n%s%s</script>\n</html>\n", runs_charts_js,
            runs_dashboard_js);
    return GCOST_OK;
}
