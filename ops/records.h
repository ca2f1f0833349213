/* Describing a node's work. Each gcost_add_*() appends a record, works out its MACs and FLOPs, and
 * returns it, never NULL, to be adjusted before the next is added. A fused operator adds several.
 */
#ifndef GCOST_OPS_RECORDS_H
#define GCOST_OPS_RECORDS_H

#include "ops/rule.h"

/* FLOPs for each element, as docs/counting.md lists them. Any single arithmetic operation,
 * comparison or elementary function is 1; a compound one counts as it would be written out. */
enum {
    GCOST_FLOPS_SILU = 2, /* also hard swish and other gated products */
    GCOST_FLOPS_MISH = 3,
    GCOST_FLOPS_GELU = 5,
    GCOST_FLOPS_AFFINE = 2, /* batch norm at inference; quantizing and dequantizing */
    GCOST_FLOPS_ROTARY = 3,
    GCOST_FLOPS_RMS_NORM = 4,
    GCOST_FLOPS_SOFTMAX = 5,
    GCOST_FLOPS_LAYER_NORM = 7, /* also group and instance norm */
    GCOST_FLOPS_GATE = 3,       /* for each unit of each gate of a recurrent layer */
    GCOST_FLOPS_TAP = 2,        /* for each input that an interpolated output is blended from */
};

/* A record with no arithmetic that reads the node's inputs and writes its outputs. */
gcost_work *gcost_add_work(gcost_node *node, gcost_work_class kind);

gcost_work *gcost_add_matmul(gcost_node *node, gcost_matmul matmul);

/* numpy.matmul of two shapes that gcost_matmul_shape() accepts. */
gcost_work *gcost_add_product(gcost_node *node, const gcost_shape *a, const gcost_shape *b);

/* `window` must last: the node's geometry does. */
gcost_work *gcost_add_conv(gcost_node *node, const gcost_window *window);
gcost_work *gcost_add_pool(gcost_node *node, const gcost_window *window);

gcost_work *gcost_add_attention(gcost_node *node, gcost_attention attention);
gcost_work *gcost_add_recurrent(gcost_node *node, gcost_recurrent layer);
gcost_work *gcost_add_norm(gcost_node *node, gcost_rows rows, int flops_per_element);
gcost_work *gcost_add_reduce(gcost_node *node, gcost_rows rows, int flops_per_element);

/* One step inside a fused operator: `elements` results, each from `operands` full-size inputs. */
gcost_work *gcost_add_map(gcost_node *node, gcost_dim elements, int operands, int flops_per_element,
                          unsigned traits);

/* Marks a contraction as adding a bias, if `biased`, and counts the additions. */
gcost_work *gcost_with_bias(gcost_work *work, bool biased);

/* An axis of stride 0 repeats one element, which is read once. */
gcost_dim gcost_read_elements(const gcost_tensor *tensor);

/* Unless a rule says otherwise, a node's weights, biases and scales are operands of its first
 * product, masks and caches of its attention, and the rest of its first record. Each of these says
 * that the latest record reads `tensor`, which may be NULL: in its row's role, in another, or only
 * `used` of its equal `parts`, as of a stack of experts. */
void gcost_read_whole(gcost_node *node, const gcost_tensor *tensor);
void gcost_read_as(gcost_node *node, const gcost_tensor *tensor, gcost_role role);
void gcost_read_part(gcost_node *node, const gcost_tensor *tensor, gcost_dim used, gcost_dim parts);

/* Says that `copy` lays out `tensor` for the record after it. */
void gcost_mark_staging(gcost_node *node, gcost_work *copy, const gcost_tensor *tensor);

/* Stock work rules. The first three count the row's `flops` for each element of output 0. */
void gcost_elementwise_work(gcost_node *node);
void gcost_copy_work(gcost_node *node);
void gcost_gather_work(gcost_node *node);
void gcost_pool_work(gcost_node *node);   /* the geometry is a gcost_window */
void gcost_norm_work(gcost_node *node);   /* the geometry is a gcost_rows */
void gcost_reduce_work(gcost_node *node); /* the geometry is a gcost_rows */

#endif
