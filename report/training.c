#include "report/training.h"

#include "estimators/counts/step_memory.h"
#include "ir/tensor_text.h"
#include "report/cells.h"
#include "report/formats/json.h"
#include "report/prediction.h"
#include "scenarios/training/settings.h"

#include <math.h>
#include <string.h>

static json_t *parts_json(const int64_t *bytes, bool known)
{
    json_t *object = known ? json_object() : json_null();
    for (int i = 0; known && i < GCOST_PURPOSE_COUNT; i++)
        gcost_json_set(&object, gcost_purpose_names[i], json_integer(bytes[i]));
    return object;
}

static json_t *place_json(const gcost_node *node)
{
    return json_pack("{so so so ss}", "node", gcost_json_text(node->call->name), "op",
                     gcost_json_text(node->call->op->label), "scope",
                     gcost_json_text(node->call->scope->path), "phase",
                     gcost_phase_names[gcost_phase_of(node)]);
}

void gcost_json_set_phases(json_t **object, const gcost_costs *costs, const double *phase_s)
{
    if (!costs->phases)
        return;
    json_t *phases = json_object();
    for (gcost_phase i = 0; i < GCOST_PHASE_COUNT; i++) {
        const gcost_figure flops = gcost_phase_figure(costs, GCOST_FLOPS, i);
        json_t *phase = json_pack("{so so}", "macs",
                                  gcost_json_figure(gcost_phase_figure(costs, GCOST_MACS, i)),
                                  "flops", gcost_json_figure(flops));
        if (phase_s)
            gcost_json_set(&phase, "latency_ms",
                           gcost_json_real(flops.incomplete ? NAN : phase_s[i] * 1e3));
        gcost_json_set(&phases, gcost_phase_names[i], phase);
    }
    gcost_json_set(object, "phases", phases);
}

/* A screen has the MACs of the two passes. The optimizer has none, but it has FLOPs. */
static const struct {
    gcost_column column;
    gcost_metric metric;
    gcost_phase phase;
} phase_columns[] = {
    {{"forward", "forward_macs", true}, GCOST_MACS, GCOST_FORWARD_PHASE},
    {{"backward", "backward_macs", true}, GCOST_MACS, GCOST_BACKWARD_PHASE},
    {{NULL, "forward_flops", true}, GCOST_FLOPS, GCOST_FORWARD_PHASE},
    {{NULL, "backward_flops", true}, GCOST_FLOPS, GCOST_BACKWARD_PHASE},
    {{"optimizer FLOPs", "optimizer_flops", true}, GCOST_FLOPS, GCOST_OPTIMIZER_PHASE}};

void gcost_add_phase_columns(gcost_page *page, gcost_table *table, const gcost_graph *graph)
{
    for (size_t i = 0; graph->training && i < GCOST_COUNT_OF(phase_columns); i++)
        gcost_table_column(page, table, phase_columns[i].column);
}

void gcost_add_phase_cells(gcost_page *page, gcost_table *table, const gcost_graph *graph,
                           const gcost_costs *costs)
{
    for (size_t i = 0; graph->training && i < GCOST_COUNT_OF(phase_columns); i++) {
        const gcost_metric metric = phase_columns[i].metric;
        gcost_table_cell(
            page, table,
            gcost_figure_cell(page->arena, metric,
                              gcost_phase_figure(costs, metric, phase_columns[i].phase)));
    }
}

void gcost_json_set_training(json_t **object, const gcost_summary *summary)
{
    const gcost_training_step *step = summary->graph->training;
    if (!step)
        return;
    const gcost_training *asked = &step->asked;
    const gcost_step_memory *memory = summary->step;
    const bool known = !memory->peak.incomplete;
    json_t *training = json_pack(
        "{so ss so so so so}", "peak_bytes", gcost_json_figure(memory->peak), "certainty",
        gcost_figure_certainty(memory->peak), "peak_parts", parts_json(memory->parts, known),
        "largest_parts", parts_json(memory->most, known), "peak_at",
        known ? place_json(memory->at) : json_null(), "trainable_parameters",
        gcost_json_figure(summary->total[GCOST_TRAINABLE_PARAMETERS]));
    const gcost_costs costs = gcost_all_node_costs(summary);
    gcost_json_set_phases(&training, &costs, NULL);
    gcost_json_set(&training, "optimizer", json_string(gcost_optimizer_names[asked->optimizer]));
    gcost_json_set(&training, "loss", json_string(gcost_loss_names[step->loss]));
    gcost_json_set(&training, "device", json_string(asked->types.on_gpu ? "cuda" : "cpu"));
    gcost_json_set(&training, "lora_rank",
                   asked->lora_rank ? json_integer(asked->lora_rank) : json_null());
    gcost_json_set(&training, "recompute", json_boolean(asked->recompute));
    gcost_json_set(&training, "shard", json_boolean(asked->shard));
    gcost_json_set(&training, "blocks", json_integer((json_int_t)step->block_count));
    gcost_json_set(&training, "accumulate", json_integer(asked->accumulation));
    gcost_json_set(&training, "gpus", json_integer(asked->gpus));
    gcost_json_set(&training, "sent_bytes", json_integer(gcost_whole(step->sent_bytes)));
    gcost_json_set(object, "training", training);
}

void gcost_page_step_settings(gcost_page *page, const gcost_summary *summary)
{
    static const char *const losses[] = {[GCOST_OWN_LOSS] = "the model's own",
                                         [GCOST_CROSS_ENTROPY] = "cross-entropy",
                                         [GCOST_SUM_LOSS] = "the sum of the outputs"};
    const gcost_training_step *step = summary->graph->training;
    gcost_arena *arena = page->arena;
    if (!step)
        return;
    gcost_page_fact(page, "Training", gcost_text_cell(gcost_training_text(arena, &step->asked)),
                    gcost_arena_printf(arena, "the loss is %s", losses[step->loss]));
    if (step->block_count)
        gcost_page_fact(page, "Blocks", gcost_integer_cell(arena, (int64_t)step->block_count),
                        step->first_block ? gcost_arena_printf(arena, "from %s", step->first_block)
                                          : "with equal numbers of layers");
}

void gcost_page_step_memory(gcost_page *page, const gcost_summary *summary)
{
    static const char *const titles[GCOST_PURPOSE_COUNT] = {
        "  activations", "  weights", "  copies of weights", "  gradients", "  optimizer"};
    const gcost_step_memory *memory = summary->step;
    gcost_arena *arena = page->arena;
    if (!memory)
        return;
    const gcost_training *asked = &summary->graph->training->asked;
    const gcost_costs costs = gcost_all_node_costs(summary);
    for (gcost_phase i = 0; i < GCOST_OPTIMIZER_PHASE; i++)
        gcost_page_fact(
            page, i ? "Backward MACs" : "Forward MACs",
            gcost_figure_cell(arena, GCOST_MACS, gcost_phase_figure(&costs, GCOST_MACS, i)),
            i && asked->recompute ? "with what is recomputed" : NULL);
    gcost_page_fact(page, asked->gpus > 1 ? "Peak on each GPU" : "Peak of the step",
                    gcost_figure_cell(arena, GCOST_WEIGHT_BYTES, memory->peak),
                    gcost_arena_printf(arena, "of live tensors on a %s, at %s (%s)",
                                       asked->types.on_gpu ? "GPU" : "CPU",
                                       gcost_brief_name(arena, memory->at->call->name),
                                       gcost_phase_names[gcost_phase_of(memory->at)]));
    for (int i = 0; !memory->peak.incomplete && i < GCOST_PURPOSE_COUNT; i++) {
        const char *most = gcost_bytes_cell(arena, memory->most[i]).text;
        const gcost_cell part = gcost_bytes_cell(arena, memory->parts[i]);
        if (memory->most[i])
            gcost_page_fact(page, titles[i], part,
                            strcmp(most, part.text) ? gcost_arena_printf(arena, "%s at most", most)
                                                    : NULL);
    }
}

static json_t *remedies_json(const gcost_step_advice *advice)
{
    json_t *list = advice->sought ? json_array() : json_null();
    for (size_t i = 0; i < advice->remedies.count; i++) {
        const gcost_step_remedy *remedy = &advice->remedies.at[i];
        gcost_json_append(&list,
                          json_pack("{ss sI so so sI}", "flags", remedy->flags, "memory_bytes",
                                    (json_int_t)gcost_whole(remedy->memory_bytes), "latency_ms",
                                    gcost_json_real(remedy->latency_s * 1e3), "time_ratio",
                                    gcost_json_real(remedy->time_ratio), "gpus",
                                    (json_int_t)remedy->gpus));
    }
    return list;
}

static json_t *training_json(const void *data, gcost_json_detail detail)
{
    const gcost_training_answer *answer = data;
    json_t *object = gcost_prediction_json(&answer->comparison, detail);
    const json_t *predictions = json_object_get(object, "predictions");
    for (size_t i = 0; i < json_array_size(predictions); i++) {
        if (json_object_set_new(json_array_get(predictions, i), "settings_that_fit",
                                remedies_json(&answer->advice[i])) != 0) {
            json_decref(object);
            return NULL;
        }
    }
    return object;
}

static void add_remedies(gcost_page *page, const gcost_request *request,
                         const gcost_forecast *forecast, const gcost_step_advice *advice)
{
    static const gcost_column columns[] = {
        {"with"}, {"memory", NULL, true}, {"step", NULL, true}, {"time for a sample", NULL, true}};
    gcost_arena *arena = page->arena;
    const char *name = gcost_typical_call_title(arena, request, forecast);
    gcost_table *table = gcost_page_table_of(page, gcost_arena_printf(arena, "%s would fit", name),
                                             columns, GCOST_COUNT_OF(columns));
    for (size_t i = 0; i < advice->remedies.count; i++) {
        const gcost_step_remedy *remedy = &advice->remedies.at[i];
        const gcost_cell cells[] = {gcost_text_cell(remedy->flags),
                                    gcost_bytes_cell(arena, gcost_whole(remedy->memory_bytes)),
                                    gcost_time_cell(arena, remedy->latency_s),
                                    isnan(remedy->time_ratio)
                                        ? gcost_unknown_cell()
                                        : gcost_text_cell(gcost_arena_printf(
                                              arena, "%+.0f%%", 100 * (remedy->time_ratio - 1)))};
        gcost_table_cells(page, table, cells, GCOST_COUNT_OF(cells));
    }
}

static void add_hopeless(gcost_page *page, const gcost_training_answer *answer)
{
    static const gcost_column column = {"No setting that was tried makes it fit"};
    const gcost_comparison *comparison = &answer->comparison;
    gcost_table *table = NULL;
    for (size_t i = 0; i < comparison->forecasts.count; i++) {
        if (!answer->advice[i].sought || answer->advice[i].remedies.count)
            continue;
        table = table ? table : gcost_page_table_of(page, NULL, &column, 1);
        gcost_table_cell(
            page, table,
            gcost_text_cell(gcost_typical_call_title(page->arena, &comparison->asked.request,
                                                     &comparison->forecasts.at[i])));
    }
}

/* The table has each forecast's total. One forecast has room for its kinds. */
static void add_memory_kinds(gcost_page *page, const gcost_forecast *forecast,
                             const gcost_summary *summary)
{
    gcost_arena *arena = page->arena;
    const gcost_node *peak = summary->step->at;
    const char *text = "";
    for (gcost_memory_kind kind = 0; kind < GCOST_MEMORY_KIND_COUNT; kind++)
        if (forecast->memory.bytes[kind] > 0)
            text = gcost_arena_printf(
                arena, "%s%s%s %s", text, *text ? ", " : "", gcost_memory_kind_names[kind],
                gcost_bytes_cell(arena, gcost_whole(forecast->memory.bytes[kind])).text);
    gcost_page_fact(page, "Memory", gcost_text_cell(text), NULL);
    gcost_page_fact(page, "Peak",
                    gcost_text_cell(gcost_arena_printf(arena, "at %s (%s)",
                                                       gcost_brief_name(arena, peak->call->name),
                                                       gcost_phase_names[gcost_phase_of(peak)])),
                    NULL);
}

/* For the verdict where nothing fits: the closest of the forecasts that some settings would make
 * fit, with the first of those. NULL if there is none. */
static const gcost_forecast *closest_remedied(gcost_arena *arena,
                                              const gcost_training_answer *answer)
{
    const gcost_comparison *comparison = &answer->comparison;
    gcost_forecasts remedied = {0};
    for (size_t i = 0; i < comparison->forecasts.count; i++) {
        gcost_forecast forecast = comparison->forecasts.at[i];
        if (!answer->advice[i].remedies.count)
            continue;
        forecast.would_fit =
            gcost_arena_printf(arena, "it would fit with %s", answer->advice[i].remedies.at->flags);
        (void)gcost_push(arena, &remedied, forecast);
    }
    return gcost_pick(&remedied, &comparison->asked.limits, true).too_large;
}

static void training_page(const void *data, gcost_page *page)
{
    const gcost_training_answer *answer = data;
    const gcost_comparison *comparison = &answer->comparison;
    const gcost_forecasts *forecasts = &comparison->forecasts;
    const gcost_forecast *remedied = closest_remedied(page->arena, answer);
    gcost_comparison advised = *comparison;
    if (advised.picks.too_large && remedied)
        advised.picks.too_large = remedied;
    gcost_prediction_kind.page(&advised, page);
    page->title = gcost_arena_printf(page->arena, "%s: predicted training step",
                                     comparison->summary->graph->model->name);
    gcost_page_step_settings(page, comparison->summary);
    if (forecasts->count == 1 && forecasts->at->estimate && forecasts->at->memory.known)
        add_memory_kinds(page, forecasts->at, forecasts->at->estimate->summary);
    for (size_t i = 0; i < forecasts->count; i++)
        if (answer->advice[i].remedies.count)
            add_remedies(page, &comparison->asked.request, &forecasts->at[i], &answer->advice[i]);
    add_hopeless(page, answer);
}

const gcost_result_kind gcost_training_kind = {"predict", training_json, training_page};
