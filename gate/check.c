/* Chooses the budget file, and takes each entry through its models. */
#include "gate/checker.h"
#include "parser/hub/hub.h"

#include <unistd.h>

static gcost_status at_entry(const gcost_gate *gate, gcost_status status, gcost_error *err)
{
    if (status != GCOST_OK && gate->entry->node)
        gcost_yaml_locate(gate->entry->node, err);
    return status;
}

static gcost_status pass_through(gcost_checker *checker, gcost_gate *gate, gcost_error *err)
{
    for (size_t i = 0; i < gate->chosen.count; i++) {
        const gcost_status status = gcost_check_model(checker, gate, gate->chosen.at[i], err);
        /* A misspelt dimension is the likelier cause of sizes left open. */
        if (status == GCOST_BAD_OPTION)
            GCOST_TRY(gcost_demand_gate_dims(checker, gate, err));
        if (status != GCOST_OK && gate->entry->others)
            gcost_error_append(err,
                               "\nGive this file an entry of its own, or list it under `exclude`.");
        GCOST_TRY(status);
    }
    return gate->chosen.count ? gcost_demand_gate_dims(checker, gate, err) : GCOST_OK;
}

static gcost_status choose_config(const gcost_checker *checker, const char **config,
                                  gcost_error *err)
{
    const gcost_check_request *asked = &checker->asked;
    const size_t path_count = asked->paths.count;
    *config = asked->config;
    if (gcost_any_set(asked->measured)) {
        if (*config || path_count > 1 || asked->base)
            return gcost_fail(
                err, GCOST_BAD_OPTION,
                "--measured cannot be used with --config, --base or more than one model");
        return GCOST_OK;
    }
    const bool has_budget = gcost_any_set(asked->budget.most) ||
                            gcost_any_set(asked->budget.growth) || asked->preset != GCOST_NO_PRESET;
    if (*config || (path_count && has_budget))
        return GCOST_OK;
    GCOST_TRY(gcost_find_config(checker->arena, config, err));
    if (*config)
        return GCOST_OK;
    return gcost_fail(
        err, GCOST_BAD_OPTION,
        "%s: there is no graphcost.yaml here or above. `graphcost check --init` writes one. Or "
        "give %s",
        path_count ? "there is no budget" : "there is nothing to check",
        path_count ? "a budget, such as --max-parameters 25M or --target mobile"
                   : "a model and a budget, as in `graphcost check model.onnx --max-size 100MB`");
}

static gcost_status run_gates(gcost_checker *checker, const char *config, gcost_error *err)
{
    const gcost_strings paths = checker->asked.paths;
    checker->outcome->config = config ? gcost_arena_string(checker->arena, config) : NULL;
    if (config)
        gcost_strings_add(checker->arena, checker->sources, "%s", config);
    GCOST_TRY(gcost_make_gates(checker, config, paths, err));
    for (size_t i = 0; i < checker->gates.count; i++) {
        gcost_gate *gate = &checker->gates.at[i];
        GCOST_TRY(at_entry(gate, gcost_prepare_gate(checker, gate, err), err));
    }
    if (checker->asked.base) {
        GCOST_TRY(gcost_trace_origins(checker, checker->asked.base, err));
        GCOST_TRY(gcost_find_unheld(checker, !paths.count, err));
        GCOST_TRY(gcost_find_loosenings(checker, err));
    }
    if (!config && !paths.count)
        return gcost_check_model(checker, &checker->gates.at[0], NULL, err);
    for (size_t i = 0; i < checker->gates.count; i++) {
        gcost_gate *gate = &checker->gates.at[i];
        GCOST_TRY(at_entry(gate, pass_through(checker, gate, err), err));
    }
    if (!checker->outcome->models.count)
        return gcost_fail(err, GCOST_BAD_OPTION, "%s holds no model, so nothing would be checked",
                          config);
    return gcost_demand_flag_dims(checker, err);
}

static gcost_status check(gcost_checker *checker, gcost_error *err)
{
    const char *config = NULL;
    GCOST_TRY(choose_config(checker, &config, err));
    return run_gates(checker, config, err);
}

/* The new file is checked at once, with no flags, as it will be from now on. */
static gcost_status init(gcost_checker *checker, gcost_error *err)
{
    const char *config = checker->asked.config ? checker->asked.config : "graphcost.yaml";
    GCOST_TRY(gcost_write_first_budget(checker, config, err));
    checker->asked.flags = NULL;
    checker->asked.paths = (gcost_strings){0};
    checker->outcome->written = true;
    const gcost_status status = run_gates(checker, config, err);
    if (status != GCOST_OK)
        (void)unlink(config);
    return status;
}

/* A model on the hub has no entry in a budget file, and no history in Git. */
static gcost_status check_hub_names(const gcost_check_request *asked, gcost_error *err)
{
    const bool by_flags = gcost_any_set(asked->budget.most) || asked->preset != GCOST_NO_PRESET;
    for (size_t i = 0; i < asked->paths.count; i++)
        if (gcost_names_hub_model(asked->paths.at[i]) &&
            (!by_flags || asked->config || asked->base))
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "%.200s: a model on the hub takes its budget as flags, such as "
                              "--max-size 5GB, and no budget file or --base. `graphcost diff` "
                              "compares two revisions",
                              asked->paths.at[i]);
    return GCOST_OK;
}

gcost_status gcost_run_check(const gcost_check_request *asked, gcost_check_outcome *outcome,
                             gcost_notes *notes, gcost_strings *sources, gcost_error *err)
{
    GCOST_TRY(check_hub_names(asked, err));
    gcost_checker checker = {*asked, outcome, notes->arena, notes, sources};
    const gcost_status status = asked->init ? init(&checker, err) : check(&checker, err);
    for (size_t i = 0; i < checker.gates.count; i++)
        gcost_options_free(checker.gates.at[i].options);
    return status;
}
