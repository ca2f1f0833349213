# PyTorch as it runs by default: a kernel for each operator, called from Python.
version: 1
runtimes:
  torch-eager:
    name: PyTorch, eager
    gpu:
      measured_by:
        - {program: python, engine: torch-eager, runs: [torchscript, torch-export],
           install: pip install torch}
      precisions: [fp32, tf32, fp16, bf16, amp-fp16, amp-bf16, fp8, int8, int4]
      convolutions_lack: [fp8, int8, int4]
      # What torch.ao's quantize_dynamic makes has kernels for the CPU alone.
      lacks: ["quantized::linear_dynamic", "quantized::linear_relu_dynamic",
              "quantized::linear_dynamic_fp16", "quantized::linear_relu_dynamic_fp16",
              "quantized::conv1d_dynamic", "quantized::conv2d_dynamic", "quantized::conv3d_dynamic",
              "aten::quantized_lstm", "aten::quantized_gru"]
      follows: [fold-sizes, run-source-module, separate-conv-bias, attention-needs-rank-4,
                strided-views, resize-by-pixel, tf32-conv, autocast, nest-launches, bare-calls]
      call: 25 us
      request: 30 us
      # Not measured. What has no source beside it is assumed.
      memory:
        process: 400 MB # the CUDA context with lazy loading: pytorch/pytorch issues 107667 and 109888
        libraries: 200 MB # cuDNN's and cuBLAS's kernels and workspaces
        host: 1000 MB
        allocator: pool # the caching allocator, which cannot merge its segments
        waste: 25%
        holds: [conv-reorders, weight-casts]
    cpu:
      measured_by:
        - {program: libtorch, runs: [torchscript]}
        - {program: python, engine: torch-eager, runs: [torchscript, torch-export],
           install: pip install torch}
      precisions: [fp32, fp16, bf16, amp-fp16, amp-bf16, int8, int4]
      convolutions_lack: [int4]
      follows: [fold-sizes, run-source-module, attention-needs-rank-4, strided-views,
                resize-by-pixel, autocast, split-evenly, nest-launches]
      follows_on_arm: [fold-sizes, run-source-module, attention-needs-rank-4, strided-views,
                       unfold-conv, unfold-whole-image, loop-over-groups, resize-by-pixel,
                       autocast, split-evenly, nest-launches]
      # For calibrations of the first latency model.
      rules: [strided-views, autocast]
      call: 8 us
      request: 10 us
      memory:
        # Measured with release 2.10 on x86-64.
        process: 530 MB # Python with PyPI's torch imported, which loads CUDA's libraries
        libraries: 30 MB
        node: 20 kB
        allocator: malloc
        waste: 45%
        holds: [conv-reorders, batch-im2col, weight-casts, interpreter-holes]
