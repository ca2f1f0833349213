/* The views of the changes that would speed a prediction up. */
#ifndef GCOST_REPORT_ADVICE_H
#define GCOST_REPORT_ADVICE_H

#include "report/formats/page.h"
#include "scenarios/advice.h"

#include <jansson.h>

json_t *gcost_advice_json(const gcost_advice *advice);

/* A table or, if nothing would help, a line in the footer. */
void gcost_page_advice(gcost_page *page, const gcost_forecast *forecast,
                       const gcost_advice *advice);

#endif
