/* Operators that pick elements by their values, so that the result's size may only be bounded. */
#include "ops/onnx/families.h"

#include <stdlib.h>

/* One comparison for each element of input 0, in a pass that cannot be fused. */
static void scan_work(gcost_node *node)
{
    const gcost_rows all = {gcost_exact(1), gcost_elements(node->in[0]), gcost_exact(1)};
    gcost_add_reduce(node, all, 1);
}

/* One row for each axis; ONNX Runtime gives a scalar one too. */
static gcost_status non_zero_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const int rank = node->in[0]->shape->rank;
    gcost_set_type(node->out[0], GCOST_INT64,
                   &GCOST_SHAPE(gcost_exact(rank ? rank : 1), gcost_count_nonzero(node->in[0])));
    return GCOST_OK;
}

/* Before Range existed, exporters counted with NonZero of a vector of ones. */
static void non_zero_values(gcost_node *node)
{
    const gcost_tensor *in = node->in[0];
    gcost_tensor *out = node->out[0];
    const gcost_dim found = out->shape->dim[1], searched = gcost_elements(in);
    if (!gcost_onnx_has_values(in) || !gcost_is_exact(found))
        return;
    if (in->shape->rank <= 1 && found.size == searched.size) {
        gcost_ramp_values(node, out, gcost_integer(0), gcost_integer(1));
        return;
    }
    if (searched.size > GCOST_MAX_VALUES)
        return;
    int64_t count = 0, column = 0, at[GCOST_MAX_RANK] = {0};
    gcost_scalar *values = gcost_new_values(node, out, &count);
    for (int64_t i = 0; count > 0 && i < searched.size && column < found.size; i++) {
        if (gcost_as_real(gcost_value_at(in, i)) == 0)
            continue;
        gcost_onnx_position(in->shape, i, at);
        for (int axis = 0; axis < in->shape->rank; axis++)
            values[axis * found.size + column] = gcost_integer(at[axis]);
        column++;
    }
}

/* Input 0 and the attribute "axis", without which the input is taken as flat. */
static gcost_status flat_unless_axis(const gcost_node *node, gcost_shape *shape, int *axis,
                                     gcost_error *err)
{
    const bool has_axis = gcost_attr(node, "axis");
    *shape = has_axis ? *node->in[0]->shape : GCOST_SHAPE(gcost_elements(node->in[0]));
    return gcost_onnx_axis(node, 0, shape->rank, axis, err);
}

static gcost_status compress_shape(gcost_node *node, gcost_error *err)
{
    gcost_tensor *out = node->out[0];
    int axis = 0;
    GCOST_TRY(flat_unless_axis(node, gcost_edit_shape(out), &axis, err));
    out->dtype = node->in[0]->dtype;
    gcost_edit_shape(out)->dim[axis] =
        gcost_min(gcost_count_nonzero(node->in[1]), out->shape->dim[axis]);
    return GCOST_OK;
}

static int compare_integers(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

/* Exact for a small tensor of known integers, and otherwise a bound. */
static gcost_dim count_distinct(const gcost_tensor *in)
{
    const gcost_dim count = gcost_elements(in);
    if (!gcost_onnx_has_values(in) || count.size > GCOST_MAX_VALUES)
        return gcost_at_most(count);
    int64_t seen[GCOST_MAX_VALUES], distinct = 0;
    for (int64_t i = 0; i < count.size; i++) {
        const gcost_scalar value = gcost_value_at(in, i);
        if (!gcost_scalar_is_exact(value) || value.is_real)
            return gcost_at_most(count);
        seen[i] = value.integer;
    }
    qsort(seen, (size_t)count.size, sizeof *seen, compare_integers);
    for (int64_t i = 0; i < count.size; i++)
        distinct += i == 0 || seen[i] != seen[i - 1];
    return gcost_exact(distinct);
}

/* The distinct slices, their first positions, each slice's place among them, and their counts. */
static gcost_status unique_shape(gcost_node *node, gcost_error *err)
{
    gcost_tensor *out = node->out[0];
    int axis = 0;
    GCOST_TRY(flat_unless_axis(node, gcost_edit_shape(out), &axis, err));
    const gcost_dim slices = out->shape->dim[axis];
    const gcost_dim distinct =
        out->shape->rank == 1 ? count_distinct(node->in[0]) : gcost_at_most(slices);
    out->dtype = node->in[0]->dtype;
    gcost_edit_shape(out)->dim[axis] = distinct;
    for (size_t i = 1; i < 4; i++)
        gcost_set_type(gcost_output(node, i), GCOST_INT64,
                       &GCOST_SHAPE(i == 2 ? slices : distinct));
    return GCOST_OK;
}

static gcost_status top_k_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *in = node->in[0];
    int axis = 0;
    GCOST_TRY(gcost_onnx_axis(node, -1, in->shape->rank, &axis, err));
    const gcost_dim k = gcost_onnx_int(node, 1, gcost_exact(gcost_attr_int(node, "k", -1)));
    const gcost_dim size = in->shape->dim[axis];
    if (gcost_is_exact(k) && (k.size < 0 || (gcost_is_exact(size) && k.size > size.size)))
        return gcost_bad_model(err, "cannot take the top %" PRId64 " along axis %d of %s", k.size,
                               axis, gcost_shape_text(in->shape).text);
    gcost_shape shape = *in->shape;
    shape.dim[axis] = gcost_is_exact(k) ? k : gcost_min(k, size);
    gcost_set_type(node->out[0], in->dtype, &shape);
    gcost_set_type(gcost_output(node, 1), GCOST_INT64, &shape);
    return gcost_onnx_keep_rows(node, 1U << axis, err);
}

/* Scores are [batch, classes, boxes]; the limit holds for each class of each image. */
static gcost_status suppression_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 3, 3, "the boxes", err));
    GCOST_TRY(gcost_need_rank(node->in[1], 3, 3, "the scores", err));
    const gcost_dim *boxes = node->in[0]->shape->dim, *scores = node->in[1]->shape->dim;
    GCOST_TRY(gcost_need_equal(boxes[1], scores[2], "the numbers of boxes and of scores", err));
    const gcost_dim limit = gcost_max(gcost_onnx_int(node, 2, gcost_exact(0)), gcost_exact(0));
    const gcost_dim each = gcost_min(limit, gcost_surer(boxes[1], scores[2]));
    const gcost_dim rows = gcost_at_most(gcost_mul3(scores[0], scores[1], each));
    gcost_set_type(node->out[0], GCOST_INT64, &GCOST_SHAPE(rows, gcost_exact(3)));
    return GCOST_OK;
}

/* One comparison for each score. How many overlaps are tested depends on the data. */
static void suppression_work(gcost_node *node)
{
    gcost_add_reduce(node, gcost_rows_along(node->in[1]->shape, 1U << 2), 1);
}

const gcost_op gcost_onnx_search_ops[] = {
    {.name = "NonZero",
     .inputs = {1, 1},
     .shape = non_zero_shape,
     .value = non_zero_values,
     .work = scan_work,
     .traits = GCOST_SEQUENTIAL},
    {.name = "Compress",
     .inputs = {2, 2},
     .shape = compress_shape,
     .work = gcost_gather_work,
     .roles = "dc",
     .traits = GCOST_SEQUENTIAL},
    {.name = "Unique",
     .inputs = {1, 1},
     .shape = unique_shape,
     .work = scan_work,
     .traits = GCOST_SEQUENTIAL},
    {.name = "TopK",
     .inputs = {1, 2},
     .shape = top_k_shape,
     .work = gcost_reduce_work,
     .roles = "dc",
     .flops = 1,
     .traits = GCOST_SEQUENTIAL},
    {.name = "NonMaxSuppression",
     .inputs = {2, 5},
     .shape = suppression_shape,
     .work = suppression_work,
     .roles = "ddc",
     .traits = GCOST_SEQUENTIAL},
    {0},
};
