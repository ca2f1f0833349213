/* A page as GitHub-flavoured Markdown. */
#include "base/text.h"
#include "report/formats/page.h"

#include <ctype.h>
#include <string.h>

/* Whether the character could start markup, a link, a mention or an emoji there. */
static bool is_markup(const char *text, const char *at)
{
    const bool inside_word = at > text && isalnum((unsigned char)at[-1]);
    if (*at == '_')
        return !inside_word || !isalnum((unsigned char)at[1]);
    if (*at == ':')
        return at[1] == '/' || (!inside_word && at[1] != ' ' && (at == text || at[-1] != ':'));
    if (*at == '.')
        return at - text >= 3 && strncmp(at - 3, "www", 3) == 0;
    return strchr("\\`*[]<>|&~$#@", *at) || (at == text && strchr("-+=", *at) && at[1]);
}

static void put(const gcost_page *page, const char *before, const char *text, const char *after,
                FILE *out)
{
    fputs(before, out);
    text = gcost_printable(page->arena, text);
    for (const char *at = text; *at; at++) {
        if (is_markup(text, at))
            fputc('\\', out);
        fputc(*at, out);
        /* GitHub finds mentions after unescaping; a word joiner stops it. */
        if (*at == '@')
            fputs("&#8288;", out);
    }
    fputs(after, out);
}

static void put_table(const gcost_page *page, const gcost_table *table, FILE *out)
{
    const size_t count = table->columns.count;
    if (table->title)
        put(page, "**", table->title, "**\n\n", out);
    for (size_t i = 0; i < count; i++)
        if (table->columns.at[i].title)
            put(page, "| ", table->columns.at[i].title, " ", out);
    fputs("|\n", out);
    for (size_t i = 0; i < count; i++)
        if (table->columns.at[i].title)
            fputs(table->columns.at[i].right ? "|--:" : "|:--", out);
    fputs("|\n", out);
    for (size_t i = 0; count && i < table->cells.count; i++) {
        if (table->columns.at[i % count].title)
            put(page, "| ", table->cells.at[i].text, " ", out);
        if (i % count == count - 1)
            fputs("|\n", out);
    }
    fputc('\n', out);
}

void gcost_write_markdown(const gcost_page *page, const gcost_strings *notes, FILE *out)
{
    if (page->title)
        put(page, "### ", page->title, "\n\n", out);
    for (size_t i = 0; i < page->banners.count; i++)
        put(page, "> ", page->banners.at[i].text, "\n\n", out);
    for (size_t i = 0; i < page->facts.count; i++) {
        const gcost_fact *fact = &page->facts.at[i];
        put(page, "- **", fact->label, ":** ", out);
        put(page, "", fact->value.text, "", out);
        if (fact->remark && *fact->remark)
            put(page, " (", fact->remark, ")", out);
        fputs(i + 1 < page->facts.count ? "\n" : "\n\n", out);
    }
    for (size_t i = 0; i < page->tables.count; i++)
        put_table(page, page->tables.at[i], out);
    for (size_t i = 0; i < page->footer.count; i++)
        put(page, "", page->footer.at[i], "\n\n", out);
    for (size_t i = 0; i < notes->count; i++)
        put(page, "Note: ", notes->at[i], "\n\n", out);
}
