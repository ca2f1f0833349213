/* PyTorch's rules for the type of a result. An unknown type stays unknown. */
#ifndef GCOST_OPS_ATEN_PROMOTION_H
#define GCOST_OPS_ATEN_PROMOTION_H

#include "ir/tensor.h"

/* torch.promote_types */
gcost_dtype gcost_promote(gcost_dtype a, gcost_dtype b);

/* torch.result_type. Operands that are neither tensors nor numbers are passed over. */
gcost_dtype gcost_result_type(gcost_tensor *const *operands, size_t count);

gcost_dtype gcost_floating_type(gcost_dtype dtype); /* integers and bool become float32 */
gcost_dtype gcost_summed_type(gcost_dtype dtype);   /* integers and bool become int64 */
gcost_dtype gcost_real_type(gcost_dtype dtype);     /* the type of a complex number's parts */
gcost_dtype gcost_complex_type(gcost_dtype dtype);

#endif
