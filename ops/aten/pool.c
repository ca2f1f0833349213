/* Pooling and resampling of images. A row's variant is its number of spatial axes. */
#include "ops/aten/arguments.h"
#include "ops/aten/conv.h"
#include "ops/aten/layout.h"
#include "ops/geometry.h"
#include "ops/records.h"

/* The second result, where there is one, is the positions of the maxima. */
static gcost_status finish_image(gcost_node *node)
{
    gcost_tensor *out = node->out[0], *positions = gcost_output(node, 1);
    out->dtype = node->in[0]->dtype;
    if (out->shape->rank == node->rules->variant + 2)
        gcost_set_format(node, out, gcost_suggested_format(node->in[0]));
    gcost_set_type(positions, GCOST_INT64, out->shape);
    positions->strides = out->strides;
    return GCOST_OK;
}

static gcost_status pool(gcost_node *node, int dilation_position, int ceil_position,
                         gcost_error *err)
{
    gcost_window window;
    int64_t kernel[GCOST_MAX_SPATIAL_AXES] = {0};
    GCOST_TRY(gcost_window_begin(&window, node->in[0]->shape, node->rules->variant, false, err));
    GCOST_TRY(gcost_settings(node, 1, "kernel_size", window.axes, kernel, err));
    for (int i = 0; i < window.axes; i++)
        window.axis[i].kernel = window.axis[i].stride = kernel[i];
    const gcost_window_positions at = {2, 3, dilation_position, GCOST_KEYWORD};
    GCOST_TRY(gcost_read_window(node, at, &window, err));
    const bool ceil_mode = gcost_flag_argument(node, ceil_position, "ceil_mode", false);
    GCOST_TRY(
        gcost_window_finish(node, &window, ceil_mode ? GCOST_PAD_CEIL : GCOST_PAD_FLOOR, err));
    return finish_image(node);
}

static gcost_status max_pool_shape(gcost_node *node, gcost_error *err)
{
    return pool(node, 4, 5, err);
}

static gcost_status average_pool_shape(gcost_node *node, gcost_error *err)
{
    return pool(node, GCOST_KEYWORD, 4, err);
}

static void pool_work(gcost_node *node)
{
    gcost_stage_as(node, node->in[0], gcost_suggested_format(node->in[0]));
    gcost_pool_work(node);
}

/* Output 0 is input 0 with its spatial axes set to the sizes at `position`. */
static gcost_status resize(gcost_node *node, int position, gcost_error *err)
{
    const int axes = node->rules->variant;
    const gcost_ints sizes = gcost_ints_argument(node, position, "output_size");
    gcost_shape *shape = gcost_edit_shape(node->out[0]);
    GCOST_TRY(gcost_need_rank(node->in[0], axes + 1, axes + 2, "the input", err));
    GCOST_TRY(gcost_same_shape(node, err));
    if (sizes.count >= 0 && sizes.count != 1 && sizes.count != axes)
        return gcost_bad_model(err, "needs %d output sizes, got %d", axes, sizes.count);
    for (int i = 0; i < axes; i++)
        shape->dim[shape->rank - axes + i] = sizes.at[sizes.count == 1 ? 0 : i];
    return finish_image(node);
}

/* The kernel is the smallest that covers the input; sizes that are not exact leave it at 1. */
static gcost_status pool_to(gcost_node *node, int position, gcost_error *err)
{
    gcost_window window;
    GCOST_TRY(resize(node, position, err));
    GCOST_TRY(gcost_window_begin(&window, node->in[0]->shape, node->rules->variant, false, err));
    for (int i = 0; i < window.axes; i++) {
        gcost_window_axis *axis = &window.axis[i];
        axis->out = gcost_dim_at(node->out[0]->shape, i - window.axes);
        const gcost_dim kernel = gcost_ceil_div(axis->in, axis->out);
        if (gcost_is_known(kernel) && kernel.size > 0)
            axis->kernel = axis->stride = kernel.size;
        if (!gcost_is_exact(kernel))
            axis->out = gcost_is_known(kernel) ? gcost_at_most(axis->out) : gcost_unknown();
    }
    return gcost_keep_geometry(node, &window, sizeof window, err);
}

static gcost_status adaptive_shape(gcost_node *node, gcost_error *err)
{
    return pool_to(node, 1, err);
}

/* Pooling to a single position is run as a mean. */
static void adaptive_work(gcost_node *node)
{
    const gcost_shape *in = node->in[0]->shape;
    const int first = in->rank - node->rules->variant;
    if (gcost_dim_is(gcost_shape_product(node->out[0]->shape, first, in->rank), 1))
        gcost_add_reduce(node, gcost_rows_along(in, gcost_axis_range(first, in->rank)), 1);
    else
        pool_work(node);
}

static gcost_status fractional_shape(gcost_node *node, gcost_error *err)
{
    return pool_to(node, 2, err);
}

static gcost_status unpool_shape(gcost_node *node, gcost_error *err)
{
    return resize(node, 2, err);
}

/* Without sizes, the only list among the other arguments is the scale factors. */
static gcost_status upsample_shape(gcost_node *node, gcost_error *err)
{
    if (gcost_argument(node, 1, "output_size"))
        return resize(node, 1, err);
    const int axes = node->rules->variant;
    const gcost_tensor *factors = NULL;
    for (size_t i = 1; i < node->in_count; i++)
        if (gcost_is_kind(node->in[i], GCOST_SEQUENCE))
            factors = node->in[i];
    if (!factors)
        return gcost_bad_model(err, "needs output sizes or scale factors");
    GCOST_TRY(gcost_need_rank(node->in[0], axes + 2, axes + 2, "the input", err));
    GCOST_TRY(gcost_same_shape(node, err));
    for (int i = 0; i < axes; i++) {
        const gcost_scalar factor = gcost_list_at(factors, i);
        gcost_dim *size = &gcost_edit_shape(node->out[0])->dim[2 + i];
        *size = gcost_scalar_is_exact(factor) ? gcost_scale(*size, gcost_as_real(factor))
                                              : gcost_unknown();
    }
    return finish_image(node);
}

/* What a scripted F.interpolate() calls: (input, size, scale_factor, mode, ...). */
static gcost_status interpolate_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *sizes = gcost_argument(node, 1, "size");
    const gcost_tensor *given = sizes ? sizes : gcost_argument(node, 2, "scale_factor");
    gcost_tensor *out = node->out[0];
    if (!given)
        return gcost_bad_model(err, "needs output sizes or scale factors");
    GCOST_TRY(gcost_need_rank(node->in[0], 3, 5, "the input", err));
    GCOST_TRY(gcost_same_shape(node, err));
    for (int i = 2; i < out->shape->rank; i++) {
        const gcost_scalar value = gcost_list_at(given, given->kind == GCOST_SEQUENCE ? i - 2 : 0);
        gcost_dim *size = &gcost_edit_shape(out)->dim[i];
        if (sizes)
            *size = gcost_as_dim(value);
        else
            *size = gcost_scalar_is_exact(value) ? gcost_scale(*size, gcost_as_real(value))
                                                 : gcost_unknown();
    }
    gcost_set_format(node, out, gcost_suggested_format(node->in[0]));
    return GCOST_OK;
}

static void add_resampling(gcost_node *node, int taps)
{
    gcost_work *work = gcost_add_work(node, GCOST_WORK_GATHER);
    work->traits |= GCOST_INTERPOLATE;
    work->other_flops = gcost_times(gcost_elements(node->out[0]), (int64_t)taps * GCOST_FLOPS_TAP);
}

static void interpolate_work(gcost_node *node)
{
    const bool blends = gcost_argument(node, 3, "mode") &&
                        !gcost_text_argument_is(node, 3, "mode", "nearest") &&
                        !gcost_text_argument_is(node, 3, "mode", "nearest-exact");
    const int taps = gcost_text_argument_is(node, 3, "mode", "bicubic")
                         ? 16
                         : 1 << (node->in[0]->shape->rank - 2);
    add_resampling(node, blends ? taps : 0);
}

/* [batch, channels] of the input, then the positions of the grid. */
static gcost_status grid_sample_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape, *grid = node->in[1]->shape;
    GCOST_TRY(gcost_need_rank(node->in[0], 4, 5, "the input", err));
    GCOST_TRY(gcost_need_rank(node->in[1], in->rank, in->rank, "the grid", err));
    gcost_shape shape = GCOST_SHAPE(in->dim[0], in->dim[1]);
    gcost_shape_append_axes(&shape, grid, 1, grid->rank - 1);
    gcost_set_type(node->out[0], node->in[0]->dtype, &shape);
    return GCOST_OK;
}

static void grid_sample_work(gcost_node *node)
{
    enum { BILINEAR, NEAREST, BICUBIC };
    const gcost_dim mode = gcost_size_argument(node, 2, "interpolation_mode", BILINEAR);
    const int taps = gcost_dim_is(mode, BICUBIC) ? 16 : 1 << (node->in[0]->shape->rank - 2);
    add_resampling(node, gcost_dim_is(mode, NEAREST) ? 0 : taps);
}

/* For an image of [batch, channels, sizes...], a grid of [batch, sizes..., axes]. */
static gcost_status affine_grid_shape(gcost_node *node, gcost_error *err)
{
    const gcost_ints image = gcost_ints_of(node->in[1]);
    if (image.count != 4 && image.count != 5)
        return gcost_bad_model(err, "needs the size of an image of rank 4 or 5");
    gcost_shape shape = gcost_ints_shape(&image);
    gcost_shape_remove(&shape, 1);
    gcost_shape_append(&shape, gcost_exact(image.count - 2));
    gcost_set_type(node->out[0], node->in[0]->dtype, &shape);
    return GCOST_OK;
}

#define IMAGE(op, arity, rule, cost, axes)                                                         \
    {                                                                                              \
        op, .inputs = {arity}, .shape = (rule), .work = (cost), .roles = "dc", .variant = (axes)   \
    }
#define MAX_POOL(op, axes) IMAGE(op, 2, max_pool_shape, pool_work, axes)
#define AVERAGE_POOL(op, axes) IMAGE(op, 2, average_pool_shape, pool_work, axes)
#define ADAPTIVE(op, axes) IMAGE(op, 2, adaptive_shape, adaptive_work, axes)
#define UPSAMPLE(op, axes, taps)                                                                   \
    {                                                                                              \
        op, .inputs = {1}, .shape = upsample_shape, .work = gcost_gather_work, .roles = "dc",      \
            .variant = (axes), .flops = (taps)*GCOST_FLOPS_TAP,                                    \
            .traits = GCOST_INTERPOLATE | GCOST_WIDENED                                            \
    }
#define GRID_SAMPLE(op) IMAGE(op, 2, grid_sample_shape, grid_sample_work, 0)

const gcost_op gcost_aten_pool_ops[] = {
    MAX_POOL("max_pool1d", 1),
    MAX_POOL("max_pool2d", 2),
    MAX_POOL("max_pool3d", 3),
    MAX_POOL("max_pool1d_with_indices", 1),
    MAX_POOL("max_pool2d_with_indices", 2),
    MAX_POOL("max_pool3d_with_indices", 3),
    MAX_POOL("quantized_max_pool1d", 1),
    MAX_POOL("quantized_max_pool2d", 2),
    AVERAGE_POOL("avg_pool1d", 1),
    AVERAGE_POOL("avg_pool2d", 2),
    AVERAGE_POOL("avg_pool3d", 3),
    ADAPTIVE("adaptive_avg_pool1d", 1),
    ADAPTIVE("adaptive_avg_pool2d", 2),
    ADAPTIVE("adaptive_avg_pool3d", 3),
    ADAPTIVE("_adaptive_avg_pool2d", 2),
    ADAPTIVE("_adaptive_avg_pool3d", 3),
    ADAPTIVE("adaptive_max_pool1d", 1),
    ADAPTIVE("adaptive_max_pool2d", 2),
    ADAPTIVE("adaptive_max_pool3d", 3),
    IMAGE("fractional_max_pool2d", 3, fractional_shape, pool_work, 2),
    IMAGE("fractional_max_pool3d", 3, fractional_shape, pool_work, 3),
    IMAGE("max_unpool2d", 3, unpool_shape, gcost_gather_work, 2),
    IMAGE("max_unpool3d", 3, unpool_shape, gcost_gather_work, 3),
    UPSAMPLE("upsample_nearest1d", 1, 0),
    UPSAMPLE("upsample_nearest2d", 2, 0),
    UPSAMPLE("upsample_nearest3d", 3, 0),
    UPSAMPLE("_upsample_nearest_exact1d", 1, 0),
    UPSAMPLE("_upsample_nearest_exact2d", 2, 0),
    UPSAMPLE("_upsample_nearest_exact3d", 3, 0),
    UPSAMPLE("upsample_linear1d", 1, 2),
    UPSAMPLE("upsample_bilinear2d", 2, 4),
    UPSAMPLE("_upsample_bilinear2d_aa", 2, 4),
    UPSAMPLE("upsample_trilinear3d", 3, 8),
    UPSAMPLE("upsample_bicubic2d", 2, 16),
    UPSAMPLE("_upsample_bicubic2d_aa", 2, 16),
    {"__interpolate", .inputs = {1}, .shape = interpolate_shape, .work = interpolate_work,
     .roles = "dc", .traits = GCOST_WIDENED},
    GRID_SAMPLE("grid_sampler"),
    GRID_SAMPLE("grid_sampler_2d"),
    GRID_SAMPLE("grid_sampler_3d"),
    {"affine_grid_generator", .inputs = {2}, .shape = affine_grid_shape,
     .work = gcost_elementwise_work, .roles = "dc", .flops = 3 * GCOST_FLOPS_TAP},
    {0},
};
