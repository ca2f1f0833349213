/* The kinds of arithmetic, and how each is priced. The rows are in the .def file. */
#ifndef GCOST_HWDB_ARITHMETIC_H
#define GCOST_HWDB_ARITHMETIC_H

#include "hwdb/coefficients.h"

typedef enum {
#define MATH(id, ...) GCOST_MATH_##id,
#include "hwdb/arithmetic.def"
#undef MATH
    GCOST_MATH_COUNT
} gcost_math;
extern const char *const gcost_math_names[]; /* ends with NULL */

typedef struct {
    double joules_per_operation;
    struct {
        gcost_math stand_in;
        gcost_coefficient rate, energy; /* the second may be GCOST_NO_COEFFICIENT */
    } gpu;
    struct {
        gcost_math stand_in, second_stand_in;
        gcost_coefficient rate, rate_in_fp32;
    } cpu;
} gcost_math_info;
extern const gcost_math_info gcost_maths[GCOST_MATH_COUNT];

#endif
