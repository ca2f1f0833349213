/* Loads libzip when an archive is first opened. It brings OpenSSL with it, and loading the two
 * takes longer than analyzing an ONNX file does. */
#define SONAME GCOST_LIBZIP_SONAME
#include "cli/quick_start/forward.h"

#include <zip.h>

// clang-format off
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
FORWARD(return, int, zip_close, (zip_t *a), (a))
FORWARD(, void, zip_discard, (zip_t *a), (a))
FORWARD(return, int, zip_error_code_zip, (const zip_error_t *a), (a))
FORWARD(, void, zip_error_fini, (zip_error_t *a), (a))
FORWARD(, void, zip_error_init, (zip_error_t *a), (a))
FORWARD(, void, zip_error_set, (zip_error_t *a, int b, int c), (a, b, c))
FORWARD(return, const char *, zip_error_strerror, (zip_error_t *a), (a))
FORWARD(return, zip_int64_t, zip_error_to_data, (const zip_error_t *a, void *b, zip_uint64_t c), (a, b, c))
FORWARD(return, int, zip_fclose, (zip_file_t *a), (a))
FORWARD(return, zip_int64_t, zip_file_add, (zip_t *a, const char *b, zip_source_t *c, zip_flags_t d), (a, b, c, d))
FORWARD(return, const char *, zip_file_strerror, (zip_file_t *a), (a))
FORWARD(return, zip_file_t *, zip_fopen_index, (zip_t *a, zip_uint64_t b, zip_flags_t c), (a, b, c))
FORWARD(return, zip_int64_t, zip_fread, (zip_file_t *a, void *b, zip_uint64_t c), (a, b, c))
FORWARD(return, zip_int8_t, zip_fseek, (zip_file_t *a, zip_int64_t b, int c), (a, b, c))
FORWARD(return, const char *, zip_get_name, (zip_t *a, zip_uint64_t b, zip_flags_t c), (a, b, c))
FORWARD(return, zip_int64_t, zip_get_num_entries, (zip_t *a, zip_flags_t b), (a, b))
FORWARD(return, zip_int64_t, zip_name_locate, (zip_t *a, const char *b, zip_flags_t c), (a, b, c))
FORWARD(return, zip_t *, zip_open, (const char *a, int b, int *c), (a, b, c))
FORWARD(return, zip_t *, zip_open_from_source, (zip_source_t *a, int b, zip_error_t *c), (a, b, c))
FORWARD(return, int, zip_set_file_compression, (zip_t *a, zip_uint64_t b, zip_int32_t c, zip_uint32_t d), (a, b, c, d))
FORWARD(return, zip_source_t *, zip_source_buffer, (zip_t *a, const void *b, zip_uint64_t c, int d), (a, b, c, d))
FORWARD(return, zip_source_t *, zip_source_buffer_create, (const void *a, zip_uint64_t b, int c, zip_error_t *d), (a, b, c, d))
FORWARD(return, int, zip_source_close, (zip_source_t *a), (a))
FORWARD(, void, zip_source_free, (zip_source_t *a), (a))
FORWARD(return, zip_source_t *, zip_source_function, (zip_t *a, zip_source_callback b, void *c), (a, b, c))
FORWARD(return, zip_source_t *, zip_source_function_create, (zip_source_callback a, void *b, zip_error_t *c), (a, b, c))
FORWARD(, void, zip_source_keep, (zip_source_t *a), (a))
FORWARD(return, int, zip_source_open, (zip_source_t *a), (a))
FORWARD(return, zip_int64_t, zip_source_read, (zip_source_t *a, void *b, zip_uint64_t c), (a, b, c))
FORWARD(return, zip_int64_t, zip_source_seek_compute_offset, (zip_uint64_t a, zip_uint64_t b, void *c, zip_uint64_t d, zip_error_t *e), (a, b, c, d, e))
FORWARD(return, int, zip_source_stat, (zip_source_t *a, zip_stat_t *b), (a, b))
FORWARD(return, int, zip_stat_index, (zip_t *a, zip_uint64_t b, zip_flags_t c, zip_stat_t *d), (a, b, c, d))
FORWARD(, void, zip_stat_init, (zip_stat_t *a), (a))
FORWARD(return, const char *, zip_strerror, (zip_t *a), (a))
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
// clang-format on
