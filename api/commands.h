/* Which options there are, and which commands take them. */
#ifndef GCOST_API_COMMANDS_H
#define GCOST_API_COMMANDS_H

#include "base/options.h"

/* Fails with the nearest name suggested. */
gcost_status gcost_find_option(const char *name, const gcost_option **row, gcost_error *err);

#endif
