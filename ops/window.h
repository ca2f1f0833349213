/* The geometry of convolution and pooling. A shape rule calls gcost_window_begin(), sets what its
 * operator's attributes say, calls gcost_window_weight() if it is a convolution, and ends with
 * gcost_window_finish(). */
#ifndef GCOST_OPS_WINDOW_H
#define GCOST_OPS_WINDOW_H

#include "ops/rule.h"

typedef enum {
    GCOST_PAD_FLOOR, /* explicit pads; a last, partial window is dropped */
    GCOST_PAD_CEIL,  /* explicit pads; it is kept, unless it starts in the padding at the end */
    GCOST_PAD_SAME   /* ceil(in / stride) outputs, or in * stride if transposed; pads are derived */
} gcost_padding;

/* Takes batch, channels and sizes from the input, which has `axes` spatial axes and may lack the
 * batch axis. Kernels, strides and dilations start at 1 and pads at 0; each channel is a group. */
gcost_status gcost_window_begin(gcost_window *window, const gcost_shape *input, int axes,
                                bool channels_last, gcost_error *err);

/* Takes the kernel and output channels from a weight [out, in / groups, kernel...] or, if
 * window->transposed, [in, out / groups, kernel...]. Checks the input's channels against it. */
gcost_status gcost_window_weight(gcost_window *window, const gcost_shape *weight, int64_t groups,
                                 gcost_error *err);

/* Works out each axis's `out` that the rule has not set, gives output 0 its shape in input 0's
 * layout, and keeps the window as the node's geometry. */
gcost_status gcost_window_finish(gcost_node *node, gcost_window *window, gcost_padding padding,
                                 gcost_error *err);

#endif
