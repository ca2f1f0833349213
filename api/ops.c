#include "report/operators.h"

static gcost_status list_ops(gcost_result *result, gcost_error *err)
{
    gcost_known_ops *ops = gcost_new(&result->arena, gcost_known_ops);
    if (!ops)
        return gcost_out_of_memory(err);
    *ops = gcost_list_known_ops(&result->arena);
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
