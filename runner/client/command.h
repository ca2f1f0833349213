/* The command line that starts a back end, on this machine or at the far end of ssh. */
#ifndef GCOST_RUNNER_CLIENT_COMMAND_H
#define GCOST_RUNNER_CLIENT_COMMAND_H

#include <limits.h>

#define GCOST_PYTHON_PROGRAM "python"

/* Names and arguments are plain words, which a shell leaves alone. */
typedef struct {
    const char *name;            /* graphcost-NAME */
    const char *engine, *device; /* its arguments, if the first is not NULL */
    const char *python; /* what runs graphcost-python on this machine; NULL for the usual one */
} gcost_program;

typedef struct {
    const char *arguments[10]; /* ends with NULL */
    char text[PATH_MAX];       /* which one of them points to */
} gcost_command_line;

/* `host` is NULL for this machine. */
void gcost_command_line_of(const gcost_program *program, const char *host,
                           gcost_command_line *line);

#endif
