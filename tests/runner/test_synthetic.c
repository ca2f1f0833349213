#include "ir/synthetic.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

Test(synthetic, elements_have_the_bits_of_ieee_754)
{
    static const struct {
        gcost_dtype dtype;
        double value;
        uint64_t bits;
    } cases[] = {{GCOST_FLOAT16, 1, 0x3c00},
                 {GCOST_FLOAT16, -2.5, 0xc100},
                 {GCOST_FLOAT16, 65504, 0x7bff},
                 {GCOST_FLOAT16, 0x1p-24, 0x0001},
                 {GCOST_FLOAT16, -INFINITY, 0xfc00},
                 {GCOST_BFLOAT16, -2.5, 0xc020},
                 {GCOST_FLOAT32, 1, 0x3f800000},
                 {GCOST_FLOAT64, 1, 0x3ff0000000000000},
                 {GCOST_INT8, -1, 0xff},
                 {GCOST_INT64, -2, 0xfffffffffffffffe}};
    for (size_t i = 0; i < GCOST_COUNT_OF(cases); i++) {
        uint64_t bits = 0;
        gcost_put_element(&bits, cases[i].dtype, 0, gcost_real(cases[i].value));
        cr_expect_eq(bits, cases[i].bits, "case %zu", i);
    }
}

enum { SIDE = 300 };
static float matrix[SIDE * SIDE];

Test(synthetic, a_matrix_keeps_the_variance_and_has_no_zeros_or_denormals)
{
    gcost_fill_weight(matrix, sizeof matrix, GCOST_FLOAT32,
                      &GCOST_SHAPE(gcost_exact(SIDE), gcost_exact(SIDE)), 1);
    double sum = 0, squares = 0;
    for (size_t i = 0; i < GCOST_COUNT_OF(matrix); i++) {
        cr_assert(isnormal(matrix[i]));
        sum += matrix[i];
        squares += matrix[i] * matrix[i];
    }
    cr_expect_float_eq(squares / SIDE, 1, 0.1);
    cr_expect_float_eq(sum / SIDE / SIDE, 0, 0.005);
}

Test(synthetic, a_vector_is_positive_and_indices_are_zero)
{
    gcost_fill_weight(matrix, SIDE * sizeof(float), GCOST_FLOAT32, &GCOST_SHAPE(gcost_exact(SIDE)),
                      1);
    for (size_t i = 0; i < SIDE; i++)
        cr_assert_gt(matrix[i], 0);
    int64_t indices[] = {7, 7, 7};
    gcost_fill_weight(indices, 2 * sizeof *indices, GCOST_INT64, &GCOST_SHAPE(gcost_exact(2)), 1);
    cr_expect_arr_eq(indices, ((int64_t[]){0, 0, 7}), sizeof indices);
}

Test(synthetic, matrices_of_one_shape_differ_in_every_type_that_holds_weights)
{
    static const gcost_dtype dtypes[] = {GCOST_FLOAT32, GCOST_FLOAT16, GCOST_BFLOAT16,
                                         GCOST_INT8,    GCOST_UINT8,   GCOST_INT32};
    enum { SEEDS = 50, BYTES = 1024 };
    static unsigned char made[SEEDS][BYTES];
    for (size_t t = 0; t < GCOST_COUNT_OF(dtypes); t++)
        for (uint32_t seed = 0; seed < SEEDS; seed++) {
            gcost_fill_weight(made[seed], BYTES, dtypes[t],
                              &GCOST_SHAPE(gcost_exact(SIDE), gcost_exact(SIDE)), seed);
            for (uint32_t earlier = 0; earlier < seed; earlier++)
                cr_assert_arr_neq(made[seed], made[earlier], BYTES, "type %zu", t);
        }
}

Test(synthetic, quantization_stays_symmetric_and_its_scales_equal)
{
    float scales[2];
    for (uint32_t seed = 0; seed < 2; seed++)
        gcost_fill_weight(&scales[seed], sizeof(float), GCOST_FLOAT32, &(gcost_shape){0}, seed);
    cr_expect_eq(scales[0], scales[1]);
    int8_t zero_points[] = {7, 7};
    gcost_fill_weight(zero_points, 2, GCOST_INT8, &GCOST_SHAPE(gcost_exact(2)), 1);
    cr_expect_arr_eq(zero_points, ((int8_t[]){0, 0}), 2);
}
