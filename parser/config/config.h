/* Graphs that are built from a Hugging Face config.json, or from a GGUF file's header. */
#ifndef GCOST_PARSER_CONFIG_CONFIG_H
#define GCOST_PARSER_CONFIG_CONFIG_H

#include "parser/weights/listing.h"

#include <jansson.h>

/* Each fills an empty model that has its format. `weights` lists the weight files beside the
 * config, and is NULL if there are none.
 *
 * GCOST_UNSUPPORTED says that the file may be sound, but has a type or a key that we cannot honour.
 * The message is then the cause alone, and the model is to be thrown away. So it is if
 * *misfit is set, to the words that follow "the config describes another model,". */
gcost_status gcost_build_from_config(const json_t *config, const gcost_listing *weights,
                                     gcost_model *model, const char **misfit, gcost_error *err);
gcost_status gcost_build_from_gguf(const gcost_listing *file, gcost_model *model, gcost_error *err);

#endif
