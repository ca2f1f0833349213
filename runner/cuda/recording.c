#include "runner/cuda/recording.h"

gcost_status gcost_cuda_start_recording(gcost_cuda_device *device, gcost_error *err)
{
    return gcost_cuda_check(cudaStreamBeginCapture(device->stream, cudaStreamCaptureModeRelaxed),
                            "record the kernels", err);
}

gcost_status gcost_cuda_end_recording(gcost_cuda_device *device, gcost_status queued,
                                      cudaGraphExec_t *recording, gcost_error *err)
{
    cudaGraph_t graph = NULL;
    cudaError_t status = cudaStreamEndCapture(device->stream, &graph);
    if (queued == GCOST_OK && status == cudaSuccess)
        status = cudaGraphInstantiateWithFlags(recording, graph, 0);
    if (graph)
        (void)cudaGraphDestroy(graph);
    const gcost_status ended =
        gcost_cuda_check(status, "record the kernels", queued == GCOST_OK ? err : NULL);
    return queued == GCOST_OK ? ended : queued;
}

gcost_status gcost_cuda_time_recording(gcost_cuda_device *device, cudaGraphExec_t recording,
                                       bool primed, double *seconds, gcost_error *err)
{
    if (primed)
        GCOST_CUDA_TRY(cudaGraphLaunch(recording, device->stream), "replay the kernels");
    GCOST_TRY(gcost_cuda_start_timer(device, err));
    GCOST_CUDA_TRY(cudaGraphLaunch(recording, device->stream), "replay the kernels");
    return gcost_cuda_stop_timer(device, seconds, err);
}
