version: 1
devices:
  amd-epyc:
    name: AMD EPYC
    kind: cpu
    vendor: amd
    architecture: x86
    units: 2
    clock: 3201.99428 MHz
    peak:
      fp32: 193.4996 GFLOPS
      int8: 379.626249 GOPS
    memory: 24102.7227 MiB
    bandwidth: 32.3044772 GB/s
    cache: 32768 KiB
    notes: 'Measured by graphcost''s probes. AVX2 FP32 by threads: 1: 97, 2: 193 GFLOPS. One core reads 187 GB/s from L1 (32 KiB), 91 GB/s from L2 (512 KiB), 72 GB/s from L3 (32768 KiB), 16.7 GB/s from memory.'
