/* The state of the pass that builds a training step. The forward pass records each operation on a
 * tape, and the backward pass plays the tape in reverse. For ops/training/ alone.
 *
 * Nothing here returns NULL for lack of memory: it jumps back to gcost_train_graph(). */
#ifndef GCOST_OPS_TRAINING_TAPE_H
#define GCOST_OPS_TRAINING_TAPE_H

#include "ops/training/rules.h"
#include "ops/training/training.h"

#include <setjmp.h>

/* The node of the model that new nodes serve. */
typedef struct {
    const gcost_call *call;
    uint32_t group, block; /* block 0 is outside every block */
    gcost_dim runs;
    unsigned counts;
    bool repeated;
} gcost_place_in_model;

typedef struct gcost_parameter {
    size_t weight;        /* its place among the step's weights */
    gcost_tensor *tensor; /* NULL if nothing reads it */
    gcost_dtype updated_as;
    gcost_place_in_model place; /* where it is first read */
    size_t first_use;           /* on the tape, plus one */
    gcost_tensor *gradient;     /* that the optimizer reads */
    struct gcost_parameter *adapter[2];
} gcost_parameter;

/* Every tensor of a step is the first member of one of these. */
typedef struct {
    gcost_tensor tensor;
    bool needs_gradient;
    bool varies; /* with the model's inputs */
    const gcost_scope *scope;
    uint32_t block;
    uint32_t version;           /* the writes into its storage that it has seen */
    gcost_parameter *parameter; /* that it is, or is a view or a conversion of */
    gcost_tensor *latest;       /* of a storage: what the last write into it left */
    gcost_tensor *cast;         /* the copy that autocast keeps */
    gcost_tensor *made_from;    /* of a kernel's own copy: what is saved in its place */
    gcost_tensor *recomputed, *gradient;

    /* Of a gradient. Unless one of the first two is set, it lies as its tensor does. */
    bool contiguous, permuted;
    bool claimed; /* by a parameter */
} gcost_variable;

static inline gcost_variable *gcost_variable_of(gcost_tensor *tensor)
{
    return (gcost_variable *)tensor;
}

typedef struct {
    gcost_tensor *tensor;
    gcost_role role;
    const gcost_work_operand *as_read; /* in the model's graph; NULL if it is simply read whole */
} gcost_argument_of_work;
typedef GCOST_LIST(gcost_argument_of_work) gcost_arguments;

/* A list that lasts as long as its block: GCOST_TENSORS(a, b). */
#define GCOST_TENSORS(...)                                                                         \
    ((gcost_tensors){(gcost_tensor *[]){__VA_ARGS__},                                              \
                     sizeof((gcost_tensor *[]){__VA_ARGS__}) / sizeof(gcost_tensor *)})

/* One kernel or view. */
typedef struct {
    gcost_gradient_rule rule;
    gcost_work work;
    gcost_arguments in;
    gcost_tensors out;
    gcost_tensor *overwritten; /* by output 0; NULL unless it works in place */
    bool unknown;              /* we have no rules for its operator */

    /* Set by gcost_record(). */
    size_t result_count; /* the rest of `out` is kept only for the backward pass */
    bool needs_gradient;
    gcost_tensors saved;
    gcost_place_in_model place;
    gcost_node *node;
} gcost_operation;

/* A node's part in an activation that an exporter has spelt out; {0} if it has none. */
typedef struct {
    gcost_tensor *input; /* of the whole, in the model's graph */
    bool is_last;
    int flops; /* of the whole, for each element */
} gcost_idiom_part;

typedef struct {
    gcost_arena *arena, scratch; /* for the step, and for what only the pass needs */
    jmp_buf *out_of_memory;
    const gcost_graph *model;
    const gcost_training *asked;
    gcost_graph *graph;
    gcost_training_step *step;
    gcost_interner interner;

    gcost_dtype usual;          /* the type that the model computes in */
    gcost_dtype held;           /* the type that takes its place; none to leave all as it is */
    const gcost_node *head;     /* of a language model: the product that gives the logits */
    gcost_tensor **tensor_of;   /* by the id of a tensor of the model's graph */
    uint32_t *block_of;         /* by the id of a node of it */
    gcost_node **node_of;       /* likewise: the node that does its work */
    gcost_idiom_part *idiom_of; /* likewise */
    GCOST_LIST(gcost_parameter *) parameters;
    GCOST_LIST(gcost_operation *) operations;

    gcost_place_in_model place;
    gcost_task task;
    const gcost_scope *scope;                           /* of the latest operation */
    gcost_tensors module_inputs[GCOST_MAX_NESTING + 2]; /* of its module and those around it */
    gcost_tensors cached_casts;
} gcost_tape;

/* ---- tape.c ---- */

void *gcost_tape_array(gcost_tape *tape, gcost_arena *arena, size_t count, size_t size);
#define gcost_scratch_array(tape, type, count)                                                     \
    ((type *)gcost_tape_array(tape, &(tape)->scratch, count, sizeof(type)))
#define gcost_scratch_push(tape, list, ...)                                                        \
    (gcost_push(&(tape)->scratch, list, __VA_ARGS__) ? (void)0 : longjmp(*(tape)->out_of_memory, 1))
#define gcost_step_push(tape, list, ...)                                                           \
    (gcost_push((tape)->arena, list, __VA_ARGS__) ? (void)0 : longjmp(*(tape)->out_of_memory, 1))

bool gcost_is_wide_float(gcost_dtype dtype); /* of 16 bits or more */
bool gcost_can_have_gradient(const gcost_tensor *tensor);
bool gcost_same_size(const gcost_tensor *a, const gcost_tensor *b);

/* A tensor with storage of its own. */
gcost_tensor *gcost_step_tensor(gcost_tape *tape, const char *name, gcost_dtype dtype,
                                const gcost_shape *shape);

/* One with the shape of `like`, and its layout unless that has gaps. */
gcost_tensor *gcost_tensor_like(gcost_tape *tape, const gcost_tensor *like, gcost_dtype dtype);

/* A view of `storage` with the shape of `like`. */
gcost_tensor *gcost_view_like(gcost_tape *tape, const gcost_tensor *like, gcost_tensor *storage);

/* One that is held throughout the step. */
gcost_tensor *gcost_resident_tensor(gcost_tape *tape, const char *name, gcost_dtype dtype,
                                    gcost_dim elements, gcost_purpose purpose);

/* An operation that reads all of `in` and writes all of `out`, with `flops` for each element. */
gcost_operation gcost_plain_operation(gcost_tape *tape, gcost_work_class kind, gcost_tensors in,
                                      gcost_tensor *out, int flops);
gcost_operation gcost_cast_operation(gcost_tape *tape, gcost_tensor *in, gcost_tensor *out);
gcost_operation gcost_product_operation(gcost_tape *tape, gcost_matmul product, gcost_tensor *left,
                                        gcost_tensor *right, gcost_tensor *out);

/* Appends its node to the step, at the tape's place and for its task. Returns output 0. */
gcost_tensor *gcost_emit_node(gcost_tape *tape, gcost_operation operation);

/* Keeps a tensor until the latest node has run. */
void gcost_hold(gcost_tape *tape, gcost_tensor *tensor);

/* A place for work that no node of the model has, in the module of `scope`. */
gcost_place_in_model gcost_new_place(gcost_tape *tape, const char *name, const gcost_operator *op,
                                     const gcost_scope *scope, uint32_t group);

/* ---- record.c ---- */

/* Emits an operation of the forward pass, saves what its gradients need, and puts it on the tape.
 * Returns output 0. */
gcost_tensor *gcost_record(gcost_tape *tape, gcost_operation operation);
gcost_tensor *gcost_record_with(gcost_tape *tape, gcost_gradient_rule rule,
                                gcost_operation operation);

/* Returns from every module. */
void gcost_leave_modules(gcost_tape *tape);

/* Each returns `tensor` itself if it has that type, or is no float. */
gcost_tensor *gcost_record_cast(gcost_tape *tape, gcost_tensor *tensor, gcost_dtype dtype);
gcost_tensor *gcost_autocast(gcost_tape *tape, gcost_tensor *tensor);

/* The places among its arguments of a product's two factors; -1 for one that is not listed. */
void gcost_find_factors(const gcost_operation *operation, int factors[2]);

/* ---- The stages, in their order ---- */

void gcost_find_head(gcost_tape *tape);                                      /* loss.c */
void gcost_find_idioms(gcost_tape *tape);                                    /* idioms.c */
gcost_status gcost_find_blocks(gcost_tape *tape, gcost_error *err);          /* blocks.c */
gcost_status gcost_load_weights(gcost_tape *tape, gcost_error *err);         /* parameters.c */
void gcost_run_forward(gcost_tape *tape);                                    /* forward.c */
gcost_status gcost_check_adapters(const gcost_tape *tape, gcost_error *err); /* lora.c */
gcost_status gcost_add_loss(gcost_tape *tape, gcost_error *err);             /* loss.c */
void gcost_run_backward(gcost_tape *tape);                                   /* backward.c */
void gcost_run_optimizer(gcost_tape *tape);                                  /* optimizer.c */
void gcost_share_out(gcost_tape *tape);                                      /* parallel.c */
void gcost_note_training(gcost_tape *tape);                                  /* notes.c */

/* ---- What the stages call ---- */

/* forward.c: the step's tensor for one of the model's graph, and its type there. */
gcost_tensor *gcost_fetch_variable(gcost_tape *tape, gcost_tensor *original);
gcost_dtype gcost_converted_type(const gcost_tape *tape, gcost_dtype dtype);

/* parameters.c */
bool gcost_any_glob_matches(const gcost_strings *globs, const char *text);
gcost_parameter *gcost_add_parameter(gcost_tape *tape, const char *name, const gcost_shape *shape);

/* lora.c: the result of a linear layer with its adapter, if it is to have one. */
gcost_tensor *gcost_adapt(gcost_tape *tape, const gcost_operation *linear, gcost_tensor *input);

/* composites.c: operators that PyTorch runs as several, or differently in training. Each records
 * its operations, and returns the result. */
gcost_tensor *gcost_record_map(gcost_tape *tape, gcost_gradient_rule rule, gcost_tensors in,
                               gcost_tensor *out);
gcost_tensor *gcost_record_dropout(gcost_tape *tape, gcost_tensor *in, gcost_tensor *out,
                                   bool by_channel);
gcost_tensor *gcost_record_cross_entropy(gcost_tape *tape, gcost_tensor *logits, gcost_tensor *out);
gcost_tensor *gcost_record_attention(gcost_tape *tape, const gcost_node *node,
                                     gcost_operation operation);
gcost_tensor *gcost_record_batch_norm(gcost_tape *tape, gcost_operation operation);
gcost_tensor *gcost_record_rms_norm(gcost_tape *tape, gcost_operation operation);

/* layers.c: records a node of a model that is built from a config, unless the usual way suits it.
 */
bool gcost_record_layer(gcost_tape *tape, const gcost_node *node);

/* idioms.c: likewise, for a part of an activation. */
bool gcost_record_idiom(gcost_tape *tape, const gcost_node *node);

/* gradients.c: emits an operation's backward kernels, and adds to its inputs' gradients. */
void gcost_differentiate(gcost_tape *tape, const gcost_operation *operation);

/* parallel.c: the elements of a parameter that one GPU keeps. */
gcost_dim gcost_own_share(const gcost_tape *tape, gcost_dim elements);

/* Whether an attention node has dropout inside it. */
bool gcost_drops_scores(const gcost_node *node);

#endif
