version: 1
devices:
  gh200:
    name: GH200 96GB
    kind: gpu
    vendor: nvidia
    architecture: hopper
    units: 132
    clock: 1980 MHz
    peak:
      fp32: 66.91 TFLOPS
      tf32: 494.5 TFLOPS
      fp16: 989 TFLOPS
      fp16_acc16: 989 TFLOPS
      bf16: 989 TFLOPS
      fp8: 1979 TFLOPS
      int8: 1979 TOPS
    memory: 96 GiB
    usable_memory: 97871 MiB # as nvidia-smi shows it
    bandwidth: 4000 GB/s
    cache: 60 MiB
    power: 700 W
    process: 5 nm
    unchecked: [units, clock, fp32, tf32, fp16, fp16_acc16, bf16, fp8, int8, memory, usable_memory,
                bandwidth, cache, power]
    notes: >-
      The GPU's own HBM3. The Grace CPU's memory is not counted.
