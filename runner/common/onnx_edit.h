/* Copies an ONNX file, giving its tensors other data. Everything else is kept byte for byte. */
#ifndef GCOST_RUNNER_ONNX_EDIT_H
#define GCOST_RUNNER_ONNX_EDIT_H

#include "ir/model.h"
#include "runner/common/mapping.h"
#include "runner/common/wire.h"

/* Field numbers of TensorProto. */
enum { GCOST_ONNX_RAW_DATA = 9, GCOST_ONNX_EXTERNAL_DATA = 13, GCOST_ONNX_DATA_LOCATION = 14 };

typedef struct {
    gcost_dtype dtype;
    gcost_shape shape;
    size_t bytes;  /* that its type and shape imply; never 0 */
    bool has_data; /* in this file itself */
} gcost_onnx_tensor_facts;

/* Writes the tensor's new data fields, if any, and returns true; or returns false to keep them. */
typedef bool (*gcost_tensor_editor)(void *context, const gcost_onnx_tensor_facts *tensor,
                                    gcost_buffer *out);

/* `model` is the same file, parsed. Small tensors that it read from files beside this one are
 * moved into the copy, and not offered to the editor. */
gcost_status gcost_edit_onnx(gcost_bytes_view file, const gcost_model *model,
                             gcost_tensor_editor editor, void *context, gcost_buffer *out,
                             gcost_error *err);

#endif
