/* Reading and writing at positions that other tensors give. */
#include "ops/aten/arguments.h"
#include "ops/aten/layout.h"
#include "ops/aten/python.h"
#include "ops/geometry.h"
#include "ops/records.h"
#include "ops/values.h"

/* What self[indices] selects. */
typedef struct {
    gcost_shape shape;
    gcost_strides strides;    /* of `self`, with 0 for the axes that the indices make */
    const gcost_tensor *only; /* the index, if there is just one and it is no mask */
    int axis;                 /* the first that is indexed */
} selection;

/* The indices broadcast together, a mask standing for the positions where it is set. Their shape
 * replaces the indexed axes if those are adjacent, and otherwise goes first. */
static gcost_status select_by(const gcost_tensor *self, const gcost_tensor *indices,
                              selection *found, gcost_error *err)
{
    *found = (selection){.shape = gcost_shape_of_rank(GCOST_NO_RANK)};
    if (!gcost_is_whole_list(indices))
        return GCOST_OK;
    gcost_shape joint = {0};
    unsigned indexed = 0;
    int axis = 0, count = 0;
    for (size_t i = 0; i < indices->item_count; i++) {
        const gcost_tensor *index = indices->items[i];
        const bool given = gcost_is_kind(index, GCOST_TENSOR);
        if (given && !index->dtype)
            return GCOST_OK;
        const bool mask = given && (index->dtype == GCOST_BOOL || index->dtype == GCOST_UINT8);
        const int end = axis + (mask ? index->shape->rank : 1);
        if (end > self->shape->rank)
            return gcost_bad_model(err, "too many indices for %s",
                                   gcost_shape_text(self->shape).text);
        if (given) {
            const gcost_shape shape =
                mask ? GCOST_SHAPE(gcost_count_nonzero(index)) : *index->shape;
            GCOST_TRY(gcost_broadcast(&joint, &shape, err));
            found->axis = count++ ? found->axis : axis;
            found->only = count == 1 && !mask ? index : NULL;
            indexed |= gcost_axis_range(axis, end);
        }
        axis = end;
    }
    const unsigned run = indexed >> found->axis;
    const int place = run & (run + 1) ? 0 : found->axis;
    const gcost_strides strides = gcost_strides_of(self);
    found->shape = (gcost_shape){0};
    for (int i = 0; i <= self->shape->rank; i++) {
        if (i == place)
            gcost_shape_append_axes(&found->shape, &joint, 0, joint.rank);
        if (i < self->shape->rank && !(indexed >> i & 1)) {
            gcost_shape_append(&found->shape, self->shape->dim[i]);
            found->strides.at[found->shape.rank - 1] = strides.at[i];
        }
    }
    return GCOST_OK;
}

static gcost_status index_shape(gcost_node *node, gcost_error *err)
{
    gcost_tensor *self = node->in[0], *out = node->out[0];
    if (self->kind != GCOST_TENSOR) {
        gcost_list_index(node);
        return GCOST_OK;
    }
    selection found;
    GCOST_TRY(select_by(self, node->in[1], &found, err));
    gcost_set_type(out, self->dtype, &found.shape);
    gcost_tensor seen = {.shape = &found.shape, .strides = found.strides.at};
    if (self->strides)
        gcost_follow_layout(node, out, (gcost_tensor *[]){&seen}, 1);
    if (found.only)
        gcost_take_values(node, out, self, found.only, found.axis);
    return GCOST_OK;
}

/* Out of place, the input is copied first. Then `updates` elements are written into it. */
static void add_scatter(gcost_node *node, gcost_dim updates, bool combines)
{
    if (!node->out[0]->base)
        gcost_add_staging(node, node->in[0], gcost_elements(node->in[0]));
    gcost_work *work = gcost_add_work(node, GCOST_WORK_GATHER);
    work->read = gcost_times(updates, 1 + combines);
    work->written = updates;
    work->other_flops = gcost_times(updates, combines);
}

static void index_put_work(gcost_node *node)
{
    selection found;
    const bool valid = select_by(node->in[0], node->in[1], &found, NULL) == GCOST_OK;
    add_scatter(node, valid ? gcost_shape_elements(&found.shape) : gcost_unknown(),
                gcost_flag_argument(node, 3, "accumulate", false));
}

/* The row's variant is the position of the operand that has one element for each update. */
static void scatter_work(gcost_node *node)
{
    add_scatter(node, gcost_elements(node->in[node->rules->variant]), node->rules->flops != 0);
}

static void index_fill_work(gcost_node *node)
{
    const gcost_shape *shape = node->in[0]->shape;
    const gcost_dim size = gcost_dim_at(shape, gcost_size_argument(node, 1, "dim", 0).size);
    const gcost_dim slice =
        shape->rank ? gcost_div(gcost_shape_elements(shape), size) : gcost_exact(1);
    add_scatter(node, gcost_mul(slice, gcost_elements(node->in[2])), false);
}

static gcost_status index_select_shape(gcost_node *node, gcost_error *err)
{
    gcost_tensor *out = node->out[0];
    int axis = 0;
    GCOST_TRY(gcost_same_shape(node, err));
    GCOST_TRY(gcost_axis_argument(node, 1, "dim", 0, out->shape->rank, &axis, err));
    if (out->shape->rank == 0)
        return GCOST_OK;
    gcost_edit_shape(out)->dim[axis] = gcost_elements(node->in[2]);
    if (node->in[2]->shape->rank == 1)
        gcost_take_values(node, out, node->in[0], node->in[2], axis);
    return GCOST_OK;
}

/* One element for each of the index, which is at the row's variant. */
static gcost_status gather_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_tensor *self = node->in[0], *index = node->in[node->rules->variant];
    gcost_set_type(node->out[0], self->dtype, index->shape);
    if (self->values && self->form == GCOST_FILL)
        gcost_fill_values(node, node->out[0], self->values[0]);
    else if (self->shape->rank == 1)
        gcost_take_values(node, node->out[0], self, index, 0);
    return GCOST_OK;
}

static gcost_status take_along_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *index = node->in[1];
    gcost_shape shape = GCOST_SHAPE(gcost_elements(index));
    if (gcost_argument(node, 2, "dim")) {
        int axis = 0;
        shape = *node->in[0]->shape;
        GCOST_TRY(gcost_axis_argument(node, 2, "dim", 0, shape.rank, &axis, err));
        shape.dim[axis] = gcost_exact(1);
        GCOST_TRY(gcost_broadcast(&shape, index->shape, err));
    }
    gcost_set_type(node->out[0], node->in[0]->dtype, &shape);
    return GCOST_OK;
}

static gcost_status embedding_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 2, 2, "the weight", err));
    gcost_set_type(node->out[0], node->in[0]->dtype, node->in[1]->shape);
    gcost_shape_append(gcost_edit_shape(node->out[0]), node->in[0]->shape->dim[1]);
    return GCOST_OK;
}

/* The other three results serve the backward pass. */
static gcost_status embedding_bag_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *weight = node->in[0], *indices = node->in[1];
    GCOST_TRY(gcost_need_rank(weight, 2, 2, "the weight", err));
    const gcost_dim bags = gcost_plus(gcost_elements(node->in[2]),
                                      -gcost_flag_argument(node, 7, "include_last_offset", false));
    gcost_set_type(node->out[0], weight->dtype, &GCOST_SHAPE(bags, weight->shape->dim[1]));
    gcost_set_type(gcost_output(node, 1), indices->dtype, &GCOST_SHAPE(gcost_elements(indices)));
    gcost_set_type(gcost_output(node, 2), indices->dtype, &GCOST_SHAPE(bags));
    gcost_set_type(gcost_output(node, 3), indices->dtype, &GCOST_SHAPE(bags));
    return GCOST_OK;
}

static void embedding_bag_work(gcost_node *node)
{
    gcost_work *work = gcost_add_work(node, GCOST_WORK_GATHER);
    work->read = gcost_mul(gcost_elements(node->in[1]), node->in[0]->shape->dim[1]);
    work->other_flops = work->read;
}

/* Left to itself, the number of classes is one more than the largest value. */
static gcost_status one_hot_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_dim classes = gcost_size_argument(node, 1, "num_classes", -1);
    gcost_set_type(node->out[0], GCOST_INT64, node->in[0]->shape);
    gcost_shape_append(gcost_edit_shape(node->out[0]),
                       gcost_dim_is(classes, -1) ? gcost_unknown() : classes);
    return GCOST_OK;
}

static gcost_status masked_scatter_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_same_shape(node, err));
    return gcost_broadcast(gcost_edit_shape(node->out[0]), node->in[1]->shape, err);
}

#define READ(op, arity, rule, uses, position)                                                      \
    {                                                                                              \
        op, .inputs = {arity}, .shape = (rule), .work = gcost_gather_work, .roles = (uses),        \
            .variant = (position)                                                                  \
    }
#define WRITE(op, arity, rule, uses, position, cost)                                               \
    {                                                                                              \
        op, .inputs = {arity}, .shape = gcost_like_input, .work = (rule), .roles = (uses),         \
            .variant = (position), .flops = (cost)                                                 \
    }
/* These answer in a contiguous tensor, whatever the input's layout. */
#define SCATTER(op, position, cost)                                                                \
    {                                                                                              \
        op, .inputs = {4}, .shape = gcost_same_shape, .work = scatter_work, .roles = "dccd",       \
            .variant = (position), .flops = (cost)                                                 \
    }
#define BAG(op)                                                                                    \
    {                                                                                              \
        op, .inputs = {3}, .shape = embedding_bag_shape, .work = embedding_bag_work, .roles = "wc" \
    }

const gcost_op gcost_aten_index_ops[] = {
    READ("index", 2, index_shape, "dc", 0),
    READ("_unsafe_index", 2, index_shape, "dc", 0),
    READ("index_select", 3, index_select_shape, "dc", 0),
    READ("gather", 3, gather_shape, "dc", 2),
    READ("take", 2, gather_shape, "dc", 1),
    READ("take_along_dim", 2, take_along_shape, "dc", 0),
    READ("embedding", 2, embedding_shape, "wc", 0),
    READ("one_hot", 1, one_hot_shape, "c", 0),
    BAG("embedding_bag"),
    BAG("_embedding_bag"),
    BAG("_embedding_bag_forward_only"),
    WRITE("index_put", 3, index_put_work, "dcdc", 0, 0),
    WRITE("_index_put_impl", 3, index_put_work, "dcdc", 0, 0),
    WRITE("_unsafe_index_put", 3, index_put_work, "dcdc", 0, 0),
    SCATTER("scatter", 2, 0),
    SCATTER("scatter_add", 2, 1),
    SCATTER("scatter_reduce", 2, 1),
    SCATTER("index_add", 3, 1),
    SCATTER("index_reduce", 3, 1),
    SCATTER("index_copy", 3, 0),
    WRITE("index_fill", 4, index_fill_work, "dccd", 0, 0),
    WRITE("put", 3, scatter_work, "dcd", 1, 0),
    {"masked_scatter", .inputs = {3}, .shape = masked_scatter_shape, .work = scatter_work,
     .roles = "dbd"},
    WRITE("slice_scatter", 2, scatter_work, "ddc", 1, 0),
    WRITE("select_scatter", 2, scatter_work, "ddc", 1, 0),
    WRITE("diagonal_scatter", 2, scatter_work, "ddc", 1, 0),
    WRITE("as_strided_scatter", 2, scatter_work, "ddc", 1, 0),
    {0},
};
