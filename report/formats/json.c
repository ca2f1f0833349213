#include "report/formats/json.h"

#include "base/text.h"

#include <math.h>

json_t *gcost_json_text(const char *text)
{
    if (!text)
        return json_null();
    gcost_arena scratch = {0};
    const char *valid = gcost_valid_utf8(&scratch, text);
    json_t *string = scratch.failed ? NULL : json_string_nocheck(valid);
    gcost_arena_free(&scratch);
    return string;
}

json_t *gcost_json_real(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *gcost_json_strings(const gcost_strings *strings)
{
    json_t *list = json_array();
    for (size_t i = 0; i < strings->count; i++)
        gcost_json_append(&list, gcost_json_text(strings->at[i]));
    return list;
}

json_t *gcost_json_figure(gcost_figure figure)
{
    return figure.incomplete ? json_null() : json_integer(figure.size);
}

static json_t *dim_json(gcost_dim dim, gcost_certainty least)
{
    return dim.certainty >= least ? json_integer(dim.size) : json_null();
}

static json_t *shape_json(const gcost_shape *shape, gcost_certainty least)
{
    json_t *list = shape->rank == GCOST_NO_RANK ? json_null() : json_array();
    for (int i = 0; i < shape->rank; i++)
        gcost_json_append(&list, dim_json(shape->dim[i], least));
    return list;
}

static json_t *strides_json(const gcost_tensor *tensor)
{
    json_t *list = json_array();
    for (int i = 0; i < tensor->shape->rank; i++)
        gcost_json_append(&list, json_integer(tensor->strides[i]));
    return list;
}

static json_t *tensor_json(const gcost_tensor *tensor, bool with_items)
{
    static const char *const kinds[] = {[GCOST_SEQUENCE] = "sequence",
                                        [GCOST_NONE] = "none",
                                        [GCOST_NUMBER] = "number",
                                        [GCOST_TEXT] = "text"};
    const bool shaped = tensor->kind == GCOST_TENSOR || tensor->kind == GCOST_NUMBER;
    json_t *object = json_object();
    gcost_json_set(&object, "name", gcost_json_text(tensor->name));
    gcost_json_set(&object, "dtype", gcost_json_text(gcost_dtype_name(tensor->dtype)));
    gcost_json_set(&object, "shape", shaped ? shape_json(tensor->shape, GCOST_EXACT) : json_null());
    for (int i = 0; shaped && i < tensor->shape->rank; i++)
        if (tensor->shape->dim[i].certainty == GCOST_BOUND && !json_object_get(object, "max_shape"))
            gcost_json_set(&object, "max_shape", shape_json(tensor->shape, GCOST_BOUND));
    if (tensor->strides)
        gcost_json_set(&object, "strides", strides_json(tensor));
    if (tensor->kind == GCOST_TENSOR && tensor->base)
        gcost_json_set(&object, "view", json_true());
    if (tensor->kind != GCOST_TENSOR)
        gcost_json_set(&object, "kind", json_string(kinds[tensor->kind]));
    if (tensor->kind != GCOST_SEQUENCE)
        return object;
    gcost_json_set(&object, "length", dim_json(tensor->length, GCOST_EXACT));
    if (with_items && gcost_is_exact(tensor->length)) {
        json_t *items = json_array();
        for (size_t i = 0; i < tensor->item_count; i++)
            gcost_json_append(&items, tensor_json(tensor->items[i], false));
        gcost_json_set(&object, "items", items);
    }
    return object;
}

/* A list's items are given where it is a model's input or output, or where they are made. Giving
 * them wherever it is handed on would grow with the square of its length. */
json_t *gcost_json_tensor(const gcost_tensor *tensor)
{
    return tensor_json(tensor, tensor->item_count <= GCOST_MAX_NESTING || !tensor->producer ||
                                   tensor->items[0]->producer == tensor->producer);
}

json_t *gcost_json_tensors(gcost_tensor *const *tensors, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        gcost_json_append(&list, gcost_json_tensor(tensors[i]));
    return list;
}

const char *gcost_json_text_at(const json_t *object, const char *key, const char *otherwise)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : otherwise;
}

const char *gcost_json_dims_text(gcost_arena *arena, const json_t *prediction)
{
    const char *text = "", *name = NULL;
    json_t *dims = json_object_get(prediction, "dims"), *size = NULL;
    json_object_foreach(dims, name, size)
        text = gcost_arena_printf(arena, "%s%s%s=%" JSON_INTEGER_FORMAT, text, *text ? " " : "",
                                  name, json_integer_value(size));
    return text;
}

void gcost_json_set(json_t **object, const char *key, json_t *value)
{
    if (json_object_set_new(*object, key, value) != 0) {
        json_decref(*object);
        *object = NULL;
    }
}

void gcost_json_append(json_t **array, json_t *value)
{
    if (json_array_append_new(*array, value) != 0) {
        json_decref(*array);
        *array = NULL;
    }
}
