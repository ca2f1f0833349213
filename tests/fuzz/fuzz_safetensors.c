/* The JSON header of a safetensors file, through the layouts of quantized weights. */
#include "tests/fuzz/weight_files.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { LENGTH_BYTES = 8 };
    uint8_t *framed = malloc(LENGTH_BYTES + size);
    for (int i = 0; i < LENGTH_BYTES; i++)
        framed[i] = (uint8_t)((uint64_t)size >> 8 * i);
    memcpy(framed + LENGTH_BYTES, data, size);
    analyze_files(&(fuzzed_file){"m.safetensors", framed, LENGTH_BYTES + size, INT64_MAX / 2}, 1,
                  "m.safetensors");
    free(framed);
    return 0;
}
