#include "base/number_text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

const char *gcost_with_point(const char *number)
{
    char *comma = strchr(number, ',');
    if (comma)
        *comma = '.';
    return number;
}

const char *gcost_grouped_text(gcost_arena *arena, int64_t value)
{
    if (value > -1000 && value < 1000)
        return gcost_arena_printf(arena, "%" PRId64, value);
    return gcost_arena_printf(arena, "%s,%03d", gcost_grouped_text(arena, value / 1000),
                              (int)imaxabs(value % 1000));
}

const char *gcost_three_digits(gcost_arena *arena, double value)
{
    const double size = fabs(value);
    if (size >= 99.95 && size < 1e15)
        return gcost_grouped_text(arena, llround(value));
    if (size < 1e-4 || size >= 1e15)
        return gcost_with_point(gcost_arena_printf(arena, "%.3g", value));
    const int decimals = 2 - (int)floor(log10(size * 1.0005));
    return gcost_with_point(gcost_arena_printf(arena, "%.*f", decimals, value));
}

double gcost_time_scale(double seconds)
{
    return fabs(seconds) >= 0.9995 ? 1 : fabs(seconds) < 0.9995e-4 && seconds != 0 ? 1e6 : 1e3;
}

const char *gcost_time_text(gcost_arena *arena, double seconds)
{
    const double scale = gcost_time_scale(seconds);
    const char *unit = scale == 1 ? "s" : scale == 1e6 ? "us" : "ms";
    return gcost_arena_printf(arena, "%s %s", gcost_three_digits(arena, seconds * scale), unit);
}

const char *gcost_scaled_text(gcost_arena *arena, int64_t count, const char *unit)
{
    static const char prefixes[] = "kMGTPE";
    if (count > -1000 && count < 1000)
        return gcost_arena_printf(arena, "%" PRId64 "%s%s", count, *unit ? " " : "", unit);
    double value = (double)count / 1000;
    const char *prefix = prefixes;
    for (; fabs(value) >= 999.5; prefix++)
        value /= 1000;
    return gcost_arena_printf(arena, "%s %c%s", gcost_three_digits(arena, value), *prefix, unit);
}
