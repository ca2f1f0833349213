/* The commands, and one run's arguments. */
#ifndef GCOST_CLI_COMMAND_H
#define GCOST_CLI_COMMAND_H

#include "graphcost.h"

#include <stdbool.h>
#include <stdio.h>

enum { EXIT_ANSWERED = 0, EXIT_OVER_BUDGET = 1, EXIT_NO_ANSWER = 2 };

typedef struct command command;

typedef struct {
    const command *command;
    const char **paths;
    size_t path_count;
    gcost_options *options;
    const char *format, *out;  /* NULL if not given */
    bool wants_help, has_rows; /* the second: --by or --depth was given */
} request;

struct command {
    const char *name, *operands, *summary;
    size_t least_paths, most_paths;
    const char *formats; /* separated by spaces */
    /* NULL for one that another program answers. */
    gcost_status (*ask)(const request *asked, gcost_result **out, gcost_error *err);
    const char *details, *examples;
};

/* Ends with {0}. */
extern const command commands[];

/* arguments.c. `argv[0]` is skipped. The caller frees asked->paths and asked->options. */
bool read_arguments(int argc, char **argv, request *asked, gcost_error *err);

/* help.c */
void print_overview(FILE *out);
void print_help(const command *of, FILE *out);

/* output.c */
const char *format_of_path(const char *path); /* NULL if its ending names none */
gcost_status print_result(gcost_result *result, const char *format, gcost_error *err);
int finish_output(int exit_code);

/* messages.c: to standard error. */
void print_message(const char *label, const char *text);
void show_progress(void *context, const char *stage, double fraction);
void clear_progress(void);

#endif
