#include "ir/format.h"

const gcost_format_info gcost_formats[] = {[GCOST_ONNX] = {.spells_out = true},
                                           [GCOST_TORCHSCRIPT] = {.has_strides = true},
                                           [GCOST_TORCH_EXPORT] = {.has_strides = true}};
