#include "ops/registry.h"
#include "report/operators.h"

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

static gcost_status list_ops(gcost_result *result, gcost_error *err)
{
    gcost_known_ops *ops = gcost_new(&result->arena, gcost_known_ops);
    if (!ops)
        return gcost_out_of_memory(err);
    gcost_each_op(add_op, &(listing){&result->arena, ops});
    GCOST_TRY(gcost_arena_status(&result->arena, err));
    qsort(ops->at, ops->count, sizeof *ops->at, compare_ops);
    /* An operator has a row for each opset that changed it. */
    size_t kept = 0;
    for (size_t i = 0; i < ops->count; i++)
        if (!kept || compare_ops(&ops->at[kept - 1], &ops->at[i]) != 0)
            ops->at[kept++] = ops->at[i];
    ops->count = kept;
    result->data = ops;
    return GCOST_OK;
}

gcost_status gcost_ops(const gcost_options *options, gcost_result **out, gcost_error *err)
{
    (void)options;
    gcost_result *result = gcost_result_new(&gcost_operators_kind);
    return gcost_result_finish(result, result ? list_ops(result, err) : gcost_out_of_memory(err),
                               out, err);
}
