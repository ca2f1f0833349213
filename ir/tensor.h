/* What flows between nodes once a graph is resolved: a tensor, or a list, number or text. */
#ifndef GCOST_IR_TENSOR_H
#define GCOST_IR_TENSOR_H

#include "base/arena.h"
#include "ir/blocks.h"
#include "ir/scalar.h"
#include "ir/shape.h"

typedef enum {
    GCOST_TENSOR,
    GCOST_SEQUENCE, /* an ONNX sequence; a Python list or tuple */
    GCOST_NONE,     /* an empty optional; Python's None */
    GCOST_NUMBER,   /* a Python int, float or bool: rank 0, and no storage */
    GCOST_TEXT      /* a Python string, or another constant that is known by its name */
} gcost_kind;

/* How `values` describes the elements. The last two hold for a tensor of any size. */
typedef enum {
    GCOST_DENSE, /* one scalar for each element, in row-major order of the shape */
    GCOST_FILL,  /* every element is values[0] */
    GCOST_RAMP   /* element i is values[0] + i * values[1] */
} gcost_value_form;

/* What a tensor is computed from, as a set. None of them: from literals alone. */
enum {
    GCOST_FROM_DATA = 1,    /* the values of the model's inputs, or random numbers */
    GCOST_FROM_SHAPE = 2,   /* the shapes of the model's inputs */
    GCOST_FROM_WEIGHT = 4,  /* stored tensors */
    GCOST_FROM_UNKNOWN = 8, /* an operator that we have no rules for */
    GCOST_FROM_TYPE = 16,   /* the element type of a tensor that is not constant */
};

typedef enum { GCOST_STRIDED, GCOST_COO, GCOST_CSR, GCOST_CSC, GCOST_BLOCKS } gcost_layout;

/* What a sparse tensor holds. {0} is a dense one. */
typedef struct {
    gcost_layout layout;
    gcost_dim values, bytes; /* the bytes include the indices */
    const char *source;      /* the tensor whose --assume would make `values` exact, or NULL */
} gcost_sparsity;

/* What a storage holds in a training step. */
typedef enum {
    GCOST_AS_ACTIVATION, /* or an input, or the gradient of one */
    GCOST_AS_WEIGHT,
    GCOST_AS_WEIGHT_COPY, /* cast, dequantized or gathered */
    GCOST_AS_GRADIENT,    /* of a parameter */
    GCOST_AS_OPTIMIZER_STATE,
    GCOST_PURPOSE_COUNT
} gcost_purpose;

typedef struct gcost_tensor gcost_tensor;
struct gcost_tensor {
    const char *name;         /* "" for a literal or a list's item */
    const gcost_shape *shape; /* never NULL; tensors of one shape may share it */
    gcost_kind kind : 8;
    gcost_dtype dtype : 8;
    gcost_value_form form : 4; /* of `values` */
    gcost_purpose purpose : 4;
    unsigned origin : 8;
    int readers; /* live nodes that read it, plus one if the model returns it */

    const gcost_scalar *values; /* NULL if nothing is known of them */
    const char *text;           /* GCOST_TEXT, or a string tensor of one element */

    /* GCOST_SEQUENCE. With an exact length, one item each; otherwise at most one, typical of all.
     */
    gcost_tensor **items;
    gcost_dim length;
    uint32_t item_count;

    uint32_t id; /* its place in the graph's list of tensors */

    const int64_t *strides; /* in elements; NULL if contiguous, or if the shape is not exact */
    gcost_tensor *base;     /* the owner of the storage, if this is a view; never itself a view */

    const gcost_sparsity *sparse;     /* NULL if it is dense */
    const gcost_block_format *format; /* of a storage whose elements are quantized in blocks */

    struct gcost_node *producer;       /* NULL for inputs, literals and stored tensors */
    const struct gcost_stored *stored; /* where the file holds it */
};

/* Element `index`; unknown if it is not known, or if `tensor` is NULL. */
gcost_scalar gcost_value_at(const gcost_tensor *tensor, int64_t index);

gcost_dim gcost_elements(const gcost_tensor *tensor); /* 0 for NULL and for what has no storage */
gcost_dim gcost_bytes(const gcost_tensor *tensor);    /* the same; a sequence has none of its own */

static inline gcost_tensor *gcost_storage_of(gcost_tensor *tensor)
{
    return tensor->base ? tensor->base : tensor;
}

/* The same at every call, whatever the inputs' shapes: a runtime can fold it. */
static inline bool gcost_is_constant(const gcost_tensor *tensor)
{
    return !(tensor->origin & (GCOST_FROM_DATA | GCOST_FROM_SHAPE));
}

/* Whether a stored tensor is small enough that its values might steer shapes, and are worth
 * reading. */
bool gcost_values_wanted(gcost_dtype dtype, const gcost_shape *shape);

/* Decodes `count` contiguous little-endian elements. NULL for a type narrower than a byte. */
const gcost_scalar *gcost_decode_values(gcost_arena *arena, gcost_dtype dtype, const void *bytes,
                                        size_t count);

#endif
