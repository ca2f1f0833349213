/* Views of a training step. */
#ifndef GCOST_REPORT_TRAINING_H
#define GCOST_REPORT_TRAINING_H

#include "report/result.h"
#include "scenarios/training/advice.h"

/* The result of `predict --train`. Its data is a gcost_training_answer. */
extern const gcost_result_kind gcost_training_kind;

/* These do nothing unless the summary is that of a step. */
void gcost_json_set_training(json_t **object, const gcost_summary *summary);
void gcost_page_step_settings(gcost_page *page, const gcost_summary *summary);
void gcost_page_step_memory(gcost_page *page, const gcost_summary *summary);
void gcost_add_phase_columns(gcost_page *page, gcost_table *table, const gcost_graph *graph);
void gcost_add_phase_cells(gcost_page *page, gcost_table *table, const gcost_graph *graph,
                           const gcost_costs *costs);

/* The same for the costs of a step's nodes. `phase_s` may be NULL. */
void gcost_json_set_phases(json_t **object, const gcost_costs *costs, const double *phase_s);

#endif
