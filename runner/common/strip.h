/* A model's file without its weights, to send to another machine. */
#ifndef GCOST_RUNNER_STRIP_H
#define GCOST_RUNNER_STRIP_H

#include "ir/model.h"
#include "runner/common/wire.h"

/* The model must have a path. Small tensors, and ONNX's indices and masks, are kept, since they
 * may steer the graph. The rest lose their data in an ONNX file, and are zeros in an archive. */
gcost_status gcost_strip_weights(const gcost_model *model, gcost_buffer *out, gcost_error *err);

#endif
