#include "report/formats/page.h"

void gcost_page_banner(gcost_page *page, gcost_tone tone, const char *text)
{
    (void)gcost_push(page->arena, &page->banners, (gcost_cell){.text = text, .tone = tone});
}

void gcost_page_fact(gcost_page *page, const char *label, gcost_cell value, const char *remark)
{
    (void)gcost_push(page->arena, &page->facts, (gcost_fact){label, value, remark});
}

gcost_table *gcost_page_table(gcost_page *page, const char *title)
{
    gcost_table *table = gcost_new(page->arena, gcost_table);
    if (!table || !gcost_push(page->arena, &page->tables, table))
        return &page->spare;
    table->title = title;
    return table;
}

void gcost_table_column(gcost_page *page, gcost_table *table, gcost_column column)
{
    (void)gcost_push(page->arena, &table->columns, column);
}

void gcost_table_cell(gcost_page *page, gcost_table *table, gcost_cell cell)
{
    (void)gcost_push(page->arena, &table->cells, cell);
}

gcost_table *gcost_page_table_of(gcost_page *page, const char *title, const gcost_column *columns,
                                 size_t count)
{
    gcost_table *table = gcost_page_table(page, title);
    for (size_t i = 0; i < count; i++)
        gcost_table_column(page, table, columns[i]);
    return table;
}

void gcost_table_cells(gcost_page *page, gcost_table *table, const gcost_cell *cells, size_t count)
{
    for (size_t i = 0; i < count; i++)
        gcost_table_cell(page, table, cells[i]);
}
