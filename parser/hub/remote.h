/* A folder of a repository on the hub, read by range requests. */
#ifndef GCOST_PARSER_HUB_REMOTE_H
#define GCOST_PARSER_HUB_REMOTE_H

#include "ir/model.h"
#include "parser/hub/name.h"

/* `title` is what results call the model, and starts a failure's message. */
gcost_status gcost_parse_remote(const gcost_hub_name *name, const char *title, gcost_model **out,
                                gcost_error *err);

#endif
