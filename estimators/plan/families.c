#include "estimators/plan/families.h"

#include <string.h>

/* Shapes and work records are interned, so equal ones mostly have one address. A likeness that is
 * missed costs only time. */
static bool have_like_operands(const gcost_node *a, const gcost_node *b)
{
    bool alike = a->reads.count == b->reads.count && a->out[0]->shape == b->out[0]->shape;
    for (size_t i = 0; alike && i < a->reads.count; i++)
        alike = a->reads.at[i]->shape == b->reads.at[i]->shape &&
                a->reads.at[i]->dtype == b->reads.at[i]->dtype;
    return alike;
}

static bool are_alike(const gcost_kernel *a, const gcost_kernel *b)
{
    return a->work == b->work && memcmp(a, b, offsetof(gcost_kernel, nodes)) == 0 &&
           have_like_operands(a->nodes.at[0], b->nodes.at[0]);
}

void gcost_find_families(gcost_plan *plan)
{
    const gcost_kernel *firsts[GCOST_MAX_FAMILIES];
    uint32_t count = 0;
    for (size_t i = 0; i < plan->kernels.count; i++) {
        gcost_kernel *kernel = &plan->kernels.at[i];
        if (!kernel->nodes.count)
            continue;
        uint32_t found = 0;
        while (found < count && !are_alike(firsts[found], kernel))
            found++;
        if (found == count && count < GCOST_MAX_FAMILIES)
            firsts[count++] = kernel;
        kernel->family = found < count ? found + 1 : 0;
    }
}
