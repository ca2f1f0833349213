/* The PyTorch calls that one coarse operator of a built graph stands for in transformers' code. A
 * runtime that fuses nothing launches each of them. */
#ifndef GCOST_IR_EAGER_H
#define GCOST_IR_EAGER_H

#include "ir/work.h"

/* The elements that a call goes over. */
typedef enum {
    GCOST_OVER_INPUT, /* the node's first */
    GCOST_OVER_RESULT,
    GCOST_OVER_SECOND_RESULT,
    GCOST_OVER_ROWS, /* one for each of a norm's */
    GCOST_OVER_KEYS, /* all that attention reads, past and new; the same of its values */
    GCOST_OVER_VALUES
} gcost_extent;

typedef struct {
    gcost_work_class kind; /* GCOST_WORK_VIEW ends a list */
    gcost_extent over;
    double read, written; /* as multiples of that; a reduction writes one for each row */
    unsigned traits;
    bool widens; /* a cast to float32, or with `narrows` back. Neither runs in a float32 model */
    bool narrows;
    bool repeats; /* it writes a copy for each query head that shares the key head */
} gcost_eager_call;

typedef struct gcost_eager_code {
    const gcost_eager_call *calls;
    bool then_own; /* the node's last record runs after them; otherwise none of its records does */
    int views;     /* calls that launch nothing */
    bool unfused;  /* that record is attention, and runs as two products and a softmax */
} gcost_eager_code;

#endif
