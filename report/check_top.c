/* The top of a check's report: the verdict, loosened budgets, and new models that have none. */
#include "report/change.h"
#include "report/check.h"

#include <string.h>

enum { MOST_MODELS_NAMED = 3, MOST_CHANGES_IN_A_LINE = 16 };

const char *gcost_loosening_subject(gcost_arena *arena, const gcost_loosening *change)
{
    const gcost_strings *models = &change->models;
    if (models->count > MOST_MODELS_NAMED)
        return gcost_arena_printf(arena, "%zu of %s", models->count, change->subject);
    const char *text = models->count ? models->at[0] : change->subject;
    for (size_t i = 1; i < models->count; i++)
        text = gcost_arena_printf(arena, "%s, %s", text, models->at[i]);
    return text;
}

const char *gcost_loosening_text(gcost_arena *arena, const gcost_loosening *change)
{
    if (change->old && change->new)
        return gcost_arena_printf(arena, "%s from %s to %s", change->key, change->old, change->new);
    if (change->old)
        return gcost_arena_printf(arena, "%s removed (was %s)", change->key, change->old);
    return change->new ? gcost_arena_printf(arena, "%s added (%s)", change->key, change->new)
                       : change->key;
}

const char *gcost_unheld_text(gcost_arena *arena, const gcost_unheld *model)
{
    return gcost_arena_printf(arena, "%s is new, and %s.", model->path, model->reason);
}

static const char *verdict_text(gcost_arena *arena, const gcost_check_outcome *outcome)
{
    const gcost_check_tally tally = gcost_tally_checks(outcome);
    const size_t unheld = outcome->unheld.count;
    const char *plural = tally.checks == 1 ? "" : "s";
    const char *new = gcost_arena_printf(arena, "%zu new model%s no fixed budget", unheld,
                                         unheld == 1 ? " has" : "s have");
    if (tally.failures)
        return gcost_arena_printf(arena, "FAILED: %zu of %zu check%s over budget%s%s.",
                                  tally.failures, tally.checks, plural, unheld ? ", and " : "",
                                  unheld ? new : "");
    if (unheld)
        return gcost_arena_printf(arena, "FAILED: %s.", new);
    return gcost_arena_printf(
        arena, "PASSED: %zu check%s within budget%s.", tally.checks, plural,
        tally.skipped ? gcost_arena_printf(arena, ", and %zu of growth skipped", tally.skipped)
                      : "");
}

static void add_loosenings(gcost_page *page, const gcost_loosenings *all)
{
    gcost_arena *arena = page->arena;
    for (size_t i = 0; i < all->count;) {
        const char *subject = gcost_loosening_subject(arena, &all->at[i]);
        const char *text = gcost_loosening_text(arena, &all->at[i]);
        for (const size_t first = i++;
             i < all->count && i - first < MOST_CHANGES_IN_A_LINE &&
             strcmp(subject, gcost_loosening_subject(arena, &all->at[i])) == 0;
             i++)
            text =
                gcost_arena_printf(arena, "%s; %s", text, gcost_loosening_text(arena, &all->at[i]));
        gcost_page_banner(page, GCOST_WARNING,
                          gcost_arena_printf(arena, "LOOSENED %s: %s.", subject, text));
    }
}

void gcost_add_check_banners(gcost_page *page, const gcost_check_outcome *outcome)
{
    gcost_arena *arena = page->arena;
    const bool loosened = outcome->loosened.count;
    if (outcome->written)
        gcost_page_banner(page, GCOST_PLAIN,
                          gcost_arena_printf(arena, "Wrote %s. Read it, edit it and commit it.",
                                             outcome->config));
    gcost_page_banner(page,
                      !gcost_check_passed(outcome) ? GCOST_BAD
                      : loosened                   ? GCOST_WARNING
                                                   : GCOST_GOOD,
                      gcost_arena_printf(arena, "%s%s", verdict_text(arena, outcome),
                                         loosened ? " This change loosens its own budgets." : ""));
    add_loosenings(page, &outcome->loosened);
    for (size_t i = 0; i < outcome->unheld.count; i++)
        gcost_page_banner(page, GCOST_BAD, gcost_unheld_text(arena, &outcome->unheld.at[i]));
    gcost_map told = {0};
    for (size_t i = 0; i < outcome->models.count; i++) {
        const gcost_checked_model *model = &outcome->models.at[i];
        if (model->types.new && !gcost_map_get(&told, model->path) &&
            gcost_map_put(arena, &told, model->path, page))
            gcost_page_banner(page, GCOST_WARNING,
                              gcost_arena_printf(arena, "%s: %s", model->path,
                                                 gcost_type_change_text(arena, model->types)));
    }
}
