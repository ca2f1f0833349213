/* A GGUF file's header, through to its graph. */
#include "tests/fuzz/weight_files.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return analyze_files(&(fuzzed_file){"m.gguf", data, size, 1 << 20}, 1, "m.gguf");
}
