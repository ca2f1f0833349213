#include "report/cells.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

gcost_cell gcost_text_cell(const char *text)
{
    return (gcost_cell){text ? text : ""};
}

gcost_cell gcost_unknown_cell(void)
{
    return (gcost_cell){"?", "", GCOST_WARNING};
}

gcost_cell gcost_absent_cell(void)
{
    return (gcost_cell){"-", "", GCOST_FAINT};
}

/* With a point whatever the host program's locale, which would otherwise break CSV. */
static const char *with_point(const char *number)
{
    char *comma = strchr(number, ',');
    if (comma)
        *comma = '.';
    return number;
}

static const char *raw_real(gcost_arena *arena, double value)
{
    return with_point(gcost_arena_printf(arena, "%.9g", value));
}

static const char *raw_integer(gcost_arena *arena, int64_t value)
{
    return gcost_arena_printf(arena, "%" PRId64, value);
}

static const char *grouped(gcost_arena *arena, int64_t value)
{
    if (value > -1000 && value < 1000)
        return raw_integer(arena, value);
    return gcost_arena_printf(arena, "%s,%03d", grouped(arena, value / 1000),
                              (int)imaxabs(value % 1000));
}

static const char *three_digits(gcost_arena *arena, double value)
{
    const double size = fabs(value);
    if (size >= 99.95 && size < 1e15)
        return grouped(arena, llround(value));
    if (size < 1e-4 || size >= 1e15)
        return with_point(gcost_arena_printf(arena, "%.3g", value));
    const int decimals = 2 - (int)floor(log10(size * 1.0005));
    return with_point(gcost_arena_printf(arena, "%.*f", decimals, value));
}

static gcost_cell scaled(gcost_arena *arena, int64_t count, const char *unit)
{
    static const char prefixes[] = "kMGTPE";
    const char *raw = raw_integer(arena, count);
    if (count > -1000 && count < 1000)
        return (gcost_cell){*unit ? gcost_arena_printf(arena, "%s %s", raw, unit) : raw, raw,
                            count ? GCOST_PLAIN : GCOST_FAINT};
    double value = (double)count / 1000;
    const char *prefix = prefixes;
    for (; fabs(value) >= 999.5; prefix++)
        value /= 1000;
    return (gcost_cell){
        gcost_arena_printf(arena, "%s %c%s", three_digits(arena, value), *prefix, unit), raw};
}

gcost_cell gcost_integer_cell(gcost_arena *arena, int64_t value)
{
    return (gcost_cell){grouped(arena, value), raw_integer(arena, value)};
}

gcost_cell gcost_count_cell(gcost_arena *arena, int64_t count)
{
    return scaled(arena, count, "");
}

gcost_cell gcost_bytes_cell(gcost_arena *arena, int64_t bytes)
{
    return scaled(arena, bytes, "B");
}

gcost_cell gcost_real_cell(gcost_arena *arena, double value)
{
    if (!isfinite(value))
        return gcost_unknown_cell();
    return (gcost_cell){three_digits(arena, value), raw_real(arena, value)};
}

static double time_scale(double seconds)
{
    return fabs(seconds) >= 0.9995 ? 1 : fabs(seconds) < 0.9995e-4 && seconds != 0 ? 1e6 : 1e3;
}

gcost_cell gcost_time_cell(gcost_arena *arena, double seconds)
{
    if (!isfinite(seconds))
        return gcost_unknown_cell();
    const double scale = time_scale(seconds);
    const char *unit = scale == 1 ? "s" : scale == 1e6 ? "us" : "ms";
    return (gcost_cell){
        gcost_arena_printf(arena, "%s %s", three_digits(arena, seconds * scale), unit),
        raw_real(arena, seconds * 1e3)};
}

gcost_cell gcost_range_cell(gcost_arena *arena, double seconds, double low_s, double high_s)
{
    if (!isfinite(seconds))
        return gcost_unknown_cell();
    const double scale = time_scale(seconds);
    return (gcost_cell){gcost_arena_printf(arena, "%s-%s", three_digits(arena, low_s * scale),
                                           three_digits(arena, high_s * scale)),
                        .tone = GCOST_FAINT};
}

gcost_cell gcost_percent_cell(gcost_arena *arena, double fraction)
{
    if (!isfinite(fraction))
        return gcost_unknown_cell();
    return (gcost_cell){with_point(gcost_arena_printf(arena, "%.1f%%", fraction * 100)),
                        raw_real(arena, fraction)};
}

gcost_cell gcost_dollars_cell(gcost_arena *arena, double dollars)
{
    gcost_cell cell = gcost_real_cell(arena, dollars);
    if (isfinite(dollars))
        cell.text = gcost_arena_printf(arena, "$%s", cell.text);
    return cell;
}

gcost_cell gcost_figure_cell(gcost_arena *arena, gcost_metric metric, gcost_figure figure)
{
    if (figure.incomplete && !figure.at_least)
        return gcost_unknown_cell();
    gcost_cell cell = scaled(arena, figure.incomplete ? figure.at_least : figure.size,
                             metric >= GCOST_WEIGHT_BYTES ? "B" : "");
    if (figure.incomplete || figure.bounded)
        cell = (gcost_cell){
            gcost_arena_printf(arena, "%s%s", figure.incomplete ? ">=" : "<=", cell.text),
            figure.incomplete ? "" : cell.raw, GCOST_WARNING};
    return cell;
}
