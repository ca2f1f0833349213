/* Elementwise, reduction, pooling and copy kernels. call.h says what each computes. All arithmetic
 * is in float. */
#include "runner/cuda/kernels.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <math.h>

namespace
{

constexpr int warp_threads = 32, block_threads = 256, wide_row_threads = 512;

#ifdef __CUDACC__ /* the tests' simulator has its own */
template <typename... Parameters, typename... Arguments>
void start(void (*kernel)(Parameters...), unsigned blocks, unsigned threads, cudaStream_t stream,
           Arguments... arguments)
{
    kernel<<<blocks, threads, 0, stream>>>(arguments...);
}
#endif

/* Runs `count` threads, and enough more to fill the last block. No GPU has the memory for an
 * operand that needs 2^31 blocks. */
template <int Threads = block_threads, typename Kernel, typename... Arguments>
cudaError_t launch(Kernel kernel, int64_t count, cudaStream_t stream, Arguments... arguments)
{
    start(kernel, unsigned((count + Threads - 1) / Threads), Threads, stream, arguments...);
    return cudaGetLastError();
}

__device__ int64_t thread_index()
{
    return int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
}

template <typename T> __global__ void fill(T *data, int64_t elements, uint32_t seed)
{
    const int64_t i = thread_index();
    uint32_t bits = (uint32_t(i) + seed) * GCOST_CUDA_SCATTER;
    for (int round = 0; round < 2; round++)
        bits = (bits ^ (bits >> 15)) * GCOST_CUDA_SCATTER;
    if (i < elements)
        data[i] = T(float(bits >> 8) / float(1 << 23) - 1.0F);
}

template <typename T, int Width> struct alignas(sizeof(T) * Width) pack {
    T at[Width];
};

template <typename T, int Width>
__device__ void add_every(const T *data, int64_t first, int64_t step, int64_t end, float *sum)
{
    for (int64_t i = first; i < end; i += step) {
        const pack<T, Width> values = *reinterpret_cast<const pack<T, Width> *>(data + i);
        for (int j = 0; j < Width; j++)
            sum[j] += float(values.at[j]);
    }
}

template <typename T, int Width>
__global__ void map(gcost_cuda_map m, const T *__restrict__ x, const T *__restrict__ w,
                    T *__restrict__ y)
{
    constexpr int side = GCOST_CUDA_TILE, area = side * side;
    const int64_t i = thread_index() * Width;
    if (i >= m.written)
        return;
    int64_t from = i;
    if (m.walk == GCOST_CUDA_TRANSPOSED && i < m.written / area * area)
        from = i / area * area + i % side * side + i % area / side;

    float sum[Width] = {};
    add_every<T, Width>(x, from, m.written, m.read, sum);
    add_every<T, Width>(w, i, m.written, m.weights, sum);
    for (int step = 0; step < int(m.steps); step++)
        for (int j = 0; j < Width; j++)
            sum[j] = 0.75F * sum[j] + 0.125F;
    pack<T, Width> result;
    for (int j = 0; j < Width; j++)
        result.at[j] = T(sum[j]);
    *reinterpret_cast<pack<T, Width> *>(y + i) = result;
}

/* Combines the values of the threads that share a row: one thread, a warp or the whole block. */
template <int Lanes, bool Largest> __device__ float across_row(float value)
{
    for (int distance = Lanes == 1 ? 0 : warp_threads / 2; distance > 0; distance /= 2) {
        const float other = __shfl_xor_sync(0xffffffffU, value, distance);
        value = Largest ? fmaxf(value, other) : value + other;
    }
    if (Lanes <= warp_threads)
        return value;

    __shared__ float of_warp[wide_row_threads / warp_threads];
    if (threadIdx.x % warp_threads == 0)
        of_warp[threadIdx.x / warp_threads] = value;
    __syncthreads();
    value = of_warp[0];
    for (int i = 1; i < Lanes / warp_threads; i++)
        value = Largest ? fmaxf(value, of_warp[i]) : value + of_warp[i];
    __syncthreads(); /* before the next use overwrites them */
    return value;
}

/* The threads of a row leave together, so none is missing from a shuffle or a barrier. Passes after
 * the first find the row in the cache. */
template <typename T, int Lanes>
__global__ void __launch_bounds__(wide_row_threads)
    by_row(gcost_cuda_op op, gcost_cuda_rows r, const T *__restrict__ x, const T *__restrict__ w,
           const T *__restrict__ z, const T *__restrict__ bias, T *__restrict__ y)
{
    const int64_t row = thread_index() / Lanes, lane = threadIdx.x % Lanes;
    if (row >= r.outer * r.inner)
        return;
    const int64_t first = row / r.inner * r.length * r.inner + row % r.inner;
    const auto at = [=](int64_t i) {
        return float(x[first + i * r.inner]) + (z ? float(z[first + i * r.inner]) : 0.0F);
    };

    if (op == GCOST_CUDA_SOFTMAX) {
        float largest = -INFINITY, sum = 0;
        for (int64_t i = lane; i < r.length; i += Lanes)
            largest = fmaxf(largest, at(i));
        largest = across_row<Lanes, true>(largest);
        for (int64_t i = lane; i < r.length; i += Lanes)
            sum += expf(at(i) - largest);
        const float scale = 1.0F / across_row<Lanes, false>(sum);
        for (int64_t i = lane; i < r.length; i += Lanes)
            y[first + i * r.inner] = T(expf(at(i) - largest) * scale);
        return;
    }

    float sum = 0, squares = 0;
#pragma unroll 4
    for (int64_t i = lane; i < r.length; i += Lanes) {
        const float value = at(i);
        sum += value;
        squares += value * value;
    }
    const float mean = across_row<Lanes, false>(sum) / float(r.length);
    if (op == GCOST_CUDA_ROW_MEAN) {
        if (lane == 0)
            y[row] = T(mean);
        return;
    }
    const float variance = across_row<Lanes, false>(squares) / float(r.length) - mean * mean;
    const float scale = 1.0F / sqrtf(fmaxf(variance, 0.0F) + GCOST_CUDA_EPSILON);
    for (int64_t i = lane; i < r.length; i += Lanes)
        y[first + i * r.inner] = T((at(i) - mean) * scale * float(w[i]) + float(bias[i]));
}

/* Takes the innermost coordinate off an index. A GPU divides 32-bit numbers several times faster.
 */
__device__ int64_t peel(int64_t *index, int64_t size)
{
    const int64_t whole = *index;
    *index = (whole | size) >> 32 ? whole / size : int64_t(uint32_t(whole) / uint32_t(size));
    return whole - *index * size;
}

/* A window that lies wholly in the padding gives 0. */
template <typename T>
__global__ void pool(gcost_cuda_window p, int64_t written, const T *__restrict__ x,
                     T *__restrict__ y)
{
    const int64_t i = thread_index();
    if (i >= written)
        return;
    const gcost_cuda_axis &d = p.axis[0], &h = p.axis[1], &w = p.axis[2];
    const int64_t inner = p.channels_last ? p.in_channels : 1;
    int64_t image = i;
    const int64_t channel = peel(&image, inner);
    const int64_t left = peel(&image, w.out) * w.stride - w.pad;
    const int64_t top = peel(&image, h.out) * h.stride - h.pad;
    const int64_t front = peel(&image, d.out) * d.stride - d.pad;
    x += image * d.in * h.in * w.in * inner + channel;

    float largest = -INFINITY;
    for (int64_t a = front; a < front + d.kernel * d.dilation; a += d.dilation)
        for (int64_t b = top; b < top + h.kernel * h.dilation; b += h.dilation)
            for (int64_t c = left; c < left + w.kernel * w.dilation; c += w.dilation)
                if (a >= 0 && a < d.in && b >= 0 && b < h.in && c >= 0 && c < w.in)
                    largest = fmaxf(largest, float(x[((a * h.in + b) * w.in + c) * inner]));
    y[i] = T(largest == -INFINITY ? 0.0F : largest);
}

template <typename T>
__global__ void gather(gcost_cuda_gather g, const T *__restrict__ table, T *__restrict__ y)
{
    const int64_t i = thread_index();
    if (i >= g.rows * g.width)
        return;
    int64_t row = i;
    const int64_t column = peel(&row, g.width);
    int64_t scattered = uint32_t(row) * GCOST_CUDA_SCATTER;
    y[i] = table[peel(&scattered, g.table_rows) * g.width + column];
}

/* Neighbouring threads should read neighbouring elements, and there should be enough threads to
 * fill the GPU. */
template <typename T>
cudaError_t launch_rows(const gcost_cuda_call &call, const T *x, const T *w, const T *z,
                        const T *bias, T *y, cudaStream_t stream)
{
    const gcost_cuda_rows r = call.rows;
    const int64_t count = r.outer * r.inner;
    if (r.length <= 4 || (r.inner > 1 && (r.length <= 64 || count >= 16384)))
        return launch(by_row<T, 1>, count, stream, call.op, r, x, w, z, bias, y);
    if (r.length <= 1024)
        return launch(by_row<T, warp_threads>, count * warp_threads, stream, call.op, r, x, w, z,
                      bias, y);
    return launch<wide_row_threads>(by_row<T, wide_row_threads>, count * wide_row_threads, stream,
                                    call.op, r, x, w, z, bias, y);
}

template <typename T>
cudaError_t launch_as(const gcost_cuda_call &call, void *const *operands, cudaStream_t stream)
{
    constexpr int width = GCOST_CUDA_PACK_BYTES / sizeof(T);
    const T *x = static_cast<const T *>(operands[GCOST_CUDA_X]);
    const T *w = static_cast<const T *>(operands[GCOST_CUDA_W]);
    T *y = static_cast<T *>(operands[GCOST_CUDA_Y]);
    switch (call.op) {
    case GCOST_CUDA_MAP:
        return call.map.walk == GCOST_CUDA_PACKED
                   ? launch(map<T, width>, call.map.written / width, stream, call.map, x, w, y)
                   : launch(map<T, 1>, call.map.written, stream, call.map, x, w, y);
    case GCOST_CUDA_ROW_MEAN:
    case GCOST_CUDA_SOFTMAX:
    case GCOST_CUDA_LAYER_NORM:
        return launch_rows(call, x, w, static_cast<const T *>(operands[GCOST_CUDA_Z]),
                           static_cast<const T *>(operands[GCOST_CUDA_BIAS]), y, stream);
    case GCOST_CUDA_POOL: {
        const gcost_cuda_window &p = call.window;
        const int64_t written =
            p.batch * p.out_channels * p.axis[0].out * p.axis[1].out * p.axis[2].out;
        return launch(pool<T>, written, stream, p, written, x, y);
    }
    case GCOST_CUDA_GATHER:
        return launch(gather<T>, call.gather.rows * call.gather.width, stream, call.gather, w, y);
    default:
        return cudaErrorInvalidValue;
    }
}

template <typename T>
cudaError_t fill_as(void *data, int64_t elements, uint32_t seed, cudaStream_t stream)
{
    return launch(fill<T>, elements, stream, static_cast<T *>(data), elements, seed);
}

} // namespace

cudaError_t gcost_cuda_launch_kernel(const gcost_cuda_call *call, void *const *operands,
                                     cudaStream_t stream)
{
    constexpr decltype(&launch_as<float>) by_type[] = {launch_as<float>, launch_as<__half>,
                                                       launch_as<__nv_bfloat16>};
    return by_type[call->type](*call, operands, stream);
}

cudaError_t gcost_cuda_fill(gcost_cuda_type type, void *data, int64_t elements, uint32_t seed,
                            cudaStream_t stream)
{
    constexpr decltype(&fill_as<float>) by_type[] = {fill_as<float>, fill_as<__half>,
                                                     fill_as<__nv_bfloat16>};
    return by_type[type](data, elements, seed, stream);
}
