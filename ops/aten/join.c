/* Copies that join, repeat, pad or rearrange tensors. */
#include "ops/aten/join.h"

#include "ops/aten/arguments.h"
#include "ops/aten/layout.h"
#include "ops/aten/promotion.h"
#include "ops/geometry.h"
#include "ops/records.h"
#include "ops/values.h"

typedef enum { CONCATENATE, STACK, HORIZONTAL, VERTICAL, COLUMNS, DEPTH } joining;

/* Brings a part to the rank that it is joined at, and finds the axis. */
static gcost_status raise_part(const gcost_node *node, gcost_shape *shape, int *axis,
                               gcost_error *err)
{
    const joining how = (joining)node->rules->variant;
    const gcost_dim one = gcost_exact(1);
    if (how == CONCATENATE || how == STACK) {
        GCOST_TRY(gcost_axis_argument(node, 1, "dim", 0, shape->rank + (how == STACK), axis, err));
        if (how == STACK)
            gcost_shape_insert(shape, *axis, one);
        return GCOST_OK;
    }
    const int rank = how == HORIZONTAL ? 1 : 2 + (how == DEPTH);
    while (shape->rank < rank)
        gcost_shape_insert(shape, how == COLUMNS || shape->rank == 2 ? shape->rank : 0, one);
    *axis = how == DEPTH ? 2 : how != VERTICAL && shape->rank > 1;
    return GCOST_OK;
}

/* cat() passes over a tensor of shape [0], whatever the rank of the others. */
static bool is_skipped(const gcost_node *node, const gcost_tensor *part)
{
    return node->rules->variant == CONCATENATE && part->shape->rank == 1 &&
           gcost_dim_is(part->shape->dim[0], 0);
}

gcost_status gcost_join_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *list = node->in[0];
    gcost_tensor *out = node->out[0];
    GCOST_TRY(gcost_need_tensors(list, err));
    if (list->item_count == 0)
        return GCOST_OK;
    gcost_set_type(out, gcost_result_type(list->items, list->item_count),
                   &GCOST_SHAPE(gcost_exact(0)));
    gcost_memory_format format = GCOST_PRESERVE_FORMAT;
    bool as_they_are = gcost_is_whole_list(list);
    int axis = -1;
    for (size_t i = 0; i < list->item_count; i++) {
        const gcost_tensor *item = list->items[i];
        if (is_skipped(node, item))
            continue;
        const bool first = axis < 0;
        gcost_shape raised = *item->shape;
        const gcost_shape joined = *out->shape;
        gcost_tensor part = {.name = "", .shape = &raised};
        GCOST_TRY(raise_part(node, &raised, &axis, err));
        gcost_tensor so_far = {.name = "", .shape = &joined};
        gcost_tensor *const pair[] = {&so_far, &part};
        GCOST_TRY(gcost_concat_shape(pair + first, 2 - first, axis, gcost_edit_shape(out), err));
        const gcost_memory_format suggested = gcost_suggested_format(item);
        format = first || format == suggested ? suggested : GCOST_CONTIGUOUS_FORMAT;
        as_they_are &= item->dtype == out->dtype && node->rules->variant <= STACK;
    }
    if (axis < 0)
        return GCOST_OK;
    if (!gcost_is_whole_list(list))
        gcost_edit_shape(out)->dim[axis] = gcost_mul(out->shape->dim[axis], list->length);
    if (node->rules->variant == CONCATENATE)
        gcost_set_format(node, out, format);
    if (as_they_are)
        gcost_concat_values(node, out, list->items, list->item_count, axis);
    return GCOST_OK;
}

/* repeat() and tile(). Counts and axes are aligned from the right. */
static gcost_status repeat_shape(gcost_node *node, gcost_error *err)
{
    const gcost_ints counts = gcost_ints_of(node->in[1]);
    gcost_tensor *out = node->out[0];
    if (counts.count < 0)
        return GCOST_OK;
    GCOST_TRY(gcost_same_shape(node, err));
    while (out->shape->rank < counts.count && !out->shape->too_deep)
        gcost_shape_insert(gcost_edit_shape(out), 0, gcost_exact(1));
    for (int i = 1; i <= counts.count && i <= out->shape->rank; i++) {
        gcost_dim *size = &gcost_edit_shape(out)->dim[out->shape->rank - i];
        *size = gcost_mul(*size, counts.at[counts.count - i]);
    }
    return GCOST_OK;
}

static void repeat_value(gcost_node *node)
{
    gcost_repeat_values(node, node->out[0], node->in[0]);
}

/* The length of `size` elements after each is repeated as `repeats` says. */
static gcost_dim repeated_length(const gcost_tensor *repeats, gcost_dim size)
{
    const gcost_dim count = gcost_shape_elements(repeats->shape);
    if (gcost_dim_is(count, 1) || (repeats->values && repeats->form == GCOST_FILL))
        return gcost_mul(size, gcost_as_dim(gcost_value_at(repeats, 0)));
    if (!gcost_is_exact(count) || count.size > GCOST_MAX_VALUES)
        return gcost_unknown();
    gcost_dim total = gcost_exact(0);
    for (int64_t i = 0; i < count.size; i++)
        total = gcost_add(total, gcost_as_dim(gcost_value_at(repeats, i)));
    return total;
}

/* With one operand, that is the repeats, and the result is the positions. */
static gcost_status interleave_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *in = node->in[0], *repeats = gcost_argument(node, 1, "repeats");
    gcost_shape shape = *in->shape;
    int axis = 0;
    if (gcost_argument(node, 2, "dim") && shape.rank > 0)
        GCOST_TRY(gcost_axis_argument(node, 2, "dim", 0, shape.rank, &axis, err));
    else
        shape = GCOST_SHAPE(gcost_elements(in));
    shape.dim[axis] = repeated_length(repeats ? repeats : in, shape.dim[axis]);
    if (gcost_argument(node, GCOST_KEYWORD, "output_size"))
        shape.dim[axis] = gcost_surer(shape.dim[axis],
                                      gcost_size_argument(node, GCOST_KEYWORD, "output_size", 0));
    gcost_set_type(node->out[0], in->dtype, &shape);
    return GCOST_OK;
}

static void interleave_value(gcost_node *node)
{
    const gcost_tensor *in = node->in[0], *repeats = gcost_argument(node, 1, "repeats");
    if (!repeats || !in->values || node->out[0]->shape->rank != 1)
        return;
    int64_t count = 0, next = 0;
    gcost_scalar *values = gcost_new_values(node, node->out[0], &count);
    const bool same = gcost_dim_is(gcost_shape_elements(repeats->shape), 1);
    for (int64_t i = 0; next < count && i < GCOST_MAX_VALUES; i++) {
        const gcost_dim times = gcost_as_dim(gcost_value_at(repeats, same ? 0 : i));
        if (!gcost_is_exact(times))
            return;
        for (int64_t j = 0; j < times.size && next < count; j++)
            values[next++] = gcost_value_at(in, i);
    }
}

/* Pairs of amounts, starting from the last axis. A negative one crops. */
static gcost_status pad_shape(gcost_node *node, gcost_error *err)
{
    const gcost_ints pads = gcost_ints_of(node->in[1]);
    gcost_tensor *out = node->out[0];
    GCOST_TRY(gcost_same_shape(node, err));
    if (pads.count % 2 > 0 || pads.count > 2 * out->shape->rank)
        return gcost_bad_model(err, "%d pads do not fit the input %s", pads.count,
                               gcost_shape_text(out->shape).text);
    if (pads.count < 0)
        *gcost_edit_shape(out) = gcost_shape_of_rank(out->shape->rank);
    for (int i = 0; i < pads.count; i++) {
        gcost_dim *size = &gcost_edit_shape(out)->dim[out->shape->rank - 1 - i / 2];
        *size = gcost_add(*size, pads.at[i]);
    }
    gcost_set_format(node, out, gcost_suggested_format(node->in[0]));
    return GCOST_OK;
}

/* Padding a vector with a constant is how offsets are made from lengths. */
static void pad_value(gcost_node *node)
{
    const gcost_tensor *in = node->in[0], *mode = gcost_argument(node, 2, "mode");
    const gcost_dim before = gcost_as_dim(gcost_list_at(node->in[1], 0));
    const bool has_mode = gcost_is_kind(mode, GCOST_TEXT);
    if (!in->values || in->shape->rank != 1 || !gcost_is_exact(in->shape->dim[0]) ||
        !gcost_is_exact(before) || before.size < 0 ||
        (has_mode && !gcost_text_argument_is(node, 2, "mode", "constant")))
        return;
    const gcost_scalar border = gcost_scalar_cast(
        gcost_scalar_argument(node, 2 + has_mode, "value", gcost_integer(0)), in->dtype);
    int64_t count = 0;
    gcost_scalar *values = gcost_new_values(node, node->out[0], &count);
    for (int64_t i = 0; i < count; i++) {
        const int64_t source = i - before.size;
        values[i] =
            source >= 0 && source < in->shape->dim[0].size ? gcost_value_at(in, source) : border;
    }
}

/* The output is filled, and then the input is copied into it. */
static void pad_work(gcost_node *node)
{
    const gcost_tensor *mode = gcost_argument(node, 2, "mode");
    if (!gcost_is_kind(mode, GCOST_TEXT) || gcost_text_argument_is(node, 2, "mode", "constant"))
        gcost_add_map(node, gcost_elements(node->out[0]), 0, 0, 0);
    gcost_copy_work(node);
}

/* One kernel for each axis that is rolled. */
static void roll_work(gcost_node *node)
{
    const int shifts = gcost_ints_of(node->in[1]).count;
    gcost_stage_as(node, node->in[0], GCOST_CONTIGUOUS_FORMAT);
    for (int i = 0; i == 0 || i < shifts; i++)
        gcost_copy_work(node);
}

static gcost_status rot90_shape(gcost_node *node, gcost_error *err)
{
    int64_t turns = 0, plane[2] = {0, 1};
    int first = 0, second = 0;
    const gcost_shape *in = node->in[0]->shape;
    GCOST_TRY(gcost_setting(node, 1, "k", 1, &turns, err));
    GCOST_TRY(gcost_settings(node, 2, "dims", 2, plane, err));
    GCOST_TRY(gcost_axis(plane[0], in->rank, &first, err));
    GCOST_TRY(gcost_axis(plane[1], in->rank, &second, err));
    GCOST_TRY(gcost_same_shape(node, err));
    if (turns % 2) {
        gcost_edit_shape(node->out[0])->dim[first] = in->dim[second];
        gcost_edit_shape(node->out[0])->dim[second] = in->dim[first];
    }
    return GCOST_OK;
}

enum { TO_SPACE, TO_CHANNELS };

static gcost_status pixel_shuffle_shape(gcost_node *node, gcost_error *err)
{
    gcost_tensor *out = node->out[0];
    int64_t factor = 0;
    GCOST_TRY(gcost_need_rank(node->in[0], 3, GCOST_MAX_RANK, "the input", err));
    GCOST_TRY(gcost_setting(node, 1, "factor", 1, &factor, err));
    GCOST_TRY(gcost_same_shape(node, err));
    if (factor < 1)
        return gcost_bad_model(err, "the factor must be positive");
    gcost_dim *channels = &gcost_edit_shape(out)->dim[out->shape->rank - 3];
    for (int i = 1; i <= 2; i++) {
        gcost_dim *from = node->rules->variant == TO_SPACE ? channels : channels + i;
        gcost_dim *to = node->rules->variant == TO_SPACE ? channels + i : channels;
        if (gcost_is_exact(*from) && from->size % factor)
            return gcost_bad_model(err, "the factor does not divide the input %s",
                                   gcost_shape_text(node->in[0]->shape).text);
        *from = gcost_over(*from, factor);
        *to = gcost_times(*to, factor);
    }
    gcost_set_format(node, out, gcost_suggested_format(node->in[0]));
    return GCOST_OK;
}

static gcost_status same_format_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_same_shape(node, err));
    gcost_set_format(node, node->out[0], gcost_suggested_format(node->in[0]));
    return GCOST_OK;
}

enum { BLOCKS, COMBINATIONS };

/* block_diag() lays matrices corner to corner; cartesian_prod() has a row for each way to pick an
 * element from every vector. */
static gcost_status combine_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *list = node->in[0];
    GCOST_TRY(gcost_need_tensors(list, err));
    if (!gcost_is_whole_list(list))
        return GCOST_OK;
    const bool blocks = node->rules->variant == BLOCKS;
    gcost_dim rows = gcost_exact(!blocks), columns = blocks ? gcost_exact(0) : list->length;
    for (size_t i = 0; i < list->item_count; i++) {
        const gcost_shape *part = list->items[i]->shape;
        const int last = part->rank - 1;
        if (blocks) {
            rows = gcost_add(rows, gcost_shape_product(part, 0, last));
            columns = gcost_add(columns, last < 0 ? gcost_exact(1) : part->dim[last]);
        } else {
            rows = gcost_mul(rows, gcost_shape_elements(part));
        }
    }
    gcost_set_type(node->out[0], gcost_result_type(list->items, list->item_count),
                   blocks || list->item_count > 1 ? &GCOST_SHAPE(rows, columns)
                                                  : &GCOST_SHAPE(rows));
    return GCOST_OK;
}

static gcost_status diagonal_extent(const gcost_node *node, gcost_dim *distance, gcost_error *err)
{
    int64_t offset = 0;
    GCOST_TRY(gcost_setting(node, 1, "offset", 0, &offset, err));
    *distance = gcost_times(gcost_exact(offset), offset < 0 ? -1 : 1);
    return GCOST_OK;
}

/* The last axis becomes a diagonal of two new ones. */
static gcost_status diag_embed_shape(gcost_node *node, gcost_error *err)
{
    gcost_shape shape = *node->in[0]->shape;
    gcost_dim distance;
    int first = 0, second = 0;
    GCOST_TRY(gcost_need_rank(node->in[0], 1, GCOST_MAX_RANK, "the input", err));
    GCOST_TRY(diagonal_extent(node, &distance, err));
    GCOST_TRY(gcost_axis_argument(node, 2, "dim1", -2, shape.rank + 1, &first, err));
    GCOST_TRY(gcost_axis_argument(node, 3, "dim2", -1, shape.rank + 1, &second, err));
    const gcost_dim side = gcost_add(gcost_dim_at(&shape, -1), distance);
    gcost_shape_remove(&shape, shape.rank - 1);
    gcost_shape_insert(&shape, first < second ? first : second, side);
    gcost_shape_insert(&shape, first < second ? second : first, side);
    gcost_set_type(node->out[0], node->in[0]->dtype, &shape);
    return GCOST_OK;
}

static gcost_status diag_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    if (in->rank != 2)
        return diag_embed_shape(node, err);
    gcost_dim distance;
    GCOST_TRY(diagonal_extent(node, &distance, err));
    const int shifted = gcost_size_argument(node, 1, "offset", 0).size > 0;
    const gcost_dim left = gcost_max(gcost_sub(in->dim[shifted], distance), gcost_exact(0));
    gcost_set_type(node->out[0], node->in[0]->dtype,
                   &GCOST_SHAPE(gcost_min(left, in->dim[!shifted])));
    return GCOST_OK;
}

#define JOIN(op, how)                                                                              \
    {                                                                                              \
        op, .inputs = {1}, .shape = gcost_join_shape, .work = gcost_copy_work, .roles = "dc",      \
            .variant = (how), .traits = GCOST_CONCAT                                               \
    }
#define COPY(op, arity, rule, values)                                                              \
    {                                                                                              \
        op, .inputs = {arity}, .shape = (rule), .value = (values), .work = gcost_copy_work,        \
            .roles = "dc"                                                                          \
    }
#define PAD(op)                                                                                    \
    {                                                                                              \
        op, .inputs = {2}, .shape = pad_shape, .value = pad_value, .work = pad_work, .roles = "dc" \
    }
#define SHUFFLE(op, rule, direction)                                                               \
    {                                                                                              \
        op, .inputs = {2}, .shape = (rule), .work = gcost_copy_work, .roles = "dc",                \
            .variant = (direction), .traits = GCOST_PERMUTE                                        \
    }

const gcost_op gcost_aten_join_ops[] = {
    JOIN("cat", CONCATENATE),
    JOIN("concat", CONCATENATE),
    JOIN("concatenate", CONCATENATE),
    JOIN("stack", STACK),
    JOIN("hstack", HORIZONTAL),
    JOIN("vstack", VERTICAL),
    JOIN("row_stack", VERTICAL),
    JOIN("column_stack", COLUMNS),
    JOIN("dstack", DEPTH),
    COPY("repeat", 2, repeat_shape, repeat_value),
    COPY("tile", 2, repeat_shape, repeat_value),
    COPY("repeat_interleave", 1, interleave_shape, interleave_value),
    PAD("pad"),
    PAD("constant_pad_nd"),
    COPY("reflection_pad1d", 2, pad_shape, NULL),
    COPY("reflection_pad2d", 2, pad_shape, NULL),
    COPY("reflection_pad3d", 2, pad_shape, NULL),
    COPY("replication_pad1d", 2, pad_shape, NULL),
    COPY("replication_pad2d", 2, pad_shape, NULL),
    COPY("replication_pad3d", 2, pad_shape, NULL),
    COPY("_pad_circular", 2, pad_shape, NULL),
    {"roll", .inputs = {2}, .shape = gcost_same_shape, .work = roll_work, .roles = "dc"},
    COPY("flip", 2, gcost_like_input, NULL),
    COPY("fliplr", 1, gcost_like_input, NULL),
    COPY("flipud", 1, gcost_like_input, NULL),
    COPY("rot90", 1, rot90_shape, NULL),
    COPY("tril", 1, gcost_same_shape, NULL),
    COPY("triu", 1, gcost_same_shape, NULL),
    COPY("fill_diagonal", 2, gcost_like_input, NULL),
    COPY("fft_fftshift", 1, gcost_same_shape, NULL),
    COPY("fft_ifftshift", 1, gcost_same_shape, NULL),
    COPY("diag_embed", 1, diag_embed_shape, NULL),
    {"block_diag", .inputs = {1}, .shape = combine_shape, .work = gcost_copy_work,
     .variant = BLOCKS},
    {"cartesian_prod", .inputs = {1}, .shape = combine_shape, .work = gcost_copy_work,
     .variant = COMBINATIONS},
    COPY("diag", 1, diag_shape, NULL),
    SHUFFLE("pixel_shuffle", pixel_shuffle_shape, TO_SPACE),
    SHUFFLE("pixel_unshuffle", pixel_shuffle_shape, TO_CHANNELS),
    SHUFFLE("channel_shuffle", same_format_shape, 0),
    SHUFFLE("native_channel_shuffle", same_format_shape, 0),
    {0},
};
