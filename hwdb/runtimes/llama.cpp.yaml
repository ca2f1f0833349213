# llama.cpp with all layers on the device, and a slot for each request.
version: 1
runtimes:
  llama.cpp:
    name: llama.cpp
    gpu:
      precisions: &types [fp32, fp16, bf16, mxfp4, q8_0, q6_k, q5_k_m, q5_k_s, q5_0, q4_k_m, q4_k_s,
                          q4_0, iq4_xs, q3_k_m, q2_k]
      follows: &rules [fold-constants, fold-sizes, prepack-weights, fuse-idioms, fuse-attention,
                       fuse-masked-attention, fuse-fp32-attention, fuse-unscaled-attention,
                       expand-weights-inline, strided-views, compile-views, accumulate-fp16,
                       pool-memory, page-cache, multiply-vectors, load-gguf-types]
      call: 5 us
      request: 300 us
      engine:
        # `llama-server --help`: --ubatch-size, --fit-target and --split-mode; LLAMA_MAX_SEQ.
        defaults:
        - {step_tokens: 512, most_sequences: 256, graph_tokens: 1, reserve: 1024 MiB}
        fraction_holds: free
        kv_precisions: &caches [fp32, fp16, bf16, q8_0, q5_0, q4_0]
        mixes_steps: true
        reserves_whole: true
        splits_layers: true
      memory:
        # Assumed.
        process: 300 MB
        host: 200 MB
        allocator: pool
    cpu:
      precisions: *types
      follows: *rules
      call: 0.5 us
      request: 100 us
      engine:
        defaults:
        - {step_tokens: 512, most_sequences: 256}
        fraction_holds: free
        kv_precisions: *caches
        mixes_steps: true
        reserves_whole: true
      memory:
        process: 50 MB # assumed
        allocator: pool
