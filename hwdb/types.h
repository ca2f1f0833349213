/* What a precision's name means in one runtime on one device. */
#ifndef GCOST_HWDB_TYPES_H
#define GCOST_HWDB_TYPES_H

#include "hwdb/hardware.h"

/* `stored_activations` is what a model as stored quantizes its activations to, if anything. */
gcost_precision_types gcost_types_of(const gcost_target *target, gcost_dtype stored_activations);

/* A bit for each narrow arithmetic that the result depends on, and that the device has. */
unsigned gcost_narrow_maths_of(const gcost_target *target);

#endif
