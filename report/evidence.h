/* What the words in an `evidence` column mean. */
#ifndef GCOST_REPORT_EVIDENCE_H
#define GCOST_REPORT_EVIDENCE_H

#include "hwdb/hardware.h"
#include "report/formats/page.h"

/* Adds a line on that word to the footer, unless it has one. */
void gcost_page_evidence(gcost_page *page, gcost_evidence evidence);

#endif
