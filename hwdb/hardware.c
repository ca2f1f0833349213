/* The names that files and flags use, and what a device can run. */
#include "hwdb/hwdb.h"
#include "hwdb/types.h"

#include <math.h>
#include <string.h>
#include <strings.h>

const char *const gcost_device_kind_names[] = {"gpu", "cpu", NULL};
const char *const gcost_link_kind_names[] = {"none", "pcie", "nvlink", "infinity-fabric", NULL};
const char *const gcost_model_sort_names[] = {
    "convolutional",          "dense",          "decoding",           "recurrent",
    "convolutional-training", "dense-training", "recurrent-training", NULL};
const char *const gcost_evidence_names[] = {"calibrated", "extrapolated", "transferred",
                                            "uncalibrated", NULL};

int gcost_latency_model_of(const gcost_target *target)
{
    const gcost_calibration *own = target->tiers[GCOST_TIER_PAIR];
    return own && own->model > 0 ? (int)own->model : GCOST_LATENCY_MODEL;
}

gcost_rules gcost_rules_of(const gcost_target *target)
{
    static const gcost_rule added_in_third[] = {GCOST_FUSES_FIXED_MASKS, GCOST_UNFOLDS_WHOLE_IMAGE,
                                                GCOST_SPLITS_EVENLY,     GCOST_TRANSPOSES_SERIALLY,
                                                GCOST_SIZES_ON_HOST,     GCOST_MAKES_BARE_CALLS};
    const gcost_provider *provider = &target->runtime->on[target->device->kind];
    const int model = gcost_latency_model_of(target);
    if (model == GCOST_FIRST_LATENCY_MODEL)
        return provider->first_rules;
    gcost_rules rules =
        strcmp(target->device->architecture, "arm") == 0 ? provider->arm_rules : provider->rules;
    for (size_t i = 0; model < GCOST_THIRD_LATENCY_MODEL && i < GCOST_COUNT_OF(added_in_third); i++)
        rules.bits &= ~gcost_with_rule((gcost_rules){0}, added_in_third[i]).bits;
    return rules;
}

gcost_link gcost_link_of(gcost_machine machine)
{
    const gcost_instance *instance = machine.instance;
    gcost_link link = instance && instance->link.kind ? instance->link : machine.device->link;
    if (machine.device->kind != GCOST_GPU || !link.kind)
        return (gcost_link){.most_gpus = 1};
    if (instance)
        link.most_gpus = fmin(link.most_gpus, instance->gpus);
    return link;
}

double gcost_instance_usd_per_hour(const gcost_instance *instance, bool spot)
{
    return !instance ? 0 : spot ? instance->spot_usd_per_hour : instance->usd_per_hour;
}

bool gcost_figures_agree(double a, double b)
{
    return fabs(a - b) <= 0.01 * fmax(a, b);
}

bool gcost_devices_run_alike(const gcost_device *a, const gcost_device *b)
{
    for (int math = 0; math < GCOST_MATH_COUNT; math++)
        if (!gcost_figures_agree(a->peak[math], b->peak[math]))
            return false;
    return a->kind == b->kind && strcmp(a->architecture, b->architecture) == 0 &&
           a->units == b->units && a->inline_ecc == b->inline_ecc &&
           a->integrated == b->integrated && a->signed_int8 == b->signed_int8 &&
           a->efficiency_cores == b->efficiency_cores &&
           gcost_figures_agree(a->efficiency_speed, b->efficiency_speed) &&
           gcost_figures_agree(a->boost_clock_hz, b->boost_clock_hz) &&
           gcost_figures_agree(a->clock_hz, b->clock_hz) &&
           gcost_figures_agree(a->bandwidth_bytes_s, b->bandwidth_bytes_s) &&
           gcost_figures_agree(a->cache_bytes, b->cache_bytes) &&
           gcost_figures_agree(a->power_w, b->power_w) &&
           gcost_figures_agree(a->process_nm, b->process_nm) &&
           gcost_figures_agree(a->host_clock_hz, b->host_clock_hz);
}

bool gcost_providers_run_alike(const gcost_provider *a, const gcost_provider *b)
{
    return a->rules.bits == b->rules.bits && a->arm_rules.bits == b->arm_rules.bits &&
           gcost_figures_agree(a->call_s, b->call_s) &&
           gcost_figures_agree(a->request_s, b->request_s);
}

/* A CPU without a faster peak for int8 still runs it, at its float32 rate. */
static bool has_arithmetic(const gcost_device *device, gcost_math math)
{
    return math == GCOST_MATH_FP32 || device->peak[math] > 0 ||
           (math == GCOST_MATH_FP16 && device->peak[GCOST_MATH_FP16_ACC16] > 0) ||
           (math == GCOST_MATH_INT8 && device->kind == GCOST_CPU);
}

/* A device that names no vendor is taken to be one of theirs. */
static gcost_status check_vendor(const gcost_runtime *runtime, const gcost_device *device,
                                 gcost_error *err)
{
    const char *only = runtime->vendor;
    const gcost_strings vendors =
        *only ? (gcost_strings){&only, 1} : runtime->on[device->kind].vendors;
    bool runs = !vendors.count || !*device->vendor;
    for (size_t i = 0; i < vendors.count; i++)
        runs |= strcasecmp(vendors.at[i], device->vendor) == 0;
    if (runs)
        return GCOST_OK;
    gcost_error_set(err, "%s runs only on devices from ", runtime->id);
    for (size_t i = 0; i < vendors.count; i++)
        gcost_error_append(err, "%s%s", i ? " or " : "", vendors.at[i]);
    return GCOST_UNSUPPORTED;
}

gcost_status gcost_target_reason(const gcost_target *target, gcost_error *err)
{
    const gcost_device *device = target->device;
    const gcost_runtime *runtime = target->runtime;
    const uint64_t precisions = runtime->on[device->kind].precisions;
    const char *kind = device->kind == GCOST_GPU ? "GPU" : "CPU";
    const char *precision = gcost_precision_names[target->precision];
    if (!precisions)
        return gcost_fail(err, GCOST_UNSUPPORTED, "%s does not run on a %s", runtime->id, kind);
    GCOST_TRY(check_vendor(runtime, device, err));
    if (gcost_strings_hold(&runtime->on[device->kind].engine.not_on, device->architecture))
        return gcost_fail(err, GCOST_UNSUPPORTED, "%s does not support the %s architecture",
                          runtime->id, device->architecture);
    if (target->precision != GCOST_AS_STORED && !(precisions & 1U << target->precision))
        return gcost_fail(err, GCOST_UNSUPPORTED, "%s has no %s on a %s", runtime->id, precision,
                          kind);
    if (target->kv_precision != GCOST_AS_STORED &&
        !(runtime->on[device->kind].engine.kv_precisions >> target->kv_precision & 1))
        return gcost_fail(err, GCOST_UNSUPPORTED, "%s has no KV cache in %s", runtime->id,
                          gcost_precision_names[target->kv_precision]);
    if (!has_arithmetic(device, gcost_types_of(target, GCOST_NO_DTYPE).math))
        return gcost_fail(err, GCOST_UNSUPPORTED, "the device has no %s arithmetic", precision);
    return GCOST_OK;
}

gcost_status gcost_target_check(const gcost_target *target, gcost_error *err)
{
    const gcost_status status = gcost_target_reason(target, err);
    if (status != GCOST_OK)
        gcost_error_prefix(err, "%s: ", target->device->id);
    return status;
}
