/* A program that the build runs: it writes the man page and the shells' completions from the tables
 * that --help reads, so that they cannot drift apart. */
#ifndef GCOST_CLI_MANUAL_H
#define GCOST_CLI_MANUAL_H

#include "cli/command.h"

void write_man_page(FILE *out);

/* `catalogue` is the result of gcost_devices(). Zsh reads Bash's file. */
void write_bash_completion(gcost_result *catalogue, FILE *out);
void write_fish_completion(gcost_result *catalogue, FILE *out);

#endif
