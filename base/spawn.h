/* Starts another program, with no shell between. */
#ifndef GCOST_BASE_SPAWN_H
#define GCOST_BASE_SPAWN_H

#include <stdbool.h>
#include <sys/types.h>

enum { GCOST_NO_STREAM = -1 }; /* stands for /dev/null */

typedef struct {
    const char *const *arguments;   /* ends with NULL; the first is looked for on the PATH */
    int streams[3];                 /* its standard input, output and error */
    const char *const *environment; /* ends with NULL; NULL for this process's */
    bool own_session;               /* so that a signal to this process's group misses it */
} gcost_command;

/* Both return an errno. *child is 0 if it did not start; *outcome is as waitpid() gives it. */
int gcost_spawn(const gcost_command *command, pid_t *child);
int gcost_await(pid_t child, int *outcome);

#endif
