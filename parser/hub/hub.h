/* Reads a model by its name on the Hugging Face hub. Nothing else in parser/ reaches the network.
 */
#ifndef GCOST_PARSER_HUB_HUB_H
#define GCOST_PARSER_HUB_HUB_H

#include "ir/model.h"

/* Whether it starts with "hf:" and is no path. A file of such a name wins, so that no file in a
 * pull request can make a pattern or a shell's glob fetch anything. */
bool gcost_names_hub_model(const char *name);

/* From the local cache, or else from the endpoint. A failure's message starts with the name. */
gcost_status gcost_parse_hub_model(const char *name, gcost_model **out, gcost_error *err);

#endif
