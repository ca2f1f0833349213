/* Sorting, choosing and searching. Where a size depends on the data, it is given a bound. */
#include "ops/aten/search.h"

#include "ops/aten/arguments.h"
#include "ops/aten/elementwise.h"
#include "ops/aten/layout.h"
#include "ops/aten/promotion.h"
#include "ops/aten/python.h"
#include "ops/geometry.h"
#include "ops/records.h"
#include "ops/values.h"

static gcost_status along(gcost_node *node, int position, int *axis, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    GCOST_TRY(gcost_axis_argument(node, position, "dim", -1, in->rank, axis, err));
    const gcost_rows rows = gcost_rows_along(in, 1U << *axis);
    return gcost_keep_geometry(node, &rows, sizeof rows, err);
}

int gcost_halvings(gcost_dim length)
{
    int count = 1;
    while (count < 62 && length.size > INT64_C(1) << count)
        count++;
    return count;
}

/* A sort makes about log2(n) comparisons for each of a row's n elements. */
static void add_sort(gcost_node *node, gcost_rows rows)
{
    gcost_add_reduce(node, rows, gcost_halvings(rows.length))->traits |= GCOST_SEQUENTIAL;
}

static void sort_work(gcost_node *node)
{
    if (node->geometry)
        add_sort(node, *(const gcost_rows *)node->geometry);
}

static gcost_rows one_row(const gcost_tensor *tensor)
{
    return (gcost_rows){gcost_exact(1), gcost_elements(tensor), gcost_exact(1)};
}

static void sort_all_work(gcost_node *node)
{
    add_sort(node, one_row(node->in[0]));
}

static void scan_all_work(gcost_node *node)
{
    gcost_add_reduce(node, one_row(node->in[0]), 1)->traits |= GCOST_SEQUENTIAL;
}

enum { VALUES, POSITIONS };

static gcost_status sort_shape(gcost_node *node, gcost_error *err)
{
    gcost_tensor *out = node->out[0], *positions = gcost_output(node, 1);
    int axis = 0;
    if (node->in[0]->kind != GCOST_TENSOR)
        return gcost_sort_list(node, err);
    GCOST_TRY(along(node, 1, &axis, err));
    GCOST_TRY(gcost_like_input(node, err));
    gcost_set_type(positions, GCOST_INT64, out->shape);
    positions->strides = out->strides;
    if (node->rules->variant == POSITIONS)
        out->dtype = GCOST_INT64;
    return GCOST_OK;
}

static gcost_status topk_shape(gcost_node *node, gcost_error *err)
{
    gcost_tensor *out = node->out[0];
    const gcost_dim k = gcost_size_argument(node, 1, "k", 1);
    int axis = 0;
    GCOST_TRY(along(node, 2, &axis, err));
    GCOST_TRY(gcost_same_shape(node, err));
    gcost_dim *size = &gcost_edit_shape(out)->dim[axis];
    if (out->shape->rank && gcost_is_exact(k) && gcost_is_exact(*size) && k.size > size->size)
        return gcost_bad_model(err, "k is larger than its axis of %s",
                               gcost_shape_text(out->shape).text);
    if (out->shape->rank)
        *size = gcost_surer(k, gcost_at_most(*size));
    gcost_set_type(gcost_output(node, 1), GCOST_INT64, out->shape);
    return GCOST_OK;
}

static gcost_status nonzero_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_tensor *in = node->in[0];
    const gcost_dim count = gcost_argument(node, GCOST_KEYWORD, "size")
                                ? gcost_size_argument(node, GCOST_KEYWORD, "size", 0)
                                : gcost_count_nonzero(in);
    gcost_set_type(node->out[0], GCOST_INT64, &GCOST_SHAPE(count, gcost_exact(in->shape->rank)));
    return GCOST_OK;
}

/* One vector of positions for each axis. */
static gcost_status nonzero_list_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *in = node->in[0];
    gcost_tensor *list = node->out[0];
    const gcost_shape shape = GCOST_SHAPE(gcost_count_nonzero(in));
    GCOST_TRY(gcost_set_list(node, list, in->shape->rank ? in->shape->rank : 1, err));
    for (size_t i = 0; i < list->item_count; i++)
        gcost_set_type(list->items[i], GCOST_INT64, &shape);
    return GCOST_OK;
}

/* where(condition) is nonzero(); where(condition, a, b) chooses. */
static gcost_status where_shape(gcost_node *node, gcost_error *err)
{
    if (node->in_count == 1)
        return nonzero_list_shape(node, err);
    if (!gcost_input(node, 1) || !gcost_input(node, 2))
        return gcost_bad_model(err, "needs one operand or three");
    GCOST_TRY(gcost_broadcast_operands(node, gcost_result_type(node->in + 1, 2), err));
    gcost_where_values(node, node->out[0], node->in[0], node->in[1], node->in[2]);
    return GCOST_OK;
}

static void where_work(gcost_node *node)
{
    if (node->in_count == 1)
        scan_all_work(node);
    else
        gcost_map_work(node);
}

static gcost_status masked_select_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *mask = node->in[1];
    gcost_shape both = *node->in[0]->shape;
    GCOST_TRY(gcost_broadcast(&both, mask->shape, err));
    const gcost_dim count = gcost_shapes_equal(&both, mask->shape)
                                ? gcost_count_nonzero(mask)
                                : gcost_at_most(gcost_shape_elements(&both));
    gcost_set_type(node->out[0], node->in[0]->dtype, &GCOST_SHAPE(count));
    return GCOST_OK;
}

/* The distinct elements, or slices along the axis at the row's variant; where each of the input's
 * went; and how many there were of each. */
static gcost_status unique_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *in = node->in[0];
    gcost_shape shape = GCOST_SHAPE(gcost_elements(in)), inverse = *in->shape;
    int axis = 0;
    if (gcost_argument(node, node->rules->variant, "dim") && in->shape->rank) {
        shape = *in->shape;
        GCOST_TRY(
            gcost_axis_argument(node, node->rules->variant, "dim", 0, shape.rank, &axis, err));
        inverse = GCOST_SHAPE(shape.dim[axis]);
    }
    shape.dim[axis] = gcost_at_most(shape.dim[axis]);
    gcost_set_type(node->out[0], in->dtype, &shape);
    gcost_set_type(gcost_output(node, 1), GCOST_INT64, &inverse);
    gcost_set_type(gcost_output(node, 2), GCOST_INT64, &GCOST_SHAPE(shape.dim[axis]));
    return GCOST_OK;
}

/* Its length is one more than the largest value, or minlength if that is more: nothing bounds it.
 */
static gcost_status bincount_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_tensor *weights = gcost_argument(node, 1, "weights");
    gcost_set_type(node->out[0],
                   !weights                          ? GCOST_INT64
                   : weights->dtype == GCOST_FLOAT32 ? GCOST_FLOAT32
                                                     : GCOST_FLOAT64,
                   &GCOST_SHAPE(gcost_unknown()));
    return GCOST_OK;
}

static gcost_status histc_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_set_type(node->out[0], node->in[0]->dtype,
                   &GCOST_SHAPE(gcost_size_argument(node, 1, "bins", 100)));
    return GCOST_OK;
}

/* A position for each element of the operand at the row's variant. */
static gcost_status positions_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const bool narrow = gcost_flag_argument(node, GCOST_KEYWORD, "out_int32", false);
    gcost_set_type(node->out[0], narrow ? GCOST_INT32 : GCOST_INT64,
                   node->in[node->rules->variant]->shape);
    return GCOST_OK;
}

static gcost_status isin_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_set_type(node->out[0], GCOST_BOOL, node->in[0]->shape);
    return GCOST_OK;
}

#define SEARCH(op, arity, rule, cost, kind)                                                        \
    {                                                                                              \
        op, .inputs = {arity}, .shape = (rule), .work = (cost), .roles = "db", .variant = (kind),  \
            .flops = 1                                                                             \
    }

const gcost_op gcost_aten_search_ops[] = {
    SEARCH("sort", 1, sort_shape, sort_work, VALUES),
    SEARCH("argsort", 1, sort_shape, sort_work, POSITIONS),
    {"topk", .inputs = {2}, .shape = topk_shape, .work = gcost_reduce_work, .roles = "dc",
     .flops = 1, .traits = GCOST_SEQUENTIAL},
    SEARCH("nonzero", 1, nonzero_shape, scan_all_work, 0),
    SEARCH("argwhere", 1, nonzero_shape, scan_all_work, 0),
    SEARCH("nonzero_static", 1, nonzero_shape, scan_all_work, 0),
    {"nonzero_numpy", .inputs = {1}, .shape = nonzero_list_shape, .work = scan_all_work,
     .flags = GCOST_RETURNS_LIST},
    {"where", .inputs = {1}, .shape = where_shape, .work = where_work, .roles = "bd",
     .flags = GCOST_RETURNS_LIST, .flops = 1},
    SEARCH("masked_select", 2, masked_select_shape, scan_all_work, 0),
    SEARCH("_unique", 1, unique_shape, sort_all_work, GCOST_KEYWORD),
    SEARCH("_unique2", 1, unique_shape, sort_all_work, GCOST_KEYWORD),
    SEARCH("unique_dim", 2, unique_shape, sort_all_work, 1),
    SEARCH("unique_consecutive", 1, unique_shape, scan_all_work, 3),
    SEARCH("bincount", 1, bincount_shape, scan_all_work, 0),
    SEARCH("histc", 1, histc_shape, scan_all_work, 0),
    SEARCH("bucketize", 2, positions_shape, gcost_gather_work, 0),
    SEARCH("searchsorted", 2, positions_shape, gcost_gather_work, 1),
    SEARCH("isin", 2, isin_shape, gcost_elementwise_work, 0),
    {0},
};
