/* The graphcost command. */
#include "cli/command.h"

#include <jansson.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const command *find_command(const char *name)
{
    for (const command *of = commands; of->name; of++)
        if (strcmp(of->name, name) == 0)
            return of;
    return NULL;
}

static int fail(const char *message)
{
    print_message("graphcost", message);
    return EXIT_NO_ANSWER;
}

/* Jansson's lexer goes on after a failed allocation, and can then read past its buffer. A result is
 * rendered before its file is opened, so stopping here leaves none half written. */
static void *allocate_or_stop(size_t size)
{
    void *memory = malloc(size);
    if (!memory)
        _exit(fail("out of memory"));
    return memory;
}

/* The run store needs SQLite, which no other command should wait for. */
static int run_companion(char **argv)
{
    static char name[] = "graphcost-runs";
    char path[PATH_MAX + sizeof name] = "";
    argv[0] = name;
    if (readlink("/proc/self/exe", path, PATH_MAX - 1) > 0) {
        memcpy(strrchr(path, '/') + 1, name, sizeof name);
        execv(path, argv);
    }
    execvp(name, argv);
    return fail("graphcost-runs was not found. It is built where SQLite's headers are installed; "
                "scripts/setup installs them");
}

static gcost_status deliver(const request *asked, gcost_result *result, gcost_error *err)
{
    const char *format = asked->format ? asked->format : "table";
    const bool saves_device = strcmp(asked->command->name, "calibrate") == 0;
    if (asked->out && strcmp(asked->out, "-") != 0) {
        const gcost_status status =
            gcost_result_save(result, saves_device ? "yaml" : format, asked->out, err);
        if (status != GCOST_OK && saves_device && print_result(result, "yaml", NULL) == GCOST_OK)
            print_message("note", "The device file is on standard output, since it was not saved.");
        if (status != GCOST_OK || !saves_device)
            return status;
    } else if (saves_device) {
        format = "yaml";
    }
    return print_result(result, format, err);
}

static int verdict(const request *asked, gcost_result *result, gcost_error *err)
{
    const bool checks = strcmp(asked->command->name, "check") == 0;
    const bool surveys = asked->path_count > 1 && asked->command->most_paths == SIZE_MAX &&
                         strcmp(asked->command->name, "calibrate") != 0;
    if (!checks && !surveys)
        return EXIT_ANSWERED;
    int64_t value = 0;
    if (gcost_result_int(result, checks ? "passed" : "failed", &value, err) != GCOST_OK)
        return fail(err->message);
    if (checks)
        return value ? EXIT_ANSWERED : EXIT_OVER_BUDGET;
    return value ? EXIT_NO_ANSWER : EXIT_ANSWERED;
}

static int answer(const request *asked)
{
    gcost_error err;
    gcost_result *result = NULL;
    gcost_options_on_progress(asked->options, show_progress, NULL);
    const gcost_status status = asked->command->ask(asked, &result, &err);
    clear_progress();
    if (status != GCOST_OK)
        return fail(err.message);
    for (size_t i = 0; gcost_result_note(result, i); i++)
        print_message("note", gcost_result_note(result, i));
    int exit_code = verdict(asked, result, &err);
    exit_code =
        deliver(asked, result, &err) == GCOST_OK ? finish_output(exit_code) : fail(err.message);
    gcost_result_free(result);
    return exit_code;
}

static bool is_help(const char *word)
{
    return strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

int main(int argc, char **argv)
{
    static char error_buffer[BUFSIZ];
    setvbuf(stderr, error_buffer, _IOLBF, sizeof error_buffer);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    json_set_alloc_funcs(allocate_or_stop, free);
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_NO_ANSWER;
    }
    if (is_help(argv[1])) {
        const command *of = argc > 2 ? find_command(argv[2]) : NULL;
        if (of && of->ask)
            print_help(of, stdout);
        else
            print_overview(stdout);
        return finish_output(EXIT_ANSWERED);
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("graphcost %s\n", gcost_version());
        return finish_output(EXIT_ANSWERED);
    }
    const command *named = find_command(argv[1]);
    if (named && !named->ask)
        return run_companion(argv + 1);
    if (!named && !strpbrk(argv[1], "./-:") && access(argv[1], F_OK) != 0) {
        gcost_error err;
        snprintf(err.message, sizeof err.message,
                 "'%s' is neither a command nor a file; `graphcost --help` lists the commands",
                 argv[1]);
        return fail(err.message);
    }

    request asked = {.command = named ? named : find_command("analyze")};
    gcost_error err;
    int exit_code = EXIT_ANSWERED;
    if (!read_arguments(named ? argc - 1 : argc, named ? argv + 1 : argv, &asked, &err)) {
        exit_code = fail(err.message);
    } else if (asked.wants_help) {
        print_help(asked.command, stdout);
        exit_code = finish_output(exit_code);
    } else {
        exit_code = answer(&asked);
    }
    free((void *)asked.paths);
    gcost_options_free(asked.options);
    return exit_code;
}
