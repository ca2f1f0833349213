#include "runner/cuda/session.h"

#include "hwdb/hwdb.h"
#include "runner/cuda/kernels.h"
#include "runner/cuda/recording.h"

/* Beside a call of this length, the tens of microseconds that its graph takes to start are nothing.
 */
static const double long_call_s = 20e-3;

gcost_status gcost_cuda_queue(const gcost_cuda_session *session, const gcost_cuda_task *task,
                              int64_t times, gcost_error *err)
{
    for (int64_t time = 0; time < times; time++)
        for (size_t s = 0; s < task->steps.count; s++) {
            const gcost_cuda_step *step = &task->steps.at[s];
            void *operands[GCOST_CUDA_OPERAND_COUNT];
            for (int i = 0; i < GCOST_CUDA_OPERAND_COUNT; i++) {
                const gcost_cuda_place *place = &step->operands[i];
                operands[i] =
                    place->bytes ? session->buffers[place->buffer] + place->offset_bytes : NULL;
            }
            for (int64_t repeat = 0; repeat < step->repeats; repeat++)
                GCOST_TRY(gcost_cuda_launch(session->device, &step->call, step->engine, operands,
                                            session->workspace, err));
        }
    return GCOST_OK;
}

static gcost_status queue_call(const gcost_cuda_session *s, gcost_error *err)
{
    for (size_t i = 0; i < s->program.tasks.count; i++)
        GCOST_TRY(gcost_cuda_queue(s, &s->program.tasks.at[i], s->program.tasks.at[i].runs, err));
    return GCOST_OK;
}

/* The first call is not recorded, since it loads each kernel's code. */
static gcost_status record_call(gcost_cuda_session *s, gcost_error *err)
{
    GCOST_TRY(queue_call(s, err));
    GCOST_CUDA_TRY(cudaStreamSynchronize(s->device->stream), "finish the kernels");
    GCOST_TRY(gcost_cuda_start_recording(s->device, err));
    return gcost_cuda_end_recording(s->device, queue_call(s, err), &s->recording, err);
}

gcost_status gcost_cuda_run(void *session, double *seconds, gcost_error *err)
{
    gcost_cuda_session *s = session;
    GCOST_TRY(gcost_cuda_time_recording(s->device, s->recording, s->latest_s < long_call_s,
                                        &s->latest_s, err));
    *seconds = s->latest_s;
    return GCOST_OK;
}

static gcost_status make_program(gcost_cuda_session *s, const gcost_job *job, gcost_error *err)
{
    const gcost_cuda_facts *facts = &s->device->facts;
    const gcost_device sheet = gcost_cuda_sheet(facts, job->arena);
    gcost_hwdb db = {.arena = job->arena};
    gcost_target target = {
        .device = &sheet, .precision = job->precision, .channels_last = job->channels_last};
    GCOST_TRY(gcost_hwdb_runtime(&db, job->runtime, &target.runtime, err));
    GCOST_TRY(gcost_plan_graph(job->graph, &target, job->arena, &s->plan, err));
    gcost_strings_add(
        job->arena, job->notes,
        "This is a replay of the kernels that graphcost plans for %s, which did not run itself. "
        "Its time and its prediction leave out that runtime's work on the host.",
        job->runtime);
    const gcost_cuda_libraries libraries = {facts->capability, gcost_cuda_prepare, s->device};
    return gcost_cuda_lower(&s->plan, &libraries, job->arena, &s->program, job->notes, err);
}

static int64_t largest_workspace_bytes(const gcost_cuda_program *program)
{
    int64_t largest = GCOST_CUDA_ALIGNMENT_BYTES; /* so that it has an address */
    for (size_t t = 0; t < program->tasks.count; t++)
        for (size_t i = 0; i < program->tasks.at[t].steps.count; i++) {
            const int64_t bytes =
                gcost_cuda_workspace_bytes(program->tasks.at[t].steps.at[i].engine);
            largest = bytes > largest ? bytes : largest;
        }
    return largest;
}

static gcost_status allocate(gcost_cuda_session *s, gcost_error *err)
{
    const int64_t *bytes = s->program.buffer_bytes;
    s->held_bytes = largest_workspace_bytes(&s->program);
    for (int b = 0; b < GCOST_CUDA_BUFFER_COUNT; b++)
        s->held_bytes += bytes[b];
    size_t free_bytes = 0, total_bytes = 0;
    GCOST_CUDA_TRY(cudaMemGetInfo(&free_bytes, &total_bytes), "tell how much memory is free");
    if ((size_t)s->held_bytes > free_bytes)
        return gcost_fail(err, GCOST_NO_MEMORY,
                          "the model needs %.2f GB on the GPU, and %s has %.2f GB free; try a "
                          "smaller --batch or a 16-bit --precision",
                          (double)s->held_bytes / 1e9, s->device->facts.name,
                          (double)free_bytes / 1e9);

    void *memory = NULL;
    GCOST_CUDA_TRY(cudaMalloc(&memory, (size_t)s->held_bytes), "allocate the model's memory");
    char *next = s->memory = memory;
    for (int b = 0; b < GCOST_CUDA_BUFFER_COUNT; next += bytes[b++]) {
        const gcost_cuda_type type = b % GCOST_CUDA_TYPE_COUNT;
        s->buffers[b] = next;
        if (bytes[b] && b != GCOST_CUDA_OUTPUTS)
            GCOST_CUDA_TRY(gcost_cuda_fill(type, next, bytes[b] / gcost_cuda_type_bytes(type),
                                           (uint32_t)b << 28, s->device->stream),
                           "fill the model's memory");
    }
    s->workspace = next;
    return GCOST_OK;
}

gcost_status gcost_cuda_load(gcost_cuda_device *device, const gcost_job *job,
                             gcost_cuda_session *session, gcost_error *err)
{
    *session = (gcost_cuda_session){.device = device};
    GCOST_TRY(make_program(session, job, err));
    gcost_status status = allocate(session, err);
    if (status == GCOST_OK)
        status = record_call(session, err);
    if (status != GCOST_OK)
        gcost_cuda_unload(session);
    return status;
}

void gcost_cuda_unload(void *session)
{
    gcost_cuda_session *s = session;
    (void)cudaFree(s->memory); /* waits for the GPU */
    if (s->recording)
        (void)cudaGraphExecDestroy(s->recording);
    s->memory = NULL;
    s->recording = NULL;
}
