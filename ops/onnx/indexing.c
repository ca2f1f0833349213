/* Reading and writing at positions that a tensor of indices gives. */
#include "ops/onnx/families.h"

gcost_shape gcost_onnx_taken_shape(const gcost_shape *data, const gcost_shape *indices, int axis)
{
    gcost_shape out = {0};
    gcost_shape_append_axes(&out, data, 0, axis);
    gcost_shape_append_axes(&out, indices, 0, indices->rank);
    gcost_shape_append_axes(&out, data, axis + 1, data->rank);
    return out;
}

/* Catches a sequence that is longer than the model's table of positions. The extremes of a fill or
 * a ramp are at its ends. */
static gcost_status check_indices(const gcost_tensor *indices, gcost_dim size, gcost_error *err)
{
    const gcost_dim count = gcost_elements(indices);
    if (!indices->values || !gcost_is_exact(count) || !gcost_is_exact(size))
        return GCOST_OK;
    const int64_t stride = indices->form == GCOST_DENSE || count.size < 2 ? 1 : count.size - 1;
    for (int64_t i = count.size - 1; i >= 0; i -= stride) {
        const gcost_dim index = gcost_as_dim(gcost_value_at(indices, i));
        if (gcost_is_exact(index) && (index.size >= size.size || index.size < -size.size))
            return gcost_bad_model(err, "index %" PRId64 " is outside an axis of size %" PRId64,
                                   index.size, size.size);
    }
    return GCOST_OK;
}

static gcost_status gather_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *data = node->in[0], *indices = node->in[1];
    int axis = 0;
    GCOST_TRY(gcost_onnx_axis(node, 0, data->shape->rank, &axis, err));
    node->out[0]->dtype = data->dtype;
    *gcost_edit_shape(node->out[0]) = gcost_onnx_taken_shape(data->shape, indices->shape, axis);
    return check_indices(indices, data->shape->dim[axis], err);
}

/* The axis of a node whose shape rule has accepted it. */
static int indexed_axis(const gcost_node *node)
{
    const int axis = (int)gcost_attr_int(node, "axis", 0);
    return axis < 0 ? axis + node->in[0]->shape->rank : axis;
}

static void gather_values(gcost_node *node)
{
    gcost_take_values(node, node->out[0], node->in[0], node->in[1], indexed_axis(node));
}

static gcost_status check_elementwise_indices(const gcost_node *node, gcost_error *err)
{
    const int rank = node->in[0]->shape->rank;
    int axis = 0;
    GCOST_TRY(gcost_onnx_axis(node, 0, rank, &axis, err));
    return gcost_need_rank(node->in[1], rank, rank, "the index tensor", err);
}

static gcost_status gather_elements_shape(gcost_node *node, gcost_error *err)
{
    gcost_set_type(node->out[0], node->in[0]->dtype, node->in[1]->shape);
    return check_elementwise_indices(node, err);
}

/* Index i of the node, as a coordinate on `axis` of its data; negative if it is not known. */
static int64_t coordinate(const gcost_node *node, int64_t i, int axis)
{
    const gcost_dim index = gcost_as_dim(gcost_value_at(node->in[1], i));
    if (!gcost_is_exact(index))
        return -1;
    return index.size < 0 ? index.size + node->in[0]->shape->dim[axis].size : index.size;
}

/* Where in the data element i of GatherElements' result, or of ScatterElements' updates, lies. */
static int64_t element_offset(const gcost_node *node, const gcost_shape *moved, int64_t i)
{
    const int axis = indexed_axis(node);
    int64_t at[GCOST_MAX_RANK] = {0};
    gcost_onnx_position(moved, i, at);
    at[axis] = coordinate(node, i, axis);
    return gcost_onnx_offset(node->in[0]->shape, at);
}

/* The same for GatherND and ScatterND, whose indices are tuples that name a slice. */
static int64_t tuple_offset(const gcost_node *node, const gcost_shape *moved, int64_t i)
{
    const gcost_shape *data = node->in[0]->shape, *indices = node->in[1]->shape;
    const int batch = (int)gcost_attr_int(node, "batch_dims", 0);
    const int depth = (int)gcost_dim_at(indices, -1).size;
    const int64_t slice = gcost_shape_product(data, batch + depth, data->rank).size;
    if (slice <= 0)
        return -1;
    int64_t from[GCOST_MAX_RANK] = {0}, at[GCOST_MAX_RANK] = {0};
    gcost_onnx_position(moved, i, from);
    gcost_onnx_position(data, i % slice, at);
    for (int axis = 0; axis < batch; axis++)
        at[axis] = from[axis];
    for (int k = 0; k < depth; k++)
        at[batch + k] = coordinate(node, i / slice * depth + k, batch + k);
    return gcost_onnx_offset(data, at);
}

enum { BY_ELEMENT, BY_TUPLE };

static int64_t indexed_offset(const gcost_node *node, const gcost_shape *moved, int64_t i)
{
    return (node->rules->variant == BY_TUPLE ? tuple_offset : element_offset)(node, moved, i);
}

static void indexed_read_values(gcost_node *node)
{
    if (!gcost_onnx_has_values(node->in[0]) || !gcost_onnx_has_values(node->in[1]))
        return;
    int64_t count = 0;
    gcost_scalar *values = gcost_new_values(node, node->out[0], &count);
    for (int64_t i = 0; i < count; i++)
        values[i] = gcost_value_at(node->in[0], indexed_offset(node, node->out[0]->shape, i));
}

/* indices.shape[:-1] + data.shape[batch_dims + indices.shape[-1]:] */
static gcost_status tuple_slices(const gcost_node *node, gcost_shape *out, gcost_error *err)
{
    const gcost_shape *data = node->in[0]->shape, *indices = node->in[1]->shape;
    GCOST_TRY(gcost_need_rank(node->in[1], 1, GCOST_MAX_RANK, "the index tensor", err));
    const int64_t batch = gcost_attr_int(node, "batch_dims", 0);
    const gcost_dim depth = gcost_dim_at(indices, -1);
    if (batch < 0 || batch >= indices->rank)
        return gcost_bad_model(err, "batch_dims is %" PRId64 ", for indices of rank %d", batch,
                               indices->rank);
    *out = gcost_shape_of_rank(gcost_is_exact(depth) ? 0 : GCOST_NO_RANK);
    if (!gcost_is_exact(depth))
        return GCOST_OK;
    if (depth.size > data->rank - batch)
        return gcost_bad_model(err, "tuples of %" PRId64 " indices do not fit data of shape %s",
                               depth.size, gcost_shape_text(data).text);
    gcost_shape_append_axes(out, indices, 0, indices->rank - 1);
    gcost_shape_append_axes(out, data, (int)(batch + depth.size), data->rank);
    return GCOST_OK;
}

static gcost_status gather_nd_shape(gcost_node *node, gcost_error *err)
{
    node->out[0]->dtype = node->in[0]->dtype;
    return tuple_slices(node, gcost_edit_shape(node->out[0]), err);
}

static gcost_status scatter_shape(gcost_node *node, gcost_error *err)
{
    gcost_shape updates = *node->in[1]->shape;
    GCOST_TRY(node->rules->variant == BY_TUPLE ? tuple_slices(node, &updates, err)
                                               : check_elementwise_indices(node, err));
    GCOST_TRY(gcost_need_equal(gcost_shape_elements(&updates), gcost_elements(node->in[2]),
                               "the numbers of indexed elements and of updates", err));
    return gcost_same_shape(node, err);
}

static bool scatter_reduces(const gcost_node *node)
{
    return strcmp(gcost_attr_string(node, "reduction", "none"), "none") != 0;
}

static void scatter_values(gcost_node *node)
{
    const gcost_tensor *updates = node->in[2];
    const gcost_dim moved = gcost_elements(updates);
    if (!gcost_onnx_has_values(node->in[0]) || !gcost_onnx_has_values(node->in[1]) ||
        !gcost_is_exact(moved) || moved.size > GCOST_MAX_VALUES || scatter_reduces(node))
        return;
    int64_t count = 0;
    gcost_scalar *values = gcost_new_values(node, node->out[0], &count);
    for (int64_t i = 0; i < count; i++)
        values[i] = gcost_value_at(node->in[0], i);
    for (int64_t i = 0; count > 0 && i < moved.size; i++) {
        const int64_t offset = indexed_offset(node, updates->shape, i);
        if (offset < 0) {
            node->out[0]->values = NULL;
            return;
        }
        values[offset] = gcost_value_at(updates, i);
    }
}

/* The data is copied whole, and the updates are written over it. */
static void scatter_work(gcost_node *node)
{
    gcost_onnx_count(gcost_add_work(node, GCOST_WORK_GATHER), gcost_elements(node->in[2]),
                     scatter_reduces(node));
}

/* A cache is updated where it lies. */
static void tensor_scatter_work(gcost_node *node)
{
    gcost_work *work = gcost_add_work(node, GCOST_WORK_GATHER);
    work->read = work->written = gcost_elements(node->in[1]);
}

static gcost_status one_hot_shape(gcost_node *node, gcost_error *err)
{
    int axis = 0;
    GCOST_TRY(gcost_onnx_axis(node, -1, node->in[0]->shape->rank + 1, &axis, err));
    gcost_set_type(node->out[0], node->in[2]->dtype, node->in[0]->shape);
    gcost_shape_insert(gcost_edit_shape(node->out[0]), axis,
                       gcost_onnx_int(node, 1, gcost_unknown()));
    return GCOST_OK;
}

#define SCATTER(op, indexing)                                                                      \
    {                                                                                              \
        .name = (op), .inputs = {3, 3}, .shape = scatter_shape, .value = scatter_values,           \
        .work = scatter_work, .roles = "dcd", .variant = (indexing)                                \
    }

const gcost_op gcost_onnx_indexing_ops[] = {
    {.name = "Gather",
     .inputs = {2, 2},
     .shape = gather_shape,
     .value = gather_values,
     .work = gcost_gather_work,
     .roles = "dc"},
    {.name = "GatherElements",
     .inputs = {2, 2},
     .shape = gather_elements_shape,
     .value = indexed_read_values,
     .work = gcost_gather_work,
     .roles = "dc",
     .variant = BY_ELEMENT},
    {.name = "GatherND",
     .inputs = {2, 2},
     .shape = gather_nd_shape,
     .value = indexed_read_values,
     .work = gcost_gather_work,
     .roles = "dc",
     .variant = BY_TUPLE},
    SCATTER("Scatter", BY_ELEMENT),
    SCATTER("ScatterElements", BY_ELEMENT),
    SCATTER("ScatterND", BY_TUPLE),
    {.name = "TensorScatter",
     .inputs = {2, 3},
     .shape = gcost_same_shape,
     .work = tensor_scatter_work,
     .roles = "ddc"},
    {.name = "OneHot",
     .inputs = {3, 3},
     .shape = one_hot_shape,
     .work = gcost_copy_work,
     .roles = "c"},
    {0},
};
