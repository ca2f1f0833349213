/* An entry of the budget file, with the flags laid over it. */
#include "gate/checker.h"
#include "gate/score.h"

/* A preset brings its device, unless one is named in the same place or in a flag. */
static gcost_status set_options(const gcost_checker *checker, gcost_gate *gate, gcost_error *err)
{
    const int asked = checker->asked.preset;
    gate->preset = asked == GCOST_NO_PRESET ? gate->entry->preset : asked;
    gate->options = gcost_options_for(checker->asked.option_rows);
    gcost_options *flags = gcost_options_for(checker->asked.option_rows);
    gcost_status status = flags && gate->options
                              ? gcost_options_copy(flags, checker->asked.flags, err)
                              : gcost_out_of_memory(err);
    if (status == GCOST_OK && asked != GCOST_NO_PRESET &&
        gcost_preset_budget(asked).most[GCOST_BUDGET_LATENCY].set &&
        !gcost_option_given(flags, GCOST_OPT_ON))
        status = gcost_option_set(flags, GCOST_OPT_ON, gcost_preset_device(asked), err);
    if (status == GCOST_OK)
        status = gcost_entry_options(gate->entry, flags, gate->options, err);
    gcost_options_free(flags);
    if (status == GCOST_OK && gate->preset != GCOST_NO_PRESET &&
        !gcost_option_given(gate->options, GCOST_OPT_ON))
        status =
            gcost_option_set(gate->options, GCOST_OPT_ON, gcost_preset_device(gate->preset), err);
    return status;
}

gcost_status gcost_prepare_gate(gcost_checker *checker, gcost_gate *gate, gcost_error *err)
{
    GCOST_TRY(set_options(checker, gate, err));
    gate->budget = gcost_entry_budget(gate->entry);
    gcost_budget_overlay(&gate->budget, &checker->asked.budget);
    const gcost_threshold *measured = checker->asked.measured;
    const bool paced =
        (gcost_budgets(&gate->budget, GCOST_BUDGET_TTFT) && !measured[GCOST_BUDGET_TTFT].set) ||
        (gcost_budgets(&gate->budget, GCOST_BUDGET_TPOT) && !measured[GCOST_BUDGET_TPOT].set);
    GCOST_TRY(gcost_stated_load_of(gate->options, paced, checker->arena, &gate->workload,
                                   &gate->bindings, err));
    gate->bindings.dims_found =
        gcost_new_array(checker->arena, bool, gate->bindings.dims.count + 1);
    if (!gcost_any_set(gate->budget.most) && !gcost_any_set(gate->budget.growth))
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "there is no budget to check. Give one, such as --max-parameters 25M");
    if (gate->chosen.count && !gcost_any_set(gate->budget.most) && !checker->asked.base)
        return gcost_fail(
            err, GCOST_BAD_OPTION,
            "this entry limits only growth, so without --base GIT_REF nothing would be checked");
    return gcost_arena_status(checker->arena, err);
}
