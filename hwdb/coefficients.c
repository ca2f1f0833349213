#include "hwdb/coefficients.h"

#include <stddef.h>

const char *const gcost_coefficient_names[] = {
#define COEFFICIENT(id, name, ...) name,
#include "hwdb/coefficients/all.def"
#undef COEFFICIENT
    NULL};

const gcost_coefficient_info gcost_coefficient_infos[] = {
#define COEFFICIENT(id, name, gpu, cpu, freedom, unit, prices) {GCOST_##unit, prices},
#include "hwdb/coefficients/all.def"
#undef COEFFICIENT
};
