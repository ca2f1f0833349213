# Amazon EC2's 2xlarge sizes. A price is for the whole instance, and `memory` is the host's.
version: 1
instances:
  c7i.2xlarge:
    device: xeon-8488c
    vcpus: 8
    cores: 4
    clock: 3200 MHz
    memory: 16 GiB
    price: $0.357/h
    price_date: 2026-01-19
    cloud: aws
    region: us-east-1
    sources: &karpenter
      - https://github.com/aws/karpenter-provider-aws/blob/031e72b60996/pkg/providers/pricing/zz_generated.pricing_aws.go
    unchecked: [device, vcpus, cores, memory, clock]
  c7a.2xlarge:
    device: epyc-9654
    vcpus: 8
    cores: 8
    clock: 3700 MHz
    memory: 16 GiB
    price: $0.41056/h
    price_date: 2026-01-19
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [device, vcpus, cores, memory, clock]
  c7g.2xlarge:
    device: graviton3
    vcpus: 8
    cores: 8
    clock: 2600 MHz
    memory: 16 GiB
    price: $0.29/h
    price_date: 2026-01-19
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [device, vcpus, cores, memory, clock]
  c8g.2xlarge:
    device: graviton4
    vcpus: 8
    cores: 8
    clock: 2800 MHz
    memory: 16 GiB
    price: $0.31904/h
    price_date: 2026-01-19
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [device, vcpus, cores, memory, clock]
  g4dn.2xlarge:
    device: t4
    gpus: 1
    vcpus: 8
    cores: 4
    clock: 2500 MHz
    memory: 32 GiB
    price: $0.752/h
    price_date: 2026-01-19
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [device, gpus, vcpus, cores, memory, clock]
  g5.2xlarge:
    device: a10g
    gpus: 1
    vcpus: 8
    cores: 4
    clock: 3300 MHz
    memory: 32 GiB
    price: $1.212/h
    price_date: 2026-01-19
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [device, gpus, vcpus, cores, memory, clock]
  g6.2xlarge:
    device: l4
    gpus: 1
    vcpus: 8
    cores: 4
    clock: 3400 MHz
    memory: 32 GiB
    price: $0.9776/h
    price_date: 2026-01-19
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [device, gpus, vcpus, cores, memory, clock]
  g6e.2xlarge:
    device: l40s
    gpus: 1
    vcpus: 8
    cores: 4
    clock: 3400 MHz
    memory: 64 GiB
    price: $2.24208/h
    price_date: 2026-01-19
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [device, gpus, vcpus, cores, memory, clock]
