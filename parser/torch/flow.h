/* Branches and loops of both PyTorch formats, laid out as ONNX's If, Loop and Scan are. */
#ifndef GCOST_PARSER_TORCH_FLOW_H
#define GCOST_PARSER_TORCH_FLOW_H

#include "ir/model.h"

/* Appends a prim::If with room for a result for each output of its two `branches`. */
gcost_status gcost_add_torch_if(gcost_model *model, gcost_block *block, gcost_value *condition,
                                const gcost_block branches[2], gcost_call **out, gcost_error *err);

/* A body whose inputs are the trip's number and the condition. Append the carried ones. */
gcost_block *gcost_new_torch_loop_body(gcost_model *model, const char *counter_name);

/* Appends a prim::Loop with room for a result for each carried value. */
gcost_status gcost_add_torch_loop(gcost_model *model, gcost_block *block, gcost_value *trips,
                                  gcost_value *condition, gcost_value *const *initial,
                                  const gcost_block *body, gcost_call **out, gcost_error *err);

/* Appends a prim::Scan, with an operand for each input of `body`. The last `scanned` of them are
 * taken slice by slice along their first axis, and the others are carried. */
gcost_status gcost_add_torch_scan(gcost_model *model, gcost_block *block, gcost_value *const *in,
                                  size_t scanned, const gcost_block *body, gcost_call **out,
                                  gcost_error *err);

#endif
