/* A check as JUnit XML: a suite for each model, and a case for each budget. */
#include "base/text.h"
#include "hwdb/hwdb.h"
#include "report/change.h"
#include "report/check.h"

#include <string.h>

static void put(gcost_arena *arena, const char *before, const char *text, const char *after,
                FILE *out)
{
    fputs(before, out);
    for (const char *at = gcost_printable(arena, text); *at; at++) {
        /* XML has no way to write U+FFFE or U+FFFF. */
        if (strncmp(at, "\xef\xbf\xbe", 3) == 0 || strncmp(at, "\xef\xbf\xbf", 3) == 0) {
            fputs("&#xfffd;", out);
            at += 2;
        } else if (strchr("<>&\"'", *at)) {
            fprintf(out, "&#%d;", *at);
        } else {
            fputc(*at, out);
        }
    }
    fputs(after, out);
}

static void put_failure(gcost_arena *arena, const gcost_checked_model *model,
                        const gcost_check_line *line, FILE *out)
{
    const char *message = gcost_failure_text(arena, line);
    if (model->types.new)
        message = gcost_arena_printf(arena, "%s. %s", message,
                                     gcost_type_change_text(arena, model->types));
    put(arena, "      <failure type=\"budget\" message=\"", message, "\">", out);
    put(arena, "", message, "\n", out);
    if (line->culprits.count)
        fputs(line->culprits_grew ? "Grew most:\n" : "Largest:\n", out);
    for (size_t i = 0; i < line->culprits.count; i++) {
        const gcost_culprit *culprit = &line->culprits.at[i];
        put(arena, "  ", culprit->name, line->culprits_grew ? ": +" : ": ", out);
        put(arena, "", gcost_amount_cell(arena, line->verdict.key, culprit->amount).text, "\n",
            out);
    }
    fputs("</failure>\n", out);
}

static void open_case(gcost_arena *arena, const gcost_checked_model *model, const char *name,
                      FILE *out)
{
    put(arena, "    <testcase classname=\"", model->path, "\"", out);
    put(arena, " name=\"", name, "\" time=\"0\">\n", out);
}

/* GitLab keeps only the first of the cases that share a name, and two entries may hold one model
 * to the same metric. */
static const char *unique(gcost_arena *arena, gcost_map *seen, const gcost_checked_model *model,
                          const char *name)
{
    const char *key = gcost_arena_printf(arena, "%s %s", name, model->path);
    size_t *count = gcost_map_get(seen, key);
    if (count)
        return gcost_arena_printf(arena, "%s #%zu", name, ++*count);
    (void)gcost_map_put(arena, seen, key, gcost_arena_copy(arena, &(size_t){1}, 1, sizeof(size_t)));
    return name;
}

static void put_counts(const gcost_check_outcome *outcome, FILE *out)
{
    const gcost_check_tally tally = gcost_tally_checks(outcome);
    fprintf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\" time=\"0\">\n",
            tally.checks + tally.skipped + outcome->loosened.count + outcome->unheld.count,
            tally.failures + outcome->unheld.count, tally.skipped);
}

/* A loosened budget is a case that passes, and whose name says it all. */
static void put_budgets_suite(gcost_arena *arena, const gcost_check_outcome *outcome, FILE *out)
{
    fputs("  <testsuite name=\"budgets\"", out);
    put_counts(&(gcost_check_outcome){.loosened = outcome->loosened, .unheld = outcome->unheld},
               out);
    for (size_t i = 0; i < outcome->loosened.count; i++) {
        const gcost_loosening *change = &outcome->loosened.at[i];
        open_case(arena, &(gcost_checked_model){gcost_loosening_subject(arena, change)},
                  gcost_arena_printf(arena, "LOOSENED: %s", gcost_loosening_text(arena, change)),
                  out);
        fputs("    </testcase>\n", out);
    }
    for (size_t i = 0; i < outcome->unheld.count; i++) {
        const char *message = gcost_unheld_text(arena, &outcome->unheld.at[i]);
        open_case(arena, &(gcost_checked_model){outcome->unheld.at[i].path}, "has a fixed budget",
                  out);
        put(arena, "      <failure type=\"unbudgeted\" message=\"", message, "\">", out);
        put(arena, "", message, "</failure>\n    </testcase>\n", out);
    }
    fputs("  </testsuite>\n", out);
}

static void put_suite(gcost_arena *arena, gcost_map *seen, gcost_checked_model *model, FILE *out)
{
    put(arena, "  <testsuite name=\"", model->path, "\"", out);
    put_counts(&(gcost_check_outcome){.models = {model, 1}}, out);
    fprintf(out, "    <properties>\n      <property name=\"score\" value=\"%d\"/>\n", model->score);
    if (model->types.new)
        put(arena, "      <property name=\"type_change\" value=\"",
            gcost_type_change_text(arena, model->types), "\"/>\n", out);
    put(arena, "      <property name=\"hwdb_version\" value=\"", gcost_hwdb_version(),
        "\"/>\n    </properties>\n", out);
    for (size_t i = 0; i < model->lines.count; i++) {
        const gcost_check_line *line = &model->lines.at[i];
        open_case(arena, model, unique(arena, seen, model, gcost_metric_text(arena, line)), out);
        if (!line->verdict.passed)
            put_failure(arena, model, line, out);
        fputs("    </testcase>\n", out);
    }
    for (size_t i = 0; i < model->skipped.count; i++) {
        open_case(arena, model, unique(arena, seen, model, model->skipped.at[i]), out);
        put(arena, "      <skipped message=\"", gcost_skip_reason(model), "\"/>\n    </testcase>\n",
            out);
    }
    fputs("  </testsuite>\n", out);
}

gcost_status gcost_write_junit(const void *data, FILE *out, gcost_error *err)
{
    const gcost_check_outcome *outcome = data;
    gcost_arena arena = {0};
    gcost_map seen = {0};
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"graphcost\"", out);
    put_counts(outcome, out);
    if (outcome->loosened.count || outcome->unheld.count)
        put_budgets_suite(&arena, outcome, out);
    for (size_t i = 0; i < outcome->models.count; i++)
        put_suite(&arena, &seen, &outcome->models.at[i], out);
    fputs("</testsuites>\n", out);
    const gcost_status status = gcost_arena_status(&arena, err);
    gcost_arena_free(&arena);
    return status;
}
