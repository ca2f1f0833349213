version: 1
devices:
  t4:
    name: Tesla T4
    kind: gpu
    vendor: nvidia
    architecture: turing
    units: 40
    clock: 1590 MHz
    peak:
      fp32: 8.14 TFLOPS
      fp16: 65.13 TFLOPS
      fp16_acc16: 65.13 TFLOPS
      int8: 130 TOPS
    memory: 16 GiB
    usable_memory: 15360 MiB # as nvidia-smi shows it, with ECC on
    bandwidth: 320 GB/s
    cache: 4 MiB
    power: 70 W
    process: 12 nm
    inline_ecc: true
    link: {kind: pcie, bandwidth: 16 GB/s, gpus: 8}
    sources:
      - https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json
    unchecked: [fp16_acc16, int8, link]
    notes: >-
      RightNow-GPU-Database gives one FP16 figure; that it holds with FP32 accumulate is
      unchecked. Power-limited.
