/* A model resolved at given inputs: every node with its tensors and its work. */
#ifndef GCOST_IR_GRAPH_H
#define GCOST_IR_GRAPH_H

#include "ir/model.h"
#include "ir/work.h"

typedef GCOST_LIST(gcost_tensor *) gcost_tensors;

/* Of two undecided branches, a figure counts only the one that makes it larger. */
enum { GCOST_COUNTS_MACS = 1, GCOST_COUNTS_FLOPS = 2, GCOST_COUNTS_ALL = 3 };

typedef struct gcost_node gcost_node;
struct gcost_node {
    const gcost_call *call; /* its name, operator and module */
    gcost_tensor **in;      /* as the call has them; an omitted one is NULL */
    gcost_tensor **out;     /* never NULL; an omitted one has no name */
    uint32_t in_count, out_count;

    /* Tensors whose elements it reads, with lists flattened. An operand that only lends its shape
     * or type is not among them. For a node with children, what they hand back is. */
    gcost_tensors reads;

    const gcost_work *work;               /* nodes that do the same work may share their records */
    const struct gcost_eager_code *eager; /* NULL unless it stands for several of PyTorch's calls */
    uint32_t work_count;
    bool in_place;  /* it writes into input 0 */
    bool known;     /* false if we have no rules for the operator: its work is unknown */
    bool live;      /* the model's outputs depend on it */
    bool undecided; /* an If whose children are both its branches */

    /* A node with children comes right after them in the graph's list, and does no work itself. */
    gcost_node *parent;
    uint32_t id, first_descendant; /* descendants are [first_descendant, id) */
    uint32_t else_begin;           /* where the second branch starts, if it is undecided */
    unsigned counts;               /* GCOST_COUNTS_*; none if it is dead */
    gcost_dim runs; /* times it runs in one call of the model; a bound inside an undecided branch */

    struct gcost_training_node *training; /* NULL unless the graph is a training step */

    /* For ops/ alone. */
    const struct gcost_op *rules;
    struct gcost_resolver *resolver;
    const void *geometry; /* what the shape rule kept for the work rule */
};

typedef enum {
    GCOST_PARAMETER,
    GCOST_BUFFER /* occupies weight memory but is not learned: statistics, masks, scales */
} gcost_weight_kind;

typedef struct {
    const char *name;
    gcost_weight_kind kind : 8;
    bool frozen;
    bool multiplied; /* it is the weight of a contraction, perhaps transposed or cast first */
    gcost_dtype dtype;
    gcost_dim elements; /* by value where several are packed in a byte; unknown if we cannot tell */
    gcost_dim bytes;
    const gcost_node *reader; /* the first live node that applies it; NULL if unused */
    const gcost_scope *scope; /* the module that owns it, or else its reader's; may be NULL */
} gcost_weight;

/* A reason why some figure is not exact. */
typedef enum {
    GCOST_GAP_OPERATOR, /* no rules for the operator */
    GCOST_GAP_LENGTH,   /* a size depends on the data, and has no bound */
    GCOST_GAP_TRIPS,    /* so does a loop's trip count */
    GCOST_GAP_BOUND,    /* a size or trip count depends on the data, and has a bound */
    GCOST_GAP_BRANCH,   /* a condition depends on the data */
    GCOST_GAP_SPARSE,   /* the work depends on which values a sparse operand stores */
    GCOST_GAP_GRADIENT  /* no rule for the operator's gradient */
} gcost_gap_kind;

typedef struct {
    gcost_gap_kind kind;
    const gcost_node *node;
    const char *tensor; /* what to --assume or, if it is a model input, to give with --value */
    bool is_input;
    const gcost_tensor *steering_input; /* a number among the inputs that would settle `tensor` */
} gcost_gap;

typedef struct {
    const char *name;
    int64_t size;
} gcost_named_size;

typedef struct {
    const gcost_model *model;
    gcost_tensors inputs, outputs;  /* flat */
    GCOST_LIST(gcost_node *) nodes; /* in the order that they run */
    gcost_tensors tensors;
    GCOST_LIST(gcost_weight) weights;
    GCOST_LIST(gcost_gap) gaps;        /* of live nodes */
    GCOST_LIST(gcost_named_size) dims; /* the free dimensions, as they were bound */
    int64_t batch;                     /* the size of the batch axis; 1 if there is none */
    bool channels_last;                /* PyTorch's convolutions answer in that format */
    gcost_strings assumptions;         /* each --assume, as "TENSOR=N" */
    gcost_strings notes;
    const struct gcost_training_step *training; /* NULL unless it is one; see ir/training.h */
} gcost_graph;

/* The MACs or FLOPs of one run of a node, without its children's. */
gcost_dim gcost_node_macs(const gcost_node *node);
gcost_dim gcost_node_flops(const gcost_node *node);

#endif
