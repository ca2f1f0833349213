# PyTorch as it runs by default: a kernel for each operator, called from Python.
version: 1
runtimes:
  torch-eager:
    name: PyTorch, eager
    gpu:
      precisions: [fp32, tf32, fp16, bf16, amp-fp16, amp-bf16, fp8, int8, int4]
      convolutions_lack: [fp8, int8, int4]
      follows: [fold-sizes, run-source-module, separate-conv-bias, attention-needs-rank-4,
                strided-views, resize-by-pixel, tf32-conv, autocast, nest-launches]
      call: 25 us
      request: 30 us
    cpu:
      precisions: [fp32, fp16, bf16, amp-fp16, amp-bf16, int8, int4]
      convolutions_lack: [int4]
      follows: [fold-sizes, run-source-module, attention-needs-rank-4, strided-views,
                resize-by-pixel, autocast, nest-launches]
      follows_on_arm: [fold-sizes, run-source-module, attention-needs-rank-4, strided-views,
                       unfold-conv, loop-over-groups, resize-by-pixel, autocast, nest-launches]
      # For calibrations of the first latency model.
      rules: [strided-views, autocast]
      call: 8 us
      request: 10 us
