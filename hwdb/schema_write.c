/* Makes the entries of a hardware file, as schema.c reads them. docs/hardware.md describes the
 * keys. What is 0 or empty is left out. */
#include "base/yaml/write.h"
#include "hwdb/schema.h"

#include <math.h>

static void add_unless_empty(gcost_arena *arena, gcost_yaml *map, const char *key, const char *text)
{
    if (text && *text)
        gcost_yaml_add_text(arena, map, key, text);
}

static void add_figure(gcost_arena *arena, gcost_yaml *map, const char *key, double value,
                       const char *unit)
{
    if (value > 0)
        gcost_yaml_add_number(arena, map, key, value, unit);
}

static void add_percent(gcost_arena *arena, gcost_yaml *map, const char *key, double fraction)
{
    add_figure(arena, map, key, round(1000 * fraction) / 10, "%");
}

static gcost_yaml *add_one_line(gcost_arena *arena, gcost_yaml *parent, const char *key,
                                gcost_yaml_kind kind)
{
    gcost_yaml *node = gcost_yaml_add(arena, parent, key, kind);
    if (node)
        node->flow = true;
    return node;
}

static void add_link(gcost_arena *arena, gcost_yaml *entry, gcost_link link)
{
    if (!link.kind)
        return;
    gcost_yaml *map = add_one_line(arena, entry, "link", GCOST_YAML_MAP);
    add_unless_empty(arena, map, "kind", gcost_link_kind_names[link.kind]);
    add_figure(arena, map, "bandwidth", link.bandwidth_bytes_s / 1e9, " GB/s");
    add_figure(arena, map, "gpus", link.most_gpus, "");
}

gcost_yaml *gcost_device_entry(gcost_arena *arena, const gcost_device *device)
{
    gcost_yaml *entry = gcost_yaml_add(arena, NULL, device->id, GCOST_YAML_MAP);
    add_unless_empty(arena, entry, "like", device->like);
    add_unless_empty(arena, entry, "name", device->name);
    add_unless_empty(arena, entry, "kind", gcost_device_kind_names[device->kind]);
    add_unless_empty(arena, entry, "vendor", device->vendor);
    add_unless_empty(arena, entry, "architecture", device->architecture);
    add_figure(arena, entry, "units", device->units, "");
    add_figure(arena, entry, "clock", device->clock_hz / 1e6, " MHz");
    add_figure(arena, entry, "boost_clock", device->boost_clock_hz / 1e6, " MHz");
    add_figure(arena, entry, "efficiency_cores", device->efficiency_cores, "");
    add_percent(arena, entry, "efficiency_speed", device->efficiency_speed);
    if (device->signed_int8)
        gcost_yaml_add_switch(arena, entry, "signed_int8", true);
    gcost_yaml *peak = gcost_yaml_add(arena, entry, "peak", GCOST_YAML_MAP);
    for (int math = 0; math < GCOST_MATH_COUNT; math++)
        add_figure(arena, peak, gcost_math_names[math], device->peak[math] / 1e9,
                   math == GCOST_MATH_INT8 ? " GOPS" : " GFLOPS");
    add_figure(arena, entry, "memory", device->memory_bytes / (1 << 20), " MiB");
    add_figure(arena, entry, "usable_memory", device->usable_memory_bytes / (1 << 20), " MiB");
    add_figure(arena, entry, "bandwidth", device->bandwidth_bytes_s / 1e9, " GB/s");
    add_figure(arena, entry, "cache", device->cache_bytes / (1 << 10), " KiB");
    add_figure(arena, entry, "power", device->power_w, " W");
    add_figure(arena, entry, "process", device->process_nm, " nm");
    if (device->kind == GCOST_GPU)
        gcost_yaml_add_switch(arena, entry, "inline_ecc", device->inline_ecc);
    add_figure(arena, entry, "host_clock", device->host_clock_hz / 1e6, " MHz");
    if (device->integrated)
        gcost_yaml_add_switch(arena, entry, "integrated", true);
    add_link(arena, entry, device->link);
    add_unless_empty(arena, entry, "gpu", device->gpu);
    gcost_yaml_add_strings(arena, entry, "sources", device->sources);
    gcost_yaml_add_strings(arena, entry, "unchecked", device->unchecked);
    gcost_yaml_add_strings(arena, entry, "derived", device->derived);
    add_unless_empty(arena, entry, "notes", device->notes);
    return entry;
}

gcost_yaml *gcost_instance_entry(gcost_arena *arena, const gcost_instance *instance)
{
    gcost_yaml *entry = gcost_yaml_add(arena, NULL, instance->id, GCOST_YAML_MAP);
    add_unless_empty(arena, entry, "device", instance->device->id);
    add_figure(arena, entry, "gpus", instance->gpus, "");
    add_figure(arena, entry, "vcpus", instance->vcpus, "");
    add_figure(arena, entry, "cores", instance->cores, "");
    add_figure(arena, entry, "clock", instance->clock_hz / 1e6, " MHz");
    add_figure(arena, entry, "host_clock", instance->host_clock_hz / 1e6, " MHz");
    add_figure(arena, entry, "memory", instance->memory_bytes / (1 << 20), " MiB");
    add_figure(arena, entry, "usable_memory", instance->usable_memory_bytes / (1 << 20), " MiB");
    add_figure(arena, entry, "price", instance->usd_per_hour, " USD/h");
    add_unless_empty(arena, entry, "price_date", instance->price_date);
    add_figure(arena, entry, "spot_price", instance->spot_usd_per_hour, " USD/h");
    add_unless_empty(arena, entry, "spot_price_date", instance->spot_price_date);
    add_link(arena, entry, instance->link);
    add_unless_empty(arena, entry, "cloud", instance->cloud);
    add_unless_empty(arena, entry, "region", instance->region);
    gcost_yaml_add_switch(arena, entry, "compare", instance->compared);
    gcost_yaml_add_strings(arena, entry, "sources", instance->sources);
    gcost_yaml_add_strings(arena, entry, "unchecked", instance->unchecked);
    add_unless_empty(arena, entry, "notes", instance->notes);
    return entry;
}

static void add_memory_habits(gcost_arena *arena, gcost_yaml *on, const gcost_memory_habits *habits)
{
    gcost_yaml *map = gcost_yaml_add(arena, on, "memory", GCOST_YAML_MAP);
    gcost_yaml_add_number(arena, map, "process", habits->process_bytes / 1e6, " MB");
    gcost_yaml_add_number(arena, map, "libraries", habits->library_bytes / 1e6, " MB");
    gcost_yaml_add_number(arena, map, "host", habits->host_bytes / 1e6, " MB");
    gcost_yaml_add_number(arena, map, "node", habits->node_bytes, " B");
    add_unless_empty(arena, map, "allocator", gcost_allocator_names[habits->allocator]);
    gcost_yaml_add_number(arena, map, "waste", 100 * habits->waste, "%");
    gcost_yaml_add_set(arena, map, "holds", gcost_holding_names, habits->holds);
    if (!habits->holds) /* none, where a known runtime has some */
        add_one_line(arena, map, "holds", GCOST_YAML_LIST);
}

gcost_yaml *gcost_runtime_entry(gcost_arena *arena, const gcost_runtime *runtime)
{
    gcost_yaml *entry = gcost_yaml_add(arena, NULL, runtime->id, GCOST_YAML_MAP);
    add_unless_empty(arena, entry, "name", runtime->name);
    add_unless_empty(arena, entry, "vendor", runtime->vendor);
    for (int kind = 0; kind < GCOST_DEVICE_KIND_COUNT; kind++) {
        const gcost_provider *provider = &runtime->on[kind];
        if (!provider->precisions)
            continue;
        gcost_yaml *on =
            gcost_yaml_add(arena, entry, gcost_device_kind_names[kind], GCOST_YAML_MAP);
        gcost_yaml_add_strings(arena, on, "vendors", provider->vendors);
        gcost_yaml_add_set(arena, on, "precisions", gcost_precision_names, provider->precisions);
        gcost_yaml_add_set(arena, on, "follows", gcost_rule_names, provider->rules.bits);
        if (!provider->rules.bits) /* none, where a known runtime has some */
            add_one_line(arena, on, "follows", GCOST_YAML_LIST);
        if (provider->arm_rules.bits != provider->rules.bits)
            gcost_yaml_add_set(arena, on, "follows_on_arm", gcost_rule_names,
                               provider->arm_rules.bits);
        gcost_yaml_add_set(arena, on, "convolutions_lack", gcost_precision_names,
                           provider->precisions & ~provider->conv_precisions);
        gcost_yaml_add_strings(arena, on, "lacks", provider->lacks);
        gcost_write_scalar_operators(arena, on, &provider->scalar);
        gcost_yaml_add_number(arena, on, "call", provider->call_s * 1e6, " us");
        gcost_yaml_add_number(arena, on, "request", provider->request_s * 1e6, " us");
        add_memory_habits(arena, on, &provider->memory);
        gcost_write_engine(arena, on, &provider->engine);
    }
    return entry;
}

static void add_timed_on(gcost_arena *arena, gcost_yaml *entry, const gcost_calibration *fit)
{
    gcost_yaml *list =
        fit->timed_on.count ? gcost_yaml_add(arena, entry, "timed_on", GCOST_YAML_LIST) : NULL;
    for (size_t i = 0; i < fit->timed_on.count; i++) {
        const gcost_setup *setup = &fit->timed_on.at[i];
        gcost_yaml *item = add_one_line(arena, list, NULL, GCOST_YAML_MAP);
        add_unless_empty(arena, item, "instance", setup->instance);
        add_figure(arena, item, "cores", setup->cores, "");
        add_figure(arena, item, "threads", setup->threads, "");
        gcost_yaml_add_number(arena, item, "models", setup->models, "");
    }
}

/* To four digits. Factors within a fifth of a percent of 1 are left out. */
static void add_values(gcost_arena *arena, gcost_yaml *entry, const gcost_calibration *fit)
{
    bool whole = false;
    gcost_yaml *map = NULL;
    for (int i = 0; i < GCOST_COEFFICIENT_COUNT; i++)
        whole |= fit->replaces[i];
    for (int i = 0; i < GCOST_COEFFICIENT_COUNT; i++) {
        if (whole ? !fit->replaces[i] : fabs(fit->values.log[i]) < 2e-3)
            continue;
        if (!map)
            map = gcost_yaml_add(arena, entry, whole ? "coefficients" : "factors", GCOST_YAML_MAP);
        const double value = fmin(fmax(exp(fit->values.log[i]), 1e-9), 1e9);
        const double step = pow(10, floor(log10(value)) - 3);
        add_figure(arena, map, gcost_coefficient_names[i], round(value / step) * step, "");
    }
}

gcost_yaml *gcost_calibration_entry(gcost_arena *arena, const gcost_calibration *fit)
{
    gcost_yaml *entry = gcost_yaml_add(arena, NULL, NULL, GCOST_YAML_MAP), *spread = NULL;
    add_figure(arena, entry, "model", fit->model, "");
    add_unless_empty(arena, entry, "runtime_version", fit->version);
    if (fit->replay)
        gcost_yaml_add_switch(arena, entry, "replay", true);
    add_figure(arena, entry, "threads", fit->threads, "");
    add_timed_on(arena, entry, fit);
    add_percent(arena, entry, "timing_noise", fit->conditions.noise);
    add_percent(arena, entry, "core_wait", fit->conditions.core_wait);
    add_percent(arena, entry, "suite_share", fit->conditions.suite_share);
    gcost_yaml_add_strings(arena, entry, "vendors", fit->vendors);
    add_figure(arena, entry, "rows", fit->rows, "");
    add_percent(arena, entry, "held_out_error", fit->held_out_error);
    gcost_yaml_add_set(arena, entry, "precisions", gcost_precision_names, fit->precisions);
    gcost_yaml_add_set(arena, entry, "kernels", gcost_kernel_class_names, fit->classes);
    gcost_yaml *sorts =
        fit->rows > 0 ? gcost_yaml_add(arena, entry, "sorts", GCOST_YAML_MAP) : NULL;
    for (int sort = 0; sorts && sort < GCOST_MODEL_SORT_COUNT; sort++)
        gcost_yaml_add_set(arena, sorts, gcost_model_sort_names[sort], gcost_precision_names,
                           fit->precisions_of[sort]);
    add_figure(arena, entry, "most_weights", ceil(fit->most_weight_bytes / 1e6), " MB");
    add_figure(arena, entry, "least_macs", fit->least_macs, "");
    add_figure(arena, entry, "most_macs", fit->most_macs, "");
    add_figure(arena, entry, "least_batch", fit->least_batch, "");
    add_figure(arena, entry, "most_batch", fit->most_batch, "");
    for (int i = 0; i < GCOST_EVIDENCE_COUNT; i++) {
        if (!spread && fit->spread[i] > 0)
            spread = gcost_yaml_add(arena, entry, "spread", GCOST_YAML_MAP);
        add_figure(arena, spread, gcost_evidence_names[i],
                   fmin(round(1000 * fit->spread[i]) / 1000, 1e9), "");
    }
    add_figure(arena, entry, "waiting_spread", round(1000 * fit->waiting_spread) / 1000, "");
    add_values(arena, entry, fit);
    return entry;
}
