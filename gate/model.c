/* Holds one model to one entry's budget. */
#include "base/options.h"
#include "gate/fit.h"
#include "gate/score.h"
#include "gate/sides.h"
#include "ir/tensor_text.h"
#include "scenarios/gaps.h"
#include "scenarios/inputs.h"
#include "scenarios/serving/targets.h"
#include "scenarios/training/targets.h"

#include <math.h>
#include <string.h>

enum { SLOWEST_SHOWN = 3, CAUSES_SHOWN = 5 };

typedef struct {
    gcost_checker *checker;
    gcost_gate *gate;
    gcost_sides sides;
    gcost_checked_model model;
    const gcost_site *site; /* of the estimates that `sides` holds */
} trial;

static bool is_generated(const trial *t, gcost_budget_key key)
{
    return t->gate->workload.request.scenario && gcost_is_predicted(key);
}

static gcost_figure figure_of(const trial *t, int side, gcost_budget_key key)
{
    if (!t->sides.layers[side].summary)
        return (gcost_figure){.incomplete = true};
    return is_generated(t, key) ? gcost_generated_figure(&t->sides.generated[side], key)
                                : gcost_budgeted_figure(&t->sides.layers[side], key);
}

/* Why the target cannot run the base, or NULL. */
static const char *base_refusal(const trial *t)
{
    return t->gate->workload.request.scenario ? t->sides.generated[GCOST_OLD].refusal
                                              : t->sides.estimates[GCOST_OLD].plan->refusal;
}

static gcost_culprits kept(gcost_arena *arena, gcost_culprits culprits)
{
    for (size_t i = 0; i < culprits.count; i++) {
        culprits.at[i].name = gcost_arena_string(arena, culprits.at[i].name);
        if (culprits.at[i].type)
            culprits.at[i].type = gcost_arena_string(arena, culprits.at[i].type);
    }
    return culprits;
}

static gcost_status refuse_incomplete(trial *t, int side, gcost_budget_key key, gcost_error *err)
{
    const gcost_layers *layers = &t->sides.layers[side];
    const gcost_graph *graph = layers->summary->graph;
    if (key == GCOST_BUDGET_PRICE &&
        gcost_usd_per_hour(is_generated(t, key) ? &t->sides.generated[side].forecast.target
                                                : &layers->estimate->target) <= 0)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "price is budgeted, but %s has none. Name a cloud instance; `graphcost "
                          "devices` lists them",
                          t->site->device);
    gcost_strings causes = {0};
    gcost_explain_gaps(graph, false, &t->sides.arena, &causes);
    gcost_error_set(err, "%s: %s is budgeted, but the figure is incomplete.", graph->model->name,
                    gcost_budget_names[key]);
    for (size_t i = 0; i < causes.count && i < CAUSES_SHOWN; i++)
        gcost_error_append(err, "\n%s", causes.at[i]);
    return GCOST_NO_VALUE;
}

/* A model that was already over its budget at the base is not over it for what has grown since. */
static void add_line(trial *t, gcost_check_line line)
{
    gcost_arena *arena = t->checker->arena;
    const gcost_budget_key key = line.verdict.key;
    line.metric = line.verdict.growth
                      ? gcost_arena_printf(arena, "growth.%s", gcost_budget_names[key])
                      : gcost_budget_names[key];
    line.penalty = gcost_penalty(&line.verdict);
    /* Wider weights make every layer grow, and none is to blame. */
    const bool retyped =
        key == GCOST_BUDGET_SIZE &&
        t->sides.types
                .new &&gcost_budgeted_figure(&t->sides.layers[GCOST_NEW], GCOST_BUDGET_PARAMETERS)
                .size <=
            gcost_budgeted_figure(&t->sides.layers[GCOST_OLD], GCOST_BUDGET_PARAMETERS).size;
    if (!line.verdict.passed && !line.measured && !retyped && !is_generated(t, key)) {
        const gcost_layers *sides = t->sides.layers;
        if (line.has_old && (line.verdict.growth || line.old <= line.verdict.budget))
            line.culprits = gcost_grown_layers(sides, &t->sides.pairs, key, NULL);
        line.culprits_grew = line.culprits.count > 0;
        if (!line.culprits_grew)
            line.culprits = gcost_largest_layers(&sides[GCOST_NEW], key, NULL);
        line.culprits = kept(arena, line.culprits);
        line.folded =
            kept(arena, line.culprits_grew
                            ? gcost_grown_layers(sides, &t->sides.pairs, key, &t->sides.arena)
                            : gcost_largest_layers(&sides[GCOST_NEW], key, &t->sides.arena));
        arena->failed |= t->sides.arena.failed;
    }
    (void)gcost_push(arena, &t->model.lines, line);
}

/* A change that makes a model run has no growth to measure. It may pass only by a fixed budget. */
static gcost_status skip_growth(trial *t, gcost_budget_key key, gcost_error *err)
{
    gcost_arena *arena = t->checker->arena;
    const char *why = gcost_arena_printf(
        arena, "%s: growth.%s cannot be checked on %s, which could not run the base: %s",
        t->model.path, gcost_budget_names[key], t->site->device, base_refusal(t));
    if (!t->gate->budget.most[key].set)
        return gcost_fail(err, GCOST_NO_VALUE, "%s. Give it a fixed budget on %s too", why,
                          gcost_budget_names[key]);
    gcost_add_note(t->checker->notes, "%s.", why);
    const char *metric = gcost_arena_printf(arena, "growth.%s", gcost_budget_names[key]);
    for (size_t i = 0; i < t->model.skipped.count; i++)
        if (strcmp(t->model.skipped.at[i], metric) == 0)
            return GCOST_OK;
    (void)gcost_push(arena, &t->model.skipped, metric);
    return GCOST_OK;
}

static gcost_status judge(trial *t, gcost_budget_key key, gcost_error *err)
{
    const gcost_threshold most = t->gate->budget.most[key], growth = t->gate->budget.growth[key];
    const gcost_layers *sides = t->sides.layers;
    bool grows = growth.set && sides[GCOST_OLD].summary;
    if ((!most.set && !grows) || t->checker->asked.measured[key].set)
        return GCOST_OK;
    if (grows && gcost_is_predicted(key) && base_refusal(t)) {
        GCOST_TRY(skip_growth(t, key, err));
        grows = false;
    }
    const gcost_figure new = figure_of(t, GCOST_NEW, key), old = figure_of(t, GCOST_OLD, key);
    if (new.incomplete || (grows && old.incomplete))
        return refuse_incomplete(t, new.incomplete ? GCOST_NEW : GCOST_OLD, key, err);
    gcost_check_line line = {.verdict = gcost_judge(key, new.size, most),
                             .threshold = most,
                             .bounded = new.bounded,
                             .has_old = !old.incomplete,
                             .old = old.size,
                             .new = new.size,
                             .site = gcost_is_predicted(key) ? t->site : NULL};
    if (most.set)
        add_line(t, line);
    line.verdict = gcost_judge_growth(key, old.size, new.size, growth);
    line.threshold = growth;
    line.bounded |= old.bounded;
    if (grows)
        add_line(t, line);
    return GCOST_OK;
}

/* `predict` leaves out a target that cannot run. Here that would be a budget left unchecked. */
static gcost_status find_targets(trial *t, const gcost_targets **out, gcost_error *err)
{
    const gcost_model *model = t->sides.models[GCOST_NEW];
    const bool generates = t->gate->workload.request.scenario;
    gcost_targets *targets = &t->gate->targets[model->format];
    gcost_hwdb db = {.arena = t->checker->arena};
    gcost_refusals left_out = {0};
    *out = targets;
    if (!gcost_option_given(t->gate->options, GCOST_OPT_ON)) {
        const gcost_strings runtimes = gcost_option_list(t->gate->options, GCOST_OPT_RUNTIME);
        for (size_t i = 0; i < runtimes.count; i++)
            GCOST_TRY(gcost_hwdb_runtime(&db, runtimes.at[i], &(const gcost_runtime *){0}, err));
    } else if (!targets->count || generates) { /* whose default runtime depends on the model */
        const bool first = !targets->count;
        gcost_here_probe *probe = t->checker->asked.probe;
        GCOST_TRY(generates ? gcost_generation_targets_of(t->gate->options, model, &db, probe,
                                                          targets, &left_out, err)
                            : gcost_targets_for(t->gate->options, model->format, &db, probe,
                                                targets, &left_out, err));
        for (size_t i = 0; first && i < db.user_files.count; i++)
            (void)gcost_push(db.arena, t->checker->sources, db.user_files.at[i]);
    }
    if (left_out.count)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "every device must run every runtime and precision given. %s",
                          gcost_refusals_text(db.arena, &left_out));
    return GCOST_OK;
}

/* The first of the budgeted figures that must be predicted, or NULL. */
static const char *predicted_key(const trial *t)
{
    for (gcost_budget_key key = 0; key < GCOST_BUDGET_KEY_COUNT; key++)
        if (gcost_is_predicted(key) && gcost_budgets(&t->gate->budget, key) &&
            !t->checker->asked.measured[key].set)
            return gcost_budget_names[key];
    return NULL;
}

/* Without a budget the estimate only names the slowest layers, and a note will do. */
static gcost_status demand_runnable(trial *t, bool budgeted, gcost_error *err)
{
    gcost_error cause;
    const gcost_status status =
        gcost_require_estimate(&t->sides.estimates[GCOST_NEW], t->checker->notes, &cause);
    if (status != GCOST_OK && budgeted)
        return gcost_fail(err, status, "%s cannot run on %s", t->model.path, cause.message);
    if (status != GCOST_OK)
        gcost_add_note(t->checker->notes, "%s cannot run on %s.", t->model.path, cause.message);
    return GCOST_OK;
}

static gcost_status judge_generation(trial *t, const gcost_target *target, gcost_error *err)
{
    gcost_arena *arena = t->checker->arena;
    const gcost_generated *new = &t->sides.generated[GCOST_NEW];
    gcost_notes notes = {&t->sides.arena};
    GCOST_TRY(gcost_generate_sides(t->gate, &t->sides, *target, &notes, err));
    if (new->refusal)
        return gcost_fail(err, GCOST_UNSUPPORTED, "%s cannot run on %s: %s", t->model.path,
                          target->device->id, new->refusal);
    for (size_t i = 0; i < notes.lines.count; i++)
        gcost_add_note(t->checker->notes, "%s: %s", t->model.path, notes.lines.at[i]);
    if (new->forecast.would_fit)
        gcost_add_note(t->checker->notes, "%s does not fit %s: %s.", t->model.path,
                       target->device->id, new->forecast.would_fit);
    for (gcost_budget_key key = GCOST_BUDGET_LATENCY; key <= GCOST_BUDGET_FITS; key++) {
        const gcost_site site = gcost_generated_site(new, key);
        t->site = gcost_arena_copy(arena, &site, 1, sizeof site);
        GCOST_TRY(gcost_arena_status(arena, err));
        if (key != GCOST_BUDGET_FITS)
            GCOST_TRY(judge(t, key, err));
    }
    return gcost_judge_fit(&new->forecast, t->gate->workload.batch != GCOST_LARGEST_BATCH,
                           t->gate->budget.most[GCOST_BUDGET_FITS].set, t->site, arena, &t->model,
                           err);
}

static gcost_status judge_call(trial *t, gcost_target target, bool budgeted, gcost_error *err)
{
    gcost_arena *arena = t->checker->arena;
    const gcost_estimate *estimate = &t->sides.estimates[GCOST_NEW];
    GCOST_TRY(gcost_refuse_idle_engines(t->sides.models[GCOST_NEW], &t->sides.arena,
                                        &(gcost_targets){&target, 1}, &(gcost_refusals){0}, err));
    GCOST_TRY(gcost_estimate_sides(&t->sides, &target, err));
    GCOST_TRY(demand_runnable(t, budgeted, err));
    const gcost_site site = gcost_site_of(estimate);
    t->site = gcost_arena_copy(arena, &site, 1, sizeof site);
    GCOST_TRY(gcost_arena_status(arena, err));
    GCOST_TRY(judge(t, GCOST_BUDGET_LATENCY, err));
    GCOST_TRY(judge(t, GCOST_BUDGET_PRICE, err));
    gcost_forecast forecast = gcost_empty_forecast(estimate);
    forecast.overflows = gcost_memory_exceeds(&estimate->memory, &target);
    return budgeted ? gcost_judge_fit(&forecast, false, t->gate->budget.most[GCOST_BUDGET_FITS].set,
                                      t->site, arena, &t->model, err)
                    : GCOST_OK;
}

static gcost_status judge_predictions(trial *t, gcost_error *err)
{
    gcost_arena *arena = t->checker->arena;
    const char *budgeted = predicted_key(t);
    const bool generates = t->gate->workload.request.scenario;
    const gcost_targets *targets = NULL;
    GCOST_TRY(find_targets(t, &targets, err));
    if (budgeted && !targets->count)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "a budget on %s needs a device: give %s, or a target preset", budgeted,
                          t->gate->entry->node ? "`device`" : "--on");
    if (!budgeted && gcost_option_given(t->gate->options, GCOST_OPT_PRECISION) &&
        !t->gate->bindings.training)
        gcost_add_note(t->checker->notes, "A precision changes only latency and price. The other "
                                          "figures are for the file as it is stored.");
    for (size_t i = 0;
         i < targets->count && (budgeted || (i == 0 && t->model.preset && !generates)); i++) {
        gcost_note_doubt(t->checker->notes, &targets->at[i]);
        GCOST_TRY(generates ? judge_generation(t, &targets->at[i], err)
                            : judge_call(t, targets->at[i], budgeted != NULL, err));
        if (generates || i > 0 || !t->model.preset || isnan(t->site->latency_s))
            continue;
        t->model.site = t->site;
        t->model.slowest = kept(
            arena, gcost_largest_layers(&t->sides.layers[GCOST_NEW], GCOST_BUDGET_LATENCY, NULL));
        if (t->model.slowest.count > SLOWEST_SHOWN)
            t->model.slowest.count = SLOWEST_SHOWN;
    }
    return GCOST_OK;
}

static gcost_status judge_measured(trial *t, bool alone, gcost_error *err)
{
    for (int i = 0; i < GCOST_BUDGET_KEY_COUNT; i++) {
        const gcost_threshold most = t->gate->budget.most[i],
                              figure = t->checker->asked.measured[i];
        if (most.set && figure.set)
            add_line(t, (gcost_check_line){
                            .verdict = gcost_judge((gcost_budget_key)i, figure.amount, most),
                            .threshold = most,
                            .measured = true,
                            .new = figure.amount});
        else if (most.set && alone)
            return gcost_fail(err, GCOST_NO_VALUE,
                              "%s is budgeted, but there is no model and no --measured %s=N",
                              gcost_budget_names[i], gcost_budget_names[i]);
    }
    return GCOST_OK;
}

static void note_skipped(trial *t)
{
    gcost_checked_model *model = &t->model;
    for (int i = 0; i < GCOST_BUDGET_KEY_COUNT; i++)
        if (t->gate->budget.growth[i].set && !t->sides.layers[GCOST_OLD].summary)
            gcost_strings_add(t->checker->arena, &model->skipped, "growth.%s",
                              gcost_budget_names[i]);
    if (model->skipped.count && model->history == GCOST_NO_BASE && !t->checker->outcome->written)
        gcost_add_note(t->checker->notes, "Growth is not checked without --base GIT_REF.");
}

static gcost_status judge_file(trial *t, const char *path, gcost_error *err)
{
    gcost_arena *arena = t->checker->arena;
    const gcost_origin *origin = gcost_map_get(&t->checker->origins, path);
    GCOST_TRY(gcost_open_sides(t->checker, t->gate, path, origin, &t->sides, err));
    if (t->sides.models[GCOST_NEW]->path) /* a file that is in no folder has another name */
        t->model.path = gcost_arena_string(arena, t->sides.models[GCOST_NEW]->name);
    const gcost_graph *graph = t->sides.layers[GCOST_NEW].summary->graph;
    t->model.inputs = graph->inputs.count && !gcost_needs_no_inputs(t->gate)
                          ? gcost_inputs_text(arena, graph)
                          : NULL;
    const gcost_stated_load *workload = &t->gate->workload;
    if (workload->request.scenario)
        t->model.inputs =
            gcost_arena_printf(arena, "%s%s%s", t->model.inputs ? t->model.inputs : "",
                               t->model.inputs ? "; " : "", workload->text);
    t->model.history = origin ? origin->history : GCOST_NO_BASE;
    t->model.old_path = origin ? origin->path : NULL;
    t->model.types = t->sides.types;
    for (gcost_budget_key key = 0; key < GCOST_BUDGET_KEY_COUNT; key++)
        if (!gcost_is_predicted(key))
            GCOST_TRY(judge(t, key, err));
    GCOST_TRY(judge_predictions(t, err));
    return gcost_arena_status(&t->sides.arena, err);
}

gcost_status gcost_check_model(gcost_checker *checker, gcost_gate *gate, const char *path,
                               gcost_error *err)
{
    trial t = {checker, gate};
    t.model.path = path ? gcost_arena_string(checker->arena, path) : "(measured)";
    t.model.preset = gate->preset == GCOST_NO_PRESET ? NULL : gcost_preset_names[gate->preset];
    gcost_status status = path ? judge_file(&t, path, err) : GCOST_OK;
    if (status == GCOST_OK)
        status = judge_measured(&t, !path, err);
    if (status == GCOST_OK)
        note_skipped(&t);
    gcost_close_sides(&t.sides);
    GCOST_TRY(status);

    double penalties = 0;
    t.model.passed = !gcost_map_get(&checker->unheld, t.model.path);
    for (size_t i = 0; i < t.model.lines.count; i++) {
        penalties += t.model.lines.at[i].penalty;
        t.model.passed &= t.model.lines.at[i].verdict.passed;
    }
    t.model.score = gcost_score(penalties);
    (void)gcost_push(checker->arena, &checker->outcome->models, t.model);
    return gcost_arena_status(checker->arena, err);
}
