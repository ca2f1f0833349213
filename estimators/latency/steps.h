/* What a training step changes in its kernels' terms. */
#ifndef GCOST_ESTIMATORS_LATENCY_STEPS_H
#define GCOST_ESTIMATORS_LATENCY_STEPS_H

#include "estimators/latency/gpu.h"

/* The kernel as it is priced: a batch norm with statistics has a batch norm's class. */
gcost_kernel gcost_step_kernel(const gcost_kernel *kernel);

/* Adjusts the term of the kernel's call from the host. */
void gcost_step_call(const gcost_kernel *kernel, gcost_term *call);

/* Adds the terms of a kernel that inference lacks. False if it is not one. */
bool gcost_gpu_step_class(gcost_gpu_kernel *c);

/* Multiplies the terms that the kernel has so far by a step's factors. */
void gcost_gpu_step_factors(const gcost_gpu_kernel *c);
void gcost_cpu_step_factors(const gcost_kernel *kernel, gcost_terms *terms);

#endif
