/* The suite's plans against the kernels that the runtimes have on a CPU. A class that no case
 * launches keeps the coefficients of other machines after `calibrate`. */
#include "estimators/plan/plan.h"
#include "hwdb/hwdb.h"
#include "tests/calibration/suite_cases.h"

#include <criterion/criterion.h>

typedef struct {
    bool floats, integers, signed_operator, packed, from_half;
} seen;

static void add_case(gcost_suite_case made, const gcost_target *target, seen *classes)
{
    gcost_arena arena = {0};
    gcost_model *model = NULL;
    const gcost_graph *graph = resolve_case(made, &arena, &model);
    gcost_plan plan;
    gcost_error err;
    cr_assert(gcost_plan_graph(graph, target, &arena, &plan, &err) == GCOST_OK, "%s: %s", made.name,
              err.message);
    for (size_t i = 0; i < plan.kernels.count; i++) {
        const gcost_kernel *kernel = &plan.kernels.at[i];
        seen *its = &classes[kernel->kind];
        its->floats |= kernel->dtype == GCOST_FLOAT32;
        its->integers |= kernel->dtype == GCOST_INT8 || kernel->dtype == GCOST_UINT8 ||
                         kernel->math == GCOST_MATH_INT8;
        its->signed_operator |= kernel->signedness == GCOST_SIGNED_OPERATOR;
        its->packed |= kernel->packed;
        its->from_half |= kernel->work && kernel->work->dtype == GCOST_FLOAT16;
    }
    gcost_model_close(model);
    gcost_arena_free(&arena);
}

static void survey(const char *runtime, gcost_suite_style style, seen *classes)
{
    gcost_arena arena = {0};
    gcost_hwdb db = {.arena = &arena};
    gcost_machine machine = {0};
    gcost_target target;
    gcost_suite_cases cases;
    gcost_error err;
    cr_assert(gcost_hwdb_device(&db, "epyc-7763", &machine.device, &err) == GCOST_OK &&
                  gcost_hwdb_target(&db, machine, runtime, &target, &err) == GCOST_OK &&
                  gcost_unpack_suite(style, &arena, &cases, &err) == GCOST_OK,
              "%s", err.message);
    for (size_t i = 0; i < cases.count; i++)
        add_case(cases.at[i], &target, classes);
    gcost_arena_free(&arena);
}

Test(suite_coverage, onnxruntime_has_each_class_in_each_type)
{
    seen classes[GCOST_KERNEL_CLASS_COUNT] = {0};
    survey("onnxruntime", (gcost_suite_style){.quantized = true}, classes);
    for (gcost_kernel_class kind = 0; kind < GCOST_KERNEL_CLASS_COUNT; kind++) {
        const char *name = gcost_kernel_class_names[kind];
        /* By ONNX Runtime's docs/OperatorKernels.md, these compute in float whatever the file. */
        const bool only_float = kind == GCOST_KERNEL_ATTENTION || kind == GCOST_KERNEL_LAYER_NORM ||
                                kind == GCOST_KERNEL_GROUP_NORM ||
                                kind == GCOST_KERNEL_BATCH_NORM || kind == GCOST_KERNEL_SEQUENTIAL;
        const bool is_product = gcost_convolves(kind) || kind == GCOST_KERNEL_MATMUL ||
                                kind == GCOST_KERNEL_BATCHED_MATMUL;
        cr_expect(classes[kind].floats, "no %s in float32", name);
        cr_expect(classes[kind].from_half, "no %s from a float16 file", name);
        cr_expect(classes[kind].integers || only_float, "no %s in int8", name);
        cr_expect(classes[kind].signed_operator || !is_product, "no signed %s", name);
    }
    cr_expect(classes[GCOST_KERNEL_MATMUL].packed, "no matmul in int4");
}

Test(suite_coverage, eager_pytorch_has_each_class)
{
    seen classes[GCOST_KERNEL_CLASS_COUNT] = {0};
    survey("torch-eager", (gcost_suite_style){.script = true}, classes);
    for (gcost_kernel_class kind = 0; kind < GCOST_KERNEL_CLASS_COUNT; kind++)
        cr_expect(classes[kind].floats, "no %s", gcost_kernel_class_names[kind]);
}
