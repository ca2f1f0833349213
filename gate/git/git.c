#include "gate/git/git.h"

#include "base/spawn.h"
#include "base/temporary.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* A hook's variables would have Git take `folder` for the top of the working tree, and find no
 * model where it was. */
static bool is_passed_on(const char *variable)
{
    static const char *const dropped[] = {
        "GIT_DIR=",    "GIT_WORK_TREE=",       "GIT_INDEX_FILE=",
        "GIT_PREFIX=", "GIT_LFS_SKIP_SMUDGE=", "GIT_TERMINAL_PROMPT="};
    for (size_t i = 0; i < GCOST_COUNT_OF(dropped); i++)
        if (strncmp(variable, dropped[i], strlen(dropped[i])) == 0)
            return false;
    return true;
}

/* Returns an errno. */
static int spawn(const char *folder, const char *const *arguments, const int streams[3],
                 pid_t *child)
{
    gcost_arena arena = {0};
    gcost_strings words = {0}, variables = {0};
    for (const char *const *word = GCOST_GIT_ARGUMENTS("git", "-C", *folder ? folder : "."); *word;
         word++)
        (void)gcost_push(&arena, &words, *word);
    for (; *arguments; arguments++)
        (void)gcost_push(&arena, &words, *arguments);
    for (char **variable = environ; variable && *variable; variable++)
        if (is_passed_on(*variable))
            (void)gcost_push(&arena, &variables, *variable);
    (void)gcost_push(&arena, &variables, "GIT_TERMINAL_PROMPT=0");
    (void)gcost_push(&arena, &variables, NULL);
    (void)gcost_push(&arena, &words, NULL);
    const gcost_command git = {words.at, {streams[0], streams[1], streams[2]}, variables.at};
    const int cause = arena.failed ? ENOMEM : gcost_spawn(&git, child);
    gcost_arena_free(&arena);
    return cause;
}

gcost_status gcost_git_run(const char *folder, const char *const *arguments, int in, int out,
                           gcost_error *err)
{
    FILE *messages = NULL;
    GCOST_TRY(gcost_temporary_file(&messages, err));
    pid_t child = 0;
    int outcome = 0, cause = spawn(folder, arguments, (int[]){in, out, fileno(messages)}, &child);
    cause = cause ? cause : gcost_await(child, &outcome);
    char said[600] = "";
    ssize_t length = pread(fileno(messages), said, sizeof said - 1, 0);
    while (length > 0 && said[length - 1] == '\n')
        said[--length] = '\0';
    (void)fclose(messages);
    if (cause)
        return gcost_fail(err, GCOST_IO, "cannot run git: %s", strerror(cause));
    if (!WIFEXITED(outcome) || WEXITSTATUS(outcome) != 0)
        return gcost_fail(err, GCOST_IO, "`git %s` failed%s%s", arguments[0], *said ? ": " : "",
                          said);
    return GCOST_OK;
}

gcost_status gcost_git_records(const char *folder, const char *const *arguments, gcost_arena *arena,
                               gcost_strings *records, gcost_error *err)
{
    FILE *output = NULL;
    GCOST_TRY(gcost_temporary_file(&output, err));
    gcost_status status = gcost_git_run(folder, arguments, -1, fileno(output), err);
    struct stat about;
    const size_t size = fstat(fileno(output), &about) == 0 ? (size_t)about.st_size : 0;
    char *text = gcost_new_array(arena, char, size + 1);
    rewind(output);
    if (status == GCOST_OK && text && fread(text, 1, size, output) != size)
        status = gcost_fail(err, GCOST_IO, "cannot read what git wrote");
    (void)fclose(output);
    *records = (gcost_strings){0};
    for (size_t at = 0; status == GCOST_OK && text && at < size; at += strlen(text + at) + 1)
        (void)gcost_push(arena, records, text + at);
    return status == GCOST_OK ? gcost_arena_status(arena, err) : status;
}

gcost_status gcost_git_line(const char *folder, const char *const *arguments, gcost_arena *arena,
                            const char **line, gcost_error *err)
{
    gcost_strings records;
    GCOST_TRY(gcost_git_records(folder, arguments, arena, &records, err));
    const char *text = records.count ? records.at[0] : "";
    const size_t length = strlen(text);
    *line = gcost_arena_text(arena, text, length - (length && text[length - 1] == '\n'));
    return gcost_arena_status(arena, err);
}

gcost_status gcost_git_files(const char *folder, gcost_arena *arena, gcost_strings *files,
                             gcost_error *err)
{
    return gcost_git_records(
        folder, GCOST_GIT_ARGUMENTS("ls-files", "-z", "--cached", "--others", "--exclude-standard"),
        arena, files, err);
}
