/* One HTML file that holds its data and loads nothing. */
#ifndef GCOST_REPORT_FORMATS_HTML_H
#define GCOST_REPORT_FORMATS_HTML_H

#include "report/result.h"

/* `script` draws the page from the constant `data`, with html/charts.js and html/tables.js. */
gcost_status gcost_write_html_page(const json_t *data, const unsigned char *script, FILE *out,
                                   gcost_error *err);

#endif
