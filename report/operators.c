#include "report/operators.h"

#include "report/cells.h"
#include "report/formats/json.h"

#include <string.h>

enum { LINE_WIDTH = 76 };

static json_t *operators_json(const void *data, gcost_json_detail detail)
{
    (void)detail;
    const gcost_known_ops *ops = data;
    json_t *list = json_array();
    for (size_t i = 0; i < ops->count; i++)
        gcost_json_append(&list, json_pack("{ss ss sb}", "domain", ops->at[i].domain, "name",
                                           ops->at[i].name, "has_macs", ops->at[i].has_macs));
    return json_pack("{so}", "operators", list);
}

/* People get several names to a line, and CSV one. */
static void operators_page(const void *data, gcost_page *page)
{
    const gcost_known_ops *ops = data;
    page->title = gcost_arena_printf(page->arena, "%zu operators", ops->count);
    gcost_table *table = gcost_page_table(page, NULL);
    gcost_table_column(page, table, (gcost_column){"domain", "domain"});
    gcost_table_column(page, table, (gcost_column){"operators", "name"});
    for (size_t i = 0; i < ops->count;) {
        const char *domain = ops->at[i].domain, *line = ops->at[i].name;
        const bool first = page->for_csv || i == 0 || strcmp(ops->at[i - 1].domain, domain) != 0;
        for (i++; !page->for_csv && i < ops->count && strcmp(ops->at[i].domain, domain) == 0 &&
                  strlen(line) + strlen(ops->at[i].name) < LINE_WIDTH;
             i++)
            line = gcost_arena_printf(page->arena, "%s %s", line, ops->at[i].name);
        gcost_table_cell(page, table, gcost_text_cell(first ? domain : ""));
        gcost_table_cell(page, table, gcost_text_cell(line));
    }
    gcost_strings_add(page->arena, &page->footer,
                      "In-place forms such as aten::relu_ are known too.");
}

const gcost_result_kind gcost_operators_kind = {"ops", operators_json, operators_page};
