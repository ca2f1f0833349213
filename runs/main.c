/* The graphcost-runs command. */
#include "console/console.h"
#include "report/formats/json.h"
#include "report/formats/save.h"
#include "runs/runs.h"

#include <errno.h>
#include <getopt.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SCREEN_RUNS = 20, SCREEN_ROWS = 10 };

static const char help[] =
    "graphcost runs: list, show and compare profiled runs\n\n"
    "Usage: graphcost runs [list] [OPTIONS]\n"
    "       graphcost runs show [RUN] [OPTIONS]\n"
    "       graphcost runs compare [OLD NEW] [OPTIONS]\n"
    "RUN is a run's number, a workload for its latest run, or `latest`. Without any, `show` takes\n"
    "the latest run and `compare` sets it against its workload's run before.\n\n"
    "Options:\n"
    "  --store FILE      default: $GRAPHCOST_STORE, or ~/.local/share/graphcost/runs.db\n"
    "  --workload NAME   choose among this workload's runs only\n"
    "  --top N           how many runs, or operators and kernels, to show; 0 shows all\n"
    "  --format FORMAT   table json csv markdown html; html is the dashboard\n"
    "  --out FILE        write to this file, in the format of its extension\n\n"
    "Examples:\n"
    "  graphcost runs --out dashboard.html\n"
    "  graphcost runs compare 12 latest\n";

typedef struct {
    runs_action action;
    char **names;
    int name_count;
    const char *store, *workload, *format, *out;
    int64_t top; /* negative if not given */
    bool wants_help;
} question;

static gcost_status read_flags(int argc, char **argv, question *asked, gcost_error *err)
{
    static const struct option flags[] = {{"store", required_argument, NULL, 's'},
                                          {"workload", required_argument, NULL, 'w'},
                                          {"top", required_argument, NULL, 't'},
                                          {"format", required_argument, NULL, 'f'},
                                          {"out", required_argument, NULL, 'o'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
    for (int flag = 0; (flag = getopt_long(argc, argv, ":ho:", flags, NULL)) != -1;) {
        char *end = NULL;
        if (flag == ':')
            return gcost_fail(err, GCOST_BAD_OPTION, "%s needs a value", argv[optind - 1]);
        if (flag == '?')
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "there is no option %s; see `graphcost runs --help`",
                              optopt ? (char[]){'-', (char)optopt, 0} : argv[optind - 1]);
        if (flag == 't' && ((asked->top = strtoll(optarg, &end, 10)) < 0 || *end || !*optarg))
            return gcost_fail(err, GCOST_BAD_OPTION, "--top: '%s' is not a count", optarg);
        asked->store = flag == 's' ? optarg : asked->store;
        asked->workload = flag == 'w' ? optarg : asked->workload;
        asked->format = flag == 'f' ? optarg : asked->format;
        asked->out = flag == 'o' ? optarg : asked->out;
        asked->wants_help |= flag == 'h';
    }
    asked->names = argv + optind;
    asked->name_count = argc - optind;
    return GCOST_OK;
}

/* With no word for it, the number of runs named says what is wanted. */
static gcost_status read_action(question *asked, gcost_error *err)
{
    static const char *const words[] = {"list", "show", "compare"};
    static const char *const takes[] = {"no run", "one run", "two runs, or none"};
    asked->action =
        asked->name_count < RUNS_COMPARE ? (runs_action)asked->name_count : RUNS_COMPARE;
    for (size_t i = 0; asked->name_count && i < GCOST_COUNT_OF(words); i++)
        if (strcmp(asked->names[0], words[i]) == 0) {
            asked->action = (runs_action)i;
            asked->names++;
            asked->name_count--;
            break;
        }
    if (asked->name_count && asked->name_count != (int)asked->action)
        return gcost_fail(err, GCOST_BAD_OPTION, "`runs %s` takes %s", words[asked->action],
                          takes[asked->action]);
    return GCOST_OK;
}

static gcost_status choose_format(question *asked, gcost_error *err)
{
    static const char *const formats[] = {"table", "json", "csv", "markdown", "html"};
    if (asked->out && strcmp(asked->out, "-") == 0)
        asked->out = NULL;
    const char *implied = asked->out ? format_of_path(asked->out) : NULL;
    if (!asked->format && implied && strcmp(implied, "yaml") != 0)
        asked->format = implied;
    asked->format = !asked->format                     ? "table"
                    : strcmp(asked->format, "md") == 0 ? "markdown"
                                                       : asked->format;
    for (size_t i = 0; i < GCOST_COUNT_OF(formats); i++)
        if (strcmp(asked->format, formats[i]) == 0)
            return GCOST_OK;
    return gcost_fail(err, GCOST_BAD_OPTION,
                      "--format: `runs` has no format '%s'; it has: table json csv markdown html",
                      asked->format);
}

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static const char *default_store(gcost_arena *arena)
{
    const char *store = variable("GRAPHCOST_STORE"), *data = variable("XDG_DATA_HOME");
    const char *path =
        store ? store
              : gcost_arena_printf(arena, "%s/graphcost/runs.db", data ? data : "~/.local/share");
    const char *home = variable("HOME");
    return home && strncmp(path, "~/", 2) == 0 ? gcost_arena_printf(arena, "%s%s", home, path + 1)
                                               : path;
}

/* Puts before the latest run the one before it of its workload, or else of `workload`. */
static gcost_status read_latest_pair(const runs_store *store, const char *workload, json_t *runs,
                                     gcost_error *err)
{
    const char *among[] = {runs_text(json_array_get(runs, 0), "workload"), workload};
    gcost_status status = GCOST_OK;
    for (size_t i = 0; status == GCOST_OK && json_array_size(runs) < 2 && i < GCOST_COUNT_OF(among);
         i++) {
        json_t *newest = json_array();
        status = runs_read_newest(store, among[i], 2, true, newest, err);
        if (json_array_size(newest) == 2 &&
            json_array_insert(runs, 0, json_array_get(newest, 1)) != 0)
            status = gcost_out_of_memory(err);
        json_decref(newest);
    }
    return status;
}

static gcost_status read_runs(const question *asked, const runs_store *store, gcost_result *result,
                              json_t *runs, gcost_error *err)
{
    const bool draws = strcmp(asked->format, "html") == 0;
    if (asked->action == RUNS_LIST) {
        const bool for_program =
            strcmp(asked->format, "json") == 0 || strcmp(asked->format, "csv") == 0;
        const int64_t limit = asked->top >= 0 ? asked->top : for_program ? 0 : SCREEN_RUNS;
        GCOST_TRY(runs_read_newest(store, asked->workload, limit, draws, runs, err));
        if (asked->top < 0 && !for_program && json_array_size(runs) == SCREEN_RUNS)
            gcost_add_note(&result->notes, "These are the newest %d runs; --top 0 gives all.",
                           SCREEN_RUNS);
        return GCOST_OK;
    }
    for (int i = 0; i < asked->name_count; i++)
        GCOST_TRY(runs_read_named(store, asked->workload, asked->names[i], runs, err));
    if (asked->name_count)
        return GCOST_OK;
    GCOST_TRY(runs_read_newest(store, asked->workload, 1, true, runs, err));
    if (json_array_size(runs) && asked->action == RUNS_COMPARE)
        GCOST_TRY(read_latest_pair(store, asked->workload, runs, err));
    if (json_array_size(runs) < (size_t)asked->action)
        return gcost_fail(err, GCOST_BAD_OPTION, "there is %s%s",
                          json_array_size(runs) ? "only one run" : "no run",
                          asked->workload ? " of that workload" : "");
    return GCOST_OK;
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static gcost_status find_answer(const question *asked, gcost_result *result, runs_answer *answer,
                                gcost_error *err)
{
    const char *path = asked->store ? asked->store : default_store(&result->arena);
    if (asked->store && access(path, F_OK) != 0)
        return gcost_fail(err, GCOST_IO, "%s: %s", path, strerror(errno));
    if (asked->out && is_same_file(asked->out, path))
        return gcost_fail(err, GCOST_BAD_OPTION, "--out: %s is the store itself", asked->out);
    *answer =
        (runs_answer){asked->action, json_pack("{so s[]}", "store", gcost_json_text(path), "runs"),
                      asked->top < 0 ? SCREEN_ROWS : asked->top};
    json_t *runs = json_object_get(answer->json, "runs");
    runs_store store = {0};
    gcost_status status = runs ? runs_open(path, &store, err) : gcost_out_of_memory(err);
    if (status == GCOST_OK)
        status = read_runs(asked, &store, result, runs, err);
    runs_close(&store);
    if (status != GCOST_OK) {
        gcost_error_prefix(err, "%s: ", path);
        return status;
    }
    for (size_t i = 0; i < json_array_size(runs); i++)
        if (!runs_add_throughput(json_array_get(runs, i)))
            return gcost_out_of_memory(err);
    if (asked->action == RUNS_COMPARE) {
        const json_t *old = json_array_get(runs, 0), *new = json_array_get(runs, 1);
        if (strcmp(runs_text(old, "workload"), runs_text(new, "workload")) != 0)
            gcost_add_note(&result->notes,
                           "Runs %.0f and %.0f are of different workloads, so their spans may do "
                           "different work. `graphcost runs compare OLD NEW` chooses the runs.",
                           runs_number(old, "id"), runs_number(new, "id"));
        json_t *spans = runs_compare(old, new), *metadata = runs_changed_metadata(old, new);
        gcost_json_set(&answer->json, "comparison", spans);
        gcost_json_set(&answer->json, "changed_metadata", metadata);
    }
    return answer->json ? GCOST_OK : gcost_out_of_memory(err);
}

static json_t *answer_json(const void *answer, gcost_json_detail detail)
{
    (void)detail;
    return json_incref(((const runs_answer *)answer)->json);
}

static gcost_status answer_question(const question *asked, gcost_error *err)
{
    static const gcost_own_format formats[] = {{"html", runs_write_dashboard}, {0}};
    static const gcost_result_kind kind = {"runs", answer_json, runs_page, formats};
    runs_answer answer = {0};
    gcost_result *result = gcost_result_new(&kind);
    if (!result)
        return gcost_out_of_memory(err);
    result->data = &answer;
    gcost_status status = find_answer(asked, result, &answer, err);
    for (size_t i = 0; gcost_result_note(result, i); i++)
        print_message("note", gcost_result_note(result, i));
    if (status == GCOST_OK)
        status = asked->out ? gcost_save_report(result, asked->format, asked->out, err)
                            : print_result(result, asked->format, err);
    gcost_result_free(result);
    json_decref(answer.json);
    return status;
}

static gcost_status run(int argc, char **argv, gcost_error *err)
{
    question asked = {.top = -1};
    GCOST_TRY(read_flags(argc, argv, &asked, err));
    if (asked.wants_help) {
        fputs(help, stdout);
        return GCOST_OK;
    }
    GCOST_TRY(read_action(&asked, err));
    GCOST_TRY(choose_format(&asked, err));
    return answer_question(&asked, err);
}

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    gcost_error err;
    if (run(argc, argv, &err) == GCOST_OK)
        return finish_output(EXIT_ANSWERED);
    print_message("graphcost", err.message);
    return EXIT_NO_ANSWER;
}
