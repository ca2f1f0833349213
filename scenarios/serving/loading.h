/* How an engine loads a model: in which types, and what keeps it from starting. */
#ifndef GCOST_SCENARIOS_SERVING_LOADING_H
#define GCOST_SCENARIOS_SERVING_LOADING_H

#include "scenarios/serving/service.h"

/* The target with the types that its engine takes for this model where the user chose none: the
 * cache's that the config asks for, FP32 where the engine can use no 16-bit type, and a GGUF type
 * in place of a quantization that it cannot read. */
gcost_target gcost_as_loaded(const gcost_model *model, gcost_target target);

/* Why the engine does not run this model in the target's precision; NULL if it does. */
const char *gcost_type_refusal(gcost_decoder *decoder, const gcost_target *target);

/* Whether that many GPUs would split a group of the checkpoint's quantized weights; and a note if
 * so. */
bool gcost_splits_groups(const gcost_decoder *decoder, const gcost_target *target);
void gcost_note_split(const gcost_decoder *decoder, const gcost_target *target, gcost_notes *notes);

/* Says what the engine needs, beyond its defaults, to start as the service has it. */
void gcost_note_launch(const gcost_decoder *decoder, const gcost_service *service,
                       gcost_notes *notes);

#endif
