#include "ops/aten/arguments.h"

#include <string.h>

gcost_scalar gcost_scalar_argument(const gcost_node *node, int position, const char *keyword,
                                   gcost_scalar fallback)
{
    const gcost_tensor *argument = gcost_argument(node, position, keyword);
    return argument ? gcost_list_at(argument, 0) : fallback;
}

gcost_dim gcost_size_argument(const gcost_node *node, int position, const char *keyword,
                              int64_t fallback)
{
    return gcost_as_dim(gcost_scalar_argument(node, position, keyword, gcost_integer(fallback)));
}

bool gcost_flag_argument(const gcost_node *node, int position, const char *keyword, bool fallback)
{
    const gcost_dim flag = gcost_size_argument(node, position, keyword, fallback);
    return gcost_is_exact(flag) ? flag.size != 0 : fallback;
}

gcost_dtype gcost_dtype_argument(const gcost_node *node, int position, const char *keyword,
                                 gcost_dtype fallback)
{
    if (!gcost_argument(node, position, keyword))
        return fallback;
    const gcost_dim code = gcost_size_argument(node, position, keyword, -1);
    return gcost_is_exact(code) ? gcost_dtype_from_torch(code.size) : GCOST_NO_DTYPE;
}

bool gcost_text_argument_is(const gcost_node *node, int position, const char *keyword,
                            const char *text)
{
    const gcost_tensor *argument = gcost_argument(node, position, keyword);
    return argument && argument->text && strcmp(argument->text, text) == 0;
}

gcost_ints gcost_ints_argument(const gcost_node *node, int position, const char *keyword)
{
    return gcost_ints_of(gcost_argument(node, position, keyword));
}

gcost_status gcost_setting(const gcost_node *node, int position, const char *keyword,
                           int64_t fallback, int64_t *out, gcost_error *err)
{
    *out = fallback;
    return gcost_settings(node, position, keyword, 1, out, err);
}

gcost_status gcost_settings(const gcost_node *node, int position, const char *keyword, int count,
                            int64_t *out, gcost_error *err)
{
    const gcost_ints given = gcost_ints_argument(node, position, keyword);
    if (!gcost_ints_exact(&given))
        return GCOST_NO_VALUE;
    if (given.count > 1 && given.count != count)
        return gcost_bad_model(err, "'%s' has %d values, not %d", keyword, given.count, count);
    for (int i = 0; given.count && i < count; i++)
        out[i] = given.at[given.count == 1 ? 0 : i].size;
    return GCOST_OK;
}

gcost_status gcost_axis_argument(const gcost_node *node, int position, const char *keyword,
                                 int64_t fallback, int rank, int *axis, gcost_error *err)
{
    int64_t given = 0;
    GCOST_TRY(gcost_setting(node, position, keyword, fallback, &given, err));
    return gcost_axis(given, rank ? rank : 1, axis, err);
}

gcost_status gcost_axes_argument(const gcost_node *node, int position, const char *keyword,
                                 int rank, unsigned *axes, gcost_error *err)
{
    const gcost_ints given = gcost_ints_argument(node, position, keyword);
    if (!gcost_ints_exact(&given))
        return GCOST_NO_VALUE;
    *axes = gcost_axis_range(0, rank);
    return given.count && rank ? gcost_axis_set(&given, rank, axes, err) : GCOST_OK;
}

bool gcost_is_whole_list(const gcost_tensor *operand)
{
    return gcost_is_kind(operand, GCOST_SEQUENCE) &&
           gcost_dim_is(operand->length, (int64_t)operand->item_count);
}

gcost_status gcost_need_tensors(const gcost_tensor *operand, gcost_error *err)
{
    bool fit = gcost_is_kind(operand, GCOST_SEQUENCE) && !gcost_dim_is(operand->length, 0);
    for (size_t i = 0; fit && i < operand->item_count; i++)
        fit = gcost_is_kind(operand->items[i], GCOST_TENSOR);
    return fit ? GCOST_OK : gcost_bad_model(err, "needs a list of one or more tensors");
}

gcost_status gcost_set_integers(gcost_node *node, gcost_tensor *out, const gcost_dim *values,
                                int count, gcost_error *err)
{
    GCOST_TRY(gcost_set_list(node, out, count, err));
    for (int i = 0; i < count; i++)
        gcost_set_number(node, out->items[i], gcost_scalar_from_dim(values[i]), GCOST_INT64);
    return GCOST_OK;
}
