#include "tests/runner/cuda/reference.h"

#include <math.h>

double load_element(gcost_cuda_type type, const void *data, int64_t index)
{
    if (type == GCOST_CUDA_FLOAT)
        return ((const float *)data)[index];
    const int bits = ((const uint16_t *)data)[index], digits = type == GCOST_CUDA_HALF ? 10 : 7;
    const int top = 0x7fff >> digits, exponent = bits >> digits & top,
              fraction = bits & ((1 << digits) - 1);
    const double size = exponent == top ? NAN
                        : exponent ? ldexp(fraction + (1 << digits), exponent - top / 2 - digits)
                                   : ldexp(fraction, 1 - top / 2 - digits);
    return bits >> 15 ? -size : size;
}

void store_element(gcost_cuda_type type, void *data, int64_t index, double value)
{
    if (type == GCOST_CUDA_FLOAT) {
        ((float *)data)[index] = (float)value;
        return;
    }
    const int digits = type == GCOST_CUDA_HALF ? 10 : 7, least = 1 - (0x7fff >> digits) / 2;
    const int exponent = value != 0 && ilogb(value) > least ? ilogb(value) : least;
    const long bits =
        ((long)(exponent - least) << digits) + lrint(ldexp(fabs(value), digits - exponent));
    ((uint16_t *)data)[index] = (uint16_t)(bits | (value < 0 ? 0x8000 : 0));
}

typedef struct {
    const double *x, *w, *z, *bias;
} inputs;

static double finish(const gcost_cuda_call *call, inputs in, double sum, int64_t index,
                     int64_t channel)
{
    sum += (call->residual ? in.z[index] : 0) + (call->bias ? in.bias[channel] : 0);
    return call->relu ? fmax(sum, 0) : sum;
}

static double dot(const double *a, const double *b, int64_t count)
{
    double sum = 0;
    for (int64_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static double of_matmul(const gcost_cuda_call *call, inputs in, int64_t index)
{
    const gcost_cuda_matmul p = call->matmul;
    const int64_t row = index / p.n, column = index % p.n, batch = row / p.m;
    return finish(call, in, dot(in.x + row * p.k, in.w + (batch * p.n + column) * p.k, p.k), index,
                  column);
}

/* The place of [item, channel, position] in an array of `channels` by `positions` for each item. */
static int64_t place(bool channels_last, int64_t item, int64_t channel, int64_t channels,
                     int64_t position, int64_t positions)
{
    return item * channels * positions +
           (channels_last ? position * channels + channel : channel * positions + position);
}

/* The input position that a tap joins to an output position, or -1. */
static int64_t source_of(const gcost_cuda_window *c, int64_t position, int64_t tap)
{
    int64_t source = 0, stride = 1;
    for (int i = GCOST_CUDA_AXES - 1; i >= 0; i--) {
        const gcost_cuda_axis a = c->axis[i];
        const int64_t out = position % a.out, shift = tap % a.kernel * a.dilation - a.pad;
        const int64_t at = c->transposed ? (out - shift) / a.stride : out * a.stride + shift;
        if (at < 0 || at >= a.in || (c->transposed && (out - shift) % a.stride))
            return -1;
        source += at * stride;
        stride *= a.in;
        position /= a.out;
        tap /= a.kernel;
    }
    return source;
}

static double of_window(const gcost_cuda_call *call, inputs in, int64_t index)
{
    const gcost_cuda_window *c = &call->window;
    const gcost_cuda_axis *a = c->axis;
    const bool last = c->channels_last;
    const int64_t ins = a[0].in * a[1].in * a[2].in, outs = a[0].out * a[1].out * a[2].out;
    const int64_t taps = a[0].kernel * a[1].kernel * a[2].kernel;
    const int64_t item = index / (outs * c->out_channels);
    const int64_t channel = (last ? index : index / outs) % c->out_channels;
    const int64_t position = (last ? index / c->out_channels : index) % outs;
    const int64_t depth = c->in_channels / c->groups, width = c->out_channels / c->groups;
    double sum = 0, largest = NAN;
    for (int64_t tap = 0; tap < taps; tap++) {
        const int64_t source = source_of(c, position, tap);
        for (int64_t d = 0; source >= 0 && d < depth; d++) {
            const int64_t from = channel / width * depth + d;
            const double x = in.x[place(last, item, from, c->in_channels, source, ins)];
            largest = fmax(largest, x);
            if (call->op == GCOST_CUDA_CONV)
                sum += x * in.w[c->transposed ? place(last, from, channel % width, width, tap, taps)
                                              : place(last, channel, d, depth, tap, taps)];
        }
    }
    if (call->op == GCOST_CUDA_POOL)
        return isnan(largest) ? 0 : largest;
    return finish(call, in, sum, index, channel);
}

static double of_attention(const gcost_cuda_call *call, inputs in, int64_t index)
{
    const gcost_cuda_attention a = call->attention;
    const int64_t row = index / a.value_size, query = row % a.queries, head = row / a.queries;
    const int64_t first = head / (a.heads / a.kv_heads) * a.keys;
    double sum = 0, total = 0;
    for (int64_t key = 0; key < a.keys && (!a.causal || key <= query); key++) {
        const double score =
            dot(in.x + row * a.head_size, in.w + (first + key) * a.head_size, a.head_size);
        const double mask =
            call->bias ? in.bias[(head / a.heads * a.queries + query) * a.keys + key] : 0;
        const double weight = exp(score / sqrt((double)a.head_size) + mask);
        sum += weight * in.z[(first + key) * a.value_size + index % a.value_size];
        total += weight;
    }
    return sum / total;
}

static double of_map(gcost_cuda_map m, inputs in, int64_t index)
{
    enum { SIDE = GCOST_CUDA_TILE };
    const int64_t tile = index / SIDE / SIDE, row = index / SIDE % SIDE, column = index % SIDE;
    const bool turned = m.walk == GCOST_CUDA_TRANSPOSED && (tile + 1) * SIDE * SIDE <= m.written;
    double sum = 0;
    for (int64_t i = turned ? (tile * SIDE + column) * SIDE + row : index; i < m.read;
         i += m.written)
        sum += in.x[i];
    for (int64_t i = index; i < m.weights; i += m.written)
        sum += in.w[i];
    return 0.5 + (sum - 0.5) * pow(0.75, (double)m.steps);
}

static double summed(inputs in, int64_t index)
{
    return in.x[index] + (in.z ? in.z[index] : 0);
}

static double of_rows(const gcost_cuda_call *call, inputs in, int64_t index)
{
    const gcost_cuda_rows r = call->rows;
    const bool reduces = call->op == GCOST_CUDA_ROW_MEAN;
    const int64_t outer = index / r.inner / (reduces ? 1 : r.length),
                  along = index / r.inner % r.length;
    const int64_t first = outer * r.length * r.inner + index % r.inner;
    double mean = 0, variance = 0, powers = 0;
    for (int64_t i = 0; i < r.length; i++)
        mean += summed(in, first + i * r.inner) / (double)r.length;
    if (reduces)
        return mean;
    for (int64_t i = 0; i < r.length; i++)
        if (call->op == GCOST_CUDA_SOFTMAX)
            powers += exp(summed(in, first + i * r.inner));
        else
            variance += (summed(in, first + i * r.inner) - mean) *
                        (summed(in, first + i * r.inner) - mean) / (double)r.length;
    if (call->op == GCOST_CUDA_SOFTMAX)
        return exp(summed(in, index)) / powers;
    return (summed(in, index) - mean) / sqrt(variance + GCOST_CUDA_EPSILON) * in.w[along] +
           in.bias[along];
}

double expected_output(const gcost_cuda_call *call, const double *const *operands, int64_t index)
{
    const inputs in = {operands[GCOST_CUDA_X], operands[GCOST_CUDA_W], operands[GCOST_CUDA_Z],
                       operands[GCOST_CUDA_BIAS]};
    switch (call->op) {
    case GCOST_CUDA_MATMUL:
        return of_matmul(call, in, index);
    case GCOST_CUDA_CONV:
    case GCOST_CUDA_POOL:
        return of_window(call, in, index);
    case GCOST_CUDA_ATTENTION:
        return of_attention(call, in, index);
    case GCOST_CUDA_MAP:
        return of_map(call->map, in, index);
    case GCOST_CUDA_GATHER: {
        const gcost_cuda_gather g = call->gather;
        const int64_t row =
            index / g.width * GCOST_CUDA_SCATTER % (INT64_C(1) << 32) % g.table_rows;
        return in.w[row * g.width + index % g.width];
    }
    default:
        return of_rows(call, in, index);
    }
}
