# A TensorRT engine built for the input's shape.
version: 1
runtimes:
  tensorrt:
    name: TensorRT
    vendor: nvidia
    gpu:
      precisions: [fp32, tf32, fp16, bf16, amp-fp16, amp-bf16, fp8, int8, int4]
      follows: [fold-constants, fold-sizes, fold-batch-norm, prepack-weights, fuse-conv-epilogue,
                fuse-matmul-epilogue, fuse-any-epilogue, fuse-idioms, fuse-pointwise,
                fuse-attention, fuse-sibling-matmuls, fuse-quantization, expand-weights-inline,
                strided-views, compile-views, choose-layout, tf32-conv, tf32-matmul,
                accumulate-fp16, share-casts, pool-memory]
      call: 3 us
      request: 15 us
