/* An inert reader for the pickles that TorchScript writes (torch/csrc/jit/serialization/pickler.cpp
 * in PyTorch), and those of torch.save(), in Python's protocols 2 to 5 (Lib/pickletools.py). A
 * callable is only ever a name: it stands for data, is kept as a record of the call, or is refused.
 */
#include "parser/torch/script/pickle.h"

#include <string.h>

typedef struct {
    gcost_script *script;
    const char *folder; /* of the storages */
    bool keeps_calls;
    gcost_archive_span rest;
    gcost_script_terms stack, memo;
    GCOST_LIST(size_t) marks;
} unpickler;

static gcost_status take(unpickler *u, uint64_t size, const char **bytes)
{
    if (size > gcost_span_size(u->rest))
        return gcost_pickle_damaged(u->script, "it ends too soon");
    *bytes = u->rest.at;
    u->rest.at += size;
    return GCOST_OK;
}

static gcost_status take_unsigned(unpickler *u, size_t size, bool big_endian, uint64_t *out)
{
    const char *bytes = NULL;
    if (size > sizeof *out)
        return gcost_pickle_damaged(u->script, "an integer is wider than 64 bits");
    GCOST_TRY(take(u, size, &bytes));
    *out = 0;
    for (size_t i = 0; i < size; i++)
        *out = *out << 8 | (unsigned char)bytes[big_endian ? i : size - 1 - i];
    return GCOST_OK;
}

static gcost_status push(unpickler *u, gcost_script_term *term)
{
    (void)gcost_push(u->script->scratch, &u->stack, term);
    return gcost_script_spend(u->script, 1);
}

/* The top `count` terms, which stay valid until the next push. */
static gcost_status pop(unpickler *u, size_t count, gcost_script_terms *out)
{
    if (count > u->stack.count)
        return gcost_pickle_damaged(u->script, "an opcode lacks its operands");
    u->stack.count -= count;
    *out = (gcost_script_terms){count ? u->stack.at + u->stack.count : NULL, count};
    return GCOST_OK;
}

static gcost_status pop_marked(unpickler *u, gcost_script_terms *out)
{
    if (!u->marks.count)
        return gcost_pickle_damaged(u->script, "an opcode lacks its mark");
    return pop(u, u->stack.count - u->marks.at[--u->marks.count], out);
}

static gcost_script_term *top(const unpickler *u)
{
    return u->stack.count ? u->stack.at[u->stack.count - 1] : NULL;
}

static gcost_status push_integer(unpickler *u, size_t size, bool is_signed)
{
    uint64_t bits = 0;
    GCOST_TRY(take_unsigned(u, size, false, &bits));
    if (is_signed && size > 0 && size < sizeof bits && bits >> (8 * size - 1))
        bits |= UINT64_MAX << 8 * size;
    return push(u, gcost_term_int(u->script, (int64_t)bits));
}

static gcost_status push_text(unpickler *u, size_t length_size)
{
    uint64_t length = 0;
    const char *bytes = NULL;
    GCOST_TRY(take_unsigned(u, length_size, false, &length));
    GCOST_TRY(take(u, length, &bytes));
    return push(u, gcost_term_named(u->script, GCOST_TERM_TEXT,
                                    gcost_script_text(u->script, bytes, length)));
}

/* "module\nname\n" */
static gcost_status push_global(unpickler *u)
{
    const char *start = u->rest.at, *split = memchr(start, '\n', gcost_span_size(u->rest));
    const char *end = split ? memchr(split + 1, '\n', (size_t)(u->rest.end - split - 1)) : NULL;
    if (!end || end - start > GCOST_MAX_SCRIPT_TEXT_BYTES)
        return gcost_pickle_damaged(u->script, end ? "a name is too long" : "it ends too soon");
    u->rest.at = end + 1;
    const char *name = gcost_arena_printf(u->script->scratch, "%.*s.%.*s", (int)(split - start),
                                          start, (int)(end - split - 1), split + 1);
    if (!u->keeps_calls)
        GCOST_TRY(gcost_check_pickled_name(u->script, name));
    return push(u, gcost_term_named(u->script, GCOST_TERM_GLOBAL, name));
}

/* REDUCE and NEWOBJ: a callable or a class, and its arguments. */
static gcost_status construct(unpickler *u, bool is_class)
{
    gcost_script_terms operands;
    GCOST_TRY(pop(u, 2, &operands));
    const bool named = operands.at[0]->kind == GCOST_TERM_GLOBAL;
    if (!named && !u->keeps_calls)
        return gcost_pickle_damaged(u->script, "it calls what is not a name");
    const gcost_pickle_call call = {u->script, u->folder, named ? operands.at[0]->text : "",
                                    operands.at[1], is_class};
    gcost_script_term *result = NULL;
    if (u->keeps_calls) {
        result = gcost_term_named(u->script, GCOST_TERM_OBJECT, call.name);
        result->content = call.arguments;
    } else {
        GCOST_TRY(gcost_rebuild(&call, &result));
    }
    return push(u, result);
}

/* Adds `count` terms, or with 0 those after the mark, to the container beneath them. */
static gcost_status fill(unpickler *u, gcost_term_kind kind, size_t count)
{
    gcost_script_terms items;
    GCOST_TRY(count ? pop(u, count, &items) : pop_marked(u, &items));
    const bool fits =
        gcost_term_is(top(u), kind) || (u->keeps_calls && gcost_term_is(top(u), GCOST_TERM_OBJECT));
    if (!fits || (kind == GCOST_TERM_DICT && items.count % 2))
        return gcost_pickle_damaged(u->script, "items are added to what cannot hold them");
    for (size_t i = 0; i < items.count; i++)
        gcost_term_add(u->script, top(u), items.at[i]);
    return gcost_script_spend(u->script, 0);
}

/* With no index, it takes the next. */
static gcost_status memoize(unpickler *u, size_t index_size)
{
    uint64_t index = u->memo.count;
    if (index_size)
        GCOST_TRY(take_unsigned(u, index_size, false, &index));
    if (!top(u) || index > GCOST_MAX_SCRIPT_STEPS)
        return gcost_pickle_damaged(u->script, "a memo entry is impossible");
    while (u->memo.count <= index)
        if (!gcost_push(u->script->scratch, &u->memo, NULL))
            return gcost_out_of_memory(u->script->err);
    u->memo.at[index] = top(u);
    return GCOST_OK;
}

static gcost_status recall(unpickler *u, size_t index_size)
{
    uint64_t index = 0;
    GCOST_TRY(take_unsigned(u, index_size, false, &index));
    if (index >= u->memo.count || !u->memo.at[index])
        return gcost_pickle_damaged(u->script, "it recalls what it never stored");
    return push(u, u->memo.at[index]);
}

enum {
    PROTO = 0x80,
    STOP = '.',
    MARK = '(',
    NONE = 'N',
    NEWTRUE = 0x88,
    NEWFALSE = 0x89,
    BININT = 'J',
    BININT1 = 'K',
    BININT2 = 'M',
    LONG1 = 0x8a,
    BINFLOAT = 'G',
    BINUNICODE = 'X',
    SHORT_BINUNICODE = 0x8c,
    BINUNICODE8 = 0x8d,
    EMPTY_TUPLE = ')',
    TUPLE = 't',
    TUPLE1 = 0x85,
    TUPLE2 = 0x86,
    TUPLE3 = 0x87,
    EMPTY_LIST = ']',
    APPEND = 'a',
    APPENDS = 'e',
    EMPTY_DICT = '}',
    SETITEM = 's',
    SETITEMS = 'u',
    BINPUT = 'q',
    LONG_BINPUT = 'r',
    BINGET = 'h',
    LONG_BINGET = 'j',
    GLOBAL = 'c',
    REDUCE = 'R',
    NEWOBJ = 0x81,
    BUILD = 'b',
    BINPERSID = 'Q',

    /* Those that only Python writes. */
    POP = '0',
    POP_MARK = '1',
    INT = 'I',
    BINSTRING = 'T',
    SHORT_BINSTRING = 'U',
    BINBYTES = 'B',
    SHORT_BINBYTES = 'C',
    LONG4 = 0x8b,
    BINBYTES8 = 0x8e,
    EMPTY_SET = 0x8f,
    ADDITEMS = 0x90,
    FROZENSET = 0x91,
    NEWOBJ_EX = 0x92,
    STACK_GLOBAL = 0x93,
    MEMOIZE = 0x94,
    FRAME = 0x95,
    BYTEARRAY8 = 0x96
};

/* A value that says nothing of tensors becomes None. */
static gcost_status skip_value(unpickler *u, uint64_t size)
{
    const char *bytes = NULL;
    GCOST_TRY(take(u, size, &bytes));
    return push(u, u->script->none);
}

static gcost_status python_step(unpickler *u, uint64_t opcode)
{
    gcost_script *script = u->script;
    gcost_script_terms operands;
    uint64_t size = 0;
    switch (opcode) {
    case POP:
        return pop(u, 1, &operands);
    case POP_MARK:
        return pop_marked(u, &operands);
    case INT: {
        const char *end = memchr(u->rest.at, '\n', gcost_span_size(u->rest));
        return skip_value(u, end ? (uint64_t)(end + 1 - u->rest.at) : UINT64_MAX);
    }
    case BINSTRING:
    case BINBYTES:
        return push_text(u, 4);
    case SHORT_BINSTRING:
    case SHORT_BINBYTES:
        return push_text(u, 1);
    case BINBYTES8:
    case BYTEARRAY8:
        return push_text(u, 8);
    case LONG4:
        GCOST_TRY(take_unsigned(u, 4, false, &size));
        return skip_value(u, size);
    case EMPTY_SET:
        return push(u, gcost_term_new(script, GCOST_TERM_LIST));
    case ADDITEMS:
        return fill(u, GCOST_TERM_LIST, 0);
    case FROZENSET:
        GCOST_TRY(pop_marked(u, &operands));
        return push(u, script->none);
    case NEWOBJ_EX:
        GCOST_TRY(pop(u, 1, &operands));
        return construct(u, true);
    case STACK_GLOBAL:
        GCOST_TRY(pop(u, 2, &operands));
        if (operands.at[0]->kind != GCOST_TERM_TEXT || operands.at[1]->kind != GCOST_TERM_TEXT)
            return gcost_pickle_damaged(script, "a name is not text");
        return push(
            u, gcost_term_named(script, GCOST_TERM_GLOBAL,
                                gcost_arena_printf(script->scratch, "%s.%s", operands.at[0]->text,
                                                   operands.at[1]->text)));
    case MEMOIZE:
        return memoize(u, 0);
    case FRAME:
        return take_unsigned(u, 8, false, &size);
    default:
        return gcost_fail(script->err, GCOST_BAD_MODEL,
                          "the pickle has the opcode 0x%02x, which torch.save() never writes",
                          (unsigned)opcode);
    }
}

static gcost_status step(unpickler *u, uint64_t opcode)
{
    gcost_script *script = u->script;
    gcost_script_terms operands;
    uint64_t bits = 0;
    switch (opcode) {
    case PROTO:
        return take_unsigned(u, 1, false, &bits);
    case MARK:
        (void)gcost_push(script->scratch, &u->marks, u->stack.count);
        return gcost_script_spend(script, 1);
    case NONE:
        return push(u, script->none);
    case NEWTRUE:
    case NEWFALSE:
        return push(u, gcost_term_bool(script, opcode == NEWTRUE));
    case BININT:
        return push_integer(u, 4, true);
    case BININT1:
    case BININT2:
        return push_integer(u, opcode == BININT1 ? 1 : 2, false);
    case LONG1:
        GCOST_TRY(take_unsigned(u, 1, false, &bits));
        return u->keeps_calls && bits > sizeof bits ? skip_value(u, bits)
                                                    : push_integer(u, bits, true);
    case BINFLOAT:
        GCOST_TRY(take_unsigned(u, 8, true, &bits));
        return push(u, gcost_term_real(script, gcost_scalar_from_bits(bits, GCOST_FLOAT64).real));
    case BINUNICODE:
        return push_text(u, 4);
    case SHORT_BINUNICODE:
    case BINUNICODE8:
        return push_text(u, opcode == BINUNICODE8 ? 8 : 1);
    case EMPTY_TUPLE:
    case EMPTY_LIST:
        return push(u, gcost_term_new(script, GCOST_TERM_LIST));
    case EMPTY_DICT:
        return push(u, gcost_term_new(script, GCOST_TERM_DICT));
    case TUPLE:
    case TUPLE1:
    case TUPLE2:
    case TUPLE3:
        GCOST_TRY(opcode == TUPLE ? pop_marked(u, &operands)
                                  : pop(u, opcode - TUPLE1 + 1, &operands));
        return push(u, gcost_term_list(script, operands.at, operands.count));
    case APPEND:
    case APPENDS:
        return fill(u, GCOST_TERM_LIST, opcode == APPEND ? 1 : 0);
    case SETITEM:
    case SETITEMS:
        return fill(u, GCOST_TERM_DICT, opcode == SETITEM ? 2 : 0);
    case BINPUT:
    case LONG_BINPUT:
        return memoize(u, opcode == BINPUT ? 1 : 4);
    case BINGET:
    case LONG_BINGET:
        return recall(u, opcode == BINGET ? 1 : 4);
    case GLOBAL:
        return push_global(u);
    case REDUCE:
    case NEWOBJ:
        return construct(u, opcode == NEWOBJ);
    case BUILD:
        GCOST_TRY(pop(u, 1, &operands));
        if (!gcost_term_is(top(u), GCOST_TERM_OBJECT))
            return gcost_pickle_damaged(u->script, "state is given to what is not an object");
        *(u->keeps_calls ? &top(u)->state : &top(u)->content) = operands.at[0];
        return GCOST_OK;
    case BINPERSID: /* a storage stays the tuple that describes it */
        return GCOST_OK;
    default:
        if (u->keeps_calls)
            return python_step(u, opcode);
        return gcost_fail(script->err, GCOST_BAD_MODEL,
                          "the pickle has the opcode 0x%02x, which TorchScript never writes",
                          (unsigned)opcode);
    }
}

static gcost_status run(unpickler *u)
{
    for (uint64_t opcode = 0;;) {
        GCOST_TRY(take_unsigned(u, 1, false, &opcode));
        if (opcode == STOP)
            return top(u) ? GCOST_OK : gcost_pickle_damaged(u->script, "it is empty");
        GCOST_TRY(step(u, opcode));
    }
}

static gcost_status unpickle(gcost_script *script, const char *name, bool keeps_calls,
                             gcost_script_term **out)
{
    unpickler u = {script, name, keeps_calls};
    const char *entry = gcost_arena_printf(script->scratch, "%s.pkl", name);
    GCOST_TRY(
        gcost_archive_read(script->archive, entry, GCOST_MAX_SCRIPT_BYTES, &u.rest, script->err));
    const gcost_status status = run(&u);
    if (status != GCOST_OK)
        gcost_error_prefix(script->err, "%s: ", entry);
    *out = top(&u);
    return status;
}

gcost_status gcost_unpickle(gcost_script *script, const char *name, gcost_script_term **out)
{
    return unpickle(script, name, false, out);
}

gcost_status gcost_unpickle_calls(gcost_script *script, const char *name, gcost_script_term **out)
{
    return unpickle(script, name, true, out);
}

gcost_status gcost_unpickle_next(gcost_script *script, gcost_archive_span *rest,
                                 gcost_script_term **out)
{
    unpickler u = {script, "data", true, *rest};
    GCOST_TRY(run(&u));
    *rest = u.rest;
    *out = top(&u);
    return GCOST_OK;
}
