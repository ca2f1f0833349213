/* Python's lists. An operator that changes a list returns the new one. */
#include "ops/aten/arguments.h"
#include "ops/aten/python.h"
#include "ops/aten/view.h"
#include "ops/values.h"

#include <inttypes.h>
#include <stdlib.h>

/* Makes `out` a new value that is only known to be of the same kind, type and rank as `like`. */
static void resemble(gcost_tensor *out, const gcost_tensor *like)
{
    out->kind = like->kind;
    out->dtype = like->dtype;
    *gcost_edit_shape(out) = *like->shape;
}

/* Widens `typical` so that it describes the items of `list` too. */
static void cover_items(gcost_tensor *typical, const gcost_tensor *list)
{
    for (size_t i = 0; list && i < list->item_count; i++) {
        const gcost_tensor *item = list->items[i];
        if (item->dtype != typical->dtype)
            typical->dtype = GCOST_NO_DTYPE;
        if (item->shape->rank != typical->shape->rank)
            *gcost_edit_shape(typical) = gcost_shape_of_rank(GCOST_NO_RANK);
        for (int axis = 0; axis < typical->shape->rank; axis++)
            gcost_edit_shape(typical)->dim[axis] =
                gcost_either(typical->shape->dim[axis], item->shape->dim[axis]);
    }
    if (list && !list->item_count && !gcost_dim_is(list->length, 0))
        *gcost_edit_shape(typical) = gcost_shape_of_rank(GCOST_NO_RANK);
}

/* A list of `length` items drawn from `a` and `b`, when it is not known which goes where. */
static gcost_status mixed_list(gcost_node *node, gcost_dim length, const gcost_tensor *a,
                               const gcost_tensor *b, gcost_error *err)
{
    gcost_tensor *out = node->out[0];
    const gcost_tensor *source = a->item_count || !b ? a : b;
    GCOST_TRY(gcost_set_list(node, out, source->item_count > 0, err));
    out->length = gcost_at_most(length);
    if (source->item_count) {
        resemble(out->items[0], source->items[0]);
        cover_items(out->items[0], a);
        cover_items(out->items[0], b);
    }
    return GCOST_OK;
}

static gcost_status need_list(const gcost_tensor *operand, gcost_error *err)
{
    return gcost_is_kind(operand, GCOST_SEQUENCE) ? GCOST_OK : gcost_bad_model(err, "needs a list");
}

/* Whether input 0 is the result of an operator that we know nothing of. */
static bool is_opaque(const gcost_node *node)
{
    return node->in[0]->kind == GCOST_TENSOR && node->in[0]->shape->rank < 0;
}

/* Sets *position to the item that argument 1 names, or to -1 if that is not known. */
static gcost_status find_position(const gcost_node *node, int64_t *position, gcost_error *err)
{
    const gcost_tensor *list = node->in[0];
    const gcost_dim index = gcost_size_argument(node, 1, "idx", -1);
    const int64_t count = (int64_t)list->item_count;
    *position = -1;
    GCOST_TRY(need_list(list, err));
    if (!gcost_is_whole_list(list) || !gcost_is_exact(index))
        return GCOST_OK;
    if (index.size < -count || index.size >= count)
        return gcost_bad_model(err, "index %" PRId64 " is out of range for a list of %" PRId64,
                               index.size, count);
    *position = index.size < 0 ? index.size + count : index.size;
    return GCOST_OK;
}

gcost_status gcost_list_item(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *list = node->in[0];
    int64_t position = 0;
    if (is_opaque(node))
        return GCOST_OK;
    GCOST_TRY(find_position(node, &position, err));
    if (position >= 0) {
        gcost_forward(node->out[0], list->items[position]);
    } else if (list->item_count) {
        resemble(node->out[0], list->items[0]);
        cover_items(node->out[0], list);
    }
    return GCOST_OK;
}

static gcost_status extend(gcost_node *node, const gcost_tensor *list, const gcost_tensor *more,
                           gcost_error *err)
{
    if (list->kind != GCOST_SEQUENCE || more->kind != GCOST_SEQUENCE)
        return GCOST_OK;
    if (!gcost_is_whole_list(list) || !gcost_is_whole_list(more))
        return mixed_list(node, gcost_add(list->length, more->length), list, more, err);
    return gcost_splice_list(node, node->out[0], list, list->item_count, 0, more->items,
                             more->item_count, err);
}

gcost_status gcost_join_lists(gcost_node *node, gcost_error *err)
{
    return extend(node, node->in[0], node->in[1], err);
}

/* The last operand, which may be None, as a list of one. */
static gcost_tensor last_operand(gcost_node *node)
{
    return (gcost_tensor){.kind = GCOST_SEQUENCE,
                          .shape = &gcost_scalar_shape,
                          .items = &node->in[node->in_count - 1],
                          .item_count = 1,
                          .length = gcost_exact(1)};
}

static gcost_status need_operands(const gcost_node *node, size_t count, gcost_error *err)
{
    if (node->in_count != count || !node->in[count - 1])
        return gcost_bad_model(err, "needs %zu operands", count);
    return GCOST_OK;
}

static gcost_status append_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(need_operands(node, 2, err));
    const gcost_tensor added = last_operand(node);
    return extend(node, node->in[0], &added, err);
}

static gcost_status insert_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(need_operands(node, 3, err));
    const gcost_tensor *list = node->in[0], added = last_operand(node);
    const gcost_dim index = gcost_size_argument(node, 1, "idx", 0);
    if (list->kind != GCOST_SEQUENCE)
        return GCOST_OK;
    if (!gcost_is_whole_list(list) || !gcost_is_exact(index))
        return mixed_list(node, gcost_plus(list->length, 1), list, &added, err);
    const gcost_dim before =
        gcost_slice_axis(list->length, gcost_exact(0), index, gcost_exact(1)).count;
    return gcost_splice_list(node, node->out[0], list, (size_t)before.size, 0, added.items, 1, err);
}

static gcost_status set_item_shape(gcost_node *node, gcost_error *err)
{
    int64_t position = 0;
    GCOST_TRY(need_operands(node, 3, err));
    if (is_opaque(node))
        return GCOST_OK;
    const gcost_tensor *list = node->in[0], added = last_operand(node);
    GCOST_TRY(find_position(node, &position, err));
    if (position < 0)
        return mixed_list(node, list->length, list, &added, err);
    return gcost_splice_list(node, node->out[0], list, (size_t)position, 1, added.items, 1, err);
}

static gcost_status delete_shape(gcost_node *node, gcost_error *err)
{
    int64_t position = 0;
    if (is_opaque(node))
        return GCOST_OK;
    GCOST_TRY(find_position(node, &position, err));
    if (position < 0)
        return mixed_list(node, gcost_plus(node->in[0]->length, -1), node->in[0], NULL, err);
    return gcost_splice_list(node, node->out[0], node->in[0], (size_t)position, 1, NULL, 0, err);
}

/* `count` items of `list`, from `first` and `step` apart, wrapping round at its end. */
static gcost_status pick(gcost_node *node, const gcost_tensor *list, gcost_dim first,
                         gcost_dim step, gcost_dim count, gcost_error *err)
{
    if (!gcost_is_whole_list(list) || !gcost_is_exact(first) || !gcost_is_exact(count))
        return mixed_list(node, count, list, NULL, err);
    GCOST_TRY(gcost_set_list(node, node->out[0], count.size, err));
    for (int64_t i = 0; list->item_count && i < count.size; i++)
        node->out[0]->items[i] =
            list->items[(size_t)(first.size + i * step.size) % list->item_count];
    return GCOST_OK;
}

gcost_status gcost_repeat_list(gcost_node *node, gcost_error *err)
{
    const bool list_first = node->in[0]->kind == GCOST_SEQUENCE;
    const gcost_tensor *list = node->in[!list_first];
    const gcost_dim times =
        gcost_max(gcost_as_dim(gcost_value_at(node->in[list_first], 0)), gcost_exact(0));
    return pick(node, list, gcost_exact(0), gcost_exact(1), gcost_mul(list->length, times), err);
}

gcost_status gcost_slice_list(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *list = node->in[0];
    if (list->kind != GCOST_SEQUENCE) {
        resemble(node->out[0], list);
        return GCOST_OK;
    }
    const gcost_dim step = gcost_size_argument(node, 3, "step", 1);
    const bool backwards = step.size < 0;
    if (gcost_dim_is(step, 0))
        return gcost_bad_model(err, "the step must not be zero");
    const gcost_span span = gcost_slice_axis(
        list->length, gcost_size_argument(node, 1, "start", backwards ? -1 : 0),
        gcost_size_argument(node, 2, "end", backwards ? -INT64_MAX : INT64_MAX), step);
    return pick(node, list, span.first, step, span.count, err);
}

static gcost_status reverse_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *list = node->in[0];
    if (list->kind != GCOST_SEQUENCE)
        return GCOST_OK;
    return pick(node, list, gcost_plus(list->length, -1), gcost_exact(-1), list->length, err);
}

static gcost_status same_list_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_forward(node->out[0], node->in[0]);
    return GCOST_OK;
}

/* How many items equal argument 1, and the position of the first. */
static void search(const gcost_node *node, gcost_scalar *count, gcost_scalar *first)
{
    const gcost_tensor *list = node->in[0];
    *count = gcost_is_whole_list(list) ? gcost_integer(0) : (gcost_scalar){0};
    *first = (gcost_scalar){0};
    for (size_t i = gcost_is_whole_list(list) ? list->item_count : 0; i-- > 0;) {
        const gcost_scalar equal = gcost_python_equal(list->items[i], node->in[1]);
        *count = gcost_apply(GCOST_FN_ADD, *count, equal, GCOST_INT64);
        *first = gcost_choose(equal, gcost_integer((int64_t)i), *first);
    }
}

enum { PRESENCE, COUNT };

static gcost_status count_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_scalar count, first;
    search(node, &count, &first);
    if (node->rules->variant == COUNT)
        gcost_set_number(node, node->out[0], count, GCOST_INT64);
    else
        gcost_set_number(node, node->out[0],
                         gcost_scalar_is_exact(first) ? gcost_integer(1)
                                                      : gcost_scalar_cast(count, GCOST_BOOL),
                         GCOST_BOOL);
    return GCOST_OK;
}

void gcost_list_index(gcost_node *node)
{
    gcost_scalar count, first;
    search(node, &count, &first);
    gcost_set_number(node, node->out[0], first, GCOST_INT64);
}

static int by_value(const void *a, const void *b)
{
    const double x = gcost_as_real(gcost_value_at(*(gcost_tensor *const *)a, 0));
    const double y = gcost_as_real(gcost_value_at(*(gcost_tensor *const *)b, 0));
    return (x > y) - (x < y);
}

static int by_value_falling(const void *a, const void *b)
{
    return -by_value(a, b);
}

/* The order is known only if the items are known numbers, and not too many. */
gcost_status gcost_sort_list(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *list = node->in[0];
    if (list->kind != GCOST_SEQUENCE)
        return GCOST_OK;
    bool known = gcost_is_whole_list(list) && list->item_count <= GCOST_MAX_VALUES;
    for (size_t i = 0; known && i < list->item_count; i++)
        known = gcost_scalar_is_exact(gcost_value_at(list->items[i], 0));
    if (!known)
        return mixed_list(node, list->length, list, NULL, err);
    GCOST_TRY(pick(node, list, gcost_exact(0), gcost_exact(1), list->length, err));
    gcost_tensor **items = node->out[0]->items;
    qsort(items, list->item_count, sizeof(gcost_tensor *),
          gcost_flag_argument(node, 1, "reverse", false) ? by_value_falling : by_value);
    return GCOST_OK;
}

/* Of a scalar or a vector. A longer list's items, and a deeper one, are left unknown. */
static gcost_status tolist_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *in = node->in[0];
    gcost_tensor *out = node->out[0];
    const gcost_dtype dtype = gcost_dtype_is_float(in->dtype) ? GCOST_FLOAT64 : GCOST_INT64;
    if (in->shape->rank == 0)
        gcost_set_number(node, out, gcost_value_at(in, 0), dtype);
    if (in->shape->rank != 1)
        return GCOST_OK;
    const gcost_dim length = in->shape->dim[0];
    const bool whole = gcost_is_exact(length) && length.size <= GCOST_MAX_VALUES;
    GCOST_TRY(gcost_set_list(node, out, whole ? length.size : 1, err));
    out->length = whole ? length : gcost_at_most(length);
    for (size_t i = 0; i < out->item_count; i++)
        gcost_set_number(node, out->items[i],
                         whole ? gcost_value_at(in, (int64_t)i) : (gcost_scalar){0}, dtype);
    return GCOST_OK;
}

#define LIST(op, arity, rule, uses)                                                                \
    {                                                                                              \
        op, .inputs = {arity}, .shape = (rule), .roles = (uses),                                   \
            .flags = GCOST_ANY_RANK | GCOST_RETURNS_LIST                                           \
    }
#define ITEM(op, rule)                                                                             \
    {                                                                                              \
        op, .inputs = {2}, .shape = (rule), .roles = "dc", .flags = GCOST_ANY_RANK                 \
    }

const gcost_op gcost_aten_list_ops[] = {
    ITEM("__getitem__", gcost_list_item),
    ITEM("__contains__", count_shape),
    {"count", .inputs = {2}, .shape = count_shape, .flags = GCOST_ANY_RANK, .variant = COUNT},
    LIST("sorted", 1, gcost_sort_list, "d"),
    LIST("list", 1, same_list_shape, "d"),
    LIST("append", 1, append_shape, "d"),
    LIST("extend", 2, gcost_join_lists, "d"),
    LIST("insert", 2, insert_shape, "dcd"),
    LIST("_set_item", 2, set_item_shape, "dcd"),
    LIST("Delete", 2, delete_shape, "dc"),
    LIST("reverse", 1, reverse_shape, "d"),

    {0},
};

const gcost_op gcost_prim_list_ops[] = {
    ITEM("TupleIndex", gcost_list_item),
    LIST("ListUnpack", 1, same_list_shape, "d"),
    LIST("TupleUnpack", 1, same_list_shape, "d"),
    LIST("tolist", 1, tolist_shape, "c"),
    {0},
};
