#include "calibration/step_rows.h"

#include "scenarios/training/settings.h"

#include <string.h>

static const struct {
    const char *column;
    gcost_option option;
} settings[] = {{"optimizer", GCOST_OPT_OPTIMIZER},
                {"trainable", GCOST_OPT_TRAINABLE},
                {"lora", GCOST_OPT_LORA},
                {"lora_on", GCOST_OPT_LORA_ON},
                {"recompute", GCOST_OPT_RECOMPUTE},
                {"blocks", GCOST_OPT_BLOCKS},
                {"loss", GCOST_OPT_LOSS},
                {"accumulate", GCOST_OPT_ACCUMULATE},
                {"gpus", GCOST_OPT_GPUS}};

static gcost_status set_option(gcost_options *options, gcost_option option, const char *text,
                               gcost_error *err)
{
    if (option != GCOST_OPT_RECOMPUTE)
        return gcost_option_set(options, option, text, err);
    if (strcmp(text, "1") == 0)
        return gcost_option_set(options, option, NULL, err);
    return strcmp(text, "0") == 0
               ? GCOST_OK
               : gcost_fail(err, GCOST_BAD_OPTION, "recompute: '%.60s' is not 0 or 1", text);
}

static gcost_status read_settings(const gcost_csv *csv, const gcost_csv_row *row,
                                  gcost_options *options, gcost_arena *arena,
                                  const gcost_training **asked, gcost_error *err)
{
    GCOST_TRY(gcost_option_set(options, GCOST_OPT_TRAIN, NULL, err));
    for (size_t i = 0; i < GCOST_COUNT_OF(settings); i++) {
        const char *text = gcost_csv_text(csv, row, settings[i].column);
        if (*text)
            GCOST_TRY(set_option(options, settings[i].option, text, err));
    }
    return gcost_training_of(options, arena, asked, err);
}

gcost_status gcost_step_of_row(const gcost_csv *csv, const gcost_csv_row *row,
                               const gcost_target *target, gcost_arena *arena,
                               const gcost_graph **graph, gcost_error *err)
{
    if (!*gcost_csv_text(csv, row, "optimizer"))
        return GCOST_OK;
    if (!gcost_follows(gcost_rules_of(target), GCOST_AUTOCASTS))
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "optimizer: a row that has one is a training step, and %s has no "
                          "backward pass",
                          target->runtime->id);
    const gcost_training *given = NULL;
    gcost_options *options = gcost_options_new();
    const gcost_status status =
        options ? read_settings(csv, row, options, arena, &given, err) : gcost_out_of_memory(err);
    gcost_options_free(options);
    GCOST_TRY(status);
    if (given->gpus > 1)
        return gcost_fail(err, GCOST_BAD_OPTION, "gpus: only a step on one GPU can be fitted");
    gcost_training asked = *given;
    asked.types = gcost_training_types_of(target->precision, target->device->kind == GCOST_GPU);
    gcost_graph *step = NULL;
    GCOST_TRY(gcost_train_graph(*graph, &asked, arena, &step, err));
    *graph = step;
    return GCOST_OK;
}

const char *gcost_step_cells(const gcost_csv *csv, const gcost_csv_row *row, gcost_arena *arena)
{
    const char *text = "";
    for (size_t i = 0; *gcost_csv_text(csv, row, "optimizer") && i < GCOST_COUNT_OF(settings); i++)
        text =
            gcost_arena_printf(arena, "%s\n%s", text, gcost_csv_text(csv, row, settings[i].column));
    return text;
}
