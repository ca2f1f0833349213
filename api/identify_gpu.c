#include "base/locale.h"
#include "hwdb/identify.h"

#include <stdio.h>

gcost_status gcost_identify_gpu(const char *name, int multiprocessors, int64_t memory_bytes,
                                char *id, size_t size, gcost_error *err)
{
    GCOST_USE_C_LOCALE();
    gcost_arena arena = {0};
    const gcost_device *known = NULL;
    gcost_status status = gcost_hwdb_identify_gpu(&(gcost_hwdb){&arena}, name, multiprocessors,
                                                  (double)memory_bytes, &known, err);
    if ((size_t)snprintf(id, size, "%s", known ? known->id : "") >= size && status == GCOST_OK)
        status =
            gcost_fail(err, GCOST_BAD_OPTION, "the device's id does not fit in %zu bytes", size);
    gcost_arena_free(&arena);
    return status;
}
