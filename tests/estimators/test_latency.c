#include "estimators/fit/fit.h"
#include "hwdb/setup.h"
#include "tests/estimators/planning.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned short seed[3] = {1, 2, 3};

static int draw(int least, int most)
{
    return (int)exp(log(least) + erand48(seed) * log((most + 1.0) / least));
}

/* A network with a kernel of most classes, at sizes from tiny to large. */
static const char *random_network(void)
{
    static char lines[1024];
    const int batch = draw(1, 128), side = draw(4, 64), in = draw(1, 64), width = 4 * draw(1, 128);
    const int taps = draw(1, 3), hidden = draw(1, 4096);
    (void)snprintf(lines, sizeof lines,
                   "a = Conv f32[%d,%d,%d,%d] w:f32[%d,%d,%d,%d]\n"
                   "b = Relu %%a\n"
                   "c = Conv %%b w:f32[%d,1,3,3] | group=%d pads=1,1,1,1\n"
                   "d = Conv %%c w:f32[%d,%d,1,1] | group=4\n"
                   "e = MaxPool %%d | kernel_shape=2,2\n"
                   "f = Reshape %%e i64[3]=0,0,-1\n"
                   "g = Transpose %%f | perm=0,2,1\n"
                   "h = MatMul %%f %%g\n"
                   "i = Softmax %%h\n"
                   "j = MatMul %%i %%f\n"
                   "k = ReduceMean@13 %%j | axes=2 keepdims=0\n"
                   "y = MatMul %%k w:f32[%d,%d]",
                   batch, in, side, side, width, in, taps, taps, width, width, width, width / 4,
                   width, hidden);
    return lines;
}

static gcost_target random_target(void)
{
    gcost_hwdb *db = test_database();
    gcost_error err;
    assert_ok(gcost_hwdb_load_all(db, &err), err);
    for (;;) {
        const char *device = db->devices.at[(size_t)nrand48(seed) % db->devices.count]->id;
        const char *runtime = db->runtimes.at[(size_t)nrand48(seed) % db->runtimes.count]->id;
        const long choice = nrand48(seed) % (GCOST_PRECISION_INT4 + 1);
        gcost_target target = target_of(device, runtime, (gcost_precision)choice);
        target.channels_last = nrand48(seed) % 2;
        if (gcost_target_check(&target, NULL) == GCOST_OK)
            return target;
    }
}

static double latency_of(const gcost_plan *plan, gcost_target target)
{
    return gcost_predict_latency(plan, &target, NULL).latency_s;
}

Test(latency, a_higher_peak_or_bandwidth_never_predicts_more)
{
    int faster = 0;
    for (int round = 0; round < 400; round++) {
        gcost_target target = random_target();
        const gcost_plan plan = plan_of(random_network(), target);
        const gcost_device sheet = *target.device;
        const double before = latency_of(&plan, target);
        for (int figure = 0; figure <= GCOST_MATH_COUNT; figure++) {
            gcost_device raised = sheet;
            *(figure < GCOST_MATH_COUNT ? &raised.peak[figure] : &raised.bandwidth_bytes_s) *=
                1 + 3 * erand48(seed);
            gcost_target changed = target;
            changed.device = &raised;
            const double after = latency_of(&plan, changed);
            cr_assert_leq(after, before * (1 + 1e-12), "%s, round %d, figure %d", sheet.id, round,
                          figure);
            faster += after < 0.99 * before;
        }
    }
    cr_assert_gt(faster, 100);
}

Test(latency, the_parts_sum_to_the_whole_within_its_range)
{
    for (int round = 0; round < 200; round++) {
        const gcost_target target = random_target();
        const gcost_plan plan = plan_of(random_network(), target);
        gcost_kernel_time times[64];
        cr_assert_leq(plan.kernels.count, GCOST_COUNT_OF(times));
        const gcost_latency p = gcost_predict_latency(&plan, &target, times);
        double by_kernel = 0, by_limit = 0;
        for (size_t i = 0; i < plan.kernels.count; i++)
            by_kernel += times[i].latency_s;
        for (int limit = 0; limit < GCOST_LIMIT_COUNT; limit++)
            by_limit += p.limited_s[limit];
        cr_assert_float_eq(by_kernel / p.latency_s, 1, 1e-9);
        cr_assert_float_eq(by_limit / p.latency_s, 1, 1e-9);
        cr_assert(0 < p.low_s && p.low_s < p.latency_s && p.latency_s < p.high_s);
        cr_assert_geq(p.latency_s, fmax(p.host_s, p.device_s) * (1 - 1e-9));
        cr_assert_leq(p.latency_s, (p.host_s + p.device_s) * (1 + 1e-9));
    }
}

static gcost_limit limit_on_a100(const char *lines)
{
    const gcost_target target = target_of("a100-sxm-40", "torch-eager", GCOST_AS_STORED);
    const gcost_plan plan = plan_of(lines, target);
    gcost_kernel_time time;
    cr_assert_eq(plan.kernels.count, 1);
    (void)gcost_predict_latency(&plan, &target, &time);
    return time.limit;
}

Test(latency, names_what_limits_a_kernel)
{
    cr_assert_eq(limit_on_a100("y = MatMul f32[4096,4096] w:f32[4096,4096]"), GCOST_BY_COMPUTE);
    cr_assert_eq(limit_on_a100("y = Relu f32[8192,8192]"), GCOST_BY_MEMORY);
    cr_assert_eq(limit_on_a100("y = Relu f32[8,8]"), GCOST_BY_LAUNCH);
}

/* One token through a large matrix cannot beat the bandwidth, nor a large product the peak. */
Test(latency, large_kernels_stay_between_the_roofline_and_a_few_times_it)
{
    static const char *const models[] = {"y = MatMul f32[1,32768] w:f32[32768,32768]",
                                         "y = MatMul f32[8192,8192] w:f32[8192,8192]"};
    gcost_hwdb *db = test_database();
    cr_assert_eq(gcost_hwdb_load_all(db, NULL), GCOST_OK);
    for (size_t i = 0; i < db->devices.count * db->runtimes.count; i++) {
        gcost_target target;
        const gcost_machine machine = {db->devices.at[i / db->runtimes.count]};
        cr_assert_eq(gcost_hwdb_target(db, machine, db->runtimes.at[i % db->runtimes.count]->id,
                                       &target, NULL),
                     GCOST_OK);
        target.precision = GCOST_FP32;
        for (size_t m = 0;
             m < GCOST_COUNT_OF(models) && gcost_target_check(&target, NULL) == GCOST_OK; m++) {
            const gcost_plan plan = plan_of(models[m], target);
            const gcost_latency p = gcost_predict_latency(&plan, &target, NULL);
            const double ratio = p.latency_s / p.roofline_s;
            cr_expect(ratio > 0.95 && ratio < 6, "%s, %s, model %zu: %g", target.device->id,
                      target.runtime->id, m, ratio);
        }
    }
}

Test(latency, a_cpu_instance_has_only_its_share_of_the_socket)
{
    const gcost_target slice = target_of("c6i.xlarge", "onnxruntime", GCOST_AS_STORED);
    const gcost_plan plan = plan_of("y = MatMul f32[1,16384] w:f32[16384,16384]", slice);
    const gcost_latency p = gcost_predict_latency(&plan, &slice, NULL);
    cr_assert_eq(p.threads, 2);
    cr_assert_float_eq(p.roofline_s, 4.0 * 16384 * (16384 + 2) / (204.8e9 * 2 / 32), 1e-9);
    cr_assert_gt(p.latency_s,
                 4 * latency_of(&plan, target_of("xeon-8375c", "onnxruntime", GCOST_AS_STORED)));
}

Test(latency, a_request_pays_for_one_gpu_of_its_instance)
{
    const gcost_device gpu = {.kind = GCOST_GPU};
    const gcost_instance eight = {.device = &gpu, .gpus = 8, .usd_per_hour = 28.8};
    cr_assert_float_eq(gcost_usd_per_million(&(gcost_target){&gpu, &eight}, 0.002), 2, 1e-9);
    cr_assert_eq(gcost_usd_per_million(&(gcost_target){&gpu}, 0.002), 0);
}

static gcost_latency predict_on(const char *lines, const char *machine, const char *runtime,
                                gcost_precision precision)
{
    const gcost_target target = target_of(machine, runtime, precision);
    const gcost_plan plan = plan_of(lines, target);
    return gcost_predict_latency(&plan, &target, NULL);
}

Test(latency, weaker_evidence_has_a_wider_range)
{
    static const char lines[] = "y = MatMul f32[1,8192,4096] w:f32[4096,4096]";
    const gcost_latency p[] = {predict_on(lines, "t4", "tensorrt", GCOST_FP16),
                               predict_on(lines, "t4", "tensorrt", GCOST_PRECISION_INT4),
                               predict_on(lines, "a10g", "tensorrt", GCOST_FP16),
                               predict_on(lines, "apple-m4-gpu", "torch-eager", GCOST_FP32)};
    for (gcost_evidence i = 0; i < GCOST_EVIDENCE_COUNT; i++)
        cr_assert_eq(p[i].evidence, i, "case %d", i);
    cr_assert_lt(p[0].high_s / p[0].low_s, p[1].high_s / p[1].low_s);
    cr_assert_lt(p[2].high_s / p[2].low_s, p[3].high_s / p[3].low_s);
}

Test(latency, only_work_like_the_timed_work_is_calibrated)
{
    gcost_target target = target_of("a10g", "tensorrt", GCOST_FP16);
    gcost_calibration pair = {0};
    gcost_setup setup = gcost_setup_of(&target);
    pair.timed_on.at = &setup;
    pair.timed_on.count = 1;
    const char *encoder = "h = MatMul f32[2,64,512] w:f32[512,512]\ny = MatMul %h f32[2,512,64]";
    const gcost_plan timed = plan_of(encoder, target);
    gcost_workload workload = gcost_workload_of(&timed);
    for (size_t i = 0; i < timed.kernels.count; i++)
        workload.class_s[timed.kernels.at[i].kind] = 1;
    gcost_cover(&pair, &workload);
    target.tiers[GCOST_TIER_PAIR] = &pair;
    const struct {
        const char *lines;
        gcost_evidence evidence;
    } cases[] = {
        {encoder, GCOST_CALIBRATED},
        /* About as many MACs: one query for each sequence, and then sixteen times the weights. */
        {"h = MatMul f32[2,1,512] w:f32[512,512]\ny = MatMul %h f32[2,512,32768]",
         GCOST_EXTRAPOLATED},
        {"h = MatMul f32[2,4,2048] w:f32[2048,2048]\ny = MatMul %h f32[2,2048,64]",
         GCOST_EXTRAPOLATED}};
    for (size_t i = 0; i < GCOST_COUNT_OF(cases); i++) {
        const gcost_plan plan = plan_of(cases[i].lines, target);
        cr_expect_eq(gcost_predict_latency(&plan, &target, NULL).evidence, cases[i].evidence,
                     "case %zu", i);
    }
}

/* Timings of a device that differs from its built-in coefficients in known ways. */
static void add_timings(gcost_fit_rows *rows, gcost_target target, int count)
{
    gcost_error err;
    gcost_target truth = target;
    gcost_calibration hidden = {0};
    hidden.values.log[GCOST_C_GPU_CONTRACTION] = log(1.8);
    hidden.values.log[GCOST_C_HOST] = log(0.5);
    hidden.values.log[GCOST_C_GPU_ISSUE] = log(1.4);
    truth.tiers[GCOST_TIER_PAIR] = &hidden;
    for (int i = 0; i < count; i++) {
        const gcost_plan plan = plan_of(random_network(), target);
        assert_ok(gcost_fit_add_plan(test_database()->arena, rows, &plan, &target,
                                     latency_of(&plan, truth), &err),
                  err);
    }
}

Test(fit, learns_a_device_and_predicts_what_it_did_not_see)
{
    gcost_error err;
    gcost_fit_rows rows = {0};
    gcost_fitted fitted;
    gcost_held_out *errors;
    add_timings(&rows, target_of("a30", "onnxruntime", GCOST_AS_STORED), 60);
    assert_ok(gcost_fit_and_validate(test_database()->arena, &rows, &fitted, &errors, &err), err);
    cr_assert_eq(fitted.count, 1);
    cr_assert_eq(errors[0].rows, 60);
    cr_assert_gt(errors[0].mean_error_before, 0.3);
    cr_assert_lt(errors[0].mean_error, 0.04, "%g", errors[0].mean_error);
}

Test(fit, a_row_without_weight_changes_nothing)
{
    gcost_error err;
    gcost_fit_rows rows = {0};
    gcost_fitted fitted;
    add_timings(&rows, target_of("c7g.xlarge", "torch-eager", GCOST_AS_STORED), 20);
    rows.at[0].weight = 0;
    assert_ok(gcost_fit(test_database()->arena, &rows, GCOST_FIT_EVERYTHING, &fitted, &err), err);
    const double before = rows.at[0].predicted_s;
    rows.at[0].measured_s *= 100;
    assert_ok(gcost_fit(test_database()->arena, &rows, GCOST_FIT_EVERYTHING, &fitted, &err), err);
    cr_assert_eq(rows.at[0].predicted_s, before);
}

Test(fit, one_wild_row_hardly_moves_the_rest)
{
    gcost_error err;
    gcost_fit_rows rows = {0};
    gcost_fitted fitted;
    add_timings(&rows, target_of("a30", "onnxruntime", GCOST_AS_STORED), 60);
    rows.at[0].measured_s *= 1000;
    assert_ok(gcost_fit(test_database()->arena, &rows, GCOST_FIT_DEVICES, &fitted, &err), err);
    double error = 0;
    for (size_t i = 1; i < rows.count; i++)
        error += fabs(rows.at[i].predicted_s / rows.at[i].measured_s - 1) / 59;
    cr_assert_lt(error, 0.04, "%g", error);
}
