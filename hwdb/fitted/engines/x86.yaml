# Written by `scripts/fit cpu-engines`, from data with this SHA-256:
# 37d92ee9b994b9f817784ded2b0fd7a8b4ca350d8d14496ac2adc809278e9937
version: 1
calibrations:
  engines/x86:
    any:
      factors:
        cache: 0.9916
        issue: 0.9953
        ggml_gemm: 1.003
        ggml_gemm_call: 0.9974
        ggml_few_rows: 1.003
        ggml_pack: 0.9978
        ggml_memory: 0.9952
        ggml_barrier: 0.996
        ggml_quantized_cache: 1.008
        ggml_score: 1.003
        gemm_f32: 0.9966
        dot_f16: 0.9968
        gemm_f16: 0.9956
        gemm_bf16: 0.998
        gemm_q5_k: 1.003
        gemm_q5_1: 1.003
        dot_q4_k: 0.9976
        dot_q4_0: 0.9968
        gemm_q3_k: 1.002
        dot_mxfp4: 0.9961
        gemm_mxfp4: 0.9968
        dot_iq4_nl: 0.9955
        gemm_iq4_nl: 0.9967
        gemm_iq4_xs: 1.003
        dot_iq3: 1.004
        gemm_iq3: 1.006
        gemm_iq2: 1.002
