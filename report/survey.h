/* The view of `analyze` or `predict` on several models. */
#ifndef GCOST_REPORT_SURVEY_H
#define GCOST_REPORT_SURVEY_H

#include "report/result.h"
#include "scenarios/survey.h"

/* Its data is a gcost_survey, whose models' JSON it owns. */
extern const gcost_result_kind gcost_survey_kind;

#endif
