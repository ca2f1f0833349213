/* Strides as PyTorch has them, which decide whether a later reshape is a view or a copy. They are
 * tracked only for exact shapes: any other tensor is taken to be contiguous. */
#ifndef GCOST_OPS_ATEN_LAYOUT_H
#define GCOST_OPS_ATEN_LAYOUT_H

#include "ops/rule.h"

/* c10::MemoryFormat */
typedef enum {
    GCOST_CONTIGUOUS_FORMAT,
    GCOST_PRESERVE_FORMAT,
    GCOST_CHANNELS_LAST_FORMAT,
    GCOST_CHANNELS_LAST_3D_FORMAT
} gcost_memory_format;

typedef struct {
    int64_t at[GCOST_MAX_RANK];
} gcost_strides;

/* A file may state any stride, and a wrong product does no harm, so it wraps. */
static inline int64_t gcost_stride_times(int64_t stride, int64_t factor)
{
    return (int64_t)((uint64_t)stride * (uint64_t)factor);
}

gcost_strides gcost_strides_of(const gcost_tensor *tensor);
bool gcost_has_format(const gcost_tensor *tensor, gcost_memory_format format);

/* Tensor::suggest_memory_format(): the format that convolution, pooling and the like answer in. */
gcost_memory_format gcost_suggested_format(const gcost_tensor *tensor);

/* Whether `tensor` can be seen as `shape` without a copy, and if so with what strides. */
bool gcost_view_strides(const gcost_tensor *tensor, const gcost_shape *shape, gcost_strides *out);

/* Each of these lays out an output whose shape is set. */
void gcost_set_strides(gcost_node *node, gcost_tensor *out, const gcost_strides *strides);
void gcost_set_format(gcost_node *node, gcost_tensor *out, gcost_memory_format format);

/* Dense, with the two axes exchanged in memory. */
void gcost_set_transposed(gcost_node *node, gcost_tensor *out, int first, int second);

/* Dense, with its axes in the order that the operands' are; earlier operands have the first say. */
void gcost_follow_layout(gcost_node *node, gcost_tensor *out, gcost_tensor *const *operands,
                         size_t count);

/* Gives output 0 the type and shape of input 0, and the layout that empty_like() would. */
gcost_status gcost_like_input(gcost_node *node, gcost_error *err);

/* GCOST_PERMUTE if copying `from` into `to` changes the order of the axes in memory; else 0. */
unsigned gcost_copy_traits(const gcost_tensor *from, const gcost_tensor *to);

/* The copy that a kernel makes of an operand that it cannot read as it lies. */
void gcost_add_staging(gcost_node *node, const gcost_tensor *operand, gcost_dim elements);

/* Adds that copy unless `operand` has `format`. */
void gcost_stage_as(gcost_node *node, const gcost_tensor *operand, gcost_memory_format format);

#endif
