/* The machines that a name, a cloud or a file stands for. */
#include "hwdb/entries.h"

#include <string.h>
#include <strings.h>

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

/* Loads the files under that path which have an instance of the device. */
static gcost_status load_rentals(gcost_hwdb *db, const char *path, const gcost_device *device,
                                 gcost_error *err)
{
    return gcost_load_mentioning(db, path,
                                 gcost_arena_printf(db->arena, "device: %s\n", device->id), err);
}

static gcost_status find_rental(gcost_hwdb *db, const gcost_device *gpu,
                                const gcost_instance **instance, gcost_error *err)
{
    if (db->spot) {
        GCOST_TRY(load_rentals(db, "instances/", gpu, err));
        *instance = cheapest_for(db, gpu, false, true);
    }
    if (!*instance) {
        GCOST_TRY(load_rentals(db, GCOST_USUAL_INSTANCES, gpu, err));
        *instance = cheapest_for(db, gpu, true, false);
    }
    if (!*instance) {
        GCOST_TRY(load_rentals(db, "instances/", gpu, err));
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

static bool is_size_of(const gcost_hwdb *db, const gcost_instance *other, const gcost_instance *of)
{
    return other->device == of->device && strcmp(other->cloud, of->cloud) == 0 &&
           gcost_instance_usd_per_hour(other, db->spot) > 0;
}

static const gcost_instance *next_size(const gcost_hwdb *db, const gcost_instance *after)
{
    const gcost_instance *best = NULL;
    for (size_t i = 0; i < db->instances.count; i++) {
        const gcost_instance *other = db->instances.at[i];
        const double price = gcost_instance_usd_per_hour(other, db->spot);
        if (is_size_of(db, other, after) && other->gpus > after->gpus &&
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
    GCOST_TRY(load_rentals(db, "instances/", instance->device, err));
    do
        instance = next_size(db, instance);
    while (gcost_push(db->arena, &found, instance) && instance);
    *sizes = found.at;
    return gcost_arena_status(db->arena, err);
}

gcost_status gcost_hwdb_all_sizes(gcost_hwdb *db, const gcost_instance *instance,
                                  const gcost_instance *const **sizes, gcost_error *err)
{
    GCOST_LIST(const gcost_instance *) found = {0};
    GCOST_TRY(load_rentals(db, "instances/", instance->device, err));
    (void)gcost_push(db->arena, &found, instance);
    for (size_t i = 0; i < db->instances.count; i++)
        if (db->instances.at[i] != instance && is_size_of(db, db->instances.at[i], instance))
            (void)gcost_push(db->arena, &found, db->instances.at[i]);
    (void)gcost_push(db->arena, &found, NULL);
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
        const gcost_instance *instance = gcost_map_get(
            &db->instance_index, gcost_folded_id(db, gcost_yaml_at(instances, i)->key));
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
            const gcost_device *device = gcost_map_get(
                &db->device_index, gcost_folded_id(db, gcost_yaml_at(section, j)->key));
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
    GCOST_TRY(gcost_load_entry(db, "devices", name, err));
    const gcost_device *device = gcost_map_get(&db->device_index, gcost_folded_id(db, name));
    if (device)
        return add_machine(db, device, NULL, found, err);
    GCOST_TRY(gcost_load_instance(db, name, err));
    const gcost_instance *instance = gcost_map_get(&db->instance_index, gcost_folded_id(db, name));
    if (instance)
        return add_machine(db, instance->device, instance, found, err);
    /* A board of which only the GPU is known. */
    const char *gpu = gcost_arena_printf(db->arena, "%s-gpu", name);
    GCOST_TRY(gcost_load_entry(db, "devices", gpu, err));
    device = gcost_map_get(&db->device_index, gcost_folded_id(db, gpu));
    return device ? add_machine(db, device, NULL, found, err)
                  : gcost_refuse_machine(db, name, true, err);
}

gcost_status gcost_hwdb_cloud(gcost_hwdb *db, const char *cloud, gcost_machines *found,
                              gcost_error *err)
{
    const char *line = gcost_arena_printf(db->arena, "cloud: %s\n", cloud);
    GCOST_TRY(gcost_load_mentioning(db, GCOST_USUAL_INSTANCES, line, err));
    GCOST_TRY(gcost_load_mentioning(db, "instances/", line, err));
    for (size_t i = 0; i < db->instances.count; i++)
        if (*cloud && strcasecmp(db->instances.at[i]->cloud, cloud) == 0)
            GCOST_TRY(
                add_machine(db, db->instances.at[i]->device, db->instances.at[i], found, err));
    return GCOST_OK;
}

gcost_status gcost_hwdb_defaults(gcost_hwdb *db, gcost_machines *found, gcost_error *err)
{
    GCOST_TRY(gcost_load_built_in(db, GCOST_USUAL_INSTANCES, err));
    if (db->spot)
        GCOST_TRY(gcost_load_mentioning(db, "instances/", "spot_price:", err));
    for (size_t i = 0; i < db->instances.count; i++) {
        const gcost_instance *instance = db->instances.at[i];
        if (db->spot
                ? instance->spot_usd_per_hour > 0 && (instance->compared || instance->gpus <= 1)
                : instance->compared)
            GCOST_TRY(add_machine(db, instance->device, instance, found, err));
    }
    return GCOST_OK;
}

gcost_status gcost_hwdb_fleet_defaults(gcost_hwdb *db, gcost_machines *found, gcost_error *err)
{
    gcost_machines offered = {0};
    gcost_strings clouds = {0};
    GCOST_TRY(gcost_hwdb_defaults(db, &offered, err));
    const size_t compared = offered.count, first = found->count;
    for (size_t i = 0; i < compared; i++) {
        const char *cloud = offered.at[i].instance->cloud;
        if (!gcost_strings_hold(&clouds, cloud) && gcost_push(db->arena, &clouds, cloud))
            GCOST_TRY(gcost_hwdb_cloud(db, cloud, &offered, err));
    }
    for (size_t i = 0; i < offered.count; i++) {
        const gcost_instance *instance = offered.at[i].instance;
        bool wanted = i < compared || gcost_instance_usd_per_hour(instance, db->spot) > 0;
        for (size_t j = first; wanted && j < found->count; j++)
            wanted = !is_size_of(db, instance, found->at[j].instance);
        if (wanted)
            (void)gcost_push(db->arena, found, (gcost_machine){instance->device, instance, true});
    }
    return gcost_arena_status(db->arena, err);
}

gcost_status gcost_hwdb_default_gpus(gcost_hwdb *db, gcost_machines *found, gcost_error *err)
{
    gcost_machines offered = {0};
    gcost_map seen = {0};
    GCOST_TRY(gcost_hwdb_fleet_defaults(db, &offered, err));
    for (size_t i = 0; i < offered.count; i++) {
        const gcost_device *device = offered.at[i].device;
        if (device->kind == GCOST_GPU && !gcost_map_get(&seen, device->id) &&
            gcost_map_put(db->arena, &seen, device->id, db))
            GCOST_TRY(add_machine(db, device, NULL, found, err));
    }
    return gcost_arena_status(db->arena, err);
}
