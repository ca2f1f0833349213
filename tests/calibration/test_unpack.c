#include "estimators/counts/summary.h"
#include "tests/calibration/suite_cases.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

enum { COMMON_CASES = 240 }; /* as in cases.py */

static gcost_arena suites;

static void free_suites(void)
{
    gcost_arena_free(&suites);
}

TestSuite(calibration_suite, .fini = free_suites);

static gcost_suite_cases unpack(gcost_suite_style style)
{
    gcost_suite_cases cases;
    gcost_error err;
    cr_assert_eq(gcost_unpack_suite(style, &suites, &cases, &err), GCOST_OK, "%s", err.message);
    cr_assert_geq(cases.count, COMMON_CASES);
    return cases;
}

/* The case must resolve exactly. */
static int64_t macs_of(gcost_suite_case made)
{
    gcost_arena arena = {0};
    gcost_model *model = NULL;
    const gcost_graph *graph = resolve_case(made, &arena, &model);
    gcost_summary summary;
    gcost_error err;
    cr_assert(gcost_summarize(graph, &arena, &summary, &err) == GCOST_OK, "%s: %s", made.name,
              err.message);
    const gcost_figure macs = summary.total[GCOST_MACS];
    cr_expect_not(graph->gaps.count || macs.bounded || macs.incomplete, "%s", made.name);
    gcost_model_close(model);
    gcost_arena_free(&arena);
    return macs.size;
}

static long number_of(gcost_suite_case made)
{
    return strtol(strrchr(made.name, '-') + 1, NULL, 10);
}

Test(calibration_suite, any_leading_part_is_a_fair_sample)
{
    const gcost_suite_cases cases = unpack((gcost_suite_style){.quantized = true});
    cr_expect_str_eq(cases.at[0].name, "residual-0");
    double all_lone = 0, lone = 0, common = 0;
    for (size_t i = 0; i < cases.count; i++)
        all_lone += cases.at[i].lone_kernel;
    for (size_t i = 0; i < cases.count; i++) {
        const double share = (double)(i + 1) / (double)cases.count;
        lone += cases.at[i].lone_kernel;
        common += number_of(cases.at[i]) < COMMON_CASES;
        cr_assert_float_eq(lone, share * all_lone, 2);
        cr_assert_float_eq(common, share * COMMON_CASES, 2);
    }
}

Test(calibration_suite, narrow_weights_change_no_macs)
{
    const gcost_suite_cases plain = unpack((gcost_suite_style){0}),
                            narrow = unpack((gcost_suite_style){.quantized = true});
    cr_assert_eq(narrow.count, plain.count);
    for (size_t i = 0; i < plain.count; i++) {
        const int64_t macs = macs_of(narrow.at[i]);
        const long number = number_of(plain.at[i]);
        /* Only in float32 has a residual network groups, and some int8 ones leave blocks out. */
        if (!strstr(plain.at[i].name, "residual") && (number >= COMMON_CASES || number % 4 != 0))
            cr_expect_eq(macs, macs_of(plain.at[i]), "%s", plain.at[i].name);
    }
}

/* Two writers, two parsers and two sets of rules. */
Test(calibration_suite, torchscript_has_the_macs_of_onnx)
{
    for (int large = 0; large < 2; large++) {
        const gcost_suite_cases script = unpack((gcost_suite_style){true, .large = large}),
                                onnx = unpack((gcost_suite_style){.large = large});
        cr_assert_eq(script.count, onnx.count);
        int largest_batch = 0;
        for (size_t i = 0; i < onnx.count; i++) {
            cr_expect_eq(macs_of(script.at[i]), macs_of(onnx.at[i]), "%s", onnx.at[i].name);
            largest_batch = onnx.at[i].batch > largest_batch ? onnx.at[i].batch : largest_batch;
        }
        cr_expect_eq(largest_batch, large ? 64 : 4);
    }
}

Test(calibration_suite, a_style_that_was_not_packed_is_named)
{
    gcost_suite_cases cases;
    gcost_error err;
    const gcost_suite_style style = {.quantized = true, .large = true};
    cr_expect_eq(gcost_unpack_suite(style, &suites, &cases, &err), GCOST_UNSUPPORTED);
    cr_expect_str_eq(err.message, "the calibration suite has no onnx-quantized-large.zip");
}
