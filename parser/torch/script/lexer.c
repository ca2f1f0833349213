/* Tokens of TorchScript's printed code. */
#include "parser/torch/script/syntax.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (unsigned char)c > 127;
}

size_t gcost_name_length(const char *text)
{
    size_t length = 0;
    while (is_letter(text[length]) || (length && is_digit(text[length])))
        length++;
    return length;
}

/* Returns the byte after the closing quote, or NULL. */
static const char *read_string(gcost_lexer *lexer, const char *at)
{
    static const char letters[] = "abfnrtv", controls[] = "\a\b\f\n\r\t\v";
    const char *end = at + 1;
    while (end < lexer->rest.end && *end != *at)
        end += *end == '\\' ? 2 : 1;
    char *text =
        end < lexer->rest.end ? gcost_new_array(lexer->script->scratch, char, end - at) : NULL;
    if (!text)
        return NULL;
    lexer->constant = gcost_term_named(lexer->script, GCOST_TERM_TEXT, text);
    const char *start = text;
    for (at++; at < end && text - start < GCOST_MAX_SCRIPT_TEXT_BYTES; at++) {
        if (*at != '\\') {
            *text++ = *at;
        } else if (end - at > 3 && is_digit(at[1]) && is_digit(at[2]) && is_digit(at[3])) {
            *text++ = (char)((at[1] - '0') * 64 + (at[2] - '0') * 8 + (at[3] - '0'));
            at += 3;
        } else {
            const char *letter = strchr(letters, *++at);
            *text++ = (char)(letter ? controls[letter - letters] : *at);
        }
    }
    return end + 1;
}

/* 12, -1., 1e-05, -inf, 0.+3.j */
static const char *read_number(gcost_lexer *lexer, const char *at)
{
    gcost_script *script = lexer->script;
    char *integer_end = NULL, *end = NULL;
    errno = 0;
    const long long integer = strtoll(at, &integer_end, 10);
    const bool fits = errno == 0;
    const double real = strtod(at, &end);
    if (end == at)
        return NULL;
    lexer->constant = end == integer_end && fits ? gcost_term_int(script, integer)
                                                 : gcost_term_real(script, real);
    if (*end == '+' || *end == '-')
        (void)strtod(end, &end);
    if (*end == 'j') {
        lexer->constant = gcost_term_computed(
            script, gcost_value_number(script->model, (gcost_scalar){0}, GCOST_COMPLEX128));
        end++;
    }
    return end;
}

static gcost_script_term *named_constant(gcost_script *script, gcost_archive_span name)
{
    if (gcost_span_is(name, "None"))
        return script->none;
    if (gcost_span_is(name, "True") || gcost_span_is(name, "False"))
        return gcost_term_bool(script, *name.at == 'T');
    if (gcost_span_is(name, "inf") || gcost_span_is(name, "nan"))
        return gcost_term_real(script, *name.at == 'i' ? INFINITY : NAN);
    return NULL;
}

/* Whether a line ended. */
static bool skip_space(gcost_lexer *lexer)
{
    const char *at = lexer->rest.at, *line_start = NULL;
    for (bool comment = false; at < lexer->rest.end; at++) {
        comment = *at == '#' || (comment && *at != '\n');
        if (*at == '\n') {
            lexer->line++;
            line_start = at + 1;
        } else if (!comment && *at != ' ' && *at != '\r') {
            break;
        }
    }
    lexer->rest.at = at;
    if (!line_start || lexer->open_brackets)
        return false;
    lexer->indent = (size_t)(at - line_start);
    return true;
}

void gcost_lexer_next(gcost_lexer *lexer)
{
    const bool line_ended = skip_space(lexer);
    const char *at = lexer->rest.at, *end = at;
    if (line_ended || at >= lexer->rest.end) {
        lexer->kind = line_ended ? GCOST_TOKEN_NEWLINE : GCOST_TOKEN_END;
    } else if (is_letter(*at)) {
        end = at + gcost_name_length(at);
        lexer->constant = named_constant(lexer->script, (gcost_archive_span){at, end});
        lexer->kind = lexer->constant ? GCOST_TOKEN_CONSTANT : GCOST_TOKEN_NAME;
    } else if (*at == '"' || *at == '\'' || is_digit(*at) || (*at == '-' && at[1] != '>')) {
        end = *at == '"' || *at == '\'' ? read_string(lexer, at) : read_number(lexer, at);
        lexer->kind = end ? GCOST_TOKEN_CONSTANT : GCOST_TOKEN_BAD;
        end = end ? end : at + 1;
    } else {
        lexer->kind = GCOST_TOKEN_SYMBOL;
        lexer->open_brackets += *at == '(' || *at == '[' || *at == '{';
        lexer->open_brackets -= lexer->open_brackets && (*at == ')' || *at == ']' || *at == '}');
        end = at + 1;
    }
    lexer->token = (gcost_archive_span){at, end};
    lexer->rest.at = end;
}
