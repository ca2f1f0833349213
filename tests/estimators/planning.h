/* Plans small models, written as tests/support/builder.h describes, on built-in targets. */
#ifndef GCOST_TESTS_PLANNING_H
#define GCOST_TESTS_PLANNING_H

#include "estimators/latency/latency.h"
#include "hwdb/hwdb.h"
#include "tests/support/builder.h"

/* Each test is a process of its own. These live until it ends, and fail it on an error. */
gcost_hwdb *test_database(void);
gcost_target target_of(const char *machine, const char *runtime, gcost_precision precision);
const gcost_graph *graph_of(const char *lines);
gcost_plan plan_of(const char *lines, gcost_target target);

#define assert_ok(call, err) cr_assert_eq(call, GCOST_OK, "%s", (err).message)

#endif
