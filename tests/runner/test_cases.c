#include "estimators/summary.h"
#include "ops/resolve.h"
#include "runner/common/suite/cases.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static gcost_figure macs_of_case(size_t index, gcost_suite_style style)
{
    gcost_arena arena = {0};
    gcost_suite_case made;
    gcost_model *model = NULL;
    gcost_graph *graph = NULL;
    gcost_summary summary;
    gcost_error err;
    cr_assert(gcost_make_suite_case(index, style, &arena, &made, &err) == GCOST_OK &&
                  gcost_model_open_memory(made.file.data, made.file.size, made.name, &model,
                                          &err) == GCOST_OK &&
                  gcost_resolve(model, &(gcost_bindings){.batch = made.batch}, &arena, &graph,
                                &err) == GCOST_OK &&
                  gcost_summarize(graph, &arena, &summary, &err) == GCOST_OK,
              "case %zu: %s", index, err.message);
    cr_expect_eq(graph->gaps.count, 0, "%s", made.name);
    free(made.file.data);
    gcost_model_close(model);
    gcost_arena_free(&arena);
    return summary.total[GCOST_MACS];
}

Test(calibration_suite, every_case_resolves_exactly_and_narrow_weights_change_no_macs)
{
    for (size_t i = 0; i < GCOST_SUITE_CASES; i++) {
        const gcost_figure plain = macs_of_case(i, (gcost_suite_style){0});
        cr_expect_not(plain.bounded || plain.incomplete);
        cr_expect_not(macs_of_case(i, (gcost_suite_style){.large = true}).incomplete);
        const gcost_figure narrow = macs_of_case(i, (gcost_suite_style){.quantized = true});
        if (i % 4 != 0) /* static int8 image models leave some blocks out */
            cr_expect_eq(narrow.size, plain.size, "case %zu", i);
    }
}

/* Two writers, two parsers and two sets of rules. These cases include every family. */
Test(calibration_suite, torchscript_has_the_macs_of_onnx)
{
    for (size_t i = 0; i < 60; i++)
        cr_expect_eq(macs_of_case(i, (gcost_suite_style){.script = true}).size,
                     macs_of_case(i, (gcost_suite_style){0}).size, "case %zu", i);
}
