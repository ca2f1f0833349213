#include "calibration/table_cells.h"

#include "base/suggest.h"
#include "hwdb/setup.h"
#include "scenarios/targets.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum { MOST_ROWS = 100000, MOST_WEIGHT = 1000 };

const char *gcost_cell_text(const gcost_table_cursor *r, const char *column, const char *otherwise)
{
    const char *text = gcost_csv_text(&r->table->csv, r->row, column);
    return *text ? text : otherwise;
}

gcost_status gcost_cell_count(const gcost_table_cursor *r, const char *column, double least,
                              double most, double *value, gcost_error *err)
{
    GCOST_TRY(gcost_csv_number(&r->table->csv, r->row, column, value, err));
    const char *mark = strpbrk(gcost_cell_text(r, column, ""), ".,");
    const bool grouped = mark && strlen(mark) == 4; /* "2.000" may mean two thousand */
    if (gcost_cell_text(r, column, NULL) &&
        (grouped || *value != floor(*value) || *value < least || *value > most))
        return gcost_fail(err, GCOST_BAD_OPTION, "%s: '%s' is not a whole number from %.0f to %.0f",
                          column, gcost_cell_text(r, column, ""), least, most);
    return GCOST_OK;
}

/* The CSV of `predict` has both a device and an instance. A GPU's id also brings the instance that
 * prices it, which was not necessarily the one that was timed. */
static gcost_status read_machine(const gcost_table_cursor *r, gcost_machine *machine,
                                 gcost_error *err)
{
    const char *instance = gcost_cell_text(r, "instance", NULL);
    gcost_machines found = {0};
    if (instance && (gcost_names_hardware_file(instance) ||
                     gcost_hwdb_find(r->db, instance, &found, NULL) != GCOST_OK))
        instance = NULL; /* some other meaning of the word, such as a host's name */
    const char *device = gcost_cell_text(r, "device", instance ? instance : r->defaults.device);
    if (!device || gcost_names_hardware_file(device))
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "device: give an id here, and any file that describes it with --on");
    GCOST_TRY(gcost_hwdb_find(r->db, device, &found, err));
    *machine = found.at[0];
    if (machine->device != found.at[found.count - 1].device)
        return gcost_fail(err, GCOST_BAD_OPTION, "instance: %s has a %s, and not a %.100s",
                          instance, machine->device->id, device);
    if (strcasecmp(instance ? instance : device, machine->device->id) == 0)
        machine->instance = r->defaults.instance && r->defaults.instance->device == machine->device
                                ? r->defaults.instance
                                : NULL;
    return GCOST_OK;
}

gcost_status gcost_cell_target(const gcost_table_cursor *r, const char *usual_runtime,
                               gcost_target *target, gcost_error *err)
{
    const char *layout = gcost_cell_text(r, "layout", "nchw");
    gcost_machine machine;
    GCOST_TRY(read_machine(r, &machine, err));
    const char *runtime = r->defaults.runtime ? r->defaults.runtime : usual_runtime;
    GCOST_TRY(
        gcost_hwdb_target(r->db, machine, gcost_cell_text(r, "runtime", runtime), target, err));
    const char *precision = gcost_cell_text(r, "precision", r->defaults.precision);
    if (precision)
        GCOST_TRY(gcost_parse_precision(precision, &target->precision, err));
    target->channels_last = strcasecmp(layout, "nhwc") == 0;
    if (!target->channels_last && strcasecmp(layout, "nchw") != 0)
        return gcost_fail(err, GCOST_BAD_OPTION, "layout: '%.60s' is not nchw or nhwc", layout);
    double threads = r->defaults.threads;
    GCOST_TRY(gcost_cell_count(r, "threads", 0, 4096, &threads, err));
    target->threads = target->device->kind == GCOST_CPU ? (int)threads : 0;
    gcost_choose_calibration(target);
    return gcost_target_check(target, err);
}

static gcost_status read_fraction(const gcost_table_cursor *r, const char *column, double *value,
                                  gcost_error *err)
{
    GCOST_TRY(gcost_csv_number(&r->table->csv, r->row, column, value, err));
    return *value <= 1 ? GCOST_OK
                       : gcost_fail(err, GCOST_BAD_OPTION, "%s: '%s' is not a fraction from 0 to 1",
                                    column, gcost_cell_text(r, column, ""));
}

gcost_status gcost_cell_conditions(const gcost_table_cursor *r, gcost_error *err)
{
    gcost_conditions conditions = {0};
    GCOST_TRY(read_fraction(r, "timing_noise", &conditions.noise, err));
    GCOST_TRY(read_fraction(r, "core_wait", &conditions.core_wait, err));
    GCOST_TRY(read_fraction(r, "suite_share", &conditions.suite_share, err));
    (void)gcost_push(r->db->arena, &r->table->conditions, conditions);
    return gcost_arena_status(r->db->arena, err);
}

static bool is_near(const char *heading, const char *column)
{
    gcost_suggestion suggestion = {.typed = heading};
    gcost_suggest_offer(&suggestion, column);
    return strstr(heading, column) ||
           (suggestion.nearest && suggestion.distance <= 2 && strlen(heading) > 3);
}

/* Other columns are ignored, but `batch_size` ignored would fit every row at the default batch. */
gcost_status gcost_check_table(const gcost_csv *csv, const char *const *columns, gcost_error *err)
{
    for (size_t i = 0; columns[i]; i++)
        for (size_t j = 0; !gcost_csv_has(csv, columns[i]) && j < csv->header.count; j++)
            if (is_near(csv->header.at[j], columns[i]))
                return gcost_fail(err, GCOST_BAD_OPTION,
                                  "%s: the column '%.60s' would be ignored. Call it '%s' or, if it "
                                  "is something else, add a column '%s', which may be empty",
                                  csv->path, csv->header.at[j], columns[i], columns[i]);
    if (!csv->rows.count || csv->rows.count > MOST_ROWS)
        return gcost_fail(err, GCOST_BAD_OPTION, "%s has %zu measurements; it needs from 1 to %d",
                          csv->path, csv->rows.count, MOST_ROWS);
    return GCOST_OK;
}

gcost_status gcost_cell_weight(const gcost_table_cursor *r, double *weight, gcost_error *err)
{
    GCOST_TRY(gcost_csv_number(&r->table->csv, r->row, "fit_weight", weight, err));
    return *weight > 0 && *weight <= MOST_WEIGHT
               ? GCOST_OK
               : gcost_fail(err, GCOST_BAD_OPTION,
                            "fit_weight: '%.60s' is not above 0 and at most %d",
                            gcost_cell_text(r, "fit_weight", ""), MOST_WEIGHT);
}

const char *gcost_cell_path(const gcost_table_cursor *r, const char *name)
{
    const char *table = r->table->csv.path, *slash = strrchr(table, '/');
    const int folder = slash && *name != '/' ? (int)(slash + 1 - table) : 0;
    return gcost_arena_printf(r->db->arena, "%s%.*s%s", slash || *name == '/' ? "" : "./", folder,
                              table, name);
}
