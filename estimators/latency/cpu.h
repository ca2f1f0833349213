/* What the files that give a CPU kernel's terms share. */
#ifndef GCOST_ESTIMATORS_LATENCY_CPU_H
#define GCOST_ESTIMATORS_LATENCY_CPU_H

#include "estimators/latency/terms.h"

typedef struct {
    const gcost_executor *executor;
    const gcost_kernel *kernel;
    gcost_terms *terms;
    double cores;      /* those that this kernel has work for */
    double long_share; /* 0 where each has very short work, and 1 where very long */
} gcost_cpu_kernel;

gcost_term *gcost_cpu_shared(gcost_cpu_kernel *c, gcost_lane lane, double core_s,
                             gcost_coefficient first, gcost_coefficient second);
gcost_term *gcost_cpu_cycles(gcost_cpu_kernel *c, double count, gcost_coefficient cycles);
void gcost_cpu_traffic(gcost_cpu_kernel *c, gcost_lane lane, double activations, double weights,
                       gcost_coefficient passes);

/* Gives the terms of a product or an attention of llama.cpp's, and says whether it was one. */
bool gcost_cpu_ggml_contraction(gcost_cpu_kernel *c);

#endif
