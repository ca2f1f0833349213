# Amazon EC2's larger sizes. A price is for the whole instance, and `memory` is the host's.
version: 1
instances:
  c7i.4xlarge:
    device: xeon-8488c
    vcpus: 16
    cores: 8
    clock: 3200 MHz
    memory: 32 GiB
    price: $0.714/h
    price_date: 2026-02-09
    cloud: aws
    region: us-east-1
    sources: &karpenter
      - https://github.com/aws/karpenter-provider-aws/blob/265ee0ba5b8e/pkg/providers/pricing/zz_generated.pricing_aws.go
    unchecked: [device, vcpus, cores, memory, clock]
  c7i.16xlarge:
    device: xeon-8488c
    vcpus: 64
    cores: 32
    clock: 3200 MHz
    memory: 128 GiB
    price: $2.856/h
    price_date: 2026-02-09
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [device, vcpus, cores, memory, clock]
  c7a.4xlarge:
    device: epyc-9654
    vcpus: 16
    cores: 16
    clock: 3700 MHz
    memory: 32 GiB
    price: $0.82112/h
    price_date: 2026-02-09
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [device, vcpus, cores, memory, clock]
  c7a.16xlarge:
    device: epyc-9654
    vcpus: 64
    cores: 64
    clock: 3700 MHz
    memory: 128 GiB
    price: $3.28448/h
    price_date: 2026-02-09
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [device, vcpus, cores, memory, clock]
  c8g.4xlarge:
    device: graviton4
    vcpus: 16
    cores: 16
    clock: 2800 MHz
    memory: 32 GiB
    price: $0.63808/h
    price_date: 2026-02-09
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [device, vcpus, cores, memory, clock]
  c8g.16xlarge:
    device: graviton4
    vcpus: 64
    cores: 64
    clock: 2800 MHz
    memory: 128 GiB
    price: $2.55232/h
    price_date: 2026-02-09
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [device, vcpus, cores, memory, clock]
  g4dn.12xlarge:
    device: t4
    gpus: 4
    vcpus: 48
    cores: 24
    clock: 2500 MHz
    memory: 192 GiB
    price: $3.912/h
    price_date: 2026-02-09
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [device, gpus, vcpus, cores, memory, clock]
  g4dn.metal:
    device: t4
    gpus: 8
    vcpus: 96
    cores: 48
    clock: 2500 MHz
    memory: 384 GiB
    price: $7.824/h
    price_date: 2026-02-09
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [device, gpus, vcpus, cores, memory, clock]
  g5.12xlarge:
    device: a10g
    gpus: 4
    vcpus: 48
    cores: 24
    clock: 3300 MHz
    memory: 192 GiB
    price: $5.672/h
    price_date: 2026-02-09
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [device, gpus, vcpus, cores, memory, clock]
  g5.48xlarge:
    device: a10g
    gpus: 8
    vcpus: 192
    cores: 96
    clock: 3300 MHz
    memory: 768 GiB
    price: $16.288/h
    price_date: 2026-02-09
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [device, gpus, vcpus, cores, memory, clock]
  g6.12xlarge:
    device: l4
    gpus: 4
    vcpus: 48
    cores: 24
    clock: 3400 MHz
    memory: 192 GiB
    price: $4.6016/h
    price_date: 2026-02-09
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [device, gpus, vcpus, cores, memory, clock]
  g6.48xlarge:
    device: l4
    gpus: 8
    vcpus: 192
    cores: 96
    clock: 3400 MHz
    memory: 768 GiB
    price: $13.3504/h
    price_date: 2026-02-09
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [device, gpus, vcpus, cores, memory, clock]
  g6e.12xlarge:
    device: l40s
    gpus: 4
    vcpus: 48
    cores: 24
    clock: 3400 MHz
    memory: 384 GiB
    price: $10.49264/h
    price_date: 2026-02-09
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [device, gpus, vcpus, cores, memory, clock]
  g6e.48xlarge:
    device: l40s
    gpus: 8
    vcpus: 192
    cores: 96
    clock: 3400 MHz
    memory: 1536 GiB
    price: $30.13118/h
    price_date: 2026-02-09
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [device, gpus, vcpus, cores, memory, clock]
  g7e.12xlarge:
    device: rtx-pro-6000-server
    gpus: 2
    vcpus: 48
    cores: 24
    host_clock: 3200 MHz
    memory: 512 GiB
    price: $8.28608/h
    price_date: 2026-02-09
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [device, gpus, vcpus, cores, memory, host_clock]
  g7e.24xlarge:
    device: rtx-pro-6000-server
    gpus: 4
    vcpus: 96
    cores: 48
    host_clock: 3200 MHz
    memory: 1024 GiB
    price: $16.57216/h
    price_date: 2026-02-09
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [device, gpus, vcpus, cores, memory, host_clock]
  g7e.48xlarge:
    device: rtx-pro-6000-server
    gpus: 8
    vcpus: 192
    cores: 96
    host_clock: 3200 MHz
    memory: 2048 GiB
    price: $33.14432/h
    price_date: 2026-02-09
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [device, gpus, vcpus, cores, memory, host_clock]
  p6-b300.48xlarge:
    device: b300-sxm
    gpus: 8
    vcpus: 192
    cores: 96
    host_clock: 3200 MHz
    memory: 4096 GiB
    price: $142.416/h
    cloud: aws
    region: us-east-1
    unchecked: [device, gpus, vcpus, cores, memory, host_clock, price]
