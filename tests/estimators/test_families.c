#include "estimators/plan/families.h"
#include "tests/estimators/planning.h"

enum { LAYERS = GCOST_MAX_FAMILIES + 3 };

/* Against the same plan with each kernel priced by itself. */
static void expect_same_times(gcost_plan *plan, const gcost_target *target)
{
    gcost_kernel_time alone[LAYERS], shared[LAYERS];
    cr_assert_leq(plan->kernels.count, LAYERS);
    (void)gcost_predict_latency(plan, target, alone);
    gcost_find_families(plan);
    (void)gcost_predict_latency(plan, target, shared);
    for (size_t i = 0; i < plan->kernels.count; i++)
        cr_expect_eq(shared[i].latency_s, alone[i].latency_s, "kernel %zu", i);
}

Test(families, only_kernels_of_equal_times_share_one)
{
    const gcost_target target = target_of("c7i.xlarge", "torch-eager", GCOST_FP32);
    gcost_plan plan = plan_of("a = Relu f32[64,64]\n"
                              "b = Mul %a w:f32[64,1]\n"
                              "c = Mul %b w:f32[1,64]\n"
                              "y = Mul %c w:f32[64,1]",
                              target);
    cr_assert_eq(plan.kernels.count, 4);
    expect_same_times(&plan, &target);
    cr_expect_neq(plan.kernels.at[1].family, 0);
    cr_expect_neq(plan.kernels.at[2].family, plan.kernels.at[1].family);
    cr_expect_eq(plan.kernels.at[3].family, plan.kernels.at[1].family);
}

Test(families, kernels_past_the_last_are_priced_singly)
{
    const gcost_target target = target_of("t4", "torch-eager", GCOST_FP32);
    gcost_kernel kernels[LAYERS];
    gcost_plan plan = plan_of("y = Relu f32[64,64]", target);
    for (int i = 0; i < LAYERS; i++) {
        kernels[i] = plan.kernels.at[0];
        kernels[i].read_bytes *= i + 1;
    }
    plan.kernels.at = kernels;
    plan.kernels.count = LAYERS;
    expect_same_times(&plan, &target);
    cr_expect_eq(kernels[LAYERS - 1].family, 0);
}
