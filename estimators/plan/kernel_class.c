/* Which class of kernel does a work record. */
#include "estimators/plan/plan.h"

gcost_kernel_class gcost_kernel_class_of(const gcost_work *work)
{
    if (work->traits & GCOST_SEQUENTIAL)
        return GCOST_KERNEL_SEQUENTIAL;
    switch (work->kind) {
    case GCOST_WORK_MATMUL:
        return gcost_size_of(work->matmul.batch) > 1 ? GCOST_KERNEL_BATCHED_MATMUL
                                                     : GCOST_KERNEL_MATMUL;
    case GCOST_WORK_CONV:
        if (work->window->groups > 1)
            return work->window->groups == work->window->in_channels.size
                       ? GCOST_KERNEL_DEPTHWISE_CONV
                       : GCOST_KERNEL_GROUPED_CONV;
        return gcost_dim_is(gcost_window_taps(work->window), 1) ? GCOST_KERNEL_POINTWISE_CONV
                                                                : GCOST_KERNEL_CONV;
    case GCOST_WORK_ATTENTION:
        return GCOST_KERNEL_ATTENTION;
    case GCOST_WORK_RECURRENT:
        return GCOST_KERNEL_RECURRENT;
    case GCOST_WORK_NORM:
        return work->traits & GCOST_SOFTMAX      ? GCOST_KERNEL_SOFTMAX
               : work->traits & GCOST_GROUP_NORM ? GCOST_KERNEL_GROUP_NORM
                                                 : GCOST_KERNEL_LAYER_NORM;
    case GCOST_WORK_REDUCE:
        return GCOST_KERNEL_REDUCE;
    case GCOST_WORK_POOL:
        return gcost_dim_is(gcost_window_outputs(work->window), 1) ? GCOST_KERNEL_REDUCE
                                                                   : GCOST_KERNEL_POOL;
    case GCOST_WORK_ELEMENTWISE:
        return work->traits & GCOST_AFFINE ? GCOST_KERNEL_BATCH_NORM : GCOST_KERNEL_ELEMENTWISE;
    case GCOST_WORK_GATHER:
        return GCOST_KERNEL_GATHER;
    default:
        return work->traits & GCOST_CONCAT ? GCOST_KERNEL_CONCAT : GCOST_KERNEL_COPY;
    }
}
