#include "hwdb/coefficients.h"

#include <string.h>

const char *const gcost_coefficient_names[] = {
#define COEFFICIENT(id, name, ...) name,
#include "hwdb/coefficients/all.def"
#undef COEFFICIENT
    NULL};

static const unsigned char name_lengths[] = {
#define COEFFICIENT(id, name, ...) sizeof(name) - 1,
#include "hwdb/coefficients/all.def"
#undef COEFFICIENT
};

/* Only names of the same length are compared. */
gcost_coefficient gcost_find_coefficient(const char *name, gcost_coefficient from)
{
    const int length = (int)strlen(name);
    const unsigned char *end = name_lengths + GCOST_COEFFICIENT_COUNT;
    for (const unsigned char *at = name_lengths + from;
         (at = memchr(at, length, (size_t)(end - at))); at++) {
        const char *known = gcost_coefficient_names[at - name_lengths];
        if (*known == *name && strcmp(known, name) == 0)
            return (gcost_coefficient)(at - name_lengths);
    }
    return GCOST_NO_COEFFICIENT;
}

const gcost_coefficient_info gcost_coefficient_infos[] = {
#define COEFFICIENT(id, name, gpu, cpu, freedom, unit, prices) {GCOST_##unit, prices},
#include "hwdb/coefficients/all.def"
#undef COEFFICIENT
};
