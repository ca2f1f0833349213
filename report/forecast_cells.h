/* A forecast's figures as columns, for a table of one model's forecasts or of several models'. */
#ifndef GCOST_REPORT_FORECAST_CELLS_H
#define GCOST_REPORT_FORECAST_CELLS_H

#include "report/formats/page.h"
#include "scenarios/scenario.h"

/* What decides the columns. */
typedef struct {
    const gcost_scenario *scenario;
    bool brief;          /* it leaves room for models' names */
    const char *own_key; /* of a column that only CSV has, which the caller fills; may be NULL */
    /* From the forecasts. */
    const gcost_forecast *first;
    bool priced, spot, batched;
    bool has_evidence[GCOST_EVIDENCE_COUNT];
    bool varies[GCOST_MAX_FIGURES];
} gcost_forecast_layout;

/* Call it for each forecast, before anything else. */
void gcost_lay_out_forecast(gcost_forecast_layout *layout, const gcost_forecast *forecast);

/* Adds the scenario's figures that stand above the table, in place of a column. */
void gcost_add_forecast_facts(gcost_page *page, const gcost_forecast_layout *layout);

void gcost_add_forecast_columns(gcost_page *page, gcost_table *table,
                                const gcost_forecast_layout *layout);
void gcost_add_forecast_cells(gcost_page *page, gcost_table *table,
                              const gcost_forecast_layout *layout, const gcost_forecast *forecast,
                              const char *own_text);

/* "t4", or "xeon-8488c, 2 threads" */
gcost_cell gcost_processor_cell(gcost_arena *arena, const gcost_forecast *forecast);

/* A time, marked where it is a bound or a floor; "yes, 14.2 GB free"; and "calibrated". */
gcost_cell gcost_forecast_time_cell(gcost_arena *arena, const gcost_forecast *forecast,
                                    double seconds);
gcost_cell gcost_forecast_fits_cell(gcost_arena *arena, const gcost_forecast *forecast);
gcost_cell gcost_forecast_evidence_cell(const gcost_forecast *forecast);

/* Says under the table what the words of evidence that appear mean, and what prices assume. */
void gcost_add_forecast_footer(gcost_page *page, const gcost_forecast_layout *layout);

#endif
