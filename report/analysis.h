/* The views of `analyze`, whose data is a gcost_analysis. */
#ifndef GCOST_REPORT_ANALYSIS_H
#define GCOST_REPORT_ANALYSIS_H

#include "report/result.h"
#include "scenarios/analysis.h"

extern const gcost_result_kind gcost_analysis_kind;

json_t *gcost_analysis_json(const void *data, gcost_json_detail detail);

/* Sets "model", "format", "inputs", "outputs", "totals", "certainty" and the like. */
void gcost_json_set_summary(json_t **object, const gcost_summary *summary);

/* For a picture, sets "analysis" to all that `analyze` would draw. */
void gcost_json_set_picture(json_t **object, const gcost_summary *summary,
                            gcost_json_detail detail);

/* A row's name, type and costs. */
json_t *gcost_json_row(const gcost_row *row);

#endif
