version: 1
devices:
  rtx-3080:
    name: GeForce RTX 3080 10GB
    kind: gpu
    vendor: nvidia
    architecture: ampere
    units: 68
    clock: 1710 MHz
    peak:
      fp32: 29.8 TFLOPS
      tf32: 29.8 TFLOPS
      fp16: 59.5 TFLOPS
      fp16_acc16: 119 TFLOPS
      bf16: 59.5 TFLOPS
      int8: 238 TOPS
    memory: 10 GiB
    bandwidth: 760 GB/s
    cache: 5 MiB
    power: 320 W
    process: 8 nm
    host_clock: 4500 MHz
    link: {kind: pcie, bandwidth: 32 GB/s, gpus: 8}
    unchecked: [units, clock, fp32, tf32, fp16, fp16_acc16, bf16, int8, memory, bandwidth, cache,
                power, host_clock, link]
