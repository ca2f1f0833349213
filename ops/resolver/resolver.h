/* The resolver's own state, shared by the files that make it up. Rules do not see it. */
#ifndef GCOST_OPS_RESOLVER_RESOLVER_H
#define GCOST_OPS_RESOLVER_RESOLVER_H

#include "base/intern.h"
#include "ops/resolver/resolve.h"
#include "ops/rule.h"

/* How a tensor is read, as a set; the letters of roles.h. */
enum {
    GCOST_READ_DATA = 1,
    GCOST_READ_WEIGHT = 2,
    GCOST_READ_BUFFER = 4,
    GCOST_READ_CONTROL = 8,
    GCOST_READ_UNKNOWN = 16,   /* by an operator that we have no rules for */
    GCOST_READ_DIRECTLY = 32,  /* as a weight, with no node between */
    GCOST_READ_MULTIPLIED = 64 /* as the weight of a contraction */
};

/* A node's reads are flattened from lists this deep. */
enum { GCOST_READ_DEPTH = 2 };

/* See gcost_set_packed(). */
typedef struct {
    gcost_dim values;
    gcost_block_format format;
} gcost_packing;

/* An operand of the node being resolved, and the place of the record that reads it. */
typedef struct {
    gcost_work_operand operand;
    uint32_t record;
} gcost_draft;

/* Every tensor of a graph is the first member of one of these. */
typedef struct {
    gcost_tensor tensor;
    gcost_tensor *source;         /* what it is directly a view of */
    const gcost_packing *packing; /* or NULL */
    const gcost_node *applier;
    uint32_t written_at;  /* of a storage: the number of in-place writes when it was last written */
    uint32_t seen_at;     /* the same number when this tensor's values were last right */
    uint32_t spare_items; /* room after a list's items that no other list has taken */
    uint16_t read_as;
    bool needed, storage_needed;
} gcost_tracked;

static inline gcost_tracked *gcost_tracking(gcost_tensor *tensor)
{
    return (gcost_tracked *)tensor;
}

typedef struct {
    const gcost_given *given;
    const gcost_node *loop; /* the loop whose trip count it is, once that is seen */
    bool used;
} gcost_assumption;

typedef struct {
    gcost_tensor *tensor;
    gcost_shape *shape;
} gcost_open_result;

typedef struct gcost_resolver {
    gcost_arena *arena;
    gcost_graph *graph;
    gcost_tensor **values; /* by gcost_value.id */
    gcost_tensor **stored; /* by gcost_stored.id; made when first read */
    struct gcost_found_op {
        const gcost_op *rules;
        bool in_place;
    } * ops; /* by gcost_operator.id */

    gcost_map sizes;       /* the name of a free dimension to its int64_t */
    gcost_map assumptions; /* a tensor's name to its gcost_assumption */
    bool resized;          /* a fixed input dimension was changed, so declared shapes are stale */
    int64_t stated_batch;  /* the fixed batch that was changed; 0 if none was */
    bool batch_poured;     /* a reshape would turn the batch that was asked for into a length */
    const gcost_shape *trial_shapes; /* the inputs', in a trial of trial.c; otherwise NULL */
    int *batch_axes;                 /* NULL, or by input, to be told its batch axis */

    gcost_node *parent;
    int depth;
    int trials; /* enclosing blocks that may not run as resolved: a branch, a loop's typical trip */
    int repeats; /* enclosing loops */
    bool raised; /* the last failure was the model's own `raise` */
    size_t made_nodes, repeated_nodes, list_items, writes;
    uint64_t spent_bytes; /* see gcost_spend() */
    int64_t tracked_values;
    uint32_t symbols;

    GCOST_LIST(gcost_work) work;             /* of the node being resolved */
    GCOST_LIST(gcost_draft) drafts;          /* one for each of its reads */
    GCOST_LIST(gcost_work_operand) operands; /* of one of its records */
    size_t next_draft;
    gcost_interner interner;
    gcost_work spare_work; /* stand-ins for a record or output that does not exist */
    gcost_tracked spare_output;
    gcost_shape spare_shape;

    /* The results of the nodes being resolved, innermost last. Each writes its shape in a slot of
     * its own; slots past `open_count` are free. */
    GCOST_LIST(gcost_open_result) open_results;
    size_t open_count;
} gcost_resolver;

/* tensors.c. A new tensor's rank is unknown, and its shape may be edited: if it has a producer,
 * only until gcost_close_results() is given an `open_count` from before it was made. */
gcost_tensor *gcost_new_tensor(gcost_resolver *resolver, const char *name, gcost_node *producer);
void gcost_close_results(gcost_resolver *resolver, size_t open_count);
gcost_tensor *gcost_fetch(gcost_resolver *resolver, const gcost_value *value); /* NULL for NULL */

/* resolve.c */
/* NULL if memory ran out. It borrows the operators' rules from `other`, unless that is NULL. */
gcost_resolver *gcost_new_resolver(const gcost_model *model, const gcost_resolver *other,
                                   gcost_arena *arena);
gcost_status gcost_run_call(gcost_resolver *resolver, const gcost_call *call, gcost_error *err);
char gcost_reading_of(const gcost_node *node, size_t input); /* one of "dwbcst-" */

/* Whether the node reads the input's elements or, if it is a list, all of its items'. */
bool gcost_reads_elements(const gcost_node *node, size_t input);

/* Runs `block` as children of `parent`, with its inputs bound to `arguments`. Fetch its outputs
 * next. */
gcost_status gcost_run_block(gcost_node *parent, const gcost_block *block,
                             gcost_tensor *const *arguments, size_t count, gcost_error *err);

/* operands.c: before a work rule runs, and after it has added at least one record. */
void gcost_begin_operands(gcost_node *node);
void gcost_end_operands(gcost_node *node);

/* allowance.c: keeps a small file from asking for much time or memory. The first charges for going
 * through `items`, which the file does not list one by one, and fails past
 * GCOST_MAX_EXPANSION_MIB. The others charge for a node before its rules run, for a block, and for
 * working out a tensor's values. */
enum {
    GCOST_VISIT_BYTES = 4,
    GCOST_REFERENCE_BYTES = 128,
    GCOST_TENSOR_BYTES = sizeof(gcost_tracked) + sizeof(gcost_shape)
};
gcost_status gcost_spend(gcost_resolver *resolver, size_t items, size_t bytes_each,
                         gcost_error *err);
gcost_status gcost_spend_on_node(const gcost_node *node, gcost_error *err);
gcost_status gcost_spend_on_block(gcost_resolver *resolver, const gcost_block *block,
                                  gcost_error *err);
gcost_status gcost_spend_on_values(gcost_resolver *resolver, const gcost_tensor *tensor,
                                   gcost_error *err);

/* inputs.c */
gcost_status gcost_bind_inputs(gcost_resolver *resolver, const gcost_bindings *bindings,
                               gcost_error *err);

/* dim_expression.c: the size that a declared dimension stands for, given the bound names. */
gcost_dim gcost_declared_size(const gcost_resolver *resolver, const gcost_declared_dim *dim);

/* If `name` is arithmetic on other names, appends those that have no size yet and returns true. */
bool gcost_unbound_terms(const gcost_resolver *resolver, const char *name, gcost_strings *terms);

/* assume.c. The last fails if an assumption names no tensor. */
gcost_status gcost_begin_assumptions(gcost_resolver *resolver, const gcost_bindings *bindings,
                                     gcost_error *err);
gcost_status gcost_end_assumptions(gcost_resolver *resolver, const gcost_bindings *bindings,
                                   gcost_error *err);
gcost_status gcost_apply_assumption(gcost_resolver *resolver, gcost_tensor *tensor,
                                    gcost_error *err);
void gcost_apply_declared(const gcost_resolver *resolver, gcost_tensor *tensor,
                          const gcost_declared *declared);

/* gaps.c: records a gap if this node is where a size stops being exact. */
void gcost_find_gap(gcost_node *node);

/* Records a gap that is down to the value of `operand`, or else to `fallback`. */
void gcost_add_gap(gcost_node *node, gcost_gap_kind kind, gcost_tensor *operand,
                   const char *fallback);

/* Once the gaps are final, names each input whose value would decide a branch. */
void gcost_note_steering_inputs(gcost_resolver *resolver);

/* branch.c, loop.c */
gcost_status gcost_run_function(gcost_node *node, gcost_error *err);
gcost_status gcost_run_if(gcost_node *node, gcost_error *err);
gcost_status gcost_run_loop(gcost_node *node, gcost_error *err);
gcost_status gcost_run_scan(gcost_node *node, gcost_error *err);
gcost_status gcost_run_sequence_map(gcost_node *node, gcost_error *err);

/* The block attribute `name`, which must have at least `outputs` outputs. */
gcost_status gcost_block_of(const gcost_node *node, const char *name, size_t outputs,
                            const gcost_block **block, gcost_error *err);

/* Makes output `index` of a node with children the tensor that they made. */
void gcost_hand_back(gcost_node *node, size_t index, gcost_tensor *result);

/* Says that the children of `node` from `first` on run `runs` times for each time that it does. */
void gcost_repeat_children(gcost_node *node, size_t first, gcost_dim runs);

/* Where the graph stood, to drop what a trial added. */
typedef struct {
    size_t nodes, gaps;
} gcost_mark;
gcost_mark gcost_mark_graph(const gcost_node *node);
void gcost_roll_back(const gcost_node *node, gcost_mark mark);

/* liveness.c, weights.c: the passes over the finished graph. */
void gcost_mark_live(gcost_resolver *resolver);
void gcost_find_weights(gcost_resolver *resolver);

#endif
