/* Makes YAML trees, writes them with libyaml's emitter, and edits a document in place. */
#ifndef GCOST_BASE_YAML_WRITE_H
#define GCOST_BASE_YAML_WRITE_H

#include "base/yaml/yaml.h"

/* Appends a node to `parent` unless that is NULL. `key` is NULL in a list. If memory runs out, each
 * returns NULL and sets arena->failed. */
gcost_yaml *gcost_yaml_add(gcost_arena *arena, gcost_yaml *parent, const char *key,
                           gcost_yaml_kind kind);

/* Text is quoted where YAML would take it for something else, and NULL adds nothing. A number has
 * nine digits at most, and then its unit. */
void gcost_yaml_add_text(gcost_arena *arena, gcost_yaml *parent, const char *key, const char *text);
void gcost_yaml_add_number(gcost_arena *arena, gcost_yaml *parent, const char *key, double value,
                           const char *unit);

void gcost_yaml_add_switch(gcost_arena *arena, gcost_yaml *map, const char *key, bool on);

/* A list on one line; nothing if it is empty. */
void gcost_yaml_add_strings(gcost_arena *arena, gcost_yaml *map, const char *key,
                            gcost_strings items);

/* The names whose bits are set, as gcost_yaml_set() reads them; nothing if there are none. */
void gcost_yaml_add_set(gcost_arena *arena, gcost_yaml *map, const char *key,
                        const char *const *names, uint64_t set);

/* Whether they hold the same values, in whatever style and order of keys. Either may be NULL. */
bool gcost_yaml_same(const gcost_yaml *a, const gcost_yaml *b);

/* *text lives in `arena`, and ends with a line feed. */
gcost_status gcost_yaml_write(gcost_arena *arena, const gcost_yaml *root, const char **text,
                              gcost_error *err);

/* Sets the value that the keys of `path` lead to in a UTF-8 document, and makes the maps on the
 * way. `path` ends with NULL. Every other byte stays, and so do the old value's comments. It fails
 * if any other value would change, as one that is an alias of this would. */
gcost_status gcost_yaml_put(gcost_arena *arena, const char *name, const char **text,
                            const char *const *path, const gcost_yaml *value, gcost_error *err);

#endif
