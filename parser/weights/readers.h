/* The readers of weight files, and the steps from what they list to a model. */
#ifndef GCOST_PARSER_WEIGHTS_READERS_H
#define GCOST_PARSER_WEIGHTS_READERS_H

#include "parser/source.h"
#include "parser/weights/listing.h"

#include <jansson.h>

/* Each adds one file's tensors, sets the format, and counts the file. Shards come in order. */
gcost_status gcost_list_safetensors(const gcost_source *source, gcost_listing *listing,
                                    gcost_error *err);
gcost_status gcost_list_gguf(const gcost_source *source, gcost_listing *listing, gcost_error *err);

/* Once all files are listed: fails if they are only some of the parts of a split GGUF file. */
gcost_status gcost_check_gguf_parts(const gcost_listing *listing, gcost_error *err);

/* extents.c. Where a tensor's data starts, counted from that of the first. */
typedef struct {
    int64_t offset;
    const gcost_listed *tensor;
} gcost_extent;
typedef GCOST_LIST(gcost_extent) gcost_extents;

/* Fails if two overlap, or if one ends past the `room` bytes that follow the header. Sorts them. */
gcost_status gcost_check_extents(gcost_extents *extents, int64_t room, gcost_error *err);

/* packed.c. Restates quantized weights by value, and finds the tensors that serve them. `config` is
 * the config.json beside them, or NULL. A failure shows in the listing's arena. */
void gcost_unpack_listing(gcost_listing *listing, const json_t *config);

/* roles.c. After that, tells parameters from buffers, tied copies and optimizer state. */
void gcost_assign_roles(gcost_listing *listing, const json_t *config);

/* alone.c. Makes a fresh model one with these weights and no graph, for the reason `why`. Drops
 * the index of tensors first, to make room. */
gcost_status gcost_store_weights_alone(gcost_listing *listing, const char *why, gcost_model *model,
                                       gcost_error *err);

#endif
