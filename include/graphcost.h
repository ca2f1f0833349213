/* graphcost: what a model computes, and what it costs to run.
 *
 *     gcost_model *model;
 *     gcost_result *result;
 *     gcost_error err;
 *     int64_t macs;
 *     if (gcost_model_open("resnet50.onnx", &model, &err) == GCOST_OK &&
 *         gcost_analyze(model, NULL, &result, &err) == GCOST_OK &&
 *         gcost_result_int(result, "totals.macs", &macs, &err) == GCOST_OK)
 *         printf("%lld\n", (long long)macs);
 *
 * The library never prints or exits, and has no global state. A model and an options object may be
 * read from several threads at once; a result belongs to one thread at a time. On failure a
 * function leaves its output handle NULL and, if err is given, says why there. */
#ifndef GRAPHCOST_H
#define GRAPHCOST_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define GCOST_API __attribute__((visibility("default")))
#else
#define GCOST_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    GCOST_OK = 0,
    GCOST_IO = 1,          /* a file could not be read or written */
    GCOST_BAD_MODEL = 2,   /* not a model, or one that contradicts itself or the given shapes */
    GCOST_UNSUPPORTED = 3, /* valid, but past a limit or of a version that this release lacks */
    GCOST_NO_MEMORY = 4,
    GCOST_BAD_OPTION = 5, /* an option, or a device, budget or measurement file, is wrong */
    GCOST_NO_VALUE = 6    /* the figure asked for is unknown */
} gcost_status;

typedef struct {
    char message[2048];
} gcost_error;

typedef struct gcost_model gcost_model;
typedef struct gcost_options gcost_options;
typedef struct gcost_result gcost_result;

/** The release, as "MAJOR.MINOR.PATCH". */
GCOST_API const char *gcost_version(void);

/* ---- Models ---- */

/** Reads a model's structure, leaving its weights on disk. The format is known by the content.
 *  The path may be a Hugging Face folder, and "-" is standard input.
 *  Free *out with gcost_model_close(). */
GCOST_API gcost_status gcost_model_open(const char *path, gcost_model **out, gcost_error *err);

/** The same from memory, which is not needed after the call. `name` labels it in reports. */
GCOST_API gcost_status gcost_model_open_memory(const void *data, size_t size, const char *name,
                                               gcost_model **out, gcost_error *err);

/** Accepts NULL. Results made from the model stay valid. */
GCOST_API void gcost_model_close(gcost_model *model);

/* ---- Options ---- */

/** Returns NULL if out of memory. Wherever options are taken, NULL means the defaults. */
GCOST_API gcost_options *gcost_options_new(void);

/** Sets an option by its command-line name and text, without the dashes: ("dim", "batch=8"),
 *  ("on", "t4,l4"). A switch takes a NULL value. Options that may be repeated accumulate,
 *  and any other takes its latest value. A question ignores those that its command lacks. */
GCOST_API gcost_status gcost_options_set(gcost_options *options, const char *name,
                                         const char *value, gcost_error *err);

/** Has measuring and calibrating call `report` as they go, with what they are doing and the
 *  fraction done. */
GCOST_API void gcost_options_on_progress(gcost_options *options,
                                         void (*report)(void *context, const char *stage,
                                                        double fraction),
                                         void *context);

typedef struct {
    const char *name;
    const char *value; /* what stands for its value in help, such as "N"; NULL for a switch */
    const char *help;
    const char *const *choices; /* NULL, or the values that it takes, ending with NULL */
    int repeats;                /* 1 if its values accumulate; 0 if the latest replaces the rest */
} gcost_option_info;

/** The options that a command such as "analyze" reads. Returns NULL past the last. */
GCOST_API const gcost_option_info *gcost_option_at(const char *command, size_t index);

/** Accepts NULL. Results made with the options stay valid. */
GCOST_API void gcost_options_free(gcost_options *options);

/* ---- Questions. Each is the command of the same name; free *out with gcost_result_free(). ---- */

GCOST_API gcost_status gcost_analyze(gcost_model *model, const gcost_options *options,
                                     gcost_result **out, gcost_error *err);
GCOST_API gcost_status gcost_predict(gcost_model *model, const gcost_options *options,
                                     gcost_result **out, gcost_error *err);
GCOST_API gcost_status gcost_measure(gcost_model *model, const gcost_options *options,
                                     gcost_result **out, gcost_error *err);
GCOST_API gcost_status gcost_diff(gcost_model *old_model, gcost_model *new_model,
                                  const gcost_options *options, gcost_result **out,
                                  gcost_error *err);

/** Analyze or predict each of several files, on every core. A file that fails has an "error" in its
 *  place among the result's "models", and is counted in "failed". */
GCOST_API gcost_status gcost_analyze_files(const char *const *paths, size_t count,
                                           const gcost_options *options, gcost_result **out,
                                           gcost_error *err);
GCOST_API gcost_status gcost_predict_files(const char *const *paths, size_t count,
                                           const gcost_options *options, gcost_result **out,
                                           gcost_error *err);

/** With no paths, checks the models of the budget file. The verdict is the result's "passed":
 *  a model over its budget still gives GCOST_OK. */
GCOST_API gcost_status gcost_check(const char *const *paths, size_t count,
                                   const gcost_options *options, gcost_result **out,
                                   gcost_error *err);

/** The device file is the result's text in the format "yaml". */
GCOST_API gcost_status gcost_calibrate(const gcost_options *options, gcost_result **out,
                                       gcost_error *err);

/** The same for the device file at `path`, which need not exist and is not written yet. It fits to
 *  that file's data sheets, and fails before any timing if gcost_result_save() could not add the
 *  calibration to it. */
GCOST_API gcost_status gcost_calibrate_for(const char *path, const gcost_options *options,
                                           gcost_result **out, gcost_error *err);

/** The same, but it also times the models at `paths` and weighs them most. `device_file` may be
 *  NULL. This runs the models, as gcost_measure() does. */
GCOST_API gcost_status gcost_calibrate_models(const char *const *paths, size_t count,
                                              const char *device_file, const gcost_options *options,
                                              gcost_result **out, gcost_error *err);

GCOST_API gcost_status gcost_devices(const gcost_options *options, gcost_result **out,
                                     gcost_error *err);
GCOST_API gcost_status gcost_ops(const gcost_options *options, gcost_result **out,
                                 gcost_error *err);

/** Names the built-in device that a GPU is, from what its driver reports, for the option "on".
 *  `id` has room for `size` bytes, of which 64 are enough. It is "" if the GPU is not known. */
GCOST_API gcost_status gcost_identify_gpu(const char *name, int multiprocessors,
                                          int64_t memory_bytes, char *id, size_t size,
                                          gcost_error *err);

/* ---- Results ---- */

/** Renders the result in a format that --format accepts, or "terminal": a table with colour.
 *  *text is UTF-8 and belongs to the result until the next rendering. */
GCOST_API gcost_status gcost_result_text(gcost_result *result, const char *format,
                                         const char **text, gcost_error *err);

/** Writes that text to a file, which is replaced whole or left as it was. It fails where
 *  gcost_may_replace() does. A calibration's "yaml" is added to the device file that is there, and
 *  replaces no other kind of file. */
GCOST_API gcost_status gcost_result_save(gcost_result *result, const char *format, const char *path,
                                         gcost_error *err);

/** Fails if `path` is a model or other binary file, a table of timings, a budget file or a device
 *  file, which no report should replace. */
GCOST_API gcost_status gcost_may_replace(const char *path, gcost_error *err);

/** Read one value by its path in the JSON form: "totals.macs", "predictions.0.latency_ms".
 *  They give GCOST_NO_VALUE where the JSON has null. gcost_result_int() reads a boolean as 0 or 1
 *  and an array as its length. A string belongs to the result. */
GCOST_API gcost_status gcost_result_int(gcost_result *result, const char *path, int64_t *value,
                                        gcost_error *err);
GCOST_API gcost_status gcost_result_double(gcost_result *result, const char *path, double *value,
                                           gcost_error *err);
GCOST_API gcost_status gcost_result_string(gcost_result *result, const char *path,
                                           const char **value, gcost_error *err);

/** What a user should be told beside the figures, such as a defaulted batch or an unknown
 *  operator. Returns NULL past the last note. */
GCOST_API const char *gcost_result_note(const gcost_result *result, size_t index);

/** Accepts NULL. */
GCOST_API void gcost_result_free(gcost_result *result);

#ifdef __cplusplus
}
#endif
#endif
