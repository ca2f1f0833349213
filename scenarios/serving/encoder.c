#include "scenarios/serving/encoder.h"

#include "base/suggest.h"
#include "ir/description.h"
#include "parser/hub/hub.h"
#include "parser/open.h"
#include "scenarios/serving/exported.h"

#include <string.h>
#include <unistd.h>

/* Whisper's log-mel spectrogram: a frame for each 160 samples at 16 kHz, in windows of 30 s. */
enum { FRAMES_PER_S = 100, WINDOW_FRAMES = 3000, SOUND_RANK = 3 };

static bool is_sound(const gcost_value *input)
{
    return input->declared && input->declared->rank == SOUND_RANK &&
           gcost_dtype_is_float(input->declared->dtype);
}

static int64_t frames_of(const gcost_value *sound)
{
    const int64_t declared = sound->declared->dim[SOUND_RANK - 1].size;
    return declared < 0 ? WINDOW_FRAMES : declared;
}

static const char encoder_stem[] = "encoder_model";

static const char *file_in(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool gcost_is_encoder_file(const gcost_model *model)
{
    return !model->description &&
           strncmp(file_in(model->name), encoder_stem, strlen(encoder_stem)) == 0;
}

/* Optimum writes decoder_model_merged_fp16.onnx beside encoder_model_fp16.onnx. */
static const char *encoder_path(const gcost_model *decoder, gcost_arena *arena)
{
    static const char *const stems[] = {"decoder_model_merged", "decoder_with_past_model",
                                        "decoder_model"};
    const char *path = gcost_names_hub_model(decoder->name) ? decoder->name : decoder->path;
    const char *file = path ? file_in(path) : NULL;
    for (size_t i = 0; file && i < GCOST_COUNT_OF(stems); i++)
        if (strncmp(file, stems[i], strlen(stems[i])) == 0)
            return gcost_arena_printf(arena, "%.*s%s%s", (int)(file - path), path, encoder_stem,
                                      file + strlen(stems[i]));
    return NULL;
}

gcost_status gcost_find_encoder(const gcost_model *decoder, gcost_arena *arena,
                                gcost_encoder **encoder, gcost_error *err)
{
    const gcost_description *description = decoder->description;
    const char *path =
        !description && gcost_reads_encoder(decoder) ? encoder_path(decoder, arena) : NULL;
    gcost_encoder found = {0};
    *encoder = NULL;
    if (path && (gcost_names_hub_model(path) || access(path, F_OK) == 0)) {
        gcost_model *model = NULL;
        GCOST_TRY(gcost_parse_path(path, &model, err));
        if (!gcost_arena_own_model(arena, model))
            return gcost_out_of_memory(err);
        found.model = model;
    } else if (!description || description->arrangement != GCOST_ENCODER_DECODER) {
        return gcost_arena_status(arena, err);
    }
    const gcost_values *inputs = &(found.model ? found.model : decoder)->main.inputs;
    for (size_t i = 0; i < inputs->count; i++)
        if (is_sound(inputs->at[i]) && gcost_has_word(inputs->at[i]->name, "features"))
            found.sound_s = (double)frames_of(inputs->at[i]) / FRAMES_PER_S;
    *encoder = gcost_arena_copy(arena, &found, 1, sizeof found);
    return gcost_arena_status(arena, err);
}

/* The channels that the first convolution's weight takes; 0 if there is none. */
static int64_t channels_of(const gcost_model *model)
{
    for (size_t i = 0; i < model->main.calls.count; i++) {
        const gcost_call *call = model->main.calls.at[i];
        const gcost_stored *weight = call->in_count > 1 && call->in[1] ? call->in[1]->stored : NULL;
        if (weight && weight->shape->rank == SOUND_RANK && gcost_has_word(call->op->name, "conv"))
            return weight->shape->dim[1].size;
    }
    return 0;
}

void gcost_bind_encoder(const gcost_encoder *encoder, gcost_arena *arena, gcost_bindings *bindings)
{
    const gcost_values *inputs = &encoder->model->main.inputs;
    *bindings = (gcost_bindings){.batch = bindings->batch};
    for (size_t i = 0; i < inputs->count; i++) {
        const gcost_value *input = inputs->at[i];
        if (encoder->sound_s > 0 && is_sound(input)) {
            const int64_t channels = channels_of(encoder->model);
            if (channels && input->declared->dim[1].size < 0)
                gcost_bind_axis(arena, bindings, input, 1, channels);
            gcost_bind_axis(arena, bindings, input, SOUND_RANK - 1, frames_of(input));
        } else if (encoder->tokens && input->declared && input->declared->rank == 2) {
            gcost_bind_axis(arena, bindings, input, 1, encoder->tokens);
        }
    }
}

static int64_t convolved_length(const gcost_stack *stack)
{
    int64_t length = stack->signal[stack->signal_rank - 1];
    for (size_t i = 0; i < stack->before.count; i++) {
        const gcost_step *step = &stack->before.at[i];
        if (step->kind == GCOST_STEP_CONV)
            length = (length + 2 * step->padding - step->kernel[0]) / step->stride[0] + 1;
    }
    return length;
}

gcost_status gcost_encoded_length(const gcost_encoder *encoder, const gcost_model *decoder,
                                  gcost_arena *arena, int64_t *length, gcost_error *err)
{
    if (!encoder->model) {
        const gcost_stack *stack = &decoder->description->encoder;
        *length = stack->signal_rank ? convolved_length(stack) : encoder->tokens;
        return GCOST_OK;
    }
    gcost_bindings bindings = {0};
    gcost_graph *graph = NULL;
    gcost_bind_encoder(encoder, arena, &bindings);
    gcost_status status = gcost_resolve(encoder->model, &bindings, arena, &graph, err);
    const gcost_shape *result =
        status == GCOST_OK && graph->outputs.count ? graph->outputs.at[0]->shape : NULL;
    if (result && result->rank == 3 && gcost_is_exact(result->dim[1]))
        *length = result->dim[1].size;
    else if (status == GCOST_OK)
        status = gcost_fail(err, GCOST_UNSUPPORTED,
                            "its first output is no [batch, length, features] of a known length");
    if (status != GCOST_OK)
        gcost_error_prefix(err, "the encoder %s: ", encoder->model->name);
    return status;
}

void gcost_note_encoder(gcost_notes *notes, const gcost_model *decoder, gcost_load load)
{
    if (load.encoder && load.encoder->model)
        gcost_add_note(notes,
                       "A request starts with one call of %s, which is in the first token's time "
                       "and in the memory.",
                       load.encoder->model->name);
    else if (!load.encoder && !decoder->description && gcost_reads_encoder(decoder))
        gcost_add_note(notes,
                       "The encoder's time and memory are left out. `predict` counts them where "
                       "encoder_model.onnx stands beside decoder_model_merged.onnx.");
}
