/* Figures as people read them, each beside its exact form. */
#ifndef GCOST_REPORT_CELLS_H
#define GCOST_REPORT_CELLS_H

#include "estimators/counts/summary.h"
#include "report/formats/page.h"

typedef struct {
    const char *title; /* NULL for one that only CSV has */
    gcost_metric metric;
} gcost_titled_metric;

gcost_cell gcost_text_cell(const char *text);                     /* NULL gives "" */
gcost_cell gcost_unknown_cell(void);                              /* "?" */
gcost_cell gcost_absent_cell(void);                               /* "-": there is no such figure */
gcost_cell gcost_integer_cell(gcost_arena *arena, int64_t value); /* "4,096" */
gcost_cell gcost_count_cell(gcost_arena *arena, int64_t count);   /* "4.09 G" */
gcost_cell gcost_bytes_cell(gcost_arena *arena, int64_t bytes);   /* "102 MB" */
gcost_cell gcost_real_cell(gcost_arena *arena, double value);     /* "12.3"; three digits */
gcost_cell gcost_time_cell(gcost_arena *arena, double seconds);   /* "1.23 ms"; raw in ms */
gcost_cell gcost_percent_cell(gcost_arena *arena, double fraction); /* "12.3%" */
gcost_cell gcost_dollars_cell(gcost_arena *arena, double dollars);  /* "$0.526" */

/* "1.20-1.80", in the unit that gcost_time_cell() gives `seconds`. */
gcost_cell gcost_range_cell(gcost_arena *arena, double seconds, double low_s, double high_s);

/* As a count or as bytes, after "<=" if it is a bound and ">=" if it is incomplete. */
gcost_cell gcost_figure_cell(gcost_arena *arena, gcost_metric metric, gcost_figure figure);

#endif
