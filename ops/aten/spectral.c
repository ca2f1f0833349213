/* Fourier transforms. They have FLOPs, but are not contractions and so have no MACs. */
#include "ops/aten/arguments.h"
#include "ops/aten/layout.h"
#include "ops/aten/promotion.h"
#include "ops/aten/search.h"
#include "ops/geometry.h"
#include "ops/records.h"

/* A row's variant is one of each. A real signal of n samples has n / 2 + 1 frequencies. */
enum { COMPLEX_TO_COMPLEX = 0, FROM_REAL = 1, TO_REAL = 2 };
enum { EVERY_AXIS = 0 << 2, ONE_AXIS = 1 << 2, TWO_AXES = 2 << 2 };

static gcost_dim frequencies(gcost_dim samples)
{
    return gcost_plus(gcost_over(samples, 2), 1);
}

/* `signal` is the shape in full, with every sample; `last` is the axis that is halved. */
static gcost_status transform(gcost_node *node, const gcost_shape *signal, unsigned axes, int last,
                              bool halved, gcost_error *err)
{
    gcost_tensor *out = node->out[0];
    const gcost_dtype real = gcost_floating_type(gcost_real_type(node->in[0]->dtype));
    gcost_set_type(out, node->rules->variant & TO_REAL ? real : gcost_complex_type(real), signal);
    if (halved)
        gcost_edit_shape(out)->dim[last] = frequencies(signal->dim[last]);
    const gcost_rows rows = gcost_rows_along(signal, axes);
    return gcost_keep_geometry(node, &rows, sizeof rows, err);
}

/* (input, sizes, axes). A size that is omitted or -1 is the input's. */
static gcost_status fft_shape(gcost_node *node, gcost_error *err)
{
    const int fixed = node->rules->variant >> 2;
    const gcost_ints sizes = gcost_ints_argument(node, 1, fixed == 1 ? "n" : "s");
    gcost_ints dims = gcost_ints_argument(node, 2, "dim");
    gcost_shape signal = *node->in[0]->shape;
    if (dims.count == 0) {
        dims.count = fixed ? fixed : sizes.count ? sizes.count : signal.rank;
        for (int i = 0; i < dims.count; i++)
            dims.at[i] = gcost_exact(i - dims.count);
    }
    if (dims.count < 1 || !gcost_ints_exact(&dims) || (sizes.count && sizes.count != dims.count))
        return gcost_bad_model(err, "needs constant axes, and a size for each or for none");
    unsigned axes = 0;
    int axis = 0;
    for (int i = 0; i < dims.count; i++) {
        GCOST_TRY(gcost_axis(dims.at[i].size, signal.rank, &axis, err));
        axes |= 1U << axis;
        if (sizes.count && !gcost_dim_is(sizes.at[i], -1))
            signal.dim[axis] = sizes.at[i];
        else if (i == dims.count - 1 && node->rules->variant & TO_REAL)
            signal.dim[axis] = gcost_times(gcost_plus(signal.dim[axis], -1), 2);
    }
    return transform(node, &signal, axes, axis, node->rules->variant & FROM_REAL, err);
}

/* (input, axes, normalization), then whether it is one-sided or the number of samples. */
static gcost_status kernel_shape(gcost_node *node, gcost_error *err)
{
    const gcost_ints dims = gcost_ints_of(node->in[1]);
    gcost_shape signal = *node->in[0]->shape;
    unsigned axes = 0;
    int last = 0;
    GCOST_TRY(gcost_axes_argument(node, 1, "dim", signal.rank, &axes, err));
    GCOST_TRY(
        gcost_axis(dims.count > 0 ? dims.at[dims.count - 1].size : -1, signal.rank, &last, err));
    if (node->rules->variant & TO_REAL)
        signal.dim[last] = gcost_size_argument(node, 3, "last_dim_size", 0);
    const bool halved =
        node->rules->variant & FROM_REAL && gcost_flag_argument(node, 3, "onesided", true);
    return transform(node, &signal, axes, last, halved, err);
}

static gcost_dim hop_length(const gcost_node *node, gcost_dim window)
{
    return gcost_argument(node, 2, "hop_length") ? gcost_size_argument(node, 2, "hop_length", 1)
                                                 : gcost_over(window, 4);
}

/* One overload has `center` and a padding mode before its flags. */
static gcost_status stft_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *in = node->in[0];
    const int shift = gcost_is_kind(gcost_argument(node, 6, "pad_mode"), GCOST_TEXT) ? 2 : 0;
    const gcost_dim window = gcost_size_argument(node, 1, "n_fft", 1);
    const bool complex_input = gcost_dtype_is_complex(in->dtype);
    GCOST_TRY(gcost_need_rank(in, 1, 2, "the input", err));
    gcost_dim samples = gcost_dim_at(in->shape, -1);
    if (shift && gcost_flag_argument(node, 5, "center", true))
        samples = gcost_add(samples, gcost_times(gcost_over(window, 2), 2));
    gcost_shape frames = *in->shape;
    const int axis = frames.rank - 1;
    frames.dim[axis] = window;
    gcost_shape_append(
        &frames, gcost_plus(gcost_div(gcost_sub(samples, window), hop_length(node, window)), 1));
    GCOST_TRY(transform(node, &frames, 1U << axis, axis,
                        gcost_flag_argument(node, 6 + shift, "onesided", !complex_input), err));
    gcost_tensor *out = node->out[0];
    if (!gcost_flag_argument(node, 7 + shift, "return_complex", complex_input)) {
        out->dtype = gcost_real_type(out->dtype);
        gcost_shape_append(gcost_edit_shape(out), gcost_exact(2));
    }
    gcost_set_transposed(node, out, axis, axis + 1);
    return GCOST_OK;
}

static gcost_status istft_shape(gcost_node *node, gcost_error *err)
{
    gcost_shape frames = *node->in[0]->shape;
    const gcost_dim window = gcost_size_argument(node, 1, "n_fft", 1);
    GCOST_TRY(gcost_need_rank(node->in[0], 2, 3, "the input", err));
    const int axis = frames.rank - 2;
    gcost_dim samples = gcost_add(
        window, gcost_mul(hop_length(node, window), gcost_plus(frames.dim[axis + 1], -1)));
    if (gcost_argument(node, 8, "length"))
        samples = gcost_size_argument(node, 8, "length", 0);
    else if (gcost_flag_argument(node, 5, "center", true))
        samples = gcost_sub(samples, gcost_times(gcost_over(window, 2), 2));
    frames.dim[axis] = window;
    GCOST_TRY(transform(node, &frames, 1U << axis, axis, false, err));
    gcost_tensor *out = node->out[0];
    gcost_shape_remove(gcost_edit_shape(out), axis);
    gcost_edit_shape(out)->dim[axis] = samples;
    if (gcost_flag_argument(node, 9, "return_complex", false))
        out->dtype = node->in[0]->dtype;
    return GCOST_OK;
}

/* The usual estimate: 5 n log2(n) FLOPs for n points. */
static void transform_work(gcost_node *node)
{
    const gcost_rows *rows = node->geometry;
    gcost_add_norm(node, *rows, 5 * gcost_halvings(rows->length));
}

#define TRANSFORM(op, arity, rule, kind)                                                           \
    {                                                                                              \
        op, .inputs = {arity}, .shape = (rule), .work = transform_work, .roles = "dcccbc",         \
            .variant = (kind), .traits = GCOST_SEQUENTIAL                                          \
    }
#define FFT(op, direction)                                                                         \
    TRANSFORM(op, 1, fft_shape, (direction) | ONE_AXIS),                                           \
        TRANSFORM(op "2", 1, fft_shape, (direction) | TWO_AXES),                                   \
        TRANSFORM(op "n", 1, fft_shape, (direction) | EVERY_AXIS)

const gcost_op gcost_aten_spectral_ops[] = {
    FFT("fft_fft", COMPLEX_TO_COMPLEX),
    FFT("fft_ifft", COMPLEX_TO_COMPLEX),
    FFT("fft_rfft", FROM_REAL),
    FFT("fft_ihfft", FROM_REAL),
    FFT("fft_irfft", TO_REAL),
    FFT("fft_hfft", TO_REAL),
    TRANSFORM("_fft_c2c", 2, kernel_shape, COMPLEX_TO_COMPLEX),
    TRANSFORM("_fft_r2c", 2, kernel_shape, FROM_REAL),
    TRANSFORM("_fft_c2r", 2, kernel_shape, TO_REAL),
    TRANSFORM("stft", 2, stft_shape, FROM_REAL),
    TRANSFORM("istft", 2, istft_shape, TO_REAL),
    {0},
};
