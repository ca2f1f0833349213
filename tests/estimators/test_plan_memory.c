/* A prediction's memory. Sizes are worked out by hand, in bytes. */
#include "estimators/latency/estimate.h"
#include "tests/estimators/planning.h"

#define MIB (1024.0 * 1024)

static gcost_memory memory_on(const char *lines, gcost_target target)
{
    static gcost_arena arena;
    static gcost_summary summary;
    gcost_error err;
    gcost_estimate estimate;
    assert_ok(gcost_summarize(graph_of(lines), &arena, &summary, &err), err);
    assert_ok(gcost_estimate_on(&summary, &target, &(gcost_plan_cache){0}, &arena, &estimate, &err),
              err);
    return estimate.memory;
}

static gcost_memory memory_of(const char *lines, const char *machine, const char *runtime)
{
    return memory_on(lines, target_of(machine, runtime, GCOST_AS_STORED));
}

#define assert_bytes(found, expected)                                                              \
    do {                                                                                           \
        const double found_ = (found);                                                             \
        cr_assert_eq(found_, expected, "got %.0f, not %.0f", found_, (double)(expected));          \
    } while (0)

#define assert_activations(memory, expected)                                                       \
    assert_bytes((memory).bytes[GCOST_MEMORY_ACTIVATIONS], expected)

Test(plan_memory, what_fusion_never_writes_takes_none)
{
    const char *maps = "a = Sin f32[1000]\nb = Cos %a\ny = Tan %b";
    assert_activations(memory_of(maps, "t4", "torch-eager"), 3 * 4000); /* the input, and two */
    assert_activations(memory_of(maps, "t4", "torch-compile"), 2 * 4000);
}

Test(plan_memory, fused_attention_does_not_hold_the_scores)
{
    const char *attention = "s = MatMul f16[2,4,512,64] f16[2,4,64,512]\n"
                            "p = Softmax %s\n"
                            "y = MatMul %p f16[2,4,512,64]";
    const double operand = 2 * 4 * 512 * 64 * 2, scores = 2 * 4 * 512 * 512 * 2;
    assert_activations(memory_of(attention, "t4", "tensorrt"), 4 * operand);
    assert_activations(memory_of(attention, "t4", "onnxruntime"), 3 * operand + 2 * scores);
}

Test(plan_memory, views_and_in_place_operators_share_their_block)
{
    assert_activations(memory_of("a = aten::sin f32[10,100]\nb = aten::t %a\nc = aten::relu_ %b\n"
                                 "y = aten::mul_ %c 2",
                                 "t4", "torch-eager"),
                       2 * 4000);
    /* ONNX Runtime has no strides, so it copies. */
    const char *transposed = "a = aten::sin f32[10,100]\ny = aten::t %a";
    assert_activations(memory_of(transposed, "t4", "torch-eager"), 2 * 4000);
    assert_activations(memory_of(transposed, "t4", "onnxruntime"), 3 * 4000);
}

Test(plan_memory, a_precision_sets_the_sizes_and_autocast_keeps_its_casts)
{
    const char *product = "y = aten::linear f32[8,100] w:f32[50,100]";
    const gcost_memory half = memory_on(product, target_of("t4", "torch-eager", GCOST_FP16));
    assert_bytes(half.bytes[GCOST_MEMORY_WEIGHTS], 2 * 5000);
    assert_activations(half, 2 * (800 + 400));
    const char *two =
        "a = aten::linear f32[1,100] w:f32[100,100]\ny = aten::linear %a w:f32[100,100]";
    const gcost_memory mixed = memory_on(two, target_of("t4", "torch-eager", GCOST_AMP_FP16));
    assert_bytes(mixed.bytes[GCOST_MEMORY_WEIGHTS], 4 * 20000);
    assert_activations(mixed, 4 * 100 + 2 * 20000 + 2 * 2 * 100);
}

Test(plan_memory, im2col_is_a_workspace)
{
    const char *conv = "y = Conv f32[2,8,10,10] w:f32[4,8,3,3] | pads=1,1,1,1";
    const double columns = 4 * 8 * 9 * 100;
    assert_bytes(memory_of(conv, "graviton3", "onnxruntime").runtime_bytes[GCOST_FOR_WORKSPACE],
                 columns);
    assert_bytes(memory_of(conv, "graviton3", "torch-eager").runtime_bytes[GCOST_FOR_WORKSPACE],
                 2 * columns);
}

Test(plan_memory, a_tied_embedding_is_held_again_where_weights_are_packed)
{
    const char *tied = "e = Gather w:f32[1000,16] i64[4]\nt = Transpose %x0\ny = MatMul %e %t";
    assert_bytes(
        memory_of(tied, "c7i.xlarge", "onnxruntime").runtime_bytes[GCOST_FOR_WEIGHT_COPIES],
        4 * 16000);
    assert_bytes(
        memory_of(tied, "c7i.xlarge", "torch-eager").runtime_bytes[GCOST_FOR_WEIGHT_COPIES], 0);
}

Test(plan_memory, a_bound_counts_in_the_total_and_not_in_the_least)
{
    const gcost_memory bounded = memory_of("y = NonZero f32[1000]", "t4", "tensorrt");
    cr_assert(bounded.known);
    assert_activations(bounded, 4000 + 8000);
    assert_bytes(gcost_memory_total(&bounded) - bounded.least_bytes,
                 8000 + bounded.runtime_bytes[GCOST_FOR_ALLOCATOR]);
    cr_assert_not(memory_of("y = custom.Unheard f32[1000]", "t4", "tensorrt").known);
}

static double available_on(const char *machine)
{
    const gcost_target target = target_of(machine, "onnxruntime", GCOST_AS_STORED);
    return gcost_memory_available(&target);
}

Test(plan_memory, a_device_offers_less_than_its_data_sheet_says)
{
    assert_bytes(available_on("g4dn.xlarge"), 15360 * MIB);
    assert_bytes(available_on("l4"), 22888 * MIB);
    cr_assert_float_eq(available_on("p4"), 8192 * MIB * 15 / 16 * 0.98, 1);
    cr_assert_float_eq(available_on("c6i.xlarge"), (8192 * 0.925 - 512) * MIB, 1);
    assert_bytes(available_on("jetson-orin-nano-gpu"), available_on("jetson-orin-nano"));
    assert_bytes(available_on("xeon-8375c"), 0);
}

Test(plan_memory, an_integrated_gpu_also_holds_the_process_on_the_host)
{
    const char *map = "y = Sin f32[1000]";
    const gcost_memory card = memory_of(map, "l4", "tensorrt");
    const gcost_memory board = memory_of(map, "jetson-orin-nano-gpu", "tensorrt");
    const gcost_target target = target_of("l4", "tensorrt", GCOST_AS_STORED);
    cr_assert_gt(gcost_memory_total(&board), gcost_memory_total(&card));
    assert_bytes(gcost_memory_total(&board) - gcost_memory_total(&card),
                 target.runtime->on[GCOST_GPU].memory.host_bytes);
}
