# SGLang, as `python -m sglang.launch_server` starts it.
version: 1
runtimes:
  sglang:
    name: SGLang
    gpu:
      vendors: [nvidia, amd]
      precisions: [fp16, bf16, fp8, int8, int4, nvfp4, mxfp4]
      follows: [fold-constants, fold-sizes, prepack-weights, fuse-matmul-epilogue, fuse-idioms,
                fuse-pointwise, fuse-attention, fuse-masked-attention, fuse-fp32-attention,
                fuse-unscaled-attention, fuse-sibling-matmuls, expand-weights-inline,
                strided-views, compile-views, share-casts, pool-memory, page-cache,
                load-checkpoint-types, widen-weights]
      call: 20 us
      request: 300 us
      engine:
        # _handle_gpu_memory_settings in python/sglang/srt/server_args.py, for one GPU. It reserves
        # 640 MiB, 1.5 MiB for each token of a step and 2 MiB for each request of the largest graph.
        # With four GPUs or more its graphs are larger.
        defaults:
        - {step_tokens: 2048, most_sequences: 4096, graph_tokens: 8, reserve: 3728 MiB}
        - {from_memory: 20 GiB, graph_tokens: 24, reserve: 3760 MiB}
        - {from_memory: 35 GiB, step_tokens: 4096, graph_tokens: 32, reserve: 6848 MiB}
        - {from_memory: 60 GiB, step_tokens: 8192, graph_tokens: 256, reserve: 13440 MiB}
        - {from_memory: 160 GiB, step_tokens: 16384, graph_tokens: 512, reserve: 26240 MiB}
        not_on: [pascal, volta, turing] # sgl-project/sglang issues 6006 and 24224
        fraction_holds: weights-and-cache
        kv_precisions: [fp16, bf16, fp8]
        parallel_buffers: 1.82 GiB # assumed to be as vLLM's
        command: # https://docs.sglang.io/advanced_features/server_arguments.html
          local: python -m sglang.launch_server --model-path {model}
          hub: python -m sglang.launch_server --model-path {repository} --revision {revision}
          flags: --tp-size {gpus} --max-running-requests {sequences} --context-length {tokens}
          fraction: --mem-fraction-static {fraction}
          precisions:
            fp16: --dtype float16
            bf16: --dtype bfloat16
            fp8: --quantization fp8
          kv_precisions:
            fp8: --kv-cache-dtype fp8_e4m3
      memory:
        # Assumed to be as vLLM's.
        process: 445 MiB
        libraries: 0.25 GiB
        host: 3 GB
        allocator: pool
