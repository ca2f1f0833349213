/* Copies a model's file with only the values that are marked as needed. */
#ifndef GCOST_PARSER_STRIP_STRIP_H
#define GCOST_PARSER_STRIP_STRIP_H

#include "base/buffer.h"
#include "ir/model.h"

typedef struct {
    gcost_buffer file;
    bool has_stand_ins; /* so it runs on other numbers than the model's own */
} gcost_stripped;

/* The caller sets the last two, and frees the arena. */
typedef struct {
    gcost_arena arena;
    gcost_map needed_numbers, needed_text;
    gcost_map stand_in_text;
    uint32_t stand_ins, text_stand_ins; /* so far; no two are alike */
    gcost_stripped *out;
    gcost_error *err;
} gcost_stripper;

/* Values are known by their content, not by their place in the file: to send another tensor with
 * the same content gives nothing more away. */
void gcost_need_stored(gcost_stripper *s, const gcost_stored *stored);
void gcost_need_values(gcost_stripper *s, gcost_dtype dtype, const void *data, size_t count);
void gcost_need_text(gcost_stripper *s, const char *text);

/* `model` is `file`, parsed. */
gcost_status gcost_strip_file(gcost_stripper *s, gcost_bytes_view file, const gcost_model *model);

#endif
