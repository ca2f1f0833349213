#include "cli/command.h"

#include <string.h>

enum { FLAG_WIDTH = 28, LINE_WIDTH = 100 };

void print_overview(FILE *out)
{
    fputs("graphcost: what a model computes, and what it costs to run\n\n"
          "Usage: graphcost COMMAND [ARGUMENTS]\n"
          "       graphcost MODEL               the same as analyze\n\n"
          "Commands:\n",
          out);
    for (const command *of = commands; of->name; of++)
        fprintf(out, "  %-10s %s\n", of->name, of->summary);
    fputs("\n`graphcost COMMAND --help` lists a command's options, and --version gives the "
          "release.\n",
          out);
}

/* Prints words from `column` on, wrapped to lines that start at `indent`, and gives the column
 * after them. Leaves room for a comma after the last. */
static int print_words(const char *text, int column, int indent, FILE *out)
{
    while (*text) {
        const int length = (int)strcspn(text, " ");
        if (column + length + 2 > LINE_WIDTH)
            column = fprintf(out, "\n%*s", indent, "") - 1;
        else if (column)
            column += fprintf(out, " ");
        column += fprintf(out, "%.*s", length, text);
        text += length + (text[length] == ' ');
    }
    return column;
}

static void print_option(const gcost_option_info *info, FILE *out)
{
    int column = fprintf(out, "  --%s %s", info->name, info->value ? info->value : "");
    if (column < FLAG_WIDTH - 1)
        column += fprintf(out, "%*s", FLAG_WIDTH - 1 - column, "");
    column = print_words(info->help, column, FLAG_WIDTH, out);
    for (size_t i = 0; info->choices && info->choices[i]; i++) {
        column += fprintf(out, i ? "," : ":");
        column = print_words(info->choices[i], column, FLAG_WIDTH, out);
    }
    fputc('\n', out);
}

void print_help(const command *of, FILE *out)
{
    fprintf(out, "graphcost %s: %s\n\nUsage: graphcost %s %s%s[OPTIONS]\n", of->name, of->summary,
            of->name, of->operands, *of->operands ? " " : "");
    if (of->details) {
        print_words(of->details, 0, 0, out);
        fputc('\n', out);
    }
    fputs("\nOptions:\n", out);
    const gcost_option_info *info = NULL;
    for (size_t i = 0; (info = gcost_option_at(of->name, i)); i++)
        print_option(info, out);
    print_option(&(gcost_option_info){"format", "FORMAT", of->formats}, out);
    print_option(
        &(gcost_option_info){"out", "FILE", "write to this file, in the format of its extension"},
        out);
    if (of->examples)
        fputs("\nExamples:\n", out);
    for (const char *line = of->examples; line && *line; line += strcspn(line, "\n") + 1)
        fprintf(out, "  %.*s\n", (int)strcspn(line, "\n"), line);
}
