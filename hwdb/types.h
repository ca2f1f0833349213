/* What a precision's name means in one runtime on one device. */
#ifndef GCOST_HWDB_TYPES_H
#define GCOST_HWDB_TYPES_H

#include "hwdb/hardware.h"

/* `stored_activations` is what a model as stored quantizes its activations to, if anything. */
gcost_precision_types gcost_types_of(const gcost_target *target, gcost_dtype stored_activations);

/* Whether two targets that differ only in their devices get the same types. */
bool gcost_devices_load_alike(const gcost_target *a, const gcost_target *b);

#endif
