/* Copies what a runtime reads of an ONNX file, with other data in its tensors and attributes. The
 * fields that are copied are listed, so doc strings, metadata and any unknown field are left out.
 */
#ifndef GCOST_PARSER_ONNX_EDIT_H
#define GCOST_PARSER_ONNX_EDIT_H

#include "ir/model.h"
#include "parser/onnx/fields.h"
#include "parser/onnx/wire.h"

/* Each is "" outside a node or an attribute. */
typedef struct {
    const char *domain, *op, *attribute;
} gcost_onnx_place;

typedef struct {
    gcost_onnx_place place;
    gcost_dtype dtype;
    gcost_shape shape;
    size_t bytes;            /* that its type and shape imply; 0 only for strings */
    bool has_data;           /* in this file itself, or small and read from beside it */
    const void *data;        /* as raw_data has it; NULL if there is none, or it is not small */
    gcost_strings locations; /* of its external data; a valid file gives at most one */
    int64_t dense_elements;  /* of the sparse tensor that it is part of, if it is */
    gcost_dtype dense_dtype;
    bool is_sparse_indices;
} gcost_onnx_tensor_facts;

/* An attribute's floats, its integers, or one of its strings. */
typedef struct {
    gcost_onnx_place place;
    int field;
    gcost_dtype dtype; /* GCOST_FLOAT32, GCOST_INT64 or GCOST_STRING */
    gcost_bytes_view data;
} gcost_onnx_list_facts;

/* Any may be NULL. The last two write new fields, if any, in place of the data and return true; or
 * return false to keep the data. */
typedef struct {
    void *context;
    void (*node)(void *context, const gcost_onnx_place *place);
    bool (*tensor)(void *context, const gcost_onnx_tensor_facts *tensor, gcost_buffer *out);
    bool (*list)(void *context, const gcost_onnx_list_facts *list, gcost_buffer *out);
} gcost_onnx_editor;

/* `model` is the same file, parsed. Small tensors that it read from files beside this one are moved
 * into the copy. */
gcost_status gcost_edit_onnx(gcost_bytes_view file, const gcost_model *model,
                             const gcost_onnx_editor *editor, gcost_buffer *out, gcost_error *err);

#endif
