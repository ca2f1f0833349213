/* Medians and other quantiles. */
#ifndef GCOST_BASE_QUANTILE_H
#define GCOST_BASE_QUANTILE_H

#include <stddef.h>

/* Sorts `values`, of which there is at least one, and interpolates. */
double gcost_quantile(double *values, size_t count, double share);

#endif
