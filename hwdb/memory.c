#include "hwdb/hardware.h"

#include <math.h>

const char *const gcost_allocator_names[] = {"pool", "arena", "malloc", NULL};
const char *const gcost_holding_names[] = {"attention-scores",
                                           "conv-reorders",
                                           "batch-im2col",
                                           "weight-casts",
                                           "loading-leftovers",
                                           "interpreter-holes",
                                           NULL};

/* GDDR with ECC gives a sixteenth to check bits: nvidia-smi shows 15,360 MiB of a T4's 16,384. */
static const double ecc_share = 1.0 / 16;

/* The driver keeps 1% to 2%: PyTorch finds 79.18 GiB on an H100, and 23.49 GiB on an RTX 4090. */
static const double driver_share = 0.02;

/* Firmware, a hypervisor and the kernel: Karpenter's default for EC2 (VM_MEMORY_OVERHEAD_PERCENT).
 * Linux on a Jetson Orin Nano shows 7,620 MiB of 8,192, which is 7% less. */
static const double kernel_share = 0.075;

/* Assumed: the services of an operating system without a desktop. A small board has fewer. */
static const double services_bytes = 512 << 20, most_services_share = 0.25;

static double left_by_system(double bytes)
{
    return bytes * (1 - kernel_share) - fmin(services_bytes, most_services_share * bytes);
}

double gcost_usable_memory(gcost_machine machine)
{
    const gcost_device *device = machine.device;
    const gcost_instance *host = machine.instance;
    const bool shared = device->kind == GCOST_CPU || device->integrated;
    if (shared && host && host->usable_memory_bytes > 0)
        return floor(host->usable_memory_bytes);
    if (shared && host && host->memory_bytes > 0)
        return floor(left_by_system(host->memory_bytes));
    if (device->usable_memory_bytes > 0)
        return floor(device->usable_memory_bytes);
    return floor(shared ? left_by_system(device->memory_bytes)
                        : device->memory_bytes * (1 - device->inline_ecc * ecc_share) *
                              (1 - driver_share));
}
