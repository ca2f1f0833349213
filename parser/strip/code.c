/* TorchScript's code to send: without comments, messages, paths, tables of floats, or constants of
 * a class that nothing reads. */
#include "parser/strip/parts.h"

#include <string.h>

static void find_reads(gcost_archive_copy *copy, const gcost_code_file *file, gcost_map *read)
{
    for (size_t i = 1; i < file->tokens.count; i++) {
        const gcost_code_token *token = &file->tokens.at[i];
        /* getattr(self, "0"), or a key of the state that __setstate__ is given */
        const char *name = gcost_token_is(file, i - 1, ".") ? token->name : token->string;
        if (name)
            (void)gcost_map_put(&copy->s->arena, read, name, read);
    }
}

/* "\n  NAME : Final[TYPE] = VALUE". The compiler has put the value wherever it was used. */
static bool starts_unread_constant(const gcost_code_file *file, size_t line_end,
                                   const gcost_map *read)
{
    if (gcost_span_size(file->tokens.at[line_end].span) ||
        !gcost_token_is(file, line_end + 2, ":") || !gcost_token_is(file, line_end + 3, "Final"))
        return false;
    const char *name = file->tokens.at[line_end + 1].name;
    return name && !gcost_map_get(read, name);
}

/* The index after the floats, commas and brackets that start at `i`, if they are a table; else 0.
 */
static size_t end_of_table(const gcost_code_file *file, size_t i)
{
    size_t floats = 0;
    for (; i < file->tokens.count; i++) {
        const gcost_code_token *token = &file->tokens.at[i];
        floats += token->is_real;
        if (!token->is_real && !(gcost_span_size(token->span) && strchr(",[]()", *token->span.at)))
            break;
    }
    return floats > GCOST_MOST_FLOAT_SETTINGS ? i : 0;
}

/* A word is a name, a key or a mode. Longer text is a message or a path, unless it is a key or an
 * operator takes it. */
static bool keeps_string(gcost_stripper *s, const gcost_code_file *file, size_t i)
{
    const char *text = file->tokens.at[i].string;
    const bool is_key = gcost_token_is(file, i - 1, "[") && gcost_token_is(file, i + 1, "]");
    if (is_key || !strpbrk(text, " \n/\\"))
        gcost_need_text(s, text);
    return gcost_needs_text(s, text);
}

static void write_tokens(gcost_stripper *s, const gcost_code_file *file, const gcost_map *read,
                         gcost_buffer *out)
{
    size_t table_end = 0;
    for (size_t i = 0; i < file->tokens.count; i++) {
        const gcost_code_token *token = &file->tokens.at[i];
        const size_t size = gcost_span_size(token->span);
        if (starts_unread_constant(file, i, read)) {
            while (i + 1 < file->tokens.count && gcost_span_size(file->tokens.at[i + 1].span))
                i++;
            continue;
        }
        if (size && i && token[-1].span.end != token->span.at)
            gcost_buffer_print(out, " ");
        if (token->is_real && i >= table_end)
            table_end = end_of_table(file, i);
        if (!size)
            gcost_buffer_print(out, "\n%*s", (int)token->indent, "");
        else if (token->string && !keeps_string(s, file, i))
            gcost_buffer_print(out, "\"%s\"", gcost_stand_in_text(s, token->string));
        else if (token->is_real && i < table_end)
            gcost_buffer_print(out, "%f", gcost_stand_in_real(s));
        else
            gcost_buffer_add(out, token->span.at, size);
    }
}

gcost_status gcost_strip_code(gcost_archive_copy *copy, gcost_map *read)
{
    gcost_code_files files = {0};
    GCOST_TRY(gcost_read_code(&copy->from, &files, copy->s->err));
    for (size_t i = 0; i < files.count; i++)
        find_reads(copy, &files.at[i], read);
    for (size_t i = 0; i < files.count; i++) {
        gcost_buffer text = {0};
        write_tokens(copy->s, &files.at[i], read, &text);
        GCOST_TRY(gcost_write_entry(copy, files.at[i].entry, text));
    }
    return GCOST_OK;
}
