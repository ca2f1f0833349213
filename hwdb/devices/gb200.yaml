version: 1
devices:
  gb200:
    name: GB200
    kind: gpu
    vendor: nvidia
    architecture: blackwell-datacenter
    units: 152
    clock: 2062 MHz
    peak:
      fp32: 80 TFLOPS
      tf32: 1250 TFLOPS
      fp16: 2500 TFLOPS
      fp16_acc16: 2500 TFLOPS
      bf16: 2500 TFLOPS
      fp8: 5000 TFLOPS
      int8: 5000 TOPS
      fp4: 10000 TFLOPS
    memory: 189471 MiB
    usable_memory: 189471 MiB # as nvidia-smi shows it
    bandwidth: 8000 GB/s
    cache: 126 MiB
    power: 1200 W
    process: 5 nm
    link: {kind: nvlink, bandwidth: 900 GB/s, gpus: 72}
    sources:
      - https://github.com/ai-dynamo/aiconfigurator/tree/095f58a51c4c/aic-core/src/aiconfigurator_core/systems
    unchecked: [units, clock, fp32, tf32, fp16_acc16, cache]
    notes: >-
      One GPU of an NVL72 rack, which has four in each tray.
