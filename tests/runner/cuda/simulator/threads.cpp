/* Runs kernels.cu on the CPU. Each thread of a block is a coroutine, and they take turns from one
 * barrier to the next. */
#include "tests/runner/cuda/simulator/simulator.h"

#include <cstdlib>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <functional>
#include <ucontext.h>

namespace
{

constexpr unsigned max_threads = 512;

uint3 threadIdx, blockIdx, blockDim;
ucontext_t scheduler;
std::function<void()> body;

struct {
    ucontext_t context;
    bool running;
    float offered;
    char stack[32 << 10];
} threads_of_block[max_threads];

void barrier()
{
    swapcontext(&threads_of_block[threadIdx.x].context, &scheduler);
}

float shuffle_xor(unsigned /* mask */, float value, int distance)
{
    threads_of_block[threadIdx.x].offered = value;
    barrier();
    const auto &other = threads_of_block[threadIdx.x ^ distance];
    if (!other.running) /* undefined on a GPU */
        abort();
    value = other.offered;
    barrier();
    return value;
}

void run_thread()
{
    body();
    threads_of_block[threadIdx.x].running = false;
}

void run_block()
{
    for (unsigned i = 0; i < blockDim.x; i++) {
        auto &thread = threads_of_block[i];
        getcontext(&thread.context);
        thread.context.uc_stack.ss_sp = thread.stack;
        thread.context.uc_stack.ss_size = sizeof thread.stack;
        thread.context.uc_link = &scheduler;
        thread.running = true;
        makecontext(&thread.context, run_thread, 0);
    }
    for (bool any = true; any;) {
        any = false;
        for (threadIdx.x = 0; threadIdx.x < blockDim.x; threadIdx.x++)
            if (threads_of_block[threadIdx.x].running) {
                any = true;
                swapcontext(&scheduler, &threads_of_block[threadIdx.x].context);
            }
    }
}

template <typename... Parameters, typename... Arguments>
void start(void (*kernel)(Parameters...), unsigned blocks, unsigned threads, cudaStream_t stream,
           Arguments... arguments)
{
    if (blocks < 1 || blocks > INT32_MAX || threads > max_threads)
        abort();
    if (!simulate_launch(stream))
        return;
    body = [=] { kernel(arguments...); };
    blockDim.x = threads;
    for (blockIdx.x = 0; blockIdx.x < blocks; blockIdx.x++)
        run_block();
}

} // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-suspicious-include): CUDA's own names
#undef __shared__
#undef __launch_bounds__
#define __shared__ static
#define __launch_bounds__(threads)
#define __syncthreads barrier
#define __shfl_xor_sync shuffle_xor
#include "runner/cuda/kernels.cu"
// NOLINTEND(bugprone-reserved-identifier,bugprone-suspicious-include)
