/* graphcost-cuda: times a model's kernel plan on an NVIDIA GPU. */
#include "runner/cuda/session.h"

static gcost_cuda_device gpu;

/* Both libraries give their version as 10000 * major + 100 * minor + patch. */
static const char *release(gcost_arena *arena, size_t version)
{
    return gcost_arena_printf(arena, "%zu.%zu.%zu", version / 10000, version / 100 % 100,
                              version % 100);
}

static gcost_status greet(gcost_arena *arena, const char **version, const char **device,
                          gcost_error *err)
{
    GCOST_TRY(gcost_cuda_open(&gpu, err));
    *device = gpu.facts.name;
    *version =
        gcost_arena_printf(arena, "cuBLASLt %s, cuDNN %s", release(arena, cublasLtGetVersion()),
                           release(arena, cudnnGetVersion()));
    return gcost_arena_status(arena, err);
}

static gcost_status sheet(gcost_arena *arena, gcost_device *device, gcost_error *err)
{
    *device = gcost_cuda_sheet(&gpu.facts, arena);
    return gcost_arena_status(arena, err);
}

static gcost_status load(const gcost_job *job, void **session, gcost_error *err)
{
    *session = gcost_new(job->arena, gcost_cuda_session);
    return *session ? gcost_cuda_load(&gpu, job, *session, err) : gcost_out_of_memory(err);
}

static double peak_bytes(void *session)
{
    return (double)((const gcost_cuda_session *)session)->held_bytes;
}

int main(void)
{
    const int status = gcost_serve(&(gcost_server){.greet = greet,
                                                   .sheet = sheet,
                                                   .load = load,
                                                   .run = gcost_cuda_run,
                                                   .profile = gcost_cuda_profile,
                                                   .peak_bytes = peak_bytes,
                                                   .unload = gcost_cuda_unload,
                                                   .replays = true});
    gcost_cuda_close(&gpu);
    return status;
}
