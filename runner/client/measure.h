/* Times a model on this machine or on others, beside its prediction. */
#ifndef GCOST_RUNNER_CLIENT_MEASURE_H
#define GCOST_RUNNER_CLIENT_MEASURE_H

#include "base/notes.h"
#include "runner/client/backend.h"
#include "runner/client/measurement.h"

typedef struct {
    gcost_backend_choice choice;
    gcost_strings hosts;     /* none for this machine */
    gcost_machines machines; /* none, one for all hosts, or one for each */
    gcost_hwdb *db;
    const gcost_options *options; /* for --warmup, --runs and progress */
    /* Notes what the user should know of a prediction, or fails if it is not to be shown. */
    gcost_status (*accept)(const gcost_estimate *estimate, gcost_notes *notes, gcost_error *err);
} gcost_measure_request;

/* Whether the model is in an open file that has no name, as a live module of Python's is. */
bool gcost_is_unsaved(const gcost_model *model);

/* These two find mistakes before anything is run. The first also leaves in `choice` only the back
 * ends that run the model. */
gcost_status gcost_check_measurable(const gcost_model *model, gcost_backend_choice *choice,
                                    gcost_error *err);

/* The same for a training step. */
gcost_status gcost_check_trainable(const gcost_model *model, gcost_backend_choice *choice,
                                   gcost_error *err);
gcost_status gcost_check_machines(const gcost_measure_request *request, gcost_error *err);

/* `report` comes with its summary and its choice of rows, and gets the rest, in the notes' arena.
 * Fails only if every host does. */
gcost_status gcost_measure_everywhere(const gcost_measure_request *request,
                                      gcost_measurements *report, gcost_notes *notes,
                                      gcost_error *err);

#endif
