#include "scenarios/inputs.h"

#include "base/options.h"
#include "base/suggest.h"
#include "scenarios/training/settings.h"

#include <string.h>
#include <strings.h>

typedef GCOST_LIST(gcost_scalar) numbers;
typedef gcost_status (*number_reader)(const char *text, gcost_scalar *number, gcost_error *err);

static const char *trimmed(gcost_arena *arena, const char *text, size_t length)
{
    for (; length && *text == ' '; length--)
        text++;
    while (length && text[length - 1] == ' ')
        length--;
    return gcost_arena_text(arena, text, length);
}

static gcost_status read_size(const char *text, gcost_scalar *number, gcost_error *err)
{
    *number = gcost_integer(0);
    return gcost_parse_integer(text, GCOST_QUANTITY_COUNT, &number->integer, err);
}

static gcost_status read_value(const char *text, gcost_scalar *number, gcost_error *err)
{
    const int sign = *text == '-' ? -1 : 1;
    *number = gcost_integer(strcasecmp(text, "true") == 0);
    if (number->integer || strcasecmp(text, "false") == 0)
        return GCOST_OK;
    text += sign < 0;
    if (!strchr(text, '.') &&
        gcost_parse_integer(text, GCOST_QUANTITY_NUMBER, &number->integer, NULL) == GCOST_OK) {
        number->integer *= sign;
        return GCOST_OK;
    }
    *number = gcost_real(0);
    GCOST_TRY(gcost_parse_quantity(text, GCOST_QUANTITY_NUMBER, &number->real, err));
    number->real *= sign;
    return GCOST_OK;
}

/* A list may stand in brackets, as Python prints one. */
static gcost_status read_numbers(gcost_arena *arena, const char *text, const char *separators,
                                 number_reader read, numbers *found, gcost_error *err)
{
    text = trimmed(arena, text, strlen(text));
    const size_t size = strlen(text);
    if (size >= 2 && strchr("[(", text[0]) && strchr("])", text[size - 1]))
        text = trimmed(arena, text + 1, size - 2 - (text[size - 2] == ','));
    for (bool more = *text; more; text++) {
        const size_t length = strcspn(text, separators);
        gcost_scalar number;
        GCOST_TRY(read(trimmed(arena, text, length), &number, err));
        (void)gcost_push(arena, found, number);
        text += length;
        more = *text;
    }
    return gcost_arena_status(arena, err);
}

/* Names may hold any character, so the text is split at the last of `marks`. */
static const char *split_name(gcost_arena *arena, const char *text, const char *marks,
                              const char **name)
{
    size_t at = strlen(text);
    while (at && !strchr(marks, text[at - 1]))
        at--;
    *name = at ? trimmed(arena, text, at - 1) : "";
    return text + at;
}

typedef struct {
    gcost_option option;
    const char *example, *marks, *separators;
    number_reader read;
    bool needs_name;
} syntax;

static const syntax dim_syntax = {GCOST_OPT_DIM, "sequence=128", "=", ",", read_size, true},
                    shape_syntax = {GCOST_OPT_SHAPE, "image:1x3x224x224", ":=",
                                    "xX,",           read_size,           false},
                    value_syntax = {GCOST_OPT_VALUE, "use_cache=1", "=", ",", read_value, true},
                    assume_syntax = {GCOST_OPT_ASSUME, "frames=500", "=", "x", read_size, true};

typedef GCOST_LIST(gcost_given) givens;

static gcost_status read_givens(const gcost_options *options, const syntax *form,
                                gcost_arena *arena, givens *found, gcost_error *err)
{
    const gcost_strings texts = gcost_option_list(options, form->option);
    for (size_t i = 0; i < texts.count; i++) {
        const char *name = NULL, *rest = split_name(arena, texts.at[i], form->marks, &name);
        numbers list = {0};
        const bool unnamed = form->needs_name && !*name;
        const bool scalar =
            form == &shape_syntax && strcmp(rest, "scalar") == 0; /* as we print it */
        const gcost_status status =
            unnamed || scalar ? GCOST_OK
                              : read_numbers(arena, rest, form->separators, form->read, &list, err);
        if (status != GCOST_OK) {
            gcost_error_prefix(err, "--%s %s: ", gcost_option_name(form->option), texts.at[i]);
            return status;
        }
        if (form->needs_name && !list.count)
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "--%s %s: expected a name and a number, as in %s",
                              gcost_option_name(form->option), texts.at[i], form->example);
        (void)gcost_push(arena, found, (gcost_given){name, list.at, list.count});
    }
    return gcost_arena_status(arena, err);
}

static gcost_status read_dtypes(const gcost_options *options, gcost_arena *arena,
                                gcost_bindings *bindings, gcost_error *err)
{
    const gcost_strings texts = gcost_option_list(options, GCOST_OPT_DTYPE);
    for (size_t i = 0; i < texts.count; i++) {
        gcost_given_dtype given = {0};
        gcost_suggestion suggestion = {.typed = split_name(arena, texts.at[i], "=:", &given.name)};
        for (int dtype = GCOST_NO_DTYPE + 1; dtype < GCOST_DTYPE_COUNT; dtype++) {
            gcost_suggest_offer(&suggestion, gcost_dtype_name((gcost_dtype)dtype));
            if (strcmp(gcost_dtype_name((gcost_dtype)dtype), suggestion.typed) == 0)
                given.dtype = (gcost_dtype)dtype;
        }
        if (!given.dtype) {
            gcost_error_set(err, "--dtype: '%s' is not a type such as float32, float16 or int64",
                            suggestion.typed);
            gcost_suggest_append(&suggestion, err);
            return GCOST_BAD_OPTION;
        }
        (void)gcost_push(arena, &bindings->dtypes, given);
    }
    return GCOST_OK;
}

/* All but the batch and the dimensions, which may be swept. */
static gcost_status read_shared(const gcost_options *options, gcost_arena *arena,
                                gcost_bindings *bindings, gcost_error *err)
{
    givens shapes = {0}, values = {0}, assumptions = {0};
    GCOST_TRY(read_givens(options, &shape_syntax, arena, &shapes, err));
    GCOST_TRY(read_givens(options, &value_syntax, arena, &values, err));
    GCOST_TRY(read_givens(options, &assume_syntax, arena, &assumptions, err));
    *bindings =
        (gcost_bindings){.channels_last = gcost_option_given(options, GCOST_OPT_CHANNELS_LAST),
                         .shapes = {shapes.at, shapes.count, shapes.count},
                         .values = {values.at, values.count, values.count},
                         .assumptions = {assumptions.at, assumptions.count, assumptions.count}};
    GCOST_TRY(gcost_training_of(options, arena, &bindings->training, err));
    return read_dtypes(options, arena, bindings, err);
}

gcost_strings gcost_listed_batches(const gcost_options *options)
{
    const bool loaded = gcost_option_given(options, GCOST_OPT_CONCURRENCY);
    return gcost_option_list(options, loaded ? GCOST_OPT_CONCURRENCY : GCOST_OPT_BATCH);
}

/* The options' table has checked --batch, so what fails here is a --concurrency. */
static gcost_status read_batch(const char *text, int64_t *batch, gcost_error *err)
{
    *batch = GCOST_LARGEST_BATCH;
    if (strcasecmp(text, "max") == 0 ||
        (gcost_parse_integer(text, GCOST_QUANTITY_COUNT, batch, NULL) == GCOST_OK && *batch > 0))
        return GCOST_OK;
    return gcost_fail(err, GCOST_BAD_OPTION,
                      "--concurrency: '%.60s' is not a number of requests from 1 up, or `max`",
                      text);
}

gcost_status gcost_sweep_of(const gcost_options *options, gcost_arena *arena, gcost_sweep *sweep,
                            gcost_error *err)
{
    gcost_bindings shared;
    givens dims = {0};
    GCOST_TRY(read_shared(options, arena, &shared, err));
    GCOST_TRY(read_givens(options, &dim_syntax, arena, &dims, err));
    const gcost_strings batches = gcost_listed_batches(options);
    size_t points = batches.count ? batches.count : 1;
    for (size_t i = 0; i < dims.count && points <= GCOST_MAX_SWEEP_POINTS; i++)
        points *= dims.at[i].count;
    if (points > GCOST_MAX_SWEEP_POINTS)
        return gcost_fail(err, GCOST_UNSUPPORTED, "the sweep has more than the limit of %d points",
                          GCOST_MAX_SWEEP_POINTS);

    *sweep = (gcost_sweep){0};
    for (size_t point = 0; point < points; point++) {
        gcost_bindings bindings = shared;
        size_t rest = point;
        if (batches.count) {
            GCOST_TRY(read_batch(batches.at[rest % batches.count], &bindings.batch, err));
            rest /= batches.count;
        }
        for (size_t i = 0; i < dims.count; rest /= dims.at[i++].count)
            (void)gcost_push(
                arena, &bindings.dims,
                (gcost_named_size){dims.at[i].name,
                                   dims.at[i].numbers[rest % dims.at[i].count].integer});
        (void)gcost_push(arena, sweep, bindings);
    }
    return gcost_arena_status(arena, err);
}

gcost_status gcost_bindings_of(const gcost_options *options, gcost_arena *arena,
                               gcost_bindings *bindings, gcost_error *err)
{
    gcost_sweep sweep;
    GCOST_TRY(gcost_sweep_of(options, arena, &sweep, err));
    if (sweep.count != 1)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "--batch and --dim take one size here; `graphcost predict` sweeps lists");
    if (gcost_option_given(options, GCOST_OPT_GPUS) && !sweep.at[0].training &&
        !gcost_option_given(options, GCOST_OPT_PROMPT_TOKENS))
        return gcost_fail(err, GCOST_BAD_OPTION, "--gpus needs --train here");
    *bindings = sweep.at[0];
    return GCOST_OK;
}
