/* What torch.save() writes: the bundle of a zip archive, or a file of the format before it. */
#include "tests/fuzz/bundle.h"
#include "tests/fuzz/weight_files.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return size && data[0] == '\n'
               ? analyze_bundle(data, size)
               : analyze_files(&(fuzzed_file){"m.pt", data, size, 4096}, 1, "m.pt");
}
