/* The views of a gcost_check_outcome. */
#ifndef GCOST_REPORT_CHECK_H
#define GCOST_REPORT_CHECK_H

#include "gate/outcome.h"
#include "report/result.h"

extern const gcost_result_kind gcost_check_kind;

gcost_cell gcost_amount_cell(gcost_arena *arena, gcost_budget_key key, int64_t amount);

/* check_top.c. The verdict, and what a reviewer must see before the figures. */
void gcost_add_check_banners(gcost_page *page, const gcost_check_outcome *outcome);
const char *gcost_loosening_subject(gcost_arena *arena, const gcost_loosening *change);
const char *gcost_loosening_text(gcost_arena *arena, const gcost_loosening *change);
const char *gcost_unheld_text(gcost_arena *arena, const gcost_unheld *model);

/* "size", or "latency on t4 (g4dn.xlarge, onnxruntime, fp32)" */
const char *gcost_metric_text(gcost_arena *arena, const gcost_check_line *line);

/* "parameters: 1.20 M is over the budget of 1.00 M by 200 k (20.0%)" */
const char *gcost_failure_text(gcost_arena *arena, const gcost_check_line *line);

/* Why a model's growth was not checked. */
const char *gcost_skip_reason(const gcost_checked_model *model);

json_t *gcost_check_json(const void *data, gcost_json_detail detail);
gcost_status gcost_write_junit(const void *data, FILE *out, gcost_error *err);

#endif
