/* Numbers as people read them. */
#ifndef GCOST_BASE_NUMBER_TEXT_H
#define GCOST_BASE_NUMBER_TEXT_H

#include "base/arena.h"

#include <stdint.h>

const char *gcost_grouped_text(gcost_arena *arena, int64_t value);                  /* "4,096" */
const char *gcost_three_digits(gcost_arena *arena, double value);                   /* "12.3" */
const char *gcost_scaled_text(gcost_arena *arena, int64_t count, const char *unit); /* "102 MB" */
const char *gcost_time_text(gcost_arena *arena, double seconds);                    /* "1.23 ms" */

/* What gcost_time_text() multiplies seconds by: 1, 1e3 or 1e6. */
double gcost_time_scale(double seconds);

/* Replaces, in place, the decimal comma that the host program's locale may have printed. */
const char *gcost_with_point(const char *number);

#endif
