#include "ops/resolver/resolver.h"

#include <inttypes.h>
#include <string.h>

gcost_tensor *gcost_input(const gcost_node *node, size_t index)
{
    gcost_tensor *tensor = index < node->in_count ? node->in[index] : NULL;
    return tensor && tensor->kind != GCOST_NONE ? tensor : NULL;
}

gcost_tensor *gcost_argument(const gcost_node *node, int position, const char *keyword)
{
    const char *const *keywords = node->call->keywords;
    for (size_t i = 0; keywords && keyword && i < node->in_count; i++)
        if (keywords[i] && strcmp(keywords[i], keyword) == 0)
            return gcost_input(node, i);
    if (position < 0 || (size_t)position >= node->in_count || (keywords && keywords[position]))
        return NULL;
    return gcost_input(node, (size_t)position);
}

gcost_tensor *gcost_output(gcost_node *node, size_t index)
{
    if (index < node->out_count)
        return node->out[index];
    gcost_tracked *spare = &node->resolver->spare_output;
    node->resolver->spare_shape = gcost_shape_of_rank(GCOST_NO_RANK);
    *spare = (gcost_tracked){.tensor = {.name = "", .shape = &node->resolver->spare_shape}};
    return &spare->tensor;
}

bool gcost_has_output(const gcost_node *node, size_t index)
{
    return index < node->call->out_count && node->call->out[index];
}

gcost_status gcost_same_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *in = gcost_input(node, 0);
    if (!in)
        return gcost_bad_model(err, "has no input");
    gcost_set_type(node->out[0], in->dtype, in->shape);
    return GCOST_OK;
}

void gcost_share(gcost_tensor *out, gcost_tensor *in)
{
    if (!in || out == in)
        return;
    out->base = gcost_storage_of(in);
    gcost_tracking(out)->source = in;
}

void gcost_forward(gcost_tensor *out, gcost_tensor *in)
{
    if (!in)
        return;
    const gcost_tensor own = *out;
    *gcost_edit_shape(out) = *in->shape;
    *out = *in;
    out->shape = own.shape;
    out->name = own.name;
    out->producer = own.producer;
    out->stored = NULL;
    out->id = own.id;
    gcost_share(out, in);
}

void gcost_set_number(gcost_node *node, gcost_tensor *out, gcost_scalar value, gcost_dtype dtype)
{
    out->kind = GCOST_NUMBER;
    gcost_set_type(out, dtype, &(gcost_shape){0});
    out->form = GCOST_DENSE;
    out->values = gcost_arena_copy(node->resolver->arena, &value, 1, sizeof value);
}

static gcost_status begin_list(gcost_tensor *out, int64_t count, gcost_error *err)
{
    if (count < 0 || count > GCOST_MAX_SEQUENCE_LENGTH)
        return gcost_fail(err, count < 0 ? GCOST_BAD_MODEL : GCOST_UNSUPPORTED,
                          "makes a list of %" PRId64 " items; the limit is %d", count,
                          GCOST_MAX_SEQUENCE_LENGTH);
    out->kind = GCOST_SEQUENCE;
    *gcost_edit_shape(out) = (gcost_shape){0};
    out->length = gcost_exact(count);
    return GCOST_OK;
}

gcost_status gcost_set_list(gcost_node *node, gcost_tensor *out, int64_t count, gcost_error *err)
{
    GCOST_TRY(begin_list(out, count, err));
    GCOST_TRY(gcost_spend(node->resolver, (size_t)count, GCOST_TENSOR_BYTES, err));
    out->items = gcost_new_array(node->resolver->arena, gcost_tensor *, (size_t)count);
    out->item_count = 0;
    while (out->items && out->item_count < (size_t)count) {
        gcost_tensor *item = gcost_new_tensor(node->resolver, "", node);
        if (!item)
            break;
        out->items[out->item_count++] = item;
    }
    return gcost_arena_status(node->resolver->arena, err);
}

gcost_status gcost_splice_list(gcost_node *node, gcost_tensor *out, const gcost_tensor *list,
                               size_t position, size_t removed, gcost_tensor *const *added,
                               size_t added_count, gcost_error *err)
{
    const size_t before = list ? list->item_count : 0, count = before - removed + added_count;
    gcost_tensor *const *old = list ? list->items : NULL;
    gcost_tracked *owner = list ? gcost_tracking((gcost_tensor *)list) : NULL;
    GCOST_TRY(begin_list(out, (int64_t)count, err));

    /* Appending takes over the list's spare room, so that a loop of appends stays linear. */
    gcost_tensor **items = NULL;
    size_t spare = count;
    if (owner && position == before && added_count && owner->spare_items >= added_count) {
        items = list->items;
        spare = owner->spare_items - added_count;
        owner->spare_items = 0;
    } else {
        GCOST_TRY(gcost_spend(node->resolver, count + spare, sizeof(gcost_tensor *), err));
        items = gcost_new_array(node->resolver->arena, gcost_tensor *, count + spare);
        if (!items)
            return gcost_out_of_memory(err);
        for (size_t i = 0; i < before; i++)
            if (i < position || i >= position + removed)
                items[i < position ? i : i - removed + added_count] = old[i];
    }
    for (size_t i = 0; i < added_count; i++)
        items[position + i] = added[i];
    out->items = items;
    out->item_count = count;
    gcost_tracking(out)->spare_items = spare;
    return GCOST_OK;
}

gcost_block_format gcost_packed_format(gcost_dim values, gcost_dim bytes, int64_t bits)
{
    if (!gcost_is_exact(values) || !gcost_is_exact(bytes) || values.size < 1 || bytes.size < 1)
        return (gcost_block_format){0};
    int64_t divisor = values.size; /* the greatest common one, by Euclid's algorithm */
    for (int64_t rest = bytes.size; rest;) {
        const int64_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    if (bits < 1)
        bits =
            bytes.size >= values.size ? 8 : (int64_t)(8 * (double)bytes.size / (double)values.size);
    return (gcost_block_format){gcost_code_dtype(bits), values.size / divisor,
                                bytes.size / divisor};
}

void gcost_set_packed(gcost_node *node, gcost_tensor *weight, gcost_dim values, int64_t bits)
{
    if (!weight || !gcost_is_known(values))
        return;
    gcost_tensor *storage = gcost_storage_of(weight);
    gcost_packing packing = {values, gcost_packed_format(values, gcost_bytes(storage), bits)};
    if (gcost_dims_equal(values, gcost_elements(storage)))
        packing.format = (gcost_block_format){0}; /* each is an element after all */
    gcost_tracking(storage)->packing =
        gcost_intern(node->resolver->arena, &node->resolver->interner, &packing, sizeof packing);
}

gcost_arena *gcost_node_arena(const gcost_node *node)
{
    return node->resolver->arena;
}

gcost_status gcost_keep_geometry(gcost_node *node, const void *geometry, size_t size,
                                 gcost_error *err)
{
    node->geometry = gcost_intern(node->resolver->arena, &node->resolver->interner, geometry, size);
    return node->geometry ? GCOST_OK : gcost_out_of_memory(err);
}

gcost_status gcost_need_rank(const gcost_tensor *tensor, int least, int most, const char *what,
                             gcost_error *err)
{
    if (!tensor)
        return gcost_bad_model(err, "%s is missing", what);
    const gcost_shape *shape = tensor->shape;
    if (shape->rank >= least && shape->rank <= most)
        return GCOST_OK;
    gcost_error_set(err, "%s has shape %s, but needs rank %d", what, gcost_shape_text(shape).text,
                    least);
    if (most >= GCOST_MAX_RANK)
        gcost_error_append(err, " or more");
    else if (most > least)
        gcost_error_append(err, " to %d", most);
    return GCOST_BAD_MODEL;
}

gcost_status gcost_need_equal(gcost_dim a, gcost_dim b, const char *what, gcost_error *err)
{
    if (gcost_dims_conflict(a, b))
        return gcost_bad_model(err, "%s differ: %" PRId64 " and %" PRId64, what, a.size, b.size);
    return GCOST_OK;
}

gcost_status gcost_axis(int64_t axis, int rank, int *out, gcost_error *err)
{
    if (axis < -rank || axis >= rank)
        return gcost_bad_model(err, "axis %" PRId64 " is out of range for rank %d", axis, rank);
    if (rank > GCOST_MAX_RANK)
        return gcost_fail(err, GCOST_UNSUPPORTED, "rank %d is past the limit of %d", rank,
                          GCOST_MAX_RANK);
    *out = (int)(axis < 0 ? axis + rank : axis);
    return GCOST_OK;
}

gcost_status gcost_axis_set(const gcost_ints *axes, int rank, unsigned *set, gcost_error *err)
{
    *set = 0;
    for (int i = 0; i < axes->count; i++) {
        int axis = 0;
        GCOST_TRY(gcost_axis(axes->at[i].size, rank, &axis, err));
        *set |= 1U << axis;
    }
    return GCOST_OK;
}
