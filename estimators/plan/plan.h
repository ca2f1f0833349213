/* The kernels that a runtime launches for a graph. A plan depends on the kind of device and on no
 * figure of its data sheet, so one serves every GPU, or every CPU. */
#ifndef GCOST_ESTIMATORS_PLAN_PLAN_H
#define GCOST_ESTIMATORS_PLAN_PLAN_H

#include "hwdb/hardware.h"
#include "ir/graph.h"

/* How a kernel walks its operands, from fastest to slowest. */
typedef enum {
    GCOST_ACCESS_DENSE,
    GCOST_ACCESS_MIXED,     /* operands differ in type */
    GCOST_ACCESS_STRIDED,   /* an operand is broadcast or sliced */
    GCOST_ACCESS_TRANSPOSED /* operands disagree on which axis is innermost */
} gcost_access;

/* x86 multiplies unsigned bytes by signed ones. A runtime that prefers unsigned activations
 * converts those that are quantized for a single reader, and is left with these. */
typedef enum {
    GCOST_NOT_SIGNED,
    GCOST_SIGNED_SHARED,  /* an operand or the result has several readers: it runs in float32 */
    GCOST_SIGNED_OPERATOR /* the file's own operator takes signed activations: a generic kernel */
} gcost_signedness;

/* Figures are for one run. Where a size is only bounded, the bound is used. */
typedef struct {
    const gcost_work *work; /* its geometry; NULL for a cast or copy that the runtime adds */
    gcost_kernel_class kind;
    gcost_dtype dtype;        /* of its activations */
    gcost_dtype weight_dtype; /* of a contraction's constant weights, if it has any */
    gcost_math math;          /* the fastest arithmetic that it may use, if the device has it */
    gcost_access access;
    gcost_signedness signedness;
    bool channels_last;
    bool unfolds;                /* a convolution by im2col and a GEMM */
    bool reorders;               /* a copy between NCHW and NCHWc */
    bool packed;                 /* it unpacks weights that are narrower than its arithmetic */
    bool unfused;                /* attention that writes out its scores */
    bool paged;                  /* attention to a cache, which skips the keys that it cannot see */
    bool on_host;                /* a GPU's runtime lacks it, and runs it on the host's processor */
    double copies, copied_bytes; /* between the GPU and a kernel on the host */
    double macs, other_flops;
    double scalar_cycles; /* that its operators take because the runtime does not vectorize them */
    double indexed;       /* elements that primitives fused into it fetch from computed positions */
    double planes;        /* of its result: the product of the first two axes, if it has more */
    double elements;      /* in its largest operand, weights aside */
    double read_bytes, weight_bytes, written_bytes; /* weights are not among the bytes read */
    double runs;
    double calls; /* from the host: less than 1 if another kernel's call launches it */

    /* Its time depends on nothing below but the shapes and types of its chief node's operands. */

    /* The nodes that it computes or serves, its chief one first. A node may be in several kernels.
     */
    GCOST_LIST(const gcost_node *) nodes;
    gcost_rules fused_by;        /* the rules that joined its nodes */
    const char *unfused_because; /* why it did not join the kernel before it, or NULL */
    uint32_t step;               /* when it runs, in the steps that blocks' lives are counted in */
    uint32_t family;             /* 0, or a number that only kernels of equal times share */
} gcost_kernel;

static inline double gcost_kernel_flops(const gcost_kernel *kernel)
{
    return 2 * kernel->macs + kernel->other_flops;
}

static inline double gcost_kernel_bytes(const gcost_kernel *kernel)
{
    return kernel->read_bytes + kernel->weight_bytes + kernel->written_bytes;
}

enum { GCOST_MAX_FAMILIES = 127 };

typedef enum {
    GCOST_INNER_BLOCK,
    GCOST_INPUT_BLOCK, /* the caller allocates it */
    GCOST_OUTPUT_BLOCK,
    GCOST_SCRATCH_BLOCK /* one kernel's workspace */
} gcost_block_role;

/* A block of memory that is held from before step `first` until after step `last`. */
typedef struct {
    double bytes;
    size_t first, last;
    gcost_block_role role;
    bool exact; /* and not a bound */
} gcost_block_life;

typedef struct {
    const gcost_graph *graph;
    GCOST_LIST(gcost_kernel) kernels; /* in the order that they run */
    gcost_precision precision;        /* that asked for, or else that of most of the MACs */
    gcost_certainty certainty;        /* GCOST_UNKNOWN if some work is left out as unknown */
    const char *refusal; /* why the runtime cannot run this model as asked; NULL if it can */
    gcost_strings notes;
    bool falls_back;  /* some kernels are on the host */
    bool lone_kernel; /* no model, but a kernel timed by itself; it has no graph */
    bool burst;       /* it runs too briefly for a power limit to act */
    bool replayed;    /* by a CUDA graph */
    /* Of an engine's step: the requests in it, and the logits of each. If it has no kernels, it
     * takes in a prompt of `intake_tokens`. */
    double sequences, vocabulary, intake_tokens;
    double macs;
    double views;                        /* calls that launch nothing */
    double weight_bytes;                 /* of all weights, at this precision */
    double copied_weight_bytes;          /* of those that it also holds packed */
    GCOST_LIST(gcost_block_life) blocks; /* all that a call allocates */
    size_t steps;
} gcost_plan;

/* A size for a cost formula: a bound stands for the size, and what is unknown is left out. */
static inline double gcost_size_of(gcost_dim dim)
{
    return gcost_is_known(dim) ? (double)dim.size : 0;
}

/* Reads the target's runtime, precision, layout and kind of device. The plan lives in `arena` and
 * borrows from the graph. */
gcost_status gcost_plan_graph(const gcost_graph *graph, const gcost_target *target,
                              gcost_arena *arena, gcost_plan *plan, gcost_error *err);

/* Whether a plan made for one of these serves the other. */
bool gcost_targets_share_plan(const gcost_target *a, const gcost_target *b);

/* The class of kernel that does this work by itself. */
gcost_kernel_class gcost_kernel_class_of(const gcost_work *work);

#endif
