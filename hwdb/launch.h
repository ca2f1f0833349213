/* The command that starts an engine's server. docs/capacity.md describes the keys. */
#ifndef GCOST_HWDB_LAUNCH_H
#define GCOST_HWDB_LAUNCH_H

#include "base/yaml/yaml.h"
#include "hwdb/precision.h"

/* Parts of a command line, with names in braces where values go. Each may be NULL. */
typedef struct {
    const char *local, *hub;  /* its start, for a model on disk or on the hub */
    const char *flags;        /* that it always has */
    const char *fraction;     /* where the user gives a share of memory */
    const char *model_ending; /* of the only files that it loads */
    const char *precisions[GCOST_PRECISION_COUNT];    /* that it converts weights to as it loads */
    const char *kv_precisions[GCOST_PRECISION_COUNT]; /* that a flag gives its cache */
} gcost_launch;

/* Reads an engine's `command`, which may be NULL, over what the structure holds. It borrows the
 * text. */
gcost_status gcost_read_launch(const gcost_yaml *section, gcost_launch *launch, gcost_error *err);

/* Adds that section, if there is a command. */
void gcost_write_launch(gcost_arena *arena, gcost_yaml *engine, const gcost_launch *launch);

#endif
