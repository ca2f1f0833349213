#include "report/advice.h"

#include "report/cells.h"
#include "report/evidence.h"
#include "report/formats/json.h"

json_t *gcost_advice_json(const gcost_advice *advice)
{
    json_t *list = json_array();
    for (const gcost_suggested_change *at = advice->at; at < advice->at + advice->count; at++)
        gcost_json_append(&list, json_pack("{ss so so so ss so}", "kind",
                                           gcost_change_kind_names[at->kind], "flags",
                                           gcost_json_text(at->flags), "latency_ms",
                                           gcost_json_real(at->latency_s * 1e3), "speedup",
                                           gcost_json_real(at->speedup), "evidence",
                                           gcost_evidence_names[at->evidence], "remark",
                                           gcost_json_text(at->remark)));
    return list;
}

void gcost_page_advice(gcost_page *page, const gcost_forecast *forecast, const gcost_advice *advice)
{
    gcost_arena *arena = page->arena;
    const char *machine = gcost_machine_name(&forecast->target);
    if (!advice->count) {
        if (forecast->certainty != GCOST_UNKNOWN)
            gcost_strings_add(arena, &page->footer,
                              "On %s at batch %s, no change that was tried %sgains 5%% or more.",
                              machine, gcost_integer_cell(arena, forecast->batch).text,
                              forecast->overflows ? "both makes it fit and " : "");
        return;
    }
    const gcost_column columns[] = {
        {"change"}, {"latency", NULL, true}, {"samples/s", NULL, true}, {"evidence"}, {"remark"}};
    gcost_table *table = gcost_page_table_of(
        page,
        gcost_arena_printf(arena, "What would help most on %s, one change at a time", machine),
        columns, GCOST_COUNT_OF(columns));
    for (const gcost_suggested_change *at = advice->at; at < advice->at + advice->count; at++) {
        gcost_cell speedup = gcost_real_cell(arena, at->speedup);
        speedup.text = gcost_arena_printf(arena, "%s\u00d7", speedup.text);
        const gcost_cell cells[] = {
            gcost_text_cell(at->flags), gcost_time_cell(arena, at->latency_s), speedup,
            gcost_text_cell(gcost_evidence_names[at->evidence]), gcost_text_cell(at->remark)};
        gcost_table_cells(page, table, cells, GCOST_COUNT_OF(cells));
        gcost_page_evidence(page, at->evidence);
    }
}
