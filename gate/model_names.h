/* Which paths are models, and which stand for the same one. Only the names are looked at. */
#ifndef GCOST_GATE_MODEL_NAMES_H
#define GCOST_GATE_MODEL_NAMES_H

#include "base/arena.h"

bool gcost_is_model_name(const char *path);

/* Whether a folder that holds this file can be read as a model. */
bool gcost_marks_model_folder(const char *path);

/* The first shard stands for them all. Any other path stands for itself. */
const char *gcost_first_shard(gcost_arena *arena, const char *path);

/* The folder, if these are the weights that transformers would load from it; otherwise NULL. */
const char *gcost_model_folder(gcost_arena *arena, const char *path);

/* The paths whose check covers this file: its own, its first shard's, its index's, and those of its
 * folder and config.json. */
gcost_strings gcost_covering_paths(gcost_arena *arena, const char *path);

#endif
