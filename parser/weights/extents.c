/* Checks the places that a header gives its tensors. */
#include "parser/weights/readers.h"

#include <inttypes.h>
#include <stdlib.h>

static int by_offset(const void *left, const void *right)
{
    const gcost_extent *a = left, *b = right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

gcost_status gcost_check_extents(gcost_extents *extents, int64_t room, gcost_error *err)
{
    if (extents->count)
        qsort(extents->at, extents->count, sizeof *extents->at, by_offset);
    const gcost_extent *last = NULL;
    for (size_t i = 0; i < extents->count; i++) {
        const gcost_extent *extent = &extents->at[i];
        const gcost_listed *tensor = extent->tensor;
        int64_t end = 0;
        if (extent->offset < 0 || __builtin_add_overflow(extent->offset, tensor->bytes, &end))
            return gcost_fail(err, GCOST_BAD_MODEL,
                              "the offset of tensor '%.200s' overflows 64 bits", tensor->name);
        if (!tensor->bytes)
            continue;
        if (end > room)
            return gcost_fail(err, GCOST_BAD_MODEL,
                              "the file is truncated: tensor '%.200s' ends %" PRIu64
                              " bytes past its end. Download or copy it again",
                              tensor->name, (uint64_t)end - (uint64_t)room);
        if (last && extent->offset < last->offset + last->tensor->bytes)
            return gcost_fail(err, GCOST_BAD_MODEL, "tensors '%.200s' and '%.200s' overlap",
                              last->tensor->name, tensor->name);
        last = extent;
    }
    return GCOST_OK;
}
