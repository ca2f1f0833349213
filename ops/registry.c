#include "ops/registry.h"

#include <string.h>

static const gcost_op_table *const lists[] = {gcost_control_tables, gcost_onnx_tables,
                                              gcost_ort_tables, gcost_aten_tables};

static const gcost_op *find_row(const gcost_operator *op, size_t name_length)
{
    const gcost_op *best = NULL;
    for (size_t i = 0; i < GCOST_COUNT_OF(lists); i++) {
        for (const gcost_op_table *table = lists[i]; table->rows; table++) {
            if (strcmp(table->domain, op->domain) != 0)
                continue;
            for (const gcost_op *row = table->rows; row->name; row++)
                if (row->name[0] == op->name[0] && strncmp(row->name, op->name, name_length) == 0 &&
                    !row->name[name_length] && row->since <= op->version &&
                    (!best || row->since > best->since))
                    best = row;
        }
    }
    return best;
}

const gcost_op *gcost_find_op(const gcost_operator *op, bool *in_place)
{
    const size_t length = strlen(op->name);
    const gcost_op *row = find_row(op, length);
    *in_place =
        !row && length > 1 && op->name[length - 1] == '_' && strcmp(op->domain, "aten") == 0;
    return *in_place ? find_row(op, length - 1) : row;
}

const gcost_op *gcost_find_layer_op(const gcost_operator *op)
{
    for (const gcost_op_table *table = gcost_layer_tables; table->rows; table++)
        for (const gcost_op *row = table->rows; row->name; row++)
            if (strcmp(row->name, op->name) == 0 && strcmp(table->domain, op->domain) == 0)
                return row;
    return NULL;
}

void gcost_each_op(void (*visit)(void *context, const char *domain, const gcost_op *row),
                   void *context)
{
    for (size_t i = 0; i < GCOST_COUNT_OF(lists); i++)
        for (const gcost_op_table *table = lists[i]; table->rows; table++)
            for (const gcost_op *row = table->rows; row->name; row++)
                visit(context, table->domain, row);
}
