/* A file of TorchScript's code as a list of tokens, whether or not the model ever calls it. */
#ifndef GCOST_PARSER_TORCH_SCRIPT_TOKENS_H
#define GCOST_PARSER_TORCH_SCRIPT_TOKENS_H

#include "parser/torch/archive.h"

typedef struct {
    gcost_archive_span span; /* as it is written; empty for a line's end */
    size_t indent;           /* of the next line, for a line's end */
    const char *name;        /* NULL unless it is a name */
    const char *string;      /* NULL unless it is a string: its text */
    bool is_real;
} gcost_code_token;

typedef struct {
    const char *entry;
    GCOST_LIST(gcost_code_token) tokens;
} gcost_code_file;
typedef GCOST_LIST(gcost_code_file) gcost_code_files;

/* Every file of code, in the archive's scratch arena. Comments are left out. */
gcost_status gcost_read_code(gcost_archive *archive, gcost_code_files *files, gcost_error *err);

/* Whether there is such a token, and it is written so. */
static inline bool gcost_token_is(const gcost_code_file *file, size_t index, const char *text)
{
    return index < file->tokens.count && gcost_span_is(file->tokens.at[index].span, text);
}

#endif
