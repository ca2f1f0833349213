#include "hwdb/hwdb.h"
#include "runner/cuda/sheet.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

/* The database has these from their data sheets. */
Test(cuda_sheet, agrees_with_the_data_sheets)
{
    static const struct {
        const char *id, *name;
        int capability;
    } gpus[] = {{"v100-sxm2", "Tesla V100-SXM2-16GB", 70},
                {"t4", "Tesla T4", 75},
                {"a100-sxm-40", "NVIDIA A100-SXM4-40GB", 80},
                {"rtx-3090", "NVIDIA GeForce RTX 3090", 86},
                {"a10g", "NVIDIA A10G", 86},
                {"jetson-agx-orin-gpu", "Orin", 87},
                {"l4", "NVIDIA L4", 89},
                {"rtx-4090", "NVIDIA GeForce RTX 4090", 89},
                {"h100-sxm", "NVIDIA H100 80GB HBM3", 90},
                {"h200-sxm", "NVIDIA H200", 90},
                {"h20", "NVIDIA H20", 90},
                {"b300-sxm", "NVIDIA B300 SXM6 AC", 103},
                {"jetson-agx-thor-gpu", "NVIDIA Thor", 110},
                {"gb10", "NVIDIA GB10", 121},
                {"b200-sxm", "NVIDIA B200", 100},
                {"rtx-5090", "NVIDIA GeForce RTX 5090", 120}};
    gcost_arena arena = {0};
    gcost_hwdb db = {.arena = &arena};
    for (size_t i = 0; i < GCOST_COUNT_OF(gpus); i++) {
        const gcost_device *known = NULL;
        cr_assert_eq(gcost_hwdb_device(&db, gpus[i].id, &known, NULL), GCOST_OK);
        const gcost_cuda_facts facts = {gpus[i].name, gpus[i].capability, (int)known->units,
                                        (int)(known->clock_hz / 1e3)};
        const gcost_device sheet = gcost_cuda_sheet(&facts, &arena);
        cr_expect_str_eq(sheet.architecture, known->architecture);
        for (gcost_math math = 0; math < GCOST_MATH_COUNT; math++)
            cr_expect(known->peak[math] == 0 ||
                          fabs(sheet.peak[math] / known->peak[math] - 1) <
                              (strcmp(gpus[i].id, "b300-sxm") == 0 ? 0.09 : 0.06),
                      "%s %s: %g", gpus[i].id, gcost_math_names[math], sheet.peak[math]);
    }
    gcost_arena_free(&arena);
}

Test(cuda_sheet, what_the_capability_and_the_driver_do_not_tell)
{
    gcost_arena arena = {0};
    const gcost_cuda_facts gtx = {"NVIDIA GeForce GTX 1660", 75, 22, 1785000};
    const gcost_device sheet = gcost_cuda_sheet(&gtx, &arena);
    cr_expect_eq(sheet.peak[GCOST_MATH_FP16], 2 * sheet.peak[GCOST_MATH_FP32]);
    const gcost_cuda_facts orin = {"Orin", 87, 8, 1020000, 1020000, 128, .integrated = true};
    cr_expect_eq(gcost_cuda_sheet(&orin, &arena).bandwidth_bytes_s, 0);
    gcost_arena_free(&arena);
}

Test(cuda_sheet, a_new_generation_has_no_peaks)
{
    gcost_arena arena = {0};
    const gcost_cuda_facts facts = {"New",           150, 108, 1410000, .memory_clock_khz = 1215000,
                                    .bus_bits = 5120};
    const gcost_device sheet = gcost_cuda_sheet(&facts, &arena);
    cr_expect_str_eq(sheet.architecture, "sm_150");
    cr_expect_eq(sheet.peak[GCOST_MATH_FP32], 0);
    cr_expect_float_eq(sheet.bandwidth_bytes_s, 1555e9, 1e9); /* the memory of an A100 */
    gcost_arena_free(&arena);
}
