/* What Linux says of this machine and this process. A figure is 0 where it does not say. */
#ifndef GCOST_RUNNER_SERVER_MACHINE_H
#define GCOST_RUNNER_SERVER_MACHINE_H

#include "ir/graph.h"

/* As Linux has it. A probed CPU's id is made from this, so device files depend on it. */
const char *gcost_cpu_name(gcost_arena *arena);

/* The physical cores that this process may use, within its container's quota. At least 1. */
int gcost_usable_cores(void);

/* Returns freed memory to the system, and starts the peak afresh from what is left. */
void gcost_reset_peak_memory(void);
double gcost_peak_memory_bytes(void);

/* How long this thread has been ready to run while others had the CPU. */
double gcost_waited_s(void);

#endif
