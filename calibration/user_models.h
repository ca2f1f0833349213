/* The models that a user gives to `calibrate`, and the sizes at which to time them. */
#ifndef GCOST_CALIBRATION_USER_MODELS_H
#define GCOST_CALIBRATION_USER_MODELS_H

#include "runner/client/backend.h"

typedef struct {
    const gcost_model *model;
    const char *path; /* absolute */
    gcost_bindings bindings;
    const char *inputs; /* "ids int64 1x128", cut short if it is long */
    const char *shapes; /* of every input, to tell one size from another */
    const char *flags;  /* all but the batch, as a table's column input_flags has them */
    bool extra;         /* our choice, and not the user's */
} gcost_user_size;

typedef struct {
    GCOST_LIST(gcost_model *) models;
    GCOST_LIST(gcost_user_size) sizes; /* the user's come first */
} gcost_user_models;

/* `user` starts as {0}. Close it even if this fails. */
gcost_status gcost_open_user_models(gcost_strings paths, gcost_arena *arena,
                                    gcost_user_models *user, gcost_error *err);
void gcost_close_user_models(gcost_user_models *user);

/* As a table of timings names it. */
gcost_status gcost_absolute_path(gcost_arena *arena, const gcost_model *model, const char **path,
                                 gcost_error *err);

/* Refuses a model that `measure` would refuse. Where the options give one size or none, larger and
 * smaller ones are added along the free axes. */
gcost_status gcost_choose_user_sizes(const gcost_options *options, gcost_backend_choice *choice,
                                     gcost_arena *arena, gcost_user_models *user, gcost_error *err);

#endif
