#include "base/parallel.h"

#include "base/locale.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

/* Readers recurse, and some systems give a thread far less stack than a process. */
enum { MOST_THREADS = 64, STACK_BYTES = 8 << 20 };

typedef struct {
    size_t count;
    void (*work)(void *context, size_t index);
    void *context;
    atomic_size_t next;
} queue;

static void *work_through(void *shared)
{
    GCOST_USE_C_LOCALE();
    queue *jobs = shared;
    for (size_t i = 0; (i = atomic_fetch_add(&jobs->next, 1)) < jobs->count;)
        jobs->work(jobs->context, i);
    return NULL;
}

/* This thread works too, so the queue empties even if no other can be started. */
void gcost_parallel_for(size_t count, void (*work)(void *context, size_t index), void *context)
{
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    queue jobs = {count, work, context};
    pthread_t threads[MOST_THREADS];
    pthread_attr_t attributes;
    size_t started = 0;
    if (pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
        while (started < MOST_THREADS && (long)started + 1 < cores && started + 1 < count &&
               pthread_create(&threads[started], &attributes, work_through, &jobs) == 0)
            started++;
        pthread_attr_destroy(&attributes);
    }
    work_through(&jobs);
    while (started)
        pthread_join(threads[--started], NULL);
}
