version: 1
devices:
  jetson-agx-orin:
    name: Jetson AGX Orin CPU (Cortex-A78AE)
    kind: cpu
    vendor: nvidia
    architecture: arm
    units: 12
    clock: 2200 MHz
    peak:
      fp32: 0.422 TFLOPS
      fp16_acc16: 0.845 TFLOPS
      int8: 1.69 TOPS
    memory: 64 GiB
    bandwidth: 204.8 GB/s
    cache: 6 MiB
    power: 60 W
    gpu: jetson-agx-orin-gpu
    process: 8 nm
    sources:
      - https://github.com/Tencent/ncnn/blob/a4d2ea1d4422/benchmark/README.md
      - https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json
    unchecked: [fp32, fp16_acc16, int8, cache, process]
    notes: >-
      16 FP32 FLOP/cycle/core.
