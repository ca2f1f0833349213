/* A strict layer over libyaml: a document as a tree whose every error names its file and line.
 * Anchors, aliases and `<<` merges work; a repeated key and a second document are refused. */
#ifndef GCOST_BASE_YAML_YAML_H
#define GCOST_BASE_YAML_YAML_H

#include "base/arena.h"
#include "base/quantity.h"

enum { GCOST_MAX_YAML_BYTES = 4 << 20, GCOST_MAX_YAML_NODES = 500000, GCOST_MAX_YAML_DEPTH = 32 };

typedef enum { GCOST_YAML_NULL, GCOST_YAML_TEXT, GCOST_YAML_LIST, GCOST_YAML_MAP } gcost_yaml_kind;

typedef struct gcost_yaml gcost_yaml;
struct gcost_yaml {
    gcost_yaml_kind kind;
    const char *file;
    int line;                             /* from 1; for a map's value, that of its key */
    const char *key;                      /* NULL unless it is a value in a map */
    const char *text;                     /* "" unless it is a scalar */
    GCOST_LIST(const gcost_yaml *) items; /* of a list or a map, in the file's order */
    bool quoted, flow;                    /* how it is written: in quotes; in [] or {} */
};

/* The tree lives in `arena`. An empty document gives a GCOST_YAML_NULL. */
gcost_status gcost_yaml_read(gcost_arena *arena, const char *path, const gcost_yaml **root,
                             gcost_error *err);
gcost_status gcost_yaml_parse(gcost_arena *arena, const char *name, const void *bytes, size_t size,
                              const gcost_yaml **root, gcost_error *err);

/* The file's bytes and a NUL, in `arena`. Of one past the limit, enough to show that. */
gcost_status gcost_yaml_read_bytes(gcost_arena *arena, const char *path, const char **bytes,
                                   size_t *size, gcost_error *err);

/* Fails with GCOST_BAD_OPTION and "FILE:LINE: KEY: message". */
#define gcost_yaml_fail(node, err, ...)                                                            \
    (gcost_error_set(err, __VA_ARGS__), gcost_yaml_locate(node, err), GCOST_BAD_OPTION)
void gcost_yaml_locate(const gcost_yaml *node, gcost_error *err);

/* Checks that `node` is a map, or absent or null, and has only these keys. `keys` ends with NULL;
 * if it is NULL, any key will do. */
gcost_status gcost_yaml_keys(const gcost_yaml *node, const char *const *keys, gcost_error *err);
#define GCOST_YAML_KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* NULL if `map` is NULL or lacks the key. */
const gcost_yaml *gcost_yaml_get(const gcost_yaml *map, const char *key);

/* A list's or a map's items. A lone scalar is a list of one, and NULL or null a list of none. */
size_t gcost_yaml_count(const gcost_yaml *node);
const gcost_yaml *gcost_yaml_at(const gcost_yaml *node, size_t index);

/* Each leaves *value alone if `node` is NULL, so that gcost_yaml_get() can be passed straight in.
 */
gcost_status gcost_yaml_text(const gcost_yaml *node, const char **value, gcost_error *err);
gcost_status gcost_yaml_strings(gcost_arena *arena, const gcost_yaml *node, gcost_strings *strings,
                                gcost_error *err);
gcost_status gcost_yaml_bool(const gcost_yaml *node, bool *value, gcost_error *err);
gcost_status gcost_yaml_quantity(const gcost_yaml *node, gcost_quantity kind, double *value,
                                 gcost_error *err);
gcost_status gcost_yaml_integer(const gcost_yaml *node, gcost_quantity kind, int64_t *value,
                                gcost_error *err);

/* The place of the text among `names`, which end with NULL; and a list of them, as bits. */
gcost_status gcost_yaml_choice(const gcost_yaml *node, const char *const *names, int *value,
                               gcost_error *err);
gcost_status gcost_yaml_set(const gcost_yaml *node, const char *const *names, uint64_t *value,
                            gcost_error *err);

/* Checks the root's `version`, if it has one, against the newest that this release reads. */
gcost_status gcost_yaml_version(const gcost_yaml *root, int newest, gcost_error *err);

#endif
