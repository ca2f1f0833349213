#include "runner/cpu/identity.h"

#include "base/system.h"
#include "runner/server/machine.h"

#include <cpuinfo.h>
#include <stdio.h>

#if CPUINFO_ARCH_X86_64

static void add_level(cpu_identity *cpu, const struct cpuinfo_cache *instances, uint32_t count)
{
    if (!count)
        return;
    cpu->cache_bytes[cpu->cache_levels++] = instances[0].size;
    cpu->last_level_bytes = 0;
    for (uint32_t i = 0; i < count; i++)
        cpu->last_level_bytes += instances[i].size;
}

cpu_identity identify_cpu(gcost_arena *arena)
{
    cpu_identity cpu = {gcost_cpu_name(arena), ""};
    if (!cpuinfo_initialize())
        return cpu;
    const enum cpuinfo_vendor vendor = cpuinfo_get_core(0)->vendor;
    cpu.vendor = vendor == cpuinfo_vendor_intel ? "intel"
                 : vendor == cpuinfo_vendor_amd ? "amd"
                                                : "";
    if (*cpuinfo_get_package(0)->name) /* an engineering sample has none */
        cpu.name = cpuinfo_get_package(0)->name;
    add_level(&cpu, cpuinfo_get_l1d_caches(), cpuinfo_get_l1d_caches_count());
    add_level(&cpu, cpuinfo_get_l2_caches(), cpuinfo_get_l2_caches_count());
    add_level(&cpu, cpuinfo_get_l3_caches(), cpuinfo_get_l3_caches_count());
    add_level(&cpu, cpuinfo_get_l4_caches(), cpuinfo_get_l4_caches_count());
    return cpu;
}

#else /* Without CPUID, cpuinfo guesses the caches from the core's design. Linux has the real      \
         ones. */

static double cache_fact(int core, int index, const char *name)
{
    char path[128];
    snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu%d/cache/index%d/%s", core, index,
             name);
    return gcost_system_number(path, "");
}

/* Level 1 lists its data cache first. An instance is counted at the first core that shares it. */
cpu_identity identify_cpu(gcost_arena *arena)
{
    cpu_identity cpu = {gcost_cpu_name(arena), ""};
    for (int index = 0; cache_fact(0, index, "level") > 0; index++) {
        if (cache_fact(0, index, "level") != cpu.cache_levels + 1 ||
            cpu.cache_levels == MOST_CACHE_LEVELS || cache_fact(0, index, "size") <= 0)
            continue;
        cpu.cache_bytes[cpu.cache_levels++] = cache_fact(0, index, "size") * 1024;
        cpu.last_level_bytes = 0;
        for (int core = 0; cache_fact(core, index, "size") > 0; core++)
            if (cache_fact(core, index, "shared_cpu_list") == core)
                cpu.last_level_bytes += cache_fact(core, index, "size") * 1024;
    }
    return cpu;
}

#endif
