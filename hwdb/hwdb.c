/* Loads hardware files as they are needed, and looks entries up by id. */
#include "base/suggest.h"
#include "hwdb/schema.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static gcost_status add_built_in(gcost_hwdb *db, const gcost_yaml *root, gcost_error *err);

/* The instances of the default comparison, and those that price a GPU which is named by itself. */
static const char usual_instances[] = "instances/aws.yaml";

static bool mentions(const gcost_built_in_file *file, const char *word)
{
    const size_t length = strlen(word);
    for (size_t at = 0; at + length <= file->size; at++)
        if ((!length || (file->bytes[at] | 0x20) == (*word | 0x20)) &&
            strncasecmp((const char *)file->bytes + at, word, length) == 0)
            return true;
    return false;
}

/* Loads the built-in files whose paths start with `prefix` and whose text has `word`. Searching a
 * file takes far less time than parsing it. */
static gcost_status load_mentioning(gcost_hwdb *db, const char *prefix, const char *word,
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
            db->instances.at[j]->usual = strcmp(file->path, usual_instances) == 0;
    }
    return gcost_arena_status(db->arena, err);
}

static gcost_status load(gcost_hwdb *db, const char *prefix, gcost_error *err)
{
    return load_mentioning(db, prefix, "", err);
}

/* Ids are compared in lower case. */
static const char *folded(gcost_hwdb *db, const char *id)
{
    char *copy = gcost_arena_copy(db->arena, id, strlen(id) + 1, 1);
    for (char *at = copy; at && *at; at++)
        if (*at >= 'A' && *at <= 'Z')
            *at = (char)(*at - 'A' + 'a');
    return copy ? copy : "";
}

static gcost_status load_instance(gcost_hwdb *db, const char *id, gcost_error *err)
{
    return load_mentioning(db, "instances/", gcost_arena_printf(db->arena, " %s:\n", id), err);
}

static gcost_status load_entry(gcost_hwdb *db, const char *folder, const char *id, gcost_error *err)
{
    return load(db, gcost_arena_printf(db->arena, "%s/%s.yaml", folder, folded(db, id)), err);
}

/* Finds the entry with this id in `index`, or adds a zeroed one. NULL if memory ran out. */
static void *entry_of(gcost_hwdb *db, gcost_map *index, const char *id, size_t size)
{
    const char *key = folded(db, id);
    void *entry = gcost_map_get(index, key);
    if (entry)
        return entry;
    entry = gcost_arena_array(db->arena, 1, size);
    return entry && gcost_map_put(db->arena, index, key, entry) ? entry : NULL;
}

static const char *calibration_key(gcost_hwdb *db, const char *scope, const char *runtime)
{
    return folded(db, gcost_arena_printf(db->arena, "%s/%s", scope, runtime));
}

/* Timings so far were not of what a file now describes. Their coefficients still serve. */
static gcost_status outdate(gcost_hwdb *db, const char *device, const char *runtime,
                            gcost_error *err)
{
    if (!db->unfitted)
        GCOST_TRY(load_entry(db, "fitted", device, err));
    gcost_calibration *each =
        gcost_map_get(&db->calibration_index, calibration_key(db, device, runtime));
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
    GCOST_TRY(load(db, "runtimes/", err));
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
        GCOST_TRY(load(db, "devices/", err));
        for (size_t i = 0; i < db->devices.count; i++)
            if (db->devices.at[i]->kind == kind)
                GCOST_TRY(outdate(db, db->devices.at[i]->id, runtime->id, err));
    }
    return GCOST_OK;
}

static gcost_status add_device(gcost_hwdb *db, const gcost_yaml *entry, gcost_error *err)
{
    GCOST_TRY(load_entry(db, "devices", entry->key, err));
    gcost_device *known = gcost_map_get(&db->device_index, folded(db, entry->key));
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
    GCOST_TRY(load_entry(db, "runtimes", entry->key, err));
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
    const char *key = calibration_key(db, scope, gcost_runtime_of_key(db->arena, entry->key));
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
            GCOST_TRY(load_mentioning(db, "instances/", device->id, err));
        if (setup->instance)
            GCOST_TRY(load_instance(db, setup->instance, err));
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
    GCOST_TRY(load_entry(db, "fitted", scope->key, err));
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
        GCOST_TRY(load(db, usual_instances, err));
        GCOST_TRY(load_instance(db, gcost_yaml_at(instances, i)->key, err));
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
    GCOST_TRY(load(db, "devices/", err));
    GCOST_TRY(gcost_hwdb_load_instances(db, err));
    GCOST_TRY(load(db, "runtimes/", err));
    qsort(db->devices.at, db->devices.count, sizeof *db->devices.at, by_kind_and_id);
    return GCOST_OK;
}

/* Where no id is near, those that begin with what was typed: "a100" has four. */
static gcost_status refuse_machine(gcost_hwdb *db, const char *name, bool instances,
                                   gcost_error *err)
{
    GCOST_TRY(load(db, "devices/", err));
    if (instances)
        GCOST_TRY(gcost_hwdb_load_instances(db, err));
    gcost_error_set(err, "unknown %s '%.100s'", instances ? "device or instance" : "device", name);
    gcost_suggestion suggestion = {.typed = name};
    size_t begun = 0;
    for (size_t i = 0; i < db->devices.count + (instances ? db->instances.count : 0); i++) {
        const char *id = i < db->devices.count ? db->devices.at[i]->id
                                               : db->instances.at[i - db->devices.count]->id;
        gcost_suggest_offer(&suggestion, id);
        if (strlen(name) > 1 && strstr(id, folded(db, name)))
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
    GCOST_TRY(load_entry(db, "devices", id, err));
    *device = gcost_map_get(&db->device_index, folded(db, id));
    return *device ? GCOST_OK : refuse_machine(db, id, false, err);
}

gcost_status gcost_hwdb_load_instances(gcost_hwdb *db, gcost_error *err)
{
    GCOST_TRY(load(db, usual_instances, err));
    return load(db, "instances/", err);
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
    GCOST_TRY(load_entry(db, "runtimes", id, err));
    *runtime = gcost_map_get(&db->runtime_index, folded(db, id));
    if (*runtime)
        return GCOST_OK;
    GCOST_TRY(load(db, "runtimes/", err));
    gcost_suggestion suggestion = {.typed = id};
    for (size_t i = 0; i < db->runtimes.count; i++)
        gcost_suggest_offer(&suggestion, db->runtimes.at[i]->id);
    gcost_error_set(err, "unknown runtime '%.100s'", id);
    gcost_suggest_append(&suggestion, err);
    return GCOST_BAD_OPTION;
}

/* Of those loaded so far; NULL if none has a price. */
static const gcost_instance *cheapest_for(const gcost_hwdb *db, const gcost_device *gpu,
                                          bool only_usual, bool spot)
{
    const gcost_instance *best = NULL;
    for (size_t i = 0; i < db->instances.count; i++) {
        const gcost_instance *other = db->instances.at[i];
        const double price = gcost_instance_usd_per_hour(other, spot);
        if (other->device == gpu && price > 0 && (other->usual || !only_usual) &&
            (!best || price / other->gpus < gcost_instance_usd_per_hour(best, spot) / best->gpus))
            best = other;
    }
    return best;
}

static gcost_status find_rental(gcost_hwdb *db, const gcost_device *gpu,
                                const gcost_instance **instance, gcost_error *err)
{
    const char *word = gcost_arena_printf(db->arena, "device: %s\n", gpu->id);
    if (db->spot) {
        GCOST_TRY(load_mentioning(db, "instances/", word, err));
        *instance = cheapest_for(db, gpu, false, true);
    }
    if (!*instance) {
        GCOST_TRY(load_mentioning(db, usual_instances, word, err));
        *instance = cheapest_for(db, gpu, true, false);
    }
    if (!*instance) {
        GCOST_TRY(load_mentioning(db, "instances/", word, err));
        *instance = cheapest_for(db, gpu, false, false);
    }
    return GCOST_OK;
}

static gcost_status add_machine(gcost_hwdb *db, const gcost_device *device,
                                const gcost_instance *instance, gcost_machines *found,
                                gcost_error *err)
{
    const bool any_size = !instance && device->kind == GCOST_GPU;
    if (any_size)
        GCOST_TRY(find_rental(db, device, &instance, err));
    (void)gcost_push(db->arena, found, (gcost_machine){device, instance, any_size});
    return gcost_arena_status(db->arena, err);
}

static const gcost_instance *next_size(const gcost_hwdb *db, const gcost_instance *after)
{
    const gcost_instance *best = NULL;
    for (size_t i = 0; i < db->instances.count; i++) {
        const gcost_instance *other = db->instances.at[i];
        const double price = gcost_instance_usd_per_hour(other, db->spot);
        if (other->device == after->device && other->gpus > after->gpus && price > 0 &&
            strcmp(other->cloud, after->cloud) == 0 &&
            (!best || other->gpus < best->gpus ||
             (other->gpus == best->gpus && price < gcost_instance_usd_per_hour(best, db->spot))))
            best = other;
    }
    return best;
}

gcost_status gcost_hwdb_larger_sizes(gcost_hwdb *db, const gcost_instance *instance,
                                     const gcost_instance *const **sizes, gcost_error *err)
{
    GCOST_LIST(const gcost_instance *) found = {0};
    GCOST_TRY(load_mentioning(db, "instances/",
                              gcost_arena_printf(db->arena, "device: %s\n", instance->device->id),
                              err));
    do
        instance = next_size(db, instance);
    while (gcost_push(db->arena, &found, instance) && instance);
    *sizes = found.at;
    return gcost_arena_status(db->arena, err);
}

/* The machines that a file stands for. Each map is a set of ids. */
typedef struct {
    gcost_hwdb *db;
    gcost_machines *named;
    gcost_map instances, devices;
    gcost_map whole; /* the devices that are named with all their cores */
} naming;

static gcost_status name_instance(naming *n, const gcost_instance *instance, gcost_error *err)
{
    const gcost_device *device = instance->device;
    if (gcost_map_get(&n->instances, instance->id))
        return GCOST_OK;
    (void)gcost_map_put(n->db->arena, &n->instances, instance->id, n);
    (void)gcost_map_put(n->db->arena, &n->devices, device->id, n);
    if (instance->cores == 0 || instance->cores == device->units)
        (void)gcost_map_put(n->db->arena, &n->whole, device->id, n);
    return add_machine(n->db, device, instance, n->named, err);
}

static gcost_status name_device(naming *n, const gcost_device *device, const gcost_map *unless,
                                gcost_error *err)
{
    if (gcost_map_get(unless, device->id))
        return GCOST_OK;
    (void)gcost_map_put(n->db->arena, &n->devices, device->id, n);
    (void)gcost_map_put(n->db->arena, &n->whole, device->id, n);
    return add_machine(n->db, device, NULL, n->named, err);
}

/* The instances that a calibration timed, or else the whole CPU if it timed that. */
static gcost_status name_timed(naming *n, const gcost_user_calibration *of, bool instances,
                               gcost_error *err)
{
    for (size_t i = 0; i < of->calibration->timed_on.count; i++) {
        const gcost_setup *setup = &of->calibration->timed_on.at[i];
        if (instances && setup->instance)
            GCOST_TRY(name_instance(n, gcost_hwdb_instance(n->db, setup->instance), err));
        if (!instances && !setup->instance && setup->cores > 0)
            GCOST_TRY(name_device(n, of->device, &n->whole, err));
    }
    return GCOST_OK;
}

/* The file's calibrations are db->calibrated from `first` on. */
static gcost_status add_named(gcost_hwdb *db, const gcost_yaml *root, size_t first,
                              gcost_machines *named, gcost_error *err)
{
    naming n = {db, named};
    const gcost_yaml *instances = gcost_yaml_get(root, "instances");
    for (size_t i = 0; i < gcost_yaml_count(instances); i++) {
        const gcost_instance *instance =
            gcost_map_get(&db->instance_index, folded(db, gcost_yaml_at(instances, i)->key));
        GCOST_TRY(instance ? name_instance(&n, instance, err) : gcost_out_of_memory(err));
    }
    for (size_t i = first; i < db->calibrated.count; i++)
        GCOST_TRY(name_timed(&n, &db->calibrated.at[i], true, err));
    for (size_t i = first; i < db->calibrated.count; i++)
        GCOST_TRY(name_timed(&n, &db->calibrated.at[i], false, err));
    static const char *const by_device[] = {"devices", "calibrations"};
    for (size_t i = 0; i < GCOST_COUNT_OF(by_device); i++) {
        const gcost_yaml *section = gcost_yaml_get(root, by_device[i]);
        for (size_t j = 0; j < gcost_yaml_count(section); j++) {
            const gcost_device *device =
                gcost_map_get(&db->device_index, folded(db, gcost_yaml_at(section, j)->key));
            GCOST_TRY(device ? name_device(&n, device, &n.devices, err) : gcost_out_of_memory(err));
        }
    }
    return gcost_arena_status(db->arena, err);
}

gcost_status gcost_hwdb_add_file(gcost_hwdb *db, const char *path, gcost_machines *named,
                                 gcost_error *err)
{
    const gcost_yaml *root;
    const size_t calibrated_before = db->calibrated.count;
    GCOST_TRY(gcost_yaml_read(db->arena, path, &root, err));
    GCOST_TRY(gcost_hwdb_add_tree(db, root, true, err));
    size_t entries = 0;
    for (size_t i = 0; i < root->items.count; i++)
        entries += root->items.at[i]->items.count;
    if (!entries)
        return gcost_fail(err, GCOST_BAD_OPTION, "%s names no device, instance or runtime", path);
    gcost_strings_add(db->arena, &db->user_files, "%s", path);
    return named ? add_named(db, root, calibrated_before, named, err)
                 : gcost_arena_status(db->arena, err);
}

bool gcost_names_hardware_file(const char *name)
{
    const char *extension = strrchr(name, '.');
    return strchr(name, '/') ||
           (extension && (!strcasecmp(extension, ".yaml") || !strcasecmp(extension, ".yml")));
}

gcost_status gcost_hwdb_find(gcost_hwdb *db, const char *name, gcost_machines *found,
                             gcost_error *err)
{
    if (gcost_names_hardware_file(name))
        return gcost_hwdb_add_file(db, name, found, err);
    GCOST_TRY(load_entry(db, "devices", name, err));
    const gcost_device *device = gcost_map_get(&db->device_index, folded(db, name));
    if (device)
        return add_machine(db, device, NULL, found, err);
    GCOST_TRY(load_instance(db, name, err));
    const gcost_instance *instance = gcost_map_get(&db->instance_index, folded(db, name));
    if (instance)
        return add_machine(db, instance->device, instance, found, err);
    /* A board of which only the GPU is known. */
    const char *gpu = gcost_arena_printf(db->arena, "%s-gpu", name);
    GCOST_TRY(load_entry(db, "devices", gpu, err));
    device = gcost_map_get(&db->device_index, folded(db, gpu));
    return device ? add_machine(db, device, NULL, found, err) : refuse_machine(db, name, true, err);
}

gcost_status gcost_hwdb_cloud(gcost_hwdb *db, const char *cloud, gcost_machines *found,
                              gcost_error *err)
{
    const char *line = gcost_arena_printf(db->arena, "cloud: %s\n", cloud);
    GCOST_TRY(load_mentioning(db, usual_instances, line, err));
    GCOST_TRY(load_mentioning(db, "instances/", line, err));
    for (size_t i = 0; i < db->instances.count; i++)
        if (*cloud && strcasecmp(db->instances.at[i]->cloud, cloud) == 0)
            GCOST_TRY(
                add_machine(db, db->instances.at[i]->device, db->instances.at[i], found, err));
    return GCOST_OK;
}

gcost_status gcost_hwdb_defaults(gcost_hwdb *db, gcost_machines *found, gcost_error *err)
{
    GCOST_TRY(load(db, usual_instances, err));
    if (db->spot)
        GCOST_TRY(load_mentioning(db, "instances/", "spot_price:", err));
    for (size_t i = 0; i < db->instances.count; i++) {
        const gcost_instance *instance = db->instances.at[i];
        if (db->spot
                ? instance->spot_usd_per_hour > 0 && (instance->compared || instance->gpus <= 1)
                : instance->compared)
            GCOST_TRY(add_machine(db, instance->device, instance, found, err));
    }
    return GCOST_OK;
}

/* The tier that all engines share multiplies the one that all runtimes share. */
static const gcost_calibration *both_tiers(gcost_hwdb *db, const gcost_calibration *general,
                                           const gcost_calibration *engines)
{
    gcost_calibration *both =
        general && engines ? gcost_arena_copy(db->arena, general, 1, sizeof *both) : NULL;
    for (int i = 0; both && i < GCOST_COEFFICIENT_COUNT; i++)
        both->values.log[i] += both->replaces[i] ? 0 : engines->values.log[i];
    if (both && engines->waiting_spread > 0)
        both->waiting_spread = engines->waiting_spread;
    return both ? both : general ? general : engines;
}

static gcost_status find_tiers(gcost_hwdb *db, const char *scope, const gcost_target *target,
                               const gcost_calibration **any, const gcost_calibration **own,
                               gcost_error *err)
{
    const gcost_map *index = &db->calibration_index;
    const char *runtime = target->runtime->id;
    if (!db->unfitted)
        GCOST_TRY(load_entry(db, "fitted", scope, err));
    *any = gcost_map_get(index, calibration_key(db, scope, "any"));
    if (own)
        *own = gcost_map_get(index, calibration_key(db, scope, runtime));
    if (db->unfitted || db->engines_unfitted ||
        !gcost_is_engine(&target->runtime->on[target->device->kind].engine))
        return GCOST_OK;
    scope = gcost_arena_printf(db->arena, GCOST_ENGINES_PREFIX "%s", scope);
    GCOST_TRY(load_entry(db, "fitted", scope, err));
    *any = both_tiers(db, *any, gcost_map_get(index, calibration_key(db, scope, "any")));
    if (own && !*own)
        *own = gcost_map_get(index, calibration_key(db, scope, runtime));
    return gcost_arena_status(db->arena, err);
}

static gcost_status find_step_tiers(gcost_hwdb *db, gcost_target *target, gcost_error *err)
{
    const gcost_device *device = target->device;
    const char *kind = gcost_device_kind_names[device->kind];
    const char *own = target->borrowed ? device->like : device->id;
    const char *scopes[GCOST_TIER_COUNT] = {[GCOST_TIER_KIND] = kind,
                                            [GCOST_TIER_RUNTIME] = kind,
                                            [GCOST_TIER_ARCHITECTURE] = device->architecture,
                                            [GCOST_TIER_DEVICE] = own,
                                            [GCOST_TIER_PAIR] = own};
    for (gcost_tier at = 0; at < GCOST_TIER_COUNT; at++) {
        const char *scope = gcost_arena_printf(db->arena, GCOST_TRAINING_PREFIX "%s", scopes[at]);
        const bool by_runtime = at == GCOST_TIER_RUNTIME || at == GCOST_TIER_PAIR;
        GCOST_TRY(load_entry(db, "fitted", scope, err));
        target->step_tiers[at] =
            gcost_map_get(&db->calibration_index,
                          calibration_key(db, scope, by_runtime ? target->runtime->id : "any"));
    }
    return gcost_arena_status(db->arena, err);
}

gcost_status gcost_hwdb_target(gcost_hwdb *db, gcost_machine machine, const char *runtime,
                               gcost_target *target, gcost_error *err)
{
    const gcost_device *device = machine.device;
    const gcost_calibration **tiers = target->tiers;
    *target = (gcost_target){.device = device, .instance = machine.instance};
    GCOST_TRY(gcost_hwdb_runtime(db, runtime, &target->runtime, err));
    GCOST_TRY(find_tiers(db, gcost_device_kind_names[device->kind], target, &tiers[GCOST_TIER_KIND],
                         &tiers[GCOST_TIER_RUNTIME], err));
    GCOST_TRY(
        find_tiers(db, device->architecture, target, &tiers[GCOST_TIER_ARCHITECTURE], NULL, err));
    GCOST_TRY(find_tiers(db, device->id, target, &tiers[GCOST_TIER_DEVICE], &tiers[GCOST_TIER_PAIR],
                         err));
    target->borrowed = device->like && !tiers[GCOST_TIER_DEVICE] && !tiers[GCOST_TIER_PAIR];
    if (target->borrowed)
        GCOST_TRY(find_tiers(db, device->like, target, &tiers[GCOST_TIER_DEVICE],
                             &tiers[GCOST_TIER_PAIR], err));
    const bool trains = gcost_follows(gcost_rules_of(target), GCOST_AUTOCASTS);
    return trains && !db->unfitted && !db->steps_unfitted ? find_step_tiers(db, target, err)
                                                          : GCOST_OK;
}
