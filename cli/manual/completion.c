#include "cli/manual/manual.h"

#include <string.h>

static void put_ids(gcost_result *catalogue, const char *list, FILE *out)
{
    const char *id = NULL;
    char path[64];
    for (int i = 0; snprintf(path, sizeof path, "%s.%d.id", list, i) > 0 &&
                    gcost_result_string(catalogue, path, &id, NULL) == GCOST_OK;
         i++)
        fprintf(out, " %s", id);
}

/* The words that may follow an option, each after a space. */
static void put_values(const gcost_option_info *info, gcost_result *catalogue, FILE *out)
{
    for (size_t i = 0; info->choices && info->choices[i]; i++)
        fprintf(out, " %s", info->choices[i]);
    if (strcmp(info->name, "on") == 0) {
        put_ids(catalogue, "devices", out);
        put_ids(catalogue, "instances", out);
    } else if (strcmp(info->name, "runtime") == 0 && !info->choices) {
        put_ids(catalogue, "runtimes", out);
    }
}

static void put_bash_command(const command *of, gcost_result *catalogue, FILE *out)
{
    const gcost_option_info *info = NULL;
    fprintf(out, "    %s)\n        case $previous in\n", of->name);
    for (size_t i = 0; (info = gcost_option_at(of->name, i)); i++) {
        if (!info->value)
            continue;
        fprintf(out, "        --%s) words='", info->name);
        put_values(info, catalogue, out);
        fputs("' ;;\n", out);
    }
    fprintf(out, "        --format) words='%s' ;;\n", of->formats ? of->formats : "");
    fputs("        *) [[ $current != -* ]] || words='--format --out --help", out);
    for (size_t i = 0; (info = gcost_option_at(of->name, i)); i++)
        fprintf(out, " --%s", info->name);
    fputs("' ;;\n        esac ;;\n", out);
}

void write_bash_completion(gcost_result *catalogue, FILE *out)
{
    fputs("# Completion for graphcost, in Bash and, after bashcompinit, in Zsh.\n"
          "_graphcost() {\n"
          "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]}\n"
          "    local command=${COMP_WORDS[1]} words='' listed=''\n"
          "    [[ $command != *[./]* ]] || command=analyze\n"
          "    [[ $current != *,* ]] || listed=${current%,*},\n"
          "    case $command in\n",
          out);
    for (const command *of = commands; of->name; of++)
        put_bash_command(of, catalogue, out);
    fputs("    esac\n    [[ $COMP_CWORD != 1 ]] || words='--help --version", out);
    for (const command *of = commands; of->name; of++)
        fprintf(out, " %s", of->name);
    fputs("'\n"
          "    COMPREPLY=($(compgen -P \"$listed\" -W \"$words\" -- \"${current##*,}\"))\n"
          "}\n"
          "complete -o default -F _graphcost graphcost\n",
          out);
}

static void put_fish_text(const char *text, FILE *out)
{
    fputs(" -d '", out);
    for (; *text; text++)
        fprintf(out, "%s%c", strchr("'\\", *text) ? "\\" : "", *text);
    fputs("'\n", out);
}

void write_fish_completion(gcost_result *catalogue, FILE *out)
{
    static const char start[] = "complete -c graphcost -n '__fish_seen_subcommand_from";
    for (const command *of = commands; of->name; of++) {
        fprintf(out, "complete -c graphcost -n __fish_use_subcommand -a %s", of->name);
        put_fish_text(of->summary, out);
        fprintf(out, "%s %s' -l out -r\n%s %s' -l format -xa '%s'\n", start, of->name, start,
                of->name, of->formats ? of->formats : "");
        const gcost_option_info *info = NULL;
        for (size_t i = 0; (info = gcost_option_at(of->name, i)); i++) {
            fprintf(out, "%s %s' -l %s%s -a '", start, of->name, info->name,
                    info->value ? " -r" : "");
            put_values(info, catalogue, out);
            fputc('\'', out);
            put_fish_text(info->help, out);
        }
    }
}
