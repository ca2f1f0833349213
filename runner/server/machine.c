#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sched_getaffinity() */
#include "runner/server/machine.h"

#include "base/system.h"

#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { KIB = 1024 };

static double second_number(const char *path)
{
    char line[GCOST_SYSTEM_LINE_BYTES];
    const char *rest = strchr(gcost_system_line(path, "", line), ' ');
    return rest ? (double)strtoull(rest, NULL, 10) : 0;
}

static const char *cpu_fact(gcost_arena *arena, const char *key)
{
    char line[GCOST_SYSTEM_LINE_BYTES];
    const char *text = gcost_system_line("/proc/cpuinfo", key, line);
    text += strspn(text, "\t :");
    return gcost_arena_text(arena, text, strcspn(text, "\n"));
}

/* Arm's kernels name the board, if anything. */
const char *gcost_cpu_name(gcost_arena *arena)
{
    const char *name = cpu_fact(arena, "model name");
    name = *name ? name : cpu_fact(arena, "Model");
    struct utsname system;
    if (!*name && uname(&system) == 0)
        return gcost_arena_printf(arena, "%s CPU", system.machine);
    return name;
}

int gcost_usable_cores(void)
{
    int cores = 0;
#ifdef __linux__
    cpu_set_t allowed, counted;
    CPU_ZERO(&allowed);
    CPU_ZERO(&counted);
    (void)sched_getaffinity(0, sizeof allowed, &allowed);
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (!CPU_ISSET(cpu, &allowed))
            continue;
        char path[GCOST_SYSTEM_LINE_BYTES], line[GCOST_SYSTEM_LINE_BYTES];
        snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu%d/topology/thread_siblings_list",
                 cpu);
        const char *siblings = gcost_system_line(path, "", line);
        CPU_SET(*siblings ? (int)strtol(siblings, NULL, 10) : cpu, &counted);
    }
    cores = CPU_COUNT(&counted);
#endif
    cores = cores ? cores : (int)sysconf(_SC_NPROCESSORS_ONLN);
    const char *limit = "/sys/fs/cgroup/cpu.max"; /* "QUOTA PERIOD", or "max PERIOD" */
    const double quota = gcost_system_number(limit, "");
    if (quota > 0)
        cores = (int)fmin(cores, ceil(quota / second_number(limit)));
    return cores > 1 ? cores : 1;
}

void gcost_reset_peak_memory(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    FILE *file = fopen("/proc/self/clear_refs", "w");
    if (file) {
        fputs("5", file); /* proc(5): resets the peak resident set size */
        fclose(file);
    }
}

double gcost_peak_memory_bytes(void)
{
    return gcost_system_number("/proc/self/status", "VmHWM:") * KIB;
}

double gcost_waited_s(void)
{
    return second_number("/proc/thread-self/schedstat") * 1e-9;
}
