#include "report/devices.h"

#include "base/yaml/write.h"
#include "hwdb/hwdb.h"
#include "hwdb/schema.h"
#include "report/cells.h"
#include "report/formats/json.h"

#include <math.h>
#include <string.h>

/* The database has 0 for a figure that it lacks. */
static json_t *stated_real(double value)
{
    return gcost_json_real(value > 0 ? value : NAN);
}

static json_t *stated_integer(double value)
{
    return value > 0 ? json_integer(gcost_whole(value)) : json_null();
}

static json_t *link_json(gcost_machine machine)
{
    const gcost_link link = gcost_link_of(machine);
    return link.most_gpus < 2
               ? json_null()
               : json_pack("{ss so so}", "kind", gcost_link_kind_names[link.kind],
                           "bandwidth_bytes_per_second", stated_real(link.bandwidth_bytes_s),
                           "gpus", stated_integer(link.most_gpus));
}

static json_t *device_json(const gcost_listed_device *listed)
{
    const gcost_device *device = listed->device;
    json_t *peaks = json_object();
    for (int i = 0; i < GCOST_MATH_COUNT; i++)
        gcost_json_set(&peaks, gcost_math_names[i], stated_real(device->peak[i]));
    return json_pack(
        "{so so ss so so so so so so so so so so so so so so so}", "id",
        gcost_json_text(device->id), "name", gcost_json_text(device->name), "kind",
        gcost_device_kind_names[device->kind], "vendor", gcost_json_text(device->vendor),
        "architecture", gcost_json_text(device->architecture), "units",
        stated_integer(device->units), "clock_hz", stated_real(device->clock_hz), "peak_flops",
        peaks, "memory_bytes", stated_integer(device->memory_bytes), "bandwidth_bytes_per_second",
        stated_real(device->bandwidth_bytes_s), "cache_bytes", stated_integer(device->cache_bytes),
        "usable_memory_bytes", stated_integer(gcost_usable_memory((gcost_machine){device})), "link",
        link_json((gcost_machine){device}), "calibrated", gcost_json_strings(&listed->calibrated),
        "sources", gcost_json_strings(&device->sources), "unchecked",
        gcost_json_strings(&device->unchecked), "derived", gcost_json_strings(&device->derived),
        "notes", gcost_json_text(device->notes));
}

static json_t *instance_json(const gcost_instance *instance)
{
    return json_pack(
        "{so so sI so so so so so so so so so so so so so}", "id", gcost_json_text(instance->id),
        "device", gcost_json_text(instance->device->id), "gpus",
        (json_int_t)gcost_whole(instance->gpus), "vcpus", stated_integer(instance->vcpus), "cores",
        stated_integer(instance->cores), "memory_bytes", stated_integer(instance->memory_bytes),
        "usd_per_hour", stated_real(instance->usd_per_hour), "region",
        gcost_json_text(instance->region), "price_date", gcost_json_text(instance->price_date),
        "spot_usd_per_hour", stated_real(instance->spot_usd_per_hour), "spot_price_date",
        gcost_json_text(instance->spot_price_date), "cloud", gcost_json_text(instance->cloud),
        "link", link_json((gcost_machine){instance->device, instance}), "notes",
        gcost_json_text(instance->notes), "sources", gcost_json_strings(&instance->sources),
        "unchecked", gcost_json_strings(&instance->unchecked));
}

static json_t *devices_json(const void *data, gcost_json_detail detail)
{
    (void)detail;
    const gcost_catalogue *catalogue = data;
    json_t *devices = json_array(), *instances = json_array();
    for (size_t i = 0; i < catalogue->devices.count; i++)
        gcost_json_append(&devices, device_json(&catalogue->devices.at[i]));
    for (size_t i = 0; i < catalogue->instances.count; i++)
        gcost_json_append(&instances, instance_json(catalogue->instances.at[i]));
    json_t *runtimes = json_array();
    for (size_t i = 0; i < catalogue->runtimes.count; i++)
        gcost_json_append(&runtimes,
                          json_pack("{so so}", "id", gcost_json_text(catalogue->runtimes.at[i]->id),
                                    "name", gcost_json_text(catalogue->runtimes.at[i]->name)));
    return json_pack("{ss so so so}", "hwdb_version", gcost_hwdb_version(), "devices", devices,
                     "instances", instances, "runtimes", runtimes);
}

static gcost_cell stated_cell(gcost_arena *arena, double value, double unit)
{
    return value > 0 ? gcost_real_cell(arena, value / unit) : gcost_absent_cell();
}

static gcost_cell count_cell(gcost_arena *arena, double count)
{
    return count > 0 ? gcost_integer_cell(arena, gcost_whole(count)) : gcost_absent_cell();
}

static const char *joined(gcost_arena *arena, const gcost_strings *words)
{
    const char *text = "";
    for (size_t i = 0; i < words->count; i++)
        text = gcost_arena_printf(arena, "%s%s%s", text, i ? " " : "", words->at[i]);
    return text;
}

static gcost_cell marked(gcost_arena *arena, const gcost_strings *unchecked, const char *key,
                         gcost_cell cell)
{
    for (size_t i = 0; i < unchecked->count; i++)
        if (strcmp(unchecked->at[i], key) == 0)
            return (gcost_cell){gcost_arena_printf(arena, "~%s", cell.text), cell.raw};
    return cell;
}

static gcost_cell peak_cell(gcost_arena *arena, const gcost_device *device, gcost_math math)
{
    return marked(arena, &device->unchecked, gcost_math_names[math],
                  stated_cell(arena, device->peak[math], 1e12));
}

static gcost_cell memory_cell(gcost_arena *arena, double bytes)
{
    const double gib = bytes / (1 << 30);
    return gib == floor(gib) ? count_cell(arena, gib) : gcost_real_cell(arena, gib);
}

/* "nvlink 450", in GB/s each way. */
static gcost_cell link_cell(gcost_arena *arena, gcost_machine machine)
{
    const gcost_link link = gcost_link_of(machine);
    const bool own = machine.instance && machine.instance->link.kind;
    if (link.most_gpus < 2)
        return gcost_absent_cell();
    return marked(
        arena, own ? &machine.instance->unchecked : &machine.device->unchecked, "link",
        gcost_text_cell(gcost_arena_printf(arena, "%s %g", gcost_link_kind_names[link.kind],
                                           link.bandwidth_bytes_s / 1e9)));
}

static void add_devices(gcost_page *page, const gcost_catalogue *catalogue)
{
    static const gcost_column columns[] = {{"device", "id"},
                                           {NULL, "name"},
                                           {"kind", "kind"},
                                           {"units", "units", true},
                                           {"fp32", "fp32_tflops", true},
                                           {"fp16", "fp16_tflops", true},
                                           {"int8", "int8_tops", true},
                                           {"GB/s", "bandwidth_gb_per_second", true},
                                           {"GiB", "memory_gib", true},
                                           {"calibrated for", "calibrated"},
                                           {NULL, "unchecked"},
                                           {NULL, "fp8_tflops", true},
                                           {NULL, "fp4_tflops", true},
                                           {NULL, "link"}};
    gcost_arena *arena = page->arena;
    gcost_table *table = gcost_page_table_of(page, NULL, columns, GCOST_COUNT_OF(columns));
    for (size_t i = 0; i < catalogue->devices.count; i++) {
        const gcost_device *device = catalogue->devices.at[i].device;
        const gcost_strings *marks = &device->unchecked;
        const gcost_math half =
            device->peak[GCOST_MATH_FP16] > 0 ? GCOST_MATH_FP16 : GCOST_MATH_FP16_ACC16;
        const gcost_cell cells[] = {
            gcost_text_cell(device->id),
            gcost_text_cell(device->name),
            gcost_text_cell(gcost_device_kind_names[device->kind]),
            marked(arena, marks, "units", count_cell(arena, device->units)),
            peak_cell(arena, device, GCOST_MATH_FP32),
            peak_cell(arena, device, half),
            peak_cell(arena, device, GCOST_MATH_INT8),
            marked(arena, marks, "bandwidth", stated_cell(arena, device->bandwidth_bytes_s, 1e9)),
            marked(arena, marks, "memory", memory_cell(arena, device->memory_bytes)),
            gcost_text_cell(joined(arena, &catalogue->devices.at[i].calibrated)),
            gcost_text_cell(joined(arena, &device->unchecked)),
            peak_cell(arena, device, GCOST_MATH_FP8),
            peak_cell(arena, device, GCOST_MATH_FP4),
            link_cell(arena, (gcost_machine){device})};
        gcost_table_cells(page, table, cells, GCOST_COUNT_OF(cells));
    }
}

static void add_instances(gcost_page *page, const gcost_catalogue *catalogue)
{
    static const gcost_column columns[] = {{"instance"},
                                           {"cloud"},
                                           {"device"},
                                           {"GPUs", .right = true},
                                           {"link"},
                                           {"vCPUs", .right = true},
                                           {"cores", .right = true},
                                           {"GiB", .right = true},
                                           {"$/hour", .right = true},
                                           {"spot", .right = true},
                                           {"region"},
                                           {"priced on"}};
    gcost_arena *arena = page->arena;
    gcost_table *table = gcost_page_table_of(page, NULL, columns, GCOST_COUNT_OF(columns));
    for (size_t i = 0; i < catalogue->instances.count; i++) {
        const gcost_instance *instance = catalogue->instances.at[i];
        const gcost_strings *marks = &instance->unchecked;
        const gcost_cell cells[] = {
            gcost_text_cell(instance->id),
            gcost_text_cell(instance->cloud),
            marked(arena, marks, "device", gcost_text_cell(instance->device->id)),
            marked(arena, marks, "gpus", count_cell(arena, instance->gpus)),
            link_cell(arena, (gcost_machine){instance->device, instance}),
            marked(arena, marks, "vcpus", count_cell(arena, instance->vcpus)),
            marked(arena, marks, "cores", count_cell(arena, instance->cores)),
            marked(arena, marks, "memory", memory_cell(arena, instance->memory_bytes)),
            marked(arena, marks, "price", stated_cell(arena, instance->usd_per_hour, 1)),
            marked(arena, marks, "spot_price", stated_cell(arena, instance->spot_usd_per_hour, 1)),
            gcost_text_cell(instance->region),
            gcost_text_cell(instance->price_date)};
        gcost_table_cells(page, table, cells, GCOST_COUNT_OF(cells));
    }
}

static void devices_page(const void *data, gcost_page *page)
{
    const gcost_catalogue *catalogue = data;
    page->title = gcost_arena_printf(page->arena, "Hardware database %s", gcost_hwdb_version());
    add_devices(page, catalogue);
    if (catalogue->instances.count)
        add_instances(page, catalogue);
    gcost_strings_add(page->arena, &page->footer,
                      "Peaks are dense, in TFLOPS. Units are multiprocessors or cores. A link is "
                      "in GB/s each way.");
    gcost_strings_add(
        page->arena, &page->footer,
        "~ marks a figure that was not checked against a source. The JSON has the sources.");
}

/* A device file of the data sheets and instances, which needs no other file. */
static gcost_status write_yaml(const void *data, FILE *out, gcost_error *err)
{
    const gcost_catalogue *catalogue = data;
    gcost_arena arena = {0};
    gcost_hwdb built_in = {&arena};
    gcost_yaml *root = gcost_yaml_add(&arena, NULL, NULL, GCOST_YAML_MAP);
    gcost_yaml_add_number(&arena, root, "version", GCOST_HWDB_FORMAT, "");
    gcost_yaml *section = gcost_yaml_add(&arena, root, "devices", GCOST_YAML_MAP);
    for (size_t i = 0; section && i < catalogue->devices.count; i++) {
        gcost_device device = *catalogue->devices.at[i].device;
        const gcost_device *original = NULL;
        if (device.like && gcost_hwdb_device(&built_in, device.like, &original, NULL) != GCOST_OK)
            device.like = NULL;
        (void)gcost_push(&arena, &section->items, gcost_device_entry(&arena, &device));
    }
    if (catalogue->instances.count)
        section = gcost_yaml_add(&arena, root, "instances", GCOST_YAML_MAP);
    for (size_t i = 0; section && i < catalogue->instances.count; i++)
        (void)gcost_push(&arena, &section->items,
                         gcost_instance_entry(&arena, catalogue->instances.at[i]));
    const char *text = "";
    const gcost_status status =
        arena.failed ? gcost_out_of_memory(err) : gcost_yaml_write(&arena, root, &text, err);
    if (status == GCOST_OK)
        fputs(text, out);
    gcost_arena_free(&arena);
    return status;
}

static const gcost_own_format formats[] = {{"yaml", write_yaml}, {0}};

const gcost_result_kind gcost_devices_kind = {"devices", devices_json, devices_page, formats};
