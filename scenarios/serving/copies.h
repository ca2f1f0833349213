/* Tells the user of the copies of a KV cache that a serving engine would not make. */
#ifndef GCOST_SCENARIOS_SERVING_COPIES_H
#define GCOST_SCENARIOS_SERVING_COPIES_H

#include "scenarios/serving/service.h"

/* The share of a decoding step's time that goes to copying or repeating its cache. */
double gcost_copying_share(const gcost_service *service, gcost_arena *arena);

/* `service` is the one with the largest such share. */
void gcost_note_copies(gcost_notes *notes, const gcost_model *model, const gcost_service *service,
                       double share);

#endif
