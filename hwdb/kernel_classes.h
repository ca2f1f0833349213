/* The classes of kernel, and what the planner may do with each. The rows are in the .def file. */
#ifndef GCOST_HWDB_KERNEL_CLASSES_H
#define GCOST_HWDB_KERNEL_CLASSES_H

#include <stdbool.h>

typedef enum {
#define KERNEL_CLASS(id, ...) GCOST_KERNEL_##id,
#include "hwdb/kernel_classes.def"
#undef KERNEL_CLASS
    GCOST_KERNEL_CLASS_COUNT
} gcost_kernel_class;
extern const char *const gcost_kernel_class_names[]; /* ends with NULL */

typedef struct {
    int fusion_rank;
    bool contracts;      /* it has MACs, and a library's kernel does them */
    bool convolves;      /* its geometry is a window */
    bool takes_epilogue; /* the library can apply a bias or an activation to its result */
    bool normalizes;     /* it takes statistics of rows, which are never kept in 8 bits */
    bool maps;           /* each result depends on the elements at its own position */
    bool fusible;        /* a compiler generates its code, and so can join it to others */
    bool inlinable;      /* a compiler can compute it inside the loop of whatever reads it */
} gcost_kernel_class_info;
extern const gcost_kernel_class_info gcost_kernel_classes[GCOST_KERNEL_CLASS_COUNT];

static inline bool gcost_contracts(gcost_kernel_class kind)
{
    return gcost_kernel_classes[kind].contracts;
}

static inline bool gcost_convolves(gcost_kernel_class kind)
{
    return gcost_kernel_classes[kind].convolves;
}

#endif
