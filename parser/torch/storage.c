/* Turns windows on storages into stored tensors, reading the values of small ones. */
#include "parser/torch/storage.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A small tensor that lies deeper than this in a large storage is left unread. */
enum { MAX_WINDOW_BYTES = 16 << 10 };

const char *gcost_storage_key(gcost_archive *archive, const gcost_storage_view *view)
{
    char axes[GCOST_MAX_RANK * 44 + 1] = "";
    for (size_t i = 0, used = 0; i < view->rank; i++)
        used += (size_t)snprintf(axes + used, sizeof axes - used, " %" PRId64 ":%" PRId64,
                                 view->sizes[i], view->strides[i]);
    return gcost_arena_printf(&archive->scratch, "%s %d %" PRId64 "%s", view->entry, view->dtype,
                              view->offset, axes);
}

/* The elements from the storage's start to the last that the view reaches. Not exact if the view
 * is impossible. */
static gcost_dim extent(const gcost_storage_view *view)
{
    bool empty = false, negative = view->offset < 0;
    for (size_t i = 0; i < view->rank; i++) {
        empty |= view->sizes[i] == 0;
        negative |= view->sizes[i] < 0 || view->strides[i] < 0;
    }
    if (negative || empty)
        return negative ? gcost_unknown() : gcost_exact(0);
    gcost_dim last = gcost_exact(view->offset);
    for (size_t i = 0; i < view->rank; i++)
        last = gcost_add(last, gcost_times(gcost_exact(view->sizes[i] - 1), view->strides[i]));
    return gcost_plus(last, 1);
}

gcost_dim gcost_view_end_bytes(const gcost_storage_view *view)
{
    return gcost_dtype_bytes(view->dtype, extent(view));
}

gcost_status gcost_read_view(gcost_archive *archive, gcost_arena *arena,
                             const gcost_storage_view *view, const gcost_scalar **out,
                             gcost_error *err)
{
    *out = NULL;
    if (!view->entry || view->sparse.layout || !gcost_is_exact(extent(view)))
        return GCOST_OK;
    gcost_shape shape = {0};
    for (size_t i = 0; i < view->rank; i++)
        gcost_shape_append(&shape, gcost_exact(view->sizes[i]));
    if (!gcost_values_wanted(view->dtype, &shape))
        return GCOST_OK;
    const int64_t count = gcost_shape_elements(&shape).size;
    const int64_t width = gcost_dtype_bits(view->dtype) / 8;
    const gcost_dim bytes = gcost_times(extent(view), width);
    if (!gcost_is_exact(bytes) || bytes.size > MAX_WINDOW_BYTES)
        return GCOST_OK;
    const int64_t held = gcost_archive_size(archive, view->entry);
    if (held <= 0) /* saved without its data */
        return GCOST_OK;
    if (held < bytes.size)
        return gcost_fail(err, GCOST_BAD_MODEL, "a tensor reaches past the end of entry '%s'",
                          view->entry);

    char window[MAX_WINDOW_BYTES], dense[GCOST_MAX_VALUES * sizeof(int64_t)];
    GCOST_TRY(gcost_archive_read_start(archive, view->entry, window, (size_t)bytes.size, err));
    for (int64_t i = 0; i < count; i++) {
        int64_t element = view->offset, rest = i;
        for (size_t axis = view->rank; axis-- > 0; rest /= view->sizes[axis])
            element += rest % view->sizes[axis] * view->strides[axis];
        for (int64_t b = 0; b < width; b++)
            dense[i * width + b] =
                window[element * width + (archive->big_endian ? width - 1 - b : b)];
    }
    *out = gcost_decode_values(arena, view->dtype, dense, (size_t)count);
    return GCOST_OK;
}

static bool is_contiguous(const gcost_storage_view *view, const gcost_shape *shape)
{
    if (gcost_dim_is(gcost_shape_elements(shape), 0))
        return true;
    int64_t dense[GCOST_MAX_RANK];
    gcost_contiguous_strides(shape, dense);
    for (size_t i = 0; i < view->rank; i++)
        if (view->sizes[i] > 1 && view->strides[i] != dense[i])
            return false;
    return true;
}

/* The bytes [first, end) of an entry that a stored tensor reaches. */
struct gcost_storage_range {
    const char *entry;
    int64_t first, end;
    bool full; /* it covers every one of them */
    gcost_stored *stored;
};

/* Whether some order of the axes is contiguous. */
static bool has_no_holes(const gcost_storage_view *view, const gcost_shape *shape)
{
    int64_t covered = 1;
    for (size_t round = 0; round < view->rank; round++)
        for (size_t i = 0; i < view->rank; i++)
            if (view->sizes[i] > 1 && view->strides[i] == covered)
                covered *= view->sizes[i];
    return gcost_dim_is(gcost_shape_elements(shape), covered);
}

static void add_range(gcost_archive *archive, const gcost_storage_view *view, gcost_stored *stored)
{
    const gcost_dim end = gcost_view_end_bytes(view);
    if (view->entry && gcost_is_exact(end) && stored->bytes > 0)
        (void)gcost_push(&archive->scratch, &archive->ranges,
                         (struct gcost_storage_range){
                             gcost_arena_string(&archive->scratch, view->entry),
                             gcost_dtype_bytes(view->dtype, gcost_exact(view->offset)).size,
                             end.size, has_no_holes(view, stored->shape), stored});
}

/* A range comes before those inside it. Of equal ones, a parameter leads, and then the first. */
static int compare_ranges(const void *left, const void *right)
{
    const struct gcost_storage_range *a = left, *b = right;
    const int entries = strcmp(a->entry, b->entry);
    if (entries)
        return entries;
    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    if (a->end != b->end)
        return a->end > b->end ? -1 : 1;
    if (a->full != b->full)
        return a->full ? -1 : 1;
    if (a->stored->kind != b->stored->kind)
        return a->stored->kind < b->stored->kind ? -1 : 1;
    return (a->stored->id > b->stored->id) - (a->stored->id < b->stored->id);
}

void gcost_find_owners(gcost_archive *archive)
{
    if (archive->ranges.count < 2)
        return;
    qsort(archive->ranges.at, archive->ranges.count, sizeof *archive->ranges.at, compare_ranges);
    const struct gcost_storage_range *owner = NULL;
    for (size_t i = 0; i < archive->ranges.count; i++) {
        const struct gcost_storage_range *range = &archive->ranges.at[i];
        const bool inside =
            owner && strcmp(owner->entry, range->entry) == 0 && range->end <= owner->end;
        /* A parameter stays one, though it lies in a buffer. */
        if (inside && owner->stored->kind <= range->stored->kind)
            range->stored->owner = owner->stored;
        else if (range->full)
            owner = range;
    }
}

gcost_status gcost_store_view(gcost_archive *archive, gcost_model *model, const char *name,
                              gcost_stored_kind kind, const gcost_storage_view *view,
                              gcost_stored **out, gcost_error *err)
{
    GCOST_TRY(gcost_stored_new(model, name, kind, view->dtype, view->sizes, view->rank, out, err));
    gcost_stored *stored = *out;
    if (!view->sparse.layout && !gcost_is_exact(extent(view)))
        return gcost_fail(err, GCOST_BAD_MODEL, "tensor '%s' has impossible strides", name);

    const char *dot = strrchr(name, '.');
    stored->scope = gcost_scope_get(model, name, dot ? (size_t)(dot - name) : 0);
    stored->frozen = kind == GCOST_STORED_PARAMETER && !view->requires_grad;
    if (gcost_is_exact(view->sparse.bytes))
        stored->bytes = view->sparse.bytes.size;
    if (view->sparse.layout) {
        stored->sparse = gcost_arena_copy(&model->arena, &view->sparse, 1, sizeof view->sparse);
        return gcost_arena_status(&model->arena, err);
    }
    add_range(archive, view, stored);
    if (!is_contiguous(view, stored->shape))
        stored->strides =
            gcost_arena_copy(&model->arena, view->strides, view->rank, sizeof *view->strides);
    if (kind != GCOST_STORED_PARAMETER)
        GCOST_TRY(gcost_read_view(archive, &model->arena, view, &stored->values, err));
    return gcost_arena_status(&model->arena, err);
}
