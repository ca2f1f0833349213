/* The views of `ops`, whose data is a gcost_known_ops. */
#ifndef GCOST_REPORT_OPERATORS_H
#define GCOST_REPORT_OPERATORS_H

#include "ops/known.h"
#include "report/result.h"

extern const gcost_result_kind gcost_operators_kind;

#endif
