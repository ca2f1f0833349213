/* JSON with lazy lists. A list with an item for each node is too large to hold as a jansson tree,
 * at some kilobytes an item. A lazy list stands in the tree for it, and makes its items one at a
 * time while the tree is written. */
#ifndef GCOST_REPORT_FORMATS_JSON_STREAM_H
#define GCOST_REPORT_FORMATS_JSON_STREAM_H

#include <jansson.h>
#include <stdbool.h>

/* Receives a list's items in order. It borrows each, and returns false to fail. */
typedef struct {
    bool (*take)(void *context, json_t *item);
    void *context;
} gcost_json_sink;

/* Hands `item` to the sink and frees it. False if it is NULL, or the sink failed. */
bool gcost_json_yield(gcost_json_sink sink, json_t *item);

/* Yields every item of a lazy list, which may hold lazy lists too. False if memory ran out. */
typedef bool gcost_json_generator(const void *arguments, gcost_json_sink sink);

/* A lazy list, or NULL if memory ran out. It keeps a copy of the `size` bytes at `arguments`, and
 * whatever they point to must outlive it. Only the functions below can read it. */
json_t *gcost_json_lazy(gcost_json_generator *generate, const void *arguments, size_t size);

/* Gives the sink each item of an array or a lazy list. */
bool gcost_json_each(const json_t *list, gcost_json_sink sink);

/* Takes over `json`, and returns it with an array for each lazy list; NULL if memory ran out. */
json_t *gcost_json_expand(json_t *json);

/* Writes what json_dump_callback() would write for the expanded tree. `flags` has JSON_COMPACT or
 * JSON_INDENT(1), and may have JSON_REAL_PRECISION(). */
bool gcost_json_write(const json_t *json, json_dump_callback_t put, void *out, size_t flags);

/* A `put` for a FILE. */
int gcost_json_put_file(const char *text, size_t size, void *file);

#endif
