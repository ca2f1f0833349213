/* The work that a node does: a kernel class and its dimensions. This is all that the estimators
 * know of an operator. */
#ifndef GCOST_IR_WORK_H
#define GCOST_IR_WORK_H

#include "ir/blocks.h"
#include "ir/limits.h"

typedef enum {
    GCOST_WORK_VIEW, /* no kernel: a new description of existing storage, or arithmetic on sizes */
    GCOST_WORK_MATMUL,
    GCOST_WORK_CONV,
    GCOST_WORK_ATTENTION,
    GCOST_WORK_RECURRENT,
    GCOST_WORK_NORM, /* statistics over rows, then a map of them: layer norm, softmax */
    GCOST_WORK_REDUCE,
    GCOST_WORK_POOL,
    GCOST_WORK_ELEMENTWISE,
    GCOST_WORK_GATHER, /* reads or writes at computed positions: embedding, scatter, resampling */
    GCOST_WORK_COPY
} gcost_work_class;

/* What a runtime needs to know to fuse, fold or cast around a kernel, as a set. */
enum {
    GCOST_BIASED = 1 << 0,     /* a contraction that adds a bias */
    GCOST_AFFINE = 1 << 1,     /* a scale and shift by channel: batch norm at inference */
    GCOST_ACTIVATION = 1 << 2, /* a unary function that libraries offer as an epilogue */
    GCOST_SUM = 1 << 3,        /* an elementwise addition: a bias or a residual */
    GCOST_CAST = 1 << 4,
    GCOST_QUANTIZATION = 1 << 5, /* quantizes or dequantizes */
    GCOST_WIDENED = 1 << 6,      /* automatic mixed precision runs it in float32 */
    GCOST_SOFTMAX = 1 << 7,
    GCOST_CAUSAL = 1 << 8,       /* attention that may skip the upper triangle */
    GCOST_MASKED = 1 << 9,       /* attention with an explicit mask or bias */
    GCOST_CONCAT = 1 << 10,      /* a copy that joins tensors */
    GCOST_PERMUTE = 1 << 11,     /* a copy that reorders axes */
    GCOST_SEQUENTIAL = 1 << 12,  /* a scan, sort or transform, which no compiler fuses */
    GCOST_GROUP_NORM = 1 << 13,  /* rows are groups of channels, not the trailing axes */
    GCOST_INTERPOLATE = 1 << 14, /* a gather that resamples an image */
    GCOST_STAGING = 1 << 15, /* a copy of an operand that the next kernel cannot read as it lies */
    GCOST_CACHE_WRITE = 1 << 16, /* a copy of new keys and values into their cache */
    GCOST_LATENT = 1 << 17,      /* attention whose values are the first features of its keys */
    GCOST_GROUPED = 1 << 18,     /* a product whose rows each meet one expert's weights */
    GCOST_ROUTER = 1 << 19,      /* a product that scores the experts */
    GCOST_LOGITS = 1 << 20,      /* a product that scores the vocabulary */
    GCOST_SCAN = 1 << 21,        /* a product of m tokens in turn, with states of n by k */
    GCOST_ALL_REDUCE = 1 << 22,  /* a copy that sums a tensor over `devices` */
    GCOST_ALL_GATHER = 1 << 23,  /* one that joins their parts */
    GCOST_BATCH_STATISTICS = 1 << 24, /* batch norm in training: each row is a channel */
};

/* `batch` products of [m, k] by [k, n]. Where one right factor serves all, batch is folded into m.
 */
typedef struct {
    gcost_dim batch, m, n, k;
    int64_t experts, top_k; /* of a grouped product, whose m is top_k for each token */
} gcost_matmul;

typedef struct {
    gcost_dim in, out;
    int64_t kernel, stride, dilation, pad_begin, pad_end, output_padding;
} gcost_window_axis;

/* A convolution, or a pooling: one with a group for each channel. */
typedef struct {
    gcost_dim batch, in_channels, out_channels;
    int64_t groups;
    int axes;
    gcost_window_axis axis[GCOST_MAX_SPATIAL_AXES];
    bool transposed, channels_last;
} gcost_window;

typedef struct {
    gcost_dim batch, heads, kv_heads, queries, keys, head_size, value_size;
    int64_t window; /* the most keys that a query sees; 0 for all */
} gcost_attention;

/* One layer. `projection` is 0 if there is none. */
typedef struct {
    gcost_dim steps, batch, input_size, hidden_size, projection;
    int gates, directions;
} gcost_recurrent;

/* `count` independent rows of `length` elements, `inner` elements apart (1 if contiguous). */
typedef struct {
    gcost_dim count, length, inner;
} gcost_rows;

/* What an operand is to the kernel that reads it. */
typedef enum {
    GCOST_ROLE_ACTIVATION,
    GCOST_ROLE_WEIGHT, /* it need not be constant: a convolution's kernel may be an input */
    GCOST_ROLE_BIAS,
    GCOST_ROLE_SCALE, /* a quantization scale or zero point */
    GCOST_ROLE_QUERY, /* with the keys and values, where one tensor packs all three */
    GCOST_ROLE_KEY,
    GCOST_ROLE_VALUE,
    GCOST_ROLE_MASK,  /* or an attention bias */
    GCOST_ROLE_CACHE, /* past keys or values */
    GCOST_ROLE_STATE, /* of a recurrence */
    GCOST_ROLE_INDEX, /* positions, lengths, sizes */
    GCOST_ROLE_OTHER, /* rotary tables, statistics, the parameters of a norm inside an operator */
    GCOST_ROLE_FACTOR /* only while a node is resolved: it becomes a weight or an activation */
} gcost_role;

typedef struct {
    gcost_dim values;                 /* that are read; packed ones count singly */
    const gcost_block_format *format; /* NULL if each value is an element of the tensor's type */
    uint32_t read;                    /* the tensor's place among the node's `reads` */
    uint16_t role;                    /* a gcost_role */
    uint16_t partial; /* whether the data chooses what is read, as of experts or a paged cache */
} gcost_work_operand;

/* What a kernel is for in a training step. A gradient has its forward kernel's class. A product's
 * has the sizes of the product that computes it, and any other the forward kernel's geometry. */
typedef enum {
    GCOST_TASK_FORWARD,
    GCOST_TASK_RECOMPUTE, /* the forward pass again, for activation checkpointing */
    GCOST_TASK_INPUT_GRADIENT,
    GCOST_TASK_WEIGHT_GRADIENT,
    GCOST_TASK_UPDATE /* all of the optimizer's kernels for one parameter, with all their traffic */
} gcost_task;

typedef struct {
    gcost_work_class kind;
    unsigned traits;
    gcost_dtype dtype : 16; /* of the arithmetic: for a contraction, that of its activations */
    gcost_task task : 16;
    /* Each of the node's `reads` is an operand of one record, in their order; a staging copy also
     * lists the one that it copies. A later record reads what the node's earlier ones wrote, too.
     */
    uint32_t operand_count;
    const gcost_work_operand *operands;
    gcost_dim macs;
    gcost_dim other_flops; /* all arithmetic but the MACs */
    /* Elements that the kernel touches. `read` includes `weights`: a contraction's weight or, if it
     * has none, its second factor. */
    gcost_dim read, weights, written;
    union {
        gcost_matmul matmul;
        const gcost_window *window; /* convolution and pooling */
        gcost_attention attention;
        gcost_recurrent recurrent;
        gcost_rows rows; /* norm and reduce */
        int64_t devices;
    };
} gcost_work;

static inline bool gcost_is_contraction(gcost_work_class kind)
{
    return kind == GCOST_WORK_MATMUL || kind == GCOST_WORK_CONV || kind == GCOST_WORK_ATTENTION ||
           kind == GCOST_WORK_RECURRENT;
}

/* A record with the sizes of these products, and no type or operands. */
gcost_work gcost_matmul_work(gcost_matmul matmul);

/* Products over a window's spatial axes. */
gcost_dim gcost_window_inputs(const gcost_window *window);
gcost_dim gcost_window_outputs(const gcost_window *window);
gcost_dim gcost_window_taps(const gcost_window *window);

#endif
