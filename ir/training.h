/* A training step: what is asked for, and what its graph has beside the nodes. */
#ifndef GCOST_IR_TRAINING_H
#define GCOST_IR_TRAINING_H

#include "ir/graph.h"

/* Each list of names is in its enum's order, and ends with NULL. */
typedef enum {
    GCOST_FORWARD_PHASE,
    GCOST_BACKWARD_PHASE, /* with what it recomputes */
    GCOST_OPTIMIZER_PHASE,
    GCOST_PHASE_COUNT
} gcost_phase;
extern const char *const gcost_phase_names[], *const gcost_task_names[];
extern const char *const gcost_purpose_names[];

gcost_phase gcost_phase_of(const gcost_node *node);

typedef enum {
    GCOST_USUAL_LOSS, /* the first of the next three that suits the model */
    GCOST_OWN_LOSS,   /* the scalars that it returns */
    GCOST_CROSS_ENTROPY,
    GCOST_SUM_LOSS
} gcost_loss;
extern const char *const gcost_loss_names[];

/* What PyTorch does differently from one device and precision to the next. {0} is a CPU, with the
 * types that the model has. */
typedef struct {
    bool on_gpu;
    gcost_dtype held;                 /* the type that the model is converted to */
    gcost_dtype autocast;             /* the type that contractions run in, under autocast */
    const gcost_block_format *frozen; /* of the linear layers that are not trained, or NULL */
} gcost_training_types;

typedef struct gcost_training {
    int optimizer; /* its place in gcost_optimizer_names */
    gcost_loss loss;
    gcost_strings trainable;       /* globs on parameters' names */
    gcost_strings adapted, blocks; /* globs on modules' paths */
    int64_t lora_rank;             /* 0 for no adapters */
    int64_t accumulation, gpus;    /* at least 1 */
    bool recompute, shard;
    gcost_training_types types;
} gcost_training;

/* The graph is what one device does in one step. */
typedef struct gcost_training_step {
    gcost_training asked;
    const gcost_graph *inference; /* the graph that it was made from */
    gcost_loss loss;              /* never GCOST_USUAL_LOSS */
    int64_t classes;              /* the last axis of the logits, under cross-entropy */
    size_t group_count;           /* see gcost_training_node */
    size_t block_count;           /* of those that are recomputed or sharded as one */
    const char *first_block;      /* its module's path; NULL if they are not modules */
    gcost_dim weight_bytes;       /* that the device keeps */
    gcost_tensors resident;       /* all else that is held from the step's start to its end */
    double sent_bytes;            /* to the other GPUs */
} gcost_training_step;

/* What a node of a step has that others do not. */
typedef struct gcost_training_node {
    gcost_task task;
    /* Shared by the nodes that serve one node of the model, and the same at any precision. */
    uint32_t group;
    bool repeated;       /* it serves a node of a loop's body, or of an undecided branch */
    gcost_tensors holds; /* not freed until it has run, though it may not read them */
} gcost_training_node;

/* The samples of one step, over all GPUs. For any other graph, its batch. */
double gcost_samples_of(const gcost_graph *graph);

#endif
