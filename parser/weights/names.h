/* The names of tensors, and of the files of a Hugging Face folder. */
#ifndef GCOST_PARSER_WEIGHTS_NAMES_H
#define GCOST_PARSER_WEIGHTS_NAMES_H

#include "base/arena.h"

#include <stdint.h>

#define GCOST_CONFIG_FILE "config.json"
#define GCOST_INDEX_ENDING ".index.json"

/* Where transformers looks for a folder's weights, in its order. Ends with NULL. */
extern const char *const gcost_usual_weight_files[];

/* "weight", of "fc.weight". */
const char *gcost_leaf_name(const char *name);

bool gcost_ends_with(const char *name, const char *ending);

/* `names` ends with NULL. */
bool gcost_is_among(const char *name, const char *const *names);
#define GCOST_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* "model-00002-of-00004.safetensors", with or without folders before it. */
typedef struct {
    const char *name;
    int start, digits; /* of its own number */
    int64_t count;
} gcost_shard;

/* False unless the name is that of a shard of weights. */
bool gcost_shard_of(const char *name, gcost_shard *shard);

/* The name of the shard with this number, counted from 1. */
const char *gcost_shard_name(gcost_arena *arena, const gcost_shard *shard, int64_t number);

/* The name that they would have as one file: "model.safetensors". */
const char *gcost_unsharded_name(gcost_arena *arena, const gcost_shard *shard);

#endif
