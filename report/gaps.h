/* Shows why a graph's figures are not exact. */
#ifndef GCOST_REPORT_GAPS_H
#define GCOST_REPORT_GAPS_H

#include "report/formats/page.h"
#include "scenarios/gaps.h"

#include <jansson.h>

json_t *gcost_json_gaps(const gcost_graph *graph);

/* Says at the top of a page what is incomplete or bounded and why, and what was assumed. */
void gcost_page_gaps(gcost_page *page, const gcost_graph *graph, bool incomplete, bool bounded);

void gcost_page_summary_gaps(gcost_page *page, const gcost_summary *summary);

#endif
