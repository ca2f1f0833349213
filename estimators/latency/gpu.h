/* What the files that give a GPU kernel's terms share. */
#ifndef GCOST_ESTIMATORS_LATENCY_GPU_H
#define GCOST_ESTIMATORS_LATENCY_GPU_H

#include "estimators/latency/terms.h"

typedef struct {
    const gcost_executor *executor;
    const gcost_kernel *kernel;
    gcost_terms *terms;
    double cycle_s;  /* a cycle of one lane, with those of every multiprocessor at work */
    double cached_s; /* a byte from the last-level cache*/
    double width;    /* bytes in an element */
    double missed_bytes;
    bool unpacked; /* its terms already widen its quantized weights */
} gcost_gpu_kernel;

void gcost_gpu_traffic(gcost_gpu_kernel *c, gcost_lane lane, double activations, double weights,
                       gcost_coefficient passes);
gcost_term *gcost_gpu_cycles(gcost_gpu_kernel *c, double count, gcost_coefficient cycles);
gcost_term *gcost_gpu_tiles(gcost_gpu_kernel *c, gcost_product p, gcost_math math,
                            gcost_coefficient kind);

/* Whether cuDNN has a direct kernel for a grouped convolution. */
bool gcost_gpu_has_direct_groups(gcost_product p);

/* The kernels of a language model, in gpu_layers.c. */
void gcost_gpu_layer_product(gcost_gpu_kernel *c, gcost_math math);
void gcost_gpu_paged_attention(gcost_gpu_kernel *c, gcost_math math);
void gcost_gpu_exchange(gcost_gpu_kernel *c);

#endif
