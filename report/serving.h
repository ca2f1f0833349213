/* A generation's forecasts on a screen: one table of speed and price, and one of memory. */
#ifndef GCOST_REPORT_SERVING_H
#define GCOST_REPORT_SERVING_H

#include "report/forecast_cells.h"

typedef enum {
    GCOST_SERVING_SPEED,
    GCOST_SERVING_MEMORY,
    GCOST_SERVING_PART_COUNT
} gcost_serving_part;
extern const char *const gcost_serving_titles[GCOST_SERVING_PART_COUNT]; /* NULL for the first */

/* Each adds to a table whose first columns name the target. */
void gcost_add_serving_columns(gcost_page *page, gcost_table *table, gcost_serving_part part,
                               const gcost_forecast_layout *layout);
void gcost_add_serving_cells(gcost_page *page, gcost_table *table, gcost_serving_part part,
                             const gcost_forecast *forecast);

/* What the columns mean under this request's load. */
void gcost_add_serving_footer(gcost_page *page, const gcost_request *request);

#endif
