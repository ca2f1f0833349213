/* Operators that ONNX Runtime accepts in the default domain, though the standard lacks them. */
#include "ops/ort/families.h"

/* `border` is left, top, right and bottom; `scale`, if given, is the height and width to keep. */
static gcost_status crop_shape(gcost_node *node, gcost_error *err)
{
    const gcost_ints border = gcost_attr_ints(node, "border"),
                     kept = gcost_attr_ints(node, "scale");
    GCOST_TRY(gcost_need_rank(node->in[0], 4, 4, "the input", err));
    if (border.count != 4 || (kept.count != 0 && kept.count != 2))
        return gcost_bad_model(err, "'border' needs 4 values, and 'scale' 2 or none");
    GCOST_TRY(gcost_same_shape(node, err));
    gcost_dim *image = gcost_edit_shape(node->out[0])->dim + 2;
    for (int i = 0; i < 2; i++)
        image[i] = kept.count ? kept.at[i]
                              : gcost_sub(image[i], gcost_add(border.at[1 - i], border.at[3 - i]));
    return GCOST_OK;
}

#define MAP(op, count, kernel_traits)                                                              \
    {                                                                                              \
        .name = (op), .inputs = {1, 1}, .shape = gcost_same_shape, .work = gcost_elementwise_work, \
        .flops = (count), .traits = (kernel_traits)                                                \
    }

const gcost_op gcost_ort_default_ops[] = {
    {.name = "SimplifiedLayerNormalization",
     .inputs = {2, 2},
     .shape = gcost_onnx_rms_norm_shape,
     .work = gcost_norm_work,
     .roles = "dw",
     .flops = GCOST_FLOPS_RMS_NORM,
     .traits = GCOST_WIDENED},
    /* The standard had these as experiments until opset 10. */
    MAP("Affine", GCOST_FLOPS_AFFINE, GCOST_AFFINE),
    MAP("ImageScaler", GCOST_FLOPS_AFFINE, GCOST_AFFINE),
    MAP("ParametricSoftplus", 3, GCOST_ACTIVATION),
    MAP("Scale", 1, 0),
    MAP("ScaledTanh", 3, GCOST_ACTIVATION),
    {.name = "Crop", .inputs = {1, 1}, .shape = crop_shape, .work = gcost_copy_work},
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
