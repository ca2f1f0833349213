#include "estimators/plan/layers.h"

#include <math.h>

/* Experts' popularity is taken to follow a gamma distribution of this shape. The coefficient
 * `expert_spread` moves a prediction from there towards uniform routing. */
static const double popularity_shape = 0.5;

/* The mean number of later tokens that go to an expert which the first token did not choose. */
static double later_visits(const gcost_matmul *product)
{
    const double top_k = (double)product->top_k, others = (double)product->experts - top_k;
    return others > 0 ? fmax(gcost_size_of(product->m) - top_k, 0) / (double)product->experts : 0;
}

static double reached(const gcost_matmul *product, double missed_share)
{
    return (double)product->experts - (double)(product->experts - product->top_k) * missed_share;
}

double gcost_experts_reached(const gcost_matmul *product)
{
    return reached(product, pow(1 + later_visits(product) / popularity_shape, -popularity_shape));
}

double gcost_experts_reached_evenly(const gcost_matmul *product)
{
    return reached(product, exp(-later_visits(product)));
}

/* Query i of q sees the keys up to its own, and of those a window. */
static double visible_share(const gcost_work *work)
{
    const double queries = gcost_size_of(work->attention.queries);
    const double keys = gcost_size_of(work->attention.keys), past = keys - queries;
    if (!(work->traits & GCOST_CAUSAL) || past < 0 || queries < 1)
        return 1;
    const double most = work->attention.window ? fmin((double)work->attention.window, keys) : keys;
    const double growing = fmax(most - past, 0);
    return (growing * (past + (growing + 1) / 2) + (queries - growing) * most) / (queries * keys);
}

void gcost_page_attention(gcost_kernel *kernel)
{
    kernel->paged = true;
    kernel->macs *= visible_share(kernel->work);
    kernel->other_flops *= visible_share(kernel->work);
}

void gcost_trim_layer_kernel(const gcost_planner *planner, gcost_kernel *kernel)
{
    const gcost_work *work = kernel->work;
    if (kernel->kind == GCOST_KERNEL_MATMUL && work->traits & GCOST_GROUPED && work->matmul.experts)
        kernel->weight_bytes *=
            gcost_experts_reached(&work->matmul) /
            fmax(1, fmin(gcost_size_of(work->matmul.m), (double)work->matmul.experts));
    if (kernel->kind == GCOST_KERNEL_ATTENTION && gcost_plans_with(planner, GCOST_PAGES_CACHE))
        gcost_page_attention(kernel);
}
