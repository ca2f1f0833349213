/* The same tensor in another type or layout, or as it is. */
#include "ops/aten/arguments.h"
#include "ops/aten/elementwise.h"
#include "ops/aten/layout.h"
#include "ops/geometry.h"
#include "ops/records.h"
#include "ops/values.h"

static gcost_memory_format format_argument(const gcost_node *node, int position,
                                           gcost_memory_format fallback)
{
    const gcost_dim code = gcost_size_argument(node, position, "memory_format", fallback);
    const bool valid =
        gcost_is_exact(code) && code.size >= 0 && code.size <= GCOST_CHANNELS_LAST_3D_FORMAT;
    return valid ? (gcost_memory_format)code.size : fallback;
}

static gcost_status convert(gcost_node *node, gcost_dtype dtype, gcost_memory_format format,
                            bool copy)
{
    gcost_tensor *in = node->in[0], *out = node->out[0];
    if (!copy && dtype == in->dtype) {
        gcost_forward(out, in);
        return GCOST_OK;
    }
    gcost_set_type(out, dtype, in->shape);
    if (format == GCOST_PRESERVE_FORMAT)
        gcost_follow_layout(node, out, node->in, 1);
    else
        gcost_set_format(node, out, format);
    gcost_map_values(node, out, GCOST_FN_CAST, in, NULL);
    return GCOST_OK;
}

static void convert_work(gcost_node *node)
{
    const gcost_tensor *in = node->in[0], *out = node->out[0];
    if (out->base || gcost_is_size_arithmetic(node))
        return;
    const bool casts = in->dtype != out->dtype;
    gcost_add_work(node, casts ? GCOST_WORK_ELEMENTWISE : GCOST_WORK_COPY)->traits |=
        casts ? GCOST_CAST : gcost_copy_traits(in, out);
}

/* to(dtype), to(device, dtype), to(other), or all by keyword. The whole model is taken to be on
 * one device, so a move is no copy. */
static gcost_status to_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_tensor *in = node->in[0], *target = gcost_argument(node, 1, "other");
    const int position = !target || target->kind == GCOST_TEXT ? 2 : 1;
    gcost_dtype dtype = in->dtype;
    if (gcost_is_kind(target, GCOST_TENSOR))
        dtype = target->dtype;
    else
        dtype = gcost_dtype_argument(node, position, "dtype", dtype);
    const gcost_memory_format format = format_argument(node, position + 3, GCOST_PRESERVE_FORMAT);
    const bool reordered = format != GCOST_PRESERVE_FORMAT && format != gcost_suggested_format(in);
    return convert(node, dtype, format,
                   reordered || gcost_flag_argument(node, position + 2, "copy", false));
}

static gcost_status clone_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    return convert(node, gcost_dtype_argument(node, GCOST_KEYWORD, "dtype", node->in[0]->dtype),
                   format_argument(node, GCOST_KEYWORD, GCOST_PRESERVE_FORMAT), true);
}

static gcost_status contiguous_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_memory_format format =
        format_argument(node, GCOST_KEYWORD, GCOST_CONTIGUOUS_FORMAT);
    return convert(node, node->in[0]->dtype, format, !gcost_has_format(node->in[0], format));
}

static gcost_status element_type_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    return convert(node, gcost_dtype_argument(node, 1, "dtype", node->in[0]->dtype),
                   GCOST_PRESERVE_FORMAT, false);
}

static gcost_status forward_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_forward(node->out[0], node->in[0]);
    return GCOST_OK;
}

/* copy(), fill() and zero(): input 1, or else zero, replaces every element of input 0. */
static gcost_status overwrite_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *source = gcost_input(node, 1);
    gcost_shape both = *node->in[0]->shape;
    if (gcost_is_kind(source, GCOST_TENSOR))
        GCOST_TRY(gcost_broadcast(&both, source->shape, err));
    return gcost_like_input(node, err);
}

static void overwrite_value(gcost_node *node)
{
    gcost_tensor *out = node->out[0];
    const gcost_tensor *source = gcost_input(node, 1);
    if (!source || gcost_dim_is(gcost_shape_elements(source->shape), 1)) {
        const gcost_scalar value = source ? gcost_value_at(source, 0) : gcost_integer(0);
        gcost_fill_values(node, out, gcost_scalar_cast(value, out->dtype));
    } else if (source->dtype == out->dtype && source->shape->rank <= out->shape->rank) {
        gcost_repeat_values(node, out, source);
    }
}

static void overwrite_work(gcost_node *node)
{
    const gcost_tensor *source = gcost_input(node, 1);
    gcost_work *work = gcost_add_work(node, GCOST_WORK_COPY);
    work->read = gcost_elements(source);
    if (gcost_is_kind(source, GCOST_TENSOR))
        work->traits |= gcost_copy_traits(source, node->out[0]);
}

#define CONVERT(op, rule, uses)                                                                    \
    {                                                                                              \
        op, .inputs = {1}, .shape = (rule), .work = convert_work, .roles = (uses)                  \
    }
#define SAME(op)                                                                                   \
    {                                                                                              \
        op, .inputs = {1}, .shape = forward_shape, .roles = "ds", .flags = GCOST_ANY_RANK          \
    }
#define OVERWRITE(op, arity)                                                                       \
    {                                                                                              \
        op, .inputs = {arity}, .shape = overwrite_shape, .value = overwrite_value,                 \
            .work = overwrite_work, .roles = "sd"                                                  \
    }

const gcost_op gcost_aten_convert_ops[] = {
    CONVERT("to", to_shape, "ds"),
    CONVERT("type_as", to_shape, "ds"),
    CONVERT("_to_copy", clone_shape, "ds"),
    CONVERT("clone", clone_shape, "ds"),
    CONVERT("lift_fresh_copy", clone_shape, "d"),
    CONVERT("contiguous", contiguous_shape, "ds"),
    SAME("alias"),
    SAME("detach"),
    SAME("detach_"),
    SAME("lift"),
    SAME("lift_fresh"),
    SAME("positive"),
    SAME("conj"),
    SAME("_conj"),
    SAME("resolve_conj"),
    SAME("resolve_neg"),
    SAME("cpu"),
    SAME("cuda"),
    SAME("pin_memory"),
    SAME("requires_grad_"),
    SAME("_autocast_to_full_precision"),
    SAME("_autocast_to_reduced_precision"),
    SAME("_unwrap_optional"),
    OVERWRITE("copy", 2),
    OVERWRITE("fill", 2),
    OVERWRITE("zero", 1),
    {0},
};

const gcost_op gcost_prim_convert_ops[] = {
    SAME("data"),
    SAME("unchecked_cast"),
    SAME("unchecked_unwrap_optional"),
    {0},
};

const gcost_op gcost_prims_ops[] = {
    CONVERT("convert_element_type", element_type_shape, "ds"),
    SAME("device_put"),
    {0},
};
