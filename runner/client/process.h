/* A back end's process, on this machine or at the far end of ssh. */
#ifndef GCOST_RUNNER_CLIENT_PROCESS_H
#define GCOST_RUNNER_CLIENT_PROCESS_H

#include "runner/client/command.h"
#include "runner/protocol/message.h"

#include <sys/types.h>

typedef struct {
    const char *name, *host; /* graphcost-NAME; the host is NULL for this machine */
    pid_t pid;               /* 0 once it has ended */
    gcost_channel channel;
    FILE *log; /* its standard error */
} gcost_process;

/* On failure there is nothing to stop. A missing program gives GCOST_UNSUPPORTED. */
gcost_status gcost_process_start(gcost_process *process, const gcost_program *program,
                                 const char *host, gcost_error *err);

/* For a process that has stopped answering: stops it, and says how it ended and what it printed. */
gcost_status gcost_process_explain_end(gcost_process *process, gcost_error *err);

void gcost_process_stop(gcost_process *process); /* accepts {0} */

#endif
