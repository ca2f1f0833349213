/* Options by name, as the public header has them. */
#include "api/commands.h"
#include "base/locale.h"
#include "base/suggest.h"
#include "estimators/counts/breakdown.h"
#include "estimators/counts/rows.h"
#include "gate/score.h"
#include "ops/training/training.h"
#include "runner/client/backend.h"

#include <string.h>

/* The kinds of base/options.def. A `most` of 0 is no limit. */
#define TEXT .kind = GCOST_OPTION_TEXT
#define ONE_OF(names) .info.choices = (names)
#define INTEGER(low, high) .kind = GCOST_OPTION_INTEGER, .least = (low), .most = (high)
#define COUNT(low, high) INTEGER(low, high), .quantity = GCOST_QUANTITY_COUNT /* 8, 4k, 1M */
#define REAL(unit) .kind = GCOST_OPTION_REAL, .quantity = (unit)
#define REPEATED .info.repeats = true
#define LIST REPEATED, .is_list = true

const gcost_option_row gcost_option_rows[GCOST_OPTION_COUNT] = {
#define GCOST_OPTION(id, word, placeholder, line, ...)                                             \
    [GCOST_OPT_##id] = {                                                                           \
        .info.name = (word), .info.value = (placeholder), .info.help = (line), __VA_ARGS__},
#include "base/options.def"
#undef GCOST_OPTION
};

gcost_options *gcost_options_new(void)
{
    return gcost_options_for(gcost_option_rows);
}

gcost_status gcost_options_set(gcost_options *options, const char *name, const char *value,
                               gcost_error *err)
{
    GCOST_USE_C_LOCALE();
    for (gcost_option option = GCOST_NO_OPTION + 1; option < GCOST_OPTION_COUNT; option++)
        if (strcmp(gcost_option_name(option), name) == 0)
            return gcost_option_set(options, option, value, err);
    gcost_suggestion suggestion = {.typed = name};
    for (gcost_option option = GCOST_NO_OPTION + 1; option < GCOST_OPTION_COUNT; option++)
        gcost_suggest_offer(&suggestion, gcost_option_name(option));
    gcost_error_set(err, "there is no option '%s'", name);
    gcost_suggest_append(&suggestion, err);
    return GCOST_BAD_OPTION;
}
