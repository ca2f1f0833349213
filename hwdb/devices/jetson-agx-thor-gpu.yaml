version: 1
devices:
  jetson-agx-thor-gpu:
    name: Jetson AGX Thor (T5000) GPU
    kind: gpu
    vendor: nvidia
    architecture: blackwell
    units: 20
    clock: 1570 MHz
    peak:
      fp32: 8.04 TFLOPS
      tf32: 129 TFLOPS
      fp16: 258 TFLOPS
      fp16_acc16: 258 TFLOPS
      bf16: 258 TFLOPS
      fp8: 517 TFLOPS
      int8: 517 TOPS
      fp4: 1035 TFLOPS
    memory: 128 GiB
    bandwidth: 273 GB/s
    cache: 32 MiB
    power: 130 W
    process: 4 nm
    host_clock: 2600 MHz
    integrated: true
    sources:
      - https://github.com/ultralytics/ultralytics/blob/001867b7ea28/docs/en/guides/nvidia-jetson.md
    unchecked: [tf32, cache, power, host_clock]
    derived: [units, fp32, fp16, fp16_acc16, bf16, fp8, int8, fp4]
    notes: >-
      The 2070 TFLOPS that is quoted is taken as sparse FP4, and halved for each step.
