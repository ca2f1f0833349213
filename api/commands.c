#include "api/commands.h"

#include "base/suggest.h"

#include <string.h>

static const gcost_option device_options[] = {
    {{"on", "NAME,...", "only these devices, instances or device files"},
     .count = GCOST_OPTION_LIST},
    {0},
};

enum { MOST_TABLES = 4 };

static const struct {
    const char *name;
    const gcost_option *tables[MOST_TABLES];
} commands[] = {
    {"analyze", {gcost_input_options, gcost_row_options}},
    {"predict",
     {gcost_input_options, gcost_target_options, gcost_predict_options, gcost_row_options}},
    {"measure", {gcost_input_options, gcost_measure_options, gcost_row_options}},
    {"calibrate", {gcost_calibrate_options}},
    {"diff", {gcost_input_options, gcost_target_options, gcost_row_options}},
    {"check", {gcost_check_options, gcost_input_options, gcost_target_options}},
    {"devices", {device_options}},
};

static const gcost_option *option_at(size_t command, size_t index)
{
    for (size_t i = 0; i < MOST_TABLES; i++)
        for (const gcost_option *row = commands[command].tables[i]; row && row->info.name; row++)
            if (index-- == 0)
                return row;
    return NULL;
}

const gcost_option_info *gcost_option_at(const char *command, size_t index)
{
    for (size_t i = 0; i < GCOST_COUNT_OF(commands); i++)
        if (strcmp(commands[i].name, command) == 0 && option_at(i, index))
            return &option_at(i, index)->info;
    return NULL;
}

gcost_status gcost_find_option(const char *name, const gcost_option **row, gcost_error *err)
{
    for (size_t i = 0; i < GCOST_COUNT_OF(commands); i++)
        for (size_t j = 0; (*row = option_at(i, j)); j++)
            if (strcmp((*row)->info.name, name) == 0)
                return GCOST_OK;
    gcost_suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < GCOST_COUNT_OF(commands); i++)
        for (size_t j = 0; option_at(i, j); j++)
            gcost_suggest_offer(&suggestion, option_at(i, j)->info.name);
    gcost_error_set(err, "there is no option '%s'", name);
    gcost_suggest_append(&suggestion, err);
    return GCOST_BAD_OPTION;
}
