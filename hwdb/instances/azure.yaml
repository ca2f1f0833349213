# Azure virtual machines, with Linux. A price is for the whole instance, and `memory` is the host's.
version: 1
instances:
  Standard_NC4as_T4_v3:
    device: t4
    gpus: 1
    vcpus: 4
    cores: 4
    memory: 28 GiB
    price: $0.526/h
    price_date: 2026-06-18
    cloud: azure
    region: eastus
    sources: &karpenter
      - https://github.com/Azure/karpenter-provider-azure/blob/352646f59929/pkg/providers/pricing/zz_generated.pricing.go
    unchecked: [cores, device, gpus, vcpus, memory]
  Standard_NV36ads_A10_v5:
    device: a10
    gpus: 1
    vcpus: 36
    cores: 18
    memory: 440 GiB
    price: $3.2/h
    price_date: 2026-06-18
    cloud: azure
    region: eastus
    sources: *karpenter
    unchecked: [cores, device, gpus, vcpus, memory]
  Standard_NC24ads_A100_v4:
    device: a100-pcie-80
    gpus: 1
    vcpus: 24
    cores: 24
    memory: 220 GiB
    price: $3.673/h
    price_date: 2026-06-18
    cloud: azure
    region: eastus
    sources: *karpenter
    unchecked: [cores, device, gpus, vcpus, memory]
  Standard_ND96asr_v4:
    device: a100-sxm-40
    gpus: 8
    vcpus: 96
    cores: 96
    memory: 900 GiB
    price: $27.197/h
    price_date: 2026-06-18
    cloud: azure
    region: eastus
    sources: *karpenter
    unchecked: [cores, device, gpus, vcpus, memory]
  Standard_ND96amsr_A100_v4:
    device: a100-sxm-80
    gpus: 8
    vcpus: 96
    cores: 96
    memory: 1900 GiB
    price: $32.77/h
    price_date: 2026-06-18
    cloud: azure
    region: eastus
    sources: *karpenter
    unchecked: [cores, device, gpus, vcpus, memory]
  Standard_NC40ads_H100_v5:
    device: h100-nvl
    gpus: 1
    vcpus: 40
    cores: 40
    memory: 320 GiB
    price: $6.98/h
    price_date: 2026-06-18
    cloud: azure
    region: eastus
    sources: *karpenter
    unchecked: [cores, device, gpus, vcpus, memory]
  Standard_ND96isr_H100_v5:
    device: h100-sxm
    gpus: 8
    vcpus: 96
    cores: 96
    memory: 1900 GiB
    price: $98.32/h
    price_date: 2026-06-18
    cloud: azure
    region: eastus
    sources: *karpenter
    unchecked: [cores, device, gpus, vcpus, memory]
  Standard_D4s_v5:
    device: xeon-8375c
    vcpus: 4
    cores: 2
    memory: 16 GiB
    price: $0.192/h
    price_date: 2026-06-18
    cloud: azure
    region: eastus
    sources: *karpenter
    unchecked: [cores, device, vcpus, memory]
    notes: Its processor is Ice Lake, and the device is the nearest that is known.
  Standard_D4as_v5:
    device: epyc-7763
    vcpus: 4
    cores: 2
    memory: 16 GiB
    price: $0.172/h
    price_date: 2026-06-18
    cloud: azure
    region: eastus
    sources: *karpenter
    unchecked: [cores, device, vcpus, memory]
  Standard_D4as_v6:
    device: epyc-9654
    vcpus: 4
    cores: 2
    memory: 16 GiB
    price: $0.182/h
    price_date: 2026-06-18
    cloud: azure
    region: eastus
    sources: *karpenter
    unchecked: [cores, device, vcpus, memory]
    notes: Its processor is Genoa, and the device is the nearest that is known.
