/* The views of `predict`, whose data is a gcost_comparison. */
#ifndef GCOST_REPORT_PREDICTION_H
#define GCOST_REPORT_PREDICTION_H

#include "report/forecast_cells.h"
#include "report/result.h"
#include "scenarios/comparison.h"

extern const gcost_result_kind gcost_prediction_kind;

json_t *gcost_prediction_json(const void *data, gcost_json_detail detail);

/* Where each typical call's time goes: one table for each forecast or, in CSV, one for all. */
void gcost_page_timed_rows(gcost_page *page, const gcost_comparison *comparison);

/* Says which call a forecast's estimate is of: "g4dn.xlarge, onnxruntime, fp32, batch 1". */
const char *gcost_typical_call_title(gcost_arena *arena, const gcost_request *request,
                                     const gcost_forecast *forecast);

#endif
