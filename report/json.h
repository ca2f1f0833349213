/* JSON values that several results share. Each returns NULL if memory ran out. */
#ifndef GCOST_REPORT_JSON_H
#define GCOST_REPORT_JSON_H

#include "estimators/summary.h"

#include <jansson.h>

json_t *gcost_json_text(const char *text); /* null for NULL; invalid UTF-8 is replaced */
json_t *gcost_json_real(double value);     /* null unless finite */
json_t *gcost_json_strings(const gcost_strings *strings);
json_t *gcost_json_figure(gcost_figure figure); /* null if incomplete */
json_t *gcost_json_tensor(const gcost_tensor *tensor);
json_t *gcost_json_tensors(gcost_tensor *const *tensors, size_t count);

/* These take over `value`. If it is NULL or cannot be added, they free the container and leave NULL
 * in its place, so that a run of them is checked once. */
void gcost_json_set(json_t **object, const char *key, json_t *value);
void gcost_json_append(json_t **array, json_t *value);

#endif
