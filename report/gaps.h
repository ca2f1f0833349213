/* Says why a graph's figures are not exact, and what would make them so. */
#ifndef GCOST_REPORT_GAPS_H
#define GCOST_REPORT_GAPS_H

#include "estimators/counts/summary.h"
#include "report/formats/page.h"

#include <jansson.h>

/* Appends a sentence for each distinct cause: of incomplete figures alone, or of bounds too. */
void gcost_explain_gaps(const gcost_graph *graph, bool bounds_too, gcost_arena *arena,
                        gcost_strings *lines);

json_t *gcost_json_gaps(const gcost_graph *graph);

/* Says at the top of a page what is incomplete or bounded and why, and what was assumed. */
void gcost_page_gaps(gcost_page *page, const gcost_graph *graph, bool incomplete, bool bounded);

gcost_certainty gcost_least_certainty(const gcost_summary *summary); /* among its totals */
void gcost_page_summary_gaps(gcost_page *page, const gcost_summary *summary);

#endif
