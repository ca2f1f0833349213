/* The answer to a question, and how it is rendered. */
#ifndef GCOST_REPORT_RESULT_H
#define GCOST_REPORT_RESULT_H

#include "base/notes.h"
#include "ir/model.h"
#include "report/formats/page.h"

#include <jansson.h>
#include <stdio.h>

/* A format that only one kind of result has, such as "junit" or "yaml". */
typedef struct {
    const char *name;
    gcost_status (*write)(const void *data, FILE *out, gcost_error *err);
} gcost_own_format;

/* How much the JSON is to hold. */
typedef enum {
    GCOST_JSON_BRIEF,  /* it may leave out the key "nodes" */
    GCOST_JSON_WHOLE,  /* what --format json prints */
    GCOST_JSON_PICTURE /* that, and all that HTML and traces draw */
} gcost_json_detail;

typedef struct {
    const char *command;
    /* A new object, or NULL if memory ran out. "schema" and "notes" are added to it. A list that
     * grows with the model should be lazy: see formats/json_stream.h. */
    json_t *(*json)(const void *data, gcost_json_detail detail);
    /* For the table, Markdown and CSV. A failure shows in page->arena->failed. */
    void (*page)(const void *data, gcost_page *page);
    const gcost_own_format *formats;   /* NULL, or ending with {0} */
    void (*release)(const void *data); /* NULL, or frees what the data holds outside the arena */
} gcost_result_kind;

struct gcost_result {
    gcost_arena arena; /* holds `data`, the graphs and the notes */
    const gcost_result_kind *kind;
    const void *data;
    gcost_notes notes;
    GCOST_LIST(gcost_model *) models;
    gcost_strings sources; /* files that it was made from, which saving must not replace */
    json_t *json;
    gcost_json_detail detail;
    char *text;
};

/* NULL if memory ran out. */
gcost_result *gcost_result_new(const gcost_result_kind *kind);

/* Keeps a model open for as long as the result lives. */
gcost_status gcost_result_keep(gcost_result *result, gcost_model *model, gcost_error *err);

/* Ends a question: hands the result over, or frees it if `status` or its arena says it failed. */
gcost_status gcost_result_finish(gcost_result *result, gcost_status status, gcost_result **out,
                                 gcost_error *err);

/* Borrowed from the result until it is next asked; NULL if memory ran out. */
json_t *gcost_result_json(gcost_result *result, gcost_json_detail detail);

/* For writing: a new tree whose long lists are lazy, or NULL if memory ran out. */
json_t *gcost_result_lazy_json(const gcost_result *result, gcost_json_detail detail);

/* The formats that draw a result. */
gcost_status gcost_write_html(gcost_result *result, FILE *out, gcost_error *err);
gcost_status gcost_write_trace(gcost_result *result, FILE *out, gcost_error *err);

#endif
