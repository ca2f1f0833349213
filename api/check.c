/* Reads the flags of `check`. */
#include "report/check.h"

#include "api/commands.h"
#include "base/locale.h"
#include "base/suggest.h"
#include "gate/check.h"
#include "gate/score.h"
#include "runner/client/backend.h"

#include <string.h>

#define bad_option(err, ...) gcost_fail(err, GCOST_BAD_OPTION, __VA_ARGS__)

static const gcost_option limit_options[GCOST_BUDGET_KEY_COUNT] = {
    [GCOST_BUDGET_PARAMETERS] = GCOST_OPT_MAX_PARAMETERS,
    [GCOST_BUDGET_SIZE] = GCOST_OPT_MAX_SIZE,
    [GCOST_BUDGET_MACS] = GCOST_OPT_MAX_MACS,
    [GCOST_BUDGET_ACTIVATION] = GCOST_OPT_MAX_ACTIVATION,
    [GCOST_BUDGET_MEMORY] = GCOST_OPT_MAX_MEMORY,
    [GCOST_BUDGET_LATENCY] = GCOST_OPT_MAX_LATENCY,
    [GCOST_BUDGET_PRICE] = GCOST_OPT_MAX_PRICE,
    [GCOST_BUDGET_TTFT] = GCOST_OPT_MAX_TTFT,
    [GCOST_BUDGET_TPOT] = GCOST_OPT_MAX_TPOT,
};

static gcost_status read_keyed(const gcost_options *flags, gcost_option option, gcost_arena *arena,
                               gcost_threshold *thresholds, gcost_error *err)
{
    const gcost_strings given = gcost_option_list(flags, option);
    const bool growth = option == GCOST_OPT_MAX_GROWTH;
    for (size_t i = 0; i < given.count; i++) {
        const char *text = given.at[i], *value = strchr(text, '=');
        if (!value)
            return bad_option(err, "--%s %s: expected a key and a value, as in %s",
                              gcost_option_name(option), text,
                              growth ? "parameters=5%" : "latency=12ms");
        gcost_suggestion suggestion = {.typed =
                                           gcost_arena_text(arena, text, (size_t)(value - text))};
        int key = 0;
        for (; gcost_budget_names[key] && strcmp(gcost_budget_names[key], suggestion.typed) != 0;
             key++)
            gcost_suggest_offer(&suggestion, gcost_budget_names[key]);
        gcost_status status = GCOST_BAD_OPTION;
        if (!gcost_budget_names[key]) {
            gcost_error_set(err, "unknown key '%s'", suggestion.typed);
            gcost_suggest_append(&suggestion, err);
        } else if (key == GCOST_BUDGET_FITS) {
            gcost_error_set(err, "'fits' has no figure");
        } else if (thresholds[key].set) {
            gcost_error_set(err, "'%s' is given twice", suggestion.typed);
        } else {
            status = (growth ? gcost_parse_growth : gcost_parse_most)(
                (gcost_budget_key)key, value + 1, &thresholds[key], err);
        }
        if (status != GCOST_OK) {
            gcost_error_prefix(err, "--%s: ", gcost_option_name(option));
            return status;
        }
    }
    return GCOST_OK;
}

static gcost_status read_flag_budget(const gcost_options *flags, int preset, gcost_arena *arena,
                                     gcost_budget *budget, gcost_error *err)
{
    *budget = preset == GCOST_NO_PRESET ? (gcost_budget){0} : gcost_preset_budget(preset);
    budget->most[GCOST_BUDGET_FITS].set = gcost_option_given(flags, GCOST_OPT_FITS);
    for (int key = 0; key < GCOST_BUDGET_KEY_COUNT; key++) {
        const char *text = gcost_option_text(flags, limit_options[key]);
        if (text &&
            gcost_parse_most((gcost_budget_key)key, text, &budget->most[key], err) != GCOST_OK) {
            gcost_error_prefix(err, "--%s: ", gcost_option_name(limit_options[key]));
            return GCOST_BAD_OPTION;
        }
    }
    GCOST_TRY(read_keyed(flags, GCOST_OPT_MAX_GROWTH, arena, budget->growth, err));
    if (gcost_any_set(budget->growth) && !gcost_option_given(flags, GCOST_OPT_BASE))
        return bad_option(err, "--max-growth needs a commit to compare with: give --base GIT_REF");
    return GCOST_OK;
}

static gcost_status refuse_beside_init(const gcost_options *flags, gcost_error *err)
{
    for (const gcost_option_use *use = gcost_check_options; use->option; use++)
        if (gcost_option_given(flags, use->option) && use->option != GCOST_OPT_CONFIG &&
            use->option != GCOST_OPT_INIT)
            return bad_option(err, "--init takes no --%s; write the file, and then edit it",
                              gcost_option_name(use->option));
    return GCOST_OK;
}

static gcost_status check(gcost_strings paths, const gcost_options *flags, gcost_result *result,
                          gcost_error *err)
{
    gcost_arena *arena = &result->arena;
    gcost_check_outcome *outcome = gcost_new(arena, gcost_check_outcome);
    result->data = outcome;
    GCOST_TRY(gcost_arena_status(arena, err));
    gcost_check_request asked = {.paths = paths,
                                 .config = gcost_option_text(flags, GCOST_OPT_CONFIG),
                                 .base = gcost_option_text(flags, GCOST_OPT_BASE),
                                 .init = gcost_option_given(flags, GCOST_OPT_INIT),
                                 .preset =
                                     gcost_option_choice(flags, GCOST_OPT_TARGET, GCOST_NO_PRESET),
                                 .flags = flags,
                                 .option_rows = gcost_option_rows,
                                 .probe = gcost_probe_here};
    if (asked.init)
        GCOST_TRY(refuse_beside_init(flags, err));
    GCOST_TRY(read_flag_budget(flags, asked.preset, arena, &asked.budget, err));
    GCOST_TRY(read_keyed(flags, GCOST_OPT_MEASURED, arena, asked.measured, err));
    return gcost_run_check(&asked, outcome, &result->notes, &result->sources, err);
}

gcost_status gcost_check(const char *const *paths, size_t count, const gcost_options *options,
                         gcost_result **out, gcost_error *err)
{
    GCOST_USE_C_LOCALE();
    const gcost_strings list = {(const char **)paths, count, count};
    gcost_result *result = gcost_result_new(&gcost_check_kind);
    return gcost_result_finish(
        result, result ? check(list, options, result, err) : gcost_out_of_memory(err), out, err);
}
