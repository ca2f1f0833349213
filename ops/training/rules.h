/* What each operator saves for the backward pass, and how its gradients are computed. */
#ifndef GCOST_OPS_TRAINING_RULES_H
#define GCOST_OPS_TRAINING_RULES_H

#include "ir/model.h"
#include "ir/work.h"

typedef enum {
    GCOST_NO_GRADIENT_RULE,
    GCOST_DETACHES,
    GCOST_RESHAPES,   /* any view but the next */
    GCOST_PERMUTES,   /* a view with its axes in another order */
    GCOST_PASSES,     /* each input gets the result's gradient, summed and cast to suit it */
    GCOST_SUBTRACTS,  /* the same, negated for the second */
    GCOST_JOINS,      /* each input gets a view of it */
    GCOST_MAPS,       /* elementwise kernels of the result's size */
    GCOST_MULTIPLIES, /* as that, from the other factor */
    GCOST_DIVIDES,
    GCOST_DROPS,          /* dropout; the forward pass makes it a map with a mask */
    GCOST_DROPS_CHANNELS, /* likewise */
    GCOST_SPREADS,        /* kernels of the input's size */
    GCOST_SCATTERS,       /* zeros of the input's size, and then a scatter into them */
    GCOST_NORMALIZES,
    GCOST_NORMALIZES_BATCH,
    GCOST_NORMALIZES_RMS,
    GCOST_CLASSIFIES, /* cross-entropy; the forward pass spells it out */
    GCOST_CONTRACTS_FACTORS,
    GCOST_ATTENDS, /* or scans: one kernel of twice the MACs */
    GCOST_RECURS
} gcost_gradient_kind;

/* Beside these, every rule saves the indices and masks that its operator reads or writes. */
enum {
    GCOST_SAVES_INPUTS = 1 << 0,
    GCOST_SAVES_RESULT = 1 << 1,
    GCOST_SAVES_INDICES = 1 << 2,        /* an int64 for each element of the result */
    GCOST_SAVES_MASK = 1 << 3,           /* a bool for each */
    GCOST_SAVES_RESULT_IN_PLACE = 1 << 4 /* in place of its inputs, if it overwrites one */
};

typedef struct {
    gcost_gradient_kind kind;
    unsigned saves;
    int kernels; /* for each gradient, where the kind leaves that open */
} gcost_gradient_rule;

/* The rule for an operator whose work is one record, or none if it is a view. */
gcost_gradient_rule gcost_rule_of_operator(const gcost_operator *op, const gcost_work *work);

/* The rule for a record of a fused operator, and for an operator that has none of its own. */
gcost_gradient_rule gcost_rule_of_class(const gcost_work *work);

#endif
