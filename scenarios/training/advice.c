#include "scenarios/training/advice.h"

#include "hwdb/hwdb.h"
#include "hwdb/setup.h"
#include "scenarios/forecaster.h"
#include "scenarios/training/scenario.h"
#include "scenarios/training/settings.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    MOST_BATCH = 1 << 20,
    MOST_GROWTH = 32,
    MOST_SEARCHED = 500, /* forecasts; each takes a few graphs, and its remedies a few dozen */
    MOST_ADVISED = 8,
    MOST_ADVISED_UNASKED = 3, /* of the default comparison */
    GPUS_IN_A_HOST = 8,
    MOST_GPUS = 1024,
    USUAL_RANK = 16
};

/* A step as it is asked for, or with other settings. */
typedef struct {
    gcost_bindings bindings;
    gcost_training training;
    gcost_target target;
    const char *flags; /* that make the difference, each after a space */
} variant;

typedef struct {
    const gcost_model *model;
    gcost_request request;
    gcost_arena *arena;
} adviser;

/* False if the model cannot run so. Running out of memory shows in the arena. */
static bool forecast_of(const adviser *with, variant of, gcost_forecast *forecast)
{
    gcost_arena scratch = {0};
    gcost_notes notes = {&scratch};
    gcost_refusals refusals = {0};
    gcost_error ignored = {0};
    const gcost_forecaster forecaster = {.model = with->model,
                                         .request = with->request,
                                         .targets = {&of.target, 1},
                                         .arena = &scratch,
                                         .notes = &notes,
                                         .refusals = &refusals};
    of.training.types =
        gcost_training_types_of(of.target.precision, of.target.device->kind == GCOST_GPU);
    of.training.gpus = of.target.gpus ? of.target.gpus : 1;
    of.bindings.training = &of.training;
    const gcost_status status =
        gcost_forecast_at(&forecaster, &of.bindings, false, forecast, &ignored);
    gcost_arena_free(&scratch);
    with->arena->failed |= status == GCOST_NO_MEMORY;
    return status == GCOST_OK && !forecast->refused;
}

static bool fits(const gcost_forecast *forecast)
{
    return gcost_forecast_fits(forecast) == GCOST_FITS;
}

typedef struct {
    double batch, bytes;
} point;

/* Memory is nearly linear in the batch, so this follows the line through the last two points. Every
 * third try bisects, in case it is not. 0 if no batch fits, and NaN if the model takes no other. */
static double largest_batch(const adviser *with, variant of, const gcost_forecast *known)
{
    point last = {(double)known->batch, gcost_memory_total(&known->memory)}, before = {0};
    double low = fits(known) ? last.batch : 0, high = fits(known) ? MOST_BATCH + 1 : last.batch;
    for (int tries = 1; high > low + 1; tries++) {
        const double slope = (last.bytes - before.bytes) / (last.batch - before.batch);
        double guess = floor(last.batch + (known->available_bytes - last.bytes) / slope);
        if (!(slope > 0) || (tries > 3 && tries % 3 == 0 && high <= MOST_BATCH))
            guess = high > MOST_BATCH ? 2 * low : floor((low + high) / 2);
        guess =
            fmin(guess, MOST_GROWTH * fmax(low, last.batch)); /* the weights may hide the slope */
        of.bindings.batch = (int64_t)fmin(fmax(guess, low + 1), high - 1);
        gcost_forecast tried;
        if (!forecast_of(with, of, &tried))
            return NAN;
        before = last;
        last = (point){(double)of.bindings.batch, gcost_memory_total(&tried.memory)};
        if (fits(&tried))
            low = last.batch;
        else
            high = last.batch;
    }
    return low;
}

/* Each changes a variant, or returns false if it has nothing to change. */
typedef bool setting(const adviser *with, variant *of);

static bool add_flag(const adviser *with, variant *of, const char *flag, const char *value)
{
    of->flags = gcost_arena_printf(with->arena, "%s --%s%s%s", of->flags, flag, value ? " " : "",
                                   value ? value : "");
    return true;
}

static bool add_count(const adviser *with, variant *of, const char *flag, int64_t count)
{
    return add_flag(with, of, flag, gcost_arena_printf(with->arena, "%" PRId64, count));
}

static bool convert(const adviser *with, variant *of, gcost_precision precision)
{
    gcost_target target = of->target;
    target.precision = precision;
    gcost_choose_calibration(&target);
    if (precision == of->target.precision || gcost_target_reason(&target, NULL) != GCOST_OK)
        return false;
    of->target = target;
    return add_flag(with, of, "precision", gcost_precision_names[precision]);
}

static bool keep_all(const adviser *with, variant *of)
{
    (void)with;
    (void)of;
    return true;
}

static bool mix_precision(const adviser *with, variant *of)
{
    const gcost_precision_types *types = &gcost_precisions[of->target.precision];
    return of->target.device->kind == GCOST_GPU && types->activations == GCOST_FLOAT32 &&
           (convert(with, of, GCOST_AMP_BF16) || convert(with, of, GCOST_AMP_FP16));
}

static bool shrink_optimizer(const adviser *with, variant *of)
{
    of->training.optimizer = gcost_8_bit_optimizer(of->training.optimizer);
    return of->training.optimizer >= 0 &&
           add_flag(with, of, "optimizer", gcost_optimizer_names[of->training.optimizer]);
}

/* It suits a model that is trained whole, in half precision where the device has it. */
static bool adapt(const adviser *with, variant *of, bool halves)
{
    if (of->training.lora_rank || of->training.trainable.count)
        return false;
    of->training.lora_rank = USUAL_RANK;
    add_count(with, of, "lora", USUAL_RANK);
    const gcost_precision_types *types = &gcost_precisions[of->target.precision];
    if (halves && of->target.device->kind == GCOST_GPU &&
        (types->autocast || types->activations == GCOST_FLOAT32))
        (void)(convert(with, of, GCOST_BF16) || convert(with, of, GCOST_FP16));
    return true;
}

static bool use_lora(const adviser *with, variant *of)
{
    return adapt(with, of, true);
}

static bool use_4_bits(const adviser *with, variant *of)
{
    return (of->training.lora_rank || adapt(with, of, false)) &&
           !gcost_precisions[of->target.precision].weights &&
           convert(with, of, GCOST_PRECISION_INT4);
}

static bool recompute(const adviser *with, variant *of)
{
    const bool changes = !of->training.recompute;
    of->training.recompute = true;
    return changes && add_flag(with, of, "recompute", NULL);
}

/* The same samples to an update, in the fewest batches that fit. */
static bool accumulate(const adviser *with, variant *of)
{
    const int64_t batch = of->bindings.batch, passes = of->training.accumulation;
    gcost_forecast smallest;
    of->training.accumulation = passes * batch;
    of->bindings.batch = 1;
    if (batch < 2 || !forecast_of(with, *of, &smallest) || !fits(&smallest))
        return false;
    const double largest = fmin(largest_batch(with, *of, &smallest), (double)batch - 1);
    int64_t parts = (int64_t)ceil((double)batch / largest);
    while (batch % parts)
        parts++;
    of->bindings.batch = batch / parts;
    of->training.accumulation = passes * parts;
    return add_count(with, of, "batch", of->bindings.batch) &&
           add_count(with, of, "accumulate", of->training.accumulation);
}

/* The fewest GPUs that hold it, with the same batch on each. */
static bool shard(const adviser *with, variant *of)
{
    const bool was_sharded = of->training.shard;
    const int64_t given = of->target.gpus ? of->target.gpus : 1;
    gcost_forecast tried;
    of->training.shard = true;
    of->target.gpus = MOST_GPUS;
    if (of->target.device->kind != GCOST_GPU || of->target.device->integrated ||
        !forecast_of(with, *of, &tried) || !fits(&tried))
        return false;
    for (int64_t gpus = was_sharded || given == 1 ? 2 * given : given; gpus <= MOST_GPUS;
         gpus *= 2) {
        of->target.gpus = (int)gpus;
        if (forecast_of(with, *of, &tried) && fits(&tried))
            return (gpus == given || add_count(with, of, "gpus", gpus)) &&
                   (was_sharded || add_flag(with, of, "shard", NULL));
    }
    return false;
}

/* Sharding frees only the model's state. If that takes under half of one GPU, it is no reason to
 * span hosts. */
static bool is_extravagant(const gcost_forecast *asked, const gcost_forecast *found)
{
    const double state = gcost_memory_total(&asked->memory) -
                         asked->memory.bytes[GCOST_MEMORY_ACTIVATIONS] -
                         asked->memory.bytes[GCOST_MEMORY_RUNTIME];
    return found->target.gpus > fmax(GPUS_IN_A_HOST, asked->target.gpus) &&
           state < asked->available_bytes / 2;
}

enum { RECOMPUTING = 1, ACCUMULATING = 2, MEASURE_SETS = 4 };

static bool try_remedy(const adviser *with, variant of, setting *first, setting *last,
                       unsigned measures, const gcost_forecast *asked, gcost_step_advice *advice)
{
    gcost_forecast found;
    if (!first(with, &of) || (measures & RECOMPUTING && !recompute(with, &of)))
        return false;
    if (measures & ACCUMULATING && last != keep_all) { /* the GPUs are sought for the least batch */
        if (of.bindings.batch < 2)
            return false;
        of.training.accumulation *= of.bindings.batch;
        of.bindings.batch = 1;
        add_count(with, &of, "batch", 1);
        add_count(with, &of, "accumulate", of.training.accumulation);
    } else if (measures & ACCUMULATING && !accumulate(with, &of)) {
        return false;
    }
    if (!last(with, &of) || !*of.flags || !forecast_of(with, of, &found) || !fits(&found) ||
        is_extravagant(asked, &found))
        return false;
    (void)gcost_push(with->arena, &advice->remedies,
                     (gcost_step_remedy){of.flags + 1, gcost_memory_total(&found.memory),
                                         gcost_forecast_latency_s(&found),
                                         gcost_forecast_samples_per_s(asked) /
                                             gcost_forecast_samples_per_s(&found),
                                         of.target.gpus ? of.target.gpus : 1});
    return true;
}

/* Recomputing and accumulating leave the result of training as it is. Each other setting is listed
 * with the least of those two that makes it fit, unless that would do without it. */
static void find_remedies(const adviser *with, variant of, const gcost_forecast *asked,
                          gcost_step_advice *advice)
{
    static setting *const settings[][2] = {{mix_precision, keep_all},
                                           {shrink_optimizer, keep_all},
                                           {use_lora, keep_all},
                                           {use_4_bits, keep_all},
                                           {keep_all, shard}};
    bool enough[MEASURE_SETS] = {0};
    advice->sought = true;
    for (unsigned set = 1; set < MEASURE_SETS; set++)
        enough[set] = (set == (RECOMPUTING | ACCUMULATING) && (enough[1] || enough[2])) ||
                      try_remedy(with, of, keep_all, keep_all, set, asked, advice);
    for (size_t i = 0; i < GCOST_COUNT_OF(settings); i++)
        for (unsigned set = 0; set < MEASURE_SETS; set++)
            if (!enough[set] &&
                try_remedy(with, of, settings[i][0], settings[i][1], set, asked, advice))
                break;
}

static variant variant_of(const gcost_question *asked, const gcost_forecast *forecast)
{
    variant of = {asked->sweep.at[0], *asked->sweep.at[0].training, forecast->target, ""};
    of.bindings.dims.at = (gcost_named_size *)forecast->dims;
    of.bindings.dims.count = of.bindings.dims.capacity = forecast->dim_count;
    of.bindings.batch = forecast->batch;
    if (!gcost_precisions[forecast->precision].weights)
        of.target.precision = forecast->precision;
    return of;
}

static bool differ_only_in_batch(const gcost_forecast *a, const gcost_forecast *b)
{
    bool same = a->target.device == b->target.device && a->target.instance == b->target.instance &&
                a->target.runtime == b->target.runtime && a->precision == b->precision &&
                a->target.gpus == b->target.gpus;
    for (size_t i = 0; i < a->dim_count; i++)
        same &= a->dims[i].size == b->dims[i].size;
    return same;
}

gcost_status gcost_advise_training(const gcost_model *model, gcost_training_answer *answer,
                                   gcost_notes *notes, gcost_error *err)
{
    gcost_comparison *comparison = &answer->comparison;
    GCOST_TRY(gcost_compare(model, comparison, notes, err));
    const adviser with = {model, comparison->asked.request, notes->arena};
    answer->advice = gcost_new_array(notes->arena, gcost_step_advice, comparison->forecasts.count);
    const int most_advised = comparison->asked.common ? MOST_ADVISED_UNASKED : MOST_ADVISED;
    int searched = 0, advised = 0;
    for (size_t i = 0; i < comparison->forecasts.count && !notes->arena->failed; i++) {
        gcost_forecast *forecast = &comparison->forecasts.at[i];
        const variant of = variant_of(&comparison->asked, forecast);
        double *largest = &forecast->figures[GCOST_STEP_LARGEST_BATCH];
        if (!forecast->memory.known || forecast->available_bytes <= 0)
            continue;
        if (i && differ_only_in_batch(forecast, forecast - 1))
            *largest = forecast[-1].figures[GCOST_STEP_LARGEST_BATCH];
        else if (searched++ < MOST_SEARCHED)
            *largest = largest_batch(&with, of, forecast);
        if (forecast->overflows && advised++ < most_advised)
            find_remedies(&with, of, forecast, &answer->advice[i]);
    }
    if (searched > MOST_SEARCHED)
        gcost_add_note(notes, "The largest batch is sought for the first %d rows.", MOST_SEARCHED);
    if (advised > most_advised)
        gcost_add_note(notes,
                       "Settings that would fit are listed only for the first %d rows that do not "
                       "fit. For another, name it with --on.",
                       most_advised);
    return gcost_arena_status(notes->arena, err);
}
