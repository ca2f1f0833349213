#include "base/options.h"

#include "base/locale.h"
#include "base/suggest.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const gcost_option_row *row; /* NULL until it is given */
    gcost_strings values;
    int64_t integer; /* of the last value; for a choice, its index */
    double real;
} setting;

struct gcost_options {
    gcost_arena arena;
    const gcost_option_row *rows;
    setting settings[GCOST_OPTION_COUNT];
    void (*report)(void *context, const char *stage, double fraction);
    void *context;
};

const char *gcost_option_name(gcost_option option)
{
    static const char *const names[GCOST_OPTION_COUNT] = {
#define GCOST_OPTION(id, name, ...) [GCOST_OPT_##id] = (name),
#include "base/options.def"
#undef GCOST_OPTION
    };
    return names[option];
}

gcost_options *gcost_options_for(const gcost_option_row *rows)
{
    gcost_options *options = calloc(1, sizeof *options);
    if (options)
        options->rows = rows;
    return options;
}

void gcost_options_free(gcost_options *options)
{
    if (options)
        gcost_arena_free(&options->arena);
    free(options);
}

void gcost_options_on_progress(gcost_options *options,
                               void (*report)(void *context, const char *stage, double fraction),
                               void *context)
{
    options->report = report;
    options->context = context;
}

void gcost_report_progress(const gcost_options *options, const char *stage, double fraction)
{
    if (!options || !options->report)
        return;
    const locale_t ours = uselocale(LC_GLOBAL_LOCALE); /* the host's code expects its own */
    options->report(options->context, stage, fraction);
    uselocale(ours);
}

static const setting *find(const gcost_options *options, gcost_option option)
{
    return options && options->settings[option].row ? &options->settings[option] : NULL;
}

static gcost_status read_choice(const char *text, setting *to, gcost_error *err)
{
    const char *const *choices = to->row->info.choices;
    gcost_suggestion suggestion = {.typed = text};
    for (to->integer = 0; choices[to->integer]; to->integer++) {
        if (strcasecmp(choices[to->integer], text) == 0)
            return GCOST_OK;
        gcost_suggest_offer(&suggestion, choices[to->integer]);
    }
    gcost_error_set(err, "'%s' is not one of its values", text);
    gcost_suggest_append(&suggestion, err);
    return GCOST_BAD_OPTION;
}

static gcost_status read_value(const char *text, setting *to, gcost_error *err)
{
    const gcost_option_row *row = to->row;
    if (row->info.value && !*text)
        return gcost_fail(err, GCOST_BAD_OPTION, "a value is empty; expected %s", row->info.value);
    if (row->kind == GCOST_OPTION_REAL)
        return gcost_parse_quantity(text, row->quantity, &to->real, err);
    if (row->kind == GCOST_OPTION_TEXT)
        return row->info.choices ? read_choice(text, to, err) : GCOST_OK;
    GCOST_TRY(gcost_parse_integer(text, row->quantity, &to->integer, err));
    to->real = (double)to->integer;
    if (to->integer < row->least)
        return gcost_fail(err, GCOST_BAD_OPTION, "'%s' is less than %" PRId64, text, row->least);
    if (row->most && to->integer > row->most)
        return gcost_fail(err, GCOST_BAD_OPTION, "'%s' is past the limit of %" PRId64, text,
                          row->most);
    return GCOST_OK;
}

static gcost_status add_values(gcost_arena *arena, setting *to, const char *text, bool split,
                               gcost_error *err)
{
    if (!to->row->info.repeats)
        to->values = (gcost_strings){0};
    for (;; text++) {
        text += split ? strspn(text, " ") : 0;
        size_t length = strcspn(text, split ? "," : "");
        const char *end = text + length;
        while (split && length && text[length - 1] == ' ')
            length--;
        const char *value = gcost_arena_text(arena, text, length);
        GCOST_TRY(gcost_arena_status(arena, err));
        GCOST_TRY(read_value(value, to, err));
        (void)gcost_push(arena, &to->values,
                         to->row->info.choices ? to->row->info.choices[to->integer] : value);
        text = end;
        if (!*text)
            return gcost_arena_status(arena, err);
    }
}

/* Works on a copy, so that a refused value changes nothing. */
static gcost_status set(gcost_options *options, gcost_option option, const char *text, bool split,
                        gcost_error *err)
{
    setting changed = options->settings[option];
    changed.row = &options->rows[option];
    const gcost_status status = add_values(&options->arena, &changed, text, split, err);
    if (status == GCOST_OK)
        options->settings[option] = changed;
    else
        gcost_error_prefix(err, "--%s: ", gcost_option_name(option));
    return status;
}

gcost_status gcost_option_set(gcost_options *options, gcost_option option, const char *value,
                              gcost_error *err)
{
    const gcost_option_row *row = &options->rows[option];
    if (!row->info.value != !value)
        return gcost_fail(err, GCOST_BAD_OPTION, "--%s %s", gcost_option_name(option),
                          value ? "takes no value" : "needs a value");
    return set(options, option, value ? value : "", row->is_list, err);
}

gcost_status gcost_options_copy(gcost_options *to, const gcost_options *from, gcost_error *err)
{
    for (gcost_option option = 0; option < GCOST_OPTION_COUNT; option++) {
        const gcost_strings values = gcost_option_list(from, option);
        for (size_t i = 0; i < values.count; i++)
            GCOST_TRY(set(to, option, values.at[i], false, err));
    }
    if (from && from->report)
        gcost_options_on_progress(to, from->report, from->context);
    return GCOST_OK;
}

bool gcost_option_given(const gcost_options *options, gcost_option option)
{
    return find(options, option) != NULL;
}

gcost_strings gcost_option_list(const gcost_options *options, gcost_option option)
{
    const setting *found = find(options, option);
    return found ? found->values : (gcost_strings){0};
}

const char *gcost_option_text(const gcost_options *options, gcost_option option)
{
    const gcost_strings values = gcost_option_list(options, option);
    return values.count ? values.at[values.count - 1] : NULL;
}

int64_t gcost_option_integer(const gcost_options *options, gcost_option option, int64_t otherwise)
{
    const setting *found = find(options, option);
    return found ? found->integer : otherwise;
}

double gcost_option_real(const gcost_options *options, gcost_option option, double otherwise)
{
    const setting *found = find(options, option);
    return found ? found->real : otherwise;
}

int gcost_option_choice(const gcost_options *options, gcost_option option, int otherwise)
{
    return (int)gcost_option_integer(options, option, otherwise);
}

void gcost_option_keep(gcost_options *options, gcost_option option, const bool *kept)
{
    setting *given = &options->settings[option];
    const size_t count = given->values.count;
    for (size_t i = 0, left = 0; i < count; i++) {
        if (kept[i])
            given->values.at[left++] = given->values.at[i];
        given->values.count = left;
    }
}
