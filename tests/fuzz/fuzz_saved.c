/* The pickle of a state dict, inside an exported program from before PyTorch 2.9. */
#include "tests/fuzz/bundle.h"

#include <stdlib.h>
#include <string.h>
#include <zip.h>

static const char program[] =
    "\n@@serialized_exported_program.json\n"
    "{\"schema_version\": {\"major\": 8}, \"graph_module\": {\"signature\": {},"
    " \"graph\": {\"inputs\": [], \"outputs\": [], \"nodes\": []}}}"
    "\n@@serialized_state_dict.pt\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_source_keep(memory);
    zip_t *zip = zip_open_from_source(memory, ZIP_TRUNCATE, NULL);
    zip_file_add(zip, "archive/data.pkl", zip_source_buffer(zip, data, size, 0), 0);
    zip_set_file_compression(zip, 0, ZIP_CM_STORE, 0);
    zip_stat_t stat;
    if (zip_close(zip) != 0 || zip_source_stat(memory, &stat) != 0 || zip_source_open(memory) != 0)
        abort();
    const size_t head = sizeof program - 1;
    uint8_t *bundle = malloc(head + stat.size);
    memcpy(bundle, program, head);
    zip_source_read(memory, bundle + head, stat.size);
    zip_source_free(memory);
    analyze_bundle(bundle, head + stat.size);
    free(bundle);
    return 0;
}
