/* TorchScript's pickles: the modules, the constants and the traced inputs. */
#include "tests/fuzz/bundle.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    return mutate_bundle(data, size, capacity, seed, ".pkl");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return analyze_bundle(data, size);
}
