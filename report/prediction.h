/* The result of `predict`. */
#ifndef GCOST_REPORT_PREDICTION_H
#define GCOST_REPORT_PREDICTION_H

#include "estimators/counts/rows.h"
#include "report/result.h"
#include "scenarios/forecast.h"

typedef struct {
    gcost_forecast forecast;
    const gcost_named_size *dims; /* those that the user gave */
    size_t dim_count;
    bool meets_limit;
    /* For sorting. */
    double key;
    size_t place;
} gcost_line;

typedef struct {
    const gcost_summary *summary; /* at the first point of the sweep */
    GCOST_LIST(gcost_line) lines;
    bool limited; /* by --max-latency */
    double limit_s;
    bool broken_down; /* each line has its estimate, and `rows` chooses rows rather than lines */
    gcost_row_choice rows;
} gcost_comparison;

extern const gcost_result_kind gcost_prediction_kind;

/* Applies --sort and --top. Otherwise the lines stay as the user named them, but are cheapest first
 * under a limit or if `unnamed`. */
gcost_status gcost_order_lines(gcost_comparison *comparison, bool unnamed, gcost_error *err);

json_t *gcost_prediction_json(const void *data, gcost_json_detail detail);

/* Where a call's time goes. `name` is "(N others)" for the rows that are not shown, and
 * "(runtime)" for what belongs to no node. */
typedef struct {
    gcost_row row;
    gcost_row_time time;
} gcost_timed_row;
typedef GCOST_LIST(gcost_timed_row) gcost_timed_rows;

/* A failure shows in arena->failed. */
gcost_timed_rows gcost_timed_rows_of(const gcost_estimate *estimate, gcost_row_choice choice,
                                     bool for_screen, gcost_arena *arena);

/* One table for each line or, in CSV, one for all. */
void gcost_page_timed_rows(gcost_page *page, const gcost_comparison *comparison);

/* "g4dn.xlarge", or the device where there is no instance. */
const char *gcost_machine_name(const gcost_target *target);

/* "sequence=128 past=0" */
const char *gcost_dims_text(gcost_arena *arena, const gcost_line *line);

#endif
