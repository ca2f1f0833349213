/* The latency model's coefficients. The rows are in hwdb/coefficients/. */
#ifndef GCOST_HWDB_COEFFICIENTS_H
#define GCOST_HWDB_COEFFICIENTS_H

typedef enum {
#define COEFFICIENT(id, ...) GCOST_C_##id,
#include "hwdb/coefficients/all.def"
#undef COEFFICIENT
    GCOST_COEFFICIENT_COUNT,
    GCOST_NO_COEFFICIENT = GCOST_COEFFICIENT_COUNT
} gcost_coefficient;

/* Ends with NULL. A GPU's coefficient and a CPU's may have the same name. */
extern const char *const gcost_coefficient_names[];

/* The first with this name from `from` on, or GCOST_NO_COEFFICIENT. */
gcost_coefficient gcost_find_coefficient(const char *name, gcost_coefficient from);

typedef enum {
    GCOST_FACTOR, /* on a time from the data sheet */
    GCOST_CYCLES, /* for each of what it prices */
    GCOST_MICROSECONDS,
    GCOST_PER_DOUBLING /* a factor for each doubling of what it prices */
} gcost_coefficient_unit;

typedef struct {
    gcost_coefficient_unit unit;
    const char *prices;
} gcost_coefficient_info;
extern const gcost_coefficient_info gcost_coefficient_infos[GCOST_COEFFICIENT_COUNT];

/* Natural logarithms, so {0} multiplies nothing. */
typedef struct {
    double log[GCOST_COEFFICIENT_COUNT];
} gcost_coefficients;

#endif
