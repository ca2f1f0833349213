/* The result of `analyze`. */
#ifndef GCOST_REPORT_ANALYSIS_H
#define GCOST_REPORT_ANALYSIS_H

#include "report/result.h"
#include "report/rows.h"

typedef struct {
    const gcost_summary *summary;
    gcost_row_choice rows;
} gcost_analysis;

extern const gcost_result_kind gcost_analysis_kind;

json_t *gcost_analysis_json(const void *data, gcost_json_detail detail);

/* Sets "model", "format", "inputs", "outputs", "totals", "certainty" and the like. */
void gcost_json_set_summary(json_t **object, const gcost_summary *summary);

/* For a picture, sets "analysis" to all that `analyze` would draw. */
void gcost_json_set_picture(json_t **object, const gcost_summary *summary,
                            gcost_json_detail detail);

/* A row's name, type and costs. */
json_t *gcost_json_row(const gcost_row *row);

/* "image float32 1x3x224x224, mask ...", with no more than fits a line. */
const char *gcost_tensors_text(gcost_arena *arena, const gcost_tensors *tensors);

#endif
