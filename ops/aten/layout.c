#include "ops/aten/layout.h"

#include "ops/records.h"

/* Axes from the innermost in memory to the outermost. */
typedef struct {
    int at[GCOST_MAX_RANK];
} axis_order;

static axis_order format_order(int rank, gcost_memory_format format)
{
    const bool channels_last = (format == GCOST_CHANNELS_LAST_FORMAT && rank == 4) ||
                               (format == GCOST_CHANNELS_LAST_3D_FORMAT && rank == 5);
    axis_order order = {{0}};
    int count = 0;
    if (channels_last)
        order.at[count++] = 1;
    for (int axis = rank - 1; axis >= 0; axis--)
        if (axis != 1 || !channels_last)
            order.at[count++] = axis;
    return order;
}

static gcost_strides dense_strides(const gcost_shape *shape, const axis_order *order)
{
    gcost_strides strides = {{0}};
    int64_t stride = 1;
    for (int i = 0; i < shape->rank; i++) {
        const int axis = order->at[i];
        strides.at[axis] = stride;
        if (shape->dim[axis].size > 1)
            stride = gcost_stride_times(stride, shape->dim[axis].size);
    }
    return strides;
}

static gcost_strides format_strides(const gcost_shape *shape, gcost_memory_format format)
{
    const axis_order order = format_order(shape->rank, format);
    return dense_strides(shape, &order);
}

/* The stride of an axis of one element is never used. */
static bool matches_format(const gcost_shape *shape, const gcost_strides *strides,
                           gcost_memory_format format)
{
    const gcost_dim elements = gcost_shape_elements(shape);
    if (!gcost_is_exact(elements) || elements.size == 0)
        return true;
    const gcost_strides wanted = format_strides(shape, format);
    for (int i = 0; i < shape->rank; i++)
        if (shape->dim[i].size != 1 && strides->at[i] != wanted.at[i])
            return false;
    return true;
}

gcost_strides gcost_strides_of(const gcost_tensor *tensor)
{
    gcost_strides strides = format_strides(tensor->shape, GCOST_CONTIGUOUS_FORMAT);
    for (int i = 0; tensor->strides && i < tensor->shape->rank; i++)
        strides.at[i] = tensor->strides[i];
    return strides;
}

bool gcost_has_format(const gcost_tensor *tensor, gcost_memory_format format)
{
    const gcost_strides strides = gcost_strides_of(tensor);
    return matches_format(tensor->shape, &strides, format);
}

gcost_memory_format gcost_suggested_format(const gcost_tensor *tensor)
{
    const int rank = tensor->shape->rank;
    if (!tensor->strides || (rank != 4 && rank != 5) || tensor->strides[1] == 0)
        return GCOST_CONTIGUOUS_FORMAT;
    const gcost_memory_format format =
        rank == 4 ? GCOST_CHANNELS_LAST_FORMAT : GCOST_CHANNELS_LAST_3D_FORMAT;
    const axis_order order = format_order(rank, format);
    int64_t spanned = 0;
    for (int i = 0; i < rank; i++) {
        const int axis = order.at[i];
        if (axis != 1 && gcost_dim_is(tensor->shape->dim[axis], 1))
            continue;
        if (tensor->strides[axis] < spanned)
            return GCOST_CONTIGUOUS_FORMAT;
        spanned = gcost_stride_times(tensor->strides[axis], tensor->shape->dim[axis].size);
    }
    return format;
}

/* The old axes fall into runs that are each evenly spaced in memory. A view exists if no new axis
 * straddles two runs. */
bool gcost_view_strides(const gcost_tensor *tensor, const gcost_shape *shape, gcost_strides *out)
{
    *out = format_strides(shape, GCOST_CONTIGUOUS_FORMAT);
    if (gcost_has_format(tensor, GCOST_CONTIGUOUS_FORMAT) ||
        gcost_shape_certainty(shape) != GCOST_EXACT)
        return true;
    const gcost_dim *sizes = tensor->shape->dim;
    int old = tensor->shape->rank - 1;
    int64_t stride = 1, left = 1; /* of the run that is being divided among new axes */
    for (int axis = shape->rank - 1; axis >= 0; axis--) {
        const int64_t size = shape->dim[axis].size;
        for (; old >= 0 && (left == 1 || size > 1); old--) {
            if (sizes[old].size == 1)
                continue;
            if (left == 1)
                stride = tensor->strides[old];
            else if (tensor->strides[old] != gcost_stride_times(stride, left))
                break;
            left *= sizes[old].size;
        }
        if (size < 1 || left % size)
            return false;
        out->at[axis] = stride;
        stride = gcost_stride_times(stride, size);
        left /= size;
    }
    return true;
}

void gcost_set_strides(gcost_node *node, gcost_tensor *out, const gcost_strides *strides)
{
    out->strides = NULL;
    if (!matches_format(out->shape, strides, GCOST_CONTIGUOUS_FORMAT))
        out->strides = gcost_arena_copy(gcost_node_arena(node), strides->at,
                                        (size_t)out->shape->rank, sizeof *strides->at);
}

void gcost_set_format(gcost_node *node, gcost_tensor *out, gcost_memory_format format)
{
    const gcost_strides strides = format_strides(out->shape, format);
    gcost_set_strides(node, out, &strides);
}

static void exchange(axis_order *order, int first, int second)
{
    const int axis = order->at[first];
    order->at[first] = order->at[second];
    order->at[second] = axis;
}

void gcost_set_transposed(gcost_node *node, gcost_tensor *out, int first, int second)
{
    const int last = out->shape->rank - 1;
    if (first < 0 || second < 0 || first > last || second > last)
        return;
    axis_order order = format_order(out->shape->rank, GCOST_CONTIGUOUS_FORMAT);
    exchange(&order, last - first, last - second);
    const gcost_strides strides = dense_strides(out->shape, &order);
    gcost_set_strides(node, out, &strides);
}

/* Positive if the operands have axis `a` further out than axis `b`, negative if further in, and 0
 * if none tells. An axis that an operand is broadcast along tells nothing. */
static int compare_axes(const gcost_shape *shape, gcost_tensor *const *operands, size_t count,
                        int a, int b)
{
    for (size_t i = 0; i < count; i++) {
        const gcost_tensor *operand = operands[i];
        if (!operand || operand->kind != GCOST_TENSOR || operand->shape->rank < 0)
            continue;
        const int skipped = shape->rank - operand->shape->rank;
        if (skipped < 0 || a < skipped || b < skipped ||
            operand->shape->dim[a - skipped].size == 1 ||
            operand->shape->dim[b - skipped].size == 1)
            continue;
        const gcost_strides strides = gcost_strides_of(operand);
        const int64_t stride_a = strides.at[a - skipped], stride_b = strides.at[b - skipped];
        if (stride_a && stride_b && stride_a != stride_b)
            return stride_a > stride_b ? 1 : -1;
        if (stride_a && stride_b && shape->dim[a].size > shape->dim[b].size)
            return 1;
    }
    return 0;
}

/* An insertion sort that steps over undecided pairs, which is the order that TensorIterator finds.
 */
void gcost_follow_layout(gcost_node *node, gcost_tensor *out, gcost_tensor *const *operands,
                         size_t count)
{
    bool strided = false;
    for (size_t i = 0; i < count; i++)
        strided |= operands[i] && operands[i]->strides;
    if (!strided)
        return;
    axis_order order = format_order(out->shape->rank, GCOST_CONTIGUOUS_FORMAT);
    for (int i = 1; i < out->shape->rank; i++) {
        for (int moving = i, inner = i - 1; inner >= 0; inner--) {
            const int verdict =
                compare_axes(out->shape, operands, count, order.at[inner], order.at[moving]);
            if (verdict < 0)
                break;
            if (verdict > 0) {
                exchange(&order, inner, moving);
                moving = inner;
            }
        }
    }
    const gcost_strides strides = dense_strides(out->shape, &order);
    gcost_set_strides(node, out, &strides);
}

gcost_status gcost_like_input(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_same_shape(node, err));
    gcost_follow_layout(node, node->out[0], node->in, 1);
    return GCOST_OK;
}

unsigned gcost_copy_traits(const gcost_tensor *from, const gcost_tensor *to)
{
    const gcost_shape *shape = from->shape;
    const gcost_strides source = gcost_strides_of(from);
    const gcost_strides target = to && gcost_shapes_equal(shape, to->shape)
                                     ? gcost_strides_of(to)
                                     : format_strides(shape, GCOST_CONTIGUOUS_FORMAT);
    for (int a = 0; a < shape->rank; a++)
        for (int b = 0; b < a; b++)
            if (shape->dim[a].size > 1 && shape->dim[b].size > 1 && source.at[a] && source.at[b] &&
                (source.at[a] < source.at[b]) != (target.at[a] < target.at[b]))
                return GCOST_PERMUTE;
    return 0;
}

void gcost_add_staging(gcost_node *node, const gcost_tensor *operand, gcost_dim elements)
{
    gcost_work *copy = gcost_add_work(node, GCOST_WORK_COPY);
    copy->dtype = operand->dtype;
    copy->read = gcost_elements(operand);
    copy->written = elements;
    copy->traits |= gcost_copy_traits(operand, NULL);
    gcost_mark_staging(node, copy, operand);
}

void gcost_stage_as(gcost_node *node, const gcost_tensor *operand, gcost_memory_format format)
{
    if (!gcost_has_format(operand, format))
        gcost_add_staging(node, operand, gcost_elements(operand));
}
