/* Tensors as a message or a table names them. */
#ifndef GCOST_IR_TENSOR_TEXT_H
#define GCOST_IR_TENSOR_TEXT_H

#include "ir/graph.h"

/* A tensor's or a node's name, with its middle cut out if it is long. */
const char *gcost_brief_name(gcost_arena *arena, const char *name);

/* "1x3x224x224", or "sequence", "text" or "none". */
const char *gcost_tensor_form_text(gcost_arena *arena, const gcost_tensor *tensor);

/* "image float32 1x3x224x224, mask ...", with no more than fits a line. */
const char *gcost_tensors_text(gcost_arena *arena, const gcost_tensors *tensors);

/* The same for a graph's inputs. A built graph's past is given as its number of tokens, if any. */
const char *gcost_inputs_text(gcost_arena *arena, const gcost_graph *graph);

#endif
