/* The targets of a generation, which also have GPUs, a type of cache and a share of memory. */
#ifndef GCOST_SCENARIOS_SERVING_TARGETS_H
#define GCOST_SCENARIOS_SERVING_TARGETS_H

#include "scenarios/targets.h"

/* As gcost_targets_of(), for each of --gpus and --kv-precision too. The model decides the
 * default runtime. */
gcost_status gcost_generation_targets_of(const gcost_options *options, const gcost_model *model,
                                         gcost_hwdb *db, gcost_here_probe *probe,
                                         gcost_targets *targets, gcost_refusals *refusals,
                                         gcost_error *err);

/* GCOST_OK if the model generates tokens with a cache. */
gcost_status gcost_try_decoder(const gcost_model *model);

/* Refuses the targets whose runtime is an engine, if the model generates no tokens. Fails if that
 * leaves none. */
gcost_status gcost_refuse_idle_engines(const gcost_model *model, gcost_arena *arena,
                                       gcost_targets *targets, gcost_refusals *refusals,
                                       gcost_error *err);

#endif
