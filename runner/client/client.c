#include "runner/client/client.h"

#include "runner/protocol/encoding.h"

#include <math.h>

/* *answer is NULL on failure. */
static gcost_status await_answer(gcost_client *client, json_t **answer, gcost_error *err)
{
    *answer = gcost_receive(&client->process.channel);
    if (!*answer)
        return gcost_process_explain_end(&client->process, err);
    if (!json_object_get(*answer, "error"))
        return GCOST_OK;
    const int64_t status = gcost_member_integer(*answer, "status");
    gcost_error_set(err, "%s", gcost_member_text(client->arena, *answer, "error"));
    json_decref(*answer);
    *answer = NULL;
    return status > GCOST_OK && status < GCOST_NO_VALUE ? (gcost_status)status : GCOST_IO;
}

/* Takes over `request`. */
static gcost_status ask(gcost_client *client, json_t *request, gcost_bytes_view file,
                        json_t **answer, gcost_error *err)
{
    if (!request)
        return gcost_out_of_memory(err);
    if (!gcost_send(&client->process.channel, request, file.data, file.size))
        return gcost_process_explain_end(&client->process, err);
    return await_answer(client, answer, err);
}

static gcost_status ask_about(gcost_client *client, const char *verb, int64_t id, int64_t runs,
                              json_t **answer, gcost_error *err)
{
    json_t *request =
        json_pack("{ss sI sI}", "do", verb, "id", (json_int_t)id, "runs", (json_int_t)runs);
    return ask(client, request, (gcost_bytes_view){0}, answer, err);
}

static gcost_status finish(const gcost_client *client, json_t *answer, gcost_error *err)
{
    json_decref(answer);
    return gcost_arena_status(client->arena, err);
}

gcost_status gcost_client_open(gcost_client *client, const gcost_program *program, const char *host,
                               gcost_arena *arena, gcost_error *err)
{
    *client = (gcost_client){.arena = arena};
    json_t *greeting = NULL;
    GCOST_TRY(gcost_process_start(&client->process, program, host, err));
    GCOST_TRY(await_answer(client, &greeting, err));
    const int64_t protocol = gcost_member_integer(greeting, "graphcost");
    client->version = gcost_member_text(arena, greeting, "version");
    client->device = gcost_member_text(arena, greeting, "device");
    client->cores = (int)fmin(fmax(gcost_member_real(greeting, "cores"), 1), 1e4);
    client->replays = json_is_true(json_object_get(greeting, "replay"));
    client->trains = json_is_true(json_object_get(greeting, "trains"));
    GCOST_TRY(finish(client, greeting, err));
    if (protocol != GCOST_PROTOCOL_VERSION)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "graphcost-%s is of another release. Install graphcost " GCOST_VERSION
                          "'s in its place",
                          program->name);
    return GCOST_OK;
}

void gcost_client_close(gcost_client *client)
{
    gcost_process_stop(&client->process);
}

gcost_status gcost_client_sheet(gcost_client *client, gcost_device *device, gcost_error *err)
{
    json_t *answer = NULL;
    GCOST_TRY(ask_about(client, "sheet", 0, 0, &answer, err));
    *device = gcost_decode_sheet(client->arena, json_object_get(answer, "sheet"));
    return finish(client, answer, err);
}

gcost_status gcost_client_load(gcost_client *client, const gcost_load_request *request, int64_t *id,
                               gcost_strings *notes, gcost_error *err)
{
    if (request->bindings.training && !client->trains)
        return gcost_fail(
            err, GCOST_UNSUPPORTED,
            "its back end cannot time a training step. Install graphcost " GCOST_VERSION
            "'s Python package there");
    json_t *path = request->path ? json_string(request->path) : NULL, *answer = NULL;
    if (request->path && !path)
        return gcost_fail(err, GCOST_UNSUPPORTED, "the model's path is not valid UTF-8");
    json_t *message = json_pack(
        "{ss so* ss ss sb si so so}", "do", "load", "path", path, "runtime", request->runtime,
        "precision", request->precision ? gcost_precision_names[request->precision] : "",
        "channels_last", request->channels_last, "threads", request->threads, "bindings",
        gcost_encode_bindings(&request->bindings), "training",
        gcost_encode_training(request->bindings.training));
    GCOST_TRY(ask(client, message, request->file, &answer, err));
    *id = gcost_member_integer(answer, "id");
    const json_t *list = json_object_get(answer, "notes");
    for (size_t i = 0; notes && json_is_string(json_array_get(list, i)); i++)
        gcost_strings_add(client->arena, notes, "%s", json_string_value(json_array_get(list, i)));
    return finish(client, answer, err);
}

gcost_status gcost_client_time(gcost_client *client, int64_t id, int64_t runs,
                               gcost_samples *samples, gcost_error *err)
{
    json_t *answer = NULL;
    GCOST_TRY(ask_about(client, "time", id, runs, &answer, err));
    const json_t *list = json_object_get(answer, "seconds");
    const size_t count = json_array_size(list);
    for (size_t i = 0; i < count; i++) {
        const double seconds = fmax(json_number_value(json_array_get(list, i)), 1e-9);
        (void)gcost_push(client->arena, &samples->seconds, seconds);
        samples->total_s += seconds;
    }
    samples->waited_s += gcost_member_real(answer, "waited_s");
    samples->peak_bytes = fmax(samples->peak_bytes, gcost_member_real(answer, "peak_bytes"));
    GCOST_TRY(finish(client, answer, err));
    return count == (size_t)runs ? GCOST_OK
                                 : gcost_fail(err, GCOST_IO, "the back end left out some timings");
}

gcost_status gcost_client_profile(gcost_client *client, int64_t id, int64_t runs, size_t node_count,
                                  gcost_timed_kernels *kernels, gcost_error *err)
{
    json_t *answer = NULL;
    GCOST_TRY(ask_about(client, "profile", id, runs, &answer, err));
    *kernels = gcost_decode_kernels(client->arena, json_object_get(answer, "kernels"), node_count);
    return finish(client, answer, err);
}
