/* Operators that give a list of views. */
#include "ops/aten/arguments.h"
#include "ops/aten/view.h"

/* A list of `count` parts whose number is not exact: one item stands for all. */
static gcost_status typical_part(gcost_node *node, gcost_dim count, const gcost_shape *shape,
                                 gcost_error *err)
{
    gcost_tensor *list = node->out[0];
    GCOST_TRY(gcost_set_list(node, list, 1, err));
    list->length = count;
    gcost_set_type(list->items[0], node->in[0]->dtype, shape);
    gcost_share(list->items[0], node->in[0]);
    return GCOST_OK;
}

static gcost_status split_axis(const gcost_node *node, int position, int *axis, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 1, GCOST_MAX_RANK, "the input", err));
    return gcost_axis_argument(node, position, "dim", 0, node->in[0]->shape->rank, axis, err);
}

/* `count` parts of `each` elements, of which the last may be short. */
static gcost_status equal_parts(gcost_node *node, int axis, gcost_dim count, gcost_dim each,
                                gcost_error *err)
{
    gcost_tensor *in = node->in[0], *list = node->out[0];
    if (!gcost_is_exact(count) && node->call->unpacks)
        count = gcost_exact((int64_t)node->call->out_count);
    if (!gcost_is_exact(count)) {
        gcost_shape shape = *in->shape;
        shape.dim[axis] = gcost_at_most(gcost_min(each, shape.dim[axis]));
        return typical_part(node, count, &shape, err);
    }
    GCOST_TRY(gcost_set_list(node, list, count.size, err));
    for (int64_t i = 0; i < count.size; i++) {
        const gcost_dim first = gcost_times(each, i);
        const gcost_dim left = gcost_sub(in->shape->dim[axis], first);
        const gcost_span span = {first, i + 1 < count.size ? each : gcost_min(each, left)};
        gcost_narrow_view(node, list->items[i], in, axis, span);
    }
    return GCOST_OK;
}

static gcost_status listed_parts(gcost_node *node, int axis, gcost_error *err)
{
    gcost_tensor *in = node->in[0], *list = node->out[0];
    const gcost_dim count = gcost_list_length(node->in[1]), size = in->shape->dim[axis];
    if (!gcost_is_exact(count)) {
        gcost_shape shape = *in->shape;
        shape.dim[axis] = gcost_at_most(size);
        return typical_part(node, count, &shape, err);
    }
    GCOST_TRY(gcost_set_list(node, list, count.size, err));
    gcost_dim first = gcost_exact(0);
    for (int64_t i = 0; i < count.size; i++) {
        gcost_dim length = count.size == 1 ? size : gcost_at_most(size);
        length = gcost_surer(gcost_as_dim(gcost_list_at(node->in[1], i)), length);
        gcost_narrow_view(node, list->items[i], in, axis, (gcost_span){first, length});
        first = gcost_add(first, length);
    }
    return gcost_need_equal(first, size, "the parts' total and the axis's size", err);
}

static gcost_status split_shape(gcost_node *node, gcost_error *err)
{
    int axis = 0;
    GCOST_TRY(split_axis(node, 2, &axis, err));
    if (node->in[1]->kind == GCOST_SEQUENCE)
        return listed_parts(node, axis, err);
    const gcost_dim size = node->in[0]->shape->dim[axis];
    const gcost_dim each = gcost_size_argument(node, 1, "split_size", 0);
    if (gcost_dim_is(size, 0))
        return equal_parts(node, axis, gcost_exact(1), size, err);
    if (gcost_is_exact(each) && each.size < 1)
        return gcost_bad_model(err, "the size of a part must be positive");
    return equal_parts(node, axis, gcost_ceil_div(size, each), each, err);
}

static gcost_status part_count(const gcost_node *node, int64_t *count, gcost_error *err)
{
    GCOST_TRY(gcost_setting(node, 1, "chunks", 0, count, err));
    return *count > 0 ? GCOST_OK : gcost_bad_model(err, "the number of parts must be positive");
}

/* Parts are rounded up, so there may be fewer than were asked for. */
static gcost_status chunk_shape(gcost_node *node, gcost_error *err)
{
    int axis = 0;
    int64_t chunks = 0;
    GCOST_TRY(split_axis(node, 2, &axis, err));
    GCOST_TRY(part_count(node, &chunks, err));
    const gcost_dim size = node->in[0]->shape->dim[axis];
    const gcost_dim each = gcost_ceil_div(size, gcost_exact(chunks));
    const bool counted = gcost_is_exact(size) && size.size > 0;
    return equal_parts(node, axis, counted ? gcost_ceil_div(size, each) : gcost_exact(chunks), each,
                       err);
}

/* The row's variant says which axis is split: the one given, or that of vsplit() and its kin. */
enum { GIVEN_AXIS, VERTICAL, HORIZONTAL, DEPTH };

/* Splits at given positions, or into parts whose sizes differ by at most one. */
static gcost_status tensor_split_shape(gcost_node *node, gcost_error *err)
{
    gcost_tensor *in = node->in[0], *list = node->out[0];
    const gcost_tensor *cuts = node->in[1];
    int axis = 0;
    int64_t count = 0;
    const int named = node->rules->variant;
    if (named == GIVEN_AXIS)
        GCOST_TRY(split_axis(node, 2, &axis, err));
    else
        GCOST_TRY(gcost_axis(named == HORIZONTAL && in->shape->rank == 1 ? 0 : named - VERTICAL,
                             in->shape->rank, &axis, err));
    const bool listed = cuts->kind == GCOST_SEQUENCE || cuts->shape->rank > 0;
    if (!listed)
        GCOST_TRY(part_count(node, &count, err));
    else if (gcost_is_exact(gcost_plus(gcost_list_length(cuts), 1)))
        count = gcost_list_length(cuts).size + 1;
    else
        return GCOST_OK;
    GCOST_TRY(gcost_set_list(node, list, count, err));
    const gcost_dim size = in->shape->dim[axis];
    gcost_dim first = gcost_exact(0);
    for (int64_t i = 0; i < count; i++) {
        gcost_span span = {first, gcost_ceil_div(gcost_plus(size, -i), gcost_exact(count))};
        if (listed) {
            const gcost_dim end =
                i + 1 < count ? gcost_as_dim(gcost_list_at(cuts, i)) : gcost_exact(INT64_MAX);
            span = gcost_slice_axis(size, first, end, gcost_exact(1));
            first = end;
        } else {
            first = gcost_add(first, span.count);
        }
        gcost_narrow_view(node, list->items[i], in, axis, span);
    }
    return GCOST_OK;
}

static gcost_status unbind_shape(gcost_node *node, gcost_error *err)
{
    gcost_tensor *in = node->in[0], *list = node->out[0];
    int axis = 0;
    GCOST_TRY(split_axis(node, 1, &axis, err));
    const gcost_dim count = in->shape->dim[axis];
    if (!gcost_is_exact(count)) {
        gcost_shape shape = *in->shape;
        gcost_shape_remove(&shape, axis);
        return typical_part(node, count, &shape, err);
    }
    GCOST_TRY(gcost_set_list(node, list, count.size, err));
    for (int64_t i = 0; i < count.size; i++)
        gcost_select_view(node, list->items[i], in, axis, gcost_exact(i));
    return GCOST_OK;
}

/* With "xy" indexing the first two vectors change places. */
static gcost_status meshgrid_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *vectors = node->in[0];
    GCOST_TRY(gcost_need_tensors(vectors, err));
    if (!gcost_is_whole_list(vectors))
        return GCOST_OK;
    if (vectors->item_count > GCOST_MAX_RANK)
        return gcost_bad_model(err, "a grid may have at most %d axes", GCOST_MAX_RANK);
    const int count = (int)vectors->item_count;
    const int exchanged = count > 1 && gcost_text_argument_is(node, 1, "indexing", "xy");
    gcost_shape shape = {.rank = count};
    for (int i = 0; i < count; i++)
        shape.dim[i < 2 ? i ^ exchanged : i] = gcost_elements(vectors->items[i]);
    GCOST_TRY(gcost_set_list(node, node->out[0], count, err));
    for (int i = 0; i < count; i++) {
        GCOST_TRY(gcost_need_rank(vectors->items[i], 0, 1, "each operand", err));
        gcost_spread_view(node, node->out[0]->items[i], vectors->items[i], &shape,
                          i < 2 ? i ^ exchanged : i);
    }
    return GCOST_OK;
}

static gcost_status broadcast_tensors_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *list = node->in[0];
    GCOST_TRY(gcost_need_tensors(list, err));
    if (!gcost_is_whole_list(list))
        return GCOST_OK;
    gcost_shape shape = {0};
    for (size_t i = 0; i < list->item_count; i++)
        GCOST_TRY(gcost_broadcast(&shape, list->items[i]->shape, err));
    GCOST_TRY(gcost_set_list(node, node->out[0], list->length.size, err));
    for (size_t i = 0; i < list->item_count; i++)
        GCOST_TRY(gcost_expand_view(node, node->out[0]->items[i], list->items[i], &shape, err));
    return GCOST_OK;
}

#define VIEWS(op, arity, rule)                                                                     \
    {                                                                                              \
        op, .inputs = {arity}, .shape = (rule), .roles = "dc", .flags = GCOST_RETURNS_LIST         \
    }

#define SPLIT(op, axis)                                                                            \
    {                                                                                              \
        op, .inputs = {2}, .shape = tensor_split_shape, .roles = "dc",                             \
            .flags = GCOST_RETURNS_LIST, .variant = (axis)                                         \
    }

const gcost_op gcost_aten_split_ops[] = {
    VIEWS("split", 2, split_shape),
    VIEWS("unsafe_split", 2, split_shape),
    VIEWS("split_with_sizes", 2, split_shape),
    VIEWS("unsafe_split_with_sizes", 2, split_shape),
    VIEWS("chunk", 2, chunk_shape),
    VIEWS("unsafe_chunk", 2, chunk_shape),
    SPLIT("tensor_split", GIVEN_AXIS),
    SPLIT("vsplit", VERTICAL),
    SPLIT("hsplit", HORIZONTAL),
    SPLIT("dsplit", DEPTH),
    VIEWS("unbind", 1, unbind_shape),
    VIEWS("meshgrid", 1, meshgrid_shape),
    VIEWS("broadcast_tensors", 1, broadcast_tensors_shape),
    {0},
};
