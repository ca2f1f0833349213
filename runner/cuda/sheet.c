#include "runner/cuda/sheet.h"

#include <math.h>
#include <string.h>

/* Dense operations for each multiprocessor and clock, two to a MAC: the peaks of hwdb/devices over
 * their units and clocks. */
#define PER_CLOCK(fp32, tf32, fp16, fp16_acc16, bf16, fp8, int8, fp4)                              \
    {                                                                                              \
        [GCOST_MATH_FP32] = (fp32), [GCOST_MATH_TF32] = (tf32), [GCOST_MATH_FP16] = (fp16),        \
        [GCOST_MATH_FP16_ACC16] = (fp16_acc16), [GCOST_MATH_BF16] = (bf16),                        \
        [GCOST_MATH_FP8] = (fp8), [GCOST_MATH_INT8] = (int8), [GCOST_MATH_FP4] = (fp4)             \
    }
static const struct {
    int capability;
    const char *architecture;
    double per_clock[GCOST_MATH_COUNT];
    double
        tensor_clock_hz; /* where the data sheets quote the tensor cores below the highest clock */
} generations[] = {
    {70, "volta", PER_CLOCK(128, 0, 1024, 1024, 0, 0, 512, 0)},
    {75, "turing", PER_CLOCK(128, 0, 1024, 1024, 0, 0, 2048, 0)},
    {80, "ampere-datacenter", PER_CLOCK(128, 1024, 2048, 2048, 2048, 0, 4096, 0)},
    {86, "ampere", PER_CLOCK(256, 512, 1024, 1024, 1024, 0, 2048, 0)},
    {87, "ampere", PER_CLOCK(256, 1024, 2048, 2048, 2048, 0, 4096, 0)},
    {89, "ada", PER_CLOCK(256, 512, 1024, 1024, 1024, 2048, 2048, 0)},
    {90, "hopper", PER_CLOCK(256, 2048, 4096, 4096, 4096, 8192, 8192, 0), 1830e6},
    {100, "blackwell-datacenter", PER_CLOCK(256, 4096, 8192, 8192, 8192, 16384, 16384, 32768),
     1856e6},
    {103, "blackwell-datacenter", PER_CLOCK(256, 4096, 8192, 8192, 8192, 16384, 512, 49152),
     1856e6},
    {110, "blackwell", PER_CLOCK(256, 4096, 8192, 8192, 8192, 16384, 16384, 32768)},
    {120, "blackwell", PER_CLOCK(256, 512, 1024, 1024, 1024, 2048, 2048, 4096)},
    {121, "blackwell", PER_CLOCK(256, 512, 1024, 1024, 1024, 2048, 2048, 4096)},
};

static bool accumulates_in_fp32(gcost_math math)
{
    return math == GCOST_MATH_TF32 || math == GCOST_MATH_FP16 || math == GCOST_MATH_BF16 ||
           math == GCOST_MATH_FP8;
}

/* Some cards have less of their generation's rate, which only their names tell. */
static double share_of_rate(const char *name, int capability, gcost_math math)
{
    enum { TURING = 75 };
    const char *h20 = strstr(name, "H20");
    if (math == GCOST_MATH_FP32)
        return 1;
    /* No tensor cores: halves run at twice the rate of floats, and bytes at four times. */
    if (capability == TURING && (strstr(name, "GTX") || strstr(name, " MX")))
        return 0.25;
    if (h20 && h20[strlen("H20")] != '0')
        return 0.25;
    /* A GeForce's tensor cores run at half speed when they accumulate in FP32; an A10G's always. */
    return (strstr(name, "GeForce") && accumulates_in_fp32(math)) || strstr(name, "A10G") ? 0.5 : 1;
}

gcost_device gcost_cuda_sheet(const gcost_cuda_facts *facts, gcost_arena *arena)
{
    /* Memory moves data on both edges of its clock. */
    gcost_device device = {
        .id = "",
        .notes = "",
        .kind = GCOST_GPU,
        .name = facts->name,
        .vendor = "nvidia",
        .architecture = gcost_arena_printf(arena, "sm_%d", facts->capability),
        .units = facts->multiprocessors,
        .clock_hz = facts->clock_khz * 1e3,
        .memory_bytes = (double)facts->memory_bytes,
        .bandwidth_bytes_s =
            facts->integrated ? 0 : 2 * (facts->memory_clock_khz * 1e3) * facts->bus_bits / 8,
        .cache_bytes = (double)facts->cache_bytes};

    for (size_t i = 0; i < GCOST_COUNT_OF(generations); i++) {
        if (generations[i].capability != facts->capability)
            continue;
        device.architecture = generations[i].architecture;
        const double most_hz = generations[i].tensor_clock_hz;
        const double tensor_hz = most_hz > 0 ? fmin(device.clock_hz, most_hz) : device.clock_hz;
        for (gcost_math math = 0; math < GCOST_MATH_COUNT; math++)
            device.peak[math] = generations[i].per_clock[math] * device.units *
                                (math == GCOST_MATH_FP32 ? device.clock_hz : tensor_hz) *
                                share_of_rate(facts->name, facts->capability, math);
    }
    return device;
}
