/* The sentences with which a page of forecasts opens. */
#ifndef GCOST_REPORT_VERDICT_H
#define GCOST_REPORT_VERDICT_H

#include "report/formats/page.h"
#include "scenarios/comparison.h"

/* Adds none if no forecast's time is known. */
void gcost_page_verdict(gcost_page *page, const gcost_comparison *comparison);

#endif
