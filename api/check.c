/* Reads the flags of `check`, and takes each entry through its models. */
#include "gate/check.h"

#include "api/commands.h"
#include "base/locale.h"
#include "base/suggest.h"
#include "gate/score.h"
#include "runner/client/backend.h"
#include "scenarios/inputs.h"
#include "scenarios/shared_inputs.h"

#include <string.h>
#include <unistd.h>

#define bad_option(err, ...) gcost_fail(err, GCOST_BAD_OPTION, __VA_ARGS__)

static const gcost_option limit_options[GCOST_BUDGET_KEY_COUNT] = {
    [GCOST_BUDGET_PARAMETERS] = GCOST_OPT_MAX_PARAMETERS,
    [GCOST_BUDGET_SIZE] = GCOST_OPT_MAX_SIZE,
    [GCOST_BUDGET_MACS] = GCOST_OPT_MAX_MACS,
    [GCOST_BUDGET_ACTIVATION] = GCOST_OPT_MAX_ACTIVATION,
    [GCOST_BUDGET_MEMORY] = GCOST_OPT_MAX_MEMORY,
    [GCOST_BUDGET_LATENCY] = GCOST_OPT_MAX_LATENCY,
    [GCOST_BUDGET_PRICE] = GCOST_OPT_MAX_PRICE,
};

static gcost_status read_keyed(const gcost_options *flags, gcost_option option, gcost_arena *arena,
                               gcost_allowance *allowances, gcost_error *err)
{
    const gcost_strings given = gcost_option_list(flags, option);
    const bool growth = option == GCOST_OPT_MAX_GROWTH;
    for (size_t i = 0; i < given.count; i++) {
        const char *text = given.at[i], *value = strchr(text, '=');
        if (!value)
            return bad_option(err, "--%s %s: expected a key and a value, as in %s",
                              gcost_option_name(option), text,
                              growth ? "parameters=5%" : "latency=12ms");
        gcost_suggestion suggestion = {.typed =
                                           gcost_arena_text(arena, text, (size_t)(value - text))};
        int key = 0;
        for (; gcost_budget_names[key] && strcmp(gcost_budget_names[key], suggestion.typed) != 0;
             key++)
            gcost_suggest_offer(&suggestion, gcost_budget_names[key]);
        gcost_status status = GCOST_BAD_OPTION;
        if (!gcost_budget_names[key]) {
            gcost_error_set(err, "unknown key '%s'", suggestion.typed);
            gcost_suggest_append(&suggestion, err);
        } else if (allowances[key].set) {
            gcost_error_set(err, "'%s' is given twice", suggestion.typed);
        } else {
            status = (growth ? gcost_parse_growth : gcost_parse_most)(
                (gcost_budget_key)key, value + 1, &allowances[key], err);
        }
        if (status != GCOST_OK) {
            gcost_error_prefix(err, "--%s: ", gcost_option_name(option));
            return status;
        }
    }
    return GCOST_OK;
}

static gcost_status read_flag_budget(const gcost_options *flags, gcost_arena *arena,
                                     gcost_budget *budget, gcost_error *err)
{
    const int preset = gcost_option_choice(flags, GCOST_OPT_TARGET, GCOST_NO_PRESET);
    *budget = preset == GCOST_NO_PRESET ? (gcost_budget){0} : gcost_preset_budget(preset);
    for (int key = 0; key < GCOST_BUDGET_KEY_COUNT; key++) {
        const char *text = gcost_option_text(flags, limit_options[key]);
        if (text &&
            gcost_parse_most((gcost_budget_key)key, text, &budget->most[key], err) != GCOST_OK) {
            gcost_error_prefix(err, "--%s: ", gcost_option_name(limit_options[key]));
            return GCOST_BAD_OPTION;
        }
    }
    GCOST_TRY(read_keyed(flags, GCOST_OPT_MAX_GROWTH, arena, budget->growth, err));
    if (gcost_any_set(budget->growth) && !gcost_option_given(flags, GCOST_OPT_BASE))
        return bad_option(err, "--max-growth needs a commit to compare with: give --base GIT_REF");
    return GCOST_OK;
}

static gcost_status at_entry(const gcost_gate *gate, gcost_status status, gcost_error *err)
{
    if (status != GCOST_OK && gate->entry->node)
        gcost_yaml_locate(gate->entry->node, err);
    return status;
}

/* A preset brings its device, unless one is named in the same place or in a flag. */
static gcost_status set_options(const gcost_checker *checker, gcost_gate *gate, gcost_error *err)
{
    const int asked = gcost_option_choice(checker->flags, GCOST_OPT_TARGET, GCOST_NO_PRESET);
    gate->preset = asked == GCOST_NO_PRESET ? gate->entry->preset : asked;
    gate->options = gcost_options_new();
    gcost_options *flags = gcost_options_new();
    gcost_status status = flags && gate->options ? gcost_options_copy(flags, checker->flags, err)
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

static gcost_status prepare(gcost_checker *checker, gcost_gate *gate,
                            const gcost_budget *flag_budget, gcost_error *err)
{
    GCOST_TRY(set_options(checker, gate, err));
    GCOST_TRY(gcost_bindings_of(gate->options, checker->arena, &gate->bindings, err));
    gate->bindings.dims_found =
        gcost_new_array(checker->arena, bool, gate->bindings.dims.count + 1);
    gate->budget = gcost_entry_budget(gate->entry);
    gcost_budget_overlay(&gate->budget, flag_budget);
    if (!gcost_any_set(gate->budget.most) && !gcost_any_set(gate->budget.growth))
        return bad_option(err,
                          "there is no budget to check. Give one, such as --max-parameters 25M");
    if (gate->chosen.count && !gcost_any_set(gate->budget.most) &&
        !gcost_option_given(checker->flags, GCOST_OPT_BASE))
        return bad_option(
            err,
            "this entry limits only growth, so without --base GIT_REF nothing would be checked");
    return gcost_arena_status(checker->arena, err);
}

static const char *missing_dim(const gcost_bindings *bindings, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!bindings->dims_found[i])
            return bindings->dims.at[i].name;
    return NULL;
}

/* Marks the dimensions that a model has, and offers their names. */
static void look_for_dims(const gcost_gate *gate, const char *path, gcost_arena *arena,
                          gcost_suggestion *suggestion)
{
    gcost_model *model = NULL;
    gcost_arena scratch = {0};
    if (gcost_model_open(path, &model, NULL) == GCOST_OK)
        (void)gcost_find_dims(model, &gate->bindings, NULL);
    gcost_map offered = {0};
    for (size_t i = 0; model && i < model->main.inputs.count; i++) {
        const gcost_declared *declared = model->main.inputs.at[i]->declared;
        for (int axis = 0; declared && axis < declared->rank; axis++) {
            const char *name = declared->dim[axis].name;
            if (name && !gcost_map_get(&offered, name) &&
                gcost_map_put(&scratch, &offered, name, model))
                gcost_suggest_offer(suggestion, gcost_arena_string(arena, name));
        }
    }
    gcost_arena_free(&scratch);
    gcost_model_close(model);
}

/* A misspelt dimension would leave the real one at its default. The entry's other models count,
 * though this run may not check them. */
static gcost_status demand_dims(gcost_checker *checker, const gcost_gate *gate, size_t count,
                                gcost_error *err)
{
    for (const char *name = NULL; (name = missing_dim(&gate->bindings, count));) {
        gcost_suggestion suggestion = {.typed = name};
        for (size_t i = 0; i < gate->files.count && missing_dim(&gate->bindings, count) == name;
             i++)
            if (strcmp(gate->files.at[i], "-") != 0)
                look_for_dims(gate, gate->files.at[i], checker->arena, &suggestion);
        if (missing_dim(&gate->bindings, count) != name)
            continue;
        gcost_error_set(err, "none of the models has a dimension '%s'", name);
        gcost_suggest_append(&suggestion, err);
        if (!suggestion.offered)
            gcost_error_append(
                err,
                "; they name none. `batch` or `shapes` (--batch, --shape) resizes a fixed input");
        return GCOST_BAD_OPTION;
    }
    return GCOST_OK;
}

/* The dimensions that flags give come last. Among several entries, one that has them is enough. */
static size_t own_dim_count(const gcost_checker *checker, const gcost_gate *gate)
{
    return gate->bindings.dims.count -
           (checker->gates.count > 1 ? gcost_option_list(checker->flags, GCOST_OPT_DIM).count : 0);
}

static gcost_status pass_through(gcost_checker *checker, gcost_gate *gate, gcost_error *err)
{
    const size_t dims = own_dim_count(checker, gate);
    for (size_t i = 0; i < gate->chosen.count; i++) {
        const gcost_status status = gcost_check_model(checker, gate, gate->chosen.at[i], err);
        /* A misspelt dimension is the likelier cause of sizes left open. */
        if (status == GCOST_BAD_OPTION)
            GCOST_TRY(demand_dims(checker, gate, dims, err));
        if (status != GCOST_OK && gate->entry->others)
            gcost_error_append(err,
                               "\nGive this file an entry of its own, or list it under `exclude`.");
        GCOST_TRY(status);
    }
    return gate->chosen.count ? demand_dims(checker, gate, dims, err) : GCOST_OK;
}

static gcost_status demand_flag_dims(const gcost_checker *checker, gcost_error *err)
{
    const gcost_strings given = gcost_option_list(checker->flags, GCOST_OPT_DIM);
    for (size_t i = 0; checker->gates.count > 1 && i < given.count; i++) {
        bool found = false;
        for (size_t j = 0; j < checker->gates.count; j++)
            found = found ||
                    checker->gates.at[j]
                        .bindings.dims_found[own_dim_count(checker, &checker->gates.at[j]) + i];
        if (!found)
            return bad_option(err, "--dim %s: none of the models has that dimension", given.at[i]);
    }
    return GCOST_OK;
}

static gcost_status choose_config(const gcost_checker *checker, size_t path_count,
                                  const gcost_budget *flag_budget, const char **config,
                                  gcost_error *err)
{
    const gcost_options *flags = checker->flags;
    *config = gcost_option_text(flags, GCOST_OPT_CONFIG);
    if (gcost_any_set(checker->measured)) {
        if (*config || path_count > 1 || gcost_option_given(flags, GCOST_OPT_BASE))
            return bad_option(err,
                              "--measured is for one model or none, without --config or --base");
        return GCOST_OK;
    }
    const bool has_budget = gcost_any_set(flag_budget->most) ||
                            gcost_any_set(flag_budget->growth) ||
                            gcost_option_given(flags, GCOST_OPT_TARGET);
    if (*config || (path_count && has_budget))
        return GCOST_OK;
    GCOST_TRY(gcost_find_config(checker->arena, config, err));
    if (*config)
        return GCOST_OK;
    return bad_option(
        err,
        "%s: there is no graphcost.yaml here or above. `graphcost check --init` writes one. Or "
        "give %s",
        path_count ? "there is no budget" : "there is nothing to check",
        path_count ? "a budget, such as --max-parameters 25M or --target mobile"
                   : "a model and a budget, as in `graphcost check model.onnx --max-size 100MB`");
}

static gcost_status run_gates(gcost_checker *checker, const char *config, gcost_strings paths,
                              const gcost_budget *flag_budget, gcost_error *err)
{
    checker->report->config = config ? gcost_arena_string(checker->arena, config) : NULL;
    if (config)
        gcost_strings_add(checker->arena, &checker->result->sources, "%s", config);
    GCOST_TRY(gcost_make_gates(checker, config, paths, err));
    for (size_t i = 0; i < checker->gates.count; i++)
        GCOST_TRY(at_entry(&checker->gates.at[i],
                           prepare(checker, &checker->gates.at[i], flag_budget, err), err));
    if (gcost_option_given(checker->flags, GCOST_OPT_BASE)) {
        GCOST_TRY(
            gcost_trace_origins(checker, gcost_option_text(checker->flags, GCOST_OPT_BASE), err));
        GCOST_TRY(gcost_find_unheld(checker, !paths.count, err));
        GCOST_TRY(gcost_find_loosenings(checker, err));
    }
    if (!config && !paths.count)
        return gcost_check_model(checker, &checker->gates.at[0], NULL, err);
    for (size_t i = 0; i < checker->gates.count; i++)
        GCOST_TRY(at_entry(&checker->gates.at[i], pass_through(checker, &checker->gates.at[i], err),
                           err));
    if (!checker->report->models.count)
        return bad_option(err, "%s holds no model, so nothing would be checked", config);
    return demand_flag_dims(checker, err);
}

/* The new file is checked at once, with no flags, as it will be from now on. */
static gcost_status init(gcost_checker *checker, gcost_strings paths, gcost_error *err)
{
    const gcost_options *flags = checker->flags;
    for (const gcost_option_use *use = gcost_check_options; use->option; use++)
        if (gcost_option_given(flags, use->option) && use->option != GCOST_OPT_CONFIG &&
            use->option != GCOST_OPT_INIT)
            return bad_option(err, "--init takes no --%s; write the file, and then edit it",
                              gcost_option_name(use->option));
    const char *config = gcost_option_given(flags, GCOST_OPT_CONFIG)
                             ? gcost_option_text(flags, GCOST_OPT_CONFIG)
                             : "graphcost.yaml";
    GCOST_TRY(gcost_write_first_budget(checker->result, config, paths, flags, checker->probe, err));
    checker->flags = NULL;
    checker->report->written = true;
    const gcost_status status =
        run_gates(checker, config, (gcost_strings){0}, &(gcost_budget){0}, err);
    if (status != GCOST_OK)
        (void)unlink(config);
    return status;
}

static gcost_status check(gcost_checker *checker, gcost_strings paths, gcost_error *err)
{
    checker->result->data = checker->report = gcost_new(checker->arena, gcost_check_report);
    GCOST_TRY(gcost_arena_status(checker->arena, err));
    if (gcost_option_given(checker->flags, GCOST_OPT_INIT))
        return init(checker, paths, err);
    gcost_budget flag_budget;
    const char *config = NULL;
    GCOST_TRY(read_flag_budget(checker->flags, checker->arena, &flag_budget, err));
    GCOST_TRY(
        read_keyed(checker->flags, GCOST_OPT_MEASURED, checker->arena, checker->measured, err));
    GCOST_TRY(choose_config(checker, paths.count, &flag_budget, &config, err));
    return run_gates(checker, config, paths, &flag_budget, err);
}

gcost_status gcost_check(const char *const *paths, size_t count, const gcost_options *options,
                         gcost_result **out, gcost_error *err)
{
    GCOST_USE_C_LOCALE();
    gcost_result *result = gcost_result_new(&gcost_check_kind);
    if (!result)
        return gcost_result_finish(NULL, gcost_out_of_memory(err), out, err);
    gcost_checker checker = {result, &result->arena, .flags = options, .probe = gcost_probe_here};
    const gcost_status status =
        check(&checker, (gcost_strings){(const char **)paths, count, count}, err);
    for (size_t i = 0; i < checker.gates.count; i++)
        gcost_options_free(checker.gates.at[i].options);
    return gcost_result_finish(result, status, out, err);
}
