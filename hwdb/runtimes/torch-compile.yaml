# torch.compile with Inductor in its default mode: no CUDA graphs, and weights are not frozen.
# Contractions go to the libraries, and what lies between them is fused into generated kernels.
version: 1
runtimes:
  torch-compile:
    name: PyTorch, compiled
    gpu:
      measured_by:
        - {program: python, engine: torch-compile, runs: [torchscript, torch-export], compiles: true,
           install: pip install torch}
      precisions: [fp32, tf32, fp16, bf16, amp-fp16, amp-bf16, fp8, int8, int4]
      convolutions_lack: [fp8, int8, int4]
      # What torch.ao's quantize_dynamic makes has kernels for the CPU alone.
      lacks: ["quantized::linear_dynamic", "quantized::linear_relu_dynamic",
              "quantized::linear_dynamic_fp16", "quantized::linear_relu_dynamic_fp16",
              "quantized::conv1d_dynamic", "quantized::conv2d_dynamic", "quantized::conv3d_dynamic",
              "aten::quantized_lstm", "aten::quantized_gru"]
      follows: [fold-sizes, run-source-module, fuse-any-epilogue, fuse-pointwise, fuse-attention,
                fuse-masked-attention, fuse-fp32-attention, expand-weights-inline,
                attention-needs-rank-4, strided-views, compile-views, choose-layout,
                resize-by-pixel, tf32-conv, autocast, share-casts, nest-launches]
      # For calibrations of the first latency model.
      rules: [strided-views, fuse-pointwise, choose-layout, tf32-conv, autocast]
      call: 20 us
      request: 100 us
      # Not measured. What has no source beside it is assumed.
      memory:
        process: 400 MB # the CUDA context with lazy loading: pytorch/pytorch issues 107667 and 109888
        libraries: 200 MB # cuDNN's and cuBLAS's kernels and workspaces
        host: 1000 MB
        allocator: pool # the caching allocator, which cannot merge its segments
        waste: 25%
    cpu:
      measured_by:
        - {program: python, engine: torch-compile, runs: [torchscript, torch-export], compiles: true,
           install: pip install torch}
      precisions: [fp32, fp16, bf16, amp-fp16, amp-bf16, int8, int4]
      convolutions_lack: [int4]
      follows: [fold-sizes, run-source-module, fuse-any-epilogue, fuse-pointwise, fuse-attention,
                fuse-masked-attention, fuse-fp32-attention, expand-weights-inline,
                attention-needs-rank-4, strided-views, compile-views, choose-layout,
                resize-by-pixel, autocast, share-casts, split-evenly, nest-launches]
      # For calibrations of the first latency model.
      rules: [strided-views, fuse-pointwise, choose-layout, autocast]
      call: 5 us
      request: 100 us
      memory:
        # Not measured: eager PyTorch's figures, without the compiler's own memory.
        process: 530 MB # Python with PyPI's torch imported, which loads CUDA's libraries
        libraries: 30 MB
        node: 20 kB
        allocator: malloc
        waste: 45%
        holds: [batch-im2col]
