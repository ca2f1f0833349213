/* The files of a commit, and a model as it was there. */
#ifndef GCOST_GATE_GIT_TREE_H
#define GCOST_GATE_GIT_TREE_H

#include "ir/model.h"

typedef struct {
    gcost_arena *arena;
    const char *top;          /* of the working tree: absolute, with no link in it */
    const char *ref, *commit; /* as the user gave it, and its id */
    gcost_strings paths;      /* from the top */
    gcost_map records;        /* by path: "MODE TYPE ID" */
    gcost_map submodules;     /* by path: their trees, once read */
} gcost_git_tree;

/* The commit `ref` of the repository that `folder` is in. Where it is missing, the message says
 * what to fetch. */
gcost_status gcost_git_tree_at(const char *folder, const char *ref, gcost_arena *arena,
                               gcost_git_tree *tree, gcost_error *err);

/* A path on disk as one from the top. Fails if it lies outside the working tree. */
gcost_status gcost_git_path(const gcost_git_tree *tree, const char *path, const char **inside,
                            gcost_error *err);

typedef struct {
    const gcost_git_tree *tree; /* a submodule's, if the path leads into one */
    const char *path, *id;      /* `id` is NULL if the commit has no such file */
} gcost_git_blob;

/* Follows links and submodules as they were at the commit. */
gcost_status gcost_git_find(gcost_git_tree *tree, const char *path, gcost_git_blob *blob,
                            gcost_error *err);

/* Appends the names of the files directly in a folder; "" is the top. */
gcost_status gcost_git_list(gcost_git_tree *tree, const char *folder, gcost_strings *files,
                            gcost_error *err);

/* The bytes of a small file, in the tree's arena. */
gcost_status gcost_git_blob_bytes(const gcost_git_blob *blob, const char **bytes, size_t *size,
                                  gcost_error *err);

/* model.c. With its external data, config and shards, and through Git LFS. *out is NULL if the
 * commit has no such file or folder. Data that `current` (which may be NULL) lacks is left out here
 * too, so that the two sizes are counted alike. */
gcost_status gcost_git_model(gcost_git_tree *tree, const char *path, const gcost_model *current,
                             gcost_model **out, gcost_error *err);

#endif
