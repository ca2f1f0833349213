/* The numbers of the fields of onnx.proto that are read or written without protobuf-c. A test
 * compares them with the onnx package. */
#ifndef GCOST_PARSER_ONNX_FIELDS_H
#define GCOST_PARSER_ONNX_FIELDS_H

#include <stdbool.h>

/* ModelProto */
enum {
    ONNX_MODEL_IR_VERSION = 1,
    ONNX_MODEL_GRAPH = 7,
    ONNX_MODEL_OPSET_IMPORT = 8,
    ONNX_MODEL_FUNCTIONS = 25
};

/* OperatorSetIdProto */
enum { ONNX_OPSET_DOMAIN = 1, ONNX_OPSET_VERSION = 2 };

/* FunctionProto */
enum {
    ONNX_FUNCTION_NAME = 1,
    ONNX_FUNCTION_INPUT = 4,
    ONNX_FUNCTION_OUTPUT = 5,
    ONNX_FUNCTION_ATTRIBUTE = 6,
    ONNX_FUNCTION_NODE = 7,
    ONNX_FUNCTION_OPSET_IMPORT = 9,
    ONNX_FUNCTION_DOMAIN = 10,
    ONNX_FUNCTION_ATTRIBUTE_PROTO = 11,
    ONNX_FUNCTION_VALUE_INFO = 12,
    ONNX_FUNCTION_OVERLOAD = 13
};

/* GraphProto */
enum {
    ONNX_GRAPH_NODE = 1,
    ONNX_GRAPH_NAME = 2,
    ONNX_GRAPH_INITIALIZER = 5,
    ONNX_GRAPH_INPUT = 11,
    ONNX_GRAPH_OUTPUT = 12,
    ONNX_GRAPH_VALUE_INFO = 13,
    ONNX_GRAPH_SPARSE_INITIALIZER = 15
};

/* NodeProto */
enum {
    ONNX_NODE_INPUT = 1,
    ONNX_NODE_OUTPUT = 2,
    ONNX_NODE_NAME = 3,
    ONNX_NODE_OP_TYPE = 4,
    ONNX_NODE_ATTRIBUTE = 5,
    ONNX_NODE_DOMAIN = 7,
    ONNX_NODE_OVERLOAD = 8
};

/* AttributeProto */
enum {
    ONNX_ATTRIBUTE_NAME = 1,
    ONNX_ATTRIBUTE_F = 2,
    ONNX_ATTRIBUTE_I = 3,
    ONNX_ATTRIBUTE_S = 4,
    ONNX_ATTRIBUTE_T = 5,
    ONNX_ATTRIBUTE_G = 6,
    ONNX_ATTRIBUTE_FLOATS = 7,
    ONNX_ATTRIBUTE_INTS = 8,
    ONNX_ATTRIBUTE_STRINGS = 9,
    ONNX_ATTRIBUTE_TENSORS = 10,
    ONNX_ATTRIBUTE_GRAPHS = 11,
    ONNX_ATTRIBUTE_TP = 14,
    ONNX_ATTRIBUTE_TYPE_PROTOS = 15,
    ONNX_ATTRIBUTE_TYPE = 20,
    ONNX_ATTRIBUTE_REF_ATTR_NAME = 21,
    ONNX_ATTRIBUTE_SPARSE_TENSOR = 22,
    ONNX_ATTRIBUTE_SPARSE_TENSORS = 23
};

/* SparseTensorProto */
enum { ONNX_SPARSE_VALUES = 1, ONNX_SPARSE_INDICES = 2, ONNX_SPARSE_DIMS = 3 };

/* TensorProto */
enum {
    ONNX_TENSOR_DIMS = 1,
    ONNX_TENSOR_DATA_TYPE = 2,
    ONNX_TENSOR_FLOAT_DATA = 4,
    ONNX_TENSOR_INT32_DATA = 5,
    ONNX_TENSOR_STRING_DATA = 6,
    ONNX_TENSOR_INT64_DATA = 7,
    ONNX_TENSOR_NAME = 8,
    ONNX_TENSOR_RAW_DATA = 9,
    ONNX_TENSOR_DOUBLE_DATA = 10,
    ONNX_TENSOR_UINT64_DATA = 11,
    ONNX_TENSOR_EXTERNAL_DATA = 13,
    ONNX_TENSOR_DATA_LOCATION = 14
};

/* StringStringEntryProto */
enum { ONNX_ENTRY_KEY = 1, ONNX_ENTRY_VALUE = 2 };

/* ValueInfoProto */
enum { ONNX_VALUE_NAME = 1, ONNX_VALUE_TYPE = 2 };

/* TypeProto */
enum {
    ONNX_TYPE_TENSOR_TYPE = 1,
    ONNX_TYPE_SEQUENCE_TYPE = 4,
    ONNX_TYPE_MAP_TYPE = 5,
    ONNX_TYPE_SPARSE_TENSOR_TYPE = 8,
    ONNX_TYPE_OPTIONAL_TYPE = 9
};

/* TypeProto.Tensor */
enum { ONNX_TENSOR_TYPE_ELEM_TYPE = 1, ONNX_TENSOR_TYPE_SHAPE = 2 };

/* TypeProto.Sequence */
enum { ONNX_ITEM_TYPE_ELEM_TYPE = 1 };

/* TypeProto.Map */
enum { ONNX_MAP_TYPE_KEY_TYPE = 1, ONNX_MAP_TYPE_VALUE_TYPE = 2 };

/* TensorShapeProto */
enum { ONNX_SHAPE_DIM = 1 };

/* TensorShapeProto.Dimension */
enum { ONNX_DIMENSION_DIM_VALUE = 1, ONNX_DIMENSION_DIM_PARAM = 2 };

/* The fields that onnx_subset.proto adds to TensorProto, and the pre-pass writes. */
enum { GCOST_TENSOR_DATA_BYTES = 1000, GCOST_TENSOR_DATA_OFFSET = 1001 };

static inline bool gcost_onnx_holds_elements(int tensor_field)
{
    return tensor_field >= ONNX_TENSOR_FLOAT_DATA && tensor_field <= ONNX_TENSOR_UINT64_DATA &&
           tensor_field != ONNX_TENSOR_NAME;
}

#endif
