#include "parser/source.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static gcost_status truncated(const gcost_source *source, gcost_error *err)
{
    return gcost_fail(err, GCOST_BAD_MODEL, "the file is truncated: it ends at byte %" PRId64,
                      source->size);
}

gcost_status gcost_source_read(const gcost_source *source, int64_t offset, void *buffer,
                               size_t size, gcost_error *err)
{
    if (offset < 0 || offset > source->size || size > (uint64_t)(source->size - offset))
        return truncated(source, err);
    if (source->fetch)
        return size ? source->fetch(source, offset, buffer, size, err) : GCOST_OK;
    if (source->data) {
        memcpy(buffer, source->data + offset, size);
        return GCOST_OK;
    }
    for (size_t done = 0; done < size;) {
        const ssize_t got =
            pread(source->fd, (char *)buffer + done, size - done, (off_t)offset + (off_t)done);
        if (got == 0)
            return truncated(source, err);
        if (got < 0 && errno != EINTR)
            return gcost_fail(err, GCOST_IO, "cannot read: %s", strerror(errno));
        done += got > 0 ? (size_t)got : 0;
    }
    return GCOST_OK;
}
