# TensorRT-LLM's PyTorch back end, as `trtllm-serve` starts it.
version: 1
runtimes:
  tensorrt-llm:
    name: TensorRT-LLM
    vendor: nvidia
    gpu:
      precisions: [fp16, bf16, fp8, int8, int4, nvfp4, mxfp4]
      follows: [fold-constants, fold-sizes, prepack-weights, fuse-matmul-epilogue, fuse-idioms,
                fuse-pointwise, fuse-attention, fuse-masked-attention, fuse-fp32-attention,
                fuse-unscaled-attention, fuse-sibling-matmuls, expand-weights-inline,
                strided-views, compile-views, share-casts, pool-memory, page-cache,
                load-checkpoint-types]
      call: 20 us
      request: 300 us
      engine:
        # BuildConfig and KvCacheConfig in tensorrt_llm/llmapi, with the scheduler's default policy,
        # GUARANTEED_NO_EVICT. Chunked prefill and CUDA graphs for every batch are taken to be on.
        defaults:
        - {step_tokens: 8192, most_sequences: 2048, graph_tokens: 2048, fraction: 90%}
        not_on: [pascal, volta, turing] # NVIDIA/TensorRT-LLM issue 2620
        fraction_holds: free
        kv_precisions: [fp16, bf16, fp8, int8, nvfp4]
        mixes_steps: true
        reserves_whole: true
        parallel_buffers: 1.82 GiB # assumed to be as vLLM's
        command: # tensorrt_llm/commands/serve.py
          local: trtllm-serve {model}
          hub: trtllm-serve {repository} --revision {revision}
          flags: --tp_size {gpus} --max_batch_size {sequences} --max_seq_len {tokens}
            --enable_chunked_prefill
          fraction: --kv_cache_free_gpu_memory_fraction {fraction}
          kv_precisions:
            fp8: --kv_cache_dtype fp8
            nvfp4: --kv_cache_dtype nvfp4
      memory:
        # Assumed to be as vLLM's.
        process: 445 MiB
        libraries: 0.25 GiB
        host: 3 GB
        allocator: pool
