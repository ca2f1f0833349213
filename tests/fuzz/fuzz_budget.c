/* Any text is refused with a reason, or is a list of entries that each hold some path to some
 * budget. No file is touched. */
#include "api/commands.h"
#include "gate/loosening.h"
#include "gate/score.h"

#include <stdlib.h>
#include <string.h>

static void require(bool holds)
{
    if (!holds)
        abort();
}

static void try_budget(const gcost_budget *budget, gcost_budget_key key)
{
    const gcost_threshold most = budget->most[key], growth = budget->growth[key];
    require(most.amount >= 0 && growth.amount >= 0 && !most.relative);
    require(gcost_judge(key, most.amount, most).passed);
    const int64_t figures[] = {0, 1, most.amount, INT64_MAX};
    for (size_t i = 0; i < GCOST_COUNT_OF(figures); i++) {
        require(gcost_judge_growth(key, figures[i], figures[i], growth).passed);
        const gcost_verdict verdicts[] = {gcost_judge(key, figures[i], most),
                                          gcost_judge_growth(key, figures[i], INT64_MAX, growth)};
        for (size_t j = 0; j < GCOST_COUNT_OF(verdicts); j++) {
            const double penalty = gcost_penalty(&verdicts[j]);
            require(penalty <= 25 && (verdicts[j].passed ? penalty == 0 : penalty > 0));
        }
    }
}

static void try_entry(const gcost_budget_entry *entry, gcost_arena *arena)
{
    require(entry->paths.count > 0);
    require(entry->preset != GCOST_NO_PRESET || gcost_any_set(entry->budget.most) ||
            gcost_any_set(entry->budget.growth));
    for (int key = 0; key < GCOST_BUDGET_KEY_COUNT; key++)
        try_budget(&entry->budget, (gcost_budget_key)key);
    const gcost_entry_set itself = {&entry, 1}, none = {0};
    require(gcost_compare_entries(entry, &itself, arena).count == 0);
    require(gcost_compare_entries(entry, &none, arena).count > 0);
    const char *path = gcost_tidy_path(arena, "config", entry->paths.at[0].node->text);
    require(strcmp(path, gcost_tidy_path(arena, "", path)) == 0);
    (void)gcost_any_path_matches(&entry->paths, path);
    (void)gcost_any_path_matches(&entry->excluded, "config/models/a/b.onnx");
    (void)gcost_path_from(arena, "/a/b/", path);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gcost_arena arena = {0};
    gcost_error err = {""};
    const gcost_yaml *root = NULL;
    gcost_budget_entries entries = {0};
    if (gcost_yaml_parse(&arena, "config/graphcost.yaml", data, size, &root, &err) == GCOST_OK &&
        gcost_read_budget_file(root, gcost_option_rows, &arena, &entries, &err) == GCOST_OK) {
        require(entries.count > 0);
        for (size_t i = 0; i < entries.count; i++)
            try_entry(&entries.at[i], &arena);
    } else {
        require(strstr(err.message, "graphcost.yaml"));
    }
    gcost_arena_free(&arena);
    return 0;
}
