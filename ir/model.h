/* A model as its file states it, before any shape is known. Parsers build one; it is then never
 * changed, and can be resolved at any number of inputs. */
#ifndef GCOST_IR_MODEL_H
#define GCOST_IR_MODEL_H

#include "base/intern.h"
#include "base/map.h"
#include "ir/format.h"
#include "ir/tensor.h"

#include <stdatomic.h>

/* A module of the user's source. The root has an empty path and no parent. */
typedef struct gcost_scope {
    const char *path;       /* "encoder.layer.0" */
    const char *class_name; /* "BertLayer", or NULL */
    const struct gcost_scope *parent;
    int depth;
    size_t id;
} gcost_scope;

typedef struct {
    int64_t size;     /* negative if free */
    const char *name; /* of a free dimension: a name, an expression such as "2*s0 + 1", or NULL */
    int64_t example;  /* the size that a free dimension had at export; 0 if not recorded */
} gcost_declared_dim;

/* A type as the file declares it. Only inputs' are trusted; the rest help after an unknown
 * operator. */
typedef struct {
    gcost_kind kind; /* for GCOST_SEQUENCE the other fields describe the items */
    gcost_dtype dtype;
    int rank;
    gcost_declared_dim *dim;
    const gcost_scalar *example; /* the value that a GCOST_NUMBER had at export, or NULL */
    gcost_sparsity sparse;       /* its counts are unknown unless the file records them */
} gcost_declared;

/* What the file says that a stored tensor is. For the last two, how it is read decides. */
typedef enum {
    GCOST_STORED_PARAMETER,
    GCOST_STORED_BUFFER, /* not learned: running statistics, masks, quantization scales */
    GCOST_STORED_INITIALIZER,
    GCOST_STORED_LITERAL /* part of a node, such as a Constant's value */
} gcost_stored_kind;

/* A tensor that the file holds. Tied weights are one of these. */
typedef struct gcost_stored {
    const char *name;
    gcost_stored_kind kind : 8;
    gcost_dtype dtype : 8;
    bool frozen;      /* a parameter that needs no gradient */
    bool may_be_copy; /* of another tensor; only its data, which is absent, could tell */
    uint32_t id;
    const gcost_shape *shape;         /* exact */
    const int64_t *strides;           /* NULL if contiguous */
    const gcost_scalar *values;       /* dense; NULL unless gcost_values_wanted() */
    const char *text;                 /* of a string tensor with one element */
    int64_t bytes;                    /* as stored; less than the shape implies if sparse */
    const gcost_scope *scope;         /* the module that owns it, if the file says */
    const gcost_sparsity *sparse;     /* NULL if it is dense */
    const gcost_block_format *format; /* NULL unless its elements are quantized in blocks */
    int64_t packed; /* the values that it holds, if the file says that they are packed; or 0 */
    const struct gcost_stored *owner; /* a tensor whose storage it lies in, such as its transpose */
    const struct gcost_stored *original; /* a tensor of which it is a second copy */
    bool uncounted;   /* it packs several values in an element, and we cannot tell how many */
    uint32_t repeats; /* 0, or the equal layers that each have one; `bytes` are those of all */
} gcost_stored;

/* An operand. One that has none of `stored`, `literal` and `is_list` is an input or is computed. */
typedef struct gcost_value gcost_value;
struct gcost_value {
    const char *name;
    const gcost_declared *declared;
    const gcost_stored *stored;
    const gcost_tensor *literal; /* a number, text or None */
    gcost_value **items;
    uint32_t item_count, id;
    int list_depth;
    bool is_list; /* a list or tuple written in place, of `items` */
};
typedef GCOST_LIST(gcost_value *) gcost_values;

/* An operator by name. Nodes of one operator share one of these. */
typedef struct {
    const char *domain; /* "" for ONNX's default domain; "com.microsoft", "aten", "prim" */
    const char *name;   /* without PyTorch's overload */
    int64_t version;    /* the domain's opset; 0 where there is none */
    const char *label;  /* as users see it: "Conv", "com.microsoft.Gelu", "aten::add" */
    size_t id;
} gcost_operator;

typedef struct gcost_block gcost_block;

/* A single number is a list of one. */
typedef struct {
    const char *name;
    size_t count;
    const int64_t *ints;
    const float *floats;
    const char *const *strings;
    const gcost_stored *tensor;
    const gcost_block *block;
    const gcost_declared *type;
} gcost_attribute;

/* One use of an operator: a node of the file. */
typedef struct {
    const char *name;
    const gcost_operator *op;
    const gcost_scope *scope;
    gcost_value **in, **out; /* an omitted optional one is NULL */
    uint32_t in_count, out_count;
    const char *const
        *keywords; /* NULL, or for each input its keyword, or NULL if it is positional */
    const gcost_attribute *attributes;
    const gcost_block
        *body; /* an inlined function: it takes `in` and gives `out`, whatever the operator */
    gcost_values captures; /* outer values that its blocks read */
    uint32_t attribute_count;
    bool unpacks;     /* a list that the operator returns is spread over `out` */
    bool opening;     /* it runs only in a first call, where the dimension `past` is 0 */
    uint16_t repeats; /* 0, or the equal layers that it stands for */
} gcost_call;

/* The main graph, a branch or a body. Calls come after those that they read from, and may read any
 * value of an enclosing block. */
struct gcost_block {
    gcost_values inputs, outputs;
    GCOST_LIST(gcost_call *) calls;
};

/* A file beside the model that holds tensors' data. */
typedef struct {
    const char *location; /* relative to the model's folder */
    bool whole;           /* it is there, and counts at its size on disk */
    bool wanted;          /* it holds values that may steer shapes, or tell a tie */
} gcost_external_file;

struct gcost_model {
    gcost_arena arena;
    atomic_int references;
    const char *name;
    const char *path; /* NULL if it came from memory or a pipe */
    gcost_format format;
    const char *producer; /* "pytorch 2.10.0", or NULL */
    int64_t file_bytes;   /* the whole model on disk, absent weights at their declared size */
    bool lacks_data;      /* some tensor of an ONNX file has no data, in the file or beside it */
    bool hides_weights;   /* it holds weights that could not be listed */
    bool recorded;        /* from one real call: each node ran, and had its declared sizes */
    const char *no_graph; /* for weights alone: why there is no graph, and how to get one */
    const struct gcost_description *description; /* NULL unless it was built from one */
    gcost_model *built_from; /* NULL, or a model that it borrows from and keeps alive */
    gcost_block main;
    gcost_strings notes;
    GCOST_LIST(gcost_external_file) external_files;
    GCOST_LIST(gcost_stored *) stored;
    GCOST_LIST(gcost_operator *) operators;
    GCOST_LIST(gcost_scope *) scopes; /* the root first; a parent before its children */
    size_t value_count, call_count;
    gcost_map operator_index, scope_index;
    gcost_arena scope_index_arena; /* see gcost_model_finish() */
    gcost_interner shapes;
};

static inline const gcost_format_info *gcost_format_of(const gcost_model *model)
{
    return &gcost_formats[model->format];
}

/* Puts "node 'NAME' (OP): " before a message, unless that would push its cause off the end. */
void gcost_error_at_call(gcost_error *err, const gcost_call *call);

/* ---- Building. Each returns NULL if memory ran out. Text is copied unless said. ---- */

gcost_model *gcost_model_new(const char *name);
void gcost_model_retain(gcost_model *model); /* gcost_model_close() releases */
/* Closes the model when the arena is freed; or at once, and returns false, if memory runs out. */
bool gcost_arena_own_model(gcost_arena *arena, gcost_model *model);

void gcost_model_finish(gcost_model *model); /* frees what only gcost_scope_get() needs */

gcost_value *gcost_value_new(gcost_model *model, const char *name);
gcost_value *gcost_value_none(gcost_model *model);
gcost_value *gcost_value_text(gcost_model *model, const char *text);
gcost_value *gcost_value_number(gcost_model *model, gcost_scalar number, gcost_dtype dtype);
gcost_value *gcost_value_stored(gcost_model *model, const gcost_stored *stored);

/* Copies the array of items. Fails past GCOST_MAX_NESTING. */
gcost_status gcost_value_list(gcost_model *model, gcost_value *const *items, size_t count,
                              gcost_value **out, gcost_error *err);

/* Adds a stored tensor of the size that its shape implies. Fails on a negative or overflowing one.
 */
gcost_status gcost_stored_new(gcost_model *model, const char *name, gcost_stored_kind kind,
                              gcost_dtype dtype, const int64_t *dims, size_t rank,
                              gcost_stored **out, gcost_error *err);

/* Finds or adds. Set model->format first: it decides how the label is written. */
const gcost_operator *gcost_operator_get(gcost_model *model, const char *domain, const char *name,
                                         int64_t version);

/* Finds or adds the module with this dotted path, and its parents. */
gcost_scope *gcost_scope_get(gcost_model *model, const char *path, size_t length);

/* Appends a call to `block`, with room for its operands, in the root scope. Fails past
 * GCOST_MAX_NODES. */
gcost_status gcost_call_new(gcost_model *model, gcost_block *block, const gcost_operator *op,
                            size_t in_count, size_t out_count, gcost_call **out, gcost_error *err);

#endif
