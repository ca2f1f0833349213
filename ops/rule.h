/* An operator's row in a table, and how its rules reach the node that they resolve. */
#ifndef GCOST_OPS_RULE_H
#define GCOST_OPS_RULE_H

#include "ir/graph.h"
#include "ops/roles.h"

enum { GCOST_MANY = 1 << 30 };

enum {
    /* Has MACs. Without this flag they are 0 even where shapes are unknown. */
    GCOST_CONTRACTS = 1 << 0,
    /* Output 0 always shares the storage of input 0. Otherwise a rule may call gcost_share(). */
    GCOST_VIEW = 1 << 1,
    /* The rules cope with inputs of unknown rank, and so are run for them too. */
    GCOST_ANY_RANK = 1 << 2,
    /* The outputs differ from call to call, whatever the inputs. */
    GCOST_RANDOM = 1 << 3,
    /* Output 0 is a list, which a call that `unpacks` spreads over its outputs. */
    GCOST_RETURNS_LIST = 1 << 4,
    /* Writes into input 0. An aten name with a trailing "_" and no row of its own gets the plain
     * name's rules and this flag: its output is then input 0, with that shape, type and strides. */
    GCOST_IN_PLACE = 1 << 5,
    /* Output 0 is dense, though an input is sparse. */
    GCOST_DENSE_RESULT = 1 << 6,
};

typedef struct gcost_op {
    const char *name;
    int since; /* the first opset that these rules hold for; of several rows the latest one serves
                */
    struct {
        int least, most; /* the first `least` are present and not None; `most` 0 is not checked */
    } inputs;

    /* Sets each output's dtype and shape, which start unknown. Inputs' ranks are known, in lists
     * too, but any dimension, dtype or value may not be. The resolver checks the result for
     * overflow, negative sizes and too high a rank. After GCOST_NO_VALUE, it treats the
     * operator as one that has no rules. */
    gcost_status (*shape)(gcost_node *node, gcost_error *err);
    void (*value)(gcost_node *node); /* optional: evaluates small outputs; see values.h */
    void (*work)(gcost_node *node);  /* NULL if it runs no kernel; see records.h */

    gcost_roles roles;
    unsigned flags;
    int variant;     /* for rules that several rows share, such as a gcost_function */
    int flops;       /* for each element, for the stock work rules */
    unsigned traits; /* given to its first work record */
} gcost_op;

/* One family's rows, ended by {0}. A list of tables is ended by {0} too. */
typedef struct {
    const char *domain;
    const gcost_op *rows;
} gcost_op_table;

#define gcost_bad_model(err, ...) gcost_fail(err, GCOST_BAD_MODEL, __VA_ARGS__)

/* ---- Operands ---- */

/* NULL if the input is omitted or None. */
gcost_tensor *gcost_input(const gcost_node *node, size_t index);

/* A PyTorch argument by its keyword or else its position (negative if it has none). NULL if it is
 * omitted or None. */
gcost_tensor *gcost_argument(const gcost_node *node, int position, const char *keyword);

/* Never NULL: an output that the node lacks is a scratch tensor. Output 0 is also node->out[0]. */
gcost_tensor *gcost_output(gcost_node *node, size_t index);
bool gcost_has_output(const gcost_node *node, size_t index);

/* The shape of a result of the node being resolved, to be written. Once the node is done, its
 * results share their shapes with equal ones, which never change. */
static inline gcost_shape *gcost_edit_shape(gcost_tensor *out)
{
    return (gcost_shape *)out->shape;
}

static inline void gcost_set_type(gcost_tensor *out, gcost_dtype dtype, const gcost_shape *shape)
{
    out->dtype = dtype;
    *gcost_edit_shape(out) = *shape;
}

/* The stock shape rule: output 0 has the type and shape of input 0. */
gcost_status gcost_same_shape(gcost_node *node, gcost_error *err);

/* Makes `out` a view of `in`'s storage. */
void gcost_share(gcost_tensor *out, gcost_tensor *in);

/* Makes `out` the same thing as `in`, of whatever kind: a view with its type, values and items. */
void gcost_forward(gcost_tensor *out, gcost_tensor *in);

/* Makes `out` a Python number. */
void gcost_set_number(gcost_node *node, gcost_tensor *out, gcost_scalar value, gcost_dtype dtype);

/* Makes `out` a list of `count` new, unknown tensors, which the caller describes through
 * out->items. Fails past GCOST_MAX_SEQUENCE_LENGTH. */
gcost_status gcost_set_list(gcost_node *node, gcost_tensor *out, int64_t count, gcost_error *err);

/* Makes `out` a list of existing tensors: those of `list` (NULL: none), without `removed` items at
 * `position`, and with `added` ones there. The caller has checked the range, and that the length is
 * exact. */
gcost_status gcost_splice_list(gcost_node *node, gcost_tensor *out, const gcost_tensor *list,
                               size_t position, size_t removed, gcost_tensor *const *added,
                               size_t added_count, gcost_error *err);

/* Says that the node reads a tensor that its roles do not tell of: an item of a list, or something
 * that its children made and that it does not hand back. */
void gcost_add_result(gcost_node *node, gcost_tensor *tensor);

/* Says that a stored tensor holds `values` codes of `bits` bits, packed several to each of its
 * elements. With 0 bits, the codes are as wide as there is room for. */
void gcost_set_packed(gcost_node *node, gcost_tensor *weight, gcost_dim values, int64_t bits);

/* The format of `values` such codes in `bytes` bytes, by the shortest run that fills whole bytes.
 * {0} unless both counts are exact and positive. */
gcost_block_format gcost_packed_format(gcost_dim values, gcost_dim bytes, int64_t bits);

/* Memory that lasts as long as the graph. After a NULL a rule just stops; the resolver reports it.
 */
gcost_arena *gcost_node_arena(const gcost_node *node);

/* Copies what the shape rule worked out to node->geometry, for the value and work rules. */
gcost_status gcost_keep_geometry(gcost_node *node, const void *geometry, size_t size,
                                 gcost_error *err);

/* ---- Attributes ---- */

const gcost_attribute *gcost_attr(const gcost_node *node, const char *name); /* NULL if absent */
int64_t gcost_attr_int(const gcost_node *node, const char *name, int64_t fallback);
double gcost_attr_float(const gcost_node *node, const char *name, double fallback);
const char *gcost_attr_string(const gcost_node *node, const char *name, const char *fallback);

static inline int64_t gcost_opset(const gcost_node *node)
{
    return node->call->op->version;
}

/* ---- Lists of numbers: a tensor's elements, a Python list's items, or one number ---- */

gcost_dim gcost_list_length(const gcost_tensor *list); /* 0 for NULL */
gcost_scalar gcost_list_at(const gcost_tensor *list, int64_t index);

/* A short list of integers that may be negative: a shape, axes, pads. */
typedef struct {
    int count; /* negative if unknown, or longer than any rank allows */
    gcost_dim at[2 * GCOST_MAX_RANK];
} gcost_ints;

gcost_ints gcost_ints_of(const gcost_tensor *list);                   /* empty for NULL */
gcost_ints gcost_attr_ints(const gcost_node *node, const char *name); /* empty if absent */
bool gcost_ints_exact(const gcost_ints *ints);
gcost_shape gcost_ints_shape(const gcost_ints *ints);

/* ---- Checks ---- */

/* `what` names the operand in the message: "the weight". */
gcost_status gcost_need_rank(const gcost_tensor *tensor, int least, int most, const char *what,
                             gcost_error *err);

/* Fails if both are exact and differ. `what` is plural: "inner sizes". */
gcost_status gcost_need_equal(gcost_dim a, gcost_dim b, const char *what, gcost_error *err);

/* Turns an axis in [-rank, rank) into one in [0, rank). */
gcost_status gcost_axis(int64_t axis, int rank, int *out, gcost_error *err);

/* The same for exact `axes`, as a set: bit i is axis i. */
gcost_status gcost_axis_set(const gcost_ints *axes, int rank, unsigned *set, gcost_error *err);

/* Axes [first, end) as a set. */
static inline unsigned gcost_axis_range(int first, int end)
{
    return first < 0 || end <= first ? 0 : (1U << end) - (1U << first);
}

#endif
