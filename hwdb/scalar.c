#include "hwdb/scalar.h"

#include "base/yaml/write.h"

#include <stdlib.h>
#include <string.h>

static const double most_cycles = 1e6;

double gcost_scalar_cycles(const gcost_scalar_operators *operators, const char *label,
                           int64_t opset)
{
    for (size_t i = 0; i < operators->count; i++) {
        const char *key = operators->at[i].key;
        const size_t length = strcspn(key, "-");
        if (strncmp(label, key, length) == 0 && !label[length] &&
            (!key[length] || opset >= strtoll(key + length + 1, NULL, 10)))
            return operators->at[i].cycles;
    }
    return 0;
}

gcost_status gcost_read_scalar_operators(gcost_arena *arena, const gcost_yaml *map,
                                         gcost_scalar_operators *operators, gcost_error *err)
{
    if (!map)
        return GCOST_OK;
    if (map->kind != GCOST_YAML_MAP)
        return gcost_yaml_fail(map, err, "give each operator's cycles, as in {Softplus: 40}");
    *operators = (gcost_scalar_operators){0};
    for (size_t i = 0; i < map->items.count; i++) {
        gcost_scalar_operator each = {map->items.at[i]->key};
        GCOST_TRY(gcost_yaml_quantity(map->items.at[i], GCOST_QUANTITY_NUMBER, &each.cycles, err));
        if (each.cycles > most_cycles)
            return gcost_yaml_fail(map->items.at[i], err, "the limit is %.0f cycles", most_cycles);
        (void)gcost_push(arena, operators, each);
    }
    return gcost_arena_status(arena, err);
}

void gcost_write_scalar_operators(gcost_arena *arena, gcost_yaml *provider,
                                  const gcost_scalar_operators *operators)
{
    if (!operators->count)
        return;
    gcost_yaml *map = gcost_yaml_add(arena, provider, "scalar_operators", GCOST_YAML_MAP);
    for (size_t i = 0; i < operators->count; i++)
        gcost_yaml_add_number(arena, map, operators->at[i].key, operators->at[i].cycles, "");
}
