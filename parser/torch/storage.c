/* Turns windows on storages into stored tensors, reading the values of small ones. */
#include "parser/torch/storage.h"

#include <inttypes.h>
#include <stdio.h>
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

gcost_status gcost_read_view(gcost_archive *archive, gcost_arena *arena,
                             const gcost_storage_view *view, const gcost_scalar **out,
                             gcost_error *err)
{
    *out = NULL;
    if (!view->entry || !gcost_is_exact(extent(view)))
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

gcost_status gcost_store_view(gcost_archive *archive, gcost_model *model, const char *name,
                              gcost_stored_kind kind, const gcost_storage_view *view,
                              gcost_stored **out, gcost_error *err)
{
    GCOST_TRY(gcost_stored_new(model, name, kind, view->dtype, view->sizes, view->rank, out, err));
    gcost_stored *stored = *out;
    if (!gcost_is_exact(extent(view)))
        return gcost_fail(err, GCOST_BAD_MODEL, "tensor '%s' has impossible strides", name);

    const char *dot = strrchr(name, '.');
    stored->scope = gcost_scope_get(model, name, dot ? (size_t)(dot - name) : 0);
    stored->frozen = kind == GCOST_STORED_PARAMETER && !view->requires_grad;
    if (!is_contiguous(view, &stored->shape))
        stored->strides =
            gcost_arena_copy(&model->arena, view->strides, view->rank, sizeof *view->strides);
    if (kind != GCOST_STORED_PARAMETER)
        GCOST_TRY(gcost_read_view(archive, &model->arena, view, &stored->values, err));
    return gcost_arena_status(&model->arena, err);
}
