/* A graph as a runtime sees it before fusing: primitives that read and write buffers, with views
 * and folded constants gone and casts put in. For the planner alone. */
#ifndef GCOST_ESTIMATORS_PLAN_PRIMITIVES_H
#define GCOST_ESTIMATORS_PLAN_PRIMITIVES_H

#include "estimators/plan/plan.h"

typedef struct gcost_primitive gcost_primitive;

/* Written once: an operator that works in place makes a new one. */
typedef struct gcost_plan_buffer {
    gcost_dtype dtype; /* at run time, which may not be the file's */
    double elements;
    double value_bytes; /* of quantized weights, with their scales; otherwise 0 */
    bool constant, returned;
    gcost_primitive *writer;      /* NULL for inputs and weights */
    gcost_primitive *last_reader; /* of `readers` distinct primitives */
    size_t readers;
    gcost_primitive *first_product; /* the first matrix product among them */
    struct gcost_plan_buffer
        *converted; /* to another type, where a runtime shares that among readers */

    /* For whichever pass is running. */
    const void *seen_by;
    double bytes_counted;
    bool leaves_kernel, blocked, reordered, copied;
} gcost_plan_buffer;

typedef struct {
    gcost_plan_buffer *buffer;
    double elements;            /* those that are read */
    const gcost_tensor *tensor; /* NULL between the primitives of one node */
    gcost_role role;
} gcost_operand;

struct gcost_primitive {
    const gcost_node *node;
    const gcost_work *work; /* NULL for what the runtime adds */
    gcost_kernel_class kind;
    unsigned traits;
    gcost_dtype dtype;        /* of its arithmetic */
    gcost_dtype weight_dtype; /* of a contraction's constant weights, if it has any */
    gcost_access access;
    bool channels_last, packed, unfused;
    bool on_host;
    bool late_weights; /* some are computed at each call, so that nothing folds into them */
    bool added;        /* it is part of another primitive's call */
    GCOST_LIST(gcost_operand) operands;
    gcost_plan_buffer *result;
    double macs, flops, runs;
    size_t order;

    /* Fusion joins primitives into groups, each a kernel. A group's leader describes it. */
    gcost_primitive *joined; /* towards the leader; NULL in a leader */
    gcost_primitive *chief;  /* the member that decides the kernel's class */
    size_t last;             /* the order of the last member */
    double extent;           /* the elements that its loop runs over */
    gcost_rules fused_by;
    const char *unfused_because;
    unsigned stage; /* how much of a contraction's epilogue is taken */
    bool folded;    /* into weights: it costs nothing */
};

typedef struct {
    gcost_arena *arena;
    const gcost_graph *graph;
    const gcost_provider *provider;
    gcost_rules rules;
    int model;        /* the latency model's version */
    bool runs_source; /* an export's constants, idioms and biases are as its module had them */
    gcost_device_kind kind;
    gcost_precision precision; /* as asked for */
    gcost_precision_types types;
    bool dequantizes; /* a quantized model is asked for in floating point, or in another format */
    bool channels_last;
    GCOST_LIST(gcost_primitive *) list;
    double views;
    gcost_certainty certainty;
    gcost_arena scratch; /* primitives, their operands and buffers, which the plan does not keep */
} gcost_planner;

/* Fills in the list from the fields above it. A failure shows in the arena. */
void gcost_find_primitives(gcost_planner *planner);

/* Sets the types of a primitive and its result, first appending the casts that its operands need.
 */
void gcost_choose_types(gcost_planner *planner, gcost_primitive *primitive);

/* The type in which the runtime holds an input or a weight, and a KV cache. */
gcost_dtype gcost_held_as(const gcost_planner *planner, gcost_dtype stored);
gcost_dtype gcost_cache_held_as(const gcost_planner *planner, gcost_dtype stored);

/* The format that a quantizer gives the weights that this work reads; NULL for none. */
const gcost_block_format *gcost_quantized_as(const gcost_planner *planner, const gcost_work *work);

/* Appends a primitive that the runtime adds on behalf of `served`, and returns its result. */
gcost_plan_buffer *gcost_add_conversion(gcost_planner *planner, const gcost_primitive *served,
                                        gcost_operand from, gcost_dtype to);

/* Whether the runtime's convolutions have the precision. */
static inline bool gcost_convolves_in(const gcost_planner *planner, gcost_precision precision)
{
    return planner->provider->conv_precisions >> precision & 1;
}

/* Joins primitives as the runtime's rules allow. */
void gcost_fuse(gcost_planner *planner);
bool gcost_fuses_attention(const gcost_planner *planner, gcost_dtype dtype, bool masked);
gcost_primitive *gcost_leader_of(gcost_primitive *primitive);

static inline bool gcost_plans_with(const gcost_planner *planner, gcost_rule rule)
{
    return gcost_follows(planner->rules, rule);
}

/* A string, or a value of unknown type, is taken as 8 bytes. */
static inline double gcost_value_bytes(gcost_dtype dtype)
{
    return gcost_dtype_bits(dtype) ? gcost_dtype_bits(dtype) / 8.0 : 8;
}

static inline double gcost_buffer_bytes(const gcost_plan_buffer *buffer, double elements)
{
    return elements *
           (buffer->value_bytes > 0 ? buffer->value_bytes : gcost_value_bytes(buffer->dtype));
}

static inline bool gcost_is_constant_weight(const gcost_operand *operand)
{
    return operand->role == GCOST_ROLE_WEIGHT && operand->buffer->constant;
}

/* A quantized value: an integer or a float of a byte or less. */
static inline bool gcost_is_narrow(gcost_dtype dtype)
{
    const int bits = gcost_dtype_bits(dtype);
    return bits > 0 && bits <= 8 && dtype != GCOST_BOOL;
}

/* Whether a contraction's bias, if it has one, takes a kernel of its own. */
bool gcost_adds_bias_apart(const gcost_planner *planner, const gcost_primitive *contraction);

#endif
