/* The views of a gcost_difference. */
#ifndef GCOST_REPORT_DIFF_H
#define GCOST_REPORT_DIFF_H

#include "gate/diff_rows.h"
#include "report/result.h"

extern const gcost_result_kind gcost_diff_kind;

json_t *gcost_diff_json(const void *data, gcost_json_detail detail);

#endif
