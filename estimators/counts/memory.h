/* The lifetimes of activations, in the file's order, with views sharing their base. */
#ifndef GCOST_ESTIMATORS_COUNTS_MEMORY_H
#define GCOST_ESTIMATORS_COUNTS_MEMORY_H

#include "estimators/counts/summary.h"

/* Fills in each node's activation and live bytes, the largest activation and the peak. */
gcost_status gcost_find_memory(gcost_summary *summary, gcost_arena *arena, gcost_error *err);

#endif
