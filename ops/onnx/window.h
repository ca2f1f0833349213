/* The attributes that ONNX's convolutions and poolings share. */
#ifndef GCOST_OPS_ONNX_WINDOW_H
#define GCOST_OPS_ONNX_WINDOW_H

#include "ops/window.h"

/* gcost_window_begin() for input 0, with the kernel, strides, dilations and pads of the attributes.
 */
gcost_status gcost_onnx_window(const gcost_node *node, bool channels_last, gcost_window *window,
                               gcost_padding *padding, gcost_error *err);

#endif
