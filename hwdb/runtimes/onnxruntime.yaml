# ONNX Runtime with all graph optimizations, on its CPU or CUDA execution provider.
version: 1
runtimes:
  onnxruntime:
    name: ONNX Runtime
    gpu:
      precisions: [fp32, tf32, fp16, bf16, amp-fp16, amp-bf16, int4]
      follows: [fold-constants, fold-batch-norm, prepack-weights, fuse-matmul-epilogue, fuse-idioms,
                separate-conv-bias, tf32-conv, tf32-matmul, pool-memory]
      call: 8 us
      request: 50 us
    cpu:
      precisions: [fp32, fp16, int8, int4]
      follows: [fold-constants, fold-before-typing, fold-batch-norm, prepack-weights,
                fuse-conv-epilogue, fuse-matmul-epilogue, fuse-idioms, fuse-quantization,
                choose-layout, block-channels, widen-fp16, share-casts, prefer-unsigned,
                pool-memory]
      call: 1 us
      request: 8 us
