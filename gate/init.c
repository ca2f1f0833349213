/* Writes a first budget file from the models that a repository has. */
#include "base/options.h"
#include "base/text.h"
#include "gate/checker.h"
#include "parser/open.h"
#include "parser/weights/names.h"
#include "scenarios/free_axes.h"
#include "scenarios/serving/targets.h"
#include "scenarios/shared_inputs.h"
#include "scenarios/training/step.h"
#include "scenarios/training/targets.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char preamble[] =
    "# Budgets for `graphcost check`. Each is 10% above the model's figure when this file was\n"
    "# written. `growth` applies with `graphcost check --base GIT_REF`.\n"
    "version: 1\n"
    "models:\n";

typedef struct {
    gcost_notes *notes;
    gcost_arena *arena;
    const gcost_options *flags;
    gcost_here_probe *probe;
    const char *folder;
    gcost_bindings bindings;
    gcost_stated_load workload;
    FILE *out;
    size_t written;
    int64_t largest_bytes;
    gcost_map budgeted; /* the paths that have an entry */
} writer;

static const char *quoted(gcost_arena *arena, const char *text)
{
    if (*text && *text != '-' && strcmp(text, "null") != 0 &&
        !text[strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./-")])
        return text;
    return gcost_quoted(arena, text);
}

/* A tenth more, rounded up to three digits. */
static const char *with_room(gcost_arena *arena, gcost_budget_key key, int64_t amount)
{
    static const char *const counts[] = {"", "k", "M", "G", "T", "P", NULL},
                             *const bytes[] = {" B", " kB", " MB", " GB", " TB", " PB", NULL},
                             *const times[] = {"", "ns", "us", "ms", "s", NULL};
    const bool counted = key == GCOST_BUDGET_PARAMETERS || key == GCOST_BUDGET_MACS;
    const char *const *unit = gcost_is_time(key) ? times : counted ? counts : bytes;
    uint64_t digits = (uint64_t)amount + ((uint64_t)amount + 9) / 10, scale = 1, per_unit = 1;
    if (gcost_is_time(key) && digits < 1000)
        digits = 1000;
    for (; digits >= 1000; scale *= 10)
        digits = (digits + 9) / 10;
    for (digits *= scale; digits / per_unit >= 1000 && unit[1]; unit++)
        per_unit *= 1000;
    const char *fraction =
        gcost_arena_printf(arena, ".%02" PRIu64, digits % per_unit * 100 / per_unit);
    int length = (int)strlen(fraction);
    while (length && strchr(".0", fraction[length - 1]))
        length--;
    return gcost_arena_printf(arena, "%" PRIu64 "%.*s%s", digits / per_unit, length, fraction,
                              *unit);
}

static gcost_status resolve(const writer *w, const gcost_model *model, bool guess,
                            gcost_arena *arena, gcost_bindings *bindings,
                            const gcost_summary **summary, gcost_error *err)
{
    *bindings = gcost_with_own_dims(&w->bindings, arena);
    if (guess)
        gcost_guess_dims(model, arena, bindings);
    bindings->dims_found = gcost_new_array(arena, bool, bindings->dims.count + 1);
    GCOST_TRY(gcost_arena_status(arena, err));
    return gcost_summarize_shared(model, bindings, arena, summary, err);
}

static void put_list(const writer *w, const char *key, gcost_option option)
{
    const gcost_strings values = gcost_option_list(w->flags, option);
    const bool several = values.count > 1;
    char real[PATH_MAX];
    for (size_t i = 0; i < values.count; i++) {
        const bool moved =
            *w->folder && gcost_names_hardware_file(values.at[i]) && realpath(values.at[i], real);
        fprintf(w->out, i ? ", " : several ? "    %s: [" : "    %s: ", key);
        fputs(quoted(w->arena, moved ? real : values.at[i]), w->out);
    }
    fputs(several ? "]\n" : values.count ? "\n" : "", w->out);
}

static void put_named(const writer *w, const char *key, gcost_option option)
{
    const gcost_strings values = gcost_option_list(w->flags, option);
    for (size_t i = 0; i < values.count; i++) {
        const char *mark = strrchr(values.at[i], '=');
        const char *name =
            mark ? gcost_arena_text(w->arena, values.at[i], (size_t)(mark - values.at[i])) : "";
        fprintf(w->out, i ? ", " : "    %s: {", key);
        fprintf(w->out, "%s: %s", quoted(w->arena, name),
                quoted(w->arena, mark ? mark + 1 : values.at[i]));
    }
    fputs(values.count ? "}\n" : "", w->out);
}

/* A trace has only its example's sizes, and the next may have others. */
static void put_traced_shapes(const writer *w, const gcost_graph *graph)
{
    size_t count = 0;
    for (size_t i = 0; i < graph->inputs.count; i++) {
        const gcost_tensor *input = graph->inputs.at[i];
        if (input->kind == GCOST_TENSOR && input->shape->rank > 0)
            fprintf(w->out, "%s%s: %s", count++ ? ", " : "    shapes: {",
                    quoted(w->arena, input->name), gcost_shape_text(input->shape).text);
    }
    fputs(count ? "}  # set the sizes that you serve\n" : "", w->out);
}

static void put_training(const writer *w)
{
    static const gcost_option switches[] = {GCOST_OPT_TRAIN, GCOST_OPT_RECOMPUTE, GCOST_OPT_SHARD};
    static const gcost_option listed[] = {
        GCOST_OPT_OPTIMIZER, GCOST_OPT_TRAINABLE, GCOST_OPT_LORA, GCOST_OPT_ACCUMULATE,
        GCOST_OPT_GPUS,      GCOST_OPT_BLOCKS,    GCOST_OPT_LOSS};
    if (!w->bindings.training)
        return;
    for (size_t i = 0; i < GCOST_COUNT_OF(switches); i++)
        if (gcost_option_given(w->flags, switches[i]))
            fprintf(w->out, "    %s: true\n", gcost_option_name(switches[i]));
    for (size_t i = 0; i < GCOST_COUNT_OF(listed); i++)
        put_list(w, gcost_option_name(listed[i]), listed[i]);
    put_list(w, "lora_on", GCOST_OPT_LORA_ON);
    if (!gcost_option_given(w->flags, GCOST_OPT_ON))
        put_list(w, "precision", GCOST_OPT_PRECISION);
}

static void put_inputs(writer *w, const gcost_graph *graph, const gcost_bindings *bindings)
{
    const size_t given = w->bindings.dims.count;
    gcost_bindings sizes = {0};
    for (size_t i = 0; i < bindings->dims.count; i++) {
        if (bindings->dims_found[i])
            (void)gcost_push(w->arena, &sizes.dims, bindings->dims.at[i]);
        if (i < given)
            w->bindings.dims_found[i] |= bindings->dims_found[i];
    }
    const gcost_free_axes axes = gcost_free_axes_of(graph->model, w->arena);
    bool examples = false;
    for (size_t i = 0; i < axes.count; i++) {
        const gcost_free_axis *of = &axes.at[i];
        const gcost_dim size = gcost_dim_at(graph->inputs.at[of->input]->shape, of->axis);
        if (!gcost_is_exact(size) || gcost_names_dim(&sizes, of->name) ||
            gcost_gives_axis(bindings, graph->model, of->input, of->axis, w->arena))
            continue;
        (void)gcost_push(w->arena, &sizes.dims, (gcost_named_size){of->name, size.size});
        examples |= graph->model->description ? size.size > 1 : size.size == of->dim->example;
    }
    for (size_t i = 0; i < sizes.dims.count; i++)
        fprintf(w->out, "%s%s: %" PRId64, i ? ", " : "    dims: {",
                quoted(w->arena, sizes.dims.at[i].name), sizes.dims.at[i].size);
    if (sizes.dims.count)
        fputs(bindings->dims.count > given || (examples && graph->model->description)
                  ? "}  # guesses: set the sizes that you serve\n"
              : examples ? "}  # the export's example: set the sizes that you serve\n"
                         : "}\n",
              w->out);
    if (bindings->dims.count > given)
        gcost_add_note(w->notes,
                       "%s leaves sizes open. Its `dims` are guesses; give --dim NAME=N for "
                       "budgets at others.",
                       graph->model->name);

    put_list(w, "batch", GCOST_OPT_BATCH);
    const bool traced = gcost_format_of(graph->model)->input_sizes == GCOST_SIZES_TRACED;
    if (!traced && !axes.count && !bindings->batch && !bindings->shapes.count && graph->batch > 1)
        fprintf(w->out, "    batch: %" PRId64 "\n", graph->batch);
    if (traced)
        put_traced_shapes(w, graph);
    else
        put_list(w, "shapes", GCOST_OPT_SHAPE);
    put_named(w, "dtypes", GCOST_OPT_DTYPE);
    put_named(w, "values", GCOST_OPT_VALUE);
    put_named(w, "assume", GCOST_OPT_ASSUME);
    put_training(w);
}

static void put_devices(const writer *w)
{
    put_list(w, "device", GCOST_OPT_ON);
    put_list(w, "runtime", GCOST_OPT_RUNTIME);
    put_list(w, "precision", GCOST_OPT_PRECISION);
    put_list(w, "threads", GCOST_OPT_THREADS);
    fputs(gcost_option_given(w->flags, GCOST_OPT_CHANNELS_LAST) ? "    channels_last: true\n" : "",
          w->out);
}

/* The slowest of the targets sets the budget. */
static gcost_status put_targets(const writer *w, gcost_layers *layers, gcost_arena *arena,
                                gcost_figure *latency, gcost_error *err)
{
    gcost_hwdb db = {.arena = arena};
    gcost_targets targets;
    gcost_plan_cache plans = {0};
    GCOST_TRY(gcost_targets_for(w->flags, layers->summary->graph->model->format, &db, w->probe,
                                &targets, &(gcost_refusals){0}, err));
    for (size_t i = 0; i < targets.count; i++) {
        gcost_estimate estimate;
        GCOST_TRY(
            gcost_estimate_for(layers->summary, &targets.at[i], &plans, arena, &estimate, err));
        const gcost_status status = gcost_require_estimate(&estimate, w->notes, err);
        if (status != GCOST_OK) {
            gcost_error_prefix(err, "%s cannot run on ", layers->summary->graph->model->name);
            return status;
        }
        const gcost_figure figure = gcost_budgeted_figure(
            &(gcost_layers){layers->summary, &estimate}, GCOST_BUDGET_LATENCY);
        *latency = figure.size >= latency->size ? figure : *latency;
    }
    put_devices(w);
    return GCOST_OK;
}

/* Likewise. Fitting is budgeted if all the requests fit on every target. */
static gcost_status put_generation(const writer *w, const gcost_model *model, gcost_arena *arena,
                                   gcost_figure *figures, gcost_error *err)
{
    gcost_hwdb db = {.arena = arena};
    gcost_targets targets;
    GCOST_TRY(gcost_generation_targets_of(w->flags, model, &db, w->probe, &targets,
                                          &(gcost_refusals){0}, err));
    for (gcost_budget_key key = GCOST_BUDGET_TTFT; key <= GCOST_BUDGET_FITS; key++)
        figures[key] = (gcost_figure){0};
    for (size_t i = 0; i < targets.count; i++) {
        gcost_generated made;
        const gcost_forecast *forecast = &made.forecast;
        GCOST_TRY(gcost_generate(model, &w->workload, w->bindings, gcost_as_budgeted(targets.at[i]),
                                 &(gcost_notes){arena}, &made, err));
        if (made.refusal || forecast->would_fit)
            return gcost_fail(err, GCOST_UNSUPPORTED, "%s %s %s: %s", model->name,
                              made.refusal ? "cannot run on" : "does not fit",
                              targets.at[i].device->id,
                              made.refusal ? made.refusal : forecast->would_fit);
        for (gcost_budget_key key = GCOST_BUDGET_TTFT; key <= GCOST_BUDGET_TPOT; key++) {
            const gcost_figure figure = gcost_generated_figure(&made, key);
            if (figure.incomplete || (!figures[key].incomplete && figure.size > figures[key].size))
                figures[key] = figure;
        }
        figures[GCOST_BUDGET_FITS].incomplete |=
            gcost_forecast_fits(forecast) != GCOST_FITS ||
            (w->workload.batch > 0 &&
             !(forecast->figures[GCOST_MOST_REQUESTS] >= (double)w->workload.batch));
    }
    put_list(w, "prompt_tokens", GCOST_OPT_PROMPT_TOKENS);
    put_list(w, "new_tokens", GCOST_OPT_NEW_TOKENS);
    put_list(w, "concurrency", GCOST_OPT_CONCURRENCY);
    put_list(w, "gpus", GCOST_OPT_GPUS);
    put_list(w, "kv_precision", GCOST_OPT_KV_PRECISION);
    put_list(w, "memory_fraction", GCOST_OPT_MEMORY_FRACTION);
    put_devices(w);
    return GCOST_OK;
}

/* The figures that a new entry budgets, and those whose growth it limits. */
static const gcost_budget_key budgeted[] = {
    GCOST_BUDGET_PARAMETERS, GCOST_BUDGET_SIZE, GCOST_BUDGET_MACS, GCOST_BUDGET_MEMORY,
    GCOST_BUDGET_LATENCY,    GCOST_BUDGET_TTFT, GCOST_BUDGET_TPOT};
static const gcost_budget_key growing[] = {GCOST_BUDGET_PARAMETERS, GCOST_BUDGET_SIZE,
                                           GCOST_BUDGET_MACS};

static gcost_status put_entry(writer *w, const gcost_model *model, const char *path,
                              gcost_arena *arena, gcost_error *err)
{
    gcost_bindings bindings;
    gcost_layers layers = {0};
    gcost_error cause;
    const bool resolved =
        resolve(w, model, false, arena, &bindings, &layers.summary, &cause) == GCOST_OK ||
        resolve(w, model, true, arena, &bindings, &layers.summary, NULL) == GCOST_OK;
    gcost_figure figures[GCOST_BUDGET_KEY_COUNT] = {[GCOST_BUDGET_FITS] = {.incomplete = true}};
    for (size_t i = 0; i < GCOST_COUNT_OF(budgeted); i++)
        figures[budgeted[i]] = resolved ? gcost_budgeted_figure(&layers, budgeted[i])
                                        : (gcost_figure){.incomplete = true};
    figures[GCOST_BUDGET_SIZE] = gcost_figure_of(gcost_exact(model->file_bytes));

    w->largest_bytes = model->file_bytes > w->largest_bytes ? model->file_bytes : w->largest_bytes;
    (void)gcost_map_put(w->arena, &w->budgeted, gcost_arena_string(w->arena, path), w);
    fprintf(w->out, "%s  - path: %s\n", w->written++ ? "\n" : "", quoted(arena, path));
    if (resolved)
        put_inputs(w, layers.summary->graph, &bindings);
    else
        gcost_add_note(w->notes, "Only the size is budgeted for %s", cause.message);
    const bool generates = w->workload.request.scenario && gcost_try_decoder(model) == GCOST_OK;
    if (w->workload.request.scenario && !generates)
        gcost_add_note(w->notes, "%s generates no tokens, so it has no budget on time.",
                       model->name);
    if (generates)
        GCOST_TRY(put_generation(w, model, arena, figures, err));
    else if (resolved && !model->no_graph && !w->workload.request.scenario &&
             gcost_option_given(w->flags, GCOST_OPT_ON))
        GCOST_TRY(put_targets(w, &layers, arena, &figures[GCOST_BUDGET_LATENCY], err));
    fputs("    budget:\n", w->out);
    for (size_t i = 0; i < GCOST_COUNT_OF(budgeted); i++)
        if (!figures[budgeted[i]].incomplete)
            fprintf(w->out, "      %s: %s\n", gcost_budget_names[budgeted[i]],
                    with_room(arena, budgeted[i], figures[budgeted[i]].size));
    fputs(figures[GCOST_BUDGET_FITS].incomplete ? "" : "      fits: true\n", w->out);
    fputs("      growth:\n", w->out);
    for (size_t i = 0; i < GCOST_COUNT_OF(growing); i++)
        if (!figures[growing[i]].incomplete)
            fprintf(w->out, "        %s: 5%%\n", gcost_budget_names[growing[i]]);
    if (resolved && figures[GCOST_BUDGET_MACS].incomplete)
        gcost_add_note(
            w->notes,
            "%s: its MACs are incomplete, and have no budget. `graphcost analyze` says why.",
            model->name);
    return gcost_arena_status(arena, err);
}

/* As the budget file names it. By way of something inside, since it may be that file's folder. */
static const char *entry_path(const writer *w, const char *path)
{
    const char *inside = gcost_path_from(w->arena, w->folder, gcost_tidy_path(w->arena, path, "x")),
               *from = gcost_tidy_path(w->arena, "", gcost_folder_of(w->arena, inside));
    return *from ? from : ".";
}

static bool is_budgeted(const writer *w, const char *path)
{
    const gcost_strings names = gcost_covering_paths(w->arena, path);
    for (size_t i = 0; i < names.count; i++)
        if (gcost_map_get(&w->budgeted, names.at[i]))
            return true;
    return false;
}

/* Files that are here and got no entry are left out, or the new file would fail at once. */
static void put_others(const writer *w, gcost_strings found)
{
    fprintf(w->out,
            "\n  # Any model that is added, until it has an entry of its own.\n"
            "  - path: \"**\"\n    others: true\n    budget:\n      size: %s\n"
            "      growth:\n        size: 5%%\n",
            with_room(w->arena, GCOST_BUDGET_SIZE, w->largest_bytes));
    size_t count = 0;
    for (size_t i = 0; i < found.count; i++) {
        const char *path = gcost_path_from(w->arena, w->folder, found.at[i]);
        if (!is_budgeted(w, path))
            fprintf(w->out, "%s  - %s\n", count++ ? "" : "\n# Not checked.\nexclude:\n",
                    quoted(w->arena, path));
    }
}

static gcost_status refuse_no_model(const gcost_error *cause, gcost_error *err)
{
    gcost_error_set(err, "--init found no model to budget. Name the files, if Git ignores them or "
                         "they do not end in ");
    for (int format = 0; format < GCOST_FORMAT_COUNT; format++) {
        const char *joint = format == GCOST_FORMAT_COUNT - 1 ? " or " : ", ";
        if (gcost_formats[format].endings[0])
            gcost_error_append(err, "%s%s", format ? joint : "", gcost_formats[format].endings[0]);
    }
    if (*cause->message)
        gcost_error_append(err, "\n%s", cause->message);
    return GCOST_BAD_OPTION;
}

/* Weights under transformers' own names are budgeted as their folder, which keeps its name when
 * they are sharded anew. */
static gcost_strings distinct_models(gcost_arena *arena, gcost_strings paths, bool named)
{
    gcost_strings models = {0};
    gcost_map seen = {0};
    for (size_t i = 0; i < paths.count; i++) {
        const char *folder = named ? NULL : gcost_model_folder(arena, paths.at[i]),
                   *model = folder ? folder : gcost_first_shard(arena, paths.at[i]);
        if (!gcost_map_get(&seen, model) && gcost_map_put(arena, &seen, model, arena))
            (void)gcost_push(arena, &models, model);
    }
    return models;
}

static bool is_config(const char *path)
{
    const char *slash = strrchr(path, '/');
    return strcmp(slash ? slash + 1 : path, GCOST_CONFIG_FILE) == 0;
}

/* A config is a model by itself where no model file is in or below its folder. Other programs have
 * files of that name, so one that gives no graph is passed over. */
static gcost_status add_bare_configs(const writer *w, gcost_strings files, gcost_strings *models,
                                     gcost_error *err)
{
    gcost_strings configs = {0};
    GCOST_TRY(gcost_find_files(w->folder, is_config, w->arena, &configs, err));
    for (size_t i = 0; i < configs.count; i++) {
        const char *folder = gcost_folder_of(w->arena, configs.at[i]);
        bool bare = true;
        for (size_t j = 0; bare && j < files.count; j++)
            bare = strncmp(files.at[j], folder, strlen(folder)) != 0;
        gcost_model *model = NULL;
        gcost_error ignored;
        if (!bare || gcost_parse_path(configs.at[i], &model, &ignored) != GCOST_OK)
            continue;
        gcost_model_close(model);
        folder = gcost_tidy_path(w->arena, "", folder);
        (void)gcost_push(w->arena, models, *folder ? folder : ".");
    }
    return gcost_arena_status(w->arena, err);
}

static gcost_status put_entries(writer *w, gcost_strings paths, gcost_error *err)
{
    const bool named = paths.count > 0;
    gcost_strings found = {0};
    GCOST_TRY(gcost_find_files(w->folder, gcost_is_model_name, w->arena, &found, err));
    paths = distinct_models(w->arena, named ? paths : found, named);
    if (!named)
        GCOST_TRY(add_bare_configs(w, found, &paths, err));
    fputs(preamble, w->out);
    gcost_error cause = {""};
    for (size_t i = 0; i < paths.count; i++) {
        gcost_model *model = NULL;
        gcost_status status = gcost_parse_path(paths.at[i], &model, &cause);
        if (status != GCOST_OK && named)
            return gcost_fail(err, status, "%s", cause.message);
        if (status != GCOST_OK) {
            gcost_add_note(w->notes, "Left out %s", cause.message);
            continue;
        }
        gcost_arena scratch = {0};
        status = put_entry(w, model, entry_path(w, paths.at[i]), &scratch, err);
        gcost_arena_free(&scratch);
        gcost_model_close(model);
        GCOST_TRY(status);
    }
    if (!w->written)
        return refuse_no_model(&cause, err);
    for (size_t i = 0; i < w->bindings.dims.count; i++)
        if (!w->bindings.dims_found[i])
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "--dim: no model has a dynamic axis named '%s'",
                              w->bindings.dims.at[i].name);
    put_others(w, found);
    return GCOST_OK;
}

gcost_status gcost_write_first_budget(const gcost_checker *checker, const char *config,
                                      gcost_error *err)
{
    const gcost_check_request *asked = &checker->asked;
    writer w = {checker->notes, checker->arena, asked->flags, asked->probe,
                gcost_folder_of(checker->arena, config)};
    GCOST_TRY(gcost_stated_load_of(w.flags, false, w.arena, &w.workload, &w.bindings, err));
    if (w.workload.request.scenario && !gcost_option_given(w.flags, GCOST_OPT_ON))
        return gcost_fail(err, GCOST_BAD_OPTION, "ttft, tpot and fits need a device: give --on");
    w.bindings.dims_found = gcost_new_array(w.arena, bool, w.bindings.dims.count + 1);
    GCOST_TRY(gcost_arena_status(w.arena, err));
    if (!asked->config && access("graphcost.yml", F_OK) == 0)
        config = "graphcost.yml";
    w.out = fopen(config, "wx");
    if (!w.out)
        return gcost_fail(err, GCOST_IO, "cannot write %s: %s", config,
                          errno == EEXIST ? "it exists, and --init never replaces a file"
                                          : strerror(errno));
    gcost_status status = put_entries(&w, asked->paths, err);
    const bool failed = ferror(w.out);
    if ((fclose(w.out) != 0 || failed) && status == GCOST_OK)
        status = gcost_fail(err, GCOST_IO, "cannot write %s: %s", config, strerror(errno));
    if (status != GCOST_OK)
        (void)unlink(config);
    return status;
}
