version: 1
devices:
  a10g:
    name: A10G (AWS)
    kind: gpu
    vendor: nvidia
    architecture: ampere
    units: 80
    clock: 1710 MHz
    peak:
      fp32: 35 TFLOPS
      tf32: 35 TFLOPS
      fp16: 70 TFLOPS
      bf16: 70 TFLOPS
      int8: 140 TOPS
    memory: 24 GiB
    usable_memory: 22888 MiB # AWS's figure, with ECC on
    bandwidth: 600.2 GB/s
    cache: 6 MiB
    power: 300 W
    process: 8 nm
    inline_ecc: true
    link: {kind: pcie, bandwidth: 32 GB/s, gpus: 8}
    sources:
      - https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json
    unchecked: [units, fp32, tf32, fp16, bf16, int8, power, link]
    notes: >-
      RightNow-GPU-Database says 72 SMs, 31.5 TFLOPS, 150 W (the A10's). A PyTorch device log
      (source not recorded) shows 80 SMs.
