/* Loads hardware files as they are needed, and looks entries up by id. */
#include "base/suggest.h"
#include "hwdb/entries.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static gcost_status add_built_in(gcost_hwdb *db, const gcost_yaml *root, gcost_error *err);

static bool mentions(const gcost_built_in_file *file, const char *word)
{
    const size_t length = strlen(word);
    for (size_t at = 0; at + length <= file->size; at++)
        if ((!length || (file->bytes[at] | 0x20) == (*word | 0x20)) &&
            strncasecmp((const char *)file->bytes + at, word, length) == 0)
            return true;
    return false;
}

gcost_status gcost_load_mentioning(gcost_hwdb *db, const char *prefix, const char *word,
                                   gcost_error *err)
{
    for (size_t i = 0; i < gcost_built_in_file_count; i++) {
        const gcost_built_in_file *file = &gcost_built_in_files[i];
        if (strncmp(file->path, prefix, strlen(prefix)) != 0 ||
            gcost_map_get(&db->loaded, file->path) || !mentions(file, word))
            continue;
        const gcost_yaml *root;
        (void)gcost_map_put(db->arena, &db->loaded, file->path, db);
        GCOST_TRY(gcost_yaml_parse(db->arena, file->path, file->bytes, file->size, &root, err));
        const size_t first = db->instances.count;
        GCOST_TRY(add_built_in(db, root, err));
        for (size_t j = first; j < db->instances.count; j++)
            db->instances.at[j]->usual = strcmp(file->path, GCOST_USUAL_INSTANCES) == 0;
    }
    return gcost_arena_status(db->arena, err);
}

gcost_status gcost_load_built_in(gcost_hwdb *db, const char *prefix, gcost_error *err)
{
    return gcost_load_mentioning(db, prefix, "", err);
}

const char *gcost_folded_id(gcost_hwdb *db, const char *id)
{
    char *copy = gcost_arena_copy(db->arena, id, strlen(id) + 1, 1);
    for (char *at = copy; at && *at; at++)
        if (*at >= 'A' && *at <= 'Z')
            *at = (char)(*at - 'A' + 'a');
    return copy ? copy : "";
}

gcost_status gcost_load_instance(gcost_hwdb *db, const char *id, gcost_error *err)
{
    return gcost_load_mentioning(db, "instances/", gcost_arena_printf(db->arena, " %s:\n", id),
                                 err);
}

gcost_status gcost_load_entry(gcost_hwdb *db, const char *folder, const char *id, gcost_error *err)
{
    return gcost_load_built_in(
        db, gcost_arena_printf(db->arena, "%s/%s.yaml", folder, gcost_folded_id(db, id)), err);
}

/* Finds the entry with this id in `index`, or adds a zeroed one. NULL if memory ran out. */
static void *entry_of(gcost_hwdb *db, gcost_map *index, const char *id, size_t size)
{
    const char *key = gcost_folded_id(db, id);
    void *entry = gcost_map_get(index, key);
    if (entry)
        return entry;
    entry = gcost_arena_array(db->arena, 1, size);
    return entry && gcost_map_put(db->arena, index, key, entry) ? entry : NULL;
}

const char *gcost_calibration_key(gcost_hwdb *db, const char *scope, const char *runtime)
{
    return gcost_folded_id(db, gcost_arena_printf(db->arena, "%s/%s", scope, runtime));
}

/* Timings so far were not of what a file now describes. Their coefficients still serve. */
static gcost_status outdate(gcost_hwdb *db, const char *device, const char *runtime,
                            gcost_error *err)
{
    if (!db->unfitted)
        GCOST_TRY(gcost_load_entry(db, "fitted", device, err));
    gcost_calibration *each =
        gcost_map_get(&db->calibration_index, gcost_calibration_key(db, device, runtime));
    for (; each; each = each->earlier)
        each->outdated = true;
    return GCOST_OK;
}

static gcost_status override_device(gcost_hwdb *db, const gcost_yaml *entry, gcost_device *device,
                                    gcost_error *err)
{
    const gcost_device before = *device;
    GCOST_TRY(gcost_read_device(db, entry, device, err));
    if (gcost_devices_run_alike(&before, device))
        return GCOST_OK;
    GCOST_TRY(gcost_load_built_in(db, "runtimes/", err));
    for (size_t i = 0; i < db->runtimes.count; i++)
        GCOST_TRY(outdate(db, device->id, db->runtimes.at[i]->id, err));
    return GCOST_OK;
}

static gcost_status override_runtime(gcost_hwdb *db, const gcost_yaml *entry,
                                     gcost_runtime *runtime, gcost_error *err)
{
    const gcost_runtime before = *runtime;
    GCOST_TRY(gcost_read_runtime(db->arena, entry, runtime, err));
    for (gcost_device_kind kind = 0; kind < GCOST_DEVICE_KIND_COUNT; kind++) {
        if (gcost_providers_run_alike(&before.on[kind], &runtime->on[kind]))
            continue;
        GCOST_TRY(gcost_load_built_in(db, "devices/", err));
        for (size_t i = 0; i < db->devices.count; i++)
            if (db->devices.at[i]->kind == kind)
                GCOST_TRY(outdate(db, db->devices.at[i]->id, runtime->id, err));
    }
    return GCOST_OK;
}

static gcost_status add_device(gcost_hwdb *db, const gcost_yaml *entry, gcost_error *err)
{
    GCOST_TRY(gcost_load_entry(db, "devices", entry->key, err));
    gcost_device *known = gcost_map_get(&db->device_index, gcost_folded_id(db, entry->key));
    if (known)
        return override_device(db, entry, known, err);
    gcost_device fresh = {.id = entry->key};
    GCOST_TRY(gcost_read_device(db, entry, &fresh, err));
    gcost_device *device = entry_of(db, &db->device_index, entry->key, sizeof *device);
    if (!device || !gcost_push(db->arena, &db->devices, device))
        return gcost_out_of_memory(err);
    *device = fresh;
    return GCOST_OK;
}

static gcost_status add_instance(gcost_hwdb *db, const gcost_yaml *entry, gcost_error *err)
{
    gcost_instance *instance = entry_of(db, &db->instance_index, entry->key, sizeof *instance);
    if (!instance || (!instance->id && !gcost_push(db->arena, &db->instances, instance)))
        return gcost_out_of_memory(err);
    instance->id = entry->key;
    instance->usual = true;
    return gcost_read_instance(db, entry, instance, err);
}

static gcost_status add_runtime(gcost_hwdb *db, const gcost_yaml *entry, gcost_error *err)
{
    GCOST_TRY(gcost_load_entry(db, "runtimes", entry->key, err));
    gcost_runtime *runtime = entry_of(db, &db->runtime_index, entry->key, sizeof *runtime);
    if (!runtime || (!runtime->id && !gcost_push(db->arena, &db->runtimes, runtime)))
        return gcost_out_of_memory(err);
    const bool known = runtime->id;
    runtime->id = entry->key;
    return known ? override_runtime(db, entry, runtime, err)
                 : gcost_read_runtime(db->arena, entry, runtime, err);
}

/* It hides the one that the scope and runtime had, unless both are users' and say what they timed.
 */
static gcost_status add_calibration(gcost_hwdb *db, const char *scope, const gcost_yaml *entry,
                                    gcost_calibration **added, gcost_error *err)
{
    gcost_calibration *tier = *added = gcost_new(db->arena, gcost_calibration);
    if (!tier)
        return gcost_out_of_memory(err);
    GCOST_TRY(gcost_read_calibration(db->arena, entry, tier, err));
    if (db->refitting && tier->model > 0 && tier->model < GCOST_LATENCY_MODEL &&
        strcmp(entry->key, "any") != 0)
        return GCOST_OK;
    const char *key = gcost_calibration_key(db, scope, gcost_runtime_of_key(db->arena, entry->key));
    gcost_calibration *earlier = gcost_map_get(&db->calibration_index, key);
    if (earlier && earlier->from_user && earlier->timed_on.count && tier->timed_on.count)
        tier->earlier = earlier;
    (void)gcost_map_put(db->arena, &db->calibration_index, key, tier);
    return GCOST_OK;
}

/* All but the calibrations. */
static gcost_status add_hardware(gcost_hwdb *db, const gcost_yaml *root, gcost_error *err)
{
    static const struct {
        const char *key;
        gcost_status (*add)(gcost_hwdb *, const gcost_yaml *, gcost_error *);
    } sections[] = {
        {"devices", add_device}, {"instances", add_instance}, {"runtimes", add_runtime}};
    GCOST_TRY(gcost_yaml_version(root, GCOST_HWDB_FORMAT, err));
    GCOST_TRY(gcost_yaml_keys(
        root, GCOST_YAML_KEYS("version", "devices", "instances", "runtimes", "calibrations"), err));
    for (size_t i = 0; i < GCOST_COUNT_OF(sections); i++) {
        const gcost_yaml *section = gcost_yaml_get(root, sections[i].key);
        GCOST_TRY(gcost_yaml_keys(section, NULL, err));
        for (size_t j = 0; j < gcost_yaml_count(section); j++)
            GCOST_TRY(sections[i].add(db, gcost_yaml_at(section, j), err));
    }
    return gcost_arena_status(db->arena, err);
}

static gcost_status add_built_in(gcost_hwdb *db, const gcost_yaml *root, gcost_error *err)
{
    GCOST_TRY(add_hardware(db, root, err));
    const gcost_yaml *scopes = gcost_yaml_get(root, "calibrations");
    for (size_t i = 0; i < gcost_yaml_count(scopes); i++) {
        const gcost_yaml *scope = gcost_yaml_at(scopes, i);
        gcost_calibration *added;
        for (size_t j = 0; j < scope->items.count; j++)
            GCOST_TRY(add_calibration(db, scope->key, scope->items.at[j], &added, err));
    }
    return GCOST_OK;
}

static gcost_status place_calibration(gcost_hwdb *db, const gcost_yaml *entry,
                                      const gcost_device *device, gcost_calibration *tier,
                                      gcost_error *err)
{
    for (size_t i = 0; i < tier->timed_on.count; i++) {
        const gcost_setup *setup = &tier->timed_on.at[i];
        const bool vague = device->kind == GCOST_CPU && setup->cores + setup->threads == 0;
        if (vague)
            GCOST_TRY(gcost_load_mentioning(db, "instances/", device->id, err));
        if (setup->instance)
            GCOST_TRY(gcost_load_instance(db, setup->instance, err));
        if (setup->instance && !gcost_hwdb_instance(db, setup->instance))
            return gcost_yaml_fail(gcost_yaml_get(entry, "timed_on"), err,
                                   "unknown instance '%.100s'", setup->instance);
        for (size_t j = 0; vague && j < db->instances.count; j++) {
            const gcost_instance *part = db->instances.at[j];
            tier->unplaced |=
                part->device == device && part->cores > 0 && part->cores != device->units;
        }
    }
    return GCOST_OK;
}

/* A user's calibration is for a device, and a misspelt name must not pass in silence. */
static gcost_status add_user_calibrations(gcost_hwdb *db, const gcost_yaml *scope, gcost_error *err)
{
    const gcost_device *device;
    GCOST_TRY(gcost_yaml_keys(scope, NULL, err));
    gcost_status status = gcost_hwdb_device(db, scope->key, &device, err);
    if (status != GCOST_OK)
        return gcost_yaml_locate(scope, err), status;
    GCOST_TRY(gcost_load_entry(db, "fitted", scope->key, err));
    for (size_t i = 0; i < scope->items.count; i++) {
        const gcost_yaml *entry = scope->items.at[i];
        const gcost_runtime *runtime = NULL;
        gcost_calibration *tier;
        if (strcmp(entry->key, "any") != 0)
            status =
                gcost_hwdb_runtime(db, gcost_runtime_of_key(db->arena, entry->key), &runtime, err);
        if (status != GCOST_OK)
            return gcost_yaml_locate(entry, err), status;
        GCOST_TRY(add_calibration(db, scope->key, entry, &tier, err));
        GCOST_TRY(place_calibration(db, entry, device, tier, err));
        tier->from_user = true;
        (void)gcost_push(db->arena, &db->calibrated,
                         (gcost_user_calibration){device, runtime, tier});
    }
    return GCOST_OK;
}

gcost_status gcost_hwdb_add_tree(gcost_hwdb *db, const gcost_yaml *root, bool calibrations,
                                 gcost_error *err)
{
    const gcost_yaml *instances = gcost_yaml_get(root, "instances");
    GCOST_TRY(gcost_yaml_keys(instances, NULL, err));
    for (size_t i = 0; i < gcost_yaml_count(instances); i++) {
        GCOST_TRY(gcost_load_built_in(db, GCOST_USUAL_INSTANCES, err));
        GCOST_TRY(gcost_load_instance(db, gcost_yaml_at(instances, i)->key, err));
    }
    GCOST_TRY(add_hardware(db, root, err));
    const gcost_yaml *scopes = calibrations ? gcost_yaml_get(root, "calibrations") : NULL;
    GCOST_TRY(gcost_yaml_keys(scopes, NULL, err));
    for (size_t i = 0; i < gcost_yaml_count(scopes); i++)
        GCOST_TRY(add_user_calibrations(db, gcost_yaml_at(scopes, i), err));
    return gcost_arena_status(db->arena, err);
}

static int by_kind_and_id(const void *left, const void *right)
{
    const gcost_device *a = *(gcost_device *const *)left, *b = *(gcost_device *const *)right;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->id, b->id);
}

gcost_status gcost_hwdb_load_all(gcost_hwdb *db, gcost_error *err)
{
    GCOST_TRY(gcost_load_built_in(db, "devices/", err));
    GCOST_TRY(gcost_hwdb_load_instances(db, err));
    GCOST_TRY(gcost_load_built_in(db, "runtimes/", err));
    qsort(db->devices.at, db->devices.count, sizeof *db->devices.at, by_kind_and_id);
    return GCOST_OK;
}

gcost_status gcost_refuse_machine(gcost_hwdb *db, const char *name, bool instances,
                                  gcost_error *err)
{
    GCOST_TRY(gcost_load_built_in(db, "devices/", err));
    if (instances)
        GCOST_TRY(gcost_hwdb_load_instances(db, err));
    gcost_error_set(err, "unknown %s '%.100s'", instances ? "device or instance" : "device", name);
    gcost_suggestion suggestion = {.typed = name};
    size_t begun = 0;
    for (size_t i = 0; i < db->devices.count + (instances ? db->instances.count : 0); i++) {
        const char *id = i < db->devices.count ? db->devices.at[i]->id
                                               : db->instances.at[i - db->devices.count]->id;
        gcost_suggest_offer(&suggestion, id);
        if (strlen(name) > 1 && strstr(id, gcost_folded_id(db, name)))
            gcost_error_append(err, "%s'%s'", begun++ ? " or " : "; did you mean ", id);
    }
    if (begun)
        gcost_error_append(err, "?");
    else
        gcost_suggest_append(&suggestion, err);
    gcost_error_append(err, " (`graphcost devices` lists them)");
    return GCOST_BAD_OPTION;
}

gcost_status gcost_hwdb_device(gcost_hwdb *db, const char *id, const gcost_device **device,
                               gcost_error *err)
{
    GCOST_TRY(gcost_load_entry(db, "devices", id, err));
    *device = gcost_map_get(&db->device_index, gcost_folded_id(db, id));
    return *device ? GCOST_OK : gcost_refuse_machine(db, id, false, err);
}

gcost_status gcost_hwdb_load_instances(gcost_hwdb *db, gcost_error *err)
{
    GCOST_TRY(gcost_load_built_in(db, GCOST_USUAL_INSTANCES, err));
    return gcost_load_built_in(db, "instances/", err);
}

const gcost_instance *gcost_hwdb_instance(const gcost_hwdb *db, const char *id)
{
    for (size_t i = 0; i < db->instances.count; i++)
        if (strcasecmp(db->instances.at[i]->id, id) == 0)
            return db->instances.at[i];
    return NULL;
}

gcost_status gcost_hwdb_runtime(gcost_hwdb *db, const char *id, const gcost_runtime **runtime,
                                gcost_error *err)
{
    GCOST_TRY(gcost_load_entry(db, "runtimes", id, err));
    *runtime = gcost_map_get(&db->runtime_index, gcost_folded_id(db, id));
    if (*runtime)
        return GCOST_OK;
    GCOST_TRY(gcost_load_built_in(db, "runtimes/", err));
    gcost_suggestion suggestion = {.typed = id};
    for (size_t i = 0; i < db->runtimes.count; i++)
        gcost_suggest_offer(&suggestion, db->runtimes.at[i]->id);
    gcost_error_set(err, "unknown runtime '%.100s'", id);
    gcost_suggest_append(&suggestion, err);
    return GCOST_BAD_OPTION;
}
