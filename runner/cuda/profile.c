/* Times each kernel apart. A launch costs the host more than a short kernel costs the GPU, so
 * copies of the kernel are recorded in a CUDA graph, which the GPU replays by itself. */
#include "runner/cuda/session.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_COPIES = 32, MAX_REPLAYS = 15 };
static const double replay_s = 200e-6; /* long beside the timer's half a microsecond */

/* Memory that is written to push everything else out of the L2 cache. */
typedef struct {
    void *data;
    size_t bytes;
} eviction;

static gcost_status record(const gcost_cuda_session *s, const gcost_cuda_task *task, int copies,
                           cudaGraphExec_t *replay, gcost_error *err)
{
    cudaStream_t stream = s->device->stream;
    cudaGraph_t graph = NULL;
    GCOST_CUDA_TRY(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed), "record a kernel");
    gcost_status status = gcost_cuda_queue(s, task, copies, err);
    const cudaError_t ended = cudaStreamEndCapture(stream, &graph);
    if (status == GCOST_OK)
        status = gcost_cuda_check(ended ? ended : cudaGraphInstantiateWithFlags(replay, graph, 0),
                                  "record a kernel", err);
    if (graph)
        (void)cudaGraphDestroy(graph);
    return status;
}

static int by_value(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

/* Something is queued ahead of the timer, so that the graph is waiting when the timer starts. */
static gcost_status median_replay(gcost_cuda_device *device, cudaGraphExec_t replay, int count,
                                  const eviction *cold, double *seconds, gcost_error *err)
{
    double times[MAX_REPLAYS];
    GCOST_CUDA_TRY(cudaGraphLaunch(replay, device->stream), "replay a kernel");
    for (int i = 0; i < count; i++) {
        GCOST_CUDA_TRY(cold ? cudaMemsetAsync(cold->data, i + 1, cold->bytes, device->stream)
                            : cudaGraphLaunch(replay, device->stream),
                       "replay a kernel");
        GCOST_TRY(gcost_cuda_start_timer(device, err));
        GCOST_CUDA_TRY(cudaGraphLaunch(replay, device->stream), "replay a kernel");
        GCOST_TRY(gcost_cuda_stop_timer(device, &times[i], err));
    }
    qsort(times, (size_t)count, sizeof *times, by_value);
    *seconds = times[count / 2];
    return GCOST_OK;
}

/* A kernel that mostly reads weights, in a model whose weights overflow the cache, finds them cold.
 * It is timed once after each eviction. Any other is timed warm, several times in a row. */
static gcost_status time_task(const gcost_cuda_session *s, const gcost_cuda_task *task, int replays,
                              const eviction *evict, double *seconds, gcost_error *err)
{
    const gcost_kernel *k = task->kernel;
    const bool cold = evict->data && k->weight_bytes > k->read_bytes;
    GCOST_TRY(gcost_cuda_start_timer(s->device, err));
    GCOST_TRY(gcost_cuda_queue(s, task, 1, err));
    GCOST_TRY(gcost_cuda_stop_timer(s->device, seconds, err));
    const int copies = cold ? 1 : (int)ceil(replay_s / fmax(*seconds, replay_s / MAX_COPIES));

    cudaGraphExec_t replay = NULL;
    GCOST_TRY(record(s, task, copies, &replay, err));
    const gcost_status status =
        median_replay(s->device, replay, replays, cold ? evict : NULL, seconds, err);
    (void)cudaGraphExecDestroy(replay);
    *seconds *= (double)task->runs / copies;
    return status;
}

static gcost_timed_kernel entry_for(const gcost_kernel *k, gcost_arena *arena)
{
    const char *kind = gcost_kernel_class_names[k->kind];
    gcost_timed_kernel timed = {.name = k->nodes.count ? k->nodes.at[0]->call->name : kind,
                                .op = kind};
    for (size_t i = 0; i < k->nodes.count; i++)
        (void)gcost_push(arena, &timed.nodes, k->nodes.at[i]->id);
    return timed;
}

gcost_status gcost_cuda_profile(void *session, int runs, gcost_arena *arena,
                                gcost_timed_kernels *kernels, gcost_error *err)
{
    const gcost_cuda_session *s = session;
    const int64_t cache_bytes = s->device->facts.cache_bytes;
    eviction evict = {.bytes = 2 * (size_t)cache_bytes};
    if (s->plan.weight_bytes > (double)cache_bytes)
        GCOST_CUDA_TRY(cudaMalloc(&evict.data, evict.bytes),
                       "allocate memory to clear its cache with");

    gcost_status status = GCOST_OK;
    double elapsed_s = 0;
    for (size_t i = 0; i < s->program.tasks.count && status == GCOST_OK; i++) {
        const gcost_cuda_task *task = &s->program.tasks.at[i];
        gcost_timed_kernel timed = entry_for(task->kernel, arena);
        status = time_task(s, task, runs < MAX_REPLAYS ? runs : MAX_REPLAYS, &evict,
                           &timed.duration_s, err);
        timed.start_s = elapsed_s;
        elapsed_s += timed.duration_s;
        (void)gcost_push(arena, kernels, timed);
    }
    (void)cudaFree(evict.data);
    return status == GCOST_OK ? gcost_arena_status(arena, err) : status;
}
