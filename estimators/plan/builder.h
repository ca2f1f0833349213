/* What the files that turn nodes into primitives share. */
#ifndef GCOST_ESTIMATORS_PLAN_BUILDER_H
#define GCOST_ESTIMATORS_PLAN_BUILDER_H

#include "estimators/plan/primitives.h"

typedef struct {
    gcost_planner *planner;
    gcost_plan_buffer **buffers; /* by tensor id */
    gcost_plan_buffer spare;     /* stands in once memory has run out */
} gcost_plan_builder;

/* Zeroed. A failure shows in the plan's arena too, which is the one that every loop checks. */
void *gcost_new_scratch(gcost_planner *planner, size_t size);

gcost_plan_buffer *gcost_new_buffer(gcost_plan_builder *b, gcost_dtype dtype, double elements,
                                    bool constant);

/* The buffer that holds a tensor. An input or a weight gets one when it is first asked for. */
gcost_plan_buffer *gcost_buffer_of(gcost_plan_builder *b, const gcost_tensor *tensor);
gcost_plan_buffer *gcost_operand_buffer(gcost_plan_builder *b, const gcost_tensor *tensor,
                                        const gcost_work_operand *operand);

/* Says that `buffer` holds the tensor, or all of the node's results. */
void gcost_bind_buffer(gcost_plan_builder *b, const gcost_tensor *tensor,
                       gcost_plan_buffer *buffer);
void gcost_bind_results(gcost_plan_builder *b, const gcost_node *node, gcost_plan_buffer *buffer);

void gcost_add_operand(gcost_planner *planner, gcost_primitive *primitive, gcost_operand operand);
void gcost_append_primitive(gcost_planner *planner, gcost_primitive *primitive);

/* elision.c: whether the node needs no primitive of its own. If so, its results now have buffers,
 * or are constants. */
bool gcost_elide_node(gcost_plan_builder *b, const gcost_node *node);

#endif
