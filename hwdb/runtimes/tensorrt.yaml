# A TensorRT engine built for the input's shape.
version: 1
runtimes:
  tensorrt:
    name: TensorRT
    vendor: nvidia
    gpu:
      precisions: [fp32, tf32, fp16, bf16, amp-fp16, amp-bf16, fp8, int8, int4]
      rules: [fold-constants, fold-batch-norm, fuse-conv-epilogue, fuse-matmul-epilogue,
              fuse-idioms, fuse-pointwise, fuse-attention, fuse-quantization, strided-views,
              choose-layout, tf32-conv, tf32-matmul, accumulate-fp16]
      call: 3 us
      request: 15 us
