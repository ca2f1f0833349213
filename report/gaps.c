#include "report/gaps.h"

#include "report/formats/json.h"

json_t *gcost_json_gaps(const gcost_graph *graph)
{
    static const char *const kinds[] = {"operator", "length", "trips",   "bound",
                                        "branch",   "bound",  "gradient"};
    gcost_arena arena = {0};
    const gcost_causes found = gcost_causes_of(graph, true, &arena);
    json_t *list = json_array();
    if (graph->model->no_graph)
        gcost_json_append(&list, json_pack("{ss sn sn sn si so}", "kind", "graph", "node", "op",
                                           "tensor", "count", 1, "message",
                                           gcost_json_text(graph->model->no_graph)));
    for (size_t i = 0; i < found.count; i++) {
        const gcost_gap *gap = found.at[i]->first;
        gcost_json_append(&list, json_pack("{ss so so so sI so}", "kind", kinds[gap->kind], "node",
                                           gcost_json_text(gap->node->call->name), "op",
                                           gcost_json_text(gap->node->call->op->label), "tensor",
                                           gcost_json_text(gap->tensor), "count",
                                           (json_int_t)found.at[i]->count, "message",
                                           gcost_json_text(gcost_cause_text(found.at[i], &arena))));
    }
    if (arena.failed)
        gcost_json_append(&list, NULL);
    gcost_arena_free(&arena);
    return list;
}

void gcost_page_gaps(gcost_page *page, const gcost_graph *graph, bool incomplete, bool bounded)
{
    enum { MOST_SHOWN = 5 };
    gcost_strings lines = {0};
    /* What leaves figures incomplete is not to be lost among mere bounds. */
    if (incomplete || bounded)
        gcost_explain_gaps(graph, !incomplete, page->arena, &lines);
    if (incomplete)
        gcost_page_banner(page, GCOST_BAD,
                          "INCOMPLETE: figures marked >= or ? leave out what is unknown.");
    else if (bounded)
        gcost_page_banner(page, GCOST_WARNING, "Figures marked <= are upper bounds.");
    if (incomplete && !lines.count)
        gcost_page_banner(page, GCOST_WARNING,
                          "Some tensors hold strings, or have a type that the file does not give.");
    for (size_t i = 0; i < lines.count && i < MOST_SHOWN; i++)
        gcost_page_banner(page, GCOST_WARNING, lines.at[i]);
    if (lines.count > MOST_SHOWN)
        gcost_page_banner(page, GCOST_WARNING,
                          gcost_arena_printf(page->arena, "--format json lists %zu more causes.",
                                             lines.count - MOST_SHOWN));
    for (size_t i = 0; i < graph->assumptions.count; i++)
        gcost_page_banner(page, GCOST_PLAIN,
                          gcost_arena_printf(page->arena, "Assumed: %s", graph->assumptions.at[i]));
}

void gcost_page_summary_gaps(gcost_page *page, const gcost_summary *summary)
{
    const gcost_certainty least = gcost_least_certainty(summary);
    gcost_page_gaps(page, summary->graph, least == GCOST_UNKNOWN, least == GCOST_BOUND);
}
