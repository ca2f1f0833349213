#include "ir/synthetic.h"

#include <math.h>
#include <string.h>

enum { PATTERN_ELEMENTS = 16381 }; /* a prime, so that no two rows of a matrix are alike */
enum { MOST_INDICES = INT16_MAX }; /* which every type of index can hold */
enum { MOST_CHANNELS = 8192 };     /* a longer vector of uint8 is taken for packed weights */

/* Rounds toward zero. */
static uint16_t half_bits(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    const uint32_t sign = bits >> 16 & 0x8000;
    const float magnitude = fabsf(value);
    if (!(magnitude < 65536))
        return (uint16_t)(sign | (isnan(value) ? 0x7e00 : 0x7c00));
    if (magnitude < 0x1p-14F)
        return (uint16_t)(sign | (uint32_t)(magnitude * 0x1p24F));
    return (uint16_t)(sign | ((bits & 0x7fffffff) - ((127U - 15) << 23)) >> 13);
}

/* Little-endian, as ONNX's files and every machine that we run on are. */
void gcost_put_element(void *data, gcost_dtype dtype, size_t index, gcost_scalar value)
{
    const size_t width = (size_t)gcost_dtype_bits(dtype) / 8;
    const double real = gcost_as_real(value);
    const float single = (float)real;
    uint64_t bits[2] = {0};
    if (dtype == GCOST_FLOAT64 || dtype == GCOST_COMPLEX128)
        memcpy(bits, &real, sizeof real);
    else if (dtype == GCOST_FLOAT32 || dtype == GCOST_BFLOAT16 || dtype == GCOST_COMPLEX64)
        memcpy(bits, &single, sizeof single);
    else if (dtype == GCOST_FLOAT16 || dtype == GCOST_COMPLEX32)
        bits[0] = half_bits(single);
    else
        bits[0] = (uint64_t)gcost_as_dim(value).size;
    bits[0] >>= dtype == GCOST_BFLOAT16 ? 16 : 0;
    memcpy((char *)data + index * width, bits, width);
}

/* A linear congruential generator, with the constants of Numerical Recipes. */
static uint32_t next_random(uint32_t state)
{
    return state * 1664525U + 1013904223U;
}

/* Fibonacci hashing, so that neighbouring seeds start far apart. */
static uint32_t first_state(uint32_t seed)
{
    return (seed + 1) * 0x9e3779b9U;
}

/* Reals are `scale` times a number from 0.25 to 1, of either sign unless `positive`. */
static void fill_random(unsigned char *data, size_t bytes, gcost_dtype dtype, double scale,
                        bool positive, uint32_t seed)
{
    const bool narrow = gcost_dtype_bits(dtype) <= 8;
    const size_t width = narrow ? 1 : (size_t)gcost_dtype_bits(dtype) / 8;
    uint32_t state = first_state(seed);
    size_t filled = 0;
    for (size_t i = 0; i < PATTERN_ELEMENTS && filled + width <= bytes; i++, filled += width) {
        state = next_random(state);
        const double magnitude = scale * (0.25 + 0.75 * (state >> 8 & 0xffff) / 0xffff);
        if (narrow) /* the mask keeps any 8-bit float small and finite */
            data[i] = state >> 24 & (gcost_dtype_is_float(dtype) ? 0x37 : 0xff);
        else
            gcost_put_element(data, dtype, i,
                              gcost_real(positive || state >> 31 ? magnitude : -magnitude));
    }
    for (; filled && filled < bytes; filled *= 2)
        memcpy(data + filled, data, filled < bytes - filled ? filled : bytes - filled);
}

static bool takes_random_values(gcost_dtype dtype)
{
    return dtype != GCOST_BOOL && (!gcost_dtype_is_integer(dtype) || gcost_dtype_bits(dtype) <= 8);
}

/* Zeros and ones: distinct, as packed weights must be, and valid in any table of two rows. */
static void fill_bits(void *data, size_t bytes, gcost_dtype dtype, uint32_t seed)
{
    const size_t count = bytes / ((size_t)gcost_dtype_bits(dtype) / 8);
    uint32_t state = first_state(seed);
    for (size_t i = 0; i < count; i++) {
        state = next_random(state);
        gcost_put_element(data, dtype, i, gcost_integer(state >> 31));
    }
}

/* A vector may be a variance or a quantization scale, so it is positive. A vector of int8 is the
 * zero points of symmetric weights, and other wide integers may be indices. Anything else keeps the
 * variance of what it is applied to. Scalars ignore the seed, since a runtime fuses a quantization
 * with its inverse only if their scales are equal. */
void gcost_fill_weight(void *data, size_t bytes, gcost_dtype dtype, const gcost_shape *shape,
                       uint32_t seed)
{
    const bool is_vector = shape->rank < 2;
    const bool may_be_packed =
        !is_vector && gcost_dtype_is_integer(dtype) && gcost_dtype_bits(dtype) <= 32;
    double fan_in = (double)gcost_shape_product(shape, 1, shape->rank).size;
    if (shape->rank == 2) /* either way round */
        fan_in = fmax(fan_in, (double)shape->dim[0].size);
    if (is_vector && dtype == GCOST_UINT8 && gcost_shape_elements(shape).size <= MOST_CHANNELS)
        memset(data, 128, bytes); /* zero points, which QLinearConv needs to be equal */
    else if (takes_random_values(dtype) && !(is_vector && dtype == GCOST_INT8))
        fill_random(data, bytes, dtype, is_vector ? 0.5 : 1.5 / sqrt(fmax(fan_in, 1)), is_vector,
                    gcost_dim_is(gcost_shape_elements(shape), 1) ? 0 : seed);
    else if (may_be_packed && dtype != GCOST_BOOL)
        fill_bits(data, bytes, dtype, seed);
    else
        memset(data, dtype == GCOST_BOOL, bytes);
}

/* What a tensor is a view or a conversion of. */
static const gcost_tensor *source_of(gcost_tensor *tensor)
{
    const gcost_node *maker = gcost_storage_of(tensor)->producer;
    const bool converts = maker && maker->in_count && maker->in[0] &&
                          (strcmp(maker->call->op->label, "Cast") == 0 ||
                           strcmp(maker->call->op->label, "aten::to") == 0);
    return converts ? source_of(maker->in[0]) : gcost_storage_of(tensor);
}

/* How many values are valid as the input's, along any axis of each table that it indexes. 0 if it
 * indexes none. */
static int64_t index_range(const gcost_graph *graph, const gcost_tensor *input)
{
    int64_t range = 0;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const gcost_node *node = graph->nodes.at[i];
        if (!node->work_count || node->work[0].kind != GCOST_WORK_GATHER || node->in_count < 2 ||
            !node->in[0] || !node->in[1] || source_of(node->in[1]) != input)
            continue;
        const gcost_shape *table = node->in[0]->shape;
        range = range ? range : table->rank > 0 ? MOST_INDICES : 1;
        for (int axis = 0; axis < table->rank; axis++) {
            const gcost_dim rows = table->dim[axis];
            range = !gcost_is_exact(rows) || rows.size < 1 ? 1
                    : rows.size < range                    ? rows.size
                                                           : range;
        }
    }
    return range;
}

/* Integers are 1, which as a mask keeps everything. Indices differ: equal tokens would all be
 * routed to the same experts, and read one row of a table. */
void gcost_fill_input(void *data, const gcost_graph *graph, const gcost_tensor *input)
{
    const gcost_dtype dtype = input->dtype;
    const int64_t count = gcost_shape_elements(input->shape).size;
    const bool given = gcost_scalar_is_exact(gcost_value_at(input, 0));
    if (!given && takes_random_values(dtype)) {
        fill_random(data, (size_t)gcost_dtype_bytes(dtype, gcost_exact(count)).size, dtype, 1, true,
                    (uint32_t)count);
        return;
    }
    const int64_t range = dtype == GCOST_BOOL ? 0 : index_range(graph, input);
    uint32_t state = first_state((uint32_t)count);
    for (int64_t i = 0; i < count; i++) {
        state = next_random(state);
        const gcost_scalar usual = gcost_integer(range ? (int64_t)(state >> 8) % range : 1);
        gcost_put_element(data, dtype, (size_t)i, given ? gcost_value_at(input, i) : usual);
    }
}

gcost_status gcost_check_input(const gcost_tensor *input, gcost_error *err)
{
    if (input->kind != GCOST_TENSOR && input->kind != GCOST_NUMBER)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "input '%s' is not a tensor, so no stand-in can be made for it",
                          input->name);
    if (!input->dtype)
        return gcost_fail(err, GCOST_BAD_OPTION, "give the type of input '%s' with --dtype",
                          input->name);
    if (gcost_shape_open_axes(input->shape) != 0)
        return gcost_fail(err, GCOST_BAD_OPTION, "give the shape of input '%s' with --shape",
                          input->name);
    return GCOST_OK;
}
