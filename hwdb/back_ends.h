/* What measures a runtime on one kind of device: the `measured_by` list of its YAML. */
#ifndef GCOST_HWDB_BACK_ENDS_H
#define GCOST_HWDB_BACK_ENDS_H

#include "base/yaml/yaml.h"

#include <stdint.h>

typedef struct {
    const char *program; /* graphcost-PROGRAM */
    const char *engine;  /* its first argument, which the device follows; or NULL for neither */
    const char *install; /* what to type if it is missing; or NULL */
    uint64_t formats;    /* a bit for each gcost_format that it runs; none if it takes any graph */
    uint64_t converts;   /* a bit for each gcost_precision that calibrate may ask of it */
    bool compiles;       /* loading a model takes it seconds */
} gcost_back_end;
typedef GCOST_LIST(gcost_back_end) gcost_back_ends; /* the first that is installed is used */

/* Leaves *back_ends alone if `list` is NULL. */
gcost_status gcost_read_back_ends(gcost_arena *arena, const gcost_yaml *list,
                                  gcost_back_ends *back_ends, gcost_error *err);

#endif
