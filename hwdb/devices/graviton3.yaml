version: 1
devices:
  graviton3:
    name: Graviton3 (Neoverse V1)
    kind: cpu
    vendor: aws
    architecture: arm
    units: 64
    clock: 2600 MHz
    peak:
      fp32: 5.32 TFLOPS
      fp16_acc16: 10.6 TFLOPS
      bf16: 21.3 TFLOPS
      int8: 42.6 TOPS
    bandwidth: 307.2 GB/s
    cache: 32 MiB
    process: 5 nm
    sources:
      - https://github.com/aws/aws-graviton-getting-started/blob/83d74f4cd59b/README.md
    unchecked: [fp32, fp16_acc16, bf16, int8, bandwidth, process]
    notes: >-
      32 FP32 FLOP/cycle/core (4 x 128-bit).
