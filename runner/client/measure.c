#include "runner/client/measure.h"

#include "base/options.h"
#include "hwdb/setup.h"
#include "parser/file_access.h"
#include "runner/client/disagreement.h"
#include "runner/client/runs.h"
#include "runner/client/sending.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    gcost_measure_request asked;
    gcost_measurements *report;
    gcost_notes *notes;
    gcost_plan_cache plans;
} task;

bool gcost_is_unsaved(const gcost_model *model)
{
    return strncmp(model->path, "/proc/", strlen("/proc/")) == 0;
}

gcost_status gcost_check_measurable(const gcost_model *model, gcost_backend_choice *choice,
                                    gcost_error *err)
{
    if (!model->path)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "%s: a back end reads the model from a file, so save it to one",
                          model->name);
    if (gcost_keep_backends_of(model->format, choice))
        return GCOST_OK;
    const gcost_format_info *format = gcost_format_of(model);
    if (format->unmeasurable)
        return gcost_fail(err, GCOST_UNSUPPORTED, "%s: %s", model->name, format->unmeasurable);
    if (strcmp(choice->request.runtime, format->default_runtime) == 0)
        return gcost_fail(err, GCOST_BAD_OPTION, "--backend: %s cannot run %s",
                          choice->back_ends.at[0].program, model->name);
    return gcost_fail(err, GCOST_BAD_OPTION, "--runtime: %s cannot run %s; %s can",
                      choice->request.runtime, model->name, format->default_runtime);
}

gcost_status gcost_check_trainable(const gcost_model *model, gcost_backend_choice *choice,
                                   gcost_error *err)
{
    if (gcost_format_of(model) != &gcost_formats[GCOST_TORCH_EXPORT])
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "%s: --train times a .pt2 file, or in Python a module. `predict --train` "
                          "takes any model",
                          model->name);
    gcost_back_ends *list = &choice->back_ends;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->at[i].engine && list->at[i].formats >> GCOST_TORCH_EXPORT & 1)
            list->at[kept++] = list->at[i];
    list->count = kept;
    return kept ? GCOST_OK
                : gcost_fail(err, GCOST_BAD_OPTION,
                             "--train needs PyTorch itself: --runtime torch-eager or "
                             "torch-compile, with --backend python");
}

gcost_status gcost_check_machines(const gcost_measure_request *request, gcost_error *err)
{
    if (request->machines.count > 1 && request->machines.count != request->hosts.count)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "--on names %zu devices. Give one, or one for each of --host",
                          request->machines.count);
    gcost_target target;
    for (size_t i = 0; i < request->machines.count; i++)
        GCOST_TRY(gcost_backend_target(request->db, &request->choice, request->machines.at[i], 0,
                                       &target, err));
    return GCOST_OK;
}

static void note_on(const task *t, const gcost_measurement *m, const char *text)
{
    gcost_add_note(t->notes, "%s%s%s", m->host ? m->host : "", m->host ? ": " : "", text);
}

static gcost_status predict(task *t, size_t index, const gcost_progress *progress,
                            gcost_measurement *m, gcost_error *err)
{
    gcost_machine machine = {0};
    if (t->asked.machines.count) {
        machine = t->asked.machines.at[t->asked.machines.count > 1 ? index : 0];
    } else {
        gcost_show_stage(progress, "probing the device", 0);
        GCOST_TRY(gcost_probe_machine(t->asked.db, &t->asked.choice, m->host, &machine, err));
    }
    gcost_target target;
    GCOST_TRY(
        gcost_backend_target(t->asked.db, &t->asked.choice, machine, m->threads, &target, err));
    if (m->replay)
        target = gcost_replayed_target(t->notes->arena, target);
    GCOST_TRY(gcost_estimate_on(t->report->summary, &target, &t->plans, t->notes->arena,
                                &m->estimate, err));
    GCOST_TRY(t->asked.accept(&m->estimate, t->notes, err));
    m->has_estimate = true;
    return GCOST_OK;
}

static void time_kernels(task *t, gcost_client *client, int64_t id, gcost_measurement *m)
{
    gcost_error why;
    const double runs = fmin(fmin(20, (double)m->timing.runs), ceil(2 / m->timing.median_s));
    if (gcost_client_profile(client, id, (int64_t)runs, t->report->summary->graph->nodes.count,
                             &m->kernels, &why) != GCOST_OK)
        note_on(
            t, m,
            gcost_arena_printf(t->notes->arena, "The kernels were not timed: %s.", why.message));
}

/* The value of --on that describes a host; NULL if there is none, or it is not clear which. */
static const char *description_of(const task *t, size_t index)
{
    const gcost_strings names = gcost_option_list(t->asked.options, GCOST_OPT_ON);
    return names.count && names.count == t->asked.machines.count
               ? names.at[names.count > 1 ? index : 0]
               : NULL;
}

/* A measurement is worth having even without its prediction. That is made before the model is
 * loaded, so that none of the runtime's threads disturbs the probes. */
static gcost_status run_model(task *t, size_t index, gcost_client *client,
                              const gcost_progress *progress, gcost_measurement *m,
                              gcost_error *err)
{
    gcost_arena *arena = t->notes->arena;
    gcost_show_stage(progress, "starting", 0);
    GCOST_TRY(gcost_open_backend(&t->asked.choice, m->host, arena, client, err));
    if (client->replays && *client->passed_over)
        note_on(t, m, gcost_arena_printf(arena, GCOST_PASSED_OVER_NOTE, client->passed_over));
    gcost_load_request request = t->asked.choice.request;
    request.threads = request.threads ? request.threads : client->cores;
    m->threads = t->asked.choice.cuda ? 0 : request.threads;
    m->device_name = client->device;
    m->version = client->version;
    m->replay = client->replays;
    if (m->threads > client->cores)
        note_on(t, m,
                gcost_arena_printf(arena, "The %d threads have only %d physical core%s to share.",
                                   m->threads, client->cores, client->cores == 1 ? "" : "s"));
    if (predict(t, index, progress, m, err) != GCOST_OK)
        note_on(t, m, gcost_arena_printf(arena, "There is no prediction: %s.", err->message));

    int64_t id = 0;
    gcost_strings notes = {0};
    gcost_show_stage(progress, "loading", 0);
    GCOST_TRY(gcost_client_load(client, &request, &id, &notes, err));
    for (size_t i = 0; i < notes.count; i++)
        gcost_add_note(t->notes, "%s", notes.at[i]);
    GCOST_TRY(gcost_time_model(client, id, progress, &m->timing, err));
    if (m->timing.noise)
        note_on(
            t, m,
            gcost_arena_printf(arena, "The machine is too noisy to trust: %s.", m->timing.noise));
    /* `calibrate MODEL` times inference, which would not close the gap of a step. */
    const bool disagrees = gcost_disagrees(m) && !request.bindings.training;
    if (disagrees)
        m->calibrate_command =
            gcost_calibrate_command(t->asked.options, t->report->summary->graph->model,
                                    request.runtime, description_of(t, index), arena);
    /* To time its kernels, a compiler may have to start again. */
    if (t->report->rows.by >= 0 || (disagrees && !client->back_end->compiles)) {
        gcost_show_stage(progress, "timing each kernel", 0.9);
        time_kernels(t, client, id, m);
    }
    return GCOST_OK;
}

static gcost_status measure_on(task *t, size_t index, size_t count, gcost_measurement *m,
                               gcost_error *err)
{
    const gcost_progress progress = {t->asked.options, m->host, (double)index / (double)count,
                                     (double)(index + 1) / (double)count};
    gcost_client client = {0};
    const gcost_status status = run_model(t, index, &client, &progress, m, err);
    gcost_client_close(&client);
    m->has_estimate &= status == GCOST_OK;
    return status;
}

/* One after another, since two names may be one machine. */
static gcost_status measure_in_turn(task *t, gcost_error *err)
{
    gcost_arena *arena = t->notes->arena;
    const size_t count = t->asked.hosts.count ? t->asked.hosts.count : 1;
    gcost_status status = GCOST_OK;
    gcost_error_set(err, "%s", "");
    for (size_t i = 0; i < count; i++) {
        gcost_measurement m = {
            t->asked.hosts.count ? gcost_arena_string(arena, t->asked.hosts.at[i]) : NULL};
        gcost_error fault;
        if ((status = measure_on(t, i, count, &m, &fault)) != GCOST_OK) {
            m.error = gcost_arena_string(arena, fault.message);
            note_on(t, &m, m.error);
            gcost_error_append(err, "%s%s: %s", t->report->failed++ ? "\n" : "",
                               m.host ? m.host : t->report->summary->graph->model->name, m.error);
        }
        (void)gcost_push(arena, &t->report->list, m);
    }
    return t->report->failed < count ? GCOST_OK : status;
}

/* Nothing is started or sent until the file has passed. */
static gcost_status prepare_file(const task *t, gcost_stripped *stripped, gcost_error *err)
{
    const gcost_graph *graph = t->report->summary->graph;
    gcost_bytes_view file;
    GCOST_TRY(gcost_map_file(graph->model->path, &file, err));
    gcost_status status = gcost_refuse_file_access(file, graph->model, err);
    if (status == GCOST_OK && t->asked.hosts.count)
        status = gcost_strip(file, graph, &t->asked.choice.request.bindings, stripped, err);
    gcost_unmap_file(file);
    if (status != GCOST_OK)
        gcost_error_prefix(err, "%s: ", graph->model->name);
    return status;
}

gcost_status gcost_measure_everywhere(const gcost_measure_request *request,
                                      gcost_measurements *report, gcost_notes *notes,
                                      gcost_error *err)
{
    task t = {*request, report, notes};
    gcost_load_request *load = &t.asked.choice.request;
    report->runtime = load->runtime;
    gcost_stripped stripped = {0};
    gcost_status status = prepare_file(&t, &stripped, err);
    load->path = request->hosts.count ? NULL : report->summary->graph->model->path;
    load->file = (gcost_bytes_view){stripped.file.data, stripped.file.size};
    if (stripped.has_stand_ins && !request->choice.cuda)
        gcost_add_note(notes, GCOST_SYNTHETIC_NOTE);
    if (status == GCOST_OK)
        status = measure_in_turn(&t, err);
    free(stripped.file.data);
    return status;
}
