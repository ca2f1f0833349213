version: 1
devices:
  h20:
    name: H20
    kind: gpu
    vendor: nvidia
    architecture: hopper
    units: 78
    clock: 1980 MHz
    peak:
      fp32: 39.5 TFLOPS
      tf32: 74 TFLOPS
      fp16: 148 TFLOPS
      fp16_acc16: 148 TFLOPS
      bf16: 148 TFLOPS
      fp8: 296 TFLOPS
      int8: 296 TOPS
    memory: 96 GiB
    usable_memory: 97871 MiB # as nvidia-smi shows it
    bandwidth: 4096 GB/s
    cache: 60 MiB
    power: 500 W
    process: 5 nm
    link: {kind: nvlink, bandwidth: 450 GB/s, gpus: 8}
    sources:
      - https://github.com/alibaba/InferSim/blob/f2293dab6d/hardware/gpu.py
    unchecked: [units, clock, fp32, tf32, fp16_acc16, bf16, int8, usable_memory, cache, power]
