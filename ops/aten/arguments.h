/* Reading the arguments of a PyTorch call, each by its position or its keyword. */
#ifndef GCOST_OPS_ATEN_ARGUMENTS_H
#define GCOST_OPS_ATEN_ARGUMENTS_H

#include "ops/rule.h"

/* The position of an argument that can only be given by keyword. */
enum { GCOST_KEYWORD = -1 };

/* False for NULL. Kinds are what tells an operator's overloads apart. */
static inline bool gcost_is_kind(const gcost_tensor *operand, gcost_kind kind)
{
    return operand && operand->kind == kind;
}

/* Each gives `fallback` where the argument is omitted or None. Of a list, they take the first. */
gcost_scalar gcost_scalar_argument(const gcost_node *node, int position, const char *keyword,
                                   gcost_scalar fallback);
gcost_dim gcost_size_argument(const gcost_node *node, int position, const char *keyword,
                              int64_t fallback);
bool gcost_flag_argument(const gcost_node *node, int position, const char *keyword, bool fallback);
gcost_dtype gcost_dtype_argument(const gcost_node *node, int position, const char *keyword,
                                 gcost_dtype fallback);
bool gcost_text_argument_is(const gcost_node *node, int position, const char *keyword,
                            const char *text);

gcost_ints gcost_ints_argument(const gcost_node *node, int position, const char *keyword);

/* A setting, such as a stride or a number of groups. GCOST_NO_VALUE if it depends on the data. */
gcost_status gcost_setting(const gcost_node *node, int position, const char *keyword,
                           int64_t fallback, int64_t *out, gcost_error *err);

/* One setting for each of `count` axes. A single number serves them all, and an omitted or empty
 * list leaves `out` as it is. */
gcost_status gcost_settings(const gcost_node *node, int position, const char *keyword, int count,
                            int64_t *out, gcost_error *err);

/* An axis in [0, rank). As in PyTorch, a scalar accepts 0 and -1, and gives 0. */
gcost_status gcost_axis_argument(const gcost_node *node, int position, const char *keyword,
                                 int64_t fallback, int rank, int *axis, gcost_error *err);

/* One axis or a list of them, as a set. Omitted or empty, it is every axis. */
gcost_status gcost_axes_argument(const gcost_node *node, int position, const char *keyword,
                                 int rank, unsigned *axes, gcost_error *err);

/* Whether `operand` is a list whose items are all at hand. */
bool gcost_is_whole_list(const gcost_tensor *operand);

/* Fails unless `operand` is a list that may have items, and those are tensors. */
gcost_status gcost_need_tensors(const gcost_tensor *operand, gcost_error *err);

/* Makes `out` a list of Python integers. */
gcost_status gcost_set_integers(gcost_node *node, gcost_tensor *out, const gcost_dim *values,
                                int count, gcost_error *err);

#endif
