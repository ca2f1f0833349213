/* Times each kernel apart, as several copies of it in one recording. */
#include "base/quantile.h"
#include "runner/cuda/lowering.h"
#include "runner/cuda/recording.h"
#include "runner/cuda/session.h"

#include <math.h>

enum { MAX_COPIES = 32, MAX_REPLAYS = 15 };
static const double replay_s = 200e-6; /* long beside the timer's half a microsecond */
static const double least_kernel_s = 1e-6;

/* A kernel that pushes everything else out of the L2 cache. It does so by reading, since the kernel
 * that follows would pay for writing dirty lines back. */
typedef struct {
    gcost_cuda_call call;
    void *operands[GCOST_CUDA_OPERAND_COUNT]; /* Y follows X in one allocation */
    double seconds;
} eviction;

/* Either of `task` and `evict` may be NULL. */
static gcost_status queue_copies(const gcost_cuda_session *s, const gcost_cuda_task *task,
                                 const eviction *evict, int copies, gcost_error *err)
{
    for (int i = 0; i < copies; i++) {
        if (evict)
            GCOST_TRY(gcost_cuda_launch(s->device, &evict->call, NULL, evict->operands, NULL, err));
        if (task)
            GCOST_TRY(gcost_cuda_queue(s, task, 1, err));
    }
    return GCOST_OK;
}

/* The median time of one copy. */
static gcost_status time_copies(const gcost_cuda_session *s, const gcost_cuda_task *task,
                                const eviction *evict, int replays, double *seconds,
                                gcost_error *err)
{
    GCOST_TRY(gcost_cuda_start_timer(s->device, err));
    GCOST_TRY(queue_copies(s, task, evict, 1, err));
    GCOST_TRY(gcost_cuda_stop_timer(s->device, seconds, err));
    const int copies = (int)ceil(replay_s / fmax(*seconds, replay_s / MAX_COPIES));

    cudaGraphExec_t recording = NULL;
    GCOST_TRY(gcost_cuda_start_recording(s->device, err));
    GCOST_TRY(gcost_cuda_end_recording(s->device, queue_copies(s, task, evict, copies, err),
                                       &recording, err));
    double times[MAX_REPLAYS];
    gcost_status status = GCOST_OK;
    for (int i = 0; i < replays && status == GCOST_OK; i++)
        status = gcost_cuda_time_recording(s->device, recording, true, &times[i], err);
    (void)cudaGraphExecDestroy(recording);
    GCOST_TRY(status);
    *seconds = gcost_quantile(times, (size_t)replays, 0.5) / copies;
    return GCOST_OK;
}

/* The caller frees X, also after a failure. */
static gcost_status prepare_eviction(const gcost_cuda_session *s, eviction *evict, gcost_error *err)
{
    const double floats = 2 * (double)s->device->facts.cache_bytes / sizeof(float);
    evict->call = gcost_cuda_map_call(GCOST_CUDA_FLOAT, GCOST_CUDA_PACKED, floats, 0, 1, 0);
    const gcost_cuda_map *map = &evict->call.map;
    GCOST_CUDA_TRY(cudaMalloc(&evict->operands[GCOST_CUDA_X],
                              (size_t)(map->read + map->written) * sizeof(float)),
                   "allocate memory to clear its cache with");
    evict->operands[GCOST_CUDA_Y] = (float *)evict->operands[GCOST_CUDA_X] + map->read;
    return time_copies(s, NULL, evict, MAX_REPLAYS, &evict->seconds, err);
}

/* A kernel that mostly reads weights, in a model whose weights overflow the cache, finds them cold.
 * Each copy of it follows an eviction, whose own time is taken off. Any other is timed warm. */
static gcost_status time_task(const gcost_cuda_session *s, const gcost_cuda_task *task, int replays,
                              const eviction *evict, double *seconds, gcost_error *err)
{
    const gcost_kernel *k = task->kernel;
    const bool cold = evict->operands[GCOST_CUDA_X] && k->weight_bytes > k->read_bytes;
    GCOST_TRY(time_copies(s, task, cold ? evict : NULL, replays, seconds, err));
    *seconds =
        (double)task->runs * (cold ? fmax(*seconds - evict->seconds, least_kernel_s) : *seconds);
    return GCOST_OK;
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
    eviction evict = {0};
    gcost_status status = s->plan.weight_bytes > (double)s->device->facts.cache_bytes
                              ? prepare_eviction(s, &evict, err)
                              : GCOST_OK;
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
    (void)cudaFree(evict.operands[GCOST_CUDA_X]);
    return status == GCOST_OK ? gcost_arena_status(arena, err) : status;
}
