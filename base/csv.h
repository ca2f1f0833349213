/* Reads a table of text as spreadsheets and scripts save it: separated by commas, semicolons or
 * tabs, with quotes as in RFC 4180. Titles above the header and empty rows are passed over. */
#ifndef GCOST_BASE_CSV_H
#define GCOST_BASE_CSV_H

#include "base/arena.h"

enum { GCOST_MAX_SPREADSHEET_BYTES = 32 << 20, GCOST_MAX_SPREADSHEET_COLUMNS = 256 };

typedef struct {
    gcost_strings cells; /* trimmed, and without the empty ones at the end */
    size_t line;
} gcost_csv_row;

typedef struct {
    const char *path;
    char separator;
    bool decimal_comma;   /* semicolons separate its cells, and some number has a comma */
    gcost_strings header; /* in lower case, with underscores for spaces */
    GCOST_LIST(gcost_csv_row) rows;
} gcost_csv;

/* The header is the first row that has the column `landmark`. The table lives in `arena`. */
gcost_status gcost_csv_read(gcost_arena *arena, const char *path, const char *landmark,
                            gcost_csv *csv, gcost_error *err);

/* The same from `size` bytes that a NUL follows. */
gcost_status gcost_csv_parse(gcost_arena *arena, const char *name, const char *text, size_t size,
                             const char *landmark, gcost_csv *csv, gcost_error *err);

/* Finds the header alone, whatever follows it. False if there is none. */
bool gcost_csv_header(gcost_arena *arena, const char *text, const char *landmark, gcost_csv *csv);

bool gcost_csv_has(const gcost_csv *csv, const char *column);

/* "" if there is no such column. */
const char *gcost_csv_text(const gcost_csv *csv, const gcost_csv_row *row, const char *column);

/* Leaves *value alone if the cell is empty. An error names the column, and not the line. */
gcost_status gcost_csv_number(const gcost_csv *csv, const gcost_csv_row *row, const char *column,
                              double *value, gcost_error *err);

#endif
