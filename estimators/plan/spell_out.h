/* A fused operator's work as an exporter spells it out. */
#ifndef GCOST_ESTIMATORS_PLAN_SPELL_OUT_H
#define GCOST_ESTIMATORS_PLAN_SPELL_OUT_H

#include "base/arena.h"
#include "ir/work.h"

/* The records, with the last, which is attention, as two products and what lies between them. If
 * memory runs out they are returned as they are. */
const gcost_work *gcost_spell_out_attention(gcost_arena *arena, const gcost_work *records,
                                            size_t count, size_t *new_count);

#endif
