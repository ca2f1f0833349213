/* Reads a decimal number and its unit. */
#include "base/quantity.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

__extension__ typedef unsigned __int128 wide;

/* digits * 10^tens * 2^twos */
typedef struct {
    wide digits;
    int tens, twos;
} decimal;

/* A unit is a prefix and one of the names, which are separated by '|' and compared in lower case.
 */
typedef struct {
    const char *names;
    bool scaled, binary; /* takes k, M, G...; and Ki, Mi, Gi... */
    int tens;
    double factor; /* 0 for none */
} unit;

static const struct {
    const char *expected;
    unit units[6];
} kinds[] = {
    [GCOST_QUANTITY_NUMBER] = {"a plain number", {{""}}},
    [GCOST_QUANTITY_COUNT] = {"a count such as 5000, 100k or 1.5M",
                              {{"|mac|macs|flop|flops|params|parameters", true},
                               {"thousand", .tens = 3},
                               {"million", .tens = 6},
                               {"b|bn|billion", .tens = 9}}},
    [GCOST_QUANTITY_BYTES] = {"a size such as 25MB or 1.5 GiB", {{"|b|byte|bytes", true, true}}},
    [GCOST_QUANTITY_TIME] = {"a time with its unit, such as 20ms or 1.5s",
                             {{"s|sec|secs|second|seconds"},
                              {"ms|msec|millisecond|milliseconds", .tens = -3},
                              {"us|\u00b5s|\u03bcs|microsecond|microseconds", .tens = -6},
                              {"ns", .tens = -9},
                              {"min|minute|minutes", .factor = 60}}},
    [GCOST_QUANTITY_BANDWIDTH] = {"a bandwidth such as 320 GB/s", {{"b/s|b/sec|bps", true, true}}},
    [GCOST_QUANTITY_RATE] = {"a rate such as 312 TFLOPS or 624 TOPS",
                             {{"flops|flop/s|flops/s|flop|ops|op/s|ops/s", true}}},
    [GCOST_QUANTITY_ARRIVALS] = {"a rate of requests such as 500/s, 30k/min or 2M/day",
                                 {{"|/s|/sec|/second|rps|qps|req/s|requests/s", true},
                                  {"/min|/minute|rpm", true, .factor = 1.0 / 60},
                                  {"/h|/hr|/hour", true, .factor = 1.0 / 3600},
                                  {"/d|/day", true, .factor = 1.0 / 86400},
                                  {"/mo|/month", true, .factor = 1.0 / 3600 / 730}}},
    [GCOST_QUANTITY_FREQUENCY] = {"a frequency such as 1590 MHz", {{"hz", true}}},
    [GCOST_QUANTITY_POWER] = {"a power such as 70 W", {{"|w|watt|watts"}, {"kw", .tens = 3}}},
    [GCOST_QUANTITY_PROCESS] = {"a process such as 5 nm", {{"|nm"}}},
    [GCOST_QUANTITY_PERCENT] = {"a percentage such as 5%", {{"%|percent", .tens = -2}}},
    [GCOST_QUANTITY_PRICE] = {"a price such as $0.526/h",
                              {{"|$|usd|/h|/hr|/hour|perhour|$/h|usd/h|usd/hr|usd/hour|usdperhour"},
                               {"/s|/second|usd/s", .factor = 3600},
                               {"/day|usd/day", .factor = 1.0 / 24},
                               {"/mo|/month|permonth|usd/month", .factor = 1.0 / 730}}},
};

enum { MAX_UNIT_LENGTH = 24, MAX_EXPONENT = 99 };

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Skips spaces, and the no-break and thin ones that come with text pasted from a data sheet. */
static const char *skip_spaces(const char *at)
{
    for (;;) {
        const bool ascii = (unsigned char)*at < 0x80;
        if (*at == ' ' || *at == '\t')
            at++;
        else if (!ascii && strncmp(at, "\u00a0", 2) == 0)
            at += 2;
        else if (!ascii && (strncmp(at, "\u202f", 3) == 0 || strncmp(at, "\u2009", 3) == 0))
            at += 3;
        else
            return at;
    }
}

/* Commas group thousands only where they cannot be a decimal comma: 1,000,000 and 1,024.5. */
static bool commas_are_grouping(const char *number)
{
    const size_t lead = strspn(number, "0123456789");
    const char *at = number + lead;
    int groups = 0;
    for (; *at == ',' && strspn(at + 1, "0123456789") == 3; at += 4)
        groups++;
    const bool unitless = !*skip_spaces(at);
    return lead >= 1 && lead <= 3 && *number != '0' && *at != ',' &&
           (groups > 1 || (groups == 1 && (*at == '.' || unitless)));
}

static const char *read_exponent(const char *at, decimal *number)
{
    if (*at != 'e' && *at != 'E')
        return at;
    const char *digit = at + 1 + (at[1] == '+' || at[1] == '-');
    if (!is_digit(*digit))
        return at;
    int exponent = 0;
    for (; is_digit(*digit); digit++)
        if (exponent <= MAX_EXPONENT)
            exponent = exponent * 10 + (*digit - '0');
    number->tens += at[1] == '-' ? -exponent : exponent;
    return digit;
}

/* Returns what follows the number, or NULL if there is none. */
static const char *read_number(const char *at, decimal *number)
{
    const wide most = (wide)100000000000 * 100000000000; /* leaves room for a binary prefix */
    const bool grouped = strchr(at, ',') && commas_are_grouping(at);
    bool any = false, fraction = false;
    for (;; at++) {
        if (is_digit(*at)) {
            any = true;
            if (number->digits < most && number->tens > -MAX_EXPONENT) {
                number->digits = number->digits * 10 + (wide)(*at - '0');
                number->tens -= fraction;
            } else if (!fraction && number->tens <= MAX_EXPONENT) {
                number->tens++;
            }
        } else if (*at == '.' && !fraction) {
            fraction = true;
        } else if (!(any && is_digit(at[*at != 0]) && (*at == '_' || (*at == ',' && grouped)))) {
            return any ? read_exponent(at, number) : NULL;
        }
    }
}

static bool is_among(const char *name, const char *names)
{
    if (!*name) /* only the first of the names may be empty */
        return !*names || *names == '|';
    for (const char *at = names;; at++) {
        const size_t length = strcspn(at, "|");
        if (length == strlen(name) && strncmp(at, name, length) == 0)
            return true;
        at += length;
        if (!*at)
            return false;
    }
}

static bool apply_unit(const char *name, const unit *candidate, decimal *number)
{
    static const char prefixes[] = "kmgtp";
    if (is_among(name, candidate->names)) {
        number->tens += candidate->tens;
        return true;
    }
    const char *prefix = candidate->scaled && *name ? strchr(prefixes, *name) : NULL;
    const bool binary = prefix && candidate->binary && name[1] == 'i';
    if (!prefix || !is_among(name + 1 + binary, candidate->names))
        return false;
    const int power = (int)(prefix - prefixes) + 1;
    *(binary ? &number->twos : &number->tens) += power * (binary ? 10 : 3);
    return true;
}

static gcost_status read_quantity(const char *text, gcost_quantity kind, decimal *number,
                                  double *factor, gcost_error *err)
{
    const char *at = skip_spaces(text);
    if (*at == '-')
        return gcost_fail(err, GCOST_BAD_OPTION, "'%.60s' is negative", text);
    if (*at == '+' || (kind == GCOST_QUANTITY_PRICE && *at == '$'))
        at = skip_spaces(at + 1);
    at = read_number(at, number);
    /* Many flags beside --rate take lists, so 100,200 may be meant as one. */
    if (kind == GCOST_QUANTITY_ARRIVALS && at && !*skip_spaces(at) && strchr(text, ','))
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "the comma in '%.60s' is ambiguous: give one rate, such as 1500/s", text);
    if (at && *at == ',')
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "the comma in '%.60s' is ambiguous: write 1.5 for decimals and 1500 or "
                          "1_500 for thousands",
                          text);
    char name[MAX_UNIT_LENGTH + 1] = {0};
    size_t length = 0;
    const char *typed = at ? skip_spaces(at) : NULL;
    for (at = typed; at && *at && length < MAX_UNIT_LENGTH; at = skip_spaces(at + 1))
        name[length++] = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    if (kind == GCOST_QUANTITY_BANDWIDTH && length > 1 && *typed <= 'Z' && typed[1] == 'b')
        return gcost_fail(err, GCOST_BAD_OPTION, "'%.60s' is in bits: give bytes, as in 320 GB/s",
                          text);
    for (const unit *candidate = kinds[kind].units; at && !*at && candidate->names; candidate++) {
        if (!apply_unit(name, candidate, number))
            continue;
        if (number->digits && number->tens > MAX_EXPONENT)
            return gcost_fail(err, GCOST_BAD_OPTION, "'%.60s' is too large", text);
        *factor = candidate->factor > 0 ? candidate->factor : 1;
        return GCOST_OK;
    }
    return gcost_fail(err, GCOST_BAD_OPTION, "'%.60s' is not %s", text, kinds[kind].expected);
}

gcost_status gcost_parse_quantity(const char *text, gcost_quantity kind, double *value,
                                  gcost_error *err)
{
    decimal number = {0};
    double factor;
    GCOST_TRY(read_quantity(text, kind, &number, &factor, err));
    /* Dividing by an exact power of ten rounds once, where multiplying by 0.1 would round twice. */
    const double scaled = (double)(number.digits << number.twos) * factor;
    const double power = pow(10, fmin(fabs((double)number.tens), 3 * MAX_EXPONENT));
    *value = number.tens < 0 ? scaled / power : scaled * power;
    return GCOST_OK;
}

gcost_status gcost_parse_integer(const char *text, gcost_quantity kind, int64_t *value,
                                 gcost_error *err)
{
    decimal number = {0};
    double factor;
    GCOST_TRY(read_quantity(text, kind, &number, &factor, err));
    wide whole = number.digits << number.twos;
    for (; number.tens < 0; number.tens++, whole /= 10)
        if (whole % 10 && kind != GCOST_QUANTITY_BYTES)
            return gcost_fail(err, GCOST_BAD_OPTION, "'%.60s' is not a whole number", text);
    for (; number.tens > 0 && whole <= INT64_MAX; number.tens--)
        whole *= 10;
    if (whole > INT64_MAX)
        return gcost_fail(err, GCOST_BAD_OPTION, "'%.60s' is too large", text);
    *value = (int64_t)whole;
    return GCOST_OK;
}
