#include "parser/weights/listing.h"

#include <inttypes.h>
#include <string.h>

static gcost_status check_limits(const gcost_listing *listing, const char *name, size_t rank,
                                 gcost_error *err)
{
    if (strlen(name) > GCOST_MAX_TENSOR_NAME_BYTES)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "a tensor's name is longer than the limit of %d bytes",
                          GCOST_MAX_TENSOR_NAME_BYTES);
    if (rank > GCOST_MAX_RANK)
        return gcost_fail(err, GCOST_UNSUPPORTED, "tensor '%.200s' has rank %zu; the limit is %d",
                          name, rank, GCOST_MAX_RANK);
    if (listing->tensors.count == GCOST_MAX_LISTED_TENSORS ||
        listing->arena.held_bytes >> 20 >= GCOST_MAX_LISTING_MIB)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "the weights pass the limit of %d tensors, or of %d MiB to list them",
                          GCOST_MAX_LISTED_TENSORS, GCOST_MAX_LISTING_MIB);
    return GCOST_OK;
}

const gcost_listed *gcost_index_tensor(gcost_listing *listing, const char *name,
                                       gcost_listed *tensor)
{
    const gcost_listed *found =
        gcost_map_add(&listing->index_arena, &listing->tensor_index, name, tensor);
    listing->arena.failed |= !found;
    return found;
}

void gcost_drop_tensor_index(gcost_listing *listing)
{
    gcost_arena_free(&listing->index_arena);
    listing->tensor_index = (gcost_map){0};
}

gcost_status gcost_list_tensor(gcost_listing *listing, const char *name, gcost_dtype dtype,
                               const int64_t *dims, size_t rank, gcost_listed **out,
                               gcost_error *err)
{
    GCOST_TRY(check_limits(listing, name, rank, err));
    gcost_dim values = gcost_exact(1);
    for (size_t i = 0; i < rank; i++) {
        if (dims[i] < 0)
            return gcost_fail(err, GCOST_BAD_MODEL,
                              "tensor '%.200s' has the negative dimension %" PRId64, name, dims[i]);
        values = gcost_times(values, dims[i]);
    }
    /* In bits, so that unpacking its values cannot overflow either. */
    if (!gcost_is_exact(gcost_times(values, gcost_dtype_bits(dtype))))
        return gcost_fail(err, GCOST_BAD_MODEL, "the size of tensor '%.200s' overflows 64 bits",
                          name);
    gcost_arena *arena = &listing->arena;
    gcost_listed *listed = gcost_new(arena, gcost_listed);
    if (!listed || !gcost_push(arena, &listing->tensors, listed))
        return gcost_out_of_memory(err);
    *listed = (gcost_listed){.name = gcost_arena_string(arena, name),
                             .dtype = dtype,
                             .rank = rank,
                             .dims = gcost_arena_copy(arena, dims, rank, sizeof *dims),
                             .values = values.size,
                             .bytes = gcost_dtype_bytes(dtype, values).size};
    const gcost_listed *first = gcost_index_tensor(listing, listed->name, listed);
    GCOST_TRY(gcost_arena_status(arena, err));
    if (first != listed && (first->values != listed->values || first->dtype != dtype))
        return gcost_fail(err, GCOST_BAD_MODEL, "two different tensors are named '%.200s'", name);
    if (first != listed)
        listed->role = GCOST_LISTED_COPY;
    *out = listed;
    return GCOST_OK;
}

gcost_dim gcost_listed_parameters(const gcost_listing *listing)
{
    gcost_dim sum = gcost_exact(0);
    for (size_t i = 0; i < listing->tensors.count; i++) {
        const gcost_listed *tensor = listing->tensors.at[i];
        if (tensor->role == GCOST_LISTED_PARAMETER)
            sum = gcost_add(sum, tensor->uncounted ? gcost_unknown() : gcost_exact(tensor->values));
    }
    return sum;
}
