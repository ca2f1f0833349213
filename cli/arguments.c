/* Reads a command's flags, which the library lists. */
#include "cli/command.h"

#include <assert.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { OPERAND = 1, FORMAT = 'f', OUT = 'o', HELP = 'h', LIBRARY = 256, MOST_FLAGS = 64 };

#define refuse(err, ...) (snprintf((err)->message, sizeof(err)->message, __VA_ARGS__), false)

static bool refuse_flag(const request *asked, const char *typed, gcost_error *err)
{
    char name[128];
    const char *start = typed + strspn(typed, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    for (const command *other = commands; other->name; other++) {
        const gcost_option_info *info = NULL;
        for (size_t i = 0; (info = gcost_option_at(other->name, i)); i++)
            if (strcmp(info->name, name) == 0 && other != asked->command && typed[1] == '-')
                return refuse(err, "`%s` has no --%s, but `%s` has", asked->command->name, name,
                              other->name);
    }
    if (typed[1] != '-' || gcost_options_set(asked->options, name, "", err) == GCOST_OK)
        return refuse(err, "there is no option %s; see `graphcost %s --help`", typed,
                      asked->command->name);
    return false;
}

static bool has_word(const char *words, const char *word)
{
    const size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

static bool check_request(request *asked, gcost_error *err)
{
    const command *of = asked->command;
    if (asked->path_count > of->most_paths)
        return refuse(err, "'%s' is one argument too many; see `graphcost %s --help`",
                      asked->paths[of->most_paths], of->name);
    if (asked->path_count < of->least_paths)
        return refuse(err, "a model is missing. Usage: graphcost %s %s", of->name, of->operands);
    if (strcmp(of->name, "calibrate") == 0) {
        if (!asked->out)
            return refuse(err, "say where the device file goes, with --out FILE.yaml");
    } else if (!asked->format && asked->out) {
        const char *implied = format_of_path(asked->out);
        /* To a command that writes no YAML, that ending says nothing. */
        if (implied && (strcmp(implied, "yaml") != 0 || has_word(of->formats, implied)))
            asked->format = implied;
    }
    if (asked->format && strcmp(asked->format, "md") == 0)
        asked->format = "markdown";
    if (asked->format && !has_word(of->formats, asked->format))
        return refuse(err, "--format: `%s` has no format '%s'; it has: %s", of->name, asked->format,
                      of->formats);
    /* Kernels are timed, or kept for each point of a sweep, only on request. */
    const char *draw_kernels = strcmp(of->name, "measure") == 0 ? "html trace" : "trace";
    if (asked->format && has_word(draw_kernels, asked->format) && !asked->has_rows)
        return gcost_options_set(asked->options, "by", "node", err) == GCOST_OK;
    return true;
}

/* An abbreviation that works today could become ambiguous in a later release. */
static bool is_spelt_out(const char *typed, const char *name)
{
    return typed[1] != '-' || strcspn(typed + 2, "=") == strlen(name);
}

/* Elsewhere the later value wins. In a gate, that would drop a budget or a file without a word. */
static bool must_not_repeat(const request *asked, const gcost_option_info *info)
{
    return strcmp(asked->command->name, "check") == 0 && info->value && !info->repeats;
}

bool read_arguments(int argc, char **argv, request *asked, gcost_error *err)
{
    struct option flags[MOST_FLAGS + 1] = {{"format", required_argument, NULL, FORMAT},
                                           {"out", required_argument, NULL, OUT},
                                           {"help", no_argument, NULL, HELP}};
    const gcost_option_info *info = NULL;
    for (size_t i = 3; i < MOST_FLAGS && (info = gcost_option_at(asked->command->name, i - 3)); i++)
        flags[i] = (struct option){info->name, info->value ? required_argument : no_argument, NULL,
                                   LIBRARY + (int)i};
    asked->paths = calloc((size_t)argc, sizeof *asked->paths);
    asked->options = gcost_options_new();
    if (!asked->paths || !asked->options)
        return refuse(err, "out of memory");

    bool given[MOST_FLAGS] = {0};
    for (int flag = 0; flag != -1;) {
        const char *typed = argv[optind];
        int index = 0;
        flag = getopt_long(argc, argv, "-:ho:", flags, &index);
        const char *name = flags[index].name;
        assert(name);
        if (flag == ':')
            return refuse(err, "%s needs a value", typed);
        if (flag == '?' || (flag > OPERAND && !is_spelt_out(typed, name)))
            return refuse_flag(asked, typed, err);
        if (flag >= LIBRARY && given[index] &&
            must_not_repeat(asked, gcost_option_at(asked->command->name, (size_t)index - 3)))
            return refuse(err, "--%s is given twice, and only one would be checked", name);
        given[index] = true;
        if (flag >= LIBRARY && gcost_options_set(asked->options, name, optarg, err) != GCOST_OK)
            return false;
        if (flag == OPERAND)
            asked->paths[asked->path_count++] = optarg;
        asked->format = flag == FORMAT ? optarg : asked->format;
        asked->out = flag == OUT ? optarg : asked->out;
        asked->wants_help |= flag == HELP;
        asked->has_rows |= flag >= LIBRARY && has_word("by depth", name);
    }
    while (optind < argc)
        asked->paths[asked->path_count++] = argv[optind++];
    return asked->wants_help || check_request(asked, err);
}
