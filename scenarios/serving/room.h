/* How a runtime divides one GPU's memory, and how many requests its KV cache then holds. */
#ifndef GCOST_SCENARIOS_SERVING_ROOM_H
#define GCOST_SCENARIOS_SERVING_ROOM_H

#include "scenarios/serving/decoder.h"

/* All of it is for one GPU. */
typedef struct {
    gcost_memory fixed;   /* all but the cache */
    double request_bytes; /* that one request keeps in the cache at its end */
    double pool_bytes;    /* that are left for the cache; below 0 if none are, NaN if unknown */
    double most_requests; /* whole ones; NaN if unknown */
    double midway_bytes;  /* that one request on an engine keeps after half of its new tokens */
} gcost_room;

/* For an engine. `load` gives the lengths. */
gcost_status gcost_engine_room(gcost_decoder *decoder, const gcost_target *target, gcost_load load,
                               gcost_room *room, gcost_error *err);

/* For any other runtime, from what it needs for a batch of `requests`, cache and all. Its
 * activations grow with the batch as the cache does. */
gcost_room gcost_batch_room(const gcost_target *target, gcost_memory needed, double request_bytes,
                            int64_t requests);

#endif
