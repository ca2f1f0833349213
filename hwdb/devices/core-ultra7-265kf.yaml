version: 1
devices:
  core-ultra7-265kf:
    name: Core Ultra 7 265KF
    kind: cpu
    vendor: intel
    architecture: x86
    units: 20
    clock: 5500 MHz
    efficiency_cores: 12
    efficiency_speed: 88%
    signed_int8: true
    peak:
      fp32: 3.1 TFLOPS
      int8: 12.4 TOPS
    bandwidth: 102.4 GB/s
    cache: 30 MiB
    power: 125 W
    process: 3 nm
    sources:
      - https://github.com/ispcojp/ai_inference_device_benchmark/blob/4b85a7ab3943/results/Intel_CoreUltra7_265KF.md
    unchecked: [units, fp32, int8, bandwidth, cache, power, efficiency_speed, signed_int8, process]
    notes: >-
      Top clock. The peak is for 8 P-cores at 5200 MHz and 12 E-cores at 4600, at 32 FP32 FLOP/cycle.
