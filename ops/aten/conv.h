/* Convolution, for the families that have a form of it. */
#ifndef GCOST_OPS_ATEN_CONV_H
#define GCOST_OPS_ATEN_CONV_H

#include "ops/window.h"

/* Where a call has each setting; GCOST_KEYWORD for one that it lacks. */
typedef struct {
    int stride, padding, dilation, output_padding;
} gcost_window_positions;

/* Reads those settings into a window that has been begun. */
gcost_status gcost_read_window(const gcost_node *node, gcost_window_positions at,
                               gcost_window *window, gcost_error *err);

#endif
