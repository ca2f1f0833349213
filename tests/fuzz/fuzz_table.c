/* Any text is refused with a reason, or is a table that reads the same when it is saved again. */
#include "base/csv.h"
#include "calibration/service_table.h"
#include "calibration/suite/decoders.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(bool holds)
{
    if (!holds)
        abort();
}

static void put_row(const gcost_strings *cells, FILE *out)
{
    for (size_t i = 0; i < cells->count; i++) {
        fputs(i ? ",\"" : "\"", out);
        for (const char *at = cells->at[i]; *at; at++) {
            if (*at == '"')
                fputc('"', out);
            fputc(*at, out);
        }
        fputc('"', out);
    }
    fputs("\r\n", out);
}

static void require_same(const gcost_strings *a, const gcost_strings *b)
{
    require(a->count == b->count);
    for (size_t i = 0; i < a->count; i++)
        require(strcmp(a->at[i], b->at[i]) == 0);
}

static void save_and_read(const gcost_csv *csv, gcost_arena *arena)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    require(out);
    put_row(&csv->header, out);
    for (size_t i = 0; i < csv->rows.count; i++)
        put_row(&csv->rows.at[i].cells, out);
    require(fclose(out) == 0);
    gcost_csv again;
    require(gcost_csv_parse(arena, "again.csv", text, size, "latency_ms", &again, NULL) ==
            GCOST_OK);
    free(text);
    require_same(&csv->header, &again.header);
    require(csv->rows.count == again.rows.count);
    for (size_t i = 0; i < csv->rows.count; i++)
        require_same(&csv->rows.at[i].cells, &again.rows.at[i].cells);
}

/* Only rows that name the suite's models, so that no file is opened. */
static void read_services(const char *text, size_t size, gcost_arena *arena)
{
    gcost_timing_table table = {0};
    gcost_hwdb db = {.arena = arena};
    gcost_error err = {""};
    if (gcost_csv_parse(arena, "table.csv", text, size, "metric", &table.csv, NULL) != GCOST_OK)
        return;
    for (size_t i = 0; i < table.csv.rows.count; i++)
        if (strncmp(gcost_csv_text(&table.csv, &table.csv.rows.at[i], "model"), GCOST_SUITE_PREFIX,
                    strlen(GCOST_SUITE_PREFIX)) != 0)
            return;
    if (gcost_read_services(&db, (gcost_table_defaults){0}, &table, &err) != GCOST_OK)
        require(strstr(err.message, "table.csv"));
    for (size_t i = 0; i < table.rows.count; i++)
        require(isfinite(table.rows.at[i].measured_s) && table.rows.at[i].measured_s > 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gcost_arena arena = {0};
    gcost_error err = {""};
    gcost_csv csv;
    char *text = calloc(size + 1, 1);
    require(text);
    memcpy(text, data, size);
    const gcost_status status =
        gcost_csv_parse(&arena, "table.csv", text, size, "latency_ms", &csv, &err);
    read_services(text, size, &arena);
    free(text);
    require(status == GCOST_OK || strstr(err.message, "table.csv"));
    for (size_t i = 0; status == GCOST_OK && i < csv.rows.count; i++) {
        double value = 0;
        if (gcost_csv_number(&csv, &csv.rows.at[i], "latency_ms", &value, &err) == GCOST_OK)
            require(isfinite(value) && value >= 0);
        else
            require(strstr(err.message, "latency_ms"));
    }
    if (status == GCOST_OK)
        save_and_read(&csv, &arena);
    gcost_arena_free(&arena);
    return 0;
}
