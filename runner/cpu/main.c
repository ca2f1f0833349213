/* The back end that measures a CPU's data sheet. It runs no models. */
#include "base/system.h"
#include "runner/cpu/identity.h"
#include "runner/cpu/probes.h"
#include "runner/server/machine.h"
#include "runner/server/serve.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_THREADS = 1024, TRIALS = 5, BLOCK_BYTES = 512 };
static const double trial_s = 0.008;

typedef struct {
    probe run;
    size_t bytes;
    pthread_mutex_t *gate; /* held until every thread has been made */
    pthread_barrier_t *start;
    double rate[TRIALS];
} worker;

/* Unlike the wall clock, this stands still while another program has the core. */
static double running_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* The buffer is first written by the thread that reads it, and so lies in that thread's node. */
static void *work(void *argument)
{
    worker *w = argument;
    void *buffer = w->bytes ? aligned_alloc(64, w->bytes) : NULL;
    if (buffer)
        memset(buffer, 1, w->bytes);
    pthread_mutex_lock(w->gate);
    pthread_mutex_unlock(w->gate);
    const size_t steps = w->bytes ? 1 + (1 << 24) / w->bytes : 50000;
    for (int trial = 0; trial < TRIALS; trial++) {
        pthread_barrier_wait(w->start);
        double done = 0, elapsed_s = 0;
        const double start_s = running_s();
        while (elapsed_s < trial_s) {
            done += buffer || !w->bytes ? w->run(steps, buffer, w->bytes) : 0;
            elapsed_s = running_s() - start_s;
        }
        w->rate[trial] = done / elapsed_s;
    }
    free(buffer);
    return NULL;
}

/* The best of a few trials, since interference only ever slows one. Each thread has `bytes`. */
static double best_rate(probe run, int threads, double bytes)
{
    static worker workers[MOST_THREADS];
    static pthread_t ids[MOST_THREADS];
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    pthread_barrier_t start;
    pthread_mutex_lock(&gate);
    int made = 0;
    for (; made < threads && made < MOST_THREADS; made++) {
        workers[made] = (worker){run, (size_t)(bytes / BLOCK_BYTES) * BLOCK_BYTES, &gate, &start};
        if (pthread_create(&ids[made], NULL, work, &workers[made]) != 0)
            break;
    }
    pthread_barrier_init(&start, NULL, made ? (unsigned)made : 1);
    pthread_mutex_unlock(&gate);
    for (int i = 0; i < made; i++)
        pthread_join(ids[i], NULL);
    pthread_barrier_destroy(&start);
    double best = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double sum = 0;
        for (int i = 0; i < made; i++)
            sum += workers[i].rate[trial];
        best = fmax(best, sum);
    }
    return best;
}

static const char *probe_memory(gcost_arena *arena, probe read, const cpu_identity *cpu,
                                gcost_device *device)
{
    const double *sizes = cpu->cache_bytes;
    const int cores = (int)device->units;
    const char *text = "One core reads";
    for (int level = 0; level < cpu->cache_levels; level++) {
        /* Well above the level below, and below what other work leaves of this one. */
        const double bytes = level ? fmin(sizes[level] / 2, 8 * sizes[level - 1]) : sizes[0] / 2;
        text = gcost_arena_printf(arena, "%s %.0f GB/s from L%d (%.0f KiB),", text,
                                  best_rate(read, 1, bytes) / 1e9, level + 1, sizes[level] / 1024);
    }
    const double most = gcost_free_memory_bytes() > 0 ? gcost_free_memory_bytes() / 4 : INFINITY,
                 bytes = fmin(fmax(4 * device->cache_bytes, 0x1p27), most),
                 alone = best_rate(read, 1, fmin(bytes, 0x1p29));
    device->bandwidth_bytes_s =
        cores > 1 ? fmax(alone, best_rate(read, cores, bytes / cores)) : alone;
    return gcost_arena_printf(arena, "%s %.1f GB/s from memory.", text, alone / 1e9);
}

static const char *probe_arithmetic(gcost_arena *arena, const vector_probes *probes,
                                    gcost_device *device)
{
    const int cores = (int)device->units;
    const char *text = gcost_arena_printf(arena, "%s FP32 by threads:", probes->name);
    for (int threads = 1, last = 0; last < cores; last = threads, threads *= 2) {
        threads = threads < cores ? threads : cores;
        const double rate = best_rate(probes->fp32, threads, 0);
        device->peak[GCOST_MATH_FP32] = fmax(device->peak[GCOST_MATH_FP32], rate);
        text = gcost_arena_printf(arena, "%s %d: %.0f%s", text, threads, rate / 1e9,
                                  threads < cores ? "," : " GFLOPS.");
    }
    device->peak[GCOST_MATH_INT8] = probes->int8 ? best_rate(probes->int8, cores, 0) : 0;
    device->clock_hz = best_rate(count_cycles, 1, 0);
    return text;
}

static gcost_status sheet(gcost_arena *arena, gcost_device *device, gcost_error *err)
{
    const vector_probes probes = widest_probes();
    const cpu_identity cpu = identify_cpu(arena);
    *device = (gcost_device){.kind = GCOST_CPU,
                             .name = cpu.name,
                             .vendor = cpu.vendor,
                             .cache_bytes = cpu.last_level_bytes,
                             .architecture = probes.architecture,
                             .units = gcost_usable_cores(),
                             .memory_bytes = gcost_total_memory_bytes()};
    const char *arithmetic = probe_arithmetic(arena, &probes, device);
    device->notes = gcost_arena_printf(arena, "Measured by graphcost's probes. %s %s", arithmetic,
                                       probe_memory(arena, probes.read, &cpu, device));
    if (!(device->peak[GCOST_MATH_FP32] > 0 && device->bandwidth_bytes_s > 0))
        return gcost_fail(err, GCOST_NO_MEMORY, "the CPU probes found no room for their threads");
    return GCOST_OK;
}

static gcost_status greet(gcost_arena *arena, const char **version, const char **device,
                          gcost_error *err)
{
    (void)device;
    *version = gcost_arena_printf(arena, "%s probes", widest_probes().name);
    return gcost_arena_status(arena, err);
}

int main(void)
{
    return gcost_serve(&(gcost_server){.greet = greet, .sheet = sheet});
}
