/* Reads the entries of a hardware file. docs/hardware.md describes the keys. */
#include "hwdb/schema.h"

#include "hwdb/figures.h"

#include <math.h>
#include <string.h>

/* A figure that an entry overrides no longer bears the mark that the old one had. */
static gcost_status read_marks(gcost_arena *arena, const gcost_yaml *entry, const char *key,
                               gcost_strings *marks, gcost_error *err)
{
    gcost_strings kept = {0};
    for (size_t i = 0; i < marks->count; i++)
        if (!gcost_yaml_get(entry, marks->at[i]) &&
            !gcost_yaml_get(gcost_yaml_get(entry, "peak"), marks->at[i]))
            (void)gcost_push(arena, &kept, marks->at[i]);
    *marks = kept;
    return gcost_yaml_strings(arena, gcost_yaml_get(entry, key), marks, err);
}

static gcost_status find_device(gcost_hwdb *db, const gcost_yaml *node, const gcost_device **device,
                                gcost_error *err)
{
    const char *id = NULL;
    GCOST_TRY(gcost_yaml_text(node, &id, err));
    const gcost_status status = id ? gcost_hwdb_device(db, id, device, err) : GCOST_OK;
    if (status != GCOST_OK)
        gcost_yaml_locate(node, err);
    return status;
}

/* What was usable of another size of memory no longer holds. */
static gcost_status read_usable_memory(const gcost_yaml *entry, double memory_bytes,
                                       double *usable_bytes, gcost_error *err)
{
    const gcost_yaml *node = gcost_yaml_get(entry, "usable_memory");
    if (gcost_yaml_get(entry, "memory"))
        *usable_bytes = 0;
    GCOST_TRY(gcost_read_figure(
        node, (gcost_yaml_figure){"", GCOST_QUANTITY_BYTES, usable_bytes, 1e4, 1e15}, err));
    if (node && memory_bytes > 0 && *usable_bytes > memory_bytes)
        return gcost_yaml_fail(node, err, "'%.60s' is more than its `memory`", node->text);
    return GCOST_OK;
}

/* A link is replaced whole, since another kind has another bandwidth. */
static gcost_status read_link(const gcost_yaml *entry, gcost_link *link, gcost_error *err)
{
    const gcost_yaml *node = gcost_yaml_get(entry, "link");
    if (!node)
        return GCOST_OK;
    GCOST_TRY(gcost_yaml_keys(node, GCOST_YAML_KEYS("kind", "bandwidth", "gpus"), err));
    *link = (gcost_link){0};
    const gcost_yaml_figure figures[] = {
        {"bandwidth", GCOST_QUANTITY_BANDWIDTH, &link->bandwidth_bytes_s, 1e6, 1e17},
        {"gpus", GCOST_QUANTITY_NUMBER, &link->most_gpus, 2, 1e4},
        {0}};
    GCOST_TRY(gcost_read_figures(node, figures, err));
    int kind = -1;
    GCOST_TRY(gcost_yaml_choice(gcost_yaml_get(node, "kind"), gcost_link_kind_names, &kind, err));
    if (kind < 0 || (kind != GCOST_NO_LINK && !(link->bandwidth_bytes_s && link->most_gpus)))
        return gcost_yaml_fail(node, err,
                               "a link needs `kind`, its `bandwidth` each way, and the most `gpus` "
                               "that it joins");
    link->kind = (gcost_link_kind)kind;
    return GCOST_OK;
}

/* What was known of another clock, or of other cores, no longer holds. */
static gcost_status read_cores(const gcost_yaml *entry, const gcost_device *before, gcost_device *d,
                               gcost_error *err)
{
    const gcost_yaml_figure figures[] = {
        {"boost_clock", GCOST_QUANTITY_FREQUENCY, &d->boost_clock_hz, d->clock_hz, 1e11},
        {"efficiency_cores", GCOST_QUANTITY_NUMBER, &d->efficiency_cores, 0, 1e4},
        {"efficiency_speed", GCOST_QUANTITY_PERCENT, &d->efficiency_speed, 0.01, 1},
        {0}};
    if (!gcost_figures_agree(before->clock_hz, d->clock_hz))
        d->boost_clock_hz = 0;
    if (before->units != d->units)
        d->efficiency_cores = 0;
    GCOST_TRY(gcost_read_figures(entry, figures, err));
    if (d->efficiency_cores > 0 && d->efficiency_speed == 0)
        return gcost_yaml_fail(entry, err, "give `efficiency_speed` with `efficiency_cores`");
    if (d->efficiency_cores > 0 && d->efficiency_cores >= d->units)
        return gcost_yaml_fail(
            entry, err, "`efficiency_cores` must be fewer than `units`, which counts them too");
    return gcost_yaml_bool(gcost_yaml_get(entry, "signed_int8"), &d->signed_int8, err);
}

static gcost_status read_data_sheet(const gcost_yaml *entry, gcost_device *d, gcost_error *err)
{
    const gcost_device before = *d;
    const gcost_yaml_figure figures[] = {
        {"units", GCOST_QUANTITY_NUMBER, &d->units, 1, 1e4},
        {"clock", GCOST_QUANTITY_FREQUENCY, &d->clock_hz, 1e6, 1e11},
        {"memory", GCOST_QUANTITY_BYTES, &d->memory_bytes, 1e4, 1e15},
        {"bandwidth", GCOST_QUANTITY_BANDWIDTH, &d->bandwidth_bytes_s, 1e6, 1e17},
        {"cache", GCOST_QUANTITY_BYTES, &d->cache_bytes, 1e3, 1e12},
        {"power", GCOST_QUANTITY_POWER, &d->power_w, 0.01, 1e5},
        {"host_clock", GCOST_QUANTITY_FREQUENCY, &d->host_clock_hz, 1e6, 1e11},
        {"process", GCOST_QUANTITY_PROCESS, &d->process_nm, 0.5, 200},
        {0}};
    GCOST_TRY(gcost_read_figures(entry, figures, err));
    GCOST_TRY(read_usable_memory(entry, d->memory_bytes, &d->usable_memory_bytes, err));
    GCOST_TRY(gcost_yaml_bool(gcost_yaml_get(entry, "inline_ecc"), &d->inline_ecc, err));
    GCOST_TRY(gcost_yaml_bool(gcost_yaml_get(entry, "integrated"), &d->integrated, err));
    GCOST_TRY(read_link(entry, &d->link, err));
    const gcost_yaml *peaks = gcost_yaml_get(entry, "peak");
    GCOST_TRY(gcost_yaml_keys(peaks, gcost_math_names, err));
    for (int math = 0; math < GCOST_MATH_COUNT; math++)
        GCOST_TRY(gcost_read_figure(
            gcost_yaml_get(peaks, gcost_math_names[math]),
            (gcost_yaml_figure){"", GCOST_QUANTITY_RATE, &d->peak[math], 1e6, 1e19}, err));
    return read_cores(entry, &before, d, err);
}

gcost_status gcost_read_device(gcost_hwdb *db, const gcost_yaml *entry, gcost_device *device,
                               gcost_error *err)
{
    GCOST_TRY(gcost_yaml_keys(
        entry,
        GCOST_YAML_KEYS("like", "name", "kind", "vendor", "architecture", "units", "clock", "peak",
                        "memory", "usable_memory", "bandwidth", "cache", "power", "process",
                        "inline_ecc", "host_clock", "boost_clock", "efficiency_cores",
                        "efficiency_speed", "signed_int8", "integrated", "link", "gpu", "sources",
                        "unchecked", "derived", "notes"),
        err));
    const gcost_device *base = NULL;
    GCOST_TRY(find_device(db, gcost_yaml_get(entry, "like"), &base, err));
    const bool fresh = !device->name && !base;
    const char *id = device->id;
    if (fresh)
        *device =
            (gcost_device){.id = id, .name = id, .vendor = "", .architecture = "", .notes = ""};
    if (base && base != device) {
        *device = *base;
        device->id = device->name = id;
        device->like = base->like ? base->like : base->id;
        device->notes = "";
        device->gpu = NULL;
    }
    int kind = (int)device->kind;
    GCOST_TRY(
        gcost_yaml_choice(gcost_yaml_get(entry, "kind"), gcost_device_kind_names, &kind, err));
    device->kind = (gcost_device_kind)kind;
    GCOST_TRY(gcost_yaml_text(gcost_yaml_get(entry, "name"), &device->name, err));
    GCOST_TRY(gcost_yaml_text(gcost_yaml_get(entry, "vendor"), &device->vendor, err));
    GCOST_TRY(gcost_yaml_text(gcost_yaml_get(entry, "architecture"), &device->architecture, err));
    GCOST_TRY(gcost_yaml_text(gcost_yaml_get(entry, "notes"), &device->notes, err));
    GCOST_TRY(gcost_yaml_text(gcost_yaml_get(entry, "gpu"), &device->gpu, err));
    GCOST_TRY(read_data_sheet(entry, device, err));
    GCOST_TRY(
        gcost_yaml_strings(db->arena, gcost_yaml_get(entry, "sources"), &device->sources, err));
    GCOST_TRY(read_marks(db->arena, entry, "unchecked", &device->unchecked, err));
    GCOST_TRY(read_marks(db->arena, entry, "derived", &device->derived, err));

    const char *missing = fresh && !gcost_yaml_get(entry, "kind") ? "`kind` (gpu or cpu)"
                          : device->units == 0 ? "`units` (its multiprocessors or cores)"
                          : device->peak[GCOST_MATH_FP32] == 0 ? "`fp32` under `peak`"
                          : device->bandwidth_bytes_s == 0     ? "`bandwidth`"
                                                               : NULL;
    if (missing)
        return gcost_yaml_fail(entry, err, "a new device needs %s, or `like` and a known device",
                               missing);
    return GCOST_OK;
}

gcost_status gcost_read_instance(gcost_hwdb *db, const gcost_yaml *entry, gcost_instance *instance,
                                 gcost_error *err)
{
    GCOST_TRY(gcost_yaml_keys(
        entry,
        GCOST_YAML_KEYS("device", "gpus", "vcpus", "cores", "clock", "host_clock", "memory",
                        "usable_memory", "price", "price_date", "spot_price", "spot_price_date",
                        "cloud", "link", "region", "compare", "sources", "unchecked", "notes"),
        err));
    if (!instance->device)
        instance->cloud = instance->region = instance->notes = "";
    if (!instance->device || gcost_yaml_get(entry, "price"))
        instance->price_date = "";
    if (!instance->device || gcost_yaml_get(entry, "spot_price"))
        instance->spot_price_date = "";
    GCOST_TRY(find_device(db, gcost_yaml_get(entry, "device"), &instance->device, err));
    if (!instance->device)
        return gcost_yaml_fail(entry, err, "a new instance needs `device`");
    const gcost_yaml_figure figures[] = {
        {"gpus", GCOST_QUANTITY_NUMBER, &instance->gpus, 0, 1e4},
        {"vcpus", GCOST_QUANTITY_NUMBER, &instance->vcpus, 1, 1e5},
        {"cores", GCOST_QUANTITY_NUMBER, &instance->cores, 1, 1e4},
        {"clock", GCOST_QUANTITY_FREQUENCY, &instance->clock_hz, 1e6, 1e11},
        {"memory", GCOST_QUANTITY_BYTES, &instance->memory_bytes, 1e4, 1e15},
        {"host_clock", GCOST_QUANTITY_FREQUENCY, &instance->host_clock_hz, 1e6, 1e11},
        {"price", GCOST_QUANTITY_PRICE, &instance->usd_per_hour, 0, 1e6},
        {"spot_price", GCOST_QUANTITY_PRICE, &instance->spot_usd_per_hour, 0, 1e6},
        {0}};
    GCOST_TRY(gcost_read_figures(entry, figures, err));
    GCOST_TRY(
        read_usable_memory(entry, instance->memory_bytes, &instance->usable_memory_bytes, err));
    if (instance->device->kind == GCOST_GPU && instance->gpus < 1)
        instance->gpus = 1;
    if (instance->device->kind == GCOST_CPU && instance->cores == 0 && instance->vcpus > 0)
        return gcost_yaml_fail(entry, err, "give `cores` too: a vCPU may be a core or half of one");
    GCOST_TRY(gcost_yaml_text(gcost_yaml_get(entry, "price_date"), &instance->price_date, err));
    GCOST_TRY(
        gcost_yaml_text(gcost_yaml_get(entry, "spot_price_date"), &instance->spot_price_date, err));
    GCOST_TRY(read_link(entry, &instance->link, err));
    GCOST_TRY(gcost_yaml_text(gcost_yaml_get(entry, "cloud"), &instance->cloud, err));
    GCOST_TRY(gcost_yaml_text(gcost_yaml_get(entry, "region"), &instance->region, err));
    GCOST_TRY(gcost_yaml_text(gcost_yaml_get(entry, "notes"), &instance->notes, err));
    GCOST_TRY(gcost_yaml_bool(gcost_yaml_get(entry, "compare"), &instance->compared, err));
    GCOST_TRY(
        gcost_yaml_strings(db->arena, gcost_yaml_get(entry, "sources"), &instance->sources, err));
    return read_marks(db->arena, entry, "unchecked", &instance->unchecked, err);
}

/* Release 0.1.0 listed them under `rules`, where some names stood for several of today's. Each list
 * that a section lacks is the same as one that it has. */
static gcost_status read_rules(const gcost_yaml *section, gcost_provider *provider,
                               gcost_error *err)
{
    const gcost_yaml *first = gcost_yaml_get(section, "rules");
    const gcost_yaml *usual = gcost_yaml_get(section, "follows");
    GCOST_TRY(gcost_yaml_set(first, gcost_rule_names, &provider->first_rules.bits, err));
    if (first)
        provider->rules = provider->first_rules = gcost_unbundle_rules(provider->first_rules);
    GCOST_TRY(gcost_yaml_set(usual, gcost_rule_names, &provider->rules.bits, err));
    if (usual && !first)
        provider->first_rules = provider->rules;
    if (usual || first)
        provider->arm_rules = provider->rules;
    return gcost_yaml_set(gcost_yaml_get(section, "follows_on_arm"), gcost_rule_names,
                          &provider->arm_rules.bits, err);
}

static gcost_status read_precisions(const gcost_yaml *section, gcost_provider *provider,
                                    gcost_error *err)
{
    const gcost_yaml *all = gcost_yaml_get(section, "precisions");
    GCOST_TRY(gcost_yaml_set(all, gcost_precision_names, &provider->precisions, err));
    if (all)
        provider->conv_precisions = provider->precisions;
    uint64_t lacking = 0;
    GCOST_TRY(gcost_yaml_set(gcost_yaml_get(section, "convolutions_lack"), gcost_precision_names,
                             &lacking, err));
    provider->conv_precisions &= ~lacking;
    return GCOST_OK;
}

static gcost_status read_memory_habits(const gcost_yaml *section, gcost_memory_habits *habits,
                                       gcost_error *err)
{
    const gcost_yaml_figure figures[] = {
        {"process", GCOST_QUANTITY_BYTES, &habits->process_bytes, 0, 1e12},
        {"libraries", GCOST_QUANTITY_BYTES, &habits->library_bytes, 0, 1e12},
        {"host", GCOST_QUANTITY_BYTES, &habits->host_bytes, 0, 1e12},
        {"node", GCOST_QUANTITY_BYTES, &habits->node_bytes, 0, 1e9},
        {"waste", GCOST_QUANTITY_PERCENT, &habits->waste, 0, 10},
        {0}};
    GCOST_TRY(gcost_yaml_keys(
        section,
        GCOST_YAML_KEYS("process", "libraries", "host", "node", "allocator", "waste", "holds"),
        err));
    GCOST_TRY(gcost_read_figures(section, figures, err));
    int allocator = (int)habits->allocator;
    GCOST_TRY(gcost_yaml_choice(gcost_yaml_get(section, "allocator"), gcost_allocator_names,
                                &allocator, err));
    habits->allocator = (gcost_allocator)allocator;
    return gcost_yaml_set(gcost_yaml_get(section, "holds"), gcost_holding_names, &habits->holds,
                          err);
}

gcost_status gcost_read_runtime(gcost_arena *arena, const gcost_yaml *entry, gcost_runtime *runtime,
                                gcost_error *err)
{
    GCOST_TRY(gcost_yaml_keys(entry, GCOST_YAML_KEYS("name", "vendor", "gpu", "cpu"), err));
    if (!runtime->name)
        *runtime = (gcost_runtime){.id = runtime->id, .name = runtime->id, .vendor = ""};
    GCOST_TRY(gcost_yaml_text(gcost_yaml_get(entry, "name"), &runtime->name, err));
    GCOST_TRY(gcost_yaml_text(gcost_yaml_get(entry, "vendor"), &runtime->vendor, err));
    for (int kind = 0; kind < GCOST_DEVICE_KIND_COUNT; kind++) {
        const gcost_yaml *on = gcost_yaml_get(entry, gcost_device_kind_names[kind]);
        gcost_provider *provider = &runtime->on[kind];
        const gcost_yaml_figure figures[] = {
            {"call", GCOST_QUANTITY_TIME, &provider->call_s, 0, 1},
            {"request", GCOST_QUANTITY_TIME, &provider->request_s, 0, 100},
            {0}};
        GCOST_TRY(
            gcost_yaml_keys(on,
                            GCOST_YAML_KEYS("vendors", "precisions", "convolutions_lack", "lacks",
                                            "follows", "follows_on_arm", "rules", "call", "request",
                                            "engine", "memory", "measured_by", "scalar_operators"),
                            err));
        GCOST_TRY(read_precisions(on, provider, err));
        GCOST_TRY(
            gcost_yaml_strings(arena, gcost_yaml_get(on, "vendors"), &provider->vendors, err));
        GCOST_TRY(gcost_yaml_strings(arena, gcost_yaml_get(on, "lacks"), &provider->lacks, err));
        GCOST_TRY(gcost_read_scalar_operators(arena, gcost_yaml_get(on, "scalar_operators"),
                                              &provider->scalar, err));
        GCOST_TRY(read_rules(on, provider, err));
        GCOST_TRY(gcost_read_back_ends(arena, gcost_yaml_get(on, "measured_by"),
                                       &provider->measured_by, err));
        GCOST_TRY(gcost_read_engine(arena, gcost_yaml_get(on, "engine"), &provider->engine, err));
        GCOST_TRY(read_memory_habits(gcost_yaml_get(on, "memory"), &provider->memory, err));
        GCOST_TRY(gcost_read_figures(on, figures, err));
    }
    return GCOST_OK;
}

/* Reads a map of positive numbers. Those left out stay as they are. */
static gcost_status read_factors(const gcost_yaml *map, const char *const *names, double least,
                                 double *values, gcost_error *err)
{
    GCOST_TRY(gcost_yaml_keys(map, names, err));
    for (int i = 0; map && names[i]; i++)
        GCOST_TRY(gcost_read_figure(
            gcost_yaml_get(map, names[i]),
            (gcost_yaml_figure){"", GCOST_QUANTITY_NUMBER, &values[i], least, 1e9}, err));
    return GCOST_OK;
}

/* A name may stand for both a GPU's coefficient and a CPU's. */
static gcost_status read_coefficients(const gcost_yaml *map, bool absolute,
                                      gcost_calibration *calibration, gcost_error *err)
{
    GCOST_TRY(gcost_yaml_keys(map, NULL, err));
    for (size_t i = 0; i < gcost_yaml_count(map); i++) {
        const gcost_yaml *item = gcost_yaml_at(map, i);
        gcost_coefficient id = gcost_find_coefficient(item->key, 0);
        if (id == GCOST_NO_COEFFICIENT) /* this fails, and suggests the nearest name */
            return gcost_yaml_keys(map, gcost_coefficient_names, err);
        double value = 0;
        GCOST_TRY(gcost_read_figure(
            item, (gcost_yaml_figure){"", GCOST_QUANTITY_NUMBER, &value, 1e-9, 1e9}, err));
        for (; id != GCOST_NO_COEFFICIENT; id = gcost_find_coefficient(item->key, id + 1)) {
            calibration->values.log[id] = log(value);
            calibration->replaces[id] = absolute;
        }
    }
    return GCOST_OK;
}

const char *gcost_runtime_of_key(gcost_arena *arena, const char *key)
{
    return gcost_arena_text(arena, key, strcspn(key, "/"));
}

/* Without the list, all that is known of the timing is its `threads` and `rows`. */
static gcost_status read_timed_on(gcost_arena *arena, const gcost_yaml *list,
                                  gcost_calibration *calibration, gcost_error *err)
{
    if (list && list->kind != GCOST_YAML_LIST)
        return gcost_yaml_fail(list, err, "expected a list");
    for (size_t i = 0; i < gcost_yaml_count(list); i++) {
        const gcost_yaml *item = gcost_yaml_at(list, i);
        gcost_setup setup = {0};
        const gcost_yaml_figure figures[] = {
            {"cores", GCOST_QUANTITY_NUMBER, &setup.cores, 1, 1e4},
            {"threads", GCOST_QUANTITY_NUMBER, &setup.threads, 1, 1e6},
            {"models", GCOST_QUANTITY_NUMBER, &setup.models, 0, 1e12},
            {0}};
        GCOST_TRY(
            gcost_yaml_keys(item, GCOST_YAML_KEYS("instance", "cores", "threads", "models"), err));
        GCOST_TRY(gcost_yaml_text(gcost_yaml_get(item, "instance"), &setup.instance, err));
        GCOST_TRY(gcost_read_figures(item, figures, err));
        (void)gcost_push(arena, &calibration->timed_on, setup);
    }
    if (!calibration->timed_on.count && calibration->rows + calibration->threads > 0)
        (void)gcost_push(
            arena, &calibration->timed_on,
            (gcost_setup){.threads = calibration->threads, .models = calibration->rows});
    return gcost_arena_status(arena, err);
}

/* Whole values that name no model were fitted to the first. The factors that a calibration's model
 * lacked are 1. */
static void keep_model(gcost_calibration *calibration)
{
    static const struct {
        gcost_coefficient factor;
        int model;
    } added[] = {{GCOST_C_GPU_HOST_SLOPE, 2},
                 {GCOST_C_GPU_LARGE_DEPTHWISE, 2},
                 {GCOST_C_CPU_MANY_THREAD_SLOPE, 2},
                 {GCOST_C_CPU_LARGE_DEPTHWISE, 2},
                 {GCOST_C_CPU_RUN, 2},
                 {GCOST_C_CPU_NOMINAL_RATE, 2},
                 {GCOST_C_CPU_QUANTIZATION, 2},
                 {GCOST_C_CPU_INT8_LOOP, 2},
                 {GCOST_C_CPU_INT8_POOL, 2},
                 {GCOST_C_GPU_CLOCK_SLOPE, 3},
                 {GCOST_C_GPU_AGE_SLOPE, 3},
                 {GCOST_C_GPU_LANE_SLOPE, 3},
                 {GCOST_C_GPU_HALVED_RATE, 3},
                 {GCOST_C_CPU_CORE_SLOPE, 3},
                 {GCOST_C_CPU_NARROW_SLOPE, 3},
                 {GCOST_C_CPU_HOST_SLOPE, 3},
                 {GCOST_C_CPU_PROCESS_SLOPE, 3},
                 {GCOST_C_CPU_LONG_SHARE_SLOPE, 3},
                 {GCOST_C_CPU_WIDTH_SLOPE, 3},
                 {GCOST_C_CPU_INT8_RECURRENT, 3}};
    calibration->model = fmax(calibration->model, GCOST_FIRST_LATENCY_MODEL);
    for (size_t i = 0; i < GCOST_COUNT_OF(added); i++)
        calibration->replaces[added[i].factor] |= calibration->model < added[i].model;
}

gcost_status gcost_read_calibration(gcost_arena *arena, const gcost_yaml *entry,
                                    gcost_calibration *calibration, gcost_error *err)
{
    gcost_conditions *conditions = &calibration->conditions;
    GCOST_TRY(gcost_yaml_keys(
        entry,
        GCOST_YAML_KEYS("rows", "precisions", "kernels", "least_macs", "most_macs", "least_batch",
                        "most_batch", "spread", "runtime_version", "threads", "timed_on",
                        "timing_noise", "core_wait", "suite_share", "replay", "model", "sorts",
                        "vendors", "waiting_spread", "most_weights", "held_out_error", "factors",
                        "coefficients"),
        err));
    const gcost_yaml_figure figures[] = {
        {"rows", GCOST_QUANTITY_NUMBER, &calibration->rows, 0, 1e12},
        {"model", GCOST_QUANTITY_NUMBER, &calibration->model, 1, GCOST_LATENCY_MODEL},
        {"threads", GCOST_QUANTITY_NUMBER, &calibration->threads, 0, 1e6},
        {"held_out_error", GCOST_QUANTITY_PERCENT, &calibration->held_out_error, 0, 1e30},
        {"timing_noise", GCOST_QUANTITY_PERCENT, &conditions->noise, 0, 100},
        {"core_wait", GCOST_QUANTITY_PERCENT, &conditions->core_wait, 0, 1},
        {"suite_share", GCOST_QUANTITY_PERCENT, &conditions->suite_share, 0, 1},
        {"least_macs", GCOST_QUANTITY_COUNT, &calibration->least_macs, 0, 1e30},
        {"most_macs", GCOST_QUANTITY_COUNT, &calibration->most_macs, 0, 1e30},
        {"most_weights", GCOST_QUANTITY_BYTES, &calibration->most_weight_bytes, 0, 1e30},
        {"least_batch", GCOST_QUANTITY_NUMBER, &calibration->least_batch, 0, 1e30},
        {"most_batch", GCOST_QUANTITY_NUMBER, &calibration->most_batch, 0, 1e30},
        {0}};
    GCOST_TRY(gcost_read_figures(entry, figures, err));
    GCOST_TRY(
        gcost_yaml_strings(arena, gcost_yaml_get(entry, "vendors"), &calibration->vendors, err));
    GCOST_TRY(read_timed_on(arena, gcost_yaml_get(entry, "timed_on"), calibration, err));
    GCOST_TRY(
        gcost_yaml_text(gcost_yaml_get(entry, "runtime_version"), &calibration->version, err));
    /* A file without the key tells a replay by the libraries that it names as the runtime. */
    calibration->replay =
        calibration->version && strncmp(calibration->version, "cuBLASLt", strlen("cuBLASLt")) == 0;
    GCOST_TRY(gcost_yaml_bool(gcost_yaml_get(entry, "replay"), &calibration->replay, err));
    GCOST_TRY(gcost_yaml_set(gcost_yaml_get(entry, "precisions"), gcost_precision_names,
                             &calibration->precisions, err));
    GCOST_TRY(gcost_yaml_set(gcost_yaml_get(entry, "kernels"), gcost_kernel_class_names,
                             &calibration->classes, err));
    const gcost_yaml *sorts = gcost_yaml_get(entry, "sorts");
    GCOST_TRY(gcost_yaml_keys(sorts, gcost_model_sort_names, err));
    for (int sort = 0; sort < GCOST_MODEL_SORT_COUNT; sort++)
        GCOST_TRY(gcost_yaml_set(gcost_yaml_get(sorts, gcost_model_sort_names[sort]),
                                 gcost_precision_names, &calibration->precisions_of[sort], err));
    GCOST_TRY(read_factors(gcost_yaml_get(entry, "spread"), gcost_evidence_names, 1,
                           calibration->spread, err));

    GCOST_TRY(gcost_read_figure(
        gcost_yaml_get(entry, "waiting_spread"),
        (gcost_yaml_figure){"", GCOST_QUANTITY_NUMBER, &calibration->waiting_spread, 1, 1e9}, err));
    const gcost_yaml *factors = gcost_yaml_get(entry, "factors");
    const gcost_yaml *absolute = gcost_yaml_get(entry, "coefficients");
    if (factors && absolute)
        return gcost_yaml_fail(absolute, err, "give `factors` or `coefficients`, not both");
    GCOST_TRY(read_coefficients(absolute ? absolute : factors, absolute, calibration, err));
    if (absolute)
        keep_model(calibration);
    return GCOST_OK;
}
