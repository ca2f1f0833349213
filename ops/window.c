#include "ops/window.h"

#include <inttypes.h>

gcost_status gcost_window_begin(gcost_window *window, const gcost_shape *input, int axes,
                                bool channels_last, gcost_error *err)
{
    if (axes > GCOST_MAX_SPATIAL_AXES)
        return gcost_fail(err, GCOST_UNSUPPORTED, "has %d spatial axes; the limit is %d", axes,
                          GCOST_MAX_SPATIAL_AXES);
    if (axes < 1 || input->rank < axes + 1 || input->rank > axes + 2)
        return gcost_bad_model(err, "the input has shape %s, but needs rank %d",
                               gcost_shape_text(input).text, (axes < 1 ? 1 : axes) + 2);
    const gcost_dim channels = gcost_dim_at(input, channels_last ? -1 : -axes - 1);
    *window = (gcost_window){.batch = input->rank == axes + 2 ? input->dim[0] : gcost_exact(1),
                             .in_channels = channels,
                             .out_channels = channels,
                             .groups = channels.size > 0 ? channels.size : 1,
                             .axes = axes,
                             .channels_last = channels_last};
    for (int i = 0; i < axes; i++)
        window->axis[i] = (gcost_window_axis){.in = gcost_dim_at(input, i - axes - channels_last),
                                              .kernel = 1,
                                              .stride = 1,
                                              .dilation = 1};
    return GCOST_OK;
}

gcost_status gcost_window_weight(gcost_window *window, const gcost_shape *weight, int64_t groups,
                                 gcost_error *err)
{
    if (weight->rank != window->axes + 2)
        return gcost_bad_model(err, "the weight has shape %s, but needs rank %d",
                               gcost_shape_text(weight).text, window->axes + 2);
    if (groups < 1 || (gcost_is_exact(weight->dim[0]) && weight->dim[0].size % groups))
        return gcost_bad_model(err, "%" PRId64 " groups do not divide the weight %s", groups,
                               gcost_shape_text(weight).text);
    const gcost_dim whole = weight->dim[0], grouped = gcost_times(weight->dim[1], groups);
    const gcost_dim channels = window->transposed ? whole : grouped;
    if (gcost_dims_conflict(window->in_channels, channels))
        return gcost_bad_model(
            err, "the input has %" PRId64 " channels, but the weight %s takes %" PRId64,
            window->in_channels.size, gcost_shape_text(weight).text, channels.size);
    window->in_channels = gcost_surer(window->in_channels, channels);
    window->out_channels = window->transposed ? grouped : whole;
    window->groups = groups;
    for (int i = 0; i < window->axes; i++) {
        const gcost_dim kernel = weight->dim[i + 2];
        window->axis[i].kernel = gcost_is_exact(kernel) ? kernel.size : 1;
        if (!gcost_is_exact(kernel)) /* so that neither the output nor the work comes out known */
            window->axis[i].in = gcost_unknown();
    }
    return GCOST_OK;
}

/* The pads that give `out`, with any odd one at the end. */
static void derive_pads(gcost_window_axis *axis, gcost_dim span, bool transposed)
{
    const gcost_dim strided = transposed ? axis->in : axis->out,
                    dense = transposed ? axis->out : axis->in;
    const gcost_dim total =
        gcost_sub(gcost_add(gcost_times(gcost_plus(strided, -1), axis->stride), span), dense);
    const int64_t pads = gcost_is_exact(total) && total.size > 0 ? total.size : 0;
    axis->pad_begin = pads / 2;
    axis->pad_end = pads - pads / 2;
}

static gcost_status resolve_axis(gcost_window_axis *axis, bool transposed, gcost_padding padding,
                                 gcost_error *err)
{
    if (axis->kernel < 1 || axis->stride < 1 || axis->dilation < 1)
        return gcost_bad_model(err, "kernel sizes, strides and dilations must be positive");
    if (gcost_is_known(axis->out))
        return GCOST_OK;
    const gcost_dim stride = gcost_exact(axis->stride);
    const gcost_dim span =
        gcost_plus(gcost_times(gcost_exact(axis->kernel - 1), axis->dilation), 1);
    const gcost_dim pads = gcost_plus(gcost_exact(axis->pad_begin), axis->pad_end);
    if (padding == GCOST_PAD_SAME) {
        axis->out = transposed ? gcost_mul(axis->in, stride) : gcost_ceil_div(axis->in, stride);
        /* Derived pads are never negative, so a kernel shorter than its stride falls short. */
        const gcost_dim spare = gcost_sub(gcost_plus(span, axis->output_padding), stride);
        if (transposed && spare.size < 0)
            axis->out = gcost_add(axis->out, spare);
        derive_pads(axis, span, transposed);
        return GCOST_OK;
    }
    if (transposed) { /* (in - 1) * stride + span + output_padding - pads */
        const gcost_dim reach = gcost_add(gcost_mul(gcost_plus(axis->in, -1), stride), span);
        axis->out = gcost_sub(gcost_plus(reach, axis->output_padding), pads);
        return GCOST_OK;
    }
    /* (in + pads - span) / stride + 1 */
    const gcost_dim travel = gcost_add(axis->in, gcost_sub(pads, span));
    axis->out =
        gcost_plus((padding == GCOST_PAD_CEIL ? gcost_ceil_div : gcost_div)(travel, stride), 1);
    if (padding == GCOST_PAD_CEIL) {
        const gcost_dim starts = gcost_ceil_div(gcost_plus(axis->in, axis->pad_begin), stride);
        if (gcost_is_exact(starts) && axis->out.size > starts.size)
            axis->out = gcost_plus(axis->out, -1);
    }
    if (gcost_is_exact(axis->out) && axis->out.size < 1 && axis->in.size > 0)
        return gcost_bad_model(err, "a window of %" PRId64 " does not fit an axis of %" PRId64,
                               span.size, axis->in.size);
    if (axis->stride == 1 && gcost_dim_is(gcost_sub(span, pads), 1))
        axis->out = axis->in; /* keeps its symbol */
    return GCOST_OK;
}

gcost_status gcost_window_finish(gcost_node *node, gcost_window *window, gcost_padding padding,
                                 gcost_error *err)
{
    gcost_shape shape = {0};
    if (node->in[0]->shape->rank != window->axes + 1)
        gcost_shape_append(&shape, window->batch);
    if (!window->channels_last)
        gcost_shape_append(&shape, window->out_channels);
    for (int i = 0; i < window->axes; i++) {
        GCOST_TRY(resolve_axis(&window->axis[i], window->transposed, padding, err));
        gcost_shape_append(&shape, window->axis[i].out);
    }
    if (window->channels_last)
        gcost_shape_append(&shape, window->out_channels);
    *gcost_edit_shape(node->out[0]) = shape;
    return gcost_keep_geometry(node, window, sizeof *window, err);
}
