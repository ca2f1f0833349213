#include "ops/known.h"

#include "ops/registry.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    gcost_arena *arena;
    gcost_known_ops *ops;
} listing;

static void add_op(void *context, const char *domain, const gcost_op *row)
{
    const listing *list = context;
    (void)gcost_push(
        list->arena, list->ops,
        (gcost_known_op){*domain ? domain : "ai.onnx", row->name, row->flags & GCOST_CONTRACTS});
}

static int compare_ops(const void *left, const void *right)
{
    const gcost_known_op *a = left, *b = right;
    const int order = strcmp(a->domain, b->domain);
    return order ? order : strcmp(a->name, b->name);
}

gcost_known_ops gcost_list_known_ops(gcost_arena *arena)
{
    gcost_known_ops ops = {0};
    gcost_each_op(add_op, &(listing){arena, &ops});
    if (arena->failed)
        return ops;
    qsort(ops.at, ops.count, sizeof *ops.at, compare_ops);
    /* An operator has a row for each opset that changed it. */
    size_t kept = 0;
    for (size_t i = 0; i < ops.count; i++)
        if (!kept || compare_ops(&ops.at[kept - 1], &ops.at[i]) != 0)
            ops.at[kept++] = ops.at[i];
    ops.count = kept;
    return ops;
}
