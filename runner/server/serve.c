/* A back end's side of the protocol. */
#include "runner/server/serve.h"
#include "base/mapping.h"
#include "parser/file_access.h"
#include "parser/parse.h"
#include "runner/protocol/encoding.h"
#include "runner/server/machine.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    gcost_arena arena;
    gcost_strings notes;
    gcost_model *model;
    gcost_bytes_view file;
    gcost_job job;
    void *session;
    double memory_before_bytes;
} loaded_model;

typedef struct {
    const gcost_server *server;
    gcost_channel channel;
    gcost_arena arena, scratch; /* the second lasts for one request */
    GCOST_LIST(loaded_model *) models;
} service;

static void release(const service *s, loaded_model *loaded, bool has_session)
{
    if (has_session && s->server->unload)
        s->server->unload(loaded->session);
    gcost_model_close(loaded->model);
    gcost_unmap_file(loaded->file);
    gcost_arena_free(&loaded->arena);
    free(loaded);
}

static gcost_status cannot(const char *what, gcost_error *err)
{
    return gcost_fail(err, GCOST_UNSUPPORTED, "this back end cannot %s", what);
}

static gcost_status read_model(service *s, const json_t *request, loaded_model *loaded,
                               gcost_error *err)
{
    gcost_job *job = &loaded->job;
    if (json_object_get(request, "path")) {
        job->path = gcost_member_text(&loaded->arena, request, "path");
        GCOST_TRY(gcost_map_file(job->path, &loaded->file, err));
        job->bytes = loaded->file.data;
        job->size = loaded->file.size;
    } else {
        job->size = (size_t)gcost_member_integer(request, "bytes");
        void *bytes = gcost_arena_array(&loaded->arena, job->size, 1);
        GCOST_TRY(gcost_arena_status(&loaded->arena, err));
        if (fread(bytes, 1, job->size, s->channel.in) != job->size)
            return gcost_fail(err, GCOST_IO, "the model was cut short on its way");
        job->bytes = bytes;
    }
    const gcost_source source = {
        .fd = -1, .data = job->bytes, .size = (int64_t)job->size, .path = job->path};
    GCOST_TRY(gcost_parse(&source, "the model", &loaded->model, err));
    return gcost_refuse_file_access((gcost_bytes_view){job->bytes, job->size}, loaded->model, err);
}

static gcost_status prepare(service *s, const json_t *request, loaded_model *loaded,
                            gcost_error *err)
{
    gcost_arena *arena = &loaded->arena;
    gcost_job *job = &loaded->job;
    *job = (gcost_job){.runtime = gcost_member_text(arena, request, "runtime"),
                       .channels_last = json_is_true(json_object_get(request, "channels_last")),
                       .threads = (int)fmax(1, gcost_member_real(request, "threads")),
                       .arena = arena,
                       .notes = &loaded->notes};
    GCOST_TRY(read_model(s, request, loaded, err));
    if (!s->server->load)
        return cannot("run models", err);
    const char *precision = gcost_member_text(arena, request, "precision");
    if (*precision)
        GCOST_TRY(gcost_parse_precision(precision, &job->precision, err));
    gcost_bindings bindings = gcost_decode_bindings(arena, json_object_get(request, "bindings"));
    bindings.channels_last = job->channels_last;
    gcost_graph *graph = NULL;
    GCOST_TRY(gcost_resolve(loaded->model, &bindings, arena, &graph, err));
    job->graph = graph;
    const gcost_training *training = NULL;
    GCOST_TRY(gcost_decode_training(arena, json_object_get(request, "training"), &training, err));
    if (training) {
        if (!s->server->trains)
            return cannot("train", err);
        GCOST_TRY(gcost_train_graph(job->graph, training, arena, &graph, err));
        job->step = graph;
    }

    gcost_reset_peak_memory();
    loaded->memory_before_bytes = gcost_peak_memory_bytes();
    GCOST_TRY(s->server->load(job, &loaded->session, err));
    gcost_reset_peak_memory();
    return GCOST_OK;
}

static gcost_status load(service *s, const json_t *request, json_t **answer, gcost_error *err)
{
    loaded_model *loaded = calloc(1, sizeof *loaded);
    if (!loaded)
        return gcost_out_of_memory(err);
    const gcost_status status = prepare(s, request, loaded, err);
    if (status != GCOST_OK || !gcost_push(&s->arena, &s->models, loaded)) {
        release(s, loaded, status == GCOST_OK);
        return status != GCOST_OK ? status : gcost_out_of_memory(err);
    }
    json_t *notes = json_array();
    for (size_t i = 0; i < loaded->notes.count; i++)
        json_array_append_new(notes, gcost_message_text(loaded->notes.at[i]));
    *answer = json_pack("{sI so}", "id", (json_int_t)s->models.count - 1, "notes", notes);
    return GCOST_OK;
}

static gcost_status time_runs(service *s, loaded_model *loaded, size_t runs, json_t **answer,
                              gcost_error *err)
{
    double *seconds = gcost_new_array(&s->scratch, double, runs);
    GCOST_TRY(gcost_arena_status(&s->scratch, err));
    if (!s->server->run)
        return cannot("run models", err);
    const double waited_before_s = gcost_waited_s();
    for (size_t i = 0; i < runs; i++)
        GCOST_TRY(s->server->run(loaded->session, &seconds[i], err));
    const double waited_s = gcost_waited_s() - waited_before_s,
                 peak_bytes = s->server->peak_bytes
                                  ? s->server->peak_bytes(loaded->session)
                                  : gcost_peak_memory_bytes() - loaded->memory_before_bytes;
    json_t *list = json_array();
    for (size_t i = 0; i < runs; i++)
        json_array_append_new(list, json_real(seconds[i]));
    *answer =
        json_pack("{so sf sf}", "seconds", list, "peak_bytes", peak_bytes, "waited_s", waited_s);
    return GCOST_OK;
}

static gcost_status profile(service *s, loaded_model *loaded, int runs, json_t **answer,
                            gcost_error *err)
{
    gcost_timed_kernels kernels = {0};
    if (!s->server->profile)
        return cannot("time kernels apart", err);
    GCOST_TRY(s->server->profile(loaded->session, runs, &s->scratch, &kernels, err));
    *answer = json_pack("{so}", "kernels", gcost_encode_kernels(&kernels));
    return GCOST_OK;
}

static gcost_status sheet(service *s, json_t **answer, gcost_error *err)
{
    gcost_device device = {0};
    if (!s->server->sheet)
        return cannot("describe its device", err);
    GCOST_TRY(s->server->sheet(&s->scratch, &device, err));
    *answer = json_pack("{so}", "sheet", gcost_encode_sheet(&device));
    return GCOST_OK;
}

static gcost_status dispatch(service *s, const json_t *request, json_t **answer, gcost_error *err)
{
    const char *verb = gcost_member_text(&s->scratch, request, "do");
    if (strcmp(verb, "sheet") == 0)
        return sheet(s, answer, err);
    if (strcmp(verb, "load") == 0)
        return load(s, request, answer, err);

    const size_t id = (size_t)gcost_member_integer(request, "id");
    const int runs = (int)fmin(fmax(gcost_member_real(request, "runs"), 1), 1e7);
    if (id >= s->models.count)
        return gcost_fail(err, GCOST_BAD_OPTION, "no model is loaded as %zu", id);
    if (strcmp(verb, "time") == 0)
        return time_runs(s, s->models.at[id], (size_t)runs, answer, err);
    if (strcmp(verb, "profile") == 0)
        return profile(s, s->models.at[id], runs, answer, err);
    return cannot(verb, err);
}

static bool reply(service *s, gcost_status status, json_t *answer, gcost_error *err)
{
    if (status == GCOST_OK && (!answer || s->scratch.failed))
        status = gcost_out_of_memory(err);
    gcost_arena_free(&s->scratch);
    s->scratch = (gcost_arena){0};
    if (status != GCOST_OK) {
        json_decref(answer);
        answer = json_pack("{so si}", "error", gcost_message_text(err->message), "status", status);
    }
    return gcost_send(&s->channel, answer, NULL, 0);
}

static bool greet(service *s)
{
    gcost_error err;
    const char *version = "", *device = gcost_cpu_name(&s->arena);
    const gcost_status status = s->server->greet(&s->arena, &version, &device, &err);
    json_t *greeting =
        json_pack("{si so so si sb sb}", "graphcost", GCOST_PROTOCOL_VERSION, "version",
                  gcost_message_text(version), "device", gcost_message_text(device), "cores",
                  gcost_usable_cores(), "replay", s->server->replays, "trains", s->server->trains);
    return reply(s, status, greeting, &err) && status == GCOST_OK;
}

int gcost_serve(const gcost_server *server)
{
    if (isatty(STDIN_FILENO)) {
        fputs("This is one of graphcost's back ends. `graphcost measure` starts it.\n", stderr);
        return 2;
    }
    /* What the libraries print must not land among the messages. */
    service s = {.server = server, .channel = {.in = stdin, .out = dup(STDOUT_FILENO)}};
    dup2(STDERR_FILENO, STDOUT_FILENO);
    signal(SIGPIPE, SIG_IGN);

    const bool greeted = greet(&s);
    json_t *request = NULL;
    for (bool open = greeted; open && (request = gcost_receive(&s.channel));) {
        gcost_error err;
        json_t *answer = NULL;
        const gcost_status status = dispatch(&s, request, &answer, &err);
        open = reply(&s, status, answer, &err);
        json_decref(request);
    }
    for (size_t i = 0; i < s.models.count; i++)
        release(&s, s.models.at[i], true);
    gcost_arena_free(&s.arena);
    return greeted ? 0 : 2;
}
