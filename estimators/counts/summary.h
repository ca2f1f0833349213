/* What a resolved graph computes and holds: for each node, and in total. */
#ifndef GCOST_ESTIMATORS_COUNTS_SUMMARY_H
#define GCOST_ESTIMATORS_COUNTS_SUMMARY_H

#include "ir/training.h"

/* Those before GCOST_SUMMED_COUNT add up over nodes. */
typedef enum {
    GCOST_MACS,
    GCOST_FLOPS,
    GCOST_PARAMETERS,
    GCOST_TRAINABLE_PARAMETERS,
    GCOST_BUFFERS,
    GCOST_WEIGHT_BYTES,
    GCOST_ACTIVATION_BYTES, /* of the storage that nodes allocate for their results */
    GCOST_MOVED_BYTES,      /* read and written, were each node a kernel of its own */
    GCOST_SUMMED_COUNT,
    GCOST_FILE_BYTES = GCOST_SUMMED_COUNT,
    GCOST_LARGEST_ACTIVATION_BYTES,
    GCOST_PEAK_ACTIVATION_BYTES,
    GCOST_METRIC_COUNT
} gcost_metric;

/* Whether it is known without a graph. */
static inline bool gcost_is_of_weights(gcost_metric metric)
{
    return (metric >= GCOST_PARAMETERS && metric <= GCOST_WEIGHT_BYTES) ||
           metric == GCOST_FILE_BYTES;
}

/* The key in JSON. */
const char *gcost_metric_name(gcost_metric metric);

/* The nearest count to an estimate, or the greatest that there is. */
int64_t gcost_whole(double count);

/* {0} is exactly 0. */
typedef struct {
    int64_t size;     /* exact or a bound; meaningless if incomplete */
    int64_t at_least; /* the sum of the exact parts */
    bool bounded, incomplete;
} gcost_figure;

gcost_figure gcost_figure_of(gcost_dim count);
bool gcost_figure_add(gcost_figure *sum, gcost_figure part); /* false on overflow */
const char *gcost_figure_certainty(gcost_figure figure);     /* as JSON has it */

typedef struct {
    gcost_figure of[GCOST_SUMMED_COUNT];
    /* Of a training step's nodes; see gcost_phase_figure(). The sets have a bit for each phase. */
    int64_t macs_in[GCOST_PHASE_COUNT], flops_in[GCOST_PHASE_COUNT];
    uint8_t phases, unknown_phases;
} gcost_costs;

/* The MACs or FLOPs of one phase. */
gcost_figure gcost_phase_figure(const gcost_costs *costs, gcost_metric metric, gcost_phase phase);

/* Summaries hold no sum that overflows, so neither can a sum of some of their parts. */
void gcost_costs_add(gcost_costs *sum, const gcost_costs *part);

/* FLOPs for each byte moved; negative if unknown or if nothing moves. */
double gcost_intensity(const gcost_costs *costs);

typedef struct {
    const gcost_graph *graph;
    gcost_figure total[GCOST_METRIC_COUNT];
    gcost_costs unused;       /* weights that no live node reads */
    gcost_figure *live_bytes; /* by node id: the activations held while it runs */
    gcost_figure *made_bytes; /* by node id: the storage that it allocates for its results */
    /* Each node's weights, chained by their places plus one: by node id, and by weight. */
    uint32_t *first_weight, *next_weight;
    const gcost_tensor *largest;          /* NULL if no activation has a known size */
    const gcost_node *peak;               /* where most is live; may be NULL */
    const struct gcost_step_memory *step; /* NULL unless the graph is a training step */
} gcost_summary;

/* Over all of a node's runs, without its children's. Weights go to their first reader. */
gcost_costs gcost_node_costs(const gcost_summary *summary, size_t id);

/* The sum of all nodes' costs. */
gcost_costs gcost_all_node_costs(const gcost_summary *summary);

/* The costs of one weight. */
gcost_costs gcost_weight_costs(const gcost_weight *weight);

gcost_status gcost_summarize(const gcost_graph *graph, gcost_arena *arena, gcost_summary *summary,
                             gcost_error *err);

#endif
