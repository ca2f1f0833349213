/* A result laid out for people, as a title, facts and tables, before any format is chosen. Text is
 * plain: each format escapes it. It is not copied, and a failure shows in page->arena->failed. */
#ifndef GCOST_REPORT_FORMATS_PAGE_H
#define GCOST_REPORT_FORMATS_PAGE_H

#include "base/arena.h"

#include <stdio.h>

typedef enum { GCOST_PLAIN, GCOST_FAINT, GCOST_GOOD, GCOST_WARNING, GCOST_BAD } gcost_tone;

typedef struct {
    const char *text; /* "4.09 G" */
    const char *raw; /* in CSV, a number as it stands: "4089184256", "" if unknown. NULL for text */
    gcost_tone tone;
} gcost_cell;

typedef struct {
    const char *title; /* NULL for a column that only CSV has */
    const char *key;   /* its name in CSV; NULL for one that CSV lacks */
    bool right;        /* aligned as numbers are */
    bool shrinks;      /* long text may lose its middle in a terminal */
} gcost_column;

typedef struct {
    const char *title; /* may be NULL */
    GCOST_LIST(gcost_column) columns;
    GCOST_LIST(gcost_cell) cells; /* row by row */
} gcost_table;

typedef struct {
    const char *label;
    gcost_cell value;
    const char *remark; /* may be NULL */
} gcost_fact;

typedef struct {
    gcost_arena *arena;
    bool for_csv;  /* only the first table is written, and it should have every row */
    bool for_html; /* tables may be wide, and the reader sorts and filters them */
    const char *title;
    GCOST_LIST(gcost_cell) banners; /* lines under the title: a verdict, or what is incomplete */
    GCOST_LIST(gcost_fact) facts;
    GCOST_LIST(gcost_table *) tables;
    gcost_strings footer;
    gcost_table spare; /* stands in for a table when memory has run out */
} gcost_page;

void gcost_page_banner(gcost_page *page, gcost_tone tone, const char *text);
void gcost_page_fact(gcost_page *page, const char *label, gcost_cell value, const char *remark);
gcost_table *gcost_page_table(gcost_page *page, const char *title); /* never NULL */
gcost_table *gcost_page_table_of(gcost_page *page, const char *title, const gcost_column *columns,
                                 size_t count);
void gcost_table_column(gcost_page *page, gcost_table *table, gcost_column column);
void gcost_table_cell(gcost_page *page, gcost_table *table, gcost_cell cell);
void gcost_table_cells(gcost_page *page, gcost_table *table, const gcost_cell *cells, size_t count);

void gcost_write_table(const gcost_page *page, bool colour, FILE *out);
void gcost_write_markdown(const gcost_page *page, const gcost_strings *notes, FILE *out);
void gcost_write_csv(const gcost_page *page, FILE *out);

#endif
