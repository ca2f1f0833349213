/* The dashboard, which dashboard.js draws. */
#include "report/formats/html.h"
#include "runs/runs.h"

extern const unsigned char runs_dashboard_script[];

gcost_status runs_write_dashboard(const void *answer, FILE *out, gcost_error *err)
{
    return gcost_write_html_page(((const runs_answer *)answer)->json, runs_dashboard_script, out,
                                 err);
}
