/* A model as the layers that a diff lists and a failed budget blames. */
#ifndef GCOST_ESTIMATORS_COUNTS_LAYERS_H
#define GCOST_ESTIMATORS_COUNTS_LAYERS_H

#include "estimators/latency/estimate.h"

typedef struct {
    const gcost_summary *summary;
    const gcost_estimate *estimate; /* may be NULL */
    gcost_breakdown breakdown;
    size_t first_node_row;       /* the rows from here on are single nodes */
    const gcost_row_time *times; /* by row; NULL without an estimate */
} gcost_layers;

/* As gcost_break_down(), but by module a node that belongs to none is a layer of its own: if it has
 * MACs or parameters or, where the file has no modules, if it costs anything. */
gcost_status gcost_layers_of(const gcost_summary *summary, gcost_grouping by, int depth,
                             gcost_arena *arena, gcost_layers *layers, gcost_error *err);

gcost_status gcost_time_layers(gcost_layers *layers, const gcost_estimate *estimate,
                               gcost_arena *arena, gcost_error *err);

/* The whole model's; NaN if there is no estimate, if it is incomplete, if the runtime cannot run
 * the model, or if there is no price. */
double gcost_known_latency_s(const gcost_estimate *estimate);
double gcost_known_usd_per_million(const gcost_estimate *estimate);

#endif
