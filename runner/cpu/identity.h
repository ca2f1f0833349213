/* What the CPU says of itself. */
#ifndef GCOST_RUNNER_CPU_IDENTITY_H
#define GCOST_RUNNER_CPU_IDENTITY_H

#include "base/arena.h"

enum { MOST_CACHE_LEVELS = 4 };

typedef struct {
    const char *name, *vendor; /* the second is "intel", "amd" or "" */
    int cache_levels;
    double cache_bytes[MOST_CACHE_LEVELS]; /* one instance of each level that holds data */
    double last_level_bytes;               /* all its instances */
} cpu_identity;

cpu_identity identify_cpu(gcost_arena *arena);

#endif
