#include "parser/onnx/edit.h"

#include "ir/synthetic.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    LEFT_OUT,
    AS_IS,
    MODEL,
    OPSET,
    FUNCTION,
    GRAPH,
    NODE,
    ATTRIBUTE,
    SPARSE,
    TENSOR,
    VALUE_INFO,
    TYPE,
    TENSOR_TYPE,
    ITEM_TYPE,
    MAP_TYPE,
    SHAPE,
    DIMENSION,
    KIND_COUNT
} field_kind;

enum { FIELD_COUNT = ONNX_MODEL_FUNCTIONS + 1, MAX_DEPTH = 3 * GCOST_MAX_NESTING + 16 };
enum { SMALL_BYTES = GCOST_MAX_VALUES * sizeof(int64_t) };

/* What is kept of each message. The data of tensors and attributes is the
 * editor's to keep. */
static const field_kind kept[KIND_COUNT][FIELD_COUNT] = {
    [MODEL] = {[ONNX_MODEL_IR_VERSION] = AS_IS,
               [ONNX_MODEL_GRAPH] = GRAPH,
               [ONNX_MODEL_OPSET_IMPORT] = OPSET,
               [ONNX_MODEL_FUNCTIONS] = FUNCTION},
    [OPSET] = {[ONNX_OPSET_DOMAIN] = AS_IS, [ONNX_OPSET_VERSION] = AS_IS},
    [FUNCTION] = {[ONNX_FUNCTION_NAME] = AS_IS,
                  [ONNX_FUNCTION_INPUT] = AS_IS,
                  [ONNX_FUNCTION_OUTPUT] = AS_IS,
                  [ONNX_FUNCTION_ATTRIBUTE] = AS_IS,
                  [ONNX_FUNCTION_NODE] = NODE,
                  [ONNX_FUNCTION_OPSET_IMPORT] = OPSET,
                  [ONNX_FUNCTION_DOMAIN] = AS_IS,
                  [ONNX_FUNCTION_ATTRIBUTE_PROTO] = ATTRIBUTE,
                  [ONNX_FUNCTION_VALUE_INFO] = VALUE_INFO,
                  [ONNX_FUNCTION_OVERLOAD] = AS_IS},
    [GRAPH] = {[ONNX_GRAPH_NODE] = NODE,
               [ONNX_GRAPH_INITIALIZER] = TENSOR,
               [ONNX_GRAPH_INPUT] = VALUE_INFO,
               [ONNX_GRAPH_OUTPUT] = VALUE_INFO,
               [ONNX_GRAPH_VALUE_INFO] = VALUE_INFO,
               [ONNX_GRAPH_SPARSE_INITIALIZER] = SPARSE},
    [NODE] = {[ONNX_NODE_INPUT] = AS_IS,
              [ONNX_NODE_OUTPUT] = AS_IS,
              [ONNX_NODE_NAME] = AS_IS,
              [ONNX_NODE_OP_TYPE] = AS_IS,
              [ONNX_NODE_ATTRIBUTE] = ATTRIBUTE,
              [ONNX_NODE_DOMAIN] = AS_IS,
              [ONNX_NODE_OVERLOAD] = AS_IS},
    [ATTRIBUTE] = {[ONNX_ATTRIBUTE_NAME] = AS_IS,
                   [ONNX_ATTRIBUTE_F] = AS_IS,
                   [ONNX_ATTRIBUTE_I] = AS_IS,
                   [ONNX_ATTRIBUTE_T] = TENSOR,
                   [ONNX_ATTRIBUTE_G] = GRAPH,
                   [ONNX_ATTRIBUTE_TENSORS] = TENSOR,
                   [ONNX_ATTRIBUTE_GRAPHS] = GRAPH,
                   [ONNX_ATTRIBUTE_TP] = TYPE,
                   [ONNX_ATTRIBUTE_TYPE_PROTOS] = TYPE,
                   [ONNX_ATTRIBUTE_TYPE] = AS_IS,
                   [ONNX_ATTRIBUTE_REF_ATTR_NAME] = AS_IS,
                   [ONNX_ATTRIBUTE_SPARSE_TENSOR] = SPARSE,
                   [ONNX_ATTRIBUTE_SPARSE_TENSORS] = SPARSE},
    [SPARSE] =
        {[ONNX_SPARSE_VALUES] = TENSOR, [ONNX_SPARSE_INDICES] = TENSOR, [ONNX_SPARSE_DIMS] = AS_IS},
    [TENSOR] =
        {[ONNX_TENSOR_DIMS] = AS_IS, [ONNX_TENSOR_DATA_TYPE] = AS_IS, [ONNX_TENSOR_NAME] = AS_IS},
    [VALUE_INFO] = {[ONNX_VALUE_NAME] = AS_IS, [ONNX_VALUE_TYPE] = TYPE},
    [TYPE] = {[ONNX_TYPE_TENSOR_TYPE] = TENSOR_TYPE,
              [ONNX_TYPE_SEQUENCE_TYPE] = ITEM_TYPE,
              [ONNX_TYPE_MAP_TYPE] = MAP_TYPE,
              [ONNX_TYPE_SPARSE_TENSOR_TYPE] = TENSOR_TYPE,
              [ONNX_TYPE_OPTIONAL_TYPE] = ITEM_TYPE},
    [TENSOR_TYPE] = {[ONNX_TENSOR_TYPE_ELEM_TYPE] = AS_IS, [ONNX_TENSOR_TYPE_SHAPE] = SHAPE},
    [ITEM_TYPE] = {[ONNX_ITEM_TYPE_ELEM_TYPE] = TYPE},
    [MAP_TYPE] = {[ONNX_MAP_TYPE_KEY_TYPE] = AS_IS, [ONNX_MAP_TYPE_VALUE_TYPE] = TYPE},
    [SHAPE] = {[ONNX_SHAPE_DIM] = DIMENSION},
    [DIMENSION] = {[ONNX_DIMENSION_DIM_VALUE] = AS_IS, [ONNX_DIMENSION_DIM_PARAM] = AS_IS},
};

typedef struct {
    gcost_arena arena;
    gcost_map stored; /* by name, those whose values are known */
    const gcost_onnx_editor *editor;
    gcost_buffer *out, elements;
    bool damaged;
} editing;

static bool next(editing *e, gcost_bytes_view *rest, gcost_wire_field *field)
{
    return gcost_wire_next(rest, field, &e->damaged);
}

/* The last one counts, as in protobuf. */
static gcost_bytes_view field_of(editing *e, gcost_bytes_view message, int number)
{
    gcost_bytes_view found = {(const unsigned char *)"", 0};
    for (gcost_wire_field f; next(e, &message, &f);)
        found = f.number == number ? f.content : found;
    return found;
}

static const char *text_of(editing *e, gcost_bytes_view message, int number)
{
    const gcost_bytes_view text = field_of(e, message, number);
    return gcost_arena_text(&e->arena, (const char *)text.data, text.size);
}

static gcost_dtype dtype_of(editing *e, gcost_bytes_view tensor)
{
    gcost_bytes_view code = field_of(e, tensor, ONNX_TENSOR_DATA_TYPE);
    return code.size ? gcost_dtype_from_onnx((int64_t)gcost_wire_varint(&code, &e->damaged))
                     : GCOST_NO_DTYPE;
}

static gcost_shape shape_of(editing *e, gcost_bytes_view message, int number)
{
    gcost_shape shape = {0};
    for (gcost_wire_field f; next(e, &message, &f);) {
        while (f.number == number && f.content.size && !e->damaged) {
            const int64_t size = (int64_t)gcost_wire_varint(&f.content, &e->damaged);
            gcost_shape_append(&shape, size < 0 ? gcost_unknown() : gcost_exact(size));
        }
    }
    return shape;
}

static void copy_field(editing *e, const gcost_wire_field *field)
{
    gcost_buffer_add(e->out, field->whole.data, field->whole.size);
}

/* Appends a repeated field's numbers, packed or not. `varint_bytes` is 0 unless they are varints.
 */
static void add_elements(editing *e, gcost_bytes_view content, size_t varint_bytes)
{
    if (!varint_bytes)
        gcost_buffer_add(&e->elements, content.data, content.size);
    while (varint_bytes && content.size && !e->damaged) {
        const uint64_t bits = gcost_wire_varint(&content, &e->damaged);
        gcost_buffer_add(&e->elements, &bits, varint_bytes);
    }
}

static void read_tensor_field(editing *e, const gcost_wire_field *f,
                              gcost_onnx_tensor_facts *tensor)
{
    const bool is_plain = f->number == ONNX_TENSOR_FLOAT_DATA ||
                          f->number == ONNX_TENSOR_DOUBLE_DATA || f->number == ONNX_TENSOR_RAW_DATA;
    const int bits = gcost_dtype_bits(tensor->dtype);
    if (gcost_onnx_holds_elements(f->number)) {
        tensor->has_data |= f->content.size || f->number == ONNX_TENSOR_STRING_DATA;
        if (tensor->bytes && tensor->bytes <= SMALL_BYTES && bits <= 64)
            add_elements(e, f->content, is_plain ? 0 : (size_t)(bits + 7) / 8);
    }
    if (f->number == ONNX_TENSOR_EXTERNAL_DATA &&
        strcmp(text_of(e, f->content, ONNX_ENTRY_KEY), "location") == 0)
        (void)gcost_push(&e->arena, &tensor->locations, text_of(e, f->content, ONNX_ENTRY_VALUE));
}

static bool add_known_values(editing *e, gcost_bytes_view name,
                             const gcost_onnx_tensor_facts *tensor)
{
    const gcost_stored *stored = gcost_map_get_text(&e->stored, (const char *)name.data, name.size);
    if (!stored || stored->dtype != tensor->dtype ||
        !gcost_shapes_equal(stored->shape, &tensor->shape))
        return false;
    void *data = gcost_buffer_extend(&e->elements, tensor->bytes);
    for (int64_t i = 0; data && i < gcost_shape_elements(&tensor->shape).size; i++)
        gcost_put_element(data, tensor->dtype, (size_t)i, stored->values[i]);
    return data != NULL;
}

/* `tensor` has what the enclosing messages say of it. */
static void edit_tensor_data(editing *e, gcost_bytes_view message, gcost_onnx_tensor_facts tensor)
{
    tensor.dtype = dtype_of(e, message);
    tensor.shape = shape_of(e, message, ONNX_TENSOR_DIMS);
    const gcost_dim count = gcost_shape_elements(&tensor.shape),
                    bytes = gcost_dtype_bytes(tensor.dtype, count);
    const bool is_text = tensor.dtype == GCOST_STRING;
    if (!gcost_is_exact(count) || !count.size || (!is_text && !gcost_is_exact(bytes)))
        return;
    tensor.bytes = is_text ? 0 : (size_t)bytes.size;
    e->elements.size = 0;
    gcost_wire_field f;
    for (gcost_bytes_view rest = message; next(e, &rest, &f);)
        read_tensor_field(e, &f, &tensor);
    e->damaged |= is_text && tensor.has_data && (uint64_t)count.size > message.size;
    const bool moves_in =
        !tensor.has_data && add_known_values(e, field_of(e, message, ONNX_TENSOR_NAME), &tensor);
    tensor.has_data |= moves_in;
    tensor.data = tensor.bytes && e->elements.size == tensor.bytes ? e->elements.data : NULL;
    if (e->damaged || (e->editor->tensor && e->editor->tensor(e->editor->context, &tensor, e->out)))
        return;
    if (moves_in) {
        const size_t start = gcost_wire_begin(e->out, ONNX_TENSOR_RAW_DATA);
        gcost_buffer_add(e->out, tensor.data, tensor.bytes);
        gcost_wire_end(e->out, start);
    }
    while (next(e, &message, &f))
        if (gcost_onnx_holds_elements(f.number))
            copy_field(e, &f);
}

static bool replaces(const editing *e, gcost_onnx_list_facts list)
{
    return e->editor->list && e->editor->list(e->editor->context, &list, e->out);
}

static void edit_numbers(editing *e, gcost_bytes_view attribute, gcost_onnx_place place, int number)
{
    gcost_wire_field f;
    e->elements.size = 0;
    for (gcost_bytes_view rest = attribute; next(e, &rest, &f);)
        if (f.number == number)
            add_elements(e, f.content, number == ONNX_ATTRIBUTE_INTS ? sizeof(int64_t) : 0);
    if (!e->elements.size ||
        replaces(
            e, (gcost_onnx_list_facts){place,
                                       number,
                                       number == ONNX_ATTRIBUTE_INTS ? GCOST_INT64 : GCOST_FLOAT32,
                                       {e->elements.data, e->elements.size}}))
        return;
    while (next(e, &attribute, &f))
        if (f.number == number)
            copy_field(e, &f);
}

static void edit_attribute_data(editing *e, gcost_bytes_view attribute, gcost_onnx_place place)
{
    edit_numbers(e, attribute, place, ONNX_ATTRIBUTE_FLOATS);
    edit_numbers(e, attribute, place, ONNX_ATTRIBUTE_INTS);
    for (gcost_wire_field f; next(e, &attribute, &f);)
        if ((f.number == ONNX_ATTRIBUTE_S || f.number == ONNX_ATTRIBUTE_STRINGS) &&
            !replaces(e, (gcost_onnx_list_facts){place, f.number, GCOST_STRING, f.content}))
            copy_field(e, &f);
}

/* Notes in `around` what the messages inside this one need to know of it. */
static void enter(editing *e, field_kind kind, gcost_bytes_view message,
                  gcost_onnx_tensor_facts *around)
{
    if (kind == GRAPH) {
        around->place = (gcost_onnx_place){"", "", ""};
        gcost_wire_text(e->out, ONNX_GRAPH_NAME, "graph"); /* it must have one */
    } else if (kind == NODE) {
        around->place = (gcost_onnx_place){text_of(e, message, ONNX_NODE_DOMAIN),
                                           text_of(e, message, ONNX_NODE_OP_TYPE), ""};
        if (e->editor->node)
            e->editor->node(e->editor->context, &around->place);
    } else if (kind == ATTRIBUTE) {
        around->place.attribute = text_of(e, message, ONNX_ATTRIBUTE_NAME);
    } else if (kind == SPARSE) {
        const gcost_shape dense = shape_of(e, message, ONNX_SPARSE_DIMS);
        around->dense_elements = gcost_shape_elements(&dense).size;
        around->dense_dtype = dtype_of(e, field_of(e, message, ONNX_SPARSE_VALUES));
    }
}

static void edit_message(editing *e, field_kind kind, gcost_bytes_view message,
                         gcost_onnx_tensor_facts *around, int depth)
{
    e->damaged |= depth > MAX_DEPTH;
    enter(e, kind, message, around);
    gcost_wire_field f;
    for (gcost_bytes_view rest = message; next(e, &rest, &f);) {
        const field_kind inner = f.number < FIELD_COUNT ? kept[kind][f.number] : LEFT_OUT;
        if (inner == AS_IS) {
            copy_field(e, &f);
        } else if (inner != LEFT_OUT) {
            gcost_onnx_tensor_facts known = *around;
            known.is_sparse_indices = kind == SPARSE && f.number == ONNX_SPARSE_INDICES;
            const size_t start = gcost_wire_begin(e->out, f.number);
            edit_message(e, inner, f.content, &known, depth + 1);
            gcost_wire_end(e->out, start);
        }
    }
    if (kind == TENSOR)
        edit_tensor_data(e, message, *around);
    if (kind == ATTRIBUTE)
        edit_attribute_data(e, message, around->place);
}

gcost_status gcost_edit_onnx(gcost_bytes_view file, const gcost_model *model,
                             const gcost_onnx_editor *editor, gcost_buffer *out, gcost_error *err)
{
    editing e = {.editor = editor, .out = out};
    for (size_t i = 0; i < model->stored.count; i++) {
        gcost_stored *stored = model->stored.at[i];
        if (stored->values && stored->bytes && gcost_scalar_is_exact(stored->values[0]))
            (void)gcost_map_put(&e.arena, &e.stored, stored->name, stored);
    }
    edit_message(&e, MODEL, file, &(gcost_onnx_tensor_facts){.place = {"", "", ""}}, 0);
    const bool failed = e.arena.failed || e.elements.failed || out->failed;
    gcost_arena_free(&e.arena);
    free(e.elements.data);
    if (e.damaged)
        return gcost_fail(err, GCOST_BAD_MODEL, "the ONNX file is damaged");
    return failed ? gcost_out_of_memory(err) : GCOST_OK;
}
