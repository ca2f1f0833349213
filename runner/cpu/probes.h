/* Loops that each saturate one part of a core. */
#ifndef GCOST_RUNNER_CPU_PROBES_H
#define GCOST_RUNNER_CPU_PROBES_H

#include <stddef.h>

/* Does `steps` steps, and returns how many operations or bytes that was. Those that read go over
 * the whole buffer, which is aligned to 64 bytes and a multiple of 512, in each step. */
typedef double (*probe)(size_t steps, const void *buffer, size_t bytes);

typedef struct {
    const char *architecture, *name; /* "x86", "AVX2" */
    probe fp32;
    probe int8; /* NULL if the instruction set has nothing for it */
    probe read;
} vector_probes;

/* For the widest instruction set that this CPU has. */
vector_probes widest_probes(void);

/* One operation for each cycle. */
double count_cycles(size_t steps, const void *buffer, size_t bytes);

#endif
