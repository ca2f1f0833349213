/* What the files of parser/builder/ share. A failure sticks, and later calls then do nothing. */
#ifndef GCOST_PARSER_BUILDER_BUILDER_H
#define GCOST_PARSER_BUILDER_BUILDER_H

#include "parser/builder/build.h"

/* A tensor on its way through the model, and the size of its last axis. {0} is an omitted one. */
typedef struct {
    gcost_value *value;
    int64_t features;
} gcost_flow;

typedef struct {
    gcost_model *model;
    const gcost_description *description;
    gcost_status status;
    gcost_error *err;
    gcost_map tied;     /* the values of the weights that may be read twice, by name */
    gcost_values kept;  /* caches and states */
    gcost_value *past;  /* NULL unless this stack has a cache */
    gcost_flow encoded; /* what cross-attention attends to */
    gcost_value *position_bias;
    gcost_flow distances; /* {0}, or the table of GCOST_STEP_DISTANCES */

    const gcost_stack *stack;
    const gcost_layer *layer;
    const char *layer_path;
    uint16_t repeats; /* of what is being built; see gcost_call */
    bool opening;
} gcost_builder;

/* ---- nodes.c ---- */

typedef struct {
    const char *name;
    int64_t value;
} gcost_setting;

enum { GCOST_MOST_OPERANDS = 8, GCOST_MOST_SETTINGS = 11 };

typedef struct {
    const char *op;
    const gcost_scope *scope;
    const char *label; /* its name in the module; NULL if it is the module's own work */
    gcost_value *in[GCOST_MOST_OPERANDS];
    gcost_setting settings[GCOST_MOST_SETTINGS];
    gcost_attribute attribute; /* one that is not an integer; its data must last */
    size_t more_outputs;
} gcost_node_plan;

/* The node's outputs; never NULL, though each is after a failure. */
gcost_value *const *gcost_add_node(gcost_builder *b, const gcost_node_plan *plan);
#define GCOST_NODE(b, features, ...)                                                               \
    ((gcost_flow){*gcost_add_node(b, &(gcost_node_plan){__VA_ARGS__}), features})

gcost_attribute gcost_probability(gcost_builder *b, const char *name, double probability);
gcost_attribute gcost_integers(gcost_builder *b, const char *name, const int64_t *values,
                               size_t count);

/* The module at a path, and the one that holds what is at a path. NULL after a failure. */
const gcost_scope *gcost_module_at(gcost_builder *b, const char *path, const char *class_name);
const gcost_scope *gcost_module_above(gcost_builder *b, const char *path);

/* Sizes end at the first 0. */
typedef struct {
    const char *name;
    int64_t dims[5];
    gcost_storage stored;
    bool frozen, buffer;
} gcost_weight_plan;
gcost_value *gcost_add_weight(gcost_builder *b, const gcost_weight_plan *plan);

/* The same, unless an earlier call of this function added one of that name. */
gcost_value *gcost_shared_weight(gcost_builder *b, const gcost_weight_plan *plan);

/* A module's vector "weight" or "bias". */
gcost_value *gcost_add_vector(gcost_builder *b, const char *path, const char *name, int64_t size,
                              gcost_dtype dtype);

/* Over rows of `length` features, with a weight of `size`. */
gcost_flow gcost_add_norm_at(gcost_builder *b, const char *path, gcost_module module,
                             gcost_storage stored, gcost_flow x, int64_t length, int64_t size);

/* function(x), or with a gate x * function(gate). */
gcost_flow gcost_activate(gcost_builder *b, const gcost_scope *scope, const char *label,
                          const char *function, gcost_flow x, gcost_flow gate);
gcost_flow gcost_activate_halves(gcost_builder *b, const gcost_scope *scope, const char *function,
                                 gcost_flow both);

/* These add no node where there is nothing to do. */
gcost_flow gcost_drop_out(gcost_builder *b, const gcost_scope *scope, const char *label,
                          double probability, gcost_flow x);
gcost_flow gcost_sum_shards(gcost_builder *b, const gcost_scope *scope, const char *label,
                            gcost_flow x);

/* Fills the value of each of `parts`, whose features are set. */
void gcost_split(gcost_builder *b, gcost_flow x, const gcost_scope *scope, const char *label,
                 gcost_flow *parts, size_t count);

/* ---- parts.c: the modules of the layer that is being built ---- */

static inline bool gcost_has_part(const gcost_builder *b, gcost_part part)
{
    return b->stack->parts[part].name != NULL;
}

const char *gcost_part_path(gcost_builder *b, gcost_part part);
gcost_storage gcost_part_storage(const gcost_builder *b, gcost_part part);
const gcost_scope *gcost_part_owner(gcost_builder *b, gcost_part part);

/* A part that is a parameter, and no module; NULL if the layer lacks it. */
gcost_value *gcost_part_parameter(gcost_builder *b, gcost_part part, int64_t rows, int64_t columns);

gcost_flow gcost_part_linear(gcost_builder *b, gcost_part part, gcost_flow x, int64_t features);

/* x itself if the layer lacks the part. */
gcost_flow gcost_part_norm(gcost_builder *b, gcost_part part, gcost_flow x);

/* Whether `count` parts from `first` run as one product, and that product, named `name`. */
bool gcost_merges(const gcost_builder *b, gcost_part first, int count);
gcost_flow gcost_merged_linear(gcost_builder *b, gcost_part first, const char *name, gcost_flow x,
                               int64_t features);

/* Room in a cache or a state that outlasts the call; NULL if nothing is kept. The plan may have one
 * setting. */
gcost_value *gcost_keep(gcost_builder *b, gcost_node_plan plan, int64_t features);

/* ---- The blocks of a layer, each from its normed input to its last projection ---- */

gcost_flow gcost_build_attention(gcost_builder *b, gcost_flow x);
gcost_flow gcost_build_cross_attention(gcost_builder *b, gcost_flow x);
gcost_flow gcost_build_scan(gcost_builder *b, gcost_flow x);
gcost_flow gcost_build_mlp(gcost_builder *b, gcost_flow x);

gcost_flow gcost_build_layers(gcost_builder *b, gcost_flow x);
gcost_flow gcost_build_steps(gcost_builder *b, const gcost_steps *steps, gcost_flow x);

#endif
