version: 1
devices:
  graviton4:
    name: Graviton4 (Neoverse V2)
    kind: cpu
    vendor: aws
    architecture: arm
    units: 96
    clock: 2800 MHz
    peak:
      fp32: 8.6 TFLOPS
      fp16_acc16: 17.2 TFLOPS
      bf16: 34.4 TFLOPS
      int8: 68.8 TOPS
    bandwidth: 537.6 GB/s
    cache: 36 MiB
    process: 4 nm
    sources:
      - https://github.com/aws/aws-graviton-getting-started/blob/83d74f4cd59b/README.md
    unchecked: [fp32, fp16_acc16, bf16, int8, bandwidth, process]
    notes: >-
      32 FP32 FLOP/cycle/core (4 x 128-bit).
