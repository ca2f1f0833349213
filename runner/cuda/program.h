/* A kernel plan as calls to the GPU, and the memory that they use. Nothing here touches a device.
 *
 * Each call has its kernel's shapes, traffic and arithmetic, but values do not flow from one to the
 * next: all read buffers of random numbers that nothing writes, and write to one that nothing
 * reads. So no value decays to zero or grows to infinity, either of which changes a GPU's speed.
 * Each layer has its own weights, which therefore leave the cache as a real model's do. */
#ifndef GCOST_RUNNER_CUDA_PROGRAM_H
#define GCOST_RUNNER_CUDA_PROGRAM_H

#include "estimators/plan/plan.h"
#include "runner/cuda/call.h"

/* There is a buffer of inputs and one of weights for each type: add the type to these. */
enum {
    GCOST_CUDA_INPUTS = 0,
    GCOST_CUDA_WEIGHTS = GCOST_CUDA_TYPE_COUNT,
    GCOST_CUDA_OUTPUTS = 2 * GCOST_CUDA_TYPE_COUNT,
    GCOST_CUDA_BUFFER_COUNT
};

enum { GCOST_CUDA_ALIGNMENT_BYTES = 256 };
enum { GCOST_CUDA_MAX_LAUNCHES = 250000 }; /* each is a node of one CUDA graph */

typedef struct {
    int buffer;
    int64_t offset_bytes, bytes; /* no bytes if the call lacks the operand */
} gcost_cuda_place;

typedef struct {
    gcost_cuda_call call;
    int64_t repeats;
    struct gcost_cuda_engine *engine; /* NULL for our own kernels */
    gcost_cuda_place operands[GCOST_CUDA_OPERAND_COUNT];
} gcost_cuda_step;

/* What one kernel of the plan became. */
typedef struct {
    const gcost_kernel *kernel;
    GCOST_LIST(gcost_cuda_step) steps;
    int64_t runs;
} gcost_cuda_task;

typedef struct {
    GCOST_LIST(gcost_cuda_task) tasks; /* a kernel on empty tensors has none */
    int64_t buffer_bytes[GCOST_CUDA_BUFFER_COUNT];
} gcost_cuda_program;

/* What the lowering asks of a GPU. */
typedef struct {
    int capability; /* ten times the compute capability */
    /* Has the library plan a call. Where that gives GCOST_UNSUPPORTED, simpler calls are tried. */
    gcost_status (*prepare)(void *context, const gcost_cuda_call *call,
                            struct gcost_cuda_engine **engine, gcost_error *err);
    void *context;
} gcost_cuda_libraries;

/* The program lives in `arena`. The notes say where it departs from the plan. */
gcost_status gcost_cuda_lower(const gcost_plan *plan, const gcost_cuda_libraries *libraries,
                              gcost_arena *arena, gcost_cuda_program *program, gcost_strings *notes,
                              gcost_error *err);

/* Places every operand and sizes the buffers. `weight_bytes` is what the model's weights occupy:
 * layers past that much, such as those of an unrolled loop, share earlier ones. */
void gcost_cuda_place_operands(gcost_cuda_program *program, double weight_bytes);

/* How many elements the call touches in an operand; 0 if it has none. */
int64_t gcost_cuda_elements(const gcost_cuda_call *call, int operand);

/* Names a library's call in full: "fp16 matmul 1x128x768x768 +bias". */
const char *gcost_cuda_call_text(gcost_arena *arena, const gcost_cuda_call *call);

#endif
