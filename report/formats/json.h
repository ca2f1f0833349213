/* JSON values that several results share. Each returns NULL if memory ran out. */
#ifndef GCOST_REPORT_FORMATS_JSON_H
#define GCOST_REPORT_FORMATS_JSON_H

#include "estimators/counts/summary.h"

#include <jansson.h>

json_t *gcost_json_text(const char *text); /* null for NULL; invalid UTF-8 is replaced */
json_t *gcost_json_real(double value);     /* null unless finite */
json_t *gcost_json_strings(const gcost_strings *strings);
json_t *gcost_json_figure(gcost_figure figure); /* null if incomplete */
json_t *gcost_json_tensor(const gcost_tensor *tensor);
json_t *gcost_json_tensors(gcost_tensor *const *tensors, size_t count);

/* The text under a key of an object, which may be NULL. */
const char *gcost_json_text_at(const json_t *object, const char *key, const char *otherwise);

/* "sequence=128 past=0", from a prediction's "dims". */
const char *gcost_json_dims_text(gcost_arena *arena, const json_t *prediction);

/* These take over `value`. If it is NULL or cannot be added, they free the container and leave NULL
 * in its place, so that a run of them is checked once. */
void gcost_json_set(json_t **object, const char *key, json_t *value);
void gcost_json_append(json_t **array, json_t *value);

#endif
