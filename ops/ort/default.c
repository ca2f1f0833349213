/* Operators that ONNX Runtime accepts in the default domain, though the standard lacks them. */
#include "ops/ort/families.h"

const gcost_op gcost_ort_default_ops[] = {
    {.name = "SimplifiedLayerNormalization",
     .inputs = {2, 2},
     .shape = gcost_onnx_rms_norm_shape,
     .work = gcost_norm_work,
     .roles = "dw",
     .flops = GCOST_FLOPS_RMS_NORM,
     .traits = GCOST_WIDENED},
    {.name = "ImageScaler",
     .inputs = {1, 1},
     .shape = gcost_same_shape,
     .work = gcost_elementwise_work,
     .flops = GCOST_FLOPS_AFFINE,
     .traits = GCOST_AFFINE},
    /* A model that was saved after optimization for a GPU names its transfers. */
    {.name = "MemcpyFromHost",
     .inputs = {1, 1},
     .shape = gcost_same_shape,
     .value = gcost_same_values,
     .work = gcost_copy_work},
    {.name = "MemcpyToHost",
     .inputs = {1, 1},
     .shape = gcost_same_shape,
     .value = gcost_same_values,
     .work = gcost_copy_work},
    {0},
};
