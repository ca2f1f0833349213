/* The commands, and one run's arguments. */
#ifndef GCOST_CLI_COMMAND_H
#define GCOST_CLI_COMMAND_H

#include "console/console.h"

#include <stdbool.h>
#include <stdio.h>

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

#endif
