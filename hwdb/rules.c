#include "hwdb/rules.h"

#include <stddef.h>

_Static_assert(GCOST_RULE_COUNT <= 64, "a set holds its rules as bits");

const char *const gcost_rule_names[] = {
#define RULE(id, name, implied_by) name,
#include "hwdb/rules.def"
#undef RULE
    NULL};

#define NO_RULE 0
#define WAS(id) (UINT64_C(1) << GCOST_##id)

static const uint64_t bundled_with[] = {
#define RULE(id, name, implied_by) implied_by,
#include "hwdb/rules.def"
#undef RULE
};

gcost_rules gcost_unbundle_rules(gcost_rules listed)
{
    gcost_rules meant = listed;
    for (gcost_rule rule = 0; rule < GCOST_RULE_COUNT; rule++)
        if (listed.bits & bundled_with[rule])
            meant = gcost_with_rule(meant, rule);
    return meant;
}
