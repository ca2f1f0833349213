#include "parser/open.h"

#include "base/temporary.h"
#include "parser/parse.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static gcost_status cannot_read(const char *name, gcost_error *err)
{
    return gcost_fail(err, GCOST_IO, "%s: %s", name, strerror(errno));
}

/* Readers seek, and a model may be larger than memory, so a pipe goes through an unnamed file. */
static gcost_status parse_stream(int fd, const char *name, gcost_model **out, gcost_error *err)
{
    FILE *spool = NULL;
    GCOST_TRY(gcost_temporary_file(&spool, err));
    gcost_source source = {.fd = fileno(spool)};
    char buffer[1 << 16];
    ssize_t count = 0;
    while ((count = read(fd, buffer, sizeof buffer)) > 0 &&
           fwrite(buffer, 1, (size_t)count, spool) == (size_t)count)
        source.size += count;
    const gcost_status status = count != 0 || fflush(spool) != 0
                                    ? cannot_read(name, err)
                                    : gcost_parse(&source, name, out, err);
    fclose(spool);
    return status;
}

static gcost_status parse_file(int fd, const char *path, gcost_model **out, gcost_error *err)
{
    struct stat about;
    if (fstat(fd, &about) != 0)
        return cannot_read(path, err);
    if (S_ISDIR(about.st_mode))
        return gcost_fail(err, GCOST_IO, "%s: this is a folder. Give the model's file", path);
    if (S_ISFIFO(about.st_mode))
        return parse_stream(fd, path, out, err);
    if (!S_ISREG(about.st_mode))
        return gcost_fail(err, GCOST_IO, "%s: this is a device, not a model's file", path);
    GCOST_TRY(gcost_parse(&(gcost_source){.fd = fd, .size = about.st_size, .path = path}, path, out,
                          err));
    (*out)->path = (*out)->name;
    return GCOST_OK;
}

gcost_status gcost_parse_path(const char *path, gcost_model **out, gcost_error *err)
{
    *out = NULL;
    if (strcmp(path, "-") == 0)
        return parse_stream(STDIN_FILENO, "standard input", out, err);
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return cannot_read(path, err);
    const gcost_status status = parse_file(fd, path, out, err);
    close(fd);
    return status;
}
