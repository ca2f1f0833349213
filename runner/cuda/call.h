/* One launch on the GPU, described without any pointer or handle. Both C and CUDA read this. */
#ifndef GCOST_RUNNER_CUDA_CALL_H
#define GCOST_RUNNER_CUDA_CALL_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    GCOST_CUDA_MATMUL, /* cuBLASLt */
    GCOST_CUDA_CONV,   /* cuDNN */
    GCOST_CUDA_ATTENTION,
    GCOST_CUDA_MAP, /* from here on, our own kernels */
    GCOST_CUDA_ROW_MEAN,
    GCOST_CUDA_SOFTMAX,
    GCOST_CUDA_LAYER_NORM,
    GCOST_CUDA_POOL,
    GCOST_CUDA_GATHER
} gcost_cuda_op;

typedef enum {
    GCOST_CUDA_FLOAT,
    GCOST_CUDA_HALF,
    GCOST_CUDA_BFLOAT,
    GCOST_CUDA_TYPE_COUNT
} gcost_cuda_type;

static inline int gcost_cuda_type_bytes(gcost_cuda_type type)
{
    return type == GCOST_CUDA_FLOAT ? 4 : 2;
}

/* A call's operands, all of one type. It writes Y and reads the others. */
enum {
    GCOST_CUDA_X,
    GCOST_CUDA_W, /* weights, a right factor, or attention's keys */
    GCOST_CUDA_Z, /* a residual, or attention's values */
    GCOST_CUDA_BIAS,
    GCOST_CUDA_Y,
    GCOST_CUDA_OPERAND_COUNT
};

/* Y[b,m,n] = sum over k of X[b,m,k] * W[b,n,k], each row-major. */
typedef struct {
    int64_t batch, m, n, k;
} gcost_cuda_matmul;

enum { GCOST_CUDA_AXES = 3 };

typedef struct {
    int64_t in, out, kernel, stride, dilation, pad; /* `pad` is on both sides */
} gcost_cuda_axis;

/* A convolution, or a pooling by the maximum. The leading axes that it lacks have size 1. */
typedef struct {
    int64_t batch, in_channels, out_channels, groups;
    gcost_cuda_axis axis[GCOST_CUDA_AXES];
    bool transposed, channels_last;
} gcost_cuda_window;

/* Y = softmax(X * W' / sqrt(head_size) + BIAS) * Z, each as [batch, head, position, feature]. The
 * bias, if there is one, is [batch, 1, queries, keys]. */
typedef struct {
    int64_t batch, heads, kv_heads, queries, keys, head_size, value_size;
    bool causal; /* query i sees keys 0 to i */
} gcost_cuda_attention;

typedef enum {
    GCOST_CUDA_PACKED, /* GCOST_CUDA_PACK_BYTES at a time; every count is a whole number of packs */
    GCOST_CUDA_SCALAR,
    GCOST_CUDA_TRANSPOSED /* X is read as if each whole tile of it were transposed */
} gcost_cuda_walk;

enum { GCOST_CUDA_PACK_BYTES = 16, GCOST_CUDA_TILE = 64 };

/* Stands for any elementwise kernel or copy with this traffic and arithmetic. Y[i] is the sum of
 * the elements i, i + written, i + 2 * written... of X and of W, put `steps` times through
 * v -> 0.75 * v + 0.125. */
typedef struct {
    int64_t read, weights, written, steps;
    gcost_cuda_walk walk;
} gcost_cuda_map;

/* X is [outer, length, inner], and a row runs along the middle axis. A residual is added to X
 * first. A layer norm scales by W and shifts by BIAS. */
typedef struct {
    int64_t outer, length, inner;
} gcost_cuda_rows;

#define GCOST_CUDA_EPSILON 1e-5F

/* Y[r] = W[(r * GCOST_CUDA_SCATTER mod 2^32) mod table_rows], where a row has `width` elements. */
typedef struct {
    int64_t rows, width, table_rows;
} gcost_cuda_gather;

#define GCOST_CUDA_SCATTER 2654435761U

typedef struct {
    gcost_cuda_op op;
    gcost_cuda_type type;
    bool tf32;                 /* a product of floats may round its factors to TF32 */
    bool half_accumulator;     /* a product of halves may sum in halves */
    bool residual, bias, relu; /* what follows a product, in this order */
    union {
        gcost_cuda_matmul matmul;
        gcost_cuda_window window;
        gcost_cuda_attention attention;
        gcost_cuda_map map;
        gcost_cuda_rows rows;
        gcost_cuda_gather gather;
    };
} gcost_cuda_call;

#endif
