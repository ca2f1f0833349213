#include "estimators/fit/rows.h"
#include "tests/estimators/planning.h"

#include <criterion/criterion.h>
#include <math.h>

/* Between them, these are bound by compute, by memory, by the host and by the power limit. */
static const char *const networks[] = {
    "h = Conv f32[32,64,56,56] w:f32[64,64,3,3]\nr = Relu %h\ny = Conv %r w:f32[256,64,1,1]",
    "h = MatMul f32[1,512] w:f32[512,512]\ns = Softmax %h\nt = MatMul %s w:f32[512,512]\n"
    "u = Softmax %t\ny = MatMul %u w:f32[512,512]",
    "h = MatMul f32[4096,4096] w:f32[4096,4096]\ny = Tanh %h"};
static const char *const targets[][2] = {{"t4", "torch-eager"},
                                         {"h100-sxm", "tensorrt"},
                                         {"c7i.xlarge", "onnxruntime"},
                                         {"rpi5", "torch-eager"}};

static void for_each_row(void (*check)(gcost_fit_row *, const gcost_plan *))
{
    gcost_arena arena = {0};
    gcost_error err;
    for (size_t i = 0; i < GCOST_COUNT_OF(targets); i++)
        for (size_t j = 0; j < GCOST_COUNT_OF(networks); j++) {
            const gcost_target target = target_of(targets[i][0], targets[i][1], GCOST_AS_STORED);
            const gcost_plan plan = plan_of(networks[j], target);
            gcost_fit_rows rows = {0};
            assert_ok(gcost_fit_add_plan(&arena, &rows, &plan, &target, 1, &err), err);
            check(&rows.at[0], &plan);
        }
    gcost_arena_free(&arena);
}

static void check_slopes(gcost_fit_row *row, const gcost_plan *plan)
{
    (void)plan;
    const double step = 1e-5;
    const gcost_coefficients here = gcost_coefficients_of(&row->target, GCOST_TIER_COUNT);
    gcost_coefficients slopes;
    (void)gcost_predict_row(row, &here, &slopes);
    double total = 0;
    for (int i = 0; i < GCOST_COEFFICIENT_COUNT; i++) {
        gcost_coefficients above = here, below = here;
        above.log[i] += step;
        below.log[i] -= step;
        const double central =
            (gcost_predict_row(row, &above, NULL) - gcost_predict_row(row, &below, NULL)) /
            (2 * step);
        cr_expect(fabs(slopes.log[i] - central) < 1e-6, "%s on %s: %g, and not %g",
                  gcost_coefficient_names[i], row->target.device->id, slopes.log[i], central);
        total += fabs(central);
    }
    cr_expect_gt(total, 0.5);
}

Test(fit_rows, slopes_are_those_of_finite_differences)
{
    for_each_row(check_slopes);
}

static void check_prediction(gcost_fit_row *row, const gcost_plan *plan)
{
    const gcost_coefficients with = gcost_coefficients_of(&row->target, GCOST_TIER_COUNT);
    const double latency_s = gcost_predict_latency(plan, &row->target, NULL).latency_s;
    cr_expect(fabs(gcost_predict_row(row, &with, NULL) - log(latency_s)) < 1e-9);
}

Test(fit_rows, packed_terms_give_the_plans_latency)
{
    for_each_row(check_prediction);
}
