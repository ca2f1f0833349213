/* Element types. */
#ifndef GCOST_IR_DTYPE_H
#define GCOST_IR_DTYPE_H

#include "ir/dim.h"

/* The numbers are ONNX's TensorProto.DataType, up to GCOST_LAST_ONNX_DTYPE. */
typedef enum {
    GCOST_NO_DTYPE,
    GCOST_FLOAT32,
    GCOST_UINT8,
    GCOST_INT8,
    GCOST_UINT16,
    GCOST_INT16,
    GCOST_INT32,
    GCOST_INT64,
    GCOST_STRING,
    GCOST_BOOL,
    GCOST_FLOAT16,
    GCOST_FLOAT64,
    GCOST_UINT32,
    GCOST_UINT64,
    GCOST_COMPLEX64,
    GCOST_COMPLEX128,
    GCOST_BFLOAT16,
    GCOST_FLOAT8_E4M3FN,
    GCOST_FLOAT8_E4M3FNUZ,
    GCOST_FLOAT8_E5M2,
    GCOST_FLOAT8_E5M2FNUZ,
    GCOST_UINT4,
    GCOST_INT4,
    GCOST_FLOAT4_E2M1FN,
    GCOST_FLOAT8_E8M0FNU,
    GCOST_UINT2,
    GCOST_INT2,
    GCOST_FLOAT6_E2M3FN,
    GCOST_FLOAT6_E3M2FN,
    GCOST_LAST_ONNX_DTYPE = GCOST_FLOAT6_E3M2FN,
    GCOST_COMPLEX32,
    GCOST_DTYPE_COUNT
} gcost_dtype;

/* GCOST_NO_DTYPE for a code that this release does not know. */
gcost_dtype gcost_dtype_from_onnx(int64_t code);

/* The same for c10::ScalarType, the codes of TorchScript. A quantized type gives its storage type.
 */
gcost_dtype gcost_dtype_from_torch(int64_t code);

/* NumPy's or ml_dtypes' name; NULL for GCOST_NO_DTYPE. */
const char *gcost_dtype_name(gcost_dtype dtype);

/* 0 where there is no fixed width: strings, and GCOST_NO_DTYPE. */
int gcost_dtype_bits(gcost_dtype dtype);

bool gcost_dtype_is_float(gcost_dtype dtype); /* real floating point */
bool gcost_dtype_is_complex(gcost_dtype dtype);
bool gcost_dtype_is_integer(gcost_dtype dtype); /* not bool */
bool gcost_dtype_is_signed(gcost_dtype dtype);

/* Packed, and rounded up to a whole byte. Unknown where the width is. */
gcost_dim gcost_dtype_bytes(gcost_dtype dtype, gcost_dim elements);

#endif
