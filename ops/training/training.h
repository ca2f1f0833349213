/* Turns a model's graph into that of a training step, as PyTorch's autograd would run it.
 * docs/training.md has the rules. */
#ifndef GCOST_OPS_TRAINING_TRAINING_H
#define GCOST_OPS_TRAINING_TRAINING_H

#include "ir/training.h"

extern const char *const gcost_optimizer_names[]; /* the default first; ends with NULL */

/* The place among those names of the optimizer that does the same with 8-bit state, or -1. */
int gcost_8_bit_optimizer(int plain);

/* `graph` comes from gcost_resolve(), and is left as it is. The step lives in `arena`, and borrows
 * from the graph but not from `asked`. */
gcost_status gcost_train_graph(const gcost_graph *graph, const gcost_training *asked,
                               gcost_arena *arena, gcost_graph **step, gcost_error *err);

#endif
