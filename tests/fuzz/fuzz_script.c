/* TorchScript's code, and through it every rule of PyTorch's operators. */
#include "tests/fuzz/bundle.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    return mutate_bundle(data, size, capacity, seed, ".py");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return analyze_bundle(data, size);
}
