#include "report/cells.h"

#include "base/number_text.h"

#include <inttypes.h>
#include <math.h>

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

static const char *raw_real(gcost_arena *arena, double value)
{
    return gcost_with_point(gcost_arena_printf(arena, "%.9g", value));
}

static const char *raw_integer(gcost_arena *arena, int64_t value)
{
    return gcost_arena_printf(arena, "%" PRId64, value);
}

static gcost_cell scaled(gcost_arena *arena, int64_t count, const char *unit)
{
    return (gcost_cell){gcost_scaled_text(arena, count, unit), raw_integer(arena, count),
                        count ? GCOST_PLAIN : GCOST_FAINT};
}

gcost_cell gcost_integer_cell(gcost_arena *arena, int64_t value)
{
    return (gcost_cell){gcost_grouped_text(arena, value), raw_integer(arena, value)};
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
    return (gcost_cell){gcost_three_digits(arena, value), raw_real(arena, value)};
}

gcost_cell gcost_time_cell(gcost_arena *arena, double seconds)
{
    if (!isfinite(seconds))
        return gcost_unknown_cell();
    return (gcost_cell){gcost_time_text(arena, seconds), raw_real(arena, seconds * 1e3)};
}

gcost_cell gcost_range_cell(gcost_arena *arena, double seconds, double low_s, double high_s)
{
    if (!isfinite(seconds))
        return gcost_unknown_cell();
    const double scale = gcost_time_scale(seconds);
    return (gcost_cell){gcost_arena_printf(arena, "%s-%s", gcost_three_digits(arena, low_s * scale),
                                           gcost_three_digits(arena, high_s * scale)),
                        .tone = GCOST_FAINT};
}

gcost_cell gcost_percent_cell(gcost_arena *arena, double fraction)
{
    if (!isfinite(fraction))
        return gcost_unknown_cell();
    return (gcost_cell){gcost_with_point(gcost_arena_printf(arena, "%.1f%%", fraction * 100)),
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
