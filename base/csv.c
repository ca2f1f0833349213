#include "base/csv.h"

#include "base/quantity.h"

#include <csv.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    gcost_arena *arena;
    const char *path, *at;
    size_t line;
    char separator;
} cursor;

static const char *trimmed(gcost_arena *arena, const char *text, size_t length)
{
    static const char no_break_space[] = "\xc2\xa0";
    for (;;) {
        if (length && (*text == ' ' || *text == '\t'))
            text++, length--;
        else if (length && (text[length - 1] == ' ' || text[length - 1] == '\t'))
            length--;
        else if (length > 1 && memcmp(text, no_break_space, 2) == 0)
            text += 2, length -= 2;
        else if (length > 1 && memcmp(text + length - 2, no_break_space, 2) == 0)
            length -= 2;
        else
            return length ? gcost_arena_text(arena, text, length) : "";
    }
}

/* What libcsv's callbacks fill in. */
typedef struct {
    gcost_arena *arena;
    gcost_csv_row *row;
    size_t column;
    bool ended, too_wide;
} splitting;

/* Empty cells at the end are dropped, so an empty row has none. */
static void take_cell(void *text, size_t length, void *context)
{
    splitting *s = context;
    const char *cell = trimmed(s->arena, text, length);
    gcost_strings *cells = &s->row->cells;
    s->too_wide |= *cell && s->column >= GCOST_MAX_SPREADSHEET_COLUMNS;
    while (*cell && !s->too_wide && cells->count <= s->column && !s->arena->failed)
        (void)gcost_push(s->arena, cells, cells->count == s->column ? cell : "");
    s->column++;
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    ((splitting *)context)->ended = true;
}

/* libcsv counts no lines, so it gets a byte at a time. It is strict inside quotes alone: a stray
 * quote there would swallow the rows that follow, while one outside, as in 27" screen, is text. */
static gcost_status split_row(cursor *c, struct csv_parser *parser, splitting *s, gcost_error *err)
{
    for (; *c->at && !s->ended; c->at++) {
        csv_set_opts(parser, CSV_REPALL_NL | (parser->quoted ? CSV_STRICT : 0));
        if (csv_parse(parser, c->at, 1, take_cell, end_row, s) != 1) {
            c->arena->failed |= parser->status != CSV_EPARSE;
            GCOST_TRY(gcost_arena_status(c->arena, err));
            return gcost_fail(err, GCOST_BAD_OPTION, "%s:%zu: text after a closing quote", c->path,
                              c->line);
        }
        c->line += *c->at == '\n' && !s->ended;
    }
    csv_set_opts(parser, CSV_STRICT | CSV_STRICT_FINI);
    if (!s->ended && csv_fini(parser, take_cell, end_row, s) != 0)
        return gcost_fail(err, GCOST_BAD_OPTION, "%s:%zu: a quote is never closed", c->path,
                          s->row->line);
    if (s->too_wide)
        return gcost_fail(err, GCOST_BAD_OPTION, "%s:%zu: more than the limit of %d columns",
                          c->path, c->line, GCOST_MAX_SPREADSHEET_COLUMNS);
    c->at += c->at[-1] == '\r' && *c->at == '\n';
    c->line++;
    return gcost_arena_status(c->arena, err);
}

/* The cursor is not at the end. */
static gcost_status read_row(cursor *c, gcost_csv_row *row, gcost_error *err)
{
    *row = (gcost_csv_row){.line = c->line};
    struct csv_parser parser;
    (void)csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)c->separator);
    const gcost_status status = split_row(c, &parser, &(splitting){c->arena, row}, err);
    csv_free(&parser);
    return status;
}

static const char *as_column_name(gcost_arena *arena, const char *text)
{
    char *name = gcost_arena_copy(arena, text, strlen(text) + 1, 1);
    for (char *at = name; at && *at; at++)
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at == ' ' ? '_' : *at);
    return name ? name : "";
}

static size_t column_of(const gcost_csv *csv, const char *column)
{
    size_t at = 0;
    while (at < csv->header.count && strcmp(csv->header.at[at], column) != 0)
        at++;
    return at;
}

bool gcost_csv_has(const gcost_csv *csv, const char *column)
{
    return column_of(csv, column) < csv->header.count;
}

static bool find_header(cursor *c, const char *landmark, gcost_csv *csv)
{
    enum { MOST_TITLE_ROWS = 50 };
    gcost_csv_row row;
    for (int i = 0; i < MOST_TITLE_ROWS && *c->at && read_row(c, &row, NULL) == GCOST_OK; i++) {
        csv->header = row.cells;
        for (size_t j = 0; j < row.cells.count; j++)
            row.cells.at[j] = as_column_name(c->arena, row.cells.at[j]);
        if (gcost_csv_has(csv, landmark))
            return true;
    }
    return false;
}

/* Leaves the cursor under the header. */
static bool find_separator(cursor *c, const char *landmark, gcost_csv *csv)
{
    const cursor start = *c;
    for (const char *separator = ",;\t"; *separator; separator++) {
        *c = start;
        csv->separator = c->separator = *separator;
        if (find_header(c, landmark, csv))
            return true;
    }
    return false;
}

bool gcost_csv_header(gcost_arena *arena, const char *text, const char *landmark, gcost_csv *csv)
{
    *csv = (gcost_csv){.path = ""};
    return find_separator(&(cursor){arena, "", text, 1}, landmark, csv);
}

static gcost_status parse(cursor c, const char *landmark, gcost_csv *csv, gcost_error *err)
{
    const bool found = find_separator(&c, landmark, csv);
    GCOST_TRY(gcost_arena_status(c.arena, err));
    if (!found)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "%s: no header with the column '%s', among columns that commas, "
                          "semicolons or tabs separate",
                          c.path, landmark);
    for (size_t i = 0; i < csv->header.count; i++)
        if (*csv->header.at[i] && column_of(csv, csv->header.at[i]) != i)
            return gcost_fail(err, GCOST_BAD_OPTION, "%s:%zu: the column '%.60s' is repeated",
                              c.path, c.line - 1, csv->header.at[i]);
    while (*c.at) {
        gcost_csv_row row;
        GCOST_TRY(read_row(&c, &row, err));
        if (row.cells.count > csv->header.count)
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "%s:%zu: %zu cells under %zu headings; quote a cell that holds '%c'",
                              c.path, row.line, row.cells.count, csv->header.count, c.separator);
        for (size_t i = 0; c.separator == ';' && i < row.cells.count; i++) {
            const char *cell = row.cells.at[i];
            csv->decimal_comma |= strchr(cell, ',') && !cell[strspn(cell, "0123456789.,")];
        }
        if (row.cells.count)
            (void)gcost_push(c.arena, &csv->rows, row);
    }
    return gcost_arena_status(c.arena, err);
}

gcost_status gcost_csv_parse(gcost_arena *arena, const char *name, const char *text, size_t size,
                             const char *landmark, gcost_csv *csv, gcost_error *err)
{
    *csv = (gcost_csv){.path = gcost_arena_string(arena, name)};
    if (size > GCOST_MAX_SPREADSHEET_BYTES)
        return gcost_fail(err, GCOST_UNSUPPORTED, "%s: a table may hold at most %d MiB", name,
                          GCOST_MAX_SPREADSHEET_BYTES >> 20);
    if (strlen(text) != size)
        return gcost_fail(err, GCOST_BAD_OPTION, "%s is not UTF-8 text; save it as CSV in UTF-8",
                          name);
    return parse((cursor){arena, csv->path, text + (strncmp(text, "\xef\xbb\xbf", 3) ? 0 : 3), 1},
                 landmark, csv, err);
}

gcost_status gcost_csv_read(gcost_arena *arena, const char *path, const char *landmark,
                            gcost_csv *csv, gcost_error *err)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return gcost_fail(err, GCOST_IO, "cannot open %s: %s", path, strerror(errno));
    char *text = calloc(GCOST_MAX_SPREADSHEET_BYTES + 2, 1);
    const size_t size = text ? fread(text, 1, GCOST_MAX_SPREADSHEET_BYTES + 1, file) : 0;
    gcost_status status;
    if (!text)
        status = gcost_out_of_memory(err);
    else if (ferror(file))
        status = gcost_fail(err, GCOST_IO, "cannot read %s: %s", path, strerror(errno));
    else
        status = gcost_csv_parse(arena, path, text, size, landmark, csv, err);
    free(text);
    (void)fclose(file);
    return status;
}

const char *gcost_csv_text(const gcost_csv *csv, const gcost_csv_row *row, const char *column)
{
    const size_t at = column_of(csv, column);
    return at < row->cells.count ? row->cells.at[at] : "";
}

/* The mark that is not the table's decimal one might be either, as in "1,234", and is refused. */
gcost_status gcost_csv_number(const gcost_csv *csv, const gcost_csv_row *row, const char *column,
                              double *value, gcost_error *err)
{
    const char *text = gcost_csv_text(csv, row, column);
    if (!*text)
        return GCOST_OK;
    char number[80];
    (void)snprintf(number, sizeof number, "%s", text);
    char *comma = strchr(number, ',');
    gcost_status status;
    if (strlen(text) >= sizeof number) {
        status = gcost_fail(err, GCOST_BAD_OPTION, "'%.20s...' is too long for a number", text);
    } else if (csv->decimal_comma ? strchr(number, '.') != NULL : comma != NULL) {
        status = gcost_fail(err, GCOST_BAD_OPTION,
                            "write '%s' with no thousands separator, and a decimal %s", text,
                            csv->decimal_comma ? "comma like the rest" : "point");
    } else {
        if (comma)
            *comma = '.';
        status = gcost_parse_quantity(number, GCOST_QUANTITY_NUMBER, value, err);
    }
    if (status != GCOST_OK)
        gcost_error_prefix(err, "%s: ", column);
    return status;
}
