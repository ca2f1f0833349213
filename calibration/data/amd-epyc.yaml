version: 1
devices:
  amd-epyc:
    name: "AMD EPYC"
    kind: cpu
    vendor: amd
    architecture: x86
    units: 2
    clock: 3081.36179 MHz
    peak:
      fp32: 195.940013 GFLOPS
      int8: 374.840591 GOPS
    memory: 24102.7227 MiB
    bandwidth: 39.6208744 GB/s
    cache: 32768 KiB
    notes: "Measured by graphcost's probes. AVX2 FP32 by threads: 1: 99, 2: 196 GFLOPS. One core reads 192 GB/s from L1 (32 KiB), 84 GB/s from L2 (512 KiB), 56 GB/s from L3 (32768 KiB), 22.3 GB/s from memory."
