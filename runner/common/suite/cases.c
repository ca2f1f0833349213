#include "runner/common/suite/cases.h"

#include <math.h>
#include <stdlib.h>

/* Marsaglia's xorshift, from 0 up to 1. */
static double uniform(net *n)
{
    n->random ^= n->random << 13;
    n->random ^= n->random >> 17;
    n->random ^= n->random << 5;
    return n->random * 0x1p-32;
}

int net_draw(net *n, int least, int most, int step)
{
    return step * (int)lround(least * pow((double)most / least, uniform(n)) / step);
}

int net_pick(net *n, int count)
{
    return (int)(uniform(n) * count);
}

static const net_family *family_of(size_t index, const net_family *table)
{
    size_t count = 1;
    while (table[count].name)
        count++;
    return &table[index % count];
}

gcost_status gcost_make_suite_case(size_t index, gcost_suite_style style, gcost_arena *arena,
                                   gcost_suite_case *out, gcost_error *err)
{
    const bool lone_kernel = index % 2;
    const net_family *family =
        lone_kernel ? family_of(index / 2, net_kernel_families)
                    : family_of(index / 4, index % 4 ? net_sequence_families : net_image_families);
    gcost_arena scratch = {0};
    net n = {&scratch, style.script,
             style.quantized && !style.script ? family->storage : NET_FLOAT32,
             (uint32_t)(index + 1) * 2654435761U};
    static const int batches[][6] = {{1, 1, 1, 1, 2, 4}, {1, 2, 8, 16, 32, 64}};
    *out = (gcost_suite_case){gcost_arena_printf(arena, "%s-%zu", family->name, index), lone_kernel,
                              batches[style.large][net_pick(&n, 6)]};
    const net_value output = family->build(&n, out->batch);
    gcost_status status = GCOST_OK;
    if (style.script)
        status = net_script_finish(&n, output, &out->file, err);
    else
        net_onnx_finish(&n, output, &out->file);
    if (scratch.failed || n.body.failed || out->file.failed)
        status = gcost_out_of_memory(err);
    free(n.body.data);
    gcost_arena_free(&scratch);
    return status;
}
