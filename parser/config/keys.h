/* Reads a config's keys into a description. The first failure sticks, and every function still
 * gives a value that is safe to compute with, so a model type reads as a list of statements. */
#ifndef GCOST_PARSER_CONFIG_KEYS_H
#define GCOST_PARSER_CONFIG_KEYS_H

#include "ir/description.h"
#include "parser/config/config.h"

typedef struct {
    const json_t *json;           /* the object that is being read: the config, or a part of it */
    const json_t *whole;          /* the config */
    const gcost_listing *weights; /* NULL if there are no weight files */
    gcost_model *model;           /* holds the description and the notes */
    gcost_description *description;
    gcost_stack *stack; /* the one that is being described */
    const char *task;   /* the class's name without its family's: "ForCausalLM" */
    const char *base;   /* what the paths of modules under the head start with: "model." or "" */
    const char *usual_base; /* the same in a class that has a head */
    gcost_step spare;
    gcost_status status;
    gcost_error *err;
} gcost_config;

/* The config is wrong; or it may be right, but we cannot build it. */
void gcost_config_fail(gcost_config *c, const char *format, ...) GCOST_PRINTF(2, 3);
void gcost_config_refuse(gcost_config *c, const char *format, ...) GCOST_PRINTF(2, 3);

/* Whether `text` is one of `choices`, which are separated by "|". */
bool gcost_is_one_of(const char *text, const char *choices);

/* A key may be several spellings, separated by "|", of which the first that is present counts.
 * `absent` is the value if none is. NULL if the key is absent or null. */
const json_t *gcost_key(const gcost_config *c, const char *key);

/* From 1 to GCOST_MAX_CONFIG_SIZE; null is as absent, and with an `absent` of 0 it must be there.
 */
int64_t gcost_key_count(gcost_config *c, const char *key, int64_t absent);

/* For these, null is 0 or false, as it is to Python's `if`. */
int64_t gcost_key_size(gcost_config *c, const char *key, int64_t absent);
bool gcost_key_flag(gcost_config *c, const char *key, bool absent);
double gcost_key_real(gcost_config *c, const char *key, double absent);  /* not negative */
double gcost_key_share(gcost_config *c, const char *key, double absent); /* from 0 to 1 */

/* These take null as absent. The text lasts as long as the model. */
const char *gcost_key_text(gcost_config *c, const char *key, const char *absent);
const json_t *gcost_key_object(gcost_config *c, const char *key);
const json_t *gcost_key_list(gcost_config *c, const char *key);

/* A list with an item for each of the stack's layers, or NULL. */
const json_t *gcost_key_by_layer(gcost_config *c, const char *key);

/* Whether a list of numbers holds this one. */
bool gcost_list_holds(const json_t *list, int64_t number);

/* A count or a pair of them, as an image's size is. */
void gcost_key_pair(gcost_config *c, const char *key, int64_t absent, int64_t pair[2]);

/* A size that is computed from keys, rounded down and checked as gcost_key_count() does. */
int64_t gcost_derived_count(gcost_config *c, const char *what, double size);

/* Refuses a key that is there, and is not null, false, 0 or empty. */
void gcost_refuse_key(gcost_config *c, const char *key);

#endif
