#include "runner/client/process.h"

#include "base/spawn.h"
#include "base/temporary.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { COMMAND_NOT_FOUND = 127, SSH_FAILED = 255, LOG_TAIL_BYTES = 600 };

static gcost_status missing(const char *name, const char *where, gcost_error *err)
{
    return gcost_fail(err, GCOST_UNSUPPORTED, "the back end graphcost-%s was not found %s", name,
                      where);
}

/* Returns an errno. */
static int spawn(gcost_process *process, const char *const *arguments)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return errno;
    process->channel = (gcost_channel){fdopen(ends[0], "r"), ends[0], .is_socket = true};
    const gcost_command command = {arguments, {ends[1], ends[1], fileno(process->log)}};
    const int cause = process->channel.in ? gcost_spawn(&command, &process->pid) : ENOMEM;
    close(ends[1]);
    return cause;
}

gcost_status gcost_process_start(gcost_process *process, const gcost_program *program,
                                 const char *host, gcost_error *err)
{
    *process = (gcost_process){.name = program->name, .host = host};
    GCOST_TRY(gcost_temporary_file(&process->log, err));
    gcost_command_line line;
    gcost_command_line_of(program, host, &line);
    const int cause = spawn(process, line.arguments);
    if (!cause)
        return GCOST_OK;
    gcost_process_stop(process);
    const bool is_absent = cause == ENOENT && !host;
    if (is_absent && strcmp(program->name, GCOST_PYTHON_PROGRAM) != 0)
        return missing(program->name, "beside graphcost or on the PATH", err);
    return gcost_fail(err, is_absent ? GCOST_UNSUPPORTED : GCOST_IO, "cannot start %s: %s",
                      line.arguments[0], strerror(cause));
}

/* The end of its input ends a back end. */
static int await_end(gcost_process *process)
{
    int status = 0;
    if (process->channel.in)
        fclose(process->channel.in);
    if (process->pid)
        (void)gcost_await(process->pid, &status);
    process->pid = 0;
    process->channel = (gcost_channel){.out = -1};
    return status;
}

static void append_log(FILE *log, gcost_error *err)
{
    char tail[LOG_TAIL_BYTES + 1];
    if (fseek(log, -LOG_TAIL_BYTES, SEEK_END) != 0)
        rewind(log);
    const size_t count = fread(tail, 1, LOG_TAIL_BYTES, log);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (tail[i] != '\r')
            tail[kept++] = tail[i];
    while (kept && tail[kept - 1] == '\n')
        kept--;
    if (kept)
        gcost_error_append(err, ": %.*s", (int)kept, tail);
}

gcost_status gcost_process_explain_end(gcost_process *process, gcost_error *err)
{
    const int status = await_end(process), code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    if (process->host && code == SSH_FAILED)
        gcost_error_set(err, "ssh failed, or the back end died");
    else if (code >= 0)
        gcost_error_set(err, "graphcost-%s ended with status %d", process->name, code);
    else
        gcost_error_set(err, "graphcost-%s crashed (%s)%s", process->name,
                        strsignal(WTERMSIG(status)),
                        WTERMSIG(status) == SIGKILL ? ", perhaps for lack of memory" : "");
    append_log(process->log, err);
    /* The dynamic loader ends with the same status, and what it prints says more. */
    if (process->host && code == COMMAND_NOT_FOUND && !(err && strstr(err->message, "librar")))
        return missing(process->name, "on that machine's PATH or in ~/.local/bin", err);
    return GCOST_IO;
}

void gcost_process_stop(gcost_process *process)
{
    (void)await_end(process);
    if (process->log)
        fclose(process->log);
    process->log = NULL;
}
