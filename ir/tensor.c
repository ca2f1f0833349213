#include "ir/tensor.h"

static gcost_scalar ramp_at(gcost_scalar start, gcost_scalar step, int64_t index)
{
    if (!gcost_scalar_is_exact(start) || !gcost_scalar_is_exact(step))
        return (gcost_scalar){0};
    if (start.is_real || step.is_real)
        return gcost_real(gcost_as_real(start) + (double)index * gcost_as_real(step));
    return gcost_scalar_from_dim(
        gcost_plus(gcost_times(gcost_exact(index), step.integer), start.integer));
}

gcost_scalar gcost_value_at(const gcost_tensor *tensor, int64_t index)
{
    if (!tensor || !tensor->values || index < 0)
        return (gcost_scalar){0};
    const gcost_dim count = gcost_shape_elements(tensor->shape);
    if (gcost_is_known(count) && index >= count.size)
        return (gcost_scalar){0};
    if (tensor->form == GCOST_FILL)
        return tensor->values[0];
    if (tensor->form == GCOST_RAMP)
        return ramp_at(tensor->values[0], tensor->values[1], index);
    return gcost_is_exact(count) ? tensor->values[index] : (gcost_scalar){0};
}

gcost_dim gcost_elements(const gcost_tensor *tensor)
{
    if (!tensor || tensor->kind != GCOST_TENSOR)
        return gcost_exact(0);
    return gcost_shape_elements(tensor->shape);
}

gcost_dim gcost_bytes(const gcost_tensor *tensor)
{
    if (tensor && tensor->sparse)
        return tensor->sparse->bytes;
    const gcost_tensor *storage = tensor && tensor->base ? tensor->base : tensor;
    if (storage && storage->format)
        return gcost_block_bytes(storage->format, gcost_elements(tensor));
    return tensor ? gcost_dtype_bytes(tensor->dtype, gcost_elements(tensor)) : gcost_exact(0);
}

bool gcost_values_wanted(gcost_dtype dtype, const gcost_shape *shape)
{
    const gcost_dim count = gcost_shape_elements(shape);
    const int bits = gcost_dtype_bits(dtype);
    if (!gcost_is_exact(count) || bits < 8 || gcost_dtype_is_complex(dtype))
        return false;
    const bool indexes = dtype == GCOST_BOOL || (gcost_dtype_is_integer(dtype) && bits >= 32);
    return count.size <= (indexes ? GCOST_MAX_VALUES : GCOST_MAX_STORED_FLOATS);
}

const gcost_scalar *gcost_decode_values(gcost_arena *arena, gcost_dtype dtype, const void *bytes,
                                        size_t count)
{
    const size_t width = (size_t)gcost_dtype_bits(dtype) / 8;
    if (width == 0 || width > sizeof(uint64_t))
        return NULL;
    gcost_scalar *values = gcost_new_array(arena, gcost_scalar, count);
    const unsigned char *next = bytes;
    for (size_t i = 0; values && i < count; i++) {
        uint64_t bits = 0;
        for (size_t b = 0; b < width; b++)
            bits |= (uint64_t)*next++ << 8 * b;
        values[i] = gcost_scalar_from_bits(bits, dtype);
    }
    return values;
}
