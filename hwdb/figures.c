#include "hwdb/figures.h"

#include <math.h>

gcost_status gcost_read_figure(const gcost_yaml *node, gcost_yaml_figure wanted, gcost_error *err)
{
    GCOST_TRY(gcost_yaml_quantity(node, wanted.kind, wanted.value, err));
    if (node && (*wanted.value < wanted.least || *wanted.value > wanted.most))
        return gcost_yaml_fail(node, err, "'%.60s' is too %s%s", node->text,
                               *wanted.value < wanted.least ? "small" : "large",
                               wanted.kind == GCOST_QUANTITY_NUMBER ? "" : "; check its unit");
    return GCOST_OK;
}

gcost_status gcost_read_figures(const gcost_yaml *entry, const gcost_yaml_figure *figures,
                                gcost_error *err)
{
    for (; figures->key; figures++) {
        const gcost_yaml *node = gcost_yaml_get(entry, figures->key);
        GCOST_TRY(gcost_read_figure(node, *figures, err));
        if (node && figures->kind == GCOST_QUANTITY_NUMBER &&
            *figures->value != floor(*figures->value))
            return gcost_yaml_fail(node, err, "'%.60s' is not a whole number", node->text);
    }
    return GCOST_OK;
}
