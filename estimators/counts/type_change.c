#include "estimators/counts/type_change.h"

#include <math.h>

/* Biases and norms that stay wide are less than this share of a quantized model. */
#define LEAST_SHARE 0.05

/* False if it has no parameters. */
static bool find_shares(const gcost_graph *graph, double shares[GCOST_DTYPE_COUNT])
{
    double total = 0;
    for (size_t i = 0; i < graph->weights.count; i++) {
        const gcost_weight *weight = &graph->weights.at[i];
        if (weight->kind != GCOST_PARAMETER || !weight->dtype || !gcost_is_known(weight->elements))
            continue;
        shares[weight->dtype] += (double)weight->elements.size;
        total += (double)weight->elements.size;
    }
    for (int i = 0; total > 0 && i < GCOST_DTYPE_COUNT; i++)
        shares[i] /= total;
    return total > 0;
}

static const char *shares_text(const double *shares, gcost_arena *arena)
{
    const char *text = "";
    for (int i = 0; i < GCOST_DTYPE_COUNT; i++) {
        if (shares[i] > 1 - LEAST_SHARE)
            return gcost_dtype_name((gcost_dtype)i);
        if (shares[i] >= 0.01)
            text = gcost_arena_printf(arena, "%s%s%ld%% %s", text, *text ? " and " : "",
                                      lround(100 * shares[i]), gcost_dtype_name((gcost_dtype)i));
    }
    return text;
}

gcost_type_change gcost_type_change_of(const gcost_graph *old, const gcost_graph *new,
                                       gcost_arena *arena)
{
    double before[GCOST_DTYPE_COUNT] = {0}, after[GCOST_DTYPE_COUNT] = {0};
    const bool both = find_shares(old, before) && find_shares(new, after);
    for (int i = 0; both && i < GCOST_DTYPE_COUNT; i++)
        if (fabs(after[i] - before[i]) > LEAST_SHARE)
            return (gcost_type_change){shares_text(before, arena), shares_text(after, arena)};
    return (gcost_type_change){0};
}
