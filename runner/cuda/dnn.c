#include "runner/cuda/descriptors.h"

#include <float.h>
#include <math.h>

enum { MAX_ENGINES = 64 };

gcost_status gcost_dnn_check(cudnnStatus_t status, const char *doing, gcost_error *err)
{
    if (status == CUDNN_STATUS_SUCCESS)
        return GCOST_OK;
    char detail[512] = "";
    cudnnGetLastErrorString(detail, sizeof detail);
    return gcost_fail(
        err,
        CUDNN_STATUS_CATEGORY(status) == CUDNN_STATUS_NOT_SUPPORTED ? GCOST_UNSUPPORTED : GCOST_IO,
        "cuDNN could not %s: %s%s%s", doing, cudnnGetErrorString(status), *detail ? ": " : "",
        detail);
}

static bool lacks_a_library(cudnnStatus_t status)
{
    return status == CUDNN_STATUS_SUBLIBRARY_LOADING_FAILED ||
           status == CUDNN_STATUS_SUBLIBRARY_VERSION_MISMATCH ||
           status == CUDNN_STATUS_NOT_SUPPORTED_SUBLIBRARY_UNAVAILABLE ||
           status == CUDNN_STATUS_NOT_SUPPORTED_RUNTIME_PREREQUISITE_MISSING;
}

/* Destroys the descriptors made since there were `count`, and forgets their failure. */
static void rewind_to(gcost_dnn_graph *g, int count)
{
    while (g->owned_count > count)
        (void)cudnnBackendDestroyDescriptor(g->owned[--g->owned_count]);
    g->missing = lacks_a_library(g->status) ? g->status : g->missing;
    g->status = CUDNN_STATUS_SUCCESS;
}

void gcost_dnn_free(gcost_dnn_graph *graph)
{
    rewind_to(graph, 0);
    *graph = (gcost_dnn_graph){0};
}

gcost_status gcost_dnn_describe(const gcost_cuda_call *call, gcost_dnn_graph *graph,
                                gcost_error *err)
{
    (call->op == GCOST_CUDA_CONV ? gcost_dnn_describe_conv : gcost_dnn_describe_attention)(graph,
                                                                                           call);
    return gcost_dnn_check(graph->status, "describe it", err);
}

static int64_t get(gcost_dnn_graph *g, gcost_descriptor d, cudnnBackendAttributeName_t name,
                   cudnnBackendAttributeType_t type, int64_t room, void *values)
{
    int64_t count = 0;
    if (!g->status)
        g->status = cudnnBackendGetAttribute(d, name, type, room, &count, values);
    return g->status ? 0 : count < room ? count : room;
}

/* On floats, an engine that uses tensor cores rounds to TF32. */
static bool keeps_precision(gcost_dnn_graph *g, gcost_descriptor config,
                            const gcost_cuda_call *call)
{
    cudnnBackendNumericalNote_t notes[CUDNN_NUMERICAL_NOTE_TYPE_COUNT];
    gcost_descriptor engine = gcost_dnn_create(g, CUDNN_BACKEND_ENGINE_DESCRIPTOR);
    get(g, config, CUDNN_ATTR_ENGINECFG_ENGINE, CUDNN_TYPE_BACKEND_DESCRIPTOR, 1, &engine);
    const int64_t count = get(g, engine, CUDNN_ATTR_ENGINE_NUMERICAL_NOTE,
                              CUDNN_TYPE_NUMERICAL_NOTE, GCOST_COUNT_OF(notes), notes);
    for (int64_t i = 0; i < count; i++)
        if (notes[i] == CUDNN_NUMERICAL_NOTE_DOWN_CONVERT_INPUTS ||
            (notes[i] == CUDNN_NUMERICAL_NOTE_TENSOR_CORE && call->type == GCOST_CUDA_FLOAT &&
             !call->tf32))
            return false;
    return !g->status;
}

/* The heuristics may offer an engine that turns the problem down only now. */
static void try_engine(gcost_dnn_graph *g, cudnnHandle_t handle, gcost_descriptor config,
                       const gcost_cuda_call *call)
{
    const int mark = g->owned_count;
    if (keeps_precision(g, config, call)) {
        gcost_descriptor plan = gcost_dnn_create(g, CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR);
        gcost_dnn_set(g, plan, CUDNN_ATTR_EXECUTION_PLAN_HANDLE, CUDNN_TYPE_HANDLE, 1, &handle);
        gcost_dnn_attach(g, plan, CUDNN_ATTR_EXECUTION_PLAN_ENGINE_CONFIG, config);
        get(g, gcost_dnn_finish(g, plan), CUDNN_ATTR_EXECUTION_PLAN_WORKSPACE_SIZE,
            CUDNN_TYPE_INT64, 1, &g->workspace_bytes);
        if (!g->status && g->workspace_bytes <= GCOST_DNN_MAX_WORKSPACE_BYTES) {
            g->plan = plan;
            return;
        }
    }
    rewind_to(g, mark);
}

static void try_heuristics(gcost_dnn_graph *g, cudnnHandle_t handle, gcost_descriptor operations,
                           cudnnBackendHeurMode_t mode, const gcost_cuda_call *call)
{
    gcost_descriptor heuristics = gcost_dnn_create(g, CUDNN_BACKEND_ENGINEHEUR_DESCRIPTOR);
    gcost_dnn_attach(g, heuristics, CUDNN_ATTR_ENGINEHEUR_OPERATION_GRAPH, operations);
    gcost_dnn_set(g, heuristics, CUDNN_ATTR_ENGINEHEUR_MODE, CUDNN_TYPE_HEUR_MODE, 1, &mode);
    gcost_dnn_finish(g, heuristics);

    /* cuDNN fills in descriptors that the caller has made. */
    gcost_descriptor configs[MAX_ENGINES];
    int made = 0;
    while (!g->status && made < MAX_ENGINES) {
        g->status =
            cudnnBackendCreateDescriptor(CUDNN_BACKEND_ENGINECFG_DESCRIPTOR, &configs[made]);
        made += !g->status;
    }
    const int64_t count = get(g, heuristics, CUDNN_ATTR_ENGINEHEUR_RESULTS,
                              CUDNN_TYPE_BACKEND_DESCRIPTOR, made, configs);
    for (int i = 0; i < made; i++) {
        const bool tried = i < count && !g->plan;
        if (tried)
            try_engine(g, handle, configs[i], call);
        if (tried && g->plan)
            g->owned[g->owned_count++] = configs[i];
        else
            (void)cudnnBackendDestroyDescriptor(configs[i]);
    }
}

gcost_status gcost_dnn_plan(cudnnHandle_t handle, const gcost_cuda_call *call,
                            gcost_dnn_graph *graph, gcost_error *err)
{
    /* NVIDIA's cudnn-frontend refuses attention on these two, for their known faults. */
    if (call->op == GCOST_CUDA_ATTENTION &&
        (cudnnGetVersion() == 91000 || cudnnGetVersion() == 91001))
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "the attention of cuDNN 9.10.0 and 9.10.1 is faulty");
    gcost_descriptor operations = gcost_dnn_create(graph, CUDNN_BACKEND_OPERATIONGRAPH_DESCRIPTOR);
    gcost_dnn_set(graph, operations, CUDNN_ATTR_OPERATIONGRAPH_HANDLE, CUDNN_TYPE_HANDLE, 1,
                  &handle);
    gcost_dnn_set(graph, operations, CUDNN_ATTR_OPERATIONGRAPH_OPS, CUDNN_TYPE_BACKEND_DESCRIPTOR,
                  graph->operation_count, graph->operations);
    gcost_dnn_finish(graph, operations);
    GCOST_TRY(gcost_dnn_check(graph->status, "join its operations", err));

    static const cudnnBackendHeurMode_t modes[] = {CUDNN_HEUR_MODE_A, CUDNN_HEUR_MODE_FALLBACK};
    const int mark = graph->owned_count;
    for (size_t i = 0; i < GCOST_COUNT_OF(modes); i++) {
        try_heuristics(graph, handle, operations, modes[i], call);
        if (graph->plan)
            return GCOST_OK;
        rewind_to(graph, mark);
    }
    if (graph->missing)
        return gcost_fail(err, GCOST_IO,
                          "cuDNN could not load a library that it needs (%s). Put the folders of "
                          "cuDNN and NVRTC on LD_LIBRARY_PATH",
                          cudnnGetErrorString(graph->missing));
    (void)gcost_dnn_check(CUDNN_STATUS_NOT_SUPPORTED, "find an engine for it", err);
    return GCOST_UNSUPPORTED;
}

gcost_status gcost_dnn_launch(cudnnHandle_t handle, const gcost_cuda_call *call,
                              const gcost_dnn_graph *graph, void *const *operands, void *workspace,
                              gcost_error *err)
{
    int64_t ids[GCOST_DNN_VIRTUAL], count = 0;
    void *pointers[GCOST_DNN_VIRTUAL];
    for (int i = 0; i < GCOST_CUDA_OPERAND_COUNT; i++)
        if (operands[i]) {
            ids[count] = i;
            pointers[count++] = operands[i];
        }
    /* By value: cuDNN reads these on the host, before it returns. */
    float scale = 0, lowest = -FLT_MAX;
    if (call->op == GCOST_CUDA_ATTENTION) {
        scale = 1 / sqrtf((float)call->attention.head_size);
        ids[count] = GCOST_DNN_SCALE;
        pointers[count++] = &scale;
    }
    if (call->op == GCOST_CUDA_ATTENTION && call->attention.causal) {
        ids[count] = GCOST_DNN_LOWEST;
        pointers[count++] = &lowest;
    }

    gcost_dnn_graph g = {0};
    gcost_descriptor pack = gcost_dnn_create(&g, CUDNN_BACKEND_VARIANT_PACK_DESCRIPTOR);
    gcost_dnn_set(&g, pack, CUDNN_ATTR_VARIANT_PACK_UNIQUE_IDS, CUDNN_TYPE_INT64, count, ids);
    gcost_dnn_set(&g, pack, CUDNN_ATTR_VARIANT_PACK_DATA_POINTERS, CUDNN_TYPE_VOID_PTR, count,
                  pointers);
    gcost_dnn_set(&g, pack, CUDNN_ATTR_VARIANT_PACK_WORKSPACE, CUDNN_TYPE_VOID_PTR, 1, &workspace);
    gcost_dnn_finish(&g, pack);
    const gcost_status status = gcost_dnn_check(
        g.status ? g.status : cudnnBackendExecute(handle, graph->plan, pack), "run it", err);
    gcost_dnn_free(&g);
    return status;
}
