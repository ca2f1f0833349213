/* Turns the options that describe a model's inputs into bindings. */
#ifndef GCOST_SCENARIOS_INPUTS_H
#define GCOST_SCENARIOS_INPUTS_H

#include "ops/resolver/resolve.h"

enum { GCOST_MAX_SWEEP_POINTS = 1000 };

/* The batch that --concurrency max asks for. Only a generation takes it. */
enum { GCOST_LARGEST_BATCH = -1 };

typedef GCOST_LIST(gcost_bindings) gcost_sweep;

/* What --concurrency lists, or else --batch. */
gcost_strings gcost_listed_batches(const gcost_options *options);

/* One set of bindings for each combination of the lists given to --batch and --dim. */
gcost_status gcost_sweep_of(const gcost_options *options, gcost_arena *arena, gcost_sweep *sweep,
                            gcost_error *err);

/* The same where one point is wanted: a list is refused. */
gcost_status gcost_bindings_of(const gcost_options *options, gcost_arena *arena,
                               gcost_bindings *bindings, gcost_error *err);

#endif
