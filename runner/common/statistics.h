/* Order statistics of timings. */
#ifndef GCOST_RUNNER_STATISTICS_H
#define GCOST_RUNNER_STATISTICS_H

#include <stddef.h>

/* Sorts the values, of which there is at least one, and interpolates as NumPy does by default. */
double gcost_quantile(double *values, size_t count, double fraction);

#endif
