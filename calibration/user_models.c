#include "calibration/user_models.h"

#include "base/options.h"
#include "ir/tensor_text.h"
#include "parser/file_access.h"
#include "parser/open.h"
#include "runner/client/measure.h"
#include "scenarios/free_axes.h"
#include "scenarios/inputs.h"
#include "scenarios/shared_inputs.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

enum { MOST_ASKED_SIZES = 100, LARGE_BATCH = 8, LENGTH_STEP = 8 };

/* Factors on the batch and on every other free axis, the most telling first. A large batch is
 * divided by its factor. */
static const struct {
    int batch;
    double length;
} variations[] = {{4, 0.5}, {1, 2}, {1, 0.25}, {8, 0.25}};

typedef struct {
    const gcost_options *options;
    gcost_arena *arena;
    gcost_user_models *user;
} chooser;

gcost_status gcost_open_user_models(gcost_strings paths, gcost_arena *arena,
                                    gcost_user_models *user, gcost_error *err)
{
    for (size_t i = 0; i < paths.count; i++) {
        gcost_model *model = NULL;
        GCOST_TRY(gcost_parse_path(paths.at[i], &model, err));
        if (!gcost_push(arena, &user->models, model)) {
            gcost_model_close(model);
            return gcost_out_of_memory(err);
        }
    }
    return GCOST_OK;
}

void gcost_close_user_models(gcost_user_models *user)
{
    while (user->models.count)
        gcost_model_close(user->models.at[--user->models.count]);
}

static gcost_status check_runnable(const chooser *c, const gcost_model *model,
                                   gcost_backend_choice *choice, gcost_error *err)
{
    gcost_bytes_view file;
    GCOST_TRY(gcost_check_measurable(model, choice, err));
    if (gcost_is_unsaved(model) && gcost_option_given(c->options, GCOST_OPT_KEEP))
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "--keep: the table names each model's file, so save %s to one",
                          model->name);
    GCOST_TRY(gcost_map_file(model->path, &file, err));
    const gcost_status status = gcost_refuse_file_access(file, model, err);
    gcost_unmap_file(file);
    if (status != GCOST_OK)
        gcost_error_prefix(err, "%s: ", model->name);
    return status;
}

static const char *flags_of(const chooser *c, const gcost_bindings *bindings)
{
    static const gcost_option shared[] = {GCOST_OPT_SHAPE, GCOST_OPT_DTYPE, GCOST_OPT_VALUE,
                                          GCOST_OPT_ASSUME};
    const char *text = "";
    for (size_t i = 0; i < bindings->dims.count; i++)
        text = gcost_arena_printf(c->arena, "%s%sdim %s=%" PRId64, text, *text ? ";" : "",
                                  bindings->dims.at[i].name, bindings->dims.at[i].size);
    for (size_t i = 0; i < GCOST_COUNT_OF(shared); i++) {
        const gcost_strings values = gcost_option_list(c->options, shared[i]);
        for (size_t j = 0; j < values.count; j++)
            text = gcost_arena_printf(c->arena, "%s%s%s %s", text, *text ? ";" : "",
                                      gcost_option_name(shared[i]), values.at[j]);
    }
    return text;
}

static const char *shapes_of(const gcost_graph *graph, gcost_arena *scratch)
{
    const char *text = "";
    for (size_t i = 0; i < graph->inputs.count; i++)
        text = gcost_arena_printf(scratch, "%s %s", text,
                                  gcost_tensor_form_text(scratch, graph->inputs.at[i]));
    return text;
}

/* Unless the file is there already with these inputs. */
static gcost_status add_size(const chooser *c, gcost_user_size size, gcost_error *err)
{
    gcost_arena scratch = {0};
    gcost_graph *graph = NULL;
    const gcost_status status = gcost_resolve(size.model, &size.bindings, &scratch, &graph, err);
    if (status == GCOST_OK) {
        size.inputs = gcost_inputs_text(c->arena, graph);
        size.shapes = gcost_arena_string(c->arena, shapes_of(graph, &scratch));
    } else {
        gcost_error_prefix(err, "%s: ", size.model->name);
    }
    gcost_arena_free(&scratch);
    GCOST_TRY(status);
    for (size_t i = 0; i < c->user->sizes.count; i++) {
        const gcost_user_size *known = &c->user->sizes.at[i];
        if (strcmp(known->path, size.path) == 0 && strcmp(known->shapes, size.shapes) == 0)
            return GCOST_OK;
    }
    size.flags = flags_of(c, &size.bindings);
    (void)gcost_push(c->arena, &c->user->sizes, size);
    return gcost_arena_status(c->arena, err);
}

gcost_status gcost_absolute_path(gcost_arena *arena, const gcost_model *model, const char **path,
                                 gcost_error *err)
{
    char here[PATH_MAX] = "";
    if (*model->path != '/' && !getcwd(here, sizeof here))
        return gcost_fail(err, GCOST_IO, "%s: %s", model->path, strerror(errno));
    *path = gcost_arena_printf(arena, "%s%s%s", here, *here ? "/" : "", model->path);
    return gcost_arena_status(arena, err);
}

/* The model takes those of the point's dimensions that it has, which are marked in `used`. */
static gcost_status add_asked(const chooser *c, const gcost_model *model, gcost_bindings point,
                              bool *used, gcost_error *err)
{
    gcost_user_size size = {model, .bindings = point};
    GCOST_TRY(gcost_absolute_path(c->arena, model, &size.path, err));
    point.dims_found = gcost_new_array(c->arena, bool, point.dims.count + 1);
    GCOST_TRY(gcost_arena_status(c->arena, err));
    GCOST_TRY(gcost_find_dims(model, &point, err));
    memset(&size.bindings.dims, 0, sizeof size.bindings.dims);
    for (size_t i = 0; i < point.dims.count; i++)
        if (point.dims_found[i]) {
            used[i] = true;
            (void)gcost_push(c->arena, &size.bindings.dims, point.dims.at[i]);
        }
    gcost_guess_dims(model, c->arena, &size.bindings);
    return add_size(c, size, err);
}

/* What is left over from whole steps stays as it is. So a decoder's one new token is still one, and
 * its total is still the past and that one. */
static int64_t scaled_length(int64_t size, double factor)
{
    const int64_t steps = size / LENGTH_STEP;
    return (int64_t)fmin(ceil((double)steps * factor), INT32_MAX) * LENGTH_STEP +
           size % LENGTH_STEP;
}

static gcost_bindings varied(const chooser *c, const gcost_user_size *base,
                             const gcost_graph *graph, size_t variation)
{
    const gcost_free_axes axes = gcost_free_axes_of(base->model, c->arena);
    const int *batch_axes = gcost_batch_axes(base->model, &base->bindings, c->arena);
    gcost_bindings bindings = base->bindings;
    memset(&bindings.dims, 0, sizeof bindings.dims);
    bool free_batch = gcost_format_of(base->model)->input_sizes == GCOST_SIZES_TRACED;
    gcost_map batch_names = {0};
    for (size_t i = 0; batch_axes && i < axes.count; i++)
        if (batch_axes[axes.at[i].input] == axes.at[i].axis) {
            free_batch = true;
            (void)gcost_map_put(c->arena, &batch_names, axes.at[i].name, &batch_names);
        }
    for (size_t i = 0; i < axes.count; i++) {
        const gcost_free_axis *of = &axes.at[i];
        if (of->input >= graph->inputs.count || gcost_map_get(&batch_names, of->name) ||
            gcost_names_dim(&bindings, of->name))
            continue;
        const gcost_dim now = gcost_dim_at(graph->inputs.at[of->input]->shape, of->axis);
        (void)gcost_push(
            c->arena, &bindings.dims,
            (gcost_named_size){of->name, scaled_length(now.size, variations[variation].length)});
    }
    const int factor = variations[variation].batch;
    if (free_batch)
        bindings.batch = graph->batch < LARGE_BATCH ? graph->batch * factor : graph->batch / factor;
    return bindings;
}

/* A size that the model does not take is passed over. */
static gcost_status add_variation(const chooser *c, gcost_user_size size, size_t variation,
                                  gcost_error *err)
{
    gcost_arena scratch = {0};
    gcost_graph *graph = NULL;
    gcost_status status = gcost_resolve(size.model, &size.bindings, &scratch, &graph, err);
    if (status == GCOST_OK) {
        size.bindings = varied(c, &size, graph, variation);
        size.extra = true;
        status = add_size(c, size, err);
    }
    gcost_arena_free(&scratch);
    return status == GCOST_NO_MEMORY ? status : gcost_arena_status(c->arena, err);
}

gcost_status gcost_choose_user_sizes(const gcost_options *options, gcost_backend_choice *choice,
                                     gcost_arena *arena, gcost_user_models *user, gcost_error *err)
{
    const chooser c = {options, arena, user};
    gcost_sweep sweep;
    GCOST_TRY(gcost_sweep_of(options, arena, &sweep, err));
    if (sweep.count * user->models.count > MOST_ASKED_SIZES)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "%zu models at %zu sizes each are more than the limit of %d timings",
                          user->models.count, sweep.count, MOST_ASKED_SIZES);
    bool *used = gcost_new_array(arena, bool, sweep.at[0].dims.count + 1);
    GCOST_TRY(gcost_arena_status(arena, err));
    for (size_t i = 0; i < user->models.count; i++) {
        GCOST_TRY(check_runnable(&c, user->models.at[i], choice, err));
        for (size_t j = 0; j < sweep.count; j++)
            GCOST_TRY(add_asked(&c, user->models.at[i], sweep.at[j], used, err));
    }
    for (size_t i = 0; i < sweep.at[0].dims.count; i++)
        if (!used[i])
            return gcost_fail(err, GCOST_BAD_OPTION, "--dim: no model has a dimension '%s'",
                              sweep.at[0].dims.at[i].name);
    const size_t asked = user->sizes.count;
    for (size_t i = 0; sweep.count == 1 && i < GCOST_COUNT_OF(variations); i++)
        for (size_t j = 0; j < asked; j++)
            GCOST_TRY(add_variation(&c, user->sizes.at[j], i, err));
    return GCOST_OK;
}
