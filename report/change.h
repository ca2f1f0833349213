/* What the reports of `diff` and `check` share. */
#ifndef GCOST_REPORT_CHANGE_H
#define GCOST_REPORT_CHANGE_H

#include "estimators/counts/type_change.h"
#include "gate/site.h"
#include "report/formats/page.h"

#include <jansson.h>

/* The cell of a change or of its size, with the change's sign: "+1.2 M", "-$0.40", "0". */
gcost_cell gcost_signed_cell(gcost_arena *arena, gcost_cell cell, double change);

/* "+12.5%"; absent where there is no change, or no ratio. */
gcost_cell gcost_growth_cell(gcost_arena *arena, double old, double new);

/* "t4 (g4dn.xlarge, onnxruntime, fp16)" */
const char *gcost_site_text(gcost_arena *arena, const gcost_site *site);

/* "The weights' type changed from int8 to float32." */
const char *gcost_type_change_text(gcost_arena *arena, gcost_type_change types);

/* {"old", "new"}, or null if there is no change. */
json_t *gcost_type_change_json(gcost_type_change types);

#endif
