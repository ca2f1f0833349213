/* Operators that sample an image at new positions. */
#include "ops/onnx/families.h"

#include <math.h>

/* ONNX Runtime multiplies in float32, so that 10 * 0.7 is 7 and not 6. */
static gcost_dim scaled(gcost_dim size, gcost_scalar scale)
{
    if (!gcost_scalar_is_exact(scale))
        return gcost_unknown();
    if (gcost_as_real(scale) == 1 || !gcost_is_known(size))
        return gcost_scale(size, gcost_as_real(scale));
    const gcost_scalar product =
        gcost_scalar_cast(gcost_real((double)size.size * gcost_as_real(scale)), GCOST_FLOAT32);
    const gcost_dim result = gcost_scale(gcost_exact(1), product.real);
    return gcost_is_exact(size) ? result : gcost_at_most(result);
}

/* One scale for all the axes: the least or the greatest of those that the sizes imply. */
static void keep_aspect_ratio(const gcost_shape *in, const gcost_ints *axes, bool least,
                              gcost_shape *out)
{
    float scale = least ? INFINITY : 0;
    bool exact = true;
    for (int i = 0; i < axes->count; i++) {
        const gcost_dim from = in->dim[axes->at[i].size], to = out->dim[axes->at[i].size];
        exact = exact && gcost_is_exact(from) && gcost_is_exact(to) && from.size > 0;
        if (exact)
            scale = (least ? fminf : fmaxf)(scale, (float)to.size / (float)from.size);
    }
    for (int i = 0; i < axes->count; i++) {
        gcost_dim *size = &out->dim[axes->at[i].size];
        if (exact)
            *size =
                gcost_scale(gcost_exact(1), roundf(scale * (float)in->dim[axes->at[i].size].size));
        else
            *size = least ? gcost_at_most(*size) : gcost_unknown();
    }
}

/* Upsample, and Resize at opset 10, take scales as input 1 or as an attribute. Later, Resize takes
 * a region, scales and sizes, and one of the last two is omitted or empty. */
static gcost_status resize_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    const gcost_attribute *fixed = gcost_attr(node, "scales");
    const gcost_tensor *scales = gcost_input(node, node->in_count > 2 ? 2 : 1);
    const gcost_tensor *sizes = gcost_input(node, 3);
    const bool by_size = !gcost_dim_is(gcost_list_length(sizes), 0);
    if (fixed && !fixed->floats)
        return gcost_bad_model(err, "'scales' must hold floating-point numbers");
    gcost_ints axes = gcost_attr_ints(node, "axes");
    GCOST_TRY(gcost_onnx_listed_axes(&axes, in->rank, err));
    GCOST_TRY(gcost_need_equal(
        fixed ? gcost_exact((int64_t)fixed->count) : gcost_list_length(by_size ? sizes : scales),
        gcost_exact(axes.count), "the numbers of scales or sizes and of axes", err));
    GCOST_TRY(gcost_same_shape(node, err));
    gcost_shape *out = gcost_edit_shape(node->out[0]);
    for (int i = 0; i < axes.count; i++) {
        gcost_dim *size = &out->dim[axes.at[i].size];
        if (by_size)
            *size = gcost_as_dim(gcost_list_at(sizes, i));
        else
            *size = scaled(*size, fixed ? gcost_real(fixed->floats[i]) : gcost_list_at(scales, i));
    }
    const char *policy = gcost_attr_string(node, "keep_aspect_ratio_policy", "stretch");
    if (by_size && strcmp(policy, "stretch") != 0)
        keep_aspect_ratio(in, &axes, !strcmp(policy, "not_larger"), out);
    return GCOST_OK;
}

/* Each output blends 2 inputs along each axis if the mode is linear, and 4 if it is cubic. */
static void add_sampling(gcost_node *node, const char *mode, int axes, gcost_dim samples)
{
    gcost_work *work = gcost_add_work(node, GCOST_WORK_GATHER);
    work->traits |= GCOST_INTERPOLATE;
    if (axes > 0 && strcmp(mode, "nearest") != 0)
        gcost_onnx_count(work, samples,
                         (int64_t)GCOST_FLOPS_TAP << axes * (strstr(mode, "cubic") ? 2 : 1));
}

/* Batch and channels are taken to stay as they are unless they provably change. */
void gcost_onnx_resize_work(gcost_node *node)
{
    const gcost_shape *in = node->in[0]->shape, *out = node->out[0]->shape;
    int axes = 0;
    for (int i = 0; i < in->rank; i++)
        axes += i < 2 ? gcost_dims_conflict(in->dim[i], out->dim[i])
                      : !gcost_dims_equal(in->dim[i], out->dim[i]);
    add_sampling(node, gcost_attr_string(node, "mode", "nearest"), axes,
                 gcost_elements(node->out[0]));
}

/* [N, C, image...] at a grid [N, positions..., axes] gives [N, C, positions...]. */
static gcost_status grid_sample_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape, *grid = node->in[1]->shape;
    GCOST_TRY(gcost_need_rank(node->in[0], 3, GCOST_MAX_RANK, "the input", err));
    GCOST_TRY(gcost_need_rank(node->in[1], in->rank, in->rank, "the grid", err));
    GCOST_TRY(gcost_need_equal(in->dim[0], grid->dim[0], "batch sizes", err));
    gcost_set_type(node->out[0], node->in[0]->dtype,
                   &GCOST_SHAPE(gcost_surer(in->dim[0], grid->dim[0]), in->dim[1]));
    gcost_shape_append_axes(gcost_edit_shape(node->out[0]), grid, 1, grid->rank - 1);
    return GCOST_OK;
}

static void grid_sample_work(gcost_node *node)
{
    add_sampling(node, gcost_attr_string(node, "mode", "linear"), node->in[0]->shape->rank - 2,
                 gcost_elements(node->out[0]));
}

/* Matrices [N, axes, axes + 1] and a size (N, C, image...) give [N, image..., axes]. */
static gcost_status affine_grid_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 3, 3, "theta", err));
    const gcost_ints size = gcost_ints_of(node->in[1]);
    gcost_tensor *out = node->out[0];
    out->dtype = node->in[0]->dtype;
    if (size.count < 0)
        return GCOST_OK;
    if (size.count != 4 && size.count != 5)
        return gcost_bad_model(err, "the size needs 4 or 5 values, and has %d", size.count);
    *gcost_edit_shape(out) = gcost_ints_shape(&size);
    gcost_edit_shape(out)->dim[0] = gcost_surer(size.at[0], node->in[0]->shape->dim[0]);
    gcost_shape_remove(gcost_edit_shape(out), 1);
    gcost_shape_append(gcost_edit_shape(out), gcost_exact(size.count - 2));
    return GCOST_OK;
}

/* A coordinate is a product and a sum for each axis. */
static void affine_grid_work(gcost_node *node)
{
    const gcost_dim axes = gcost_dim_at(node->out[0]->shape, -1);
    gcost_onnx_count(gcost_add_work(node, GCOST_WORK_ELEMENTWISE),
                     gcost_mul(gcost_elements(node->out[0]), axes), 2);
}

static gcost_status region_shape(gcost_node *node, gcost_dim height, gcost_dim width,
                                 gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 4, 4, "the input", err));
    GCOST_TRY(gcost_need_rank(node->in[1], 2, 2, "the list of regions", err));
    gcost_set_type(
        node->out[0], node->in[0]->dtype,
        &GCOST_SHAPE(node->in[1]->shape->dim[0], node->in[0]->shape->dim[1], height, width));
    return GCOST_OK;
}

static gcost_status roi_align_shape(gcost_node *node, gcost_error *err)
{
    return region_shape(node, gcost_exact(gcost_attr_int(node, "output_height", 1)),
                        gcost_exact(gcost_attr_int(node, "output_width", 1)), err);
}

/* A ratio of 0 adapts to each region; it counts as one sample for each output. */
static void roi_align_work(gcost_node *node)
{
    const gcost_dim ratio =
        gcost_max(gcost_exact(gcost_attr_int(node, "sampling_ratio", 0)), gcost_exact(1));
    add_sampling(node, "linear", 2, gcost_mul3(gcost_elements(node->out[0]), ratio, ratio));
}

static gcost_status max_roi_pool_shape(gcost_node *node, gcost_error *err)
{
    const gcost_ints size = gcost_attr_ints(node, "pooled_shape");
    if (size.count != 2)
        return gcost_bad_model(err, "'pooled_shape' needs 2 values");
    return region_shape(node, size.at[0], size.at[1], err);
}

const gcost_op gcost_onnx_resample_ops[] = {
    {.name = "Resize",
     .inputs = {1, 4},
     .shape = resize_shape,
     .work = gcost_onnx_resize_work,
     .roles = "dc"},
    {.name = "Upsample",
     .since = 7,
     .inputs = {1, 2},
     .shape = resize_shape,
     .work = gcost_onnx_resize_work,
     .roles = "dc"},
    {.name = "GridSample",
     .inputs = {2, 2},
     .shape = grid_sample_shape,
     .work = grid_sample_work,
     .roles = "db"},
    {.name = "AffineGrid",
     .inputs = {2, 2},
     .shape = affine_grid_shape,
     .work = affine_grid_work,
     .roles = "dc"},
    {.name = "RoiAlign",
     .inputs = {3, 3},
     .shape = roi_align_shape,
     .work = roi_align_work,
     .roles = "dbc"},
    {.name = "MaxRoiPool",
     .inputs = {2, 2},
     .shape = max_roi_pool_shape,
     .work = gcost_gather_work,
     .roles = "db",
     .flops = 1},
    {0},
};
