/* Builds small models from text and runs them through the public API.
 *
 * An operand is written DTYPE[DIMS], with values after "=" if it has them:
 *
 *     f32[8,512]        a model input; a dimension may be a name, which is free
 *     w:f32[10,512]     a stored tensor, without data
 *     i64[2]=0,-1       a stored tensor with values; i64[]=3 is a scalar
 *     _                 an omitted input
 *     3  0.5  true  none  'same'  (1,2)  (f32[2];f32[3])     Python's literals and lists
 *     dim=1             a keyword argument
 *     %name             an earlier result; or an earlier tensor, which are x0, x1... in order
 *
 * DTYPE is f16, bf16, f32, f64, i4, i8, i32, i64, u4, u8, bool, or a full name such as float8_e5m2.
 * An attribute is NAME=1, NAME=0.5, NAME=1,2,2, NAME=text or NAME=OPERAND. An operator is "Conv",
 * "Conv@11", "com.microsoft.Gelu" or "aten::conv2d". */
#ifndef GCOST_TESTS_BUILDER_H
#define GCOST_TESTS_BUILDER_H

#include "ir/model.h"

#include <criterion/criterion.h>

/* A figure that is unknown is -1. */
typedef struct {
    gcost_status status;
    char error[2048];
    int64_t macs, flops, parameters, weight_bytes, largest_activation_bytes, peak_activation_bytes;
    char macs_certainty[16];
    char outputs[1024]; /* "float32[1,<=6,?] int64[]"; an unknown dtype or rank is "?" */
    char notes[2048];   /* one to a line */
} gcost_cost;

/* One node with one output, or with `outputs` of them. */
gcost_cost cost_of(const char *op, const char *operands, const char *attributes);
gcost_cost cost_of_many(const char *op, const char *operands, const char *attributes, int outputs);

/* Several nodes, one to a line: "a,b = OP OPERANDS | ATTRIBUTES". The last line's results are the
 * model's. `flags` are options without their dashes: "dim n=4 assume y=3". */
gcost_cost cost_of_model(const char *lines, const char *flags);

/* The pieces of that, for tests of other questions. Each fails the test on an error. */
gcost_model *model_of(const char *lines);
gcost_options *options_of(const char *flags);
gcost_cost cost_at(gcost_model *model, const char *flags);

#define assert_outputs(cost, expected)                                                             \
    do {                                                                                           \
        const gcost_cost found_ = (cost);                                                          \
        cr_assert_eq(found_.status, GCOST_OK, "%s", found_.error);                                 \
        cr_assert_str_eq(found_.outputs, expected, "got %s", found_.outputs);                      \
    } while (0)

#define assert_contains(text, part) cr_assert(strstr(text, part), "no '%s' in: %s", part, text)

#define assert_refused(cost, part)                                                                 \
    do {                                                                                           \
        const gcost_cost found_ = (cost);                                                          \
        cr_assert_neq(found_.status, GCOST_OK, "accepted, giving %s", found_.outputs);             \
        assert_contains(found_.error, part);                                                       \
    } while (0)

#endif
