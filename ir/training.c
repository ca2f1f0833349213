#include "ir/training.h"

const char *const gcost_phase_names[] = {"forward", "backward", "optimizer", NULL};
const char *const gcost_task_names[] = {"forward",         "recompute", "input-gradient",
                                        "weight-gradient", "optimizer", NULL};
const char *const gcost_purpose_names[] = {"activations", "weights",   "weight_copies",
                                           "gradients",   "optimizer", NULL};
const char *const gcost_loss_names[] = {"auto", "own", "cross-entropy", "sum", NULL};

gcost_phase gcost_phase_of(const gcost_node *node)
{
    if (!node->training || node->training->task == GCOST_TASK_FORWARD)
        return GCOST_FORWARD_PHASE;
    return node->training->task == GCOST_TASK_UPDATE ? GCOST_OPTIMIZER_PHASE : GCOST_BACKWARD_PHASE;
}

double gcost_samples_of(const gcost_graph *graph)
{
    const gcost_training *asked = graph->training ? &graph->training->asked : NULL;
    return (double)graph->batch * (asked ? (double)asked->accumulation * (double)asked->gpus : 1);
}
