/* A file may give any operator any operands. Every row answers, or refuses with a reason. */
#include "ops/registry.h"
#include "tests/support/builder.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const operands[] = {"f32[]",
                                       "f32[3]",
                                       "f32[2,3]",
                                       "f32[3,3]",
                                       "f32[2,3,3]",
                                       "f32[2,3,4,4]",
                                       "f32[3,3,1,1]",
                                       "f32[0]",
                                       "f32[2,0]",
                                       "bool[3]",
                                       "i64[2]=0,1",
                                       "i64[]=2",
                                       "%open",
                                       "%opaque",
                                       "%parts",
                                       "none",
                                       "0",
                                       "1",
                                       "-1",
                                       "2",
                                       "9223372036854775807",
                                       "-9223372036854775808",
                                       "0.5",
                                       "true",
                                       "'same'",
                                       "()",
                                       "(1)",
                                       "(2,2)",
                                       "(0,-1)",
                                       "(9223372036854775807,3)",
                                       "(f32[2,3];f32[2,3])",
                                       "(none;i64[2]=0,1)"};

static void try_row(const char *domain, const gcost_op *row, unsigned *seed)
{
    char lines[1024];
    int used = snprintf(lines, sizeof lines,
                        "open = aten::nonzero f32[4]\nopaque = aten::unheard_of f32[4]\n"
                        "parts = aten::unbind %%open\n%s = %s::%s",
                        rand_r(seed) % 4 ? "a" : "a,b,c", domain, row->name);
    for (int i = row->inputs.least + rand_r(seed) % 4; i > 0; i--)
        used += snprintf(lines + used, sizeof lines - (size_t)used, " %s",
                         operands[(size_t)rand_r(seed) % GCOST_COUNT_OF(operands)]);
    const gcost_cost cost = cost_of_model(lines, "");
    if (cost.status != GCOST_OK && !strstr(cost.error, "): ") && !strstr(cost.error, "overflows"))
        cr_assert_fail("%s\ngives: %s", lines, cost.error);
}

Test(aten_any_operands, every_row)
{
    unsigned seed = 1;
    for (const gcost_op_table *table = gcost_aten_tables; table->rows; table++)
        for (const gcost_op *row = table->rows; row->name; row++)
            for (int round = 0; round < 8; round++)
                try_row(table->domain, row, &seed);
}
