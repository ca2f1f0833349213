/* How a described model's weights are stored, by its config and by its weight files. */
#ifndef GCOST_PARSER_CONFIG_STORAGE_H
#define GCOST_PARSER_CONFIG_STORAGE_H

#include "parser/config/keys.h"

/* ---- module_set.c ---- */

/* The modules that a list in a config names, with those inside them. {0} is empty. */
typedef struct {
    gcost_map names;
    gcost_strings globs;
    bool listed; /* the config has such a list */
} gcost_module_set;

/* Adds names, shell patterns, and simple regular expressions after "re:". Lists may nest once. */
void gcost_read_module_set(gcost_config *c, const char *key, gcost_module_set *set);
bool gcost_module_set_has(const gcost_module_set *set, const char *path);

/* ---- quantization.c ---- */

typedef struct {
    gcost_storage stored; /* of a quantized matrix; {0} if nothing is quantized */
    bool experts_only, logits;
    gcost_module_set skipped, chosen;
} gcost_quantization;

gcost_quantization gcost_read_quantization(gcost_config *c);

/* ---- storage.c ---- */

/* Sets the description's type, and each weight's storage. */
void gcost_read_storage(gcost_config *c);

/* Gives a layer a lasting copy of `stored`, which has each part's, or an earlier layer's equal one.
 */
void gcost_store_layer(gcost_config *c, gcost_stack *stack, int64_t layer,
                       const gcost_storage *stored);

gcost_storage gcost_storage_of_listed(const gcost_listed *listed);

/* ---- comparison.c ---- */

/* For a model of which only the text part is described: says what is left out, and adds what the
 * weight files hold of that as parameters that nothing reads. */
void gcost_add_other_parts(gcost_config *c);

/* Gives the built model the parameters that only the weight files have, and notes any difference.
 * Sets *misfit as gcost_build_from_config() says. */
gcost_status gcost_compare_with_weights(gcost_config *c, const char **misfit);

#endif
