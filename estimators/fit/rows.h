/* A measurement's prediction as a function of the coefficients. For the fitter alone. */
#ifndef GCOST_ESTIMATORS_FIT_ROWS_H
#define GCOST_ESTIMATORS_FIT_ROWS_H

#include "estimators/fit/fit.h"
#include "estimators/latency/terms.h"

/* Sets the row's prediction and its workload's times, and returns the prediction's logarithm. If
 * `slopes` is not NULL, it gets the derivative of that by each coefficient's logarithm. */
double gcost_predict_row(gcost_fit_row *row, const gcost_coefficients *with,
                         gcost_coefficients *slopes);

/* Solves A x = b in place of b, for a positive definite A of which the upper triangle is given,
 * and spent. It skips zeros, so it is fast where unknowns meet few of those after them. `scratch`
 * has room for `count`. */
void gcost_solve(double *a, double *b, size_t count, size_t *scratch);

#endif
