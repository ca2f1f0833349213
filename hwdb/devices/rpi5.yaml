version: 1
devices:
  rpi5:
    name: Raspberry Pi 5 (Cortex-A76)
    kind: cpu
    vendor: broadcom
    architecture: arm
    units: 4
    clock: 2400 MHz
    peak:
      fp32: 0.154 TFLOPS
      fp16_acc16: 0.307 TFLOPS
      int8: 0.614 TOPS
    memory: 8 GiB
    bandwidth: 17 GB/s
    cache: 2 MiB
    process: 16 nm
    sources:
      - https://github.com/raspberrypi/documentation/blob/07b21c318691/documentation/asciidoc/computers/processors/bcm2712.adoc
    unchecked: [fp32, fp16_acc16, int8, memory, process]
    notes: >-
      16 FP32 FLOP/cycle/core.
