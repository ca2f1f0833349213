/* The result of `ops`. */
#ifndef GCOST_REPORT_OPERATORS_H
#define GCOST_REPORT_OPERATORS_H

#include "report/result.h"

typedef struct {
    const char *domain, *name;
    bool has_macs;
} gcost_known_op;

/* Sorted by domain. */
typedef GCOST_LIST(gcost_known_op) gcost_known_ops;

extern const gcost_result_kind gcost_operators_kind;

#endif
