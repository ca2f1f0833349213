/* The subset of Python in which PyTorch prints a module's code (python_print.cpp). It has no infix
 * operators: every operation is a call. */
#ifndef GCOST_PARSER_TORCH_SCRIPT_SYNTAX_H
#define GCOST_PARSER_TORCH_SCRIPT_SYNTAX_H

#include "parser/torch/script/term.h"

typedef enum {
    GCOST_EXPR_CONSTANT,  /* `term`; names that start at torch, ops or __torch__ are constants */
    GCOST_EXPR_NAME,      /* `name` */
    GCOST_EXPR_ATTRIBUTE, /* base.name */
    GCOST_EXPR_INDEX,     /* base[items] */
    GCOST_EXPR_CALL,      /* base(items) */
    GCOST_EXPR_LIST,      /* [items] or (items) */
    GCOST_EXPR_DICT       /* keys and values alternate in `items` */
} gcost_expr_kind;

typedef struct gcost_expr gcost_expr;
struct gcost_expr {
    gcost_expr_kind kind;
    const char *name;
    const char *keyword; /* of an argument */
    gcost_script_term *term;
    gcost_expr *base;
    GCOST_LIST(gcost_expr *) items;
};

typedef enum {
    GCOST_STATEMENT_EXPRESSION,
    GCOST_STATEMENT_ASSIGN, /* a target that is a list unpacks the value */
    GCOST_STATEMENT_RETURN,
    GCOST_STATEMENT_IF,
    GCOST_STATEMENT_FOR, /* for target in range(value) */
    GCOST_STATEMENT_WHILE,
    GCOST_STATEMENT_WITH,   /* with value [as target] */
    GCOST_STATEMENT_CLOSURE /* def target(): the work that fork() is given */
} gcost_statement_kind;

typedef struct gcost_statement gcost_statement;
struct gcost_statement {
    gcost_statement_kind kind;
    gcost_expr *target, *value;
    gcost_statement *body, *otherwise, *next;
};

typedef struct {
    const char *name;
    gcost_expr *type, *initial; /* either may be NULL */
} gcost_parameter;

/* A function, a class, or a class's field. Its text is parsed when it is first used. */
typedef struct gcost_definition {
    enum { GCOST_DEFINES_FUNCTION, GCOST_DEFINES_CLASS, GCOST_DEFINES_FIELD } kind;
    const char *name;
    const char *entry; /* of the archive */
    gcost_archive_span text;
    size_t line;
    bool parsed;

    GCOST_LIST(gcost_parameter) parameters; /* a field is one parameter */
    gcost_statement *body;

    const char *base; /* of a class: "Module", "NamedTuple", "Enum" or "" */
    gcost_map members;
    GCOST_LIST(struct gcost_definition *) fields;
} gcost_definition;

/* ---- lexer.c ---- */

typedef enum {
    GCOST_TOKEN_END,
    GCOST_TOKEN_NEWLINE, /* one or more line ends outside brackets */
    GCOST_TOKEN_NAME,
    GCOST_TOKEN_CONSTANT,
    GCOST_TOKEN_SYMBOL, /* one character */
    GCOST_TOKEN_BAD
} gcost_token_kind;

typedef struct {
    gcost_script *script;
    gcost_archive_span rest; /* a NUL follows it somewhere */
    size_t line, indent, open_brackets;
    gcost_token_kind kind;
    gcost_archive_span token;
    gcost_script_term *constant;
} gcost_lexer;

void gcost_lexer_next(gcost_lexer *lexer);
size_t gcost_name_length(const char *text); /* 0 if no name starts here */

/* ---- parser.c ---- */

gcost_status gcost_parse_definition(gcost_script *script, gcost_definition *definition);

/* ---- code.c ---- */

/* Finds "__torch__.module.Name" or "__torch__.module.Class.member", parsed. Fails if absent. */
gcost_status gcost_find_definition(gcost_script *script, const char *name, gcost_definition **out);

/* *out is NULL if the class has no such member. */
gcost_status gcost_find_member(gcost_script *script, const char *class_name, const char *name,
                               gcost_definition **out);

#endif
