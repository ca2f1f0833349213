#include "scenarios/serving/decoder.h"

#include "hwdb/hwdb.h"
#include "ir/description.h"
#include "parser/builder/build.h"
#include "scenarios/serving/exported.h"
#include "scenarios/serving/paged.h"
#include "scenarios/shared_inputs.h"
#include "scenarios/summarize.h"

#include <inttypes.h>
#include <math.h>

const gcost_engine *gcost_engine_of(const gcost_target *target)
{
    return &target->runtime->on[target->device->kind].engine;
}

gcost_engine_limits gcost_limits_of(const gcost_target *target)
{
    return gcost_engine_limits_for(gcost_engine_of(target), target->device->memory_bytes,
                                   target->device->architecture);
}

/* The encoder's result sizes the decoder's cross-attention. */
static gcost_status take_encoder(gcost_decoder *decoder, gcost_error *err)
{
    const gcost_encoder *encoder = decoder->encoder;
    gcost_bindings *bindings = &decoder->bindings;
    GCOST_TRY(
        gcost_encoded_length(encoder, decoder->model, decoder->arena, &decoder->encoded, err));
    bindings->dims.capacity = bindings->dims.count; /* so that adding to the list copies it */
    if (encoder->model)
        gcost_bind_encoded(decoder->model, decoder->encoded, decoder->arena, bindings);
    else if (encoder->tokens)
        (void)gcost_push(decoder->arena, &bindings->dims,
                         (gcost_named_size){"encoder_sequence", encoder->tokens});
    return gcost_arena_status(decoder->arena, err);
}

gcost_status gcost_open_decoder(gcost_decoder *decoder, gcost_load load, gcost_error *err)
{
    const gcost_model *model = decoder->model;
    const gcost_description *description = model->description;
    if (model->no_graph)
        return gcost_fail(err, GCOST_NO_VALUE, "%s: %s", model->name, model->no_graph);
    if (description && !description->main.cached)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "%s: %s generates no tokens. Give its length with --dim sequence=N",
                          model->name, description->class_name);
    decoder->encoder = load.encoder;
    if (load.encoder)
        GCOST_TRY(take_encoder(decoder, err));
    if (description)
        return GCOST_OK;
    gcost_bindings bindings = decoder->bindings;
    bindings.batch = load.requests;
    decoder->longest = load.prompt_tokens + load.new_tokens - 1;
    gcost_probe_windows(model, &bindings, load.prompt_tokens, load.new_tokens, decoder->arena,
                        &decoder->windows, &decoder->taken);
    return gcost_bind_decoder(model, 1, 1, NULL, decoder->arena, &bindings, err);
}

int gcost_shards_of(const gcost_target *target)
{
    return gcost_engine_of(target)->splits_layers || target->gpus < 1 ? 1 : target->gpus;
}

/* A built model is built again as the runtime would hold it, with its equal layers folded. */
static gcost_status model_for(gcost_decoder *decoder, const gcost_target *target,
                              const gcost_model **model, gcost_error *err)
{
    const gcost_rules rules = gcost_rules_of(target);
    const gcost_build_options options = {.shards = gcost_shards_of(target),
                                         .folded = true,
                                         .as_engine = true,
                                         .unmerged =
                                             !gcost_follows(rules, GCOST_FUSES_SIBLING_MATMULS)};
    const char *key =
        gcost_arena_printf(decoder->arena, "%" PRId64 " %d", options.shards, options.unmerged);
    *model = decoder->model->description ? gcost_map_get(&decoder->models, key) : decoder->model;
    if (*model)
        return GCOST_OK;
    gcost_model *built = NULL;
    GCOST_TRY(gcost_build_again(decoder->model, options, &built, err));
    if (gcost_arena_own_model(decoder->arena, built))
        (void)gcost_map_put(decoder->arena, &decoder->models, key, built);
    *model = built;
    return gcost_arena_status(decoder->arena, err);
}

const char *gcost_split_refusal(gcost_decoder *decoder, const gcost_target *target)
{
    const gcost_model *model = NULL;
    gcost_error reason;
    if (target->gpus > 1 && !gcost_is_engine(gcost_engine_of(target)))
        return gcost_arena_printf(decoder->arena, "%s runs a model on one GPU",
                                  target->runtime->id);
    if (gcost_is_engine(gcost_engine_of(target)) &&
        (decoder->encoder || (!decoder->model->description && gcost_reads_encoder(decoder->model))))
        return gcost_arena_printf(decoder->arena,
                                  "%s is not modelled for a decoder with an encoder; try --runtime "
                                  "%s",
                                  target->runtime->id,
                                  gcost_format_of(decoder->model)->default_runtime);
    if (gcost_shards_of(target) > 1 && !decoder->model->description)
        return "an exported graph cannot be split over GPUs; give the model's config.json";
    return model_for(decoder, target, &model, &reason) == GCOST_OK
               ? NULL
               : gcost_arena_string(decoder->arena, reason.message);
}

static gcost_status bind_call(const gcost_decoder *decoder, int64_t tokens, int64_t past,
                              gcost_bindings *bindings, gcost_error *err)
{
    if (!decoder->model->description)
        return gcost_bind_decoder(decoder->model, tokens, past, decoder->taken, decoder->arena,
                                  bindings, err);
    if (gcost_names_dim(bindings, "sequence") || gcost_names_dim(bindings, "past"))
        return gcost_fail(
            err, GCOST_BAD_OPTION,
            "%s: `sequence` and `past` are the sizes of one call. To generate tokens, "
            "give --prompt-tokens and --new-tokens instead",
            decoder->model->name);
    bindings->dims.capacity = bindings->dims.count; /* so that adding to the list copies it */
    (void)gcost_push(decoder->arena, &bindings->dims, (gcost_named_size){"sequence", tokens});
    (void)gcost_push(decoder->arena, &bindings->dims, (gcost_named_size){"past", past});
    return gcost_arena_status(decoder->arena, err);
}

typedef struct {
    const gcost_summary *summary;
    gcost_plan_cache plans;
} known_call;

static gcost_status summarize_paged(const gcost_decoder *decoder, const gcost_bindings *bindings,
                                    int64_t tokens, const gcost_summary **summary, gcost_error *err)
{
    gcost_arena *arena = decoder->arena;
    gcost_graph *graph = NULL;
    gcost_summary *made = gcost_new(arena, gcost_summary);
    *summary = made;
    gcost_status status = gcost_resolve(decoder->model, bindings, arena, &graph, err);
    if (status == GCOST_OK) {
        gcost_page_call(graph, tokens, decoder->windows, arena);
        status = gcost_arena_status(arena, err);
    }
    if (status != GCOST_OK)
        gcost_error_prefix(err, "%s: ", decoder->model->name);
    return status == GCOST_OK ? gcost_summarize(graph, arena, made, err) : status;
}

/* An exported graph's batch may be fixed, and then stays as it is. */
static int64_t batch_for(const gcost_decoder *decoder, int64_t batch)
{
    return batch > 1 || decoder->model->description ? batch : decoder->bindings.batch > 0;
}

gcost_status gcost_plan_call(gcost_decoder *decoder, const gcost_target *target, int64_t batch,
                             int64_t tokens, int64_t past, gcost_estimate *call, gcost_error *err)
{
    gcost_arena *arena = decoder->arena;
    const gcost_model *model = NULL;
    GCOST_TRY(model_for(decoder, target, &model, err));
    const bool paged =
        !model->description && gcost_follows(gcost_rules_of(target), GCOST_PAGES_CACHE);
    const char *key = gcost_arena_printf(arena, "%p %d %" PRId64 " %" PRId64 " %" PRId64,
                                         (const void *)model, paged, batch, tokens, past);
    known_call *known = gcost_map_get(&decoder->calls, key);
    if (!known) {
        gcost_bindings bindings = decoder->bindings;
        bindings.batch = batch_for(decoder, batch);
        known = gcost_new(arena, known_call);
        GCOST_TRY(gcost_arena_status(arena, err));
        GCOST_TRY(bind_call(decoder, tokens, past, &bindings, err));
        GCOST_TRY(paged ? summarize_paged(decoder, &bindings, tokens, &known->summary, err)
                        : gcost_summarize_at(model, &bindings, arena, &known->summary, err));
        if (decoder->notes)
            gcost_note_graph(decoder->notes, known->summary->graph);
        (void)gcost_map_put(arena, &decoder->calls, key, known);
    }
    return gcost_plan_on(known->summary, target, &known->plans, arena, call, err);
}

double gcost_vocabulary_of(const gcost_estimate *call)
{
    const gcost_graph *graph = call->summary->graph;
    if (graph->model->description)
        return (double)graph->model->description->whole->vocabulary;
    const gcost_shape *logits = graph->outputs.count ? graph->outputs.at[0]->shape : NULL;
    return logits && logits->rank > 0 ? gcost_size_of(gcost_dim_at(logits, -1)) : 0;
}

/* In a step that does both, the decoding requests' tokens join the prompts' in every kernel but
 * attention. They are counted as longer prompts, as far as the model's positions go. */
static int64_t tokens_beside_decoding(const gcost_decoder *decoder, gcost_pass pass)
{
    const gcost_description *description = decoder->model->description;
    const int64_t tokens = pass.chunk + pass.decoding / pass.prompts;
    const int64_t left = (description ? description->max_context : decoder->longest) - pass.done;
    return left >= pass.chunk && left < tokens ? left : tokens;
}

static void add_attention(gcost_arena *arena, gcost_plan *step, const gcost_plan *decoding)
{
    step->kernels.capacity = step->kernels.count; /* the list is another plan's too */
    for (size_t i = 0; i < decoding->kernels.count; i++) {
        gcost_kernel kernel = decoding->kernels.at[i];
        kernel.family = 0;
        kernel.calls = 0; /* one call serves the prompts too */
        if (kernel.kind == GCOST_KERNEL_ATTENTION)
            (void)gcost_push(arena, &step->kernels, kernel);
    }
}

static bool is_replayed(const gcost_target *target, gcost_pass pass)
{
    const gcost_engine *engine = gcost_engine_of(target);
    return gcost_is_engine(engine) && (!pass.prompts || engine->graphs_prompts) &&
           (double)(pass.prompts * pass.chunk + pass.decoding) <=
               gcost_limits_of(target).graph_tokens;
}

static gcost_status estimate_encoder(gcost_decoder *decoder, const gcost_target *target,
                                     int64_t batch, gcost_estimate *estimate, gcost_error *err)
{
    gcost_arena *arena = decoder->arena;
    const char *key = gcost_arena_printf(arena, "encoder %" PRId64, batch);
    known_call *known = gcost_map_get(&decoder->calls, key);
    if (!known) {
        gcost_bindings bindings = {.batch = batch_for(decoder, batch)};
        known = gcost_new(arena, known_call);
        gcost_bind_encoder(decoder->encoder, arena, &bindings);
        GCOST_TRY(gcost_arena_status(arena, err));
        GCOST_TRY(
            gcost_summarize_at(decoder->encoder->model, &bindings, arena, &known->summary, err));
        (void)gcost_map_put(arena, &decoder->calls, key, known);
    }
    return gcost_estimate_on(known->summary, target, &known->plans, arena, estimate, err);
}

gcost_status gcost_estimate_pass(gcost_decoder *decoder, const gcost_target *target,
                                 gcost_pass pass, gcost_estimate *estimate, gcost_error *err)
{
    if (pass.encoding)
        return estimate_encoder(decoder, target, pass.encoding, estimate, err);
    const bool takes_in = !pass.prompts && !pass.decoding;
    gcost_estimate decoding = {0};
    if (pass.decoding || takes_in)
        GCOST_TRY(gcost_plan_call(decoder, target, takes_in ? 1 : pass.decoding, 1,
                                  takes_in ? 1 : pass.context, &decoding, err));
    *estimate = decoding;
    if (pass.prompts)
        GCOST_TRY(gcost_plan_call(decoder, target, pass.prompts,
                                  tokens_beside_decoding(decoder, pass), pass.done, estimate, err));
    gcost_plan *step = gcost_arena_copy(decoder->arena, estimate->plan, 1, sizeof *step);
    GCOST_TRY(gcost_arena_status(decoder->arena, err));
    if (pass.prompts && pass.decoding)
        add_attention(decoder->arena, step, decoding.plan);
    if (takes_in) {
        step->kernels.count = 0;
        step->intake_tokens = (double)pass.chunk;
    }
    step->replayed = is_replayed(target, pass);
    step->sequences = (double)(pass.prompts + pass.decoding);
    step->vocabulary = gcost_vocabulary_of(estimate);
    estimate->plan = step;
    estimate->prediction = gcost_predict_latency(step, target, NULL);
    return gcost_arena_status(decoder->arena, err);
}

double gcost_request_bytes(const gcost_decoder *decoder, const gcost_estimate *call, int64_t tokens)
{
    const gcost_graph *graph = call->summary->graph;
    const gcost_description *description = graph->model->description;
    if (!description)
        return gcost_cache_bytes(call, tokens, decoder->windows) / (double)graph->batch;
    const double crossed = (double)decoder->encoded * (double)description->main.layer_count *
                           (double)gcost_cache_width(&description->main);
    return (gcost_cache_values(&description->main, tokens) + crossed) *
               gcost_cached_value_bytes(&call->target, description->dtype) +
           gcost_state_values(&description->main) * gcost_dtype_bits(description->dtype) / 8;
}
