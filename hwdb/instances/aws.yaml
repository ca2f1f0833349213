# Amazon EC2's usual sizes, which most runs read. The other aws-*.yaml files have the rest.
# A price is for the whole instance; `clock` and `memory` are the host's.
version: 1
instances:
  r6i.large:
    device: xeon-8375c
    vcpus: 2
    cores: 1
    clock: 3500 MHz
    memory: 16 GiB
    price: $0.126/h
    price_date: 2026-07-20
    cloud: aws
    region: us-east-1
    sources: &karpenter
      - https://github.com/aws/karpenter-provider-aws/blob/1d927085dd81/pkg/providers/pricing/zz_generated.pricing_aws.go
      - https://github.com/aws/karpenter-provider-aws/blob/1d927085dd81/website/content/en/docs/reference/instance-types.md
    unchecked: [cores, device]
  c6i.large:
    device: xeon-8375c
    vcpus: 2
    cores: 1
    clock: 3500 MHz
    memory: 4 GiB
    price: $0.085/h
    price_date: 2026-07-20
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [cores, device]
  c6i.xlarge:
    device: xeon-8375c
    vcpus: 4
    cores: 2
    clock: 3500 MHz
    memory: 8 GiB
    price: $0.17/h
    price_date: 2026-07-20
    cloud: aws
    region: us-east-1
    compare: true
    sources: *karpenter
    unchecked: [cores, device]
  c7i.large:
    device: xeon-8488c
    vcpus: 2
    cores: 1
    clock: 3200 MHz
    memory: 4 GiB
    price: $0.08925/h
    price_date: 2026-07-20
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [cores, device]
  c7i.xlarge:
    device: xeon-8488c
    vcpus: 4
    cores: 2
    clock: 3200 MHz
    memory: 8 GiB
    price: $0.1785/h
    price_date: 2026-07-20
    cloud: aws
    region: us-east-1
    compare: true
    sources: *karpenter
    unchecked: [cores, device]
  c6a.xlarge:
    device: epyc-7763
    vcpus: 4
    cores: 2
    clock: 3600 MHz
    memory: 8 GiB
    price: $0.153/h
    price_date: 2026-07-20
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [cores, device]
  c7a.xlarge:
    device: epyc-9654
    vcpus: 4
    cores: 4
    clock: 3700 MHz
    memory: 8 GiB
    price: $0.20528/h
    price_date: 2026-07-20
    cloud: aws
    region: us-east-1
    compare: true
    sources: *karpenter
    unchecked: [cores, device]
  c7g.large:
    device: graviton3
    vcpus: 2
    cores: 2
    clock: 2600 MHz
    memory: 4 GiB
    price: $0.0725/h
    price_date: 2026-07-20
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [cores, device]
  c7g.xlarge:
    device: graviton3
    vcpus: 4
    cores: 4
    clock: 2600 MHz
    memory: 8 GiB
    price: $0.145/h
    price_date: 2026-07-20
    cloud: aws
    region: us-east-1
    compare: true
    sources: *karpenter
    unchecked: [cores, device]
  r7g.large:
    device: graviton3
    vcpus: 2
    cores: 2
    clock: 2600 MHz
    memory: 16 GiB
    price: $0.1071/h
    price_date: 2026-07-20
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [cores, device]
  c8g.xlarge:
    device: graviton4
    vcpus: 4
    cores: 4
    clock: 2800 MHz
    memory: 8 GiB
    price: $0.15952/h
    price_date: 2026-07-20
    cloud: aws
    region: us-east-1
    compare: true
    sources: *karpenter
    unchecked: [cores, device]
  g4dn.xlarge:
    device: t4
    gpus: 1
    vcpus: 4
    cores: 2
    clock: 2500 MHz
    memory: 16 GiB
    price: $0.526/h
    price_date: 2026-07-20
    cloud: aws
    region: us-east-1
    compare: true
    sources: *karpenter
    unchecked: [cores]
  g5.xlarge:
    device: a10g
    gpus: 1
    vcpus: 4
    cores: 2
    clock: 3300 MHz
    memory: 16 GiB
    price: $1.006/h
    price_date: 2026-07-20
    cloud: aws
    region: us-east-1
    compare: true
    sources: *karpenter
    unchecked: [cores]
  g6.xlarge:
    device: l4
    gpus: 1
    vcpus: 4
    cores: 2
    clock: 3400 MHz
    memory: 16 GiB
    price: $0.8048/h
    price_date: 2026-07-20
    cloud: aws
    region: us-east-1
    compare: true
    sources: *karpenter
    unchecked: [cores]
  g6e.xlarge:
    device: l40s
    gpus: 1
    vcpus: 4
    cores: 2
    clock: 3400 MHz
    memory: 32 GiB
    price: $1.861/h
    price_date: 2026-07-20
    cloud: aws
    region: us-east-1
    compare: true
    sources: *karpenter
    unchecked: [cores]
  g7e.2xlarge:
    device: rtx-pro-6000-server
    gpus: 1
    vcpus: 8
    cores: 4
    clock: 2400 MHz
    host_clock: 3200 MHz # the listed clock is its base one; this is unchecked
    memory: 64 GiB
    price: $3.36312/h
    price_date: 2026-07-20
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [cores]
  p4d.24xlarge:
    device: a100-sxm-40
    gpus: 8
    vcpus: 96
    cores: 48
    clock: 3000 MHz
    memory: 1152 GiB
    price: $21.957642/h
    price_date: 2026-07-20
    cloud: aws
    region: us-east-1
    compare: true
    sources: *karpenter
    unchecked: [cores]
  p4de.24xlarge:
    device: a100-sxm-80
    gpus: 8
    vcpus: 96
    cores: 48
    clock: 3000 MHz
    memory: 1152 GiB
    price: $27.44705/h
    price_date: 2026-07-20
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [cores]
  p5.4xlarge:
    device: h100-sxm
    gpus: 1
    vcpus: 16
    cores: 8
    clock: 3600 MHz
    memory: 256 GiB
    price: $6.88/h
    price_date: 2026-07-20
    cloud: aws
    region: us-east-1
    compare: true
    sources: *karpenter
    unchecked: [cores]
  p5.48xlarge:
    device: h100-sxm
    gpus: 8
    vcpus: 192
    cores: 96
    clock: 3600 MHz
    memory: 2048 GiB
    price: $55.04/h
    price_date: 2026-07-20
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [cores]
  p5en.48xlarge:
    device: h200-sxm
    gpus: 8
    vcpus: 192
    cores: 96
    clock: 2400 MHz
    host_clock: 3200 MHz # the listed clock is its base one; this is unchecked
    memory: 2048 GiB
    price: $63.296/h
    price_date: 2026-07-20
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [cores]
  p6-b200.48xlarge:
    device: b200-sxm
    gpus: 8
    vcpus: 192
    cores: 96
    clock: 2400 MHz
    host_clock: 3200 MHz # the listed clock is its base one; this is unchecked
    memory: 2048 GiB
    price: $113.9328/h
    price_date: 2026-07-20
    cloud: aws
    region: us-east-1
    sources: *karpenter
    unchecked: [cores]
