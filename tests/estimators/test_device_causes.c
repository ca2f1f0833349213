/* What a data sheet says beside its peak and bandwidth, and how a prediction follows it. */
#include "estimators/latency/cores.h"
#include "tests/estimators/planning.h"

#include <math.h>

static const char large_product[] = "y = MatMul f32[4096,4096] w:f32[4096,4096]";

static gcost_latency predict(const char *lines, gcost_target target)
{
    const gcost_plan plan = plan_of(lines, target);
    return gcost_predict_latency(&plan, &target, NULL);
}

static double speed_of(const char *machine, const char *runtime, double busy)
{
    const gcost_target target = target_of(machine, runtime, GCOST_AS_STORED);
    return gcost_cores_of(&target, busy).speed;
}

/* Six performance cores, and eight at 37% of their rate. */
Test(device_causes, even_shares_wait_for_an_efficiency_core)
{
    const double mean = (6 + 8 * 0.37) / 14;
    cr_expect_float_eq(speed_of("i7-12700h", "torch-eager", 6), 1 / mean, 1e-9);
    cr_expect_float_eq(speed_of("i7-12700h", "torch-eager", 14), 0.37 / mean, 1e-9);
    cr_expect_float_eq(speed_of("i7-12700h", "onnxruntime", 14), 1, 1e-9);
}

/* An EPYC 7763 runs at 2450 to 3500 MHz, and AWS states 3600 for a c6a. */
Test(device_causes, fewer_busy_cores_keep_more_of_the_boost)
{
    cr_expect_float_eq(speed_of("epyc-7763", "onnxruntime", 1), 3500.0 / 2450, 0.01);
    cr_expect_float_eq(speed_of("epyc-7763", "onnxruntime", 64), sqrt(3500.0 / 2450), 1e-9);
    cr_expect_float_eq(speed_of("c6a.xlarge", "onnxruntime", 2), 3600.0 / 2450, 1e-9);
    cr_expect_eq(speed_of("graviton3", "onnxruntime", 1), 1);
}

Test(device_causes, signed_products_are_slow_only_on_x86_without_avx_vnni_int8)
{
    static const char lines[] = "y = MatMulInteger i8[512,2048] w:i8[2048,2048]";
    static const char plain[] = "y = MatMulInteger u8[512,2048] w:i8[2048,2048]";
    static const struct {
        const char *device;
        bool slow;
    } cases[] = {{"epyc-7763", true},
                 {"xeon-8488c", true},
                 {"core-ultra7-265kf", false},
                 {"graviton3", false}};
    for (size_t i = 0; i < GCOST_COUNT_OF(cases); i++) {
        gcost_target target = target_of(cases[i].device, "onnxruntime", GCOST_AS_STORED);
        target.threads = 1;
        const double ratio = predict(lines, target).latency_s / predict(plain, target).latency_s;
        cr_expect(cases[i].slow ? ratio > 2 : ratio == 1, "%s: %g", cases[i].device, ratio);
    }
}

/* ONNX Runtime 1.24 takes 0.30 of the float time for these sizes, on one Zen 3 core. */
Test(device_causes, a_dynamic_int8_lstm_beats_its_float_one)
{
    gcost_target target = target_of("epyc-7763", "onnxruntime", GCOST_AS_STORED);
    target.threads = 1;
    const gcost_latency floats = predict(
        "y = LSTM f32[64,1,512] w:f32[1,2048,512] w:f32[1,2048,512] | hidden_size=512", target);
    const gcost_latency integers = predict("y = com.microsoft.DynamicQuantizeLSTM f32[64,1,512] "
                                           "w:i8[1,512,2048] w:i8[1,512,2048] | hidden_size=512",
                                           target);
    cr_expect_lt(integers.latency_s, 0.6 * floats.latency_s);
}

Test(device_causes, halved_tensor_cores_come_nearer_to_their_peak)
{
    gcost_target target = target_of("rtx-3080", "torch-eager", GCOST_FP16);
    gcost_device card = *target.device;
    card.power_w = 0;
    target.device = &card;
    const double halved_s = predict(large_product, target).latency_s;
    card.peak[GCOST_MATH_FP16_ACC16] = card.peak[GCOST_MATH_FP16];
    cr_expect_lt(halved_s, 0.95 * predict(large_product, target).latency_s);
}

Test(device_causes, only_a_timed_vendor_narrows_an_uncalibrated_range)
{
    gcost_target target = target_of("mi300x", "torch-eager", GCOST_FP16);
    const gcost_latency other = predict(large_product, target);
    gcost_device card = *target.device;
    card.vendor = "nvidia";
    target.device = &card;
    const gcost_latency timed = predict(large_product, target);
    cr_expect(other.evidence == GCOST_UNCALIBRATED && timed.evidence == GCOST_UNCALIBRATED);
    cr_expect_geq(other.high_s / other.latency_s, 2 - 1e-9);
    cr_expect_lt(timed.high_s / timed.latency_s, 1.6);
}

#define ATTENTION(mask)                                                                            \
    "s = MatMul f32[1,12,128,64] f32[1,12,64,128]\n"                                               \
    "m = Add %s " mask "\n"                                                                        \
    "p = Softmax %m\n"                                                                             \
    "y = MatMul %p f32[1,12,128,64]"

Test(device_causes, tensorrt_fuses_a_fixed_mask_and_not_an_input)
{
    const gcost_target plain = target_of("t4", "tensorrt", GCOST_FP16);
    const gcost_target plugins = target_of("t4", "tensorrt-plugins", GCOST_FP16);
    cr_expect_eq(plan_of(ATTENTION("w:f32[1,1,1,128]"), plain).kernels.count, 1);
    cr_expect_gt(plan_of(ATTENTION("f32[1,1,1,128]"), plain).kernels.count, 2);
    cr_expect_eq(plan_of(ATTENTION("f32[1,1,1,128]"), plugins).kernels.count, 1);
}
