/* ONNX's tensors and types. */
#include "parser/onnx/reader.h"

#include <inttypes.h>
#include <string.h>

enum {
    EXTERNAL = 1,           /* TensorProto.DataLocation */
    LONGEST_DIM_NAME = 1024 /* a longer one could not be typed, and is taken as nameless */
};

/* Types narrower than 32 bits are held in int32_data by their bits. */
static gcost_scalar typed_value(const onnx_tensor *proto, gcost_dtype dtype, size_t i)
{
    if (i < proto->n_float_data)
        return gcost_scalar_cast(gcost_real(proto->float_data[i]), dtype);
    if (i < proto->n_double_data)
        return gcost_scalar_cast(gcost_real(proto->double_data[i]), dtype);
    if (i < proto->n_int64_data)
        return gcost_scalar_cast(gcost_integer(proto->int64_data[i]), dtype);
    if (i < proto->n_uint64_data)
        return gcost_scalar_from_bits(proto->uint64_data[i], dtype);
    return i < proto->n_int32_data ? gcost_scalar_from_bits((uint32_t)proto->int32_data[i], dtype)
                                   : (gcost_scalar){0};
}

static gcost_status read_values(gcost_arena *arena, const onnx_tensor *proto, gcost_stored *stored,
                                gcost_error *err)
{
    const size_t count = (size_t)gcost_shape_elements(stored->shape).size;
    const size_t typed = proto->n_float_data + proto->n_double_data + proto->n_int64_data +
                         proto->n_uint64_data + proto->n_int32_data;
    if (proto->raw_data.len ? proto->raw_data.len != (size_t)stored->bytes : typed != count)
        return gcost_fail(err, GCOST_BAD_MODEL,
                          "the data of tensor '%s' does not fit its shape, %s", stored->name,
                          gcost_shape_text(stored->shape).text);
    if (proto->raw_data.len) {
        stored->values = gcost_decode_values(arena, stored->dtype, proto->raw_data.data, count);
        return GCOST_OK;
    }
    gcost_scalar *values = gcost_new_array(arena, gcost_scalar, count);
    for (size_t i = 0; values && i < count; i++)
        values[i] = typed_value(proto, stored->dtype, i);
    stored->values = values;
    return GCOST_OK;
}

static gcost_status read_data(gcost_onnx_reader *reader, const onnx_tensor *proto,
                              gcost_stored *stored, gcost_error *err)
{
    gcost_arena *arena = &reader->model->arena;
    if (proto->data_location == EXTERNAL)
        return gcost_onnx_external(reader, proto, stored, err);
    if (stored->dtype == GCOST_STRING) {
        stored->bytes = proto->data_bytes;
        if (proto->n_string_data == 1)
            stored->text = gcost_arena_text(arena, (const char *)proto->string_data[0].data,
                                            proto->string_data[0].len);
    } else if (!proto->data_bytes && stored->bytes) {
        reader->model->lacks_data = true;
        reader->absent_bytes = gcost_plus(reader->absent_bytes, stored->bytes);
    } else if (gcost_values_wanted(stored->dtype, stored->shape)) {
        return read_values(arena, proto, stored, err);
    }
    return GCOST_OK;
}

static gcost_status check_dtype(const onnx_tensor *proto, const char *name, gcost_error *err)
{
    if (!gcost_dtype_from_onnx(proto->data_type))
        return gcost_fail(err, GCOST_UNSUPPORTED, "tensor '%s' has the unknown data type %" PRId32,
                          name, proto->data_type);
    return GCOST_OK;
}

gcost_status gcost_onnx_tensor(gcost_onnx_reader *reader, const onnx_tensor *proto,
                               const char *name, gcost_stored_kind kind, gcost_stored **out,
                               gcost_error *err)
{
    GCOST_TRY(check_dtype(proto, name, err));
    GCOST_TRY(gcost_stored_new(reader->model, name, kind, gcost_dtype_from_onnx(proto->data_type),
                               proto->dims, proto->n_dims, out, err));
    return read_data(reader, proto, *out, err);
}

/* The values or the indices of a sparse tensor, which are no tensors of the model's. */
static gcost_status read_part(gcost_onnx_reader *reader, const onnx_tensor *proto, const char *name,
                              gcost_stored **out, gcost_error *err)
{
    GCOST_TRY(gcost_onnx_tensor(reader, proto, name, GCOST_STORED_LITERAL, out, err));
    reader->model->stored.count--;
    return GCOST_OK;
}

/* Indices are either linear, [count], or coordinates, [count, rank]. */
static void scatter_values(gcost_arena *arena, gcost_stored *dense, const gcost_stored *values,
                           const gcost_stored *indices)
{
    const int64_t total = gcost_shape_elements(dense->shape).size,
                  count = gcost_shape_elements(values->shape).size;
    const int axes = indices->shape->rank == 2 ? dense->shape->rank : 1;
    if (!values->values || !indices->values || indices->dtype != GCOST_INT64 ||
        !gcost_dim_is(gcost_shape_elements(indices->shape), count * axes))
        return;
    gcost_scalar *all = gcost_new_array(arena, gcost_scalar, (size_t)total);
    for (int64_t i = 0; all && i < total; i++)
        all[i] = gcost_scalar_cast(gcost_integer(0), dense->dtype);
    for (int64_t i = 0; all && i < count; i++) {
        uint64_t place = 0;
        for (int axis = 0; axis < axes; axis++)
            place = place * (uint64_t)dense->shape->dim[axis].size +
                    (uint64_t)indices->values[i * axes + axis].integer;
        if (place < (uint64_t)total)
            all[place] = values->values[i];
    }
    dense->values = all;
}

gcost_status gcost_onnx_sparse_tensor(gcost_onnx_reader *reader, const onnx_sparse_tensor *proto,
                                      const char *name, gcost_stored_kind kind, gcost_stored **out,
                                      gcost_error *err)
{
    if (!proto->values || !proto->indices)
        return gcost_fail(err, GCOST_BAD_MODEL, "sparse tensor '%s' lacks its values or indices",
                          name);
    gcost_stored *values = NULL, *indices = NULL;
    GCOST_TRY(read_part(reader, proto->values, name, &values, err));
    GCOST_TRY(read_part(reader, proto->indices, name, &indices, err));
    GCOST_TRY(gcost_stored_new(reader->model, name, kind, values->dtype, proto->dims, proto->n_dims,
                               out, err));
    if (__builtin_add_overflow(values->bytes, indices->bytes, &(*out)->bytes))
        return gcost_fail(err, GCOST_BAD_MODEL, "the size of tensor '%s' overflows 64 bits", name);
    if (gcost_values_wanted(values->dtype, (*out)->shape))
        scatter_values(&reader->model->arena, *out, values, indices);
    return GCOST_OK;
}

gcost_status gcost_onnx_constant(gcost_onnx_reader *reader, const gcost_call *call,
                                 const char *name, const gcost_stored **out, gcost_error *err)
{
    const gcost_attribute *value = call->attributes;
    while (value < call->attributes + call->attribute_count && !strstr(value->name, "value"))
        value++;
    if (value == call->attributes + call->attribute_count)
        return gcost_fail(err, GCOST_BAD_MODEL, "has no value");
    *out = value->tensor;
    if (value->tensor)
        return GCOST_OK;

    /* value_int and value_ints, and the same for floats and strings. */
    gcost_dtype dtype = strstr(value->name, "float") ? GCOST_FLOAT32 : GCOST_INT64;
    dtype = strstr(value->name, "string") ? GCOST_STRING : dtype;
    const bool list = value->name[strlen(value->name) - 1] == 's';
    const int64_t count = (int64_t)value->count;
    if (!list && count != 1)
        return gcost_fail(err, GCOST_BAD_MODEL, "has no value");
    gcost_stored *stored = NULL;
    GCOST_TRY(gcost_stored_new(reader->model, name, GCOST_STORED_LITERAL, dtype, &count, list,
                               &stored, err));
    stored->text = value->strings && count == 1 ? value->strings[0] : NULL;
    gcost_scalar *values = gcost_values_wanted(dtype, stored->shape)
                               ? gcost_new_array(&reader->model->arena, gcost_scalar, value->count)
                               : NULL;
    for (size_t i = 0; values && i < value->count && (value->ints || value->floats); i++)
        values[i] = gcost_scalar_cast(
            value->ints ? gcost_integer(value->ints[i]) : gcost_real(value->floats[i]), dtype);
    stored->values = values;
    *out = stored;
    return GCOST_OK;
}

static gcost_declared_dim read_dim(gcost_model *model,
                                   const Gcost__Onnx__TensorShapeProto__Dimension *proto)
{
    /* Converters write these for "any size"; they do not make two dimensions the same. */
    static const char *const nameless[] = {"", "?", "-1", "None", "none", "unk"};
    gcost_declared_dim dim = {.size = proto->has_dim_value ? proto->dim_value : -1};
    const char *name = gcost_or_empty(proto->dim_param);
    for (size_t i = 0; i < GCOST_COUNT_OF(nameless); i++)
        if (strcmp(name, nameless[i]) == 0)
            return dim;
    if (strlen(name) <= LONGEST_DIM_NAME)
        dim.name = gcost_arena_string(&model->arena, name);
    return dim;
}

const gcost_declared *gcost_onnx_type(gcost_model *model, const onnx_type *proto)
{
    gcost_declared *declared = proto ? gcost_new(&model->arena, gcost_declared) : NULL;
    if (!declared)
        return NULL;
    declared->rank = GCOST_NO_RANK;
    /* An optional is taken to be present. */
    while (proto && (proto->sequence_type || proto->optional_type)) {
        declared->kind = proto->sequence_type ? GCOST_SEQUENCE : declared->kind;
        proto = (proto->sequence_type ? proto->sequence_type : proto->optional_type)->elem_type;
    }
    const Gcost__Onnx__TypeProto__Tensor *tensor = NULL;
    if (proto)
        tensor = proto->tensor_type ? proto->tensor_type : proto->sparse_tensor_type;
    if (tensor)
        declared->dtype = gcost_dtype_from_onnx(tensor->elem_type);
    if (tensor && !proto->tensor_type)
        declared->sparse.layout = GCOST_COO;
    if (tensor && tensor->shape &&
        (declared->dim = gcost_new_array(&model->arena, gcost_declared_dim, tensor->shape->n_dim)))
        for (declared->rank = 0; (size_t)declared->rank < tensor->shape->n_dim; declared->rank++)
            declared->dim[declared->rank] = read_dim(model, tensor->shape->dim[declared->rank]);
    return declared;
}
