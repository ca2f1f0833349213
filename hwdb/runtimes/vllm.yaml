# vLLM's V1 engine, as `vllm serve` starts it.
version: 1
runtimes:
  vllm:
    name: vLLM
    gpu:
      vendors: [nvidia, amd]
      precisions: [fp32, fp16, bf16, fp8, int8, int4, nvfp4, mxfp4]
      follows: [fold-constants, fold-sizes, prepack-weights, fuse-matmul-epilogue, fuse-idioms,
                fuse-pointwise, fuse-attention, fuse-masked-attention, fuse-fp32-attention,
                fuse-unscaled-attention, fuse-sibling-matmuls, expand-weights-inline,
                strided-views, compile-views, share-casts, pool-memory, page-cache,
                load-checkpoint-types, widen-weights]
      call: 20 us
      request: 300 us
      engine:
        # EngineArgs.get_batch_defaults in vllm/engine/arg_utils.py, and vllm/config/cache.py.
        # The fraction was 90% before release 0.22.
        defaults:
        - {step_tokens: 2048, most_sequences: 256, graph_tokens: 512, fraction: 92%}
        - {from_memory: 70 GiB, not_on: ampere-datacenter, step_tokens: 8192, most_sequences: 1024}
        - {from_memory: 160 GiB, step_tokens: 16384}
        fraction_holds: all
        kv_precisions: [fp16, bf16, fp8]
        not_on: [pascal] # it needs compute capability 7.0
        # _FLOAT16_NOT_SUPPORTED_MODELS in vllm/config/model.py; and Mxfp4Config takes only BF16.
        no_fp16_for: [gemma2, gemma3, gemma3_text, glm4, gpt_oss]
        context_flag: --max-model-len # check_enough_kv_cache_memory in vllm/v1/core/kv_cache_utils.py
        graphs_prompts: true
        mixes_steps: true
        # From the start-up logs of release 0.19 that llm-d-planner gathered on H100s.
        parallel_buffers: 1.82 GiB
        bytes_per_logit: 15.3 B
        command: # vllm/engine/arg_utils.py
          local: vllm serve {model}
          hub: vllm serve {repository} --revision {revision}
          flags: --tensor-parallel-size {gpus} --max-num-seqs {sequences} --max-model-len {tokens}
          fraction: --gpu-memory-utilization {fraction}
          precisions:
            fp32: --dtype float32
            fp16: --dtype float16
            bf16: --dtype bfloat16
            fp8: --quantization fp8
          kv_precisions:
            fp8: --kv-cache-dtype fp8
      memory:
        process: 445 MiB # what nvidia-smi shows of an H100 and CUDA does not, at that fraction
        libraries: 0.25 GiB # the same logs' memory outside PyTorch
        host: 3 GB # assumed
        allocator: pool
