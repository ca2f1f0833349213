# llama.cpp with all layers on the device, and a slot for each request.
version: 1
runtimes:
  llama.cpp:
    name: llama.cpp
    gpu:
      measured_by: &bench
        - {program: llama-bench, runs: [gguf], install: conda install -c conda-forge llama.cpp}
      precisions: &types [fp32, fp16, bf16, mxfp4, q8_0, q6_k, q5_k_m, q5_k_s, q5_0, q4_k_m, q4_k_s,
                          q4_0, iq4_xs, q3_k_l, q3_k_m, q3_k_s, iq3_m, q2_k]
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
        bytes_per_logit: 8 B # its compute buffer holds FP32 logits for each token of a full step
        command: # `llama-server --help`. The slots divide the context between them.
          local: &local llama-server --model {model}
          hub: &hub llama-server --hf-repo {repository} --hf-file {file}
          flags: --n-gpu-layers 999 --parallel {sequences} --ctx-size {all_tokens}
          model_ending: .gguf
          kv_precisions: &cache_flags
            fp32: --cache-type-k f32 --cache-type-v f32
            fp16: --cache-type-k f16 --cache-type-v f16
            bf16: --cache-type-k bf16 --cache-type-v bf16
            q8_0: --cache-type-k q8_0 --cache-type-v q8_0
            q5_0: --cache-type-k q5_0 --cache-type-v q5_0
            q4_0: --cache-type-k q4_0 --cache-type-v q4_0
      memory:
        # Assumed.
        process: 300 MB
        host: 200 MB
        allocator: pool
    cpu:
      measured_by: *bench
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
        command:
          local: *local
          hub: *hub
          flags: --threads {threads} --parallel {sequences} --ctx-size {all_tokens}
          model_ending: .gguf
          kv_precisions: *cache_flags
      memory:
        process: 50 MB # about what llama-bench holds beside the weights, cache and activations
        allocator: pool
