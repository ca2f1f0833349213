/* New tensors: filled, ranges, random, or made from Python's numbers. */
#include "ops/aten/arguments.h"
#include "ops/aten/elementwise.h"
#include "ops/aten/layout.h"
#include "ops/aten/promotion.h"
#include "ops/records.h"
#include "ops/values.h"

/* What a new tensor holds. GIVEN is the argument after the size, or after the model tensor. */
enum { UNSET, ZEROS, ONES, GIVEN };

static gcost_dtype chosen_dtype(const gcost_node *node, gcost_dtype fallback)
{
    return gcost_dtype_argument(node, GCOST_KEYWORD, "dtype", fallback);
}

static gcost_status fill(gcost_node *node, int value_position)
{
    gcost_tensor *out = node->out[0];
    const int content = node->rules->variant;
    gcost_scalar value = gcost_integer(content == ONES);
    if (content == GIVEN)
        value = gcost_scalar_argument(node, value_position, "fill_value", (gcost_scalar){0});
    if (content != UNSET)
        gcost_fill_values(node, out, gcost_scalar_cast(value, out->dtype));
    return GCOST_OK;
}

static gcost_status sized(gcost_node *node, int position, gcost_dtype dtype)
{
    const gcost_ints sizes = gcost_ints_argument(node, position, "size");
    const gcost_shape shape = gcost_ints_shape(&sizes);
    gcost_set_type(node->out[0], chosen_dtype(node, dtype), &shape);
    return fill(node, position + 1);
}

static gcost_status sized_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_tensor *value = gcost_argument(node, 1, "fill_value");
    return sized(node, 0,
                 node->rules->variant == GIVEN ? gcost_result_type(&value, 1) : GCOST_FLOAT32);
}

static gcost_status new_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    return sized(node, 1, node->in[0]->dtype);
}

static gcost_status like_shape(gcost_node *node, gcost_error *err)
{
    gcost_tensor *out = node->out[0];
    GCOST_TRY(gcost_like_input(node, err));
    out->dtype = chosen_dtype(node, out->dtype);
    const gcost_dim format = gcost_size_argument(node, GCOST_KEYWORD, "memory_format", -1);
    if (gcost_dim_is(format, GCOST_CONTIGUOUS_FORMAT) ||
        gcost_dim_is(format, GCOST_CHANNELS_LAST_FORMAT))
        gcost_set_format(node, out, (gcost_memory_format)format.size);
    return fill(node, 1);
}

static gcost_status scalar_tensor_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_set_type(node->out[0], chosen_dtype(node, GCOST_FLOAT32), &(gcost_shape){0});
    return fill(node, 0);
}

static gcost_status number_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_set_type(node->out[0], node->in[0]->dtype, &(gcost_shape){0});
    return fill(node, 0);
}

/* Stores the numbers of a nested list in row-major order, from position *next. */
static void flatten_numbers(const gcost_tensor *data, int depth, gcost_dtype dtype,
                            gcost_scalar *values, int64_t count, int64_t *next)
{
    if (data->kind != GCOST_SEQUENCE || depth == 0) {
        values[(*next)++] = gcost_scalar_cast(gcost_value_at(data, 0), dtype);
        return;
    }
    for (size_t i = 0; i < data->item_count && *next < count; i++)
        flatten_numbers(data->items[i], depth - 1, dtype, values, count, next);
}

/* torch.tensor() of a number or of nested lists. */
static gcost_status literal_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_tensor *out = node->out[0], *first = node->in[0];
    gcost_shape shape = {0};
    while (gcost_is_kind(first, GCOST_SEQUENCE)) {
        gcost_shape_append(&shape, first->length);
        first = first->item_count ? first->items[0] : NULL;
    }
    if (gcost_is_kind(first, GCOST_TENSOR))
        gcost_shape_append_axes(&shape, first->shape, 0, first->shape->rank);
    gcost_set_type(out, chosen_dtype(node, first ? gcost_result_type(&first, 1) : GCOST_FLOAT32),
                   &shape);
    int64_t count = 0, next = 0;
    gcost_scalar *values =
        first && first->shape->rank == 0 ? gcost_new_values(node, out, &count) : NULL;
    if (values && count)
        flatten_numbers(node->in[0], shape.rank, out->dtype, values, count, &next);
    return GCOST_OK;
}

/* arange(end), arange(start, end) or arange(start, end, step). */
static gcost_status arange_shape(gcost_node *node, gcost_error *err)
{
    gcost_tensor *given[] = {node->in[0], gcost_argument(node, 1, "end"),
                             gcost_argument(node, 2, "step")};
    const gcost_scalar start = given[1] ? gcost_value_at(given[0], 0) : gcost_integer(0);
    const gcost_scalar end = gcost_value_at(given[given[1] != NULL], 0);
    const gcost_scalar step = gcost_scalar_argument(node, 2, "step", gcost_integer(1));
    if (gcost_scalar_is_exact(step) && gcost_as_real(step) == 0)
        return gcost_bad_model(err, "the step must not be zero");
    const gcost_dtype dtype = chosen_dtype(node, gcost_result_type(given, GCOST_COUNT_OF(given)));
    gcost_set_type(node->out[0], dtype, &GCOST_SHAPE(gcost_range_length(start, end, step)));
    gcost_ramp_values(node, node->out[0], gcost_scalar_cast(start, dtype),
                      gcost_scalar_cast(step, dtype));
    return GCOST_OK;
}

/* A vector whose length is the argument at the row's variant. */
static gcost_status vector_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_dtype dtype = node->rules->flags & GCOST_RANDOM ? GCOST_INT64 : GCOST_FLOAT32;
    gcost_set_type(node->out[0], chosen_dtype(node, dtype),
                   &GCOST_SHAPE(gcost_size_argument(node, node->rules->variant, "steps", 0)));
    return GCOST_OK;
}

static gcost_status eye_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_dim rows = gcost_size_argument(node, 0, "n", 0);
    const gcost_dim columns =
        gcost_argument(node, 1, "m") ? gcost_size_argument(node, 1, "m", 0) : rows;
    gcost_set_type(node->out[0], chosen_dtype(node, GCOST_FLOAT32), &GCOST_SHAPE(rows, columns));
    return GCOST_OK;
}

enum { LOWER, UPPER };

/* The positions in a matrix of `rows` and `columns` whose column less their row is `most` or less:
 * a triangle that starts at the bottom left, less the two that stick out of the matrix. */
static gcost_dim positions_below(gcost_dim rows, gcost_dim columns, gcost_dim most)
{
    const gcost_dim side = gcost_add(rows, most);
    const gcost_dim sides[] = {side, gcost_sub(side, rows), gcost_sub(side, columns),
                               gcost_sub(gcost_sub(side, rows), columns)};
    gcost_dim count = gcost_exact(0);
    for (size_t i = 0; i < GCOST_COUNT_OF(sides); i++) {
        const gcost_dim n = gcost_max(sides[i], gcost_exact(0));
        count =
            (i % 3 ? gcost_sub : gcost_add)(count, gcost_over(gcost_mul(n, gcost_plus(n, 1)), 2));
    }
    return count;
}

/* The upper triangle of a matrix is the lower one of its transpose. */
static gcost_status triangle_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const bool upper = node->rules->variant == UPPER;
    const gcost_dim sizes[] = {gcost_size_argument(node, 0, "row", 0),
                               gcost_size_argument(node, 1, "col", 0)};
    const gcost_dim offset = gcost_times(gcost_size_argument(node, 2, "offset", 0), upper ? -1 : 1);
    const bool exact =
        gcost_is_exact(sizes[0]) && gcost_is_exact(sizes[1]) && gcost_is_exact(offset);
    const gcost_dim count = exact ? positions_below(sizes[upper], sizes[!upper], offset)
                                  : gcost_at_most(gcost_mul(sizes[0], sizes[1]));
    gcost_set_type(node->out[0], chosen_dtype(node, GCOST_INT64),
                   &GCOST_SHAPE(gcost_exact(2), count));
    return GCOST_OK;
}

/* The size follows one or two limits. */
static gcost_status randint_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    return sized(node, node->in[1]->kind == GCOST_SEQUENCE ? 1 : 2, GCOST_INT64);
}

/* In place, from tensors of means and deviations, or from two numbers and a size. */
static gcost_status normal_shape(gcost_node *node, gcost_error *err)
{
    if (gcost_is_kind(gcost_argument(node, 2, "size"), GCOST_SEQUENCE))
        return sized(node, 2, GCOST_FLOAT32);
    return gcost_broadcast_operands(node, gcost_result_type(node->in, node->in_count), err);
}

static gcost_status multinomial_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 1, 2, "the input", err));
    gcost_tensor *out = node->out[0];
    gcost_set_type(out, GCOST_INT64, node->in[0]->shape);
    gcost_edit_shape(out)->dim[out->shape->rank - 1] =
        gcost_size_argument(node, 1, "num_samples", 1);
    return GCOST_OK;
}

static void fill_work(gcost_node *node)
{
    if (!gcost_is_size_arithmetic(node))
        gcost_add_work(node, GCOST_WORK_ELEMENTWISE)->read = gcost_exact(0);
}

#define EMPTY(op, rule, uses)                                                                      \
    {                                                                                              \
        op, .inputs = {1}, .shape = (rule), .roles = (uses)                                        \
    }
#define FILLED(op, rule, uses, content)                                                            \
    {                                                                                              \
        op, .inputs = {1}, .shape = (rule), .work = fill_work, .roles = (uses),                    \
            .variant = (content)                                                                   \
    }
#define RANDOM(op, arity, rule, uses)                                                              \
    {                                                                                              \
        op, .inputs = {arity}, .shape = (rule), .work = gcost_elementwise_work, .roles = (uses),   \
            .flags = GCOST_RANDOM, .flops = 1                                                      \
    }

const gcost_op gcost_aten_create_ops[] = {
    EMPTY("empty", sized_shape, "c"),
    EMPTY("empty_strided", sized_shape, "c"),
    EMPTY("empty_permuted", sized_shape, "c"),
    EMPTY("new_empty", new_shape, "sc"),
    EMPTY("new_empty_strided", new_shape, "sc"),
    EMPTY("empty_like", like_shape, "s"),
    EMPTY("resize_", new_shape, "sc"),
    FILLED("zeros", sized_shape, "c", ZEROS),
    FILLED("ones", sized_shape, "c", ONES),
    FILLED("full", sized_shape, "cd", GIVEN),
    FILLED("new_zeros", new_shape, "sc", ZEROS),
    FILLED("new_ones", new_shape, "sc", ONES),
    FILLED("new_full", new_shape, "scd", GIVEN),
    FILLED("zeros_like", like_shape, "s", ZEROS),
    FILLED("ones_like", like_shape, "s", ONES),
    FILLED("full_like", like_shape, "sd", GIVEN),
    FILLED("scalar_tensor", scalar_tensor_shape, "d", GIVEN),

    FILLED("tensor", literal_shape, "d", UNSET),
    FILLED("as_tensor", literal_shape, "d", UNSET),
    FILLED("arange", arange_shape, "c", UNSET),
    FILLED("eye", eye_shape, "c", UNSET),
    FILLED("linspace", vector_shape, "ddc", 2),
    FILLED("logspace", vector_shape, "ddc", 2),
    FILLED("hann_window", vector_shape, "c", 0),
    FILLED("hamming_window", vector_shape, "c", 0),
    FILLED("blackman_window", vector_shape, "c", 0),
    FILLED("bartlett_window", vector_shape, "c", 0),
    FILLED("kaiser_window", vector_shape, "c", 0),
    FILLED("fft_fftfreq", vector_shape, "c", 0),
    FILLED("tril_indices", triangle_shape, "c", LOWER),
    FILLED("triu_indices", triangle_shape, "c", UPPER),
    RANDOM("rand", 1, sized_shape, "c"),
    RANDOM("randn", 1, sized_shape, "c"),
    RANDOM("randint", 2, randint_shape, "c"),
    RANDOM("randperm", 1, vector_shape, "c"),
    RANDOM("rand_like", 1, like_shape, "s"),
    RANDOM("randn_like", 1, like_shape, "s"),
    RANDOM("randint_like", 1, like_shape, "s"),
    RANDOM("uniform", 1, like_shape, "s"),
    RANDOM("exponential", 1, like_shape, "s"),
    RANDOM("cauchy", 1, like_shape, "s"),
    RANDOM("geometric", 1, like_shape, "s"),
    RANDOM("log_normal", 1, like_shape, "s"),
    RANDOM("random", 1, like_shape, "s"),
    RANDOM("normal_functional", 1, like_shape, "s"),
    RANDOM("normal", 1, normal_shape, "d"),
    RANDOM("bernoulli", 1, like_shape, "d"),
    RANDOM("poisson", 1, like_shape, "d"),
    RANDOM("multinomial", 2, multinomial_shape, "dc"),
    {0},
};

const gcost_op gcost_prim_create_ops[] = {
    {"NumToTensor", .inputs = {1}, .shape = number_shape, .variant = GIVEN},
    {0},
};
