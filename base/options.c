#include "api/commands.h"
#include "base/locale.h"
#include "base/suggest.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const gcost_option *row;
    gcost_strings values;
    int64_t integer; /* of the last value; for a choice, its index */
    double real;
} setting;

struct gcost_options {
    gcost_arena arena;
    GCOST_LIST(setting) settings;
    void (*report)(void *context, const char *stage, double fraction);
    void *context;
};

gcost_options *gcost_options_new(void)
{
    return calloc(1, sizeof(gcost_options));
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

static setting *find(const gcost_options *options, const char *name)
{
    for (size_t i = 0; options && i < options->settings.count; i++)
        if (strcmp(options->settings.at[i].row->info.name, name) == 0)
            return &options->settings.at[i];
    return NULL;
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
    const gcost_option *row = to->row;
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
    if (to->row->count == GCOST_OPTION_ONCE)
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
static gcost_status set(gcost_options *options, const gcost_option *row, const char *text,
                        bool split, gcost_error *err)
{
    setting *old = find(options, row->info.name);
    setting changed = old ? *old : (setting){.row = row};
    const gcost_status status = add_values(&options->arena, &changed, text, split, err);
    if (status != GCOST_OK) {
        gcost_error_prefix(err, "--%s: ", row->info.name);
        return status;
    }
    if (old)
        *old = changed;
    else
        (void)gcost_push(&options->arena, &options->settings, changed);
    return gcost_arena_status(&options->arena, err);
}

gcost_status gcost_options_set(gcost_options *options, const char *name, const char *value,
                               gcost_error *err)
{
    GCOST_USE_C_LOCALE();
    const gcost_option *row = NULL;
    GCOST_TRY(gcost_find_option(name, &row, err));
    if (!row->info.value != !value)
        return gcost_fail(err, GCOST_BAD_OPTION, "--%s %s", name,
                          value ? "takes no value" : "needs a value");
    return set(options, row, value ? value : "", row->count == GCOST_OPTION_LIST, err);
}

gcost_status gcost_options_copy(gcost_options *to, const gcost_options *from, gcost_error *err)
{
    for (size_t i = 0; from && i < from->settings.count; i++) {
        const setting *given = &from->settings.at[i];
        for (size_t j = 0; j < given->values.count; j++)
            GCOST_TRY(set(to, given->row, given->values.at[j], false, err));
    }
    if (from && from->report)
        gcost_options_on_progress(to, from->report, from->context);
    return GCOST_OK;
}

bool gcost_option_given(const gcost_options *options, const char *name)
{
    return find(options, name) != NULL;
}

gcost_strings gcost_option_list(const gcost_options *options, const char *name)
{
    const setting *found = find(options, name);
    return found ? found->values : (gcost_strings){0};
}

const char *gcost_option_text(const gcost_options *options, const char *name)
{
    const gcost_strings values = gcost_option_list(options, name);
    return values.count ? values.at[values.count - 1] : NULL;
}

int64_t gcost_option_integer(const gcost_options *options, const char *name, int64_t otherwise)
{
    const setting *found = find(options, name);
    return found ? found->integer : otherwise;
}

double gcost_option_real(const gcost_options *options, const char *name, double otherwise)
{
    const setting *found = find(options, name);
    return found ? found->real : otherwise;
}

int gcost_option_choice(const gcost_options *options, const char *name, int otherwise)
{
    return (int)gcost_option_integer(options, name, otherwise);
}

void gcost_option_keep(gcost_options *options, const char *name, const bool *kept)
{
    setting *given = find(options, name);
    const size_t count = given ? given->values.count : 0;
    for (size_t i = 0, left = 0; i < count; i++) {
        if (kept[i])
            given->values.at[left++] = given->values.at[i];
        given->values.count = left;
    }
}
