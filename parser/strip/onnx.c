/* An ONNX file to send. A tensor that is not needed loses its data, and the back end fills it. What
 * the runtime must find in the file itself gets stand-ins here. */
#include "ir/synthetic.h"
#include "parser/onnx/edit.h"
#include "parser/strip/parts.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    gcost_stripper *s;
    gcost_status status;
} editing;

/* Integers count up, as they may be keys or labels, which must differ. */
static void write_stand_ins(gcost_stripper *s, gcost_dtype dtype, size_t count, gcost_buffer *out)
{
    const size_t start = gcost_wire_begin(out, ONNX_TENSOR_RAW_DATA),
                 bytes = (size_t)gcost_dtype_bytes(dtype, gcost_exact((int64_t)count)).size;
    void *data = gcost_buffer_extend(out, bytes);
    if (data)
        memset(data, 0, bytes);
    for (size_t i = 0; data && i < count; i++)
        gcost_put_element(data, dtype, i,
                          gcost_dtype_is_float(dtype) ? gcost_real(gcost_stand_in_real(s))
                                                      : gcost_integer((int64_t)i));
    gcost_wire_end(out, start);
}

/* The first places of the dense tensor, which is what a runtime makes of a sparse one. Coordinates
 * are all zeros. */
static void write_indices(gcost_stripper *s, const gcost_onnx_tensor_facts *tensor, size_t count,
                          gcost_buffer *out)
{
    write_stand_ins(s, tensor->dtype, count, out);
    if (tensor->shape.rank > 1 && !out->failed)
        memset(out->data + out->size - tensor->bytes, 0, tensor->bytes);
}

static bool is_needed(gcost_stripper *s, const gcost_onnx_tensor_facts *tensor, int64_t count)
{
    if (tensor->dense_dtype)
        return gcost_needs_any(s, tensor->dense_dtype, tensor->dense_elements, false);
    return gcost_needs_any(s, tensor->dtype, count, true) ||
           (tensor->data && gcost_needs_values(s, tensor->dtype, tensor->data, (size_t)count));
}

static bool edit_tensor(void *context, const gcost_onnx_tensor_facts *tensor, gcost_buffer *out)
{
    editing *e = context;
    const int64_t count = gcost_shape_elements(&tensor->shape).size;
    const bool is_classical = strcmp(tensor->place.domain, "ai.onnx.ml") == 0;
    if (!tensor->has_data)
        return true;
    if (is_needed(e->s, tensor, count) ||
        (is_classical && strcmp(tensor->place.attribute, "nodes_modes") == 0))
        return false;
    if (is_classical && strcmp(tensor->place.attribute, "membership_values") == 0)
        e->status = gcost_fail(e->s->err, GCOST_UNSUPPORTED,
                               "the branches of its TreeEnsemble test for sets of learned values, "
                               "which cannot be replaced by dummy values");
    e->s->out->has_stand_ins = true;
    if (tensor->dtype == GCOST_STRING) {
        for (int64_t i = 0; i < count; i++)
            gcost_wire_text(out, ONNX_TENSOR_STRING_DATA,
                            gcost_arena_printf(&e->s->arena, "item%" PRId64, i));
    } else if (tensor->is_sparse_indices) {
        write_indices(e->s, tensor, (size_t)count, out);
    } else if (is_classical || tensor->dense_dtype) {
        write_stand_ins(e->s, tensor->dtype, (size_t)count, out);
    }
    return true;
}

static bool edit_list(void *context, const gcost_onnx_list_facts *list, gcost_buffer *out)
{
    gcost_stripper *s = ((editing *)context)->s;
    if (list->dtype == GCOST_STRING) {
        const char *text =
            gcost_arena_text(&s->arena, (const char *)list->data.data, list->data.size);
        if (strlen(text) == list->data.size && gcost_needs_text(s, text))
            return false;
        gcost_wire_text(out, list->field, gcost_stand_in_text(s, text));
        return true;
    }
    const size_t count = list->data.size / ((size_t)gcost_dtype_bits(list->dtype) / 8);
    if (gcost_needs_values(s, list->dtype, list->data.data, count) ||
        (strcmp(list->place.op, "Constant") == 0 &&
         gcost_needs_any(s, list->dtype, (int64_t)count, true)))
        return false;
    s->out->has_stand_ins = true;
    for (size_t i = 0; i < count; i++)
        if (list->dtype == GCOST_INT64)
            gcost_wire_integer(out, list->field, (int64_t)i);
        else
            gcost_wire_float(out, list->field, (float)gcost_stand_in_real(s));
    return true;
}

gcost_status gcost_strip_onnx(gcost_stripper *s, gcost_bytes_view file, const gcost_model *model)
{
    editing e = {s, GCOST_OK};
    GCOST_TRY(gcost_edit_onnx(file, model, &(gcost_onnx_editor){&e, NULL, edit_tensor, edit_list},
                              &s->out->file, s->err));
    return e.status;
}
