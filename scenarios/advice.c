#include "scenarios/advice.h"

#include "hwdb/setup.h"
#include "ir/tensor_text.h"
#include "scenarios/forecaster.h"
#include "scenarios/serving/service.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

const char *const gcost_change_kind_names[] = {
    "precision", "quantization", "runtime", "layout", "batch", "fallback", "kv_precision", "gpus"};

/* Smaller gains are lost in the predictions' error. */
static const double least_speedup = 1.05;

/* A later change of one kind replaces an earlier, more usual one only if it is this much better. */
static const double least_lead = 1.02;

/* Below four bits for a weight, a language model loses too much to be advised. */
static const double least_value_bytes = 0.5;

enum { BATCH_FACTOR = 8, MOST_NODES = 100000 /* over all points of the sweep */ };

/* Exactly one of these is set. */
typedef struct {
    gcost_precision precision, kv_precision;
    const gcost_runtime *runtime;
    bool channels_last, doubles_gpus;
    int64_t batch;
} change;

/* The forecasts at one size, which share a resolved graph for each change. */
typedef struct {
    const gcost_model *model;
    gcost_hwdb *db;
    const gcost_comparison *comparison;
    gcost_advice *advice; /* for each of the comparison's forecasts */
    gcost_bindings bindings;
    GCOST_LIST(size_t) members;
} adviser;

static gcost_change_kind kind_of(change made, const gcost_forecast *before)
{
    if (!made.precision)
        return made.runtime        ? GCOST_CHANGE_RUNTIME
               : made.batch        ? GCOST_CHANGE_BATCH
               : made.kv_precision ? GCOST_CHANGE_CACHE
               : made.doubles_gpus ? GCOST_CHANGE_GPUS
                                   : GCOST_CHANGE_LAYOUT;
    return gcost_precisions[made.precision].weights ? GCOST_CHANGE_QUANTIZATION
           : before->estimate->plan->falls_back     ? GCOST_CHANGE_FALLBACK
                                                    : GCOST_CHANGE_PRECISION;
}

/* An engine takes the place only of another. Any other runtime with no convolutions is a build for
 * certain models, and no general choice. */
static bool may_replace(const gcost_runtime *runtime, const gcost_target *old, bool generates)
{
    const gcost_provider *provider = &runtime->on[old->device->kind];
    if (generates)
        return gcost_is_engine(&provider->engine) && gcost_is_engine(gcost_engine_of(old));
    return !gcost_is_engine(&provider->engine) && provider->conv_precisions;
}

static bool is_too_narrow(gcost_precision precision)
{
    const gcost_block_format *format = gcost_precisions[precision].weights;
    return format && gcost_bytes_per_value(format) < least_value_bytes;
}

/* False if the change is none, or is not open to this target. */
static bool change_target(const adviser *all, change made, const gcost_forecast *before,
                          gcost_target *target)
{
    const gcost_target *old = &before->target;
    const bool generates = all->comparison->asked.request.scenario->generates;
    *target = *old;
    if (made.runtime) {
        gcost_target fresh;
        if (made.runtime == old->runtime || !may_replace(made.runtime, old, generates) ||
            gcost_hwdb_target(all->db, (gcost_machine){old->device, old->instance},
                              made.runtime->id, &fresh, NULL) != GCOST_OK)
            return false;
        target->runtime = fresh.runtime;
        target->borrowed = fresh.borrowed;
        memcpy(target->tiers, fresh.tiers, sizeof fresh.tiers);
    }
    const bool trains = before->memory.bytes[GCOST_MEMORY_GRADIENTS] > 0;
    if (made.precision && (made.precision == before->precision ||
                           (trains && gcost_precisions[made.precision].weights)))
        return false;
    target->precision = made.precision ? made.precision : old->precision;
    if (generates && is_too_narrow(made.precision))
        return false;
    target->kv_precision = made.kv_precision ? made.kv_precision : old->kv_precision;
    target->gpus *= made.doubles_gpus ? 2 : 1;
    target->channels_last |= made.channels_last;
    gcost_choose_calibration(target);
    return !(made.channels_last && old->channels_last) &&
           gcost_target_reason(target, NULL) == GCOST_OK;
}

static const char *batch_flag(const adviser *all, int64_t batch)
{
    const gcost_request *request = &all->comparison->asked.request;
    const bool loops = request->scenario->generates &&
                       ((const gcost_load *)request->settings)->kind != GCOST_STATIC_BATCH;
    return gcost_arena_printf(all->db->arena, "--%s %" PRId64, loops ? "concurrency" : "batch",
                              batch);
}

static const char *flag_of(const adviser *all, change made, const gcost_forecast *after)
{
    gcost_arena *arena = all->db->arena;
    if (made.kv_precision)
        return gcost_arena_printf(arena, "--kv-precision %s",
                                  gcost_precision_names[made.kv_precision]);
    if (made.doubles_gpus)
        return gcost_arena_printf(arena, "--gpus %d", after->target.gpus);
    if (made.precision)
        return gcost_arena_printf(arena, "--precision %s", gcost_precision_names[made.precision]);
    return made.runtime ? gcost_arena_printf(arena, "--runtime %s", made.runtime->id)
           : made.batch ? batch_flag(all, made.batch)
                        : "--channels-last";
}

/* The GPUs and the batch stay as they were chosen, which the change's own flag would not ensure. */
static const char *flags_of(const adviser *all, change made, const gcost_forecast *after)
{
    gcost_arena *arena = all->db->arena;
    const gcost_question *asked = &all->comparison->asked;
    const char *flags = flag_of(all, made, after);
    if (!asked->targets.at->gpus && after->target.gpus > 1 && !made.doubles_gpus && !made.batch)
        flags = gcost_arena_printf(arena, "%s --gpus %d", flags, after->target.gpus);
    if (asked->limited && !asked->sweep.at->batch)
        flags = gcost_arena_printf(arena, "%s %s", flags, batch_flag(all, after->batch));
    return flags;
}

static const char *fallback_remark(gcost_arena *arena, const gcost_plan *plan)
{
    const gcost_kernel *largest = NULL;
    size_t count = 0;
    for (size_t i = 0; i < plan->kernels.count; i++) {
        const gcost_kernel *kernel = &plan->kernels.at[i];
        if (!kernel->on_host || !kernel->nodes.count)
            continue;
        if (!count++ || kernel->macs > largest->macs)
            largest = kernel;
    }
    if (!count)
        return NULL;
    const gcost_call *call = largest->nodes.at[0]->call;
    return gcost_arena_printf(
        arena, "%s (%s)%s now run%s on the host", gcost_brief_name(arena, call->name),
        call->op->label, count > 1 ? gcost_arena_printf(arena, " and %zu more", count - 1) : "",
        count > 1 ? "" : "s");
}

static void weigh(const adviser *all, change made, size_t index, const gcost_forecast *after)
{
    gcost_arena *arena = all->db->arena;
    const gcost_forecast *before = &all->comparison->forecasts.at[index];
    const gcost_change_kind kind = kind_of(made, before);
    const double speedup =
        gcost_forecast_samples_per_s(after) / gcost_forecast_samples_per_s(before);
    gcost_suggested_change *best = &all->advice[index].at[kind];
    if (after->overflows || (made.batch && after->queues) ||
        !(speedup >= least_speedup && speedup > best->speedup * least_lead))
        return;
    const char *remark =
        kind == GCOST_CHANGE_FALLBACK ? fallback_remark(arena, before->estimate->plan)
        : kind == GCOST_CHANGE_QUANTIZATION || kind == GCOST_CHANGE_CACHE ? "check its accuracy"
        : kind == GCOST_CHANGE_GPUS ? "twice the GPUs to pay for"
        : kind == GCOST_CHANGE_BATCH && all->comparison->asked.request.scenario->generates
            ? "each token takes longer"
        : kind == GCOST_CHANGE_BATCH ? "a call takes longer"
                                     : NULL;
    *best =
        (gcost_suggested_change){kind,    flags_of(all, made, after), remark, after->time.latency_s,
                                 speedup, after->time.evidence};
}

static gcost_status try_change_in(const adviser *all, change made, gcost_arena *scratch)
{
    const size_t count = all->members.count;
    size_t *changed = gcost_new_array(scratch, size_t, count);
    gcost_forecast *after = gcost_new_array(scratch, gcost_forecast, count);
    gcost_forecaster forecaster = {.model = all->model,
                                   .request = all->comparison->asked.request,
                                   .targets = {gcost_new_array(scratch, gcost_target, count)},
                                   .arena = scratch,
                                   .notes = &(gcost_notes){scratch},
                                   .refusals = &(gcost_refusals){0}};
    gcost_targets *targets = &forecaster.targets;
    GCOST_TRY(gcost_arena_status(scratch, NULL));
    for (size_t i = 0; i < count; i++)
        if (change_target(all, made, &all->comparison->forecasts.at[all->members.at[i]],
                          &targets->at[targets->count]))
            changed[targets->count++] = all->members.at[i];
    gcost_bindings bindings = all->bindings;
    bindings.batch = made.batch ? made.batch : bindings.batch;
    if (targets->count)
        GCOST_TRY(gcost_forecast_at(&forecaster, &bindings, false, after, NULL));
    for (size_t i = 0; i < targets->count; i++)
        weigh(all, made, changed[i], &after[i]);
    return GCOST_OK;
}

/* A change that the model cannot take is no advice, and no error. */
static gcost_status try_change(const adviser *all, change made, gcost_error *err)
{
    gcost_arena scratch = {0};
    const gcost_status status = try_change_in(all, made, &scratch);
    gcost_arena_free(&scratch);
    return status == GCOST_NO_MEMORY ? gcost_out_of_memory(err) : GCOST_OK;
}

static bool convolves(const gcost_plan *plan)
{
    for (size_t i = 0; i < plan->kernels.count; i++)
        if (gcost_convolves(plan->kernels.at[i].kind))
            return true;
    return false;
}

/* Another scenario may be tied to its runtime, and --max-latency has chosen the batch. */
static gcost_status try_changes(const adviser *all, const gcost_forecast *first, gcost_error *err)
{
    const gcost_question *asked = &all->comparison->asked;
    for (int i = GCOST_AS_STORED + 1; gcost_precision_choices[i]; i++)
        GCOST_TRY(try_change(all, (change){.precision = (gcost_precision)i}, err));
    const bool generates = asked->request.scenario->generates;
    static const gcost_precision caches[] = {GCOST_FP8, GCOST_Q8_0};
    for (size_t i = 0; generates && i < GCOST_COUNT_OF(caches); i++)
        GCOST_TRY(try_change(all, (change){.kv_precision = caches[i]}, err));
    if (generates)
        GCOST_TRY(try_change(all, (change){.doubles_gpus = true}, err));
    for (size_t i = 0;
         (generates || asked->request.scenario == &gcost_one_call) && i < all->db->runtimes.count;
         i++)
        GCOST_TRY(try_change(all, (change){.runtime = all->db->runtimes.at[i]}, err));
    if (convolves(first->estimate->plan))
        GCOST_TRY(try_change(all, (change){.channels_last = true}, err));
    if (!asked->limited && all->bindings.batch != GCOST_LARGEST_BATCH &&
        first->batch <= INT64_MAX / BATCH_FACTOR)
        GCOST_TRY(try_change(all, (change){.batch = first->batch * BATCH_FACTOR}, err));
    return GCOST_OK;
}

static bool same_size(const gcost_forecast *a, const gcost_forecast *b)
{
    return a->dims == b->dims && a->batch == b->batch;
}

static gcost_bindings bindings_of(const gcost_question *asked, const gcost_forecast *forecast)
{
    gcost_bindings bindings = asked->sweep.at[0];
    for (size_t i = 0; i < asked->sweep.count; i++)
        if (asked->sweep.at[i].dims.at == forecast->dims)
            bindings = asked->sweep.at[i];
    /* A lone `--concurrency max` stays as many as fit, whatever is changed. */
    if (asked->limited || asked->batches > 1 || bindings.batch > 0)
        bindings.batch = forecast->batch;
    return bindings;
}

static bool is_first_of_its_size(const gcost_forecasts *forecasts, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (same_size(&forecasts->at[i], &forecasts->at[index]))
            return false;
    return true;
}

/* Until now each change stands at the index of its kind. Quantizing risks accuracy, so it must
 * also beat the best floats. */
static void put_in_order(gcost_advice *advice)
{
    gcost_suggested_change *quantized = &advice->at[GCOST_CHANGE_QUANTIZATION];
    if (quantized->speedup < least_speedup * fmax(advice->at[GCOST_CHANGE_PRECISION].speedup,
                                                  advice->at[GCOST_CHANGE_FALLBACK].speedup))
        quantized->flags = NULL;
    for (size_t kind = 0; kind < GCOST_CHANGE_KIND_COUNT; kind++) {
        const gcost_suggested_change each = advice->at[kind];
        if (!each.flags)
            continue;
        size_t at = advice->count++;
        for (; at > 0 && advice->at[at - 1].speedup < each.speedup; at--)
            advice->at[at] = advice->at[at - 1];
        advice->at[at] = each;
    }
}

gcost_status gcost_advise(const gcost_model *model, gcost_hwdb *db, gcost_comparison *comparison,
                          gcost_notes *notes, gcost_error *err)
{
    const gcost_forecasts *forecasts = &comparison->forecasts;
    size_t nodes = 0;
    for (size_t i = 0; i < forecasts->count; i++)
        if (is_first_of_its_size(forecasts, i))
            nodes += forecasts->at[i].estimate->summary->graph->nodes.count;
    if (nodes > MOST_NODES) {
        gcost_add_note(notes, "Changes that would help are tried only up to %d nodes in all.",
                       MOST_NODES);
        return GCOST_OK;
    }
    adviser all = {model, db, comparison,
                   gcost_new_array(db->arena, gcost_advice, forecasts->count)};
    GCOST_TRY(gcost_hwdb_load_all(db, err));
    for (size_t i = 0; i < forecasts->count; i++) {
        if (!is_first_of_its_size(forecasts, i))
            continue;
        all.bindings = bindings_of(&comparison->asked, &forecasts->at[i]);
        all.members.count = 0;
        for (size_t j = i; j < forecasts->count; j++)
            if (same_size(&forecasts->at[i], &forecasts->at[j]))
                (void)gcost_push(db->arena, &all.members, j);
        GCOST_TRY(gcost_arena_status(db->arena, err));
        GCOST_TRY(try_changes(&all, &forecasts->at[i], err));
    }
    GCOST_TRY(gcost_arena_status(db->arena, err));
    for (size_t i = 0; i < forecasts->count; i++)
        put_in_order(&all.advice[i]);
    comparison->advice = all.advice;
    return GCOST_OK;
}
