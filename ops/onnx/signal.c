/* Fourier transforms, and the windows and filter banks that go with them. */
#include "ops/onnx/families.h"

static gcost_status window_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_set_type(node->out[0], gcost_onnx_dtype(node, "output_datatype", GCOST_FLOAT32),
                   &GCOST_SHAPE(gcost_onnx_int(node, 0, gcost_unknown())));
    return GCOST_OK;
}

/* The frequencies of a real signal that are not each other's mirror images. */
static gcost_dim one_sided(gcost_dim length)
{
    return gcost_plus(gcost_over(length, 2), 1);
}

static gcost_status mel_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_set_type(node->out[0], gcost_onnx_dtype(node, "output_datatype", GCOST_FLOAT32),
                   &GCOST_SHAPE(one_sided(gcost_onnx_int(node, 1, gcost_unknown())),
                                gcost_onnx_int(node, 0, gcost_unknown())));
    return GCOST_OK;
}

/* The last axis holds the real and imaginary parts. The one-sided inverse gives a real signal. */
static gcost_status dft_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 2, GCOST_MAX_RANK, "the input", err));
    GCOST_TRY(gcost_same_shape(node, err));
    gcost_shape *out = gcost_edit_shape(node->out[0]);
    const int64_t usual = gcost_opset(node) < 20 ? gcost_attr_int(node, "axis", 1) : -2;
    const gcost_dim given = gcost_onnx_int(node, 2, gcost_exact(usual));
    const bool half = gcost_attr_int(node, "onesided", 0);
    const bool to_real = half && gcost_attr_int(node, "inverse", 0);
    gcost_rows rows = {0};
    if (gcost_is_exact(given)) {
        int axis = 0;
        GCOST_TRY(gcost_axis(given.size, out->rank, &axis, err));
        if (axis == out->rank - 1)
            return gcost_bad_model(err, "the last axis holds complex parts, not a signal");
        out->dim[out->rank - 1] = gcost_exact(1);
        rows = gcost_rows_along(out, 1U << axis);
        rows.length = gcost_onnx_int(
            node, 1, to_real ? gcost_times(gcost_plus(rows.length, -1), 2) : rows.length);
        out->dim[axis] = half && !to_real ? one_sided(rows.length) : rows.length;
    } else if (half || gcost_input(node, 1)) {
        *out = gcost_shape_of_rank(out->rank);
    }
    out->dim[out->rank - 1] = gcost_exact(to_real ? 1 : 2);
    return gcost_keep_geometry(node, &rows, sizeof rows, err);
}

/* [batch, samples, parts] to [batch, frames, frequencies, 2]. */
static gcost_status stft_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 2, 3, "the signal", err));
    const gcost_dim *in = node->in[0]->shape->dim;
    const gcost_tensor *window = gcost_input(node, 2);
    const gcost_dim step = gcost_onnx_int(node, 1, gcost_unknown());
    const gcost_dim length = window ? gcost_elements(window) : gcost_onnx_int(node, 3, in[1]);
    const gcost_dim room = gcost_sub(in[1], length);
    if (gcost_is_exact(step) && step.size <= 0)
        return gcost_bad_model(err, "the frame step is %" PRId64, step.size);
    if (gcost_is_exact(room) && room.size < 0)
        return gcost_bad_model(err, "a frame of %" PRId64 " is longer than the signal, %" PRId64,
                               length.size, in[1].size);
    const gcost_dim frames = gcost_plus(gcost_div(room, step), 1);
    const gcost_dim bins = gcost_attr_int(node, "onesided", 1) ? one_sided(length) : length;
    gcost_set_type(node->out[0], node->in[0]->dtype,
                   &GCOST_SHAPE(in[0], frames, bins, gcost_exact(2)));
    const gcost_rows rows = {gcost_mul(in[0], frames), length, gcost_exact(1)};
    return gcost_keep_geometry(node, &rows, sizeof rows, err);
}

/* A fast transform of n points takes 5 n log2(n) operations, by the usual convention. */
static void transform_work(gcost_node *node)
{
    const gcost_rows *rows = node->geometry;
    int stages = 1;
    while (stages < 62 && (INT64_C(1) << stages) < rows->length.size)
        stages++;
    gcost_add_reduce(node, *rows, 5 * stages);
}

#define WINDOW(op)                                                                                 \
    {                                                                                              \
        .name = (op), .inputs = {1, 1}, .shape = window_shape, .work = gcost_elementwise_work,     \
        .roles = "c", .flops = 1                                                                   \
    }

const gcost_op gcost_onnx_signal_ops[] = {
    WINDOW("BlackmanWindow"),
    WINDOW("HammingWindow"),
    WINDOW("HannWindow"),
    {.name = "MelWeightMatrix",
     .inputs = {5, 5},
     .shape = mel_shape,
     .work = gcost_elementwise_work,
     .roles = "c",
     .flops = 1},
    {.name = "DFT",
     .inputs = {1, 3},
     .shape = dft_shape,
     .work = transform_work,
     .roles = "dc",
     .traits = GCOST_SEQUENTIAL},
    {.name = "STFT",
     .inputs = {2, 4},
     .shape = stft_shape,
     .work = transform_work,
     .roles = "dcbc",
     .traits = GCOST_SEQUENTIAL},
    {0},
};
