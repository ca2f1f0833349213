# torch.compile with Inductor in its default mode: no CUDA graphs, and weights are not frozen.
# Contractions go to the libraries, and what lies between them is fused into generated kernels.
version: 1
runtimes:
  torch-compile:
    name: PyTorch, compiled
    gpu:
      precisions: [fp32, tf32, fp16, bf16, amp-fp16, amp-bf16, fp8, int8, int4]
      rules: [strided-views, fuse-pointwise, choose-layout, tf32-conv, autocast]
      call: 20 us
      request: 100 us
    cpu:
      precisions: [fp32, fp16, bf16, amp-fp16, amp-bf16, int8, int4]
      rules: [strided-views, fuse-pointwise, choose-layout, autocast]
      call: 5 us
      request: 100 us
