# A TensorRT engine built for the input's shape.
version: 1
runtimes:
  tensorrt:
    name: TensorRT
    vendor: nvidia
    gpu:
      measured_by:
        - {program: python, engine: tensorrt, runs: [onnx], converts: [fp32, fp16], compiles: true,
           install: pip install onnxruntime-gpu tensorrt}
      precisions: [fp32, tf32, fp16, bf16, amp-fp16, amp-bf16, fp8, int8, int4]
      convolutions_lack: [int4]
      lacks: [QLinearConv, QLinearMatMul, ConvInteger, MatMulInteger, DynamicQuantizeLinear,
              com.microsoft.QLinearAdd, com.microsoft.QLinearMul, com.microsoft.QLinearAveragePool,
              com.microsoft.QLinearGlobalAveragePool, com.microsoft.QLinearConcat,
              com.microsoft.QLinearLeakyRelu, com.microsoft.QLinearSigmoid,
              com.microsoft.QLinearSoftmax, com.microsoft.QLinearWhere,
              com.microsoft.QLinearReduceMean, com.microsoft.QLinearConv, com.microsoft.QGemm,
              com.microsoft.DynamicQuantizeMatMul, com.microsoft.DynamicQuantizeLSTM,
              com.microsoft.MatMulIntegerToFloat, com.microsoft.QEmbedLayerNormalization,
              # Their exports are MatMulInteger.
              "quantized::linear_dynamic", "quantized::linear_relu_dynamic"]
      follows: [fold-constants, fold-sizes, fold-batch-norm, prepack-weights, fuse-conv-epilogue,
                fuse-matmul-epilogue, fuse-any-epilogue, fuse-idioms, fuse-pointwise,
                fuse-attention, fuse-unscaled-attention, export-attention, fuse-sibling-matmuls,
                fuse-quantization, expand-weights-inline, strided-views, compile-views,
                choose-layout, tf32-conv, tf32-matmul, accumulate-fp16, share-casts, pool-memory,
                fuse-fixed-masks]
      # For calibrations of the first latency model.
      rules: [fold-constants, fold-batch-norm, fuse-conv-epilogue, fuse-matmul-epilogue,
              fuse-idioms, fuse-pointwise, fuse-attention, fuse-quantization, strided-views,
              choose-layout, tf32-conv, tf32-matmul, accumulate-fp16]
      call: 3 us
      request: 15 us
      # Not measured. What has no source beside it is assumed.
      memory:
        process: 400 MB # the CUDA context with lazy loading: pytorch/pytorch issues 107667 and 109888
        libraries: 50 MB # an engine has only the kernels that it uses
        host: 300 MB
        allocator: pool # an execution context's one block
        waste: 10%
