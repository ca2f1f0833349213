#include "runner/common/statistics.h"

#include <stdlib.h>

static int ascending(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

double gcost_quantile(double *values, size_t count, double fraction)
{
    qsort(values, count, sizeof *values, ascending);
    const double place = fraction * (double)(count - 1);
    const size_t below = (size_t)place, above = below + 1 < count ? below + 1 : below;
    return values[below] + (place - (double)below) * (values[above] - values[below]);
}
