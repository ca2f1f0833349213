#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for POSIX_SPAWN_SETSID */
#include "base/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

static int spawn_with(const gcost_command *command, posix_spawn_file_actions_t *actions,
                      posix_spawnattr_t *attributes, pid_t *child)
{
    int cause = posix_spawnattr_setflags(attributes, command->own_session ? POSIX_SPAWN_SETSID : 0);
    for (int i = 0; i < 3 && !cause; i++)
        cause = command->streams[i] < 0
                    ? posix_spawn_file_actions_addopen(actions, i, "/dev/null", O_RDWR, 0)
                    : posix_spawn_file_actions_adddup2(actions, command->streams[i], i);
    return cause
               ? cause
               : posix_spawnp(child, command->arguments[0], actions, attributes,
                              (char *const *)command->arguments,
                              command->environment ? (char *const *)command->environment : environ);
}

int gcost_spawn(const gcost_command *command, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    int cause = posix_spawn_file_actions_init(&actions);
    if (!cause) {
        if (!(cause = posix_spawnattr_init(&attributes))) {
            cause = spawn_with(command, &actions, &attributes, child);
            posix_spawnattr_destroy(&attributes);
        }
        posix_spawn_file_actions_destroy(&actions);
    }
    if (cause)
        *child = 0;
    return cause;
}

int gcost_await(pid_t child, int *outcome)
{
    while (waitpid(child, outcome, 0) < 0)
        if (errno != EINTR)
            return errno;
    return 0;
}
