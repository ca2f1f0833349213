/* The classes of kernel that the latency model tells apart, and its coefficients by name. */
#ifndef GCOST_HWDB_COEFFICIENTS_H
#define GCOST_HWDB_COEFFICIENTS_H

/* A fused kernel takes the first of its members' classes. */
typedef enum {
    GCOST_KERNEL_MATMUL,
    GCOST_KERNEL_BATCHED_MATMUL,
    GCOST_KERNEL_CONV,
    GCOST_KERNEL_POINTWISE_CONV,
    GCOST_KERNEL_GROUPED_CONV,
    GCOST_KERNEL_DEPTHWISE_CONV,
    GCOST_KERNEL_ATTENTION,
    GCOST_KERNEL_RECURRENT,
    GCOST_KERNEL_LAYER_NORM,
    GCOST_KERNEL_GROUP_NORM,
    GCOST_KERNEL_SOFTMAX,
    GCOST_KERNEL_POOL,
    GCOST_KERNEL_REDUCE,
    GCOST_KERNEL_GATHER,
    GCOST_KERNEL_CONCAT,
    GCOST_KERNEL_BATCH_NORM,
    GCOST_KERNEL_ELEMENTWISE,
    GCOST_KERNEL_COPY,
    GCOST_KERNEL_SEQUENTIAL,
    GCOST_KERNEL_CLASS_COUNT
} gcost_kernel_class;
extern const char *const gcost_kernel_class_names[]; /* ends with NULL */

typedef enum {
#define COEFFICIENT(id, name, gpu, cpu, freedom) GCOST_C_##id,
#include "hwdb/coefficients.def"
#undef COEFFICIENT
    GCOST_COEFFICIENT_COUNT
} gcost_coefficient;
extern const char *const gcost_coefficient_names[]; /* ends with NULL */

/* Natural logarithms, so {0} multiplies nothing. */
typedef struct {
    double log[GCOST_COEFFICIENT_COUNT];
} gcost_coefficients;

#endif
