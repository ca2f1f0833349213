#include "gate/budget.h"

#include "base/quantity.h"
#include "estimators/counts/step_memory.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

const char *const gcost_budget_names[] = {"parameters", "size",    "macs",  "activation",
                                          "memory",     "latency", "price", "ttft",
                                          "tpot",       "fits",    NULL};

enum { MOST_TEXT = 100 };

/* Lower case, without spaces; empty if it is too long. */
static void squeeze(const char *text, char out[MOST_TEXT + 1])
{
    size_t length = 0;
    for (const char *at = strlen(text) > MOST_TEXT ? "" : text; *at; at++)
        if (*at != ' ')
            out[length++] = (char)tolower((unsigned char)*at);
    out[length] = '\0';
}

static void drop_ending(char *text, const char *ending)
{
    const size_t length = strlen(text), size = strlen(ending);
    if (length > size && strcmp(text + length - size, ending) == 0)
        text[length - size] = '\0';
}

/* An hourly price is refused: taken as one for a million requests, it would be another budget. */
static gcost_status parse_price(const char *text, double *dollars, gcost_error *err)
{
    static const char *const endings[] = {"requests", "permillion", "/million", "/1m",
                                          "/m",       "usd",        "$"};
    char number[MOST_TEXT + 1];
    squeeze(text, number);
    for (size_t i = 0; i < GCOST_COUNT_OF(endings); i++)
        drop_ending(number, endings[i]);
    if (gcost_parse_quantity(number + (*number == '$'), GCOST_QUANTITY_NUMBER, dollars, NULL) !=
        GCOST_OK)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "'%.60s' is not a price for a million requests, such as $1.50", text);
    return GCOST_OK;
}

static gcost_status parse_count(const char *text, gcost_budget_key key, int64_t *count,
                                gcost_error *err)
{
    char unit[MOST_TEXT + 1];
    squeeze(text, unit);
    if (strstr(unit, "flop"))
        return gcost_fail(
            err, GCOST_BAD_OPTION, "'%.60s' is in FLOPs, and the budget is in %s", text,
            key == GCOST_BUDGET_MACS ? "MACs, each of which is two FLOPs" : "parameters");
    return gcost_parse_integer(text, GCOST_QUANTITY_COUNT, count, err);
}

gcost_status gcost_parse_most(gcost_budget_key key, const char *text, gcost_threshold *most,
                              gcost_error *err)
{
    *most = (gcost_threshold){.set = true};
    if (key == GCOST_BUDGET_FITS)
        return strcasecmp(text, "true") == 0
                   ? GCOST_OK
                   : gcost_fail(err, GCOST_BAD_OPTION, "write `true`, or leave `fits` out");
    if (key == GCOST_BUDGET_PARAMETERS || key == GCOST_BUDGET_MACS)
        return parse_count(text, key, &most->amount, err);
    if (!gcost_is_predicted(key))
        return gcost_parse_integer(text, GCOST_QUANTITY_BYTES, &most->amount, err);
    double value = 0;
    GCOST_TRY(key == GCOST_BUDGET_PRICE
                  ? parse_price(text, &value, err)
                  : gcost_parse_quantity(text, GCOST_QUANTITY_TIME, &value, err));
    most->amount =
        gcost_whole(value * (key == GCOST_BUDGET_PRICE ? GCOST_NANODOLLARS : GCOST_PICOSECONDS));
    if (most->amount == INT64_MAX)
        return gcost_fail(err, GCOST_BAD_OPTION, "'%.60s' is too large", text);
    return GCOST_OK;
}

gcost_status gcost_parse_growth(gcost_budget_key key, const char *text, gcost_threshold *growth,
                                gcost_error *err)
{
    double value = 0;
    if (key == GCOST_BUDGET_FITS)
        return gcost_fail(err, GCOST_BAD_OPTION, "`fits` has no growth");
    if (gcost_parse_quantity(text, GCOST_QUANTITY_NUMBER, &value, NULL) == GCOST_OK) {
        *growth = (gcost_threshold){.set = true};
        if (value == 0)
            return GCOST_OK;
        return gcost_fail(
            err, GCOST_BAD_OPTION,
            "'%.60s' could be a percentage, a ratio or an amount. Write it as in 5%%, "
            "or with its unit, as in 100k, 2 MB, 1ms or $0.10",
            text);
    }
    if (!strchr(text, '%') && !strstr(text, "percent"))
        return gcost_parse_most(key, text, growth, err);
    GCOST_TRY(gcost_parse_quantity(text, GCOST_QUANTITY_PERCENT, &value, err));
    *growth = (gcost_threshold){true, true, gcost_whole(value * GCOST_BILLIONTHS)};
    return GCOST_OK;
}

void gcost_budget_overlay(gcost_budget *budget, const gcost_budget *over)
{
    for (int i = 0; i < GCOST_BUDGET_KEY_COUNT; i++) {
        if (over->most[i].set)
            budget->most[i] = over->most[i];
        if (over->growth[i].set)
            budget->growth[i] = over->growth[i];
    }
}

bool gcost_any_set(const gcost_threshold *thresholds)
{
    for (int i = 0; i < GCOST_BUDGET_KEY_COUNT; i++)
        if (thresholds[i].set)
            return true;
    return false;
}

gcost_figure gcost_predicted_figure(gcost_budget_key key, double value, gcost_certainty certainty)
{
    if (!(value >= 0))
        return (gcost_figure){.incomplete = true};
    return (gcost_figure){
        .size = gcost_whole(value * (gcost_is_time(key) ? GCOST_PICOSECONDS : GCOST_NANODOLLARS)),
        .bounded = certainty == GCOST_BOUND};
}

gcost_figure gcost_budgeted_figure(const gcost_layers *layers, gcost_budget_key key)
{
    static const gcost_metric totals[] = {GCOST_PARAMETERS, GCOST_FILE_BYTES, GCOST_MACS,
                                          GCOST_LARGEST_ACTIVATION_BYTES,
                                          GCOST_PEAK_ACTIVATION_BYTES};
    if (key == GCOST_BUDGET_MEMORY && layers->summary->step)
        return layers->summary->step->peak;
    if (!gcost_is_predicted(key))
        return layers->summary->total[totals[key]];
    const gcost_estimate *estimate = layers->estimate;
    if (!estimate || (key != GCOST_BUDGET_PRICE && key != GCOST_BUDGET_LATENCY))
        return (gcost_figure){.incomplete = true};
    return gcost_predicted_figure(
        key,
        (key == GCOST_BUDGET_PRICE ? gcost_known_usd_per_million : gcost_known_latency_s)(estimate),
        estimate->plan->certainty);
}

/* JSON gives a prediction to twelve digits, and a budget copied from there is equal to it. */
static int64_t slack(gcost_budget_key key, int64_t figure)
{
    return gcost_is_predicted(key) ? 1 + figure / 100000000000 : 0;
}

gcost_verdict gcost_judge(gcost_budget_key key, int64_t value, gcost_threshold most)
{
    return (gcost_verdict){key, false, value, most.amount,
                           value - most.amount <= slack(key, most.amount)};
}

gcost_verdict gcost_judge_growth(gcost_budget_key key, int64_t old, int64_t new,
                                 gcost_threshold growth)
{
    __extension__ typedef __int128 wide;
    const wide allowed =
        growth.relative ? (wide)old * growth.amount / GCOST_BILLIONTHS : growth.amount;
    return (gcost_verdict){key, true, new - old, allowed > INT64_MAX ? INT64_MAX : (int64_t)allowed,
                           new - old <= allowed + slack(key, old)};
}
