#include "base/system.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

enum { KIB = 1024 };

const char *gcost_system_line(const char *path, const char *key, char line[GCOST_SYSTEM_LINE_BYTES])
{
    FILE *file = fopen(path, "r");
    bool found = false;
    while (file && !found && fgets(line, GCOST_SYSTEM_LINE_BYTES, file))
        found = strncmp(line, key, strlen(key)) == 0;
    if (file)
        fclose(file);
    return found ? line + strlen(key) : "";
}

double gcost_system_number(const char *path, const char *key)
{
    char line[GCOST_SYSTEM_LINE_BYTES];
    return (double)strtoull(gcost_system_line(path, key, line), NULL, 10);
}

static double within(double bytes, double limit, double used)
{
    return limit > 0 ? fmin(bytes, fmax(limit - used, 1)) : bytes;
}

double gcost_total_memory_bytes(void)
{
    return within(gcost_system_number("/proc/meminfo", "MemTotal:") * KIB,
                  gcost_system_number("/sys/fs/cgroup/memory.max", ""), 0);
}

/* A container's page cache can be reclaimed, so only its anonymous memory counts as used. */
double gcost_free_memory_bytes(void)
{
    double bytes = gcost_system_number("/proc/meminfo", "MemAvailable:") * KIB;
    bytes = within(bytes, gcost_system_number("/sys/fs/cgroup/memory.max", ""),
                   gcost_system_number("/sys/fs/cgroup/memory.stat", "anon "));
    bytes = within(bytes, gcost_system_number("/sys/fs/cgroup/memory/memory.limit_in_bytes", ""),
                   gcost_system_number("/sys/fs/cgroup/memory/memory.stat", "total_rss "));
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        bytes = within(bytes, (double)limit.rlim_cur,
                       gcost_system_number("/proc/self/status", "VmSize:") * KIB);
    return bytes;
}

double gcost_now_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
