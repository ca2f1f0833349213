/* Turns each kernel of a plan into calls. Contractions are in contractions.c. */
#include "runner/cuda/lowering.h"

#include <math.h>

/* Far more than a GPU holds, and small enough that no product of sizes overflows. */
static const double most_bytes = 0x1p44;

enum { MAX_MAP_STEPS = 256, MAX_MAP_OPERANDS = 64 };

gcost_status gcost_cuda_emit(gcost_cuda_lowering *l, gcost_cuda_call call, int64_t repeats)
{
    gcost_cuda_step step = {.call = call, .repeats = repeats};
    step.call.type = l->type;
    if (repeats < 1 || gcost_cuda_elements(&call, GCOST_CUDA_Y) < 1)
        return GCOST_OK;
    if (call.op < GCOST_CUDA_MAP)
        GCOST_TRY(l->libraries->prepare(l->libraries->context, &step.call, &step.engine, l->err));
    return gcost_push(l->arena, &l->task->steps, step) ? GCOST_OK : gcost_out_of_memory(l->err);
}

static int64_t whole_units(double count, int unit)
{
    return (int64_t)ceil(count / unit) * unit;
}

gcost_cuda_call gcost_cuda_map_call(gcost_cuda_type type, gcost_cuda_walk walk, double read,
                                    double weights, double written, double flops)
{
    const int unit =
        walk == GCOST_CUDA_PACKED ? GCOST_CUDA_PACK_BYTES / gcost_cuda_type_bytes(type) : 1;
    /* Much read and little written would leave a few threads to do it all. */
    if (written > 0)
        written = fmax(written, (read + weights) / MAX_MAP_OPERANDS);
    return (gcost_cuda_call){.op = GCOST_CUDA_MAP,
                             .type = type,
                             .map = {.read = whole_units(read, unit),
                                     .weights = whole_units(weights, unit),
                                     .written = whole_units(written, unit),
                                     .steps = (int64_t)fmin(floor(flops / 2), MAX_MAP_STEPS),
                                     .walk = walk}};
}

/* Moves the kernel's bytes, whatever its types, so this serves casts and integers too. */
static gcost_status lower_map(gcost_cuda_lowering *l)
{
    static const gcost_cuda_walk walks[] = {[GCOST_ACCESS_DENSE] = GCOST_CUDA_PACKED,
                                            [GCOST_ACCESS_STRIDED] = GCOST_CUDA_SCALAR,
                                            [GCOST_ACCESS_TRANSPOSED] = GCOST_CUDA_TRANSPOSED};
    const gcost_kernel *k = l->task->kernel;
    const double width = gcost_cuda_type_bytes(l->type), written = k->written_bytes / width;
    return gcost_cuda_emit(l,
                           gcost_cuda_map_call(l->type, walks[k->access], k->read_bytes / width,
                                               k->weight_bytes / width, written,
                                               k->other_flops / fmax(written, 1)),
                           1);
}

/* Emits the chief part of a kernel. Where maps are fused with it that add over a quarter as much
 * traffic again, one more call makes up the difference. */
static gcost_status emit_chief(gcost_cuda_lowering *l, gcost_cuda_call call)
{
    const gcost_kernel *k = l->task->kernel;
    const double width = gcost_cuda_type_bytes(l->type);
    const double written = (double)gcost_cuda_elements(&call, GCOST_CUDA_Y);
    const double read = call.op == GCOST_CUDA_GATHER
                            ? written
                            : (double)(gcost_cuda_elements(&call, GCOST_CUDA_X) +
                                       gcost_cuda_elements(&call, GCOST_CUDA_Z));
    const double more_read = fmax(k->read_bytes / width - read, 0);
    const double more_written = fmax(k->written_bytes / width - written, 0);
    GCOST_TRY(gcost_cuda_emit(l, call, 1));
    if (k->nodes.count < 2 || 4 * (more_read + more_written) <= read + written)
        return GCOST_OK;
    l->split_kernels++;
    return gcost_cuda_emit(
        l, gcost_cuda_map_call(l->type, GCOST_CUDA_PACKED, more_read, 0, fmax(more_written, 1), 0),
        1);
}

static gcost_status emit_rows(gcost_cuda_lowering *l, gcost_cuda_op op, gcost_cuda_rows rows)
{
    gcost_cuda_call call = {.op = op, .rows = rows};
    const gcost_kernel *k = l->task->kernel;
    const int64_t input_bytes =
        gcost_cuda_elements(&call, GCOST_CUDA_X) * gcost_cuda_type_bytes(l->type);
    call.residual = k->nodes.count > 1 && k->read_bytes >= 2 * (double)input_bytes;
    return emit_chief(l, call);
}

/* A few long rows would leave most of the GPU idle, so their pieces are reduced first. */
static gcost_status lower_reduction(gcost_cuda_lowering *l, gcost_cuda_rows rows)
{
    enum { FEW_ROWS = 128, PIECE = 4096, LONG_ROW = 16 * PIECE };
    if (rows.outer * rows.inner >= FEW_ROWS || rows.length < LONG_ROW)
        return emit_rows(l, GCOST_CUDA_ROW_MEAN, rows);
    rows.length = (rows.length + PIECE - 1) / PIECE;
    GCOST_TRY(emit_rows(l, GCOST_CUDA_ROW_MEAN,
                        (gcost_cuda_rows){rows.outer * rows.length, PIECE, rows.inner}));
    return gcost_cuda_emit(l, (gcost_cuda_call){.op = GCOST_CUDA_ROW_MEAN, .rows = rows}, 1);
}

static gcost_status lower_rows(gcost_cuda_lowering *l, const gcost_rows *given)
{
    const gcost_kernel *k = l->task->kernel;
    const int64_t count = given->count.size;
    const int64_t inner =
        given->inner.size > 0 && count % given->inner.size == 0 ? given->inner.size : 1;
    const gcost_cuda_rows rows = {count / inner, given->length.size, inner};
    if (rows.length < 1)
        return lower_map(l);
    switch (k->kind) {
    case GCOST_KERNEL_SOFTMAX:
        return emit_rows(l, GCOST_CUDA_SOFTMAX, rows);
    case GCOST_KERNEL_LAYER_NORM:
        return emit_rows(l, GCOST_CUDA_LAYER_NORM, rows);
    case GCOST_KERNEL_GROUP_NORM: /* statistics, then a map */
        GCOST_TRY(
            gcost_cuda_emit(l, (gcost_cuda_call){.op = GCOST_CUDA_ROW_MEAN, .rows = rows}, 1));
        return lower_map(l);
    default: /* a norm that was written out and fused again is led by a reduction */
        return rows.length > 1 && k->written_bytes >=
                                      (double)(count * rows.length) * gcost_cuda_type_bytes(l->type)
                   ? emit_rows(l, GCOST_CUDA_LAYER_NORM, rows)
                   : lower_reduction(l, rows);
    }
}

gcost_status gcost_cuda_window_of(const gcost_kernel *kernel, gcost_cuda_window *window,
                                  gcost_error *err)
{
    const gcost_window *given = kernel->work->window;
    if (given->axes > GCOST_CUDA_AXES)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "it has %d spatial axes; the limit on a GPU is %d", given->axes,
                          GCOST_CUDA_AXES);
    *window = (gcost_cuda_window){.batch = given->batch.size,
                                  .in_channels = given->in_channels.size,
                                  .out_channels = given->out_channels.size,
                                  .groups = given->groups,
                                  .transposed = given->transposed,
                                  .channels_last = kernel->channels_last || given->channels_last};
    const int missing = GCOST_CUDA_AXES - given->axes;
    for (int i = 0; i < missing; i++)
        window->axis[i] = (gcost_cuda_axis){1, 1, 1, 1, 1, 0};
    for (int i = 0; i < given->axes; i++) {
        const gcost_window_axis *a = &given->axis[i];
        window->axis[missing + i] = (gcost_cuda_axis){a->in.size, a->out.size, a->kernel,
                                                      a->stride,  a->dilation, a->pad_begin};
    }
    return GCOST_OK;
}

static gcost_status lower_pool(gcost_cuda_lowering *l)
{
    gcost_cuda_call call = {.op = GCOST_CUDA_POOL};
    GCOST_TRY(gcost_cuda_window_of(l->task->kernel, &call.window, l->err));
    return emit_chief(l, call);
}

/* A lookup takes whole rows of its source if the two end in the same axis, and else single
 * elements. Resampling reads in order, as a map does. */
static gcost_status lower_gather(gcost_cuda_lowering *l)
{
    const gcost_kernel *k = l->task->kernel;
    const gcost_node *node = k->nodes.count ? k->nodes.at[0] : NULL;
    if (!node || !node->reads.count || k->work->traits & GCOST_INTERPOLATE)
        return lower_map(l);
    const gcost_tensor *source = node->reads.at[0];
    for (size_t i = 1; i < node->reads.count; i++)
        if (node->reads.at[i]->dtype == node->out[0]->dtype && source->dtype != node->out[0]->dtype)
            source = node->reads.at[i];
    const gcost_dim last = gcost_dim_at(source->shape, -1), elements = gcost_elements(source);
    if (!gcost_is_known(elements) || elements.size < 1 || (double)elements.size > most_bytes)
        return lower_map(l);
    const int64_t width =
        gcost_dims_equal(last, gcost_dim_at(node->out[0]->shape, -1)) ? last.size : 1;
    const double row_bytes = (double)width * gcost_cuda_type_bytes(l->type);
    const gcost_cuda_gather gather = {.rows = (int64_t)ceil(k->written_bytes / row_bytes),
                                      .width = width,
                                      .table_rows = elements.size / width};
    return emit_chief(l, (gcost_cuda_call){.op = GCOST_CUDA_GATHER, .gather = gather});
}

static gcost_status lower_kernel(gcost_cuda_lowering *l)
{
    const gcost_kernel *k = l->task->kernel;
    l->type = k->dtype == GCOST_FLOAT16    ? GCOST_CUDA_HALF
              : k->dtype == GCOST_BFLOAT16 ? GCOST_CUDA_BFLOAT
                                           : GCOST_CUDA_FLOAT;
    if (gcost_kernel_bytes(k) > most_bytes)
        return gcost_fail(l->err, GCOST_NO_MEMORY, "its operands would not fit in any GPU");
    if (!k->work || k->kind == GCOST_KERNEL_BATCH_NORM || k->kind == GCOST_KERNEL_SEQUENTIAL ||
        k->kind == GCOST_KERNEL_ELEMENTWISE || k->kind == GCOST_KERNEL_COPY)
        return lower_map(l);
    if (gcost_is_contraction(k->work->kind))
        return k->macs > 0 ? gcost_cuda_lower_contraction(l) : lower_map(l);
    switch (k->work->kind) {
    case GCOST_WORK_NORM:
    case GCOST_WORK_REDUCE:
        return lower_rows(l, &k->work->rows);
    case GCOST_WORK_POOL:
        return lower_pool(l);
    case GCOST_WORK_GATHER:
        return lower_gather(l);
    default:
        return lower_map(l);
    }
}

/* By node id. Of the kernels that a runtime adds for a node, only the bias's does arithmetic. */
static const bool *find_separate_biases(const gcost_plan *plan, gcost_arena *arena)
{
    bool *apart = gcost_new_array(arena, bool, plan->graph->nodes.count + 1);
    for (size_t i = 0; apart && i < plan->kernels.count; i++) {
        const gcost_kernel *k = &plan->kernels.at[i];
        if (!k->work && k->other_flops > 0 && k->nodes.count)
            apart[k->nodes.at[0]->id] = true;
    }
    return apart;
}

static void note_count(gcost_arena *arena, gcost_strings *notes, size_t count, const char *what)
{
    if (count)
        gcost_strings_add(arena, notes, "%s (%zu of the plan's kernels).", what, count);
}

gcost_status gcost_cuda_lower(const gcost_plan *plan, const gcost_cuda_libraries *libraries,
                              gcost_arena *arena, gcost_cuda_program *program, gcost_strings *notes,
                              gcost_error *err)
{
    if (plan->certainty < GCOST_BOUND)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "some of the model's work is unknown, so its kernels cannot be run; "
                          "`graphcost analyze` says which, and what to --assume");
    gcost_cuda_lowering l = {.libraries = libraries, .arena = arena, .err = err};
    const bool *bias_apart = find_separate_biases(plan, arena);
    GCOST_TRY(gcost_arena_status(arena, err));
    double launches = 0;
    size_t sequential = 0;
    *program = (gcost_cuda_program){0};
    for (size_t i = 0; i < plan->kernels.count; i++) {
        const gcost_kernel *k = &plan->kernels.at[i];
        gcost_cuda_task task = {.kernel = k};
        l.task = &task;
        l.bias_apart = k->nodes.count && bias_apart[k->nodes.at[0]->id];
        const gcost_status status = k->runs > 0 ? lower_kernel(&l) : GCOST_OK;
        if (status != GCOST_OK && k->nodes.count)
            gcost_error_prefix(err, "node '%s': ", k->nodes.at[0]->call->name);
        GCOST_TRY(status);
        for (size_t j = 0; j < task.steps.count; j++)
            launches += ceil(k->runs) * (double)task.steps.at[j].repeats;
        if (launches > GCOST_CUDA_MAX_LAUNCHES)
            return gcost_fail(err, GCOST_UNSUPPORTED,
                              "one call of the model would launch over %d kernels; give its loops "
                              "fewer trips with --assume",
                              GCOST_CUDA_MAX_LAUNCHES);
        if (!task.steps.count)
            continue;
        task.runs = (int64_t)ceil(k->runs);
        sequential += k->kind == GCOST_KERNEL_SEQUENTIAL;
        if (!gcost_push(arena, &program->tasks, task))
            return gcost_out_of_memory(err);
    }
    gcost_cuda_place_operands(program, plan->weight_bytes);

    if (plan->certainty == GCOST_BOUND)
        gcost_strings_add(arena, notes, "What depends on the data ran at its upper bound.");
    note_count(arena, notes, l.split_kernels, "What the plan fuses ran as two kernels");
    note_count(
        arena, notes, l.split_attentions,
        "Attention that cuDNN would not fuse ran as two matmuls and a softmax, which is slower");
    note_count(arena, notes, sequential,
               "A sort, scan or transform ran as one pass over its data, which is faster");
    return gcost_arena_status(arena, err);
}
