/* Work on every core. */
#ifndef GCOST_BASE_PARALLEL_H
#define GCOST_BASE_PARALLEL_H

#include <stddef.h>

/* Calls `work` once for each index below `count`, in any order and from several threads, each in
 * the C locale. Returns when all are done. */
void gcost_parallel_for(size_t count, void (*work)(void *context, size_t index), void *context);

#endif
