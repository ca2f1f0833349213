/* Parses one function or field of TorchScript's printed code, by recursive descent. */
#include "parser/torch/script/syntax.h"

#include <string.h>

static gcost_status unexpected(const gcost_lexer *lexer, const char *wanted)
{
    const size_t size = gcost_span_size(lexer->token);
    if (!size)
        return gcost_fail(lexer->script->err, GCOST_BAD_MODEL, "expected %s, but the line ends",
                          wanted);
    return gcost_fail(lexer->script->err, GCOST_BAD_MODEL, "expected %s, but found '%.*s'", wanted,
                      size < 40 ? (int)size : 40, lexer->token.at);
}

static bool accept(gcost_lexer *lexer, const char *token)
{
    const bool found = gcost_span_is(lexer->token, token);
    if (found)
        gcost_lexer_next(lexer);
    return found;
}

static gcost_status expect(gcost_lexer *lexer, const char *token)
{
    return accept(lexer, token) ? GCOST_OK : unexpected(lexer, token);
}

static gcost_status parse_name(gcost_lexer *lexer, const char **out)
{
    if (!gcost_span_size(lexer->token) || !gcost_name_length(lexer->token.at))
        return unexpected(lexer, "a name");
    *out = gcost_script_text(lexer->script, lexer->token.at, gcost_span_size(lexer->token));
    gcost_lexer_next(lexer);
    return GCOST_OK;
}

static gcost_status new_expr(gcost_lexer *lexer, gcost_expr_kind kind, gcost_expr *base,
                             gcost_expr **out)
{
    *out = gcost_new(lexer->script->scratch, gcost_expr);
    if (!*out)
        return gcost_out_of_memory(lexer->script->err);
    **out = (gcost_expr){.kind = kind, .base = base};
    return GCOST_OK;
}

static gcost_status add_item(gcost_lexer *lexer, gcost_expr *list, gcost_expr *item)
{
    return gcost_push(lexer->script->scratch, &list->items, item)
               ? GCOST_OK
               : gcost_out_of_memory(lexer->script->err);
}

static gcost_status parse_expr(gcost_lexer *lexer, int depth, gcost_expr **out);

/* Up to and including `closer`. */
static gcost_status parse_items(gcost_lexer *lexer, int depth, const char *closer, gcost_expr *list)
{
    while (!accept(lexer, closer)) {
        gcost_expr *item = NULL;
        GCOST_TRY(parse_expr(lexer, depth + 1, &item));
        if (list->kind == GCOST_EXPR_DICT) {
            GCOST_TRY(add_item(lexer, list, item));
            GCOST_TRY(expect(lexer, ":"));
            GCOST_TRY(parse_expr(lexer, depth + 1, &item));
        } else if (list->kind == GCOST_EXPR_CALL && item->kind == GCOST_EXPR_NAME &&
                   accept(lexer, "=")) {
            const char *keyword = item->name;
            GCOST_TRY(parse_expr(lexer, depth + 1, &item));
            item->keyword = keyword;
        }
        GCOST_TRY(add_item(lexer, list, item));
        if (!accept(lexer, ","))
            return expect(lexer, closer);
    }
    return GCOST_OK;
}

/* After "(": a tuple, or an expression in parentheses. */
static gcost_status parse_group(gcost_lexer *lexer, int depth, gcost_expr **out)
{
    gcost_expr *first = NULL;
    if (!gcost_span_is(lexer->token, ")")) {
        GCOST_TRY(parse_expr(lexer, depth + 1, &first));
        *out = first;
        if (!accept(lexer, ","))
            return expect(lexer, ")");
    }
    GCOST_TRY(new_expr(lexer, GCOST_EXPR_LIST, NULL, out));
    if (first)
        GCOST_TRY(add_item(lexer, *out, first));
    return parse_items(lexer, depth, ")", *out);
}

/* Makes a whole dotted name, such as torch.conv2d, the current token, and that a constant. */
static void join_global(gcost_lexer *lexer)
{
    const gcost_archive_span root = lexer->token;
    if (*root.end != '.' || !(gcost_span_is(root, "torch") || gcost_span_is(root, "ops") ||
                              gcost_span_is(root, "__torch__")))
        return;
    while (*lexer->rest.at == '.' && gcost_name_length(lexer->rest.at + 1))
        lexer->rest.at += 1 + gcost_name_length(lexer->rest.at + 1);
    lexer->kind = GCOST_TOKEN_CONSTANT;
    lexer->constant = gcost_term_named(
        lexer->script, GCOST_TERM_GLOBAL,
        gcost_script_text(lexer->script, root.at, (size_t)(lexer->rest.at - root.at)));
}

static gcost_status parse_atom(gcost_lexer *lexer, int depth, gcost_expr **out)
{
    if (lexer->kind == GCOST_TOKEN_NAME)
        join_global(lexer);
    if (lexer->kind == GCOST_TOKEN_NAME) {
        GCOST_TRY(new_expr(lexer, GCOST_EXPR_NAME, NULL, out));
        return parse_name(lexer, &(*out)->name);
    }
    if (lexer->kind == GCOST_TOKEN_CONSTANT) {
        GCOST_TRY(new_expr(lexer, GCOST_EXPR_CONSTANT, NULL, out));
        (*out)->term = lexer->constant;
        (*out)->term->birth = 0; /* code is parsed on first use, yet is outside every region */
        gcost_lexer_next(lexer);
        return GCOST_OK;
    }
    if (accept(lexer, "("))
        return parse_group(lexer, depth, out);
    const bool is_dict = accept(lexer, "{");
    if (!is_dict && !accept(lexer, "["))
        return unexpected(lexer, "an expression");
    GCOST_TRY(new_expr(lexer, is_dict ? GCOST_EXPR_DICT : GCOST_EXPR_LIST, NULL, out));
    return parse_items(lexer, depth, is_dict ? "}" : "]", *out);
}

static gcost_status parse_expr(gcost_lexer *lexer, int depth, gcost_expr **out)
{
    GCOST_TRY(gcost_script_descend(lexer->script, depth));
    GCOST_TRY(parse_atom(lexer, depth, out));
    for (;;) {
        if (accept(lexer, ".")) {
            GCOST_TRY(new_expr(lexer, GCOST_EXPR_ATTRIBUTE, *out, out));
            GCOST_TRY(parse_name(lexer, &(*out)->name));
        } else if (accept(lexer, "(")) {
            GCOST_TRY(new_expr(lexer, GCOST_EXPR_CALL, *out, out));
            GCOST_TRY(parse_items(lexer, depth, ")", *out));
        } else if (accept(lexer, "[")) {
            GCOST_TRY(new_expr(lexer, GCOST_EXPR_INDEX, *out, out));
            GCOST_TRY(parse_items(lexer, depth, "]", *out));
        } else {
            return GCOST_OK;
        }
        GCOST_TRY(gcost_script_descend(lexer->script, ++depth));
    }
}

static bool at_line_end(const gcost_lexer *lexer)
{
    return lexer->kind == GCOST_TOKEN_NEWLINE || lexer->kind == GCOST_TOKEN_END;
}

static gcost_status end_line(gcost_lexer *lexer)
{
    if (!at_line_end(lexer))
        return unexpected(lexer, "the end of the line");
    gcost_lexer_next(lexer);
    return GCOST_OK;
}

/* An expression, or a tuple without parentheses. */
static gcost_status parse_exprs(gcost_lexer *lexer, int depth, gcost_expr **out)
{
    GCOST_TRY(parse_expr(lexer, depth, out));
    if (!gcost_span_is(lexer->token, ","))
        return GCOST_OK;
    gcost_expr *item = *out;
    GCOST_TRY(new_expr(lexer, GCOST_EXPR_LIST, NULL, out));
    GCOST_TRY(add_item(lexer, *out, item));
    while (accept(lexer, ",") && !at_line_end(lexer) && !gcost_span_is(lexer->token, "=")) {
        GCOST_TRY(parse_expr(lexer, depth, &item));
        GCOST_TRY(add_item(lexer, *out, item));
    }
    return GCOST_OK;
}

/* name [: type] [= initial] */
static gcost_status parse_parameter(gcost_lexer *lexer, gcost_definition *definition)
{
    gcost_parameter parameter = {0};
    GCOST_TRY(parse_name(lexer, &parameter.name));
    if (accept(lexer, ":"))
        GCOST_TRY(parse_expr(lexer, 0, &parameter.type));
    if (accept(lexer, "="))
        GCOST_TRY(parse_expr(lexer, 0, &parameter.initial));
    return gcost_push(lexer->script->scratch, &definition->parameters, parameter)
               ? GCOST_OK
               : gcost_out_of_memory(lexer->script->err);
}

static gcost_status parse_block(gcost_lexer *lexer, int depth, gcost_statement **out);

static gcost_status parse_simple(gcost_lexer *lexer, int depth, gcost_statement *s)
{
    s->kind = accept(lexer, "return") ? GCOST_STATEMENT_RETURN : GCOST_STATEMENT_EXPRESSION;
    GCOST_TRY(parse_exprs(lexer, depth, &s->value));
    gcost_expr *type = NULL;
    if (accept(lexer, ":"))
        GCOST_TRY(parse_expr(lexer, depth, &type));
    if (s->kind == GCOST_STATEMENT_EXPRESSION && accept(lexer, "=")) {
        s->kind = GCOST_STATEMENT_ASSIGN;
        s->target = s->value;
        GCOST_TRY(parse_exprs(lexer, depth, &s->value));
    }
    return end_line(lexer);
}

static gcost_status parse_statement(gcost_lexer *lexer, int depth, gcost_statement *s)
{
    const size_t indent = lexer->indent;
    if (accept(lexer, "if")) {
        s->kind = GCOST_STATEMENT_IF;
        GCOST_TRY(parse_expr(lexer, depth, &s->value));
        GCOST_TRY(parse_block(lexer, depth, &s->body));
        const bool has_else = lexer->indent == indent && accept(lexer, "else");
        return has_else ? parse_block(lexer, depth, &s->otherwise) : GCOST_OK;
    }
    if (accept(lexer, "for")) {
        s->kind = GCOST_STATEMENT_FOR;
        GCOST_TRY(parse_expr(lexer, depth, &s->target));
        GCOST_TRY(expect(lexer, "in"));
        GCOST_TRY(expect(lexer, "range"));
        GCOST_TRY(parse_expr(lexer, depth, &s->value));
    } else if (accept(lexer, "while")) {
        s->kind = GCOST_STATEMENT_WHILE;
        GCOST_TRY(parse_expr(lexer, depth, &s->value));
    } else if (accept(lexer, "with")) {
        s->kind = GCOST_STATEMENT_WITH;
        GCOST_TRY(parse_expr(lexer, depth, &s->value));
        if (accept(lexer, "as"))
            GCOST_TRY(parse_expr(lexer, depth, &s->target));
    } else if (accept(lexer, "def")) {
        s->kind = GCOST_STATEMENT_CLOSURE;
        GCOST_TRY(parse_atom(lexer, depth, &s->target));
        GCOST_TRY(expect(lexer, "("));
        GCOST_TRY(expect(lexer, ")"));
    } else {
        return parse_simple(lexer, depth, s);
    }
    return parse_block(lexer, depth, &s->body);
}

/* A colon, and the lines after it that are indented further. */
static gcost_status parse_block(gcost_lexer *lexer, int depth, gcost_statement **out)
{
    const size_t outer = lexer->indent;
    GCOST_TRY(gcost_script_descend(lexer->script, depth));
    GCOST_TRY(expect(lexer, ":"));
    GCOST_TRY(end_line(lexer));
    while (lexer->kind != GCOST_TOKEN_END && lexer->indent > outer) {
        if (accept(lexer, "pass")) {
            GCOST_TRY(end_line(lexer));
            continue;
        }
        *out = gcost_new(lexer->script->scratch, gcost_statement);
        if (!*out)
            return gcost_out_of_memory(lexer->script->err);
        GCOST_TRY(parse_statement(lexer, depth + 1, *out));
        out = &(*out)->next;
    }
    return GCOST_OK;
}

static gcost_status parse_function(gcost_lexer *lexer, gcost_definition *function)
{
    const char *name = NULL;
    gcost_expr *result_type = NULL;
    GCOST_TRY(expect(lexer, "def"));
    GCOST_TRY(parse_name(lexer, &name));
    GCOST_TRY(expect(lexer, "("));
    while (!gcost_span_is(lexer->token, ")")) {
        GCOST_TRY(parse_parameter(lexer, function));
        if (!accept(lexer, ","))
            break;
    }
    GCOST_TRY(expect(lexer, ")"));
    if (accept(lexer, "-")) {
        GCOST_TRY(expect(lexer, ">"));
        GCOST_TRY(parse_expr(lexer, 0, &result_type));
    }
    return parse_block(lexer, 0, &function->body);
}

gcost_status gcost_parse_definition(gcost_script *script, gcost_definition *definition)
{
    if (definition->parsed || definition->kind == GCOST_DEFINES_CLASS)
        return GCOST_OK;
    definition->parsed = true;
    gcost_lexer lexer = {script, definition->text, definition->line,
                         strspn(definition->text.at, " ")};
    gcost_lexer_next(&lexer);
    const gcost_status status = definition->kind == GCOST_DEFINES_FUNCTION
                                    ? parse_function(&lexer, definition)
                                    : parse_parameter(&lexer, definition);
    if (status != GCOST_OK)
        gcost_error_prefix(script->err, "%s:%zu: ", definition->entry, lexer.line);
    return status;
}
