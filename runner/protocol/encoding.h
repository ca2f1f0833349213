/* The records that travel in messages, to JSON and back. Writers return NULL if memory ran out, and
 * readers leave that in arena->failed. */
#ifndef GCOST_RUNNER_PROTOCOL_ENCODING_H
#define GCOST_RUNNER_PROTOCOL_ENCODING_H

#include "ops/resolver/resolve.h"
#include "ops/training/training.h"
#include "runner/protocol/message.h"
#include "runner/protocol/protocol.h"

json_t *gcost_encode_bindings(const gcost_bindings *bindings);
gcost_bindings gcost_decode_bindings(gcost_arena *arena, const json_t *json);

/* What `measure` takes of a step's settings. NULL is JSON's null, and so is anything but an object.
 */
json_t *gcost_encode_training(const gcost_training *training);
gcost_status gcost_decode_training(gcost_arena *arena, const json_t *json,
                                   const gcost_training **training, gcost_error *err);

json_t *gcost_encode_sheet(const gcost_device *device);
gcost_device gcost_decode_sheet(gcost_arena *arena, const json_t *json);

/* Ids from `node_count` on are dropped. */
json_t *gcost_encode_kernels(const gcost_timed_kernels *kernels);
gcost_timed_kernels gcost_decode_kernels(gcost_arena *arena, const json_t *json, size_t node_count);

#endif
