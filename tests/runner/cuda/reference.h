/* What each call computes, written plainly for the CPU and in doubles. */
#ifndef GCOST_TESTS_CUDA_REFERENCE_H
#define GCOST_TESTS_CUDA_REFERENCE_H

#include "runner/cuda/call.h"

/* Element `index` of an array of that type. Storing rounds to the nearest. */
double load_element(gcost_cuda_type type, const void *data, int64_t index);
void store_element(gcost_cuda_type type, void *data, int64_t index, double value);

/* Element `index` of the call's output. */
double expected_output(const gcost_cuda_call *call, const double *const *operands, int64_t index);

#endif
