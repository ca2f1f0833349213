#include "runner/common/onnx_edit.h"

#include "runner/common/synthetic.h"

typedef enum { MODEL, GRAPH, FUNCTION, NODE, ATTRIBUTE, SPARSE, TENSOR, DROPPED } message_kind;

/* The fields of onnx.proto that lead to tensors. Field 20 of a model is its training state. */
static const struct {
    message_kind outer;
    int field;
    message_kind inner;
} nestings[] = {
    {MODEL, 7, GRAPH},      {MODEL, 20, DROPPED},      {MODEL, 25, FUNCTION},
    {GRAPH, 1, NODE},       {GRAPH, 5, TENSOR},        {GRAPH, 15, SPARSE},
    {FUNCTION, 7, NODE},    {FUNCTION, 11, ATTRIBUTE}, {NODE, 5, ATTRIBUTE},
    {ATTRIBUTE, 5, TENSOR}, {ATTRIBUTE, 6, GRAPH},     {ATTRIBUTE, 10, TENSOR},
    {ATTRIBUTE, 11, GRAPH}, {ATTRIBUTE, 22, SPARSE},   {ATTRIBUTE, 23, SPARSE},
    {SPARSE, 1, TENSOR},    {SPARSE, 2, TENSOR},
};

enum { DIMS = 1, DATA_TYPE = 2, FLOAT_DATA = 4, NAME = 8, UINT64_DATA = 11 };
enum { MAX_DEPTH = 3 * GCOST_MAX_NESTING + 8 };

typedef struct {
    gcost_map stored; /* by name, those whose values are known */
    gcost_tensor_editor editor;
    void *context;
    gcost_buffer *out;
    bool damaged;
} editing;

typedef struct {
    int number;
    uint64_t value;
    gcost_bytes_view whole, content; /* the second is {0} unless the field has a length */
} field;

static gcost_bytes_view take(editing *e, gcost_bytes_view *rest, uint64_t size)
{
    e->damaged |= size > rest->size;
    const gcost_bytes_view taken = {rest->data, e->damaged ? 0 : size};
    *rest = (gcost_bytes_view){rest->data + taken.size, rest->size - taken.size};
    return taken;
}

static uint64_t take_varint(editing *e, gcost_bytes_view *rest)
{
    uint64_t value = 0;
    for (int shift = 0; shift < 64 && rest->size && !e->damaged; shift += 7) {
        const unsigned char byte = *take(e, rest, 1).data;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    e->damaged = true;
    return 0;
}

static bool next_field(editing *e, gcost_bytes_view *rest, field *f)
{
    if (!rest->size || e->damaged)
        return false;
    *f = (field){.whole = *rest};
    const uint64_t tag = take_varint(e, rest), wire = tag & 7;
    f->number = (int)(tag >> 3 & INT32_MAX);
    if (wire == 0)
        f->value = take_varint(e, rest);
    else if (wire == 2)
        f->content = take(e, rest, take_varint(e, rest));
    else
        (void)take(e, rest, wire == 1 ? 8 : wire == 5 ? 4 : UINT64_MAX);
    f->whole.size -= rest->size;
    return !e->damaged;
}

static bool holds_elements(int number)
{
    return number >= FLOAT_DATA && number <= UINT64_DATA && number != NAME;
}

static bool concerns_data(int number)
{
    return holds_elements(number) || number == GCOST_ONNX_EXTERNAL_DATA ||
           number == GCOST_ONNX_DATA_LOCATION;
}

static bool write_known_values(const gcost_stored *stored, const gcost_onnx_tensor_facts *tensor,
                               gcost_buffer *out)
{
    if (!stored || stored->dtype != tensor->dtype ||
        !gcost_shapes_equal(&stored->shape, &tensor->shape))
        return false;
    const size_t start = gcost_wire_begin(out, GCOST_ONNX_RAW_DATA),
                 count = (size_t)gcost_shape_elements(&tensor->shape).size;
    void *data = gcost_buffer_extend(out, tensor->bytes);
    for (size_t i = 0; data && i < count; i++)
        gcost_put_element(data, tensor->dtype, i, stored->values[i]);
    gcost_wire_end(out, start);
    return true;
}

static void edit_tensor(editing *e, gcost_bytes_view message)
{
    gcost_onnx_tensor_facts tensor = {0};
    const gcost_stored *stored = NULL;
    field f;
    for (gcost_bytes_view rest = message; next_field(e, &rest, &f);) {
        if (f.number == DIMS && !f.content.data)
            gcost_shape_append(&tensor.shape, gcost_exact((int64_t)f.value));
        while (f.number == DIMS && f.content.size && !e->damaged) /* packed */
            gcost_shape_append(&tensor.shape, gcost_exact((int64_t)take_varint(e, &f.content)));
        if (f.number == DATA_TYPE)
            tensor.dtype = gcost_dtype_from_onnx((int64_t)f.value);
        if (f.number == NAME && f.content.size)
            stored = gcost_map_get_text(&e->stored, (const char *)f.content.data, f.content.size);
        tensor.has_data |= holds_elements(f.number) && (f.content.size || !f.content.data);
        if (!concerns_data(f.number))
            gcost_buffer_add(e->out, f.whole.data, f.whole.size);
    }
    const gcost_dim bytes = gcost_dtype_bytes(tensor.dtype, gcost_shape_elements(&tensor.shape));
    tensor.bytes = (size_t)bytes.size;
    if (gcost_is_exact(bytes) && bytes.size > 0 &&
        ((!tensor.has_data && write_known_values(stored, &tensor, e->out)) ||
         e->editor(e->context, &tensor, e->out)))
        return;
    while (!gcost_dim_is(bytes, 0) && next_field(e, &message, &f))
        if (concerns_data(f.number))
            gcost_buffer_add(e->out, f.whole.data, f.whole.size);
}

static void edit_message(editing *e, message_kind kind, gcost_bytes_view rest, int depth)
{
    e->damaged |= depth > MAX_DEPTH;
    for (field f; next_field(e, &rest, &f);) {
        size_t i = 0;
        while (i < GCOST_COUNT_OF(nestings) &&
               (nestings[i].outer != kind || nestings[i].field != f.number))
            i++;
        if (i == GCOST_COUNT_OF(nestings)) {
            gcost_buffer_add(e->out, f.whole.data, f.whole.size);
        } else if (nestings[i].inner != DROPPED) {
            const size_t start = gcost_wire_begin(e->out, f.number);
            if (nestings[i].inner == TENSOR)
                edit_tensor(e, f.content);
            else
                edit_message(e, nestings[i].inner, f.content, depth + 1);
            gcost_wire_end(e->out, start);
        }
    }
}

gcost_status gcost_edit_onnx(gcost_bytes_view file, const gcost_model *model,
                             gcost_tensor_editor editor, void *context, gcost_buffer *out,
                             gcost_error *err)
{
    gcost_arena arena = {0};
    editing e = {.editor = editor, .context = context, .out = out};
    for (size_t i = 0; i < model->stored.count; i++) {
        gcost_stored *stored = model->stored.at[i];
        if (stored->values && stored->bytes && gcost_scalar_is_exact(stored->values[0]))
            (void)gcost_map_put(&arena, &e.stored, stored->name, stored);
    }
    edit_message(&e, MODEL, file, 0);
    const bool failed = arena.failed || out->failed;
    gcost_arena_free(&arena);
    if (e.damaged)
        return gcost_fail(err, GCOST_BAD_MODEL, "the ONNX file is damaged");
    return failed ? gcost_out_of_memory(err) : GCOST_OK;
}
