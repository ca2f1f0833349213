/* What `measure` shows of a generation. Its data is a gcost_timed_generation. */
#ifndef GCOST_REPORT_TIMED_GENERATION_H
#define GCOST_REPORT_TIMED_GENERATION_H

#include "calibration/timed_generation.h"
#include "report/result.h"

extern const gcost_result_kind gcost_timed_generation_kind;

#endif
