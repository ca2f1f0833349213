/* A GPU's data sheet, worked out from what its driver reports. */
#ifndef GCOST_RUNNER_CUDA_SHEET_H
#define GCOST_RUNNER_CUDA_SHEET_H

#include "hwdb/hardware.h"

#include <stdint.h>

typedef struct {
    const char *name;
    int capability; /* ten times the compute capability */
    int multiprocessors, clock_khz, memory_clock_khz, bus_bits;
    int64_t cache_bytes, memory_bytes;
    bool integrated; /* it shares the host's memory */
} gcost_cuda_facts;

/* The peaks are 0, and the architecture is "sm_N", for a capability that is new to us. The
 * bandwidth of an integrated GPU is 0, since its driver does not report the memory's clock. */
gcost_device gcost_cuda_sheet(const gcost_cuda_facts *facts, gcost_arena *arena);

#endif
