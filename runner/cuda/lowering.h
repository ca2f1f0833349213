/* What the two halves of the lowering share. */
#ifndef GCOST_RUNNER_CUDA_LOWERING_H
#define GCOST_RUNNER_CUDA_LOWERING_H

#include "runner/cuda/program.h"

typedef struct {
    const gcost_cuda_libraries *libraries;
    gcost_arena *arena;
    gcost_error *err;
    gcost_cuda_task *task; /* the one being made */
    gcost_cuda_type type;  /* and its type */
    bool bias_apart;       /* another kernel adds its node's bias */
    size_t split_kernels, split_attentions;
} gcost_cuda_lowering;

/* Appends a call in the task's type, unless it writes nothing. A library's call is prepared first.
 */
gcost_status gcost_cuda_emit(gcost_cuda_lowering *l, gcost_cuda_call call, int64_t repeats);

/* An elementwise call of these many elements, with about `flops` for each that it writes. */
gcost_cuda_call gcost_cuda_map_call(gcost_cuda_type type, gcost_cuda_walk walk, double read,
                                    double weights, double written, double flops);

gcost_status gcost_cuda_window_of(const gcost_kernel *kernel, gcost_cuda_window *window,
                                  gcost_error *err);

/* For a task whose kernel is a matmul, convolution, attention or recurrent layer. */
gcost_status gcost_cuda_lower_contraction(gcost_cuda_lowering *l);

#endif
