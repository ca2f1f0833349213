/* The safetensors format: a length in 8 bytes, that much JSON, and the data. Each member of the
 * JSON is {"dtype": ..., "shape": [...], "data_offsets": [BEGIN, END]}. */
#include "parser/torch/export/outline.h"
#include "parser/weights/names.h"
#include "parser/weights/readers.h"

#include <inttypes.h>

enum { LENGTH_BYTES = 8, MOST_ENTRY_BYTES = 64 << 10 };

static const struct {
    const char *name;
    gcost_dtype dtype;
} dtypes[] = {{"BF16", GCOST_BFLOAT16},
              {"F16", GCOST_FLOAT16},
              {"F32", GCOST_FLOAT32},
              {"F64", GCOST_FLOAT64},
              {"F8_E4M3", GCOST_FLOAT8_E4M3FN},
              {"F8_E4M3FNUZ", GCOST_FLOAT8_E4M3FNUZ},
              {"F8_E5M2", GCOST_FLOAT8_E5M2},
              {"F8_E5M2FNUZ", GCOST_FLOAT8_E5M2FNUZ},
              {"F8_E8M0", GCOST_FLOAT8_E8M0FNU},
              {"F6_E2M3", GCOST_FLOAT6_E2M3FN},
              {"F6_E3M2", GCOST_FLOAT6_E3M2FN},
              {"F4", GCOST_FLOAT4_E2M1FN},
              {"C64", GCOST_COMPLEX64},
              {"BOOL", GCOST_BOOL},
              {"I8", GCOST_INT8},
              {"U8", GCOST_UINT8},
              {"I16", GCOST_INT16},
              {"U16", GCOST_UINT16},
              {"I32", GCOST_INT32},
              {"U32", GCOST_UINT32},
              {"I64", GCOST_INT64},
              {"U64", GCOST_UINT64}};

static gcost_dtype dtype_named(const char *name)
{
    for (size_t i = 0; i < GCOST_COUNT_OF(dtypes); i++)
        if (strcmp(name, dtypes[i].name) == 0)
            return dtypes[i].dtype;
    return GCOST_NO_DTYPE;
}

static gcost_status list_entry(const char *name, json_t *entry, gcost_listing *listing,
                               gcost_extent *extent, gcost_error *err)
{
    const char *type = NULL;
    json_t *shape = NULL;
    json_int_t begin = 0, end = 0;
    int64_t dims[GCOST_MAX_RANK];
    bool sound = json_unpack(entry, "{s:s, s:o, s:[II!]}", "dtype", &type, "shape", &shape,
                             "data_offsets", &begin, &end) == 0 &&
                 json_is_array(shape);
    for (size_t i = 0; sound && i < json_array_size(shape) && i < GCOST_MAX_RANK; i++) {
        sound = json_is_integer(json_array_get(shape, i));
        dims[i] = json_integer_value(json_array_get(shape, i));
    }
    if (!sound)
        return gcost_fail(err, GCOST_BAD_MODEL,
                          "tensor '%.200s' lacks a dtype, a shape of integers or two data_offsets",
                          name);
    if (!dtype_named(type))
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "tensor '%.200s' has the type '%.40s', which this release does not know",
                          name, type);
    gcost_listed *tensor = NULL;
    GCOST_TRY(gcost_list_tensor(listing, name, dtype_named(type), dims, json_array_size(shape),
                                &tensor, err));
    if (begin < 0 || end < begin || end - begin != tensor->bytes)
        return gcost_fail(err, GCOST_BAD_MODEL,
                          "tensor '%.200s' has the offsets %lld to %lld, but its shape and type "
                          "take %" PRId64 " bytes",
                          name, begin, end, tensor->bytes);
    *extent = (gcost_extent){begin, tensor};
    return GCOST_OK;
}

static gcost_status list_member(const gcost_outline *walk, gcost_arena *scratch,
                                gcost_listing *listing, gcost_extents *extents, gcost_error *err)
{
    const char *name = gcost_outline_string(scratch, walk->key);
    if (strcmp(name, "__metadata__") == 0)
        return GCOST_OK;
    json_t *entry = NULL;
    gcost_extent extent = {0};
    gcost_status status = gcost_span_size(walk->value) > MOST_ENTRY_BYTES
                              ? gcost_fail(err, GCOST_BAD_MODEL, "its entry is too long")
                              : gcost_outline_parse(walk->value, &entry, err);
    if (status != GCOST_OK)
        gcost_error_prefix(err, "tensor '%.200s': ", name);
    else
        status = list_entry(name, entry, listing, &extent, err);
    json_decref(entry);
    GCOST_TRY(status);
    (void)gcost_push(scratch, extents, extent);
    return gcost_arena_status(scratch, err);
}

static uint64_t little_endian(const unsigned char *bytes, size_t size)
{
    uint64_t value = 0;
    while (size--)
        value = value << 8 | bytes[size];
    return value;
}

/* compressed-tensors keeps the shape of a packed weight as a tensor of two integers. These are the
 * only data that are read, and go into the metadata under that tensor's name. */
static gcost_status read_packed_shape(const gcost_source *source, int64_t offset,
                                      const gcost_listed *tensor, gcost_listing *listing,
                                      gcost_error *err)
{
    if (tensor->values != 2 || (tensor->dtype != GCOST_INT64 && tensor->dtype != GCOST_INT32) ||
        strcmp(gcost_leaf_name(tensor->name), "weight_shape") != 0)
        return GCOST_OK;
    unsigned char bytes[2 * sizeof(int64_t)];
    const size_t width = (size_t)tensor->bytes / 2;
    GCOST_TRY(gcost_source_read(source, offset, bytes, 2 * width, err));
    gcost_arena *arena = &listing->arena;
    const gcost_scalar sizes[] = {gcost_integer((int64_t)little_endian(bytes, width)),
                                  gcost_integer((int64_t)little_endian(bytes + width, width))};
    const gcost_metadatum shape = {true, 2, gcost_arena_copy(arena, sizes, 2, sizeof *sizes)};
    (void)gcost_map_put(arena, &listing->metadata, tensor->name,
                        gcost_arena_copy(arena, &shape, 1, sizeof shape));
    return gcost_arena_status(arena, err);
}

static gcost_status list_header(const gcost_source *source, size_t size, gcost_arena *scratch,
                                gcost_listing *listing, gcost_error *err)
{
    char *text = gcost_new_array(scratch, char, size + 1);
    GCOST_TRY(gcost_arena_status(scratch, err));
    GCOST_TRY(gcost_source_read(source, LENGTH_BYTES, text, size, err));
    if (text[strspn(text, " \t\r\n")] != '{')
        return gcost_fail(err, GCOST_BAD_MODEL, "the safetensors header is not a JSON object");
    gcost_extents extents = {0};
    gcost_outline walk = {.rest = {text, text + size}};
    while (gcost_outline_next(&walk))
        GCOST_TRY(list_member(&walk, scratch, listing, &extents, err));
    if (walk.broken)
        return gcost_fail(err, GCOST_BAD_MODEL, "the safetensors header is malformed JSON");
    const int64_t start = LENGTH_BYTES + (int64_t)size;
    GCOST_TRY(gcost_check_extents(&extents, source->size - start, err));
    for (size_t i = 0; i < extents.count; i++)
        if (extents.at[i].tensor->bytes)
            GCOST_TRY(read_packed_shape(source, start + extents.at[i].offset, extents.at[i].tensor,
                                        listing, err));
    return GCOST_OK;
}

gcost_status gcost_list_safetensors(const gcost_source *source, gcost_listing *listing,
                                    gcost_error *err)
{
    unsigned char length[LENGTH_BYTES];
    GCOST_TRY(gcost_source_read(source, 0, length, sizeof length, err));
    const uint64_t size = little_endian(length, sizeof length);
    if (size > GCOST_MAX_HEADER_BYTES)
        return gcost_fail(err, GCOST_BAD_MODEL,
                          "the safetensors header claims %" PRIu64
                          " bytes, past the limit of %d MiB",
                          size, GCOST_MAX_HEADER_BYTES >> 20);
    if ((int64_t)size > source->size - LENGTH_BYTES)
        return gcost_fail(err, GCOST_BAD_MODEL,
                          "the file is truncated: it ends at byte %" PRId64
                          ", within its safetensors header",
                          source->size);
    gcost_arena scratch = {0};
    const gcost_status status = list_header(source, (size_t)size, &scratch, listing, err);
    gcost_arena_free(&scratch);
    listing->format = GCOST_SAFETENSORS;
    listing->file_count++;
    return status;
}
