/* Writes a net as ONNX, at opset 17. Field numbers are those of onnx.proto. */
#include "runner/common/suite/net.h"
#include "runner/common/synthetic.h"

#include <stdlib.h>
#include <string.h>

enum {
    MODEL_IR_VERSION = 1,
    MODEL_GRAPH = 7,
    MODEL_OPSET = 8,
    OPSET_DOMAIN = 1,
    OPSET_VERSION = 2
};
enum { GRAPH_NODE = 1, GRAPH_NAME = 2, GRAPH_INITIALIZER = 5, GRAPH_INPUT = 11, GRAPH_OUTPUT = 12 };
enum { NODE_INPUT = 1, NODE_OUTPUT, NODE_NAME, NODE_OP, NODE_ATTRIBUTE, NODE_DOMAIN = 7 };
enum { ATTRIBUTE_NAME = 1, ATTRIBUTE_I = 3, ATTRIBUTE_S, ATTRIBUTE_INTS = 8, ATTRIBUTE_TYPE = 20 };
enum { TYPE_INT = 2, TYPE_STRING = 3, TYPE_INTS = 7 };
enum { TENSOR_DIMS = 1, TENSOR_TYPE = 2, TENSOR_NAME = 8, TENSOR_RAW_DATA = 9 };

gcost_dtype net_float_type(const net *n)
{
    return n->storage == NET_FLOAT16 ? GCOST_FLOAT16 : GCOST_FLOAT32;
}

static const char *next_word(net *n, const char **text)
{
    const size_t length = strcspn(*text, " ");
    const char *word = gcost_arena_text(n->arena, *text, length);
    *text += length + ((*text)[length] == ' ');
    return word;
}

static void write_attribute(net *n, const char *word)
{
    gcost_buffer *out = &n->body;
    const size_t start = gcost_wire_begin(out, NODE_ATTRIBUTE), length = strcspn(word, "=");
    const char *value = word + length + (word[length] == '=');
    gcost_wire_text(out, ATTRIBUTE_NAME, gcost_arena_text(n->arena, word, length));
    const int type = *value >= 'a' ? TYPE_STRING : strchr(value, ',') ? TYPE_INTS : TYPE_INT;
    gcost_wire_integer(out, ATTRIBUTE_TYPE, type);
    if (type == TYPE_STRING)
        gcost_wire_text(out, ATTRIBUTE_S, value);
    for (char *end = NULL; type != TYPE_STRING && *value; value = end + (*end == ','))
        gcost_wire_integer(out, type == TYPE_INT ? ATTRIBUTE_I : ATTRIBUTE_INTS,
                           strtol(value, &end, 10));
    gcost_wire_end(out, start);
}

const char *net_onnx_node(net *n, const char *op, const char *inputs, const char *attributes)
{
    gcost_buffer *out = &n->body;
    const char *name = net_text(n, "t%d", n->names++);
    const size_t start = gcost_wire_begin(out, GRAPH_NODE);
    while (*inputs)
        gcost_wire_text(out, NODE_INPUT, next_word(n, &inputs));
    gcost_wire_text(out, NODE_OUTPUT, name);
    if (strcmp(op, "DynamicQuantizeLinear") == 0) {
        gcost_wire_text(out, NODE_OUTPUT, net_text(n, "%s_scale", name));
        gcost_wire_text(out, NODE_OUTPUT, net_text(n, "%s_zero", name));
    }
    gcost_wire_text(out, NODE_NAME, net_text(n, "%s_%s", op, name));
    gcost_wire_text(out, NODE_OP, op);
    if (strcmp(op, "MatMulNBits") == 0)
        gcost_wire_text(out, NODE_DOMAIN, "com.microsoft");
    while (*attributes)
        write_attribute(n, next_word(n, &attributes));
    gcost_wire_end(out, start);
    return name;
}

/* ValueInfoProto{name, TypeProto{Tensor{elem_type, TensorShapeProto{Dimension...}}}} */
static void declare(net *n, int field, const char *name, gcost_dtype dtype, const net_list *shape)
{
    gcost_buffer *out = &n->body;
    const size_t info = gcost_wire_begin(out, field);
    gcost_wire_text(out, 1, name);
    const size_t type = gcost_wire_begin(out, 2), tensor = gcost_wire_begin(out, 1);
    gcost_wire_integer(out, 1, dtype);
    const size_t dims = shape ? gcost_wire_begin(out, 2) : 0;
    for (int axis = 0; shape && shape->at[axis]; axis++) {
        const size_t dim = gcost_wire_begin(out, 1);
        if (axis == 0)
            gcost_wire_text(out, 2, "batch");
        else
            gcost_wire_integer(out, 1, shape->at[axis]);
        gcost_wire_end(out, dim);
    }
    if (shape)
        gcost_wire_end(out, dims);
    gcost_wire_end(out, tensor);
    gcost_wire_end(out, type);
    gcost_wire_end(out, info);
}

const char *net_onnx_input(net *n, gcost_dtype dtype, net_list shape)
{
    const char *name = net_text(n, "x%d", n->names++);
    declare(n, GRAPH_INPUT, name, dtype, &shape);
    return name;
}

/* Without `values`, the back end supplies them. */
static const char *initializer(net *n, gcost_dtype dtype, net_list shape, const double *values)
{
    gcost_buffer *out = &n->body;
    const char *name = net_text(n, "w%d", n->names++);
    const size_t start = gcost_wire_begin(out, GRAPH_INITIALIZER);
    for (const int *dim = shape.at; *dim; dim++)
        gcost_wire_integer(out, TENSOR_DIMS, *dim);
    gcost_wire_integer(out, TENSOR_TYPE, dtype);
    gcost_wire_text(out, TENSOR_NAME, name);
    if (values) {
        const size_t raw = gcost_wire_begin(out, TENSOR_RAW_DATA),
                     count = (size_t)net_elements(shape);
        void *data = gcost_buffer_extend(out, count * (size_t)gcost_dtype_bits(dtype) / 8);
        for (size_t i = 0; data && i < count; i++)
            gcost_put_element(data, dtype, i, gcost_real(values[i]));
        gcost_wire_end(out, raw);
    }
    gcost_wire_end(out, start);
    return name;
}

const char *net_onnx_weight(net *n, gcost_dtype dtype, net_list shape)
{
    return initializer(n, dtype, shape, NULL);
}

const char *net_onnx_scalar(net *n, gcost_dtype dtype, double value)
{
    return initializer(n, dtype, NET_LIST(0), &value);
}

const char *net_onnx_vector(net *n, gcost_dtype dtype, const int *values, int count)
{
    double reals[NET_MOST_AXES] = {0};
    for (int i = 0; i < count; i++)
        reals[i] = values[i];
    return initializer(n, dtype, NET_LIST(count), reals);
}

static void import_opset(gcost_buffer *file, const char *domain, int version)
{
    const size_t start = gcost_wire_begin(file, MODEL_OPSET);
    gcost_wire_text(file, OPSET_DOMAIN, domain);
    gcost_wire_integer(file, OPSET_VERSION, version);
    gcost_wire_end(file, start);
}

void net_onnx_finish(net *n, net_value output, gcost_buffer *file)
{
    declare(n, GRAPH_OUTPUT, output.name, net_float_type(n), NULL);
    gcost_wire_text(&n->body, GRAPH_NAME, "suite");
    gcost_wire_integer(file, MODEL_IR_VERSION, 8);
    const size_t graph = gcost_wire_begin(file, MODEL_GRAPH);
    gcost_buffer_add(file, n->body.data, n->body.size);
    gcost_wire_end(file, graph);
    import_opset(file, "", 17);
    import_opset(file, "com.microsoft", 1);
}
