# ONNX Runtime with all graph optimizations, on its CPU or CUDA execution provider.
version: 1
runtimes:
  onnxruntime:
    name: ONNX Runtime
    gpu:
      measured_by:
        - {program: python, engine: onnxruntime, runs: [onnx], converts: [fp32],
           install: "pip install 'onnxruntime-gpu[cuda,cudnn]'"}
      precisions: [fp32, tf32, fp16, bf16, amp-fp16, amp-bf16, int4]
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
      follows: [fold-constants, fold-batch-norm, prepack-weights, fuse-idioms, fuse-leading-sums,
                export-attention, separate-conv-bias, separate-matmul-bias, tf32-conv, tf32-matmul,
                nest-launches, fall-back-to-host, sizes-on-host, pool-memory]
      # For calibrations of the first latency model.
      rules: [fold-constants, fold-batch-norm, fuse-matmul-epilogue, fuse-idioms,
              separate-conv-bias, tf32-conv, tf32-matmul]
      call: 6 us
      request: 50 us
      # Not measured. What has no source beside it is assumed.
      memory:
        process: 400 MB # the CUDA context with lazy loading: pytorch/pytorch issues 107667 and 109888
        libraries: 200 MB # cuDNN's and cuBLAS's kernels and workspaces
        host: 600 MB
        allocator: arena
        waste: 45% # regions are powers of two (bfc_arena.cc), and all of each is taken
        holds: [conv-reorders]
    cpu:
      measured_by:
        - {program: onnxruntime, runs: [onnx]}
        - {program: python, engine: onnxruntime, runs: [onnx], install: pip install onnxruntime}
      precisions: [fp32, fp16, int8, int4]
      convolutions_lack: [int4]
      follows: [fold-constants, fold-before-typing, fold-batch-norm, prepack-weights,
                fuse-conv-epilogue, fuse-matmul-epilogue, fuse-idioms, export-attention,
                fuse-quantization, choose-layout, block-channels, loop-over-groups, widen-fp16,
                share-casts, prefer-unsigned, transpose-serially, pool-memory]
      follows_on_arm: [fold-constants, fold-batch-norm, prepack-weights, fuse-conv-epilogue,
                       fuse-matmul-epilogue, fuse-idioms, export-attention, fuse-quantization,
                       choose-layout, unfold-conv, loop-over-groups, widen-fp16, share-casts,
                       transpose-serially, pool-memory]
      # For calibrations of the first latency model.
      rules: [fold-constants, fold-batch-norm, fuse-conv-epilogue, fuse-matmul-epilogue,
              fuse-idioms, fuse-quantization, choose-layout, block-channels, widen-fp16,
              prefer-unsigned]
      # Measured with release 1.24 on x86-64, by bench/scalar_operators.py.
      scalar_operators: {Softplus: 40, Mish: 42, Sin: 7, Cos: 7, Log: 6, Atan: 3, Elu: 6, Selu: 6,
                         LRN: 93, GridSample: 54, AveragePool-19: 5.5,
                         # Their exports are those.
                         "aten::softplus": 40, "aten::mish": 42, "aten::mish_": 42, "aten::sin": 7,
                         "aten::cos": 7, "aten::log": 6, "aten::elu": 6, "aten::elu_": 6}
      call: 1 us
      request: 8 us
      memory:
        # Measured with release 1.24 on x86-64, by bench/memory_accuracy.py.
        process: 47 MB # Python with NumPy and onnxruntime imported
        libraries: 18 MB
        node: 8 kB
        allocator: arena
        waste: 25%
        holds: [attention-scores, loading-leftovers]
