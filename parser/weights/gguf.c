/* The header of a GGUF file of version 2 or 3, as ggml's gguf.h describes it. */
#include "parser/weights/readers.h"

#include <inttypes.h>
#include <string.h>

enum { CHUNK_BYTES = 256 << 10, DEFAULT_ALIGNMENT = 32, MOST_DIMS = 4 };
enum { STRING_TYPE = 8, ARRAY_TYPE = 9 };

/* By gguf_type. */
static const gcost_dtype value_types[] = {
    GCOST_UINT8,  GCOST_INT8,    GCOST_UINT16, GCOST_INT16,    GCOST_UINT32,
    GCOST_INT32,  GCOST_FLOAT32, GCOST_BOOL,   GCOST_NO_DTYPE, GCOST_NO_DTYPE,
    GCOST_UINT64, GCOST_INT64,   GCOST_FLOAT64};

#define BLOCKS(name)                                                                               \
    {                                                                                              \
        .format = &gcost_block_formats[GCOST_BLOCK_##name]                                         \
    }

/* By ggml_type. The gaps are types that ggml has withdrawn. */
static const struct {
    gcost_dtype dtype;
    const gcost_block_format *format;
} tensor_types[] = {
    [0] = {GCOST_FLOAT32},   [1] = {GCOST_FLOAT16}, [2] = BLOCKS(Q4_0),     [3] = BLOCKS(Q4_1),
    [6] = BLOCKS(Q5_0),      [7] = BLOCKS(Q5_1),    [8] = BLOCKS(Q8_0),     [9] = BLOCKS(Q8_1),
    [10] = BLOCKS(Q2_K),     [11] = BLOCKS(Q3_K),   [12] = BLOCKS(Q4_K),    [13] = BLOCKS(Q5_K),
    [14] = BLOCKS(Q6_K),     [15] = BLOCKS(Q8_K),   [16] = BLOCKS(IQ2_XXS), [17] = BLOCKS(IQ2_XS),
    [18] = BLOCKS(IQ3_XXS),  [19] = BLOCKS(IQ1_S),  [20] = BLOCKS(IQ4_NL),  [21] = BLOCKS(IQ3_S),
    [22] = BLOCKS(IQ2_S),    [23] = BLOCKS(IQ4_XS), [24] = {GCOST_INT8},    [25] = {GCOST_INT16},
    [26] = {GCOST_INT32},    [27] = {GCOST_INT64},  [28] = {GCOST_FLOAT64}, [29] = BLOCKS(IQ1_M),
    [30] = {GCOST_BFLOAT16}, [34] = BLOCKS(TQ1_0),  [35] = BLOCKS(TQ2_0),   [39] = BLOCKS(MXFP4),
    [40] = BLOCKS(NVFP4),    [41] = BLOCKS(Q1_0)};

typedef struct {
    const gcost_source *source;
    gcost_listing *listing;
    gcost_error *err;
    gcost_arena scratch;
    unsigned char *chunk;
    int64_t position, chunk_start, chunk_end;
    bool big_endian;
    uint64_t alignment, part; /* general.alignment and split.no of this file */
} reader;

/* Fails unless the header has room for `count` more things of at least `size` bytes. */
static gcost_status expect(const reader *r, uint64_t count, size_t size)
{
    if (count > (uint64_t)(r->source->size - r->position) / size)
        return gcost_fail(r->err, GCOST_BAD_MODEL,
                          "the file is truncated or damaged: its GGUF header runs past its end, at "
                          "byte %" PRId64,
                          r->source->size);
    if (count > (uint64_t)(GCOST_MAX_HEADER_BYTES - r->position) / size)
        return gcost_fail(r->err, GCOST_UNSUPPORTED,
                          "the GGUF header is longer than the limit of %d MiB",
                          GCOST_MAX_HEADER_BYTES >> 20);
    return GCOST_OK;
}

static gcost_status skip(reader *r, uint64_t count, size_t size)
{
    GCOST_TRY(expect(r, count, size));
    r->position += (int64_t)(count * size);
    return GCOST_OK;
}

/* No more than a chunk. The bytes last until the next call. */
static gcost_status take(reader *r, size_t size, const unsigned char **bytes)
{
    const int64_t start = r->position, left = r->source->size - start;
    GCOST_TRY(skip(r, size, 1));
    if (r->position > r->chunk_end) {
        const int64_t length = left < CHUNK_BYTES ? left : CHUNK_BYTES;
        GCOST_TRY(gcost_source_read(r->source, start, r->chunk, (size_t)length, r->err));
        r->chunk_start = start;
        r->chunk_end = start + length;
    }
    *bytes = r->chunk + (start - r->chunk_start);
    return GCOST_OK;
}

static gcost_status take_number(reader *r, size_t size, uint64_t *out)
{
    const unsigned char *bytes = NULL;
    GCOST_TRY(take(r, size, &bytes));
    *out = 0;
    for (size_t i = 0; i < size; i++)
        *out = *out << 8 | bytes[r->big_endian ? i : size - 1 - i];
    return GCOST_OK;
}

/* Into `arena`. It is skipped, and *out is NULL, if that is NULL or the string is long. */
static gcost_status take_string(reader *r, gcost_arena *arena, const char **out)
{
    uint64_t length = 0;
    const unsigned char *bytes = NULL;
    *out = NULL;
    GCOST_TRY(take_number(r, 8, &length));
    if (!arena || length > GCOST_MAX_TENSOR_NAME_BYTES)
        return skip(r, length, 1);
    GCOST_TRY(take(r, length, &bytes));
    *out = gcost_arena_text(arena, (const char *)bytes, length);
    return gcost_arena_status(arena, r->err);
}

static gcost_status take_name(reader *r, gcost_arena *arena, const char **out)
{
    GCOST_TRY(take_string(r, arena, out));
    return *out ? GCOST_OK
                : gcost_fail(r->err, GCOST_BAD_MODEL,
                             "a name in the GGUF header is longer than the limit of %d bytes",
                             GCOST_MAX_TENSOR_NAME_BYTES);
}

static gcost_status take_value(reader *r, gcost_metadatum *value)
{
    gcost_arena *arena = &r->listing->arena;
    uint64_t type = 0, count = 1;
    GCOST_TRY(take_number(r, 4, &type));
    value->is_list = type == ARRAY_TYPE;
    if (value->is_list) {
        GCOST_TRY(take_number(r, 4, &type));
        GCOST_TRY(take_number(r, 8, &count));
    }
    value->count = count;
    if (type == STRING_TYPE) {
        GCOST_TRY(expect(r, count, 8));
        for (uint64_t i = 0; i < count; i++)
            GCOST_TRY(take_string(r, value->is_list ? NULL : arena, &value->text));
        return GCOST_OK;
    }
    if (type >= GCOST_COUNT_OF(value_types) || !value_types[type])
        return gcost_fail(r->err, GCOST_BAD_MODEL,
                          "its value has the type %" PRIu64 ", which GGUF does not allow there",
                          type);
    const size_t size = (size_t)gcost_dtype_bits(value_types[type]) / 8;
    if (count > GCOST_MAX_KEPT_NUMBERS)
        return skip(r, count, size);
    gcost_scalar *numbers = gcost_new_array(arena, gcost_scalar, count + 1);
    GCOST_TRY(gcost_arena_status(arena, r->err));
    for (uint64_t i = 0, bits = 0; i < count; i++) {
        GCOST_TRY(take_number(r, size, &bits));
        numbers[i] = gcost_scalar_from_bits(bits, value_types[type]);
    }
    value->numbers = numbers;
    return GCOST_OK;
}

/* Negative unless it is one whole number. */
static int64_t integer_of(const gcost_metadatum *value)
{
    return value && value->numbers && !value->is_list && !value->numbers[0].is_real
               ? value->numbers[0].integer
               : -1;
}

/* The first part of a split file has the model's metadata, so its keys stand. */
static gcost_status read_metadatum(reader *r)
{
    gcost_arena *arena = &r->listing->arena;
    const char *key = NULL;
    gcost_metadatum *value = gcost_new(arena, gcost_metadatum);
    if (!value)
        return gcost_out_of_memory(r->err);
    GCOST_TRY(take_name(r, arena, &key));
    const gcost_status status = take_value(r, value);
    if (status != GCOST_OK) {
        gcost_error_prefix(r->err, "key '%.100s': ", key);
        return status;
    }
    if (strcmp(key, "general.alignment") == 0)
        r->alignment = (uint64_t)integer_of(value);
    if (strcmp(key, "split.no") == 0)
        r->part = (uint64_t)integer_of(value);
    (void)gcost_map_add(arena, &r->listing->metadata, key, value);
    return gcost_arena_status(arena, r->err);
}

static gcost_status list_tensor(reader *r, const char *name, uint64_t type, const int64_t *dims,
                                size_t rank, gcost_listed **out)
{
    const bool known = type < GCOST_COUNT_OF(tensor_types);
    const gcost_block_format *format = known ? tensor_types[type].format : NULL;
    if (!known || (!format && !tensor_types[type].dtype))
        return gcost_fail(r->err, GCOST_UNSUPPORTED,
                          "tensor '%.200s' has the ggml type %" PRIu64
                          ", which this release does not know",
                          name, type);
    GCOST_TRY(gcost_list_tensor(r->listing, name, format ? format->dtype : tensor_types[type].dtype,
                                dims, rank, out, r->err));
    if (!format)
        return GCOST_OK;
    if (!rank || dims[rank - 1] % format->values)
        return gcost_fail(r->err, GCOST_BAD_MODEL,
                          "the rows of tensor '%.200s' are not whole %s blocks of %" PRId64
                          " values",
                          name, format->name, format->values);
    (*out)->format = format;
    (*out)->bytes = (*out)->values / format->values * format->bytes;
    return GCOST_OK;
}

static gcost_status read_tensor(reader *r, gcost_extents *extents)
{
    const char *name = NULL;
    uint64_t rank = 0, size = 0, type = 0, offset = 0;
    int64_t dims[MOST_DIMS];
    GCOST_TRY(take_name(r, &r->scratch, &name));
    GCOST_TRY(take_number(r, 4, &rank));
    if (rank > MOST_DIMS)
        return gcost_fail(r->err, GCOST_BAD_MODEL,
                          "tensor '%.200s' has %" PRIu64 " dimensions; GGUF allows %d", name, rank,
                          MOST_DIMS);
    for (size_t i = rank; i-- > 0;) {
        GCOST_TRY(take_number(r, 8, &size));
        dims[i] = (int64_t)size;
    }
    GCOST_TRY(take_number(r, 4, &type));
    GCOST_TRY(take_number(r, 8, &offset));
    gcost_listed *tensor = NULL;
    GCOST_TRY(list_tensor(r, name, type, dims, rank, &tensor));
    (void)gcost_push(&r->scratch, extents, (gcost_extent){(int64_t)offset, tensor});
    return gcost_arena_status(&r->scratch, r->err);
}

/* A file for a big-endian machine shows by its version. */
static gcost_status read_version(reader *r)
{
    uint64_t version = 0;
    GCOST_TRY(skip(r, strlen("GGUF"), 1));
    GCOST_TRY(take_number(r, 4, &version));
    r->big_endian = !(version & 0xffff);
    version = r->big_endian ? __builtin_bswap32((uint32_t)version) : version;
    if (version != 2 && version != 3)
        return gcost_fail(r->err, GCOST_UNSUPPORTED,
                          "this is GGUF version %" PRIu64 "; this release reads 2 and 3", version);
    return GCOST_OK;
}

static gcost_status read_header(reader *r)
{
    uint64_t tensors = 0, keys = 0;
    GCOST_TRY(read_version(r));
    GCOST_TRY(take_number(r, 8, &tensors));
    GCOST_TRY(take_number(r, 8, &keys));
    if (keys > GCOST_MAX_GGUF_KEYS || tensors > GCOST_MAX_LISTED_TENSORS)
        return gcost_fail(r->err, GCOST_BAD_MODEL,
                          "the GGUF header claims %" PRIu64 " keys and %" PRIu64
                          " tensors; the limits are %d and %d",
                          keys, tensors, GCOST_MAX_GGUF_KEYS, GCOST_MAX_LISTED_TENSORS);
    for (uint64_t i = 0; i < keys; i++)
        GCOST_TRY(read_metadatum(r));
    if (!r->alignment || r->alignment > UINT32_MAX || r->alignment & (r->alignment - 1))
        return gcost_fail(r->err, GCOST_BAD_MODEL, "general.alignment is not a power of two");
    if (r->part != (uint64_t)r->listing->file_count)
        return gcost_fail(r->err, GCOST_BAD_MODEL,
                          "this is part %" PRIu64 " of a split GGUF file, where part %" PRId64
                          " is needed. Keep the parts together, under their own names",
                          r->part + 1, r->listing->file_count + 1);
    gcost_extents extents = {0};
    for (uint64_t i = 0; i < tensors; i++)
        GCOST_TRY(read_tensor(r, &extents));
    const int64_t start =
        (int64_t)(((uint64_t)r->position + r->alignment - 1) & ~(r->alignment - 1));
    return gcost_check_extents(&extents, r->source->size - start, r->err);
}

gcost_status gcost_list_gguf(const gcost_source *source, gcost_listing *listing, gcost_error *err)
{
    reader r = {source, listing, err, .alignment = DEFAULT_ALIGNMENT};
    r.chunk = gcost_new_array(&r.scratch, unsigned char, CHUNK_BYTES);
    const gcost_status status = r.chunk ? read_header(&r) : gcost_out_of_memory(err);
    gcost_arena_free(&r.scratch);
    listing->format = GCOST_GGUF;
    listing->file_count++;
    return status;
}

gcost_status gcost_check_gguf_parts(const gcost_listing *listing, gcost_error *err)
{
    const int64_t parts = integer_of(gcost_listed_metadatum(listing, "split.count")),
                  tensors = integer_of(gcost_listed_metadatum(listing, "split.tensors.count"));
    if (parts > listing->file_count)
        return gcost_fail(err, GCOST_BAD_MODEL,
                          "this GGUF file is split into %" PRId64 " parts, and part %" PRId64
                          " is missing. Keep them together, under their own names",
                          parts, listing->file_count + 1);
    if (parts > 1 && tensors >= 0 && (size_t)tensors != listing->tensors.count)
        return gcost_fail(
            err, GCOST_BAD_MODEL,
            "the parts of this GGUF file hold %zu tensors, but the first says %" PRId64,
            listing->tensors.count, tensors);
    return GCOST_OK;
}
