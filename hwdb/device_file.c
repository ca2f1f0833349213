#include "hwdb/device_file.h"

#include "base/yaml/write.h"
#include "hwdb/schema.h"
#include "hwdb/setup.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

gcost_status gcost_fitted_yaml(gcost_arena *arena, const gcost_fitted *tiers, const char **text,
                               gcost_error *err)
{
    gcost_yaml *root = gcost_yaml_add(arena, NULL, NULL, GCOST_YAML_MAP);
    gcost_yaml_add_number(arena, root, "version", GCOST_HWDB_FORMAT, "");
    gcost_yaml *section = gcost_yaml_add(arena, root, "calibrations", GCOST_YAML_MAP);
    gcost_map scopes = {0};
    for (size_t i = 0; i < tiers->count; i++) {
        const gcost_fitted_tier *tier = &tiers->at[i];
        gcost_yaml *scope = gcost_map_get(&scopes, tier->scope);
        scope = scope ? scope : gcost_yaml_add(arena, section, tier->scope, GCOST_YAML_MAP);
        gcost_yaml *entry = gcost_calibration_entry(arena, &tier->calibration);
        GCOST_TRY(gcost_arena_status(arena, err));
        entry->key = tier->runtime ? tier->runtime->id : "any";
        (void)gcost_map_put(arena, &scopes, tier->scope, scope);
        (void)gcost_push(arena, &scope->items, entry);
    }
    return gcost_yaml_write(arena, root, text, err);
}

/* A file as `--on` would read it. */
typedef struct {
    const gcost_yaml *root;
    gcost_hwdb db;
} contents;

static gcost_status read_contents(const gcost_device_file *file, gcost_arena *arena, contents *read,
                                  gcost_error *err)
{
    *read = (contents){.db = {.arena = arena}};
    GCOST_TRY(
        gcost_yaml_parse(arena, file->name, file->text, strlen(file->text), &read->root, err));
    return gcost_hwdb_add_tree(&read->db, read->root, true, err);
}

static gcost_status read_file(gcost_device_file *file, gcost_hwdb *db, gcost_error *err)
{
    size_t size = 0;
    GCOST_TRY(gcost_yaml_read_bytes(file->arena, file->name, &file->text, &size, err));
    if (strlen(file->text) != size)
        return gcost_fail(err, GCOST_BAD_OPTION, "it is not UTF-8 text");
    contents read;
    GCOST_TRY(read_contents(file, db ? db->arena : file->arena, &read, err));
    return db ? gcost_hwdb_add_tree(db, read.root, false, err) : GCOST_OK;
}

gcost_status gcost_device_file_open(gcost_arena *arena, const char *path, gcost_hwdb *db,
                                    gcost_device_file *file, gcost_error *err)
{
    *file = (gcost_device_file){arena, path, ""};
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode))
        return GCOST_OK;
    const gcost_status status = read_file(file, db, err);
    if (status == GCOST_BAD_OPTION)
        gcost_error_prefix(err,
                           "%s is left as it is, since it does not open as a device file: ", path);
    return status;
}

typedef struct {
    gcost_device_file *file;
    gcost_arena *arena;
    const gcost_fitted *tiers; /* the calibrations that go in */
    contents old;
    gcost_map done; /* the entries that have been seen to */
    gcost_error *err;
} merge;

static gcost_status put(merge *m, const char *const *path, const gcost_yaml *value)
{
    return gcost_yaml_put(m->arena, m->file->name, &m->file->text, path, value, m->err);
}

/* Ids may be in any case. NULL if the file had no such entry. */
static const gcost_yaml *old_entry(const merge *m, const char *section, const char *id)
{
    const gcost_yaml *entries = gcost_yaml_get(m->old.root, section), *found = NULL;
    for (size_t i = 0; i < gcost_yaml_count(entries); i++)
        if (strcasecmp(entries->items.at[i]->key, id) == 0)
            found = entries->items.at[i];
    return found;
}

static bool has_setup(const gcost_calibration *calibration, const gcost_setup *setup)
{
    for (size_t i = 0; i < calibration->timed_on.count; i++)
        if (gcost_same_setup(&calibration->timed_on.at[i], setup))
            return true;
    return false;
}

/* The old calibration that a tier takes the place of, or NULL. Later ones prevail, so only the
 * last that has any of the tier's setups can be that, and only if it has no other. A replay
 * never takes the place of the runtime's own timings. */
static const gcost_yaml *replaced_by(const merge *m, const gcost_fitted_tier *tier)
{
    const gcost_yaml *scope = old_entry(m, "calibrations", tier->scope);
    const gcost_calibration *new = &tier->calibration;
    for (size_t i = gcost_yaml_count(scope); i-- > 0;) {
        const gcost_yaml *entry = scope->items.at[i];
        gcost_calibration old = {0};
        if (strcasecmp(gcost_runtime_of_key(m->arena, entry->key), tier->runtime->id) != 0 ||
            gcost_read_calibration(m->arena, entry, &old, NULL) != GCOST_OK ||
            (new->replay && !old.replay) ||
            (old.precisions && new->precisions && !(old.precisions & new->precisions)))
            continue;
        size_t shared = 0;
        for (size_t j = 0; j < old.timed_on.count; j++)
            shared += has_setup(new, &old.timed_on.at[j]);
        if (shared || !old.timed_on.count)
            return shared == old.timed_on.count ? entry : NULL;
    }
    return NULL;
}

static gcost_status add_calibration(merge *m, const gcost_fitted_tier *tier)
{
    const gcost_yaml *scope = old_entry(m, "calibrations", tier->scope);
    const gcost_yaml *replaced = replaced_by(m, tier);
    const char *key = replaced ? replaced->key : tier->runtime->id;
    for (int i = 2; !replaced && gcost_yaml_get(scope, key) && !m->arena->failed; i++)
        key = gcost_arena_printf(m->arena, "%s/fit-%d", tier->runtime->id, i);
    if (replaced)
        gcost_strings_add(m->file->arena, &m->file->changes,
                          "This replaces the earlier calibration of %s on %s in %s.",
                          tier->runtime->id, tier->scope, m->file->name);
    return put(m, GCOST_YAML_KEYS("calibrations", scope ? scope->key : tier->scope, key),
               gcost_calibration_entry(m->arena, &tier->calibration));
}

/* Whether the device has calibrations in the file, and every one is being replaced. */
static bool is_calibrated_anew(const merge *m, const char *id)
{
    size_t replaced = 0;
    for (size_t i = 0; i < m->tiers->count; i++)
        replaced += strcasecmp(m->tiers->at[i].scope, id) == 0 && replaced_by(m, &m->tiers->at[i]);
    return replaced && replaced == gcost_yaml_count(old_entry(m, "calibrations", id));
}

/* A device, instance or runtime, as the fit had it and as the file gives it. */
typedef struct {
    const char *section;
    const char *const *fitted_keys; /* those that a calibration depends on */
    const gcost_yaml *new, *old;    /* the second is NULL if the file does not know the id */
    bool pinned;                    /* it is written even if it is built in */
    bool may_change;
} description;

static gcost_status refuse_difference(const merge *m, const char *id, const char *key)
{
    return gcost_fail(m->err, GCOST_BAD_OPTION,
                      "%s has another `%s` for %s than this calibration uses, and is left as it "
                      "is. Make the two agree, as by giving that file to --on, or use a new file",
                      m->file->name, key, id);
}

static gcost_status describe(merge *m, description of)
{
    GCOST_TRY(gcost_arena_status(m->arena, m->err));
    const char *id = of.new->key, *name = gcost_arena_printf(m->arena, "%s/%s", of.section, id);
    if (gcost_map_get(&m->done, name))
        return GCOST_OK;
    (void)gcost_map_put(m->arena, &m->done, name, m);
    const gcost_yaml *written = old_entry(m, of.section, id);
    for (const char *const *key = of.fitted_keys; of.old && *key; key++) {
        const gcost_yaml *value = gcost_yaml_get(of.new, *key);
        if (gcost_yaml_same(value, gcost_yaml_get(of.old, *key)))
            continue;
        if (!of.may_change || (written && !value))
            return refuse_difference(m, id, *key);
        if (!written)
            continue;
        GCOST_TRY(put(m, GCOST_YAML_KEYS(of.section, written->key, *key), value));
        gcost_strings_add(m->file->arena, &m->file->changes,
                          "The `%s` of %s in %s changes to the one that this calibration uses.",
                          *key, id, m->file->name);
    }
    if (written || (!of.pinned && gcost_yaml_same(of.new, of.old)))
        return GCOST_OK;
    return put(m, GCOST_YAML_KEYS(of.section, id), of.new);
}

/* A device's sheet is always written, so that the fit outlives a change to a built-in one. */
static gcost_status describe_device(merge *m, gcost_device device)
{
    const gcost_device *old = NULL;
    if (device.like && gcost_hwdb_device(&m->old.db, device.like, &old, NULL) != GCOST_OK)
        device.like = NULL;
    const bool known = gcost_hwdb_device(&m->old.db, device.id, &old, NULL) == GCOST_OK;
    const bool unused =
        !old_entry(m, "devices", device.id) && !old_entry(m, "calibrations", device.id);
    return describe(
        m, (description){"devices",
                         GCOST_YAML_KEYS("kind", "architecture", "units", "clock", "peak", "memory",
                                         "bandwidth", "cache", "power", "process", "inline_ecc"),
                         gcost_device_entry(m->arena, &device),
                         known ? gcost_device_entry(m->arena, old) : NULL, .pinned = true,
                         .may_change = unused || is_calibrated_anew(m, device.id)});
}

static gcost_status describe_instance(merge *m, const gcost_instance *instance)
{
    GCOST_TRY(gcost_hwdb_load_instances(&m->old.db, m->err));
    const gcost_instance *old = gcost_hwdb_instance(&m->old.db, instance->id);
    return describe(m, (description){"instances", GCOST_YAML_KEYS("device", "cores"),
                                     gcost_instance_entry(m->arena, instance),
                                     old ? gcost_instance_entry(m->arena, old) : NULL,
                                     .may_change = !old_entry(m, "instances", instance->id) ||
                                                   is_calibrated_anew(m, instance->device->id)});
}

static gcost_status describe_runtime(merge *m, const gcost_fitted_tier *tier)
{
    const gcost_runtime *runtime = tier->runtime, *old = NULL;
    const bool known = gcost_hwdb_runtime(&m->old.db, runtime->id, &old, NULL) == GCOST_OK;
    size_t users = 0;
    for (size_t i = 0; i < m->old.db.calibrated.count; i++)
        users += m->old.db.calibrated.at[i].runtime == old;
    for (size_t i = 0; i < m->tiers->count; i++)
        users -= m->tiers->at[i].runtime == runtime && replaced_by(m, &m->tiers->at[i]);
    return describe(m,
                    (description){"runtimes", gcost_device_kind_names,
                                  gcost_runtime_entry(m->arena, runtime),
                                  known ? gcost_runtime_entry(m->arena, old) : NULL,
                                  .may_change = !users && (!old_entry(m, "runtimes", runtime->id) ||
                                                           is_calibrated_anew(m, tier->scope))});
}

static gcost_status add_all(merge *m, const gcost_hwdb *db, const gcost_fitted *tiers)
{
    GCOST_TRY(read_contents(m->file, m->arena, &m->old, m->err));
    gcost_yaml *head = gcost_yaml_add(m->arena, NULL, NULL, GCOST_YAML_MAP);
    gcost_yaml_add_number(m->arena, head, "version", GCOST_HWDB_FORMAT, "");
    if (m->old.root->kind == GCOST_YAML_NULL)
        GCOST_TRY(put(m, GCOST_YAML_KEYS("version"), gcost_yaml_get(head, "version")));
    for (size_t i = 0; i < tiers->count; i++) {
        const gcost_fitted_tier *tier = &tiers->at[i];
        GCOST_TRY(describe_device(m, *tier->device));
        for (size_t j = 0; j < tier->calibration.timed_on.count; j++) {
            const char *id = tier->calibration.timed_on.at[j].instance;
            const gcost_instance *instance = id ? gcost_hwdb_instance(db, id) : NULL;
            if (instance)
                GCOST_TRY(describe_instance(m, instance));
        }
        GCOST_TRY(describe_runtime(m, tier));
    }
    for (size_t i = 0; i < m->tiers->count; i++)
        GCOST_TRY(add_calibration(m, &m->tiers->at[i]));
    contents new;
    return read_contents(m->file, m->arena, &new, m->err);
}

gcost_status gcost_device_file_add(gcost_device_file *file, const gcost_hwdb *db,
                                   const gcost_fitted *tiers, bool calibrations, gcost_error *err)
{
    gcost_arena scratch = {0};
    merge m = {file, &scratch, calibrations ? tiers : &(gcost_fitted){0}, .err = err};
    const gcost_status status = add_all(&m, db, tiers);
    file->text = gcost_arena_string(file->arena, file->text);
    file->arena->failed |= scratch.failed;
    gcost_arena_free(&scratch);
    GCOST_TRY(gcost_arena_status(file->arena, err));
    return status;
}
