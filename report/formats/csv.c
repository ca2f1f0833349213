/* A page's first table as CSV (RFC 4180). */
#include "base/text.h"
#include "report/formats/page.h"

#include <string.h>

/* A spreadsheet runs text that starts like a formula, unless an apostrophe comes first. */
static void put_text(const gcost_page *page, const char *text, FILE *out)
{
    text = gcost_printable(page->arena, text);
    const char first = text[strspn(text, " ")];
    const bool quoted = strpbrk(text, ",;\"");
    if (quoted)
        fputc('"', out);
    if (first && strchr("=+-@", first))
        fputc('\'', out);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', out);
        fputc(*text, out);
    }
    if (quoted)
        fputc('"', out);
}

void gcost_write_csv(const gcost_page *page, FILE *out)
{
    const gcost_table *table = page->tables.count ? page->tables.at[0] : &page->spare;
    const size_t count = table->columns.count;
    const char *separator = "";
    for (size_t i = 0; count && i < count + table->cells.count; i++) {
        const char *key = table->columns.at[i % count].key;
        if (key) {
            const gcost_cell cell = i < count ? (gcost_cell){key} : table->cells.at[i - count];
            fputs(separator, out);
            if (cell.raw)
                fputs(cell.raw, out);
            else
                put_text(page, cell.text, out);
            separator = ",";
        }
        if (i % count == count - 1) {
            fputc('\n', out);
            separator = "";
        }
    }
}
