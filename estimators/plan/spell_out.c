#include "estimators/plan/spell_out.h"

#include <string.h>

enum {
    MOST_PARTS = 4
}; /* the product of queries and keys, the mask, the softmax, the other product */

static gcost_work product(gcost_dtype dtype, gcost_matmul p)
{
    gcost_work work = gcost_matmul_work(p);
    work.dtype = dtype;
    work.weights = gcost_exact(0); /* both factors are activations */
    return work;
}

static gcost_work pass_over(const gcost_work *scores, gcost_work_class kind, unsigned traits,
                            gcost_dim flops)
{
    const gcost_matmul *p = &scores->matmul;
    return (gcost_work){.kind = kind,
                        .traits = traits,
                        .dtype = scores->dtype,
                        .macs = gcost_exact(0),
                        .other_flops = flops,
                        .read = scores->written,
                        .weights = gcost_exact(0),
                        .written = scores->written,
                        .rows = {gcost_mul(p->batch, p->m), p->n, gcost_exact(1)}};
}

const gcost_work *gcost_spell_out_attention(gcost_arena *arena, const gcost_work *records,
                                            size_t count, size_t *new_count)
{
    gcost_work *parts = gcost_new_array(arena, gcost_work, count - 1 + MOST_PARTS);
    *new_count = count;
    if (!parts)
        return records;
    const gcost_work *whole = &records[count - 1];
    const gcost_attention *a = &whole->attention;
    const gcost_dim heads = gcost_mul(a->batch, a->heads);
    const gcost_work scores =
        product(whole->dtype, (gcost_matmul){heads, a->queries, a->keys, a->head_size});
    size_t n = count - 1;
    memcpy(parts, records, n * sizeof *parts);
    parts[n] = scores;
    parts[n].operands = whole->operands;
    parts[n++].operand_count = whole->operand_count;
    if (whole->traits & (GCOST_MASKED | GCOST_CAUSAL))
        parts[n++] = pass_over(&scores, GCOST_WORK_ELEMENTWISE, GCOST_SUM, scores.written);
    parts[n++] = pass_over(&scores, GCOST_WORK_NORM, GCOST_SOFTMAX, whole->other_flops);
    parts[n++] = product(whole->dtype, (gcost_matmul){heads, a->queries, a->value_size, a->keys});
    *new_count = n;
    return parts;
}
