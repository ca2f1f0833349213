/* What the commands graphcost and graphcost-runs share: exit codes, output and messages. */
#ifndef GCOST_CONSOLE_CONSOLE_H
#define GCOST_CONSOLE_CONSOLE_H

#include "graphcost.h"

#include <stdbool.h>
#include <stdio.h>

enum { EXIT_ANSWERED = 0, EXIT_OVER_BUDGET = 1, EXIT_NO_ANSWER = 2 };

/* output.c */
const char *format_of_path(const char *path); /* NULL if its ending names none */
gcost_status print_result(gcost_result *result, const char *format, gcost_error *err);
int finish_output(int exit_code);

/* messages.c: to standard error. */
void print_message(const char *label, const char *text);
void show_progress(void *context, const char *stage, double fraction);
void clear_progress(void);

#endif
