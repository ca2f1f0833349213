/* What would speed a model up most: single changes, each costed by predicting it. */
#ifndef GCOST_SCENARIOS_ADVICE_H
#define GCOST_SCENARIOS_ADVICE_H

#include "scenarios/comparison.h"

typedef enum {
    GCOST_CHANGE_PRECISION, /* to another of floats */
    GCOST_CHANGE_QUANTIZATION,
    GCOST_CHANGE_RUNTIME,
    GCOST_CHANGE_LAYOUT,
    GCOST_CHANGE_BATCH,
    GCOST_CHANGE_FALLBACK, /* a precision that takes work off the host */
    GCOST_CHANGE_CACHE,    /* a generation's type of KV cache */
    GCOST_CHANGE_GPUS,
    GCOST_CHANGE_KIND_COUNT
} gcost_change_kind;
extern const char *const gcost_change_kind_names[GCOST_CHANGE_KIND_COUNT];

typedef struct {
    gcost_change_kind kind;
    const char *flags;  /* that predict it: "--precision fp16" */
    const char *remark; /* what else to know; may be NULL */
    double latency_s;
    double speedup; /* of samples a second */
    gcost_evidence evidence;
} gcost_suggested_change;

/* The best change of each kind that is worth making, the greatest speedup first. */
typedef struct gcost_advice {
    gcost_suggested_change at[GCOST_CHANGE_KIND_COUNT];
    size_t count;
} gcost_advice;

/* Sets comparison->advice, unless the model is too large. Each forecast has its estimate, and `db`
 * is where its targets came from. */
gcost_status gcost_advise(const gcost_model *model, gcost_hwdb *db, gcost_comparison *comparison,
                          gcost_notes *notes, gcost_error *err);

#endif
