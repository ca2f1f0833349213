#ifndef GCOST_TESTS_CALIBRATION_SUITE_CASES_H
#define GCOST_TESTS_CALIBRATION_SUITE_CASES_H

#include "calibration/suite/unpack.h"
#include "ops/resolver/resolve.h"

#include <criterion/criterion.h>

/* The case's graph at its batch. The caller closes `*model`. */
static inline gcost_graph *resolve_case(gcost_suite_case made, gcost_arena *arena,
                                        gcost_model **model)
{
    gcost_graph *graph = NULL;
    gcost_error err;
    cr_assert(gcost_model_open_memory(made.file.data, made.file.size, made.name, model, &err) ==
                      GCOST_OK &&
                  gcost_resolve(*model, &(gcost_bindings){.batch = made.batch}, arena, &graph,
                                &err) == GCOST_OK,
              "%s: %s", made.name, err.message);
    return graph;
}

#endif
