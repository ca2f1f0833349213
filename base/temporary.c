#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for mkostemp() */
#include "base/temporary.h"

#include "base/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static const char *parent_folder(void)
{
    const char *given = getenv("TMPDIR");
    return given && *given ? given : "/tmp";
}

static bool name_template(char path[PATH_MAX])
{
    const int length = snprintf(path, PATH_MAX, "%s/graphcost-XXXXXX", parent_folder());
    errno = ENAMETOOLONG;
    return length < PATH_MAX;
}

static gcost_status cannot_make(const char *what, int cause, gcost_error *err)
{
    if (err)
        snprintf(err->message, sizeof err->message,
                 "cannot make a temporary %s in %s: %s. TMPDIR names another place", what,
                 parent_folder(), strerror(cause));
    return GCOST_IO;
}

gcost_status gcost_temporary_file(FILE **file, gcost_error *err)
{
    char path[PATH_MAX];
    const int fd = name_template(path) ? mkostemp(path, O_CLOEXEC) : -1;
    *file = fd >= 0 && unlink(path) == 0 ? fdopen(fd, "w+") : NULL;
    if (*file)
        return GCOST_OK;
    const int cause = errno;
    if (fd >= 0)
        close(fd);
    return cannot_make("file", cause, err);
}

/* The remover's input ends when this process does. It speaks once it ignores the signals that a
 * scheduler sends to every process of a job. Returns an errno. */
static int start_remover(gcost_temporary_folder *folder)
{
    static const char script[] =
        "trap '' HUP INT PIPE QUIT TERM; echo; read line; command -p rm -rf -- \"$1\"";
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return errno;
    const int cause = gcost_spawn(
        &(gcost_command){(const char *const[]){"/bin/sh", "-c", script, "sh", folder->path, NULL},
                         {ends[1], ends[1], GCOST_NO_STREAM},
                         .own_session = true},
        &folder->remover);
    close(ends[1]);
    folder->lifeline = ends[0];
    char ready = 0;
    while (!cause && read(folder->lifeline, &ready, 1) < 0 && errno == EINTR)
        continue;
    if (cause)
        close(folder->lifeline);
    return cause;
}

gcost_status gcost_make_temporary_folder(gcost_temporary_folder *folder, gcost_error *err)
{
    folder->remover = 0;
    if (!name_template(folder->path) || !mkdtemp(folder->path))
        return cannot_make("folder", errno, err);
    const int cause = start_remover(folder);
    if (!cause)
        return GCOST_OK;
    rmdir(folder->path);
    return cannot_make("folder", cause, err);
}

void gcost_remove_temporary_folder(gcost_temporary_folder *folder)
{
    if (!folder->remover)
        return;
    shutdown(folder->lifeline, SHUT_WR); /* closing is not enough: a fork may hold a copy */
    (void)gcost_await(folder->remover, &(int){0});
    close(folder->lifeline);
    folder->remover = 0;
}
