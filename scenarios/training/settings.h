/* The training step that the options ask for. */
#ifndef GCOST_SCENARIOS_TRAINING_SETTINGS_H
#define GCOST_SCENARIOS_TRAINING_SETTINGS_H

#include "base/options.h"
#include "hwdb/precision.h"
#include "ops/training/training.h"

/* Leaves *training NULL without --train. Its types are those of --device and of the first
 * --precision, and its GPUs the first of --gpus; a target has its own. */
gcost_status gcost_training_of(const gcost_options *options, gcost_arena *arena,
                               const gcost_training **training, gcost_error *err);

gcost_training_types gcost_training_types_of(gcost_precision precision, bool on_gpu);

/* "adamw, LoRA of rank 16, 4 passes to an update" */
const char *gcost_training_text(gcost_arena *arena, const gcost_training *training);

#endif
