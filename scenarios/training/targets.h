/* Where a training step runs. */
#ifndef GCOST_SCENARIOS_TRAINING_TARGETS_H
#define GCOST_SCENARIOS_TRAINING_TARGETS_H

#include "scenarios/targets.h"

/* As gcost_targets_of(). With --train, the usual runtime is PyTorch's whatever the format, the
 * default comparison has only GPUs, and there is a target for each of --gpus. */
gcost_status gcost_targets_for(const gcost_options *options, gcost_format format, gcost_hwdb *db,
                               gcost_here_probe *probe, gcost_targets *targets,
                               gcost_refusals *refusals, gcost_error *err);

#endif
