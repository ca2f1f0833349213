#include "estimators/latency/runs.h"

/* A bit for each operand that is broadcast along the result's axis, counted from the last. */
static unsigned broadcast_along(const gcost_node *node, int from_end)
{
    enum { MOST_OPERANDS = 8 };
    unsigned pattern = 0;
    for (size_t i = 0; i < node->reads.count && i < MOST_OPERANDS; i++) {
        const gcost_shape *shape = node->reads.at[i]->shape;
        if (from_end > shape->rank || gcost_dim_is(gcost_dim_at(shape, -from_end), 1))
            pattern |= 1U << i;
    }
    return pattern;
}

/* Trailing axes merge into one run while the same operands are broadcast along them. */
static double run_length(const gcost_node *node, bool merges)
{
    const gcost_tensor *result = node->out[0];
    const gcost_shape *out = (result->item_count ? result->items[0] : result)->shape;
    double length = 1;
    unsigned first = 0;
    for (int from_end = 1; from_end <= out->rank; from_end++) {
        const double size = gcost_size_of(gcost_dim_at(out, -from_end));
        if (size <= 1)
            continue;
        if (length > 1 && (!merges || broadcast_along(node, from_end) != first))
            break;
        first = broadcast_along(node, from_end);
        length *= size;
    }
    return length;
}

double gcost_run_count(const gcost_kernel *kernel)
{
    if (kernel->access != GCOST_ACCESS_STRIDED || !kernel->nodes.count)
        return 0;
    return kernel->elements / run_length(kernel->nodes.at[0], kernel->kind != GCOST_KERNEL_COPY);
}
