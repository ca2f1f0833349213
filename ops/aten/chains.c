/* Operators that PyTorch runs as several matrix products, or as one with work around it. */
#include "ops/aten/arguments.h"
#include "ops/geometry.h"
#include "ops/records.h"

#include <math.h>

enum { MOST_FACTORS = 64 };

/* Factor i is sides[i] by sides[i + 1]. */
typedef struct {
    size_t count;
    gcost_dim sides[MOST_FACTORS + 1];
} chain;

/* The first factor may be a vector, which is a row, and the last one, which is a column. */
static gcost_status chain_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *factors = node->in[0];
    GCOST_TRY(gcost_need_tensors(factors, err));
    if (!gcost_is_whole_list(factors) || !factors->item_count || factors->item_count > MOST_FACTORS)
        return GCOST_NO_VALUE;
    chain c = {factors->item_count};
    gcost_shape shape = {0};
    for (size_t i = 0; i < c.count; i++) {
        const gcost_tensor *factor = factors->items[i];
        const bool first = i == 0, last = i + 1 == c.count, vector = factor->shape->rank == 1;
        GCOST_TRY(gcost_need_rank(factor, first || last ? 1 : 2, 2, "a factor", err));
        const gcost_dim rows = vector && first ? gcost_exact(1) : factor->shape->dim[0];
        if (!first)
            GCOST_TRY(gcost_need_equal(c.sides[i], rows, "inner sizes", err));
        c.sides[i] = gcost_surer(c.sides[i], rows);
        c.sides[i + 1] = vector && !first ? gcost_exact(1) : gcost_dim_at(factor->shape, -1);
        if (first && !vector)
            gcost_shape_append(&shape, rows);
        if (last && !vector)
            gcost_shape_append(&shape, c.sides[i + 1]);
    }
    gcost_set_type(node->out[0], factors->items[0]->dtype, &shape);
    return gcost_keep_geometry(node, &c, sizeof c, err);
}

/* Factors i to j are best multiplied as those up to after[i][j] by the rest. */
typedef struct {
    unsigned char after[MOST_FACTORS][MOST_FACTORS];
} order;

/* The textbook dynamic program, which PyTorch uses too. */
static void find_order(const chain *c, order *best)
{
    double macs[MOST_FACTORS][MOST_FACTORS];
    for (size_t i = c->count; i-- > 0;) {
        macs[i][i] = 0;
        for (size_t j = i + 1; j < c->count; j++) {
            macs[i][j] = INFINITY;
            for (size_t k = i; k < j; k++) {
                const double total = macs[i][k] + macs[k + 1][j] +
                                     (double)c->sides[i].size * (double)c->sides[k + 1].size *
                                         (double)c->sides[j + 1].size;
                if (total < macs[i][j]) {
                    macs[i][j] = total;
                    best->after[i][j] = (unsigned char)k;
                }
            }
        }
    }
}

static void add_products(gcost_node *node, const order *best, size_t first, size_t last)
{
    if (first == last)
        return;
    const gcost_dim *sides = ((const chain *)node->geometry)->sides;
    const size_t split = best->after[first][last];
    add_products(node, best, first, split);
    add_products(node, best, split + 1, last);
    gcost_add_matmul(
        node, (gcost_matmul){gcost_exact(1), sides[first], sides[last + 1], sides[split + 1]});
    gcost_tensor *const *factors = node->in[0]->items;
    gcost_read_whole(node, split == first ? factors[first] : NULL);
    gcost_read_whole(node, split + 1 == last ? factors[last] : NULL);
}

static void chain_work(gcost_node *node)
{
    const chain *c = node->geometry;
    order best = {0};
    find_order(c, &best);
    add_products(node, &best, 0, c->count - 1);
    if (c->count == 1)
        gcost_copy_work(node);
}

static gcost_status power_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    int64_t power = 0;
    GCOST_TRY(gcost_need_rank(node->in[0], 2, GCOST_MAX_RANK, "the matrix", err));
    GCOST_TRY(
        gcost_need_equal(gcost_dim_at(in, -2), gcost_dim_at(in, -1), "the matrix's sides", err));
    GCOST_TRY(gcost_setting(node, 1, "n", 1, &power, err));
    GCOST_TRY(gcost_same_shape(node, err));
    return gcost_keep_geometry(node, &power, sizeof power, err);
}

/* Repeated squaring: a product for each bit after the first, and another if it is set. A negative
 * power inverts the matrix first. */
static void power_work(gcost_node *node)
{
    const gcost_shape *in = node->in[0]->shape;
    const int64_t power = *(const int64_t *)node->geometry;
    const gcost_dim side = gcost_dim_at(in, -1);
    const gcost_matmul product = {gcost_shape_product(in, 0, in->rank - 2), side, side, side};
    if (power < 0)
        gcost_add_reduce(node, (gcost_rows){gcost_elements(node->in[0]), side, gcost_exact(1)}, 2)
            ->traits |= GCOST_SEQUENTIAL;
    else if (power < 2)
        gcost_copy_work(node);
    for (uint64_t bits = power < 0 ? -(uint64_t)power : (uint64_t)power; bits > 1; bits >>= 1)
        for (uint64_t i = 0; i <= (bits & 1); i++)
            gcost_add_matmul(node, product);
}

/* Rows are variables and columns observations. One variable gives a scalar. */
static gcost_status covariance_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *in = node->in[0];
    GCOST_TRY(gcost_need_rank(in, 0, 2, "the input", err));
    const gcost_dim one = gcost_exact(1),
                    variables = in->shape->rank == 2 ? in->shape->dim[0] : one;
    const gcost_matmul product = {one, variables, variables,
                                  in->shape->rank ? gcost_dim_at(in->shape, -1) : one};
    const gcost_shape shape =
        gcost_dim_is(variables, 1) ? (gcost_shape){0} : GCOST_SHAPE(variables, variables);
    gcost_set_type(node->out[0], gcost_dtype_is_integer(in->dtype) ? GCOST_FLOAT32 : in->dtype,
                   &shape);
    return gcost_keep_geometry(node, &product, sizeof product, err);
}

/* The means are found and taken off; then come the row's `flops` for each result. */
static void covariance_work(gcost_node *node)
{
    gcost_add_map(node, gcost_elements(node->in[0]), 1, 2, 0);
    gcost_work *work = gcost_add_matmul(node, *(const gcost_matmul *)node->geometry);
    work->other_flops = gcost_times(work->written, node->rules->flops);
}

/* addr(input, column, row): an outer product, which sums over nothing. */
static gcost_status outer_sum_shape(gcost_node *node, gcost_error *err)
{
    gcost_set_type(node->out[0], node->in[0]->dtype,
                   &GCOST_SHAPE(gcost_elements(node->in[1]), gcost_elements(node->in[2])));
    return gcost_broadcast(gcost_edit_shape(node->out[0]), node->in[0]->shape, err);
}

#define PRODUCTS(op, rule, cost, uses, count)                                                      \
    {                                                                                              \
        op, .inputs = {1}, .shape = (rule), .work = (cost), .roles = (uses),                       \
            .flags = GCOST_CONTRACTS, .flops = (count)                                             \
    }

const gcost_op gcost_aten_chain_ops[] = {
    PRODUCTS("linalg_multi_dot", chain_shape, chain_work, "D", 0),
    PRODUCTS("chain_matmul", chain_shape, chain_work, "D", 0),
    PRODUCTS("matrix_power", power_shape, power_work, "dc", 0),
    PRODUCTS("linalg_matrix_power", power_shape, power_work, "dc", 0),
    PRODUCTS("cov", covariance_shape, covariance_work, "d", 1),
    PRODUCTS("corrcoef", covariance_shape, covariance_work, "d", 4),
    {"addr", .inputs = {3}, .shape = outer_sum_shape, .work = gcost_elementwise_work, .flops = 2},
    {0},
};
