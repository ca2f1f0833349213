/* Sequences of tensors, and optional values. */
#include "ops/onnx/families.h"

/* What follows an operator that we have no rules for may be a sequence without our knowing. */
static bool is_tracked(const gcost_tensor *list)
{
    return list->kind == GCOST_SEQUENCE && gcost_is_exact(list->length);
}

/* Widens `typical` so that it also describes `item`. */
static void widen(gcost_tensor *typical, const gcost_tensor *item)
{
    if (typical->shape->rank != item->shape->rank)
        *gcost_edit_shape(typical) = gcost_shape_of_rank(GCOST_NO_RANK);
    for (int i = 0; i < typical->shape->rank; i++)
        gcost_edit_shape(typical)->dim[i] =
            gcost_either(typical->shape->dim[i], item->shape->dim[i]);
}

/* Gives `out` what is true of every item of `list`, and of `extra` if there is one. */
static void describe_any_item(gcost_tensor *out, const gcost_tensor *list,
                              const gcost_tensor *extra)
{
    if (list->item_count == 0 && !(extra && is_tracked(list)))
        return;
    const gcost_tensor *first = extra ? extra : list->items[0];
    gcost_set_type(out, first->dtype, first->shape);
    for (size_t i = 0; i < list->item_count; i++)
        widen(out, list->items[i]);
}

/* A list of `length` items, each like any of those in `list`, or like `extra`. */
static gcost_status set_uniform_list(gcost_node *node, gcost_dim length, const gcost_tensor *list,
                                     const gcost_tensor *extra, gcost_error *err)
{
    gcost_shape shape = gcost_shape_of_rank(GCOST_NO_RANK);
    gcost_tensor *out = node->out[0], typical = {.shape = &shape};
    describe_any_item(&typical, list, extra);
    GCOST_TRY(gcost_set_list(node, out, gcost_is_exact(length) ? length.size : 1, err));
    out->length = length;
    for (size_t i = 0; i < out->item_count; i++)
        gcost_set_type(out->items[i], typical.dtype, typical.shape);
    return GCOST_OK;
}

static gcost_dim length_of(const gcost_tensor *list)
{
    return list->kind == GCOST_SEQUENCE ? list->length : gcost_unknown();
}

/* Makes a position count from the front, and unknown unless the list is tracked. `past_end` allows
 * the place after the last item. */
static gcost_status find_position(const gcost_tensor *list, gcost_dim *position, bool past_end,
                                  gcost_error *err)
{
    if (!is_tracked(list) || !gcost_is_exact(*position)) {
        *position = gcost_unknown();
        return GCOST_OK;
    }
    const int64_t length = list->length.size;
    if (position->size < -length || position->size >= length + past_end)
        return gcost_bad_model(err, "position %" PRId64 " is outside a sequence of %" PRId64,
                               position->size, length);
    position->size += position->size < 0 ? length : 0;
    return GCOST_OK;
}

static gcost_status need_item(const gcost_tensor *item, gcost_error *err)
{
    return item->kind == GCOST_SEQUENCE ? gcost_bad_model(err, "a sequence cannot hold another")
                                        : GCOST_OK;
}

static gcost_status construct_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_onnx_need_all(node, err));
    for (size_t i = 0; i < node->in_count; i++)
        GCOST_TRY(need_item(node->in[i], err));
    return gcost_splice_list(node, node->out[0], NULL, 0, 0, node->in, node->in_count, err);
}

static gcost_status insert_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *list = node->in[0];
    gcost_dim position = gcost_onnx_int(node, 2, length_of(list));
    GCOST_TRY(need_item(node->in[1], err));
    GCOST_TRY(find_position(list, &position, true, err));
    if (!gcost_is_exact(position))
        return set_uniform_list(node, gcost_plus(length_of(list), 1), list, node->in[1], err);
    return gcost_splice_list(node, node->out[0], list, (size_t)position.size, 0, &node->in[1], 1,
                             err);
}

static gcost_status erase_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *list = node->in[0];
    gcost_dim position = gcost_onnx_int(node, 1, gcost_exact(-1));
    GCOST_TRY(find_position(list, &position, false, err));
    if (!gcost_is_exact(position))
        return set_uniform_list(node, gcost_plus(length_of(list), -1), list, NULL, err);
    return gcost_splice_list(node, node->out[0], list, (size_t)position.size, 1, NULL, 0, err);
}

static gcost_status at_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *list = node->in[0];
    gcost_tensor *out = node->out[0];
    gcost_dim position = gcost_onnx_int(node, 1, gcost_unknown());
    GCOST_TRY(find_position(list, &position, false, err));
    if (gcost_is_exact(position)) {
        gcost_forward(out, list->items[position.size]);
        return GCOST_OK;
    }
    describe_any_item(out, list, NULL);
    for (size_t i = 0; i < list->item_count; i++)
        gcost_add_result(node, list->items[i]);
    return GCOST_OK;
}

/* An item whose place is known is a view. */
static void at_work(gcost_node *node)
{
    if (!node->out[0]->base)
        gcost_copy_work(node);
}

static gcost_status length_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_set_type(node->out[0], GCOST_INT64, &(gcost_shape){0});
    return GCOST_OK;
}

static void length_values(gcost_node *node)
{
    gcost_fill_values(node, node->out[0], gcost_scalar_from_dim(length_of(node->in[0])));
}

/* Input 1 lists the parts' sizes, or is one size for all but a shorter last part. Without it each
 * part has size 1. Such parts lose that axis unless `keepdims`; the standard's text has that only
 * without input 1, but PyTorch's unbind and ONNX Runtime have it for a size of 1 too. */
static gcost_status split_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *in = node->in[0], *split = gcost_input(node, 1);
    int axis = 0;
    GCOST_TRY(gcost_onnx_axis(node, 0, in->shape->rank, &axis, err));
    const bool listed = split && split->shape->rank > 0;
    const gcost_dim whole = in->shape->dim[axis], step = gcost_onnx_int(node, 1, gcost_exact(1));
    if (!listed && gcost_is_exact(step) && step.size <= 0)
        return gcost_bad_model(err, "cannot split into parts of %" PRId64, step.size);
    gcost_dim count = listed ? gcost_list_length(split) : gcost_ceil_div(whole, step);
    if (!listed && !gcost_is_exact(step))
        count = gcost_at_most(whole);

    gcost_tensor *out = node->out[0];
    GCOST_TRY(gcost_set_list(node, out, gcost_is_exact(count) ? count.size : 1, err));
    out->length = count;
    int64_t strides[GCOST_MAX_RANK] = {0};
    gcost_contiguous_strides(in->shape, strides);
    gcost_dim used = gcost_is_exact(count) ? gcost_exact(0) : gcost_unknown();
    for (size_t i = 0; i < out->item_count; i++) {
        gcost_dim size = step;
        if (listed)
            size = gcost_is_exact(count) ? gcost_as_dim(gcost_list_at(split, (int64_t)i))
                                         : gcost_unknown();
        else if (!gcost_dim_is(step, 1))
            size = gcost_min(step, gcost_sub(whole, used));
        gcost_tensor *part = out->items[i];
        gcost_set_type(part, in->dtype, in->shape);
        gcost_edit_shape(part)->dim[axis] = gcost_is_known(size) ? size : gcost_at_most(whole);
        const gcost_dim end = gcost_add(used, size);
        if (gcost_is_exact(end) &&
            (size.size < 0 || (gcost_is_exact(whole) && end.size > whole.size)))
            return gcost_bad_model(err, "the parts do not fit axis %d of %s", axis,
                                   gcost_shape_text(in->shape).text);
        if (gcost_is_exact(end) && gcost_onnx_has_values(in) && out->item_count <= GCOST_MAX_VALUES)
            gcost_strided_values(node, part, in, gcost_times(used, strides[axis]).size, strides);
        if (!listed && gcost_dim_is(step, 1) && !gcost_attr_int(node, "keepdims", 1))
            gcost_shape_remove(gcost_edit_shape(part), axis);
        used = end;
    }
    return gcost_need_equal(used, whole, "the sizes of the parts and of the axis", err);
}

static void split_work(gcost_node *node)
{
    gcost_work *work = gcost_add_work(node, GCOST_WORK_COPY);
    work->read = work->written = gcost_elements(node->in[0]);
}

static gcost_status concat_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *list = node->in[0];
    gcost_tensor *out = node->out[0];
    if (gcost_dim_is(length_of(list), 0))
        return gcost_bad_model(err, "the sequence is empty");
    describe_any_item(out, list, NULL);
    if (list->item_count == 0)
        return GCOST_OK;
    const bool stacks = gcost_attr_int(node, "new_axis", 0);
    if (out->shape->rank == GCOST_NO_RANK)
        return gcost_bad_model(err, "the items differ in rank");
    int axis = 0;
    GCOST_TRY(gcost_onnx_axis(node, 0, out->shape->rank + stacks, &axis, err));
    if (stacks)
        gcost_shape_insert(gcost_edit_shape(out), axis, list->length);
    else if (is_tracked(list))
        return gcost_concat_shape(list->items, list->item_count, axis, gcost_edit_shape(out), err);
    else
        gcost_edit_shape(out)->dim[axis] = gcost_mul(out->shape->dim[axis], list->length);
    return GCOST_OK;
}

static void concat_values(gcost_node *node)
{
    const gcost_tensor *list = node->in[0];
    int axis = 0;
    if (is_tracked(list) &&
        gcost_onnx_axis(node, 0, node->out[0]->shape->rank, &axis, NULL) == GCOST_OK)
        gcost_concat_values(node, node->out[0], list->items, list->item_count, axis);
}

/* An optional that holds something is that thing. */
static gcost_status optional_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    if (gcost_input(node, 0))
        gcost_forward(node->out[0], node->in[0]);
    else
        node->out[0]->kind = GCOST_NONE;
    return GCOST_OK;
}

static gcost_status has_element_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_set_type(node->out[0], GCOST_BOOL, &(gcost_shape){0});
    return GCOST_OK;
}

/* A value of which nothing is known may yet be empty. */
static void has_element_values(gcost_node *node)
{
    const gcost_tensor *in = gcost_input(node, 0);
    if (!in || in->kind == GCOST_SEQUENCE || in->dtype != GCOST_NO_DTYPE)
        gcost_fill_values(node, node->out[0], gcost_integer(in != NULL));
}

const gcost_op gcost_onnx_sequence_ops[] = {
    {.name = "SequenceEmpty", .shape = construct_shape},
    {.name = "SequenceConstruct",
     .inputs = {1, GCOST_MANY},
     .shape = construct_shape,
     .flags = GCOST_ANY_RANK},
    {.name = "SequenceInsert",
     .inputs = {2, 3},
     .shape = insert_shape,
     .roles = "ddc",
     .flags = GCOST_ANY_RANK},
    {.name = "SequenceErase",
     .inputs = {1, 2},
     .shape = erase_shape,
     .roles = "dc",
     .flags = GCOST_ANY_RANK},
    {.name = "SequenceAt",
     .inputs = {2, 2},
     .shape = at_shape,
     .work = at_work,
     .roles = "-c",
     .flags = GCOST_ANY_RANK},
    {.name = "SequenceLength",
     .inputs = {1, 1},
     .shape = length_shape,
     .value = length_values,
     .roles = "s",
     .flags = GCOST_ANY_RANK},
    {.name = "SplitToSequence",
     .inputs = {1, 2},
     .shape = split_shape,
     .work = split_work,
     .roles = "dc"},
    {.name = "ConcatFromSequence",
     .inputs = {1, 1},
     .shape = concat_shape,
     .value = concat_values,
     .work = gcost_copy_work,
     .traits = GCOST_CONCAT},
    {.name = "Optional", .inputs = {0, 1}, .shape = optional_shape, .flags = GCOST_ANY_RANK},
    {.name = "OptionalGetElement",
     .inputs = {1, 1},
     .shape = optional_shape,
     .flags = GCOST_ANY_RANK},
    {.name = "OptionalHasElement",
     .inputs = {0, 1},
     .shape = has_element_shape,
     .value = has_element_values,
     .roles = "s",
     .flags = GCOST_ANY_RANK},
    {0},
};
