#include "ir/dtype.h"

#include "base/error.h"

typedef enum { OTHER, FLOAT, COMPLEX, SIGNED, UNSIGNED } family;

static const struct {
    const char *name;
    int bits;
    family family;
} dtypes[GCOST_DTYPE_COUNT] = {
    [GCOST_NO_DTYPE] = {NULL, 0, OTHER},
    [GCOST_STRING] = {"str", 0, OTHER},
    [GCOST_BOOL] = {"bool", 8, OTHER},
    [GCOST_FLOAT64] = {"float64", 64, FLOAT},
    [GCOST_FLOAT32] = {"float32", 32, FLOAT},
    [GCOST_FLOAT16] = {"float16", 16, FLOAT},
    [GCOST_BFLOAT16] = {"bfloat16", 16, FLOAT},
    [GCOST_FLOAT8_E4M3FN] = {"float8_e4m3fn", 8, FLOAT},
    [GCOST_FLOAT8_E4M3FNUZ] = {"float8_e4m3fnuz", 8, FLOAT},
    [GCOST_FLOAT8_E5M2] = {"float8_e5m2", 8, FLOAT},
    [GCOST_FLOAT8_E5M2FNUZ] = {"float8_e5m2fnuz", 8, FLOAT},
    [GCOST_FLOAT8_E8M0FNU] = {"float8_e8m0fnu", 8, FLOAT},
    [GCOST_FLOAT6_E2M3FN] = {"float6_e2m3fn", 6, FLOAT},
    [GCOST_FLOAT6_E3M2FN] = {"float6_e3m2fn", 6, FLOAT},
    [GCOST_FLOAT4_E2M1FN] = {"float4_e2m1fn", 4, FLOAT},
    [GCOST_COMPLEX128] = {"complex128", 128, COMPLEX},
    [GCOST_COMPLEX64] = {"complex64", 64, COMPLEX},
    [GCOST_COMPLEX32] = {"complex32", 32, COMPLEX},
    [GCOST_INT64] = {"int64", 64, SIGNED},
    [GCOST_INT32] = {"int32", 32, SIGNED},
    [GCOST_INT16] = {"int16", 16, SIGNED},
    [GCOST_INT8] = {"int8", 8, SIGNED},
    [GCOST_INT4] = {"int4", 4, SIGNED},
    [GCOST_INT2] = {"int2", 2, SIGNED},
    [GCOST_UINT64] = {"uint64", 64, UNSIGNED},
    [GCOST_UINT32] = {"uint32", 32, UNSIGNED},
    [GCOST_UINT16] = {"uint16", 16, UNSIGNED},
    [GCOST_UINT8] = {"uint8", 8, UNSIGNED},
    [GCOST_UINT4] = {"uint4", 4, UNSIGNED},
    [GCOST_UINT2] = {"uint2", 2, UNSIGNED},
};

gcost_dtype gcost_dtype_from_onnx(int64_t code)
{
    return code > 0 && code <= GCOST_LAST_ONNX_DTYPE ? (gcost_dtype)code : GCOST_NO_DTYPE;
}

gcost_dtype gcost_dtype_from_torch(int64_t code)
{
    static const gcost_dtype by_code[] = {[0] = GCOST_UINT8,
                                          [1] = GCOST_INT8,
                                          [2] = GCOST_INT16,
                                          [3] = GCOST_INT32,
                                          [4] = GCOST_INT64,
                                          [5] = GCOST_FLOAT16,
                                          [6] = GCOST_FLOAT32,
                                          [7] = GCOST_FLOAT64,
                                          [8] = GCOST_COMPLEX32,
                                          [9] = GCOST_COMPLEX64,
                                          [10] = GCOST_COMPLEX128,
                                          [11] = GCOST_BOOL,
                                          [12] = GCOST_INT8,
                                          [13] = GCOST_UINT8,
                                          [14] = GCOST_INT32,
                                          [15] = GCOST_BFLOAT16,
                                          [16] = GCOST_UINT4,
                                          [17] = GCOST_UINT2,
                                          [23] = GCOST_FLOAT8_E5M2,
                                          [24] = GCOST_FLOAT8_E4M3FN,
                                          [25] = GCOST_FLOAT8_E5M2FNUZ,
                                          [26] = GCOST_FLOAT8_E4M3FNUZ,
                                          [27] = GCOST_UINT16,
                                          [28] = GCOST_UINT32,
                                          [29] = GCOST_UINT64,
                                          [44] = GCOST_FLOAT8_E8M0FNU};
    return code >= 0 && code < (int64_t)GCOST_COUNT_OF(by_code) ? by_code[code] : GCOST_NO_DTYPE;
}

const char *gcost_dtype_name(gcost_dtype dtype)
{
    return dtypes[dtype].name;
}

int gcost_dtype_bits(gcost_dtype dtype)
{
    return dtypes[dtype].bits;
}

bool gcost_dtype_is_float(gcost_dtype dtype)
{
    return dtypes[dtype].family == FLOAT;
}

bool gcost_dtype_is_complex(gcost_dtype dtype)
{
    return dtypes[dtype].family == COMPLEX;
}

bool gcost_dtype_is_integer(gcost_dtype dtype)
{
    return dtypes[dtype].family == SIGNED || dtypes[dtype].family == UNSIGNED;
}

bool gcost_dtype_is_signed(gcost_dtype dtype)
{
    return dtypes[dtype].family != UNSIGNED && dtypes[dtype].family != OTHER;
}

gcost_dim gcost_dtype_bytes(gcost_dtype dtype, gcost_dim elements)
{
    const int bits = dtypes[dtype].bits;
    if (bits == 0)
        return gcost_mul(elements, gcost_unknown());
    if (bits % 8 == 0)
        return gcost_times(elements, bits / 8);
    return gcost_ceil_div(gcost_times(elements, bits), gcost_exact(8));
}
