#include "base/mapping.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

gcost_status gcost_map_file(const char *path, gcost_bytes_view *file, gcost_error *err)
{
    *file = (gcost_bytes_view){0};
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    struct stat about;
    void *data = NULL;
    if (fd >= 0 && fstat(fd, &about) == 0)
        data = mmap(NULL, (size_t)about.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
    const int cause = errno;
    if (fd >= 0)
        close(fd);
    if (!data || data == MAP_FAILED) /* NOLINT(performance-no-int-to-ptr) */
        return gcost_fail(err, GCOST_IO, "cannot read %s: %s", path, strerror(cause));
    *file = (gcost_bytes_view){data, (size_t)about.st_size};
    return GCOST_OK;
}

void gcost_unmap_file(gcost_bytes_view file)
{
    if (file.data)
        munmap((void *)file.data, file.size);
}
