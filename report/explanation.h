/* The views of `predict --explain`. */
#ifndef GCOST_REPORT_EXPLANATION_H
#define GCOST_REPORT_EXPLANATION_H

#include "report/formats/page.h"
#include "scenarios/comparison.h"

#include <jansson.h>

/* Tables for each forecast or, in CSV, one row for each term of them all. */
void gcost_page_explanations(gcost_page *page, const gcost_comparison *comparison);

/* `top` is as --top gave it, or negative. NULL if memory ran out. */
json_t *gcost_explanation_json(const gcost_estimate *estimate, int64_t top);

#endif
