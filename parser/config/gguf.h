/* A GGUF header is read as the config that it was converted from. Its keys and tensors' names are
 * those of gguf/constants.py in llama.cpp. */
#ifndef GCOST_PARSER_CONFIG_GGUF_H
#define GCOST_PARSER_CONFIG_GGUF_H

#include "parser/config/keys.h"

/* The config that c->weights' metadata amounts to; the caller frees it. Also sets c->task. */
json_t *gcost_config_of_gguf(gcost_config *c);

/* The tensor "blk.LAYER.NAME.weight", or else without ".weight"; with a `layer` below 0, one
 * outside the layers. `names` are choices, separated by "|". NULL if there is none. */
const gcost_listed *gcost_gguf_tensor(const gcost_listing *file, int64_t layer, const char *names);

#endif
