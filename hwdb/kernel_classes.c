#include "hwdb/kernel_classes.h"

#include <stddef.h>

_Static_assert(GCOST_KERNEL_CLASS_COUNT <= 32, "a calibration holds its classes as bits");

const char *const gcost_kernel_class_names[] = {
#define KERNEL_CLASS(id, name, ...) name,
#include "hwdb/kernel_classes.def"
#undef KERNEL_CLASS
    NULL};

const gcost_kernel_class_info gcost_kernel_classes[] = {
#define KERNEL_CLASS(id, name, rank, ...) {.fusion_rank = (rank), __VA_ARGS__},
#include "hwdb/kernel_classes.def"
#undef KERNEL_CLASS
};
