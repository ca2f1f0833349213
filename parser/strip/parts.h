/* What the files that strip a model share. */
#ifndef GCOST_PARSER_STRIP_PARTS_H
#define GCOST_PARSER_STRIP_PARTS_H

#include "parser/strip/strip.h"
#include "parser/torch/script/tokens.h"
#include "parser/torch/zip_writer.h"

/* The most that a tensor whose values are read can hold. */
enum { GCOST_SMALL_TENSOR_BYTES = GCOST_MAX_VALUES * sizeof(int64_t) };

/* More floats than this in a TorchScript list are a table, not settings such as scale factors. */
enum { GCOST_MOST_FLOAT_SETTINGS = 8 };

/* ---- needed.c ---- */

bool gcost_needs_text(const gcost_stripper *s, const char *text);
bool gcost_needs_values(gcost_stripper *s, gcost_dtype dtype, const void *data, size_t count);

/* Whether a tensor of this type and size is needed. With `unread`, only those count whose values
 * the reader did not read. */
bool gcost_needs_any(const gcost_stripper *s, gcost_dtype dtype, int64_t count, bool unread);

/* ---- stand_ins.c ---- */

/* Equal for equal texts alone. */
const char *gcost_stand_in_text(gcost_stripper *s, const char *text);

/* From 0.25 to 1, as synthetic inputs are, so that a threshold sends them either way. */
double gcost_stand_in_real(gcost_stripper *s);

/* ---- onnx.c ---- */

gcost_status gcost_strip_onnx(gcost_stripper *s, gcost_bytes_view file, const gcost_model *model);

/* ---- The two kinds of archive. Each adds the entries that it keeps. ---- */

typedef struct {
    gcost_stripper *s;
    gcost_archive from;
    gcost_zip_writer to;
} gcost_archive_copy;

/* archive.c. The first two do nothing if the original lacks the entry; the last takes `content`
 * over. */
gcost_status gcost_copy_entry(gcost_archive_copy *copy, const char *entry);
void gcost_blank_entry(gcost_archive_copy *copy, const char *entry);
gcost_status gcost_write_entry(gcost_archive_copy *copy, const char *entry, gcost_buffer content);

gcost_status gcost_strip_export(gcost_archive_copy *copy);
gcost_status gcost_strip_script(gcost_archive_copy *copy);

/* code.c. Adds to `read` each name that the code may read as an attribute, and makes the strings
 * that it keeps needed. */
gcost_status gcost_strip_code(gcost_archive_copy *copy, gcost_map *read);

#endif
