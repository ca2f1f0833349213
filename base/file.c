#include "base/file.h"

#include "base/arena.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { MOST_LINKS = 40 }; /* as Linux has it */

/* With its last slash. */
static const char *folder_of(gcost_arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? gcost_arena_text(arena, path, (size_t)(slash + 1 - path)) : "./";
}

/* The file that a link leads to, which need not exist yet. */
static const char *past_links(gcost_arena *arena, const char *path)
{
    char next[PATH_MAX];
    ssize_t length = 0;
    for (int i = 0; i < MOST_LINKS && (length = readlink(path, next, sizeof next)) > 0; i++)
        path = gcost_arena_printf(arena, "%s%.*s", *next == '/' ? "" : folder_of(arena, path),
                                  (int)length, next);
    return path;
}

/* Each function that gives a bool leaves the cause of a failure in errno. Renaming would replace a
 * read-only file too. */
static bool is_writable(gcost_arena *arena, const char *path)
{
    struct stat about;
    if (stat(path, &about) != 0) {
        if (errno != ENOENT)
            return false;
    } else if (S_ISDIR(about.st_mode)) {
        errno = EISDIR;
        return false;
    } else if (access(path, W_OK) != 0) {
        return false;
    } else if (!S_ISREG(about.st_mode)) {
        return true;
    }
    return access(folder_of(arena, past_links(arena, path)), W_OK) == 0;
}

static bool write_and_close(int fd, const char *bytes, size_t left, bool sync)
{
    for (ssize_t count = 0; left && (count = write(fd, bytes, left)) > 0; bytes += count)
        left -= (size_t)count;
    const int cause = left || (sync && fsync(fd) != 0) ? errno : 0;
    const bool closed = close(fd) == 0;
    errno = cause ? cause : errno;
    return closed && !cause;
}

static bool write_whole(gcost_arena *arena, const char *path, const void *bytes, size_t size)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        const int fd = open(path, O_WRONLY | O_CLOEXEC);
        return fd >= 0 && write_and_close(fd, bytes, size, false);
    }
    path = past_links(arena, path);
    const char *temporary =
        gcost_arena_printf(arena, "%s.%ld.%p.tmp", path, (long)getpid(), (void *)arena);
    const int fd = arena->failed ? -1
                                 : open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                        exists ? 0600 : 0666);
    if (fd < 0)
        return false;
    if (exists) {
        /* Only root may give a file away, but any member of its group may keep the group. */
        (void)(fchown(fd, old.st_uid, old.st_gid) == 0 || fchown(fd, (uid_t)-1, old.st_gid) == 0);
        (void)fchmod(fd, old.st_mode & 0777);
    }
    if (write_and_close(fd, bytes, size, true) && rename(temporary, path) == 0)
        return true;
    const int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

static gcost_status conclude(bool written, const char *path, gcost_arena *arena, gcost_error *err)
{
    const gcost_status status =
        arena->failed ? gcost_out_of_memory(err)
        : written     ? GCOST_OK
                      : gcost_fail(err, GCOST_IO, "cannot write %s: %s", path, strerror(errno));
    gcost_arena_free(arena);
    return status;
}

gcost_status gcost_check_writable(const char *path, gcost_error *err)
{
    gcost_arena arena = {0};
    return conclude(is_writable(&arena, path), path, &arena, err);
}

gcost_status gcost_write_whole(const char *path, const void *bytes, size_t size, gcost_error *err)
{
    gcost_arena arena = {0};
    return conclude(is_writable(&arena, path) && write_whole(&arena, path, bytes, size), path,
                    &arena, err);
}

/* The file itself is about to be replaced, so its folder is locked. A lock that is held for seconds
 * is some other program's, and is not waited for. */
int gcost_lock_file(const char *path)
{
    enum { TRIES = 500, PAUSE_NS = 10 * 1000 * 1000 };
    gcost_arena arena = {0};
    const int fd =
        open(folder_of(&arena, past_links(&arena, path)), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    gcost_arena_free(&arena);
    for (int i = 0; fd >= 0 && i < TRIES && flock(fd, LOCK_EX | LOCK_NB) && errno == EAGAIN; i++)
        nanosleep(&(struct timespec){0, PAUSE_NS}, NULL);
    return fd;
}
