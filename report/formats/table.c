/* A page as aligned text, for a terminal or a log. */
#include "base/map.h"
#include "base/text.h"
#include "report/formats/page.h"

#include <string.h>

/* Names shrink until the table is this wide, but never to less than the second, nor until two are
 * alike. */
enum { TABLE_WIDTH = 100, LEAST_NAME_WIDTH = 28, WIDENING = 6, GAP = 2 };

typedef struct {
    FILE *out;
    gcost_arena *arena;
    bool colour;
    size_t owed_spaces; /* written only before more text, so that no line ends in spaces */
} printer;

static void put(printer *to, const char *text, const char *style)
{
    if (!*text)
        return;
    const bool styled = to->colour && *style;
    fprintf(to->out, "%*s%s%s%s", (int)to->owed_spaces, "", styled ? style : "", text,
            styled ? "\x1b[0m" : "");
    to->owed_spaces = 0;
}

static void end_line(printer *to)
{
    fputc('\n', to->out);
    to->owed_spaces = 0;
}

static const char bold[] = "\x1b[1m";
static const char *const styles[] = {[GCOST_PLAIN] = "",
                                     [GCOST_FAINT] = "\x1b[2m",
                                     [GCOST_GOOD] = "\x1b[32m",
                                     [GCOST_WARNING] = "\x1b[33m",
                                     [GCOST_BAD] = "\x1b[31m"};

static void put_line(printer *to, const char *text, const char *style)
{
    put(to, gcost_printable(to->arena, text), style);
    end_line(to);
}

static void put_padded(printer *to, const char *text, const char *style, size_t width, bool right)
{
    text = gcost_shortened(to->arena, gcost_printable(to->arena, text), width);
    const size_t padding = width - gcost_text_width(text);
    to->owed_spaces += right ? padding : 0;
    put(to, text, style);
    to->owed_spaces += GAP + (right ? 0 : padding);
}

static void widen(printer *to, size_t *width, const char *text)
{
    const size_t needed = gcost_text_width(gcost_printable(to->arena, text));
    *width = needed > *width ? needed : *width;
}

static void put_facts(printer *to, const gcost_page *page)
{
    size_t labels = 0, values = 0;
    for (size_t i = 0; i < page->facts.count; i++) {
        widen(to, &labels, page->facts.at[i].label);
        if (page->facts.at[i].value.raw)
            widen(to, &values, page->facts.at[i].value.text);
    }
    for (size_t i = 0; i < page->facts.count; i++) {
        const gcost_fact *fact = &page->facts.at[i];
        size_t width = fact->value.raw ? values : 0;
        widen(to, &width, fact->value.text);
        put_padded(to, fact->label, "", labels, false);
        put_padded(to, fact->value.text, styles[fact->value.tone], width, false);
        put_line(to, fact->remark ? fact->remark : "", styles[GCOST_FAINT]);
    }
}

/* Whether names that differ still do when they are cut to this width. */
static bool stay_distinct(const gcost_table *table, size_t column, size_t width)
{
    gcost_arena scratch = {0};
    gcost_map by_short_name = {0};
    bool distinct = true;
    for (size_t i = column; distinct && i < table->cells.count; i += table->columns.count) {
        const char *name = gcost_printable(&scratch, table->cells.at[i].text);
        const char *cut = gcost_shortened(&scratch, name, width);
        const char *other = gcost_map_get(&by_short_name, cut);
        distinct = !other || strcmp(other, name) == 0;
        (void)gcost_map_put(&scratch, &by_short_name, cut, (void *)name);
    }
    gcost_arena_free(&scratch);
    return distinct;
}

static void fit_columns(printer *to, const gcost_table *table, size_t *widths)
{
    const size_t count = table->columns.count;
    size_t total = 0;
    for (size_t column = 0; column < count; column++) {
        if (!table->columns.at[column].title)
            continue;
        widen(to, &widths[column], table->columns.at[column].title);
        for (size_t i = column; i < table->cells.count; i += count)
            widen(to, &widths[column], table->cells.at[i].text);
        total += widths[column] + GAP;
    }
    for (size_t column = count; column-- > 0 && total > TABLE_WIDTH;) {
        if (!table->columns.at[column].shrinks || widths[column] <= LEAST_NAME_WIDTH)
            continue;
        const size_t spare = widths[column] - LEAST_NAME_WIDTH, excess = total - TABLE_WIDTH;
        size_t width = widths[column] - (spare < excess ? spare : excess);
        while (width < widths[column] && width < TABLE_WIDTH &&
               !stay_distinct(table, column, width))
            width += WIDENING;
        width = width < widths[column] ? width : widths[column];
        total -= widths[column] - width;
        widths[column] = width;
    }
}

static void put_table(printer *to, const gcost_table *table)
{
    const size_t count = table->columns.count;
    size_t *widths = gcost_new_array(to->arena, size_t, count);
    if (!widths || !count)
        return;
    fit_columns(to, table, widths);
    if (table->title)
        put_line(to, table->title, bold);
    for (size_t i = 0; i < count + table->cells.count; i++) {
        const gcost_column *column = &table->columns.at[i % count];
        const gcost_cell *cell = i < count ? NULL : &table->cells.at[i - count];
        if (column->title)
            put_padded(to, cell ? cell->text : column->title, cell ? styles[cell->tone] : bold,
                       widths[i % count], column->right);
        if (i % count == count - 1)
            end_line(to);
    }
}

void gcost_write_table(const gcost_page *page, bool colour, FILE *out)
{
    printer to = {out, page->arena, colour};
    if (page->title)
        put_line(&to, page->title, bold);
    for (size_t i = 0; i < page->banners.count; i++)
        put_line(&to, page->banners.at[i].text, styles[page->banners.at[i].tone]);
    bool started = page->title || page->banners.count;
    if (started && page->facts.count)
        end_line(&to);
    put_facts(&to, page);
    started = started || page->facts.count;
    for (size_t i = 0; i < page->tables.count; i++, started = true) {
        if (started)
            end_line(&to);
        put_table(&to, page->tables.at[i]);
    }
    if (started && page->footer.count)
        end_line(&to);
    for (size_t i = 0; i < page->footer.count; i++)
        put_line(&to, page->footer.at[i], styles[GCOST_FAINT]);
}
