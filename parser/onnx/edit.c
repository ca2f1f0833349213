#include "parser/onnx/edit.h"

#include "runner/server/synthetic.h"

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

/* The fields of onnx.proto that are named below. */
enum { GRAPH_NAME = 2, OP_TYPE = 4, OP_DOMAIN = 7 };
enum { ATTRIBUTE_NAME = 1, STRING = 4, FLOATS = 7, INTS = 8, STRINGS = 9 };
enum { SPARSE_VALUES = 1, SPARSE_INDICES = 2, SPARSE_DIMS = 3 };
enum { DIMS = 1, DATA_TYPE = 2, FLOAT_DATA = 4, NAME = 8, DOUBLE_DATA = 10, UINT64_DATA = 11 };
enum { ENTRY_KEY = 1, ENTRY_VALUE = 2 };

enum { FIELD_COUNT = 26, MAX_DEPTH = 3 * GCOST_MAX_NESTING + 16 };
enum { SMALL_BYTES = GCOST_MAX_VALUES * sizeof(int64_t) };

/* What is kept of each message, by its fields' numbers. The data of tensors and attributes is the
 * editor's to keep. */
// clang-format off
static const field_kind kept[KIND_COUNT][FIELD_COUNT] = {
    /* ir_version, graph, opset_import, functions */
    [MODEL] = {[1] = AS_IS, [7] = GRAPH, [8] = OPSET, [25] = FUNCTION},
    /* domain, version */
    [OPSET] = {[1] = AS_IS, [2] = AS_IS},
    /* name, input, output, attribute, node, opset_import, domain, attribute_proto, value_info, overload */
    [FUNCTION] = {[1] = AS_IS, [4] = AS_IS, [5] = AS_IS, [6] = AS_IS, [7] = NODE, [9] = OPSET,
                  [10] = AS_IS, [11] = ATTRIBUTE, [12] = VALUE_INFO, [13] = AS_IS},
    /* node, initializer, input, output, value_info, sparse_initializer */
    [GRAPH] = {[1] = NODE, [5] = TENSOR, [11] = VALUE_INFO, [12] = VALUE_INFO, [13] = VALUE_INFO,
               [15] = SPARSE},
    /* input, output, name, op_type, attribute, domain, overload */
    [NODE] = {[1] = AS_IS, [2] = AS_IS, [3] = AS_IS, [4] = AS_IS, [5] = ATTRIBUTE, [7] = AS_IS,
              [8] = AS_IS},
    /* name, f, i, t, g, tensors, graphs, tp, type_protos, type, ref_attr_name, sparse_tensor(s) */
    [ATTRIBUTE] = {[1] = AS_IS, [2] = AS_IS, [3] = AS_IS, [5] = TENSOR, [6] = GRAPH, [10] = TENSOR,
                   [11] = GRAPH, [14] = TYPE, [15] = TYPE, [20] = AS_IS, [21] = AS_IS,
                   [22] = SPARSE, [23] = SPARSE},
    /* values, indices, dims */
    [SPARSE] = {[1] = TENSOR, [2] = TENSOR, [3] = AS_IS},
    /* dims, data_type, name */
    [TENSOR] = {[1] = AS_IS, [2] = AS_IS, [8] = AS_IS},
    /* name, type */
    [VALUE_INFO] = {[1] = AS_IS, [2] = TYPE},
    /* tensor_type, sequence_type, map_type, sparse_tensor_type, optional_type */
    [TYPE] = {[1] = TENSOR_TYPE, [4] = ITEM_TYPE, [5] = MAP_TYPE, [8] = TENSOR_TYPE, [9] = ITEM_TYPE},
    [TENSOR_TYPE] = {[1] = AS_IS, [2] = SHAPE},
    [ITEM_TYPE] = {[1] = TYPE},
    [MAP_TYPE] = {[1] = AS_IS, [2] = TYPE},
    [SHAPE] = {[1] = DIMENSION},
    /* dim_value, dim_param */
    [DIMENSION] = {[1] = AS_IS, [2] = AS_IS},
};
// clang-format on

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
    gcost_bytes_view code = field_of(e, tensor, DATA_TYPE);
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

static bool holds_elements(int number)
{
    return number >= FLOAT_DATA && number <= UINT64_DATA && number != NAME;
}

static void read_tensor_field(editing *e, const gcost_wire_field *f,
                              gcost_onnx_tensor_facts *tensor)
{
    const bool is_plain =
        f->number == FLOAT_DATA || f->number == DOUBLE_DATA || f->number == GCOST_ONNX_RAW_DATA;
    const int bits = gcost_dtype_bits(tensor->dtype);
    if (holds_elements(f->number)) {
        tensor->has_data |= f->content.size || f->number == GCOST_ONNX_STRING_DATA;
        if (tensor->bytes && tensor->bytes <= SMALL_BYTES && bits <= 64)
            add_elements(e, f->content, is_plain ? 0 : (size_t)(bits + 7) / 8);
    }
    if (f->number == GCOST_ONNX_EXTERNAL_DATA &&
        strcmp(text_of(e, f->content, ENTRY_KEY), "location") == 0)
        (void)gcost_push(&e->arena, &tensor->locations, text_of(e, f->content, ENTRY_VALUE));
}

static bool add_known_values(editing *e, gcost_bytes_view name,
                             const gcost_onnx_tensor_facts *tensor)
{
    const gcost_stored *stored = gcost_map_get_text(&e->stored, (const char *)name.data, name.size);
    if (!stored || stored->dtype != tensor->dtype ||
        !gcost_shapes_equal(&stored->shape, &tensor->shape))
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
    tensor.shape = shape_of(e, message, DIMS);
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
        !tensor.has_data && add_known_values(e, field_of(e, message, NAME), &tensor);
    tensor.has_data |= moves_in;
    tensor.data = tensor.bytes && e->elements.size == tensor.bytes ? e->elements.data : NULL;
    if (e->damaged || (e->editor->tensor && e->editor->tensor(e->editor->context, &tensor, e->out)))
        return;
    if (moves_in) {
        const size_t start = gcost_wire_begin(e->out, GCOST_ONNX_RAW_DATA);
        gcost_buffer_add(e->out, tensor.data, tensor.bytes);
        gcost_wire_end(e->out, start);
    }
    while (next(e, &message, &f))
        if (holds_elements(f.number))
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
            add_elements(e, f.content, number == INTS ? sizeof(int64_t) : 0);
    if (!e->elements.size ||
        replaces(e, (gcost_onnx_list_facts){place,
                                            number,
                                            number == INTS ? GCOST_INT64 : GCOST_FLOAT32,
                                            {e->elements.data, e->elements.size}}))
        return;
    while (next(e, &attribute, &f))
        if (f.number == number)
            copy_field(e, &f);
}

static void edit_attribute_data(editing *e, gcost_bytes_view attribute, gcost_onnx_place place)
{
    edit_numbers(e, attribute, place, FLOATS);
    edit_numbers(e, attribute, place, INTS);
    for (gcost_wire_field f; next(e, &attribute, &f);)
        if ((f.number == STRING || f.number == STRINGS) &&
            !replaces(e, (gcost_onnx_list_facts){place, f.number, GCOST_STRING, f.content}))
            copy_field(e, &f);
}

/* Notes in `around` what the messages inside this one need to know of it. */
static void enter(editing *e, field_kind kind, gcost_bytes_view message,
                  gcost_onnx_tensor_facts *around)
{
    if (kind == GRAPH) {
        around->place = (gcost_onnx_place){"", "", ""};
        gcost_wire_text(e->out, GRAPH_NAME, "graph"); /* it must have one */
    } else if (kind == NODE) {
        around->place =
            (gcost_onnx_place){text_of(e, message, OP_DOMAIN), text_of(e, message, OP_TYPE), ""};
        if (e->editor->node)
            e->editor->node(e->editor->context, &around->place);
    } else if (kind == ATTRIBUTE) {
        around->place.attribute = text_of(e, message, ATTRIBUTE_NAME);
    } else if (kind == SPARSE) {
        const gcost_shape dense = shape_of(e, message, SPARSE_DIMS);
        around->dense_elements = gcost_shape_elements(&dense).size;
        around->dense_dtype = dtype_of(e, field_of(e, message, SPARSE_VALUES));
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
            known.is_sparse_indices = kind == SPARSE && f.number == SPARSE_INDICES;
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
