/* Which options the commands take. */
#ifndef GCOST_API_COMMANDS_H
#define GCOST_API_COMMANDS_H

#include "base/options.h"

extern const gcost_option_row gcost_option_rows[GCOST_OPTION_COUNT];

/* An option as a command takes it. A list of these ends with {0}. */
typedef struct {
    gcost_option option;
    const char *help, *value; /* NULL where the option's own row has the right words */
} gcost_option_use;

/* Those that choose a target, and those that only `check` takes. */
extern const gcost_option_use gcost_target_options[], gcost_check_options[];

#endif
