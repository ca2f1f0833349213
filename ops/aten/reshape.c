/* The same elements in another shape: a view where the strides allow one, and otherwise a copy. */
#include "ops/aten/arguments.h"
#include "ops/aten/layout.h"
#include "ops/geometry.h"
#include "ops/values.h"

/* view() ran when the file was made, so it is never a copy, whatever we make of the strides. */
enum { MAY_COPY, NEVER_COPIES };

static void reshape_into(gcost_node *node, gcost_tensor *out, gcost_tensor *in,
                         const gcost_shape *shape)
{
    gcost_set_type(out, in->dtype, shape);
    gcost_strides strides;
    const bool viewed = gcost_view_strides(in, shape, &strides);
    if (viewed)
        gcost_set_strides(node, out, &strides);
    if (viewed || node->rules->variant == NEVER_COPIES)
        gcost_share(out, in);
}

static gcost_status reshape_to(gcost_node *node, const gcost_shape *shape)
{
    reshape_into(node, node->out[0], node->in[0], shape);
    return GCOST_OK;
}

static gcost_status reshape_to_sizes(gcost_node *node, const gcost_ints *sizes, gcost_error *err)
{
    gcost_shape shape;
    GCOST_TRY(gcost_reshape(node, node->in[0], sizes, false, &shape, err));
    return reshape_to(node, &shape);
}

static gcost_status reshape_shape(gcost_node *node, gcost_error *err)
{
    const gcost_ints sizes = gcost_ints_of(node->in[1]);
    return reshape_to_sizes(node, &sizes, err);
}

/* view(dtype) reads the same bytes as another type; the last axis makes up for its width. */
static gcost_status view_shape(gcost_node *node, gcost_error *err)
{
    if (node->in[1]->kind != GCOST_NUMBER)
        return reshape_shape(node, err);
    gcost_tensor *in = node->in[0], *out = node->out[0];
    gcost_set_type(out, gcost_dtype_argument(node, 1, "dtype", GCOST_NO_DTYPE), in->shape);
    gcost_share(out, in);
    const int from = gcost_dtype_bits(in->dtype), to = gcost_dtype_bits(out->dtype);
    if (from == to) {
        out->strides = in->strides;
    } else if (out->shape->rank > 0) {
        gcost_dim *last = &gcost_edit_shape(out)->dim[out->shape->rank - 1];
        *last = from ? gcost_over(gcost_times(*last, from), to) : gcost_unknown();
    }
    return GCOST_OK;
}

static void reshape_value(gcost_node *node)
{
    if (node->out[0]->dtype == node->in[0]->dtype)
        gcost_same_values(node);
}

static void reshape_work(gcost_node *node)
{
    if (!node->out[0]->base)
        gcost_add_staging(node, node->in[0], gcost_elements(node->out[0]));
}

static gcost_status reshape_as_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *shape = node->in[1]->shape;
    GCOST_TRY(gcost_need_equal(gcost_elements(node->in[0]), gcost_shape_elements(shape),
                               "element counts", err));
    return reshape_to(node, shape);
}

static gcost_status flatten_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    int first = 0, last = 0;
    GCOST_TRY(gcost_axis_argument(node, 1, "start_dim", 0, in->rank, &first, err));
    GCOST_TRY(gcost_axis_argument(node, 2, "end_dim", -1, in->rank, &last, err));
    if (first > last)
        return gcost_bad_model(err, "start_dim %d comes after end_dim %d", first, last);
    gcost_shape shape = {0};
    gcost_shape_append_axes(&shape, in, 0, first);
    gcost_shape_append(&shape, gcost_shape_product(in, first, last + 1));
    gcost_shape_append_axes(&shape, in, last + 1, in->rank);
    return reshape_to(node, &shape);
}

static gcost_status unflatten_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    const gcost_ints sizes = gcost_ints_of(node->in[2]);
    int axis = 0;
    GCOST_TRY(gcost_need_rank(node->in[0], 1, GCOST_MAX_RANK, "the input", err));
    GCOST_TRY(gcost_axis_argument(node, 1, "dim", 0, in->rank, &axis, err));
    if (sizes.count < 0)
        return GCOST_OK;
    const gcost_tensor line = {.name = "", .shape = &GCOST_SHAPE(in->dim[axis])};
    gcost_shape parts, shape = {0};
    GCOST_TRY(gcost_reshape(node, &line, &sizes, false, &parts, err));
    gcost_shape_append_axes(&shape, in, 0, axis);
    gcost_shape_append_axes(&shape, &parts, 0, parts.rank);
    gcost_shape_append_axes(&shape, in, axis + 1, in->rank);
    return reshape_to(node, &shape);
}

static gcost_status ravel_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_set_type(node->out[0], node->in[0]->dtype, &GCOST_SHAPE(gcost_elements(node->in[0])));
    if (gcost_has_format(node->in[0], GCOST_CONTIGUOUS_FORMAT))
        gcost_share(node->out[0], node->in[0]);
    return GCOST_OK;
}

/* The third axis goes last, and the others first. */
static void raise_rank(gcost_node *node, gcost_tensor *out, gcost_tensor *in)
{
    gcost_shape shape = *in->shape;
    while (shape.rank < node->rules->variant)
        gcost_shape_insert(&shape, shape.rank == 2 ? 2 : 0, gcost_exact(1));
    reshape_into(node, out, in, &shape);
    out->values = in->values;
    out->form = in->form;
}

/* atleast_1d() and its kin, of one tensor or of a list. */
static gcost_status at_least_shape(gcost_node *node, gcost_error *err)
{
    gcost_tensor *in = node->in[0], *out = node->out[0];
    if (in->kind != GCOST_SEQUENCE) {
        raise_rank(node, out, in);
        return GCOST_OK;
    }
    GCOST_TRY(gcost_set_list(node, out, (int64_t)in->item_count, err));
    out->length = in->length;
    for (size_t i = 0; i < in->item_count; i++)
        raise_rank(node, out->items[i], in->items[i]);
    return GCOST_OK;
}

#define AT_LEAST(op, rank)                                                                         \
    {                                                                                              \
        op, .inputs = {1}, .shape = at_least_shape, .flags = GCOST_RETURNS_LIST, .variant = (rank) \
    }
#define RESHAPE(op, arity, rule, kind, uses, options)                                              \
    {                                                                                              \
        op, .inputs = {arity}, .shape = (rule), .value = reshape_value, .work = reshape_work,      \
            .roles = (uses), .flags = (options), .variant = (kind)                                 \
    }

const gcost_op gcost_aten_reshape_ops[] = {
    RESHAPE("reshape", 2, reshape_shape, MAY_COPY, "dc", GCOST_ANY_RANK),
    RESHAPE("view", 2, view_shape, NEVER_COPIES, "dc", GCOST_ANY_RANK),
    RESHAPE("_unsafe_view", 2, reshape_shape, NEVER_COPIES, "dc", GCOST_ANY_RANK),
    RESHAPE("_reshape_alias", 2, reshape_shape, NEVER_COPIES, "dc", GCOST_ANY_RANK),
    RESHAPE("reshape_as", 2, reshape_as_shape, MAY_COPY, "ds", 0),
    RESHAPE("view_as", 2, reshape_as_shape, NEVER_COPIES, "ds", 0),
    RESHAPE("flatten", 1, flatten_shape, MAY_COPY, "dc", 0),
    RESHAPE("unflatten", 3, unflatten_shape, NEVER_COPIES, "dc", 0),
    RESHAPE("ravel", 1, ravel_shape, MAY_COPY, "d", 0),
    AT_LEAST("atleast_1d", 1),
    AT_LEAST("atleast_2d", 2),
    AT_LEAST("atleast_3d", 3),
    {0},
};
