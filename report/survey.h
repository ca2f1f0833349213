/* The result of `analyze` or `predict` on several models. */
#ifndef GCOST_REPORT_SURVEY_H
#define GCOST_REPORT_SURVEY_H

#include "report/result.h"

/* Each model is kept as its brief JSON, so that no graph outlives its turn. */
typedef struct {
    json_t **models; /* owned; one that failed has only "model" and "error" */
    size_t count;
    bool predicts;
} gcost_survey_result;

size_t gcost_survey_failures(const gcost_survey_result *survey);

extern const gcost_result_kind gcost_survey_kind;

#endif
