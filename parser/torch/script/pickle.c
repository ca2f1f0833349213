/* An inert reader for the pickles that TorchScript writes (torch/csrc/jit/serialization/pickler.cpp
 * in PyTorch). A callable is only ever a name, which either stands for data or is refused. */
#include "parser/torch/script/term.h"

#include <string.h>

typedef struct {
    gcost_script *script;
    const char *folder; /* of the storages */
    gcost_span rest;
    gcost_terms stack, memo;
    GCOST_LIST(size_t) marks;
} unpickler;

static gcost_status damaged(const unpickler *u, const char *cause)
{
    return gcost_fail(u->script->err, GCOST_BAD_MODEL, "the pickle is damaged: %s", cause);
}

static gcost_status take(unpickler *u, uint64_t size, const char **bytes)
{
    if (size > gcost_span_size(u->rest))
        return damaged(u, "it ends too soon");
    *bytes = u->rest.at;
    u->rest.at += size;
    return GCOST_OK;
}

static gcost_status take_unsigned(unpickler *u, size_t size, bool big_endian, uint64_t *out)
{
    const char *bytes = NULL;
    if (size > sizeof *out)
        return damaged(u, "an integer is wider than 64 bits");
    GCOST_TRY(take(u, size, &bytes));
    *out = 0;
    for (size_t i = 0; i < size; i++)
        *out = *out << 8 | (unsigned char)bytes[big_endian ? i : size - 1 - i];
    return GCOST_OK;
}

static gcost_status push(unpickler *u, gcost_term *term)
{
    (void)gcost_push(u->script->scratch, &u->stack, term);
    return gcost_script_spend(u->script, 1);
}

/* The top `count` terms, which stay valid until the next push. */
static gcost_status pop(unpickler *u, size_t count, gcost_terms *out)
{
    if (count > u->stack.count)
        return damaged(u, "an opcode lacks its operands");
    u->stack.count -= count;
    *out = (gcost_terms){count ? u->stack.at + u->stack.count : NULL, count};
    return GCOST_OK;
}

static gcost_status pop_marked(unpickler *u, gcost_terms *out)
{
    if (!u->marks.count)
        return damaged(u, "an opcode lacks its mark");
    return pop(u, u->stack.count - u->marks.at[--u->marks.count], out);
}

static gcost_term *top(const unpickler *u)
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
                                    gcost_arena_text(u->script->scratch, bytes, length)));
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* In the order of c10::ScalarType. */
static const char *const storage_types[] = {"Byte",
                                            "Char",
                                            "Short",
                                            "Int",
                                            "Long",
                                            "Half",
                                            "Float",
                                            "Double",
                                            "ComplexHalf",
                                            "ComplexFloat",
                                            "ComplexDouble",
                                            "Bool",
                                            "QInt8",
                                            "QUInt8",
                                            "QInt32",
                                            "BFloat16",
                                            "QUInt4x2",
                                            "QUInt2x4",
                                            "Bits1x8",
                                            "Bits2x4",
                                            "Bits4x2",
                                            "Bits8",
                                            "Bits16",
                                            "Float8_e5m2",
                                            "Float8_e4m3fn",
                                            "Float8_e5m2fnuz",
                                            "Float8_e4m3fnuz",
                                            "UInt16",
                                            "UInt32",
                                            "UInt64"};

/* The code of "torch.FloatStorage"; negative for any other name. */
static int64_t storage_type(const char *name)
{
    for (size_t i = 0; starts_with(name, "torch.") && i < GCOST_COUNT_OF(storage_types); i++) {
        const char *type = name + strlen("torch.");
        if (starts_with(type, storage_types[i]) &&
            strcmp(type + strlen(storage_types[i]), "Storage") == 0)
            return (int64_t)i;
    }
    return -1;
}

static bool read_axes(const gcost_term *list, size_t rank, int64_t *out)
{
    for (size_t i = 0; i < rank; i++) {
        if (!gcost_term_is_int(gcost_term_item(list, i)))
            return false;
        out[i] = list->items.at[i]->number.integer;
    }
    return gcost_term_is(list, GCOST_TERM_LIST);
}

/* (storage, offset, sizes, strides, [quantization,] requires_grad, ...), where a storage is
 * ("storage", type, key, device, count). */
static gcost_status rebuild_tensor(unpickler *u, const gcost_term *arguments, gcost_term **out)
{
    gcost_script *script = u->script;
    const gcost_term *storage = gcost_term_item(arguments, 0),
                     *offset = gcost_term_item(arguments, 1);
    const gcost_term *type = gcost_term_item(storage, 1), *key = gcost_term_item(storage, 2);
    const gcost_term *sizes = gcost_term_item(arguments, 2);
    gcost_term *fifth = gcost_term_item(arguments, 4);
    if (!fifth || !gcost_term_is(type, GCOST_TERM_GLOBAL) || storage_type(type->text) < 0 ||
        !gcost_term_is(key, GCOST_TERM_TEXT) || !gcost_term_is_int(offset))
        return damaged(u, "a tensor lacks its storage");
    if (sizes->items.count > GCOST_MAX_RANK)
        return gcost_fail(script->err, GCOST_UNSUPPORTED, "a tensor has rank %zu; the limit is %d",
                          sizes->items.count, GCOST_MAX_RANK);
    gcost_pickled_tensor *tensor = gcost_new(script->scratch, gcost_pickled_tensor);
    if (!tensor)
        return gcost_out_of_memory(script->err);
    tensor->kind = GCOST_STORED_LITERAL;
    tensor->quantization = fifth->kind == GCOST_TERM_LIST ? fifth : NULL;
    tensor->view = (gcost_storage_view){
        .entry = gcost_arena_printf(script->scratch, "%s/%.200s", u->folder, key->text),
        .dtype = gcost_dtype_from_torch(storage_type(type->text)),
        .rank = sizes->items.count,
        .offset = offset->number.integer,
        .requires_grad = gcost_term_is_int(fifth) && fifth->number.integer};
    if (!read_axes(sizes, tensor->view.rank, tensor->view.sizes) ||
        !read_axes(gcost_term_item(arguments, 3), tensor->view.rank, tensor->view.strides))
        return damaged(u, "a tensor lacks its sizes or strides");
    *out = gcost_term_new(script, GCOST_TERM_TENSOR);
    (*out)->tensor = tensor;
    (void)gcost_push(script->scratch, &script->tensors, *out);
    return GCOST_OK;
}

static gcost_status rebuild_first(unpickler *u, const gcost_term *arguments, gcost_term **out)
{
    *out = gcost_term_item(arguments, 0);
    return *out ? GCOST_OK : damaged(u, "a call lacks its argument");
}

static gcost_status rebuild_dict(unpickler *u, const gcost_term *arguments, gcost_term **out)
{
    (void)arguments;
    *out = gcost_term_new(u->script, GCOST_TERM_DICT);
    return GCOST_OK;
}

static gcost_status rebuild_complex(unpickler *u, const gcost_term *arguments, gcost_term **out)
{
    (void)arguments;
    *out = gcost_term_computed(
        u->script, gcost_value_number(u->script->model, (gcost_scalar){0}, GCOST_COMPLEX128));
    return GCOST_OK;
}

static gcost_status refuse_sparse(unpickler *u, const gcost_term *arguments, gcost_term **out)
{
    (void)arguments;
    (void)out;
    return gcost_fail(u->script->err, GCOST_UNSUPPORTED, "sparse tensors are not supported");
}

typedef gcost_status (*rebuilder)(unpickler *, const gcost_term *arguments, gcost_term **out);

static rebuilder find_rebuilder(const char *name)
{
    static const struct {
        const char *name;
        rebuilder rebuild;
    } known[] = {{"torch._utils._rebuild_tensor_v2", rebuild_tensor},
                 {"collections.OrderedDict", rebuild_dict},
                 {"torch._utils._rebuild_qtensor", rebuild_tensor},
                 {"torch._utils._rebuild_parameter", rebuild_first},
                 {"torch._utils._rebuild_sparse_tensor", refuse_sparse},
                 {"torch.jit._pickle.restore_type_tag", rebuild_first},
                 {"torch.jit._pickle.build_intlist", rebuild_first},
                 {"torch.jit._pickle.build_doublelist", rebuild_first},
                 {"torch.jit._pickle.build_boollist", rebuild_first},
                 {"torch.jit._pickle.build_tensorlist", rebuild_first},
                 {"torch.device", rebuild_first},
                 {"builtins.complex", rebuild_complex}};
    for (size_t i = 0; i < GCOST_COUNT_OF(known); i++)
        if (strcmp(name, known[i].name) == 0)
            return known[i].rebuild;
    /* Calling one of the archive's own classes gives an enumerator, which is known by its value. */
    return starts_with(name, "__torch__.") ? rebuild_first : NULL;
}

static gcost_status unexpected_callable(const unpickler *u, const char *name)
{
    return gcost_fail(u->script->err, GCOST_BAD_MODEL,
                      "the pickle names the unexpected callable '%.200s', which TorchScript never "
                      "writes; nothing was run",
                      name);
}

/* "module\nname\n" */
static gcost_status push_global(unpickler *u)
{
    const char *start = u->rest.at, *split = memchr(start, '\n', gcost_span_size(u->rest));
    const char *end = split ? memchr(split + 1, '\n', (size_t)(u->rest.end - split - 1)) : NULL;
    if (!end)
        return damaged(u, "it ends too soon");
    u->rest.at = end + 1;
    const char *name = gcost_arena_printf(u->script->scratch, "%.*s.%.*s", (int)(split - start),
                                          start, (int)(end - split - 1), split + 1);
    if (!find_rebuilder(name) && storage_type(name) < 0 && !starts_with(name, "torch.per_"))
        return unexpected_callable(u, name);
    return push(u, gcost_term_named(u->script, GCOST_TERM_GLOBAL, name));
}

/* REDUCE and NEWOBJ: a callable or a class, and its arguments. */
static gcost_status construct(unpickler *u, bool is_class)
{
    gcost_terms operands;
    GCOST_TRY(pop(u, 2, &operands));
    if (operands.at[0]->kind != GCOST_TERM_GLOBAL)
        return damaged(u, "it calls what is not a name");
    const char *name = operands.at[0]->text;
    const rebuilder rebuild = find_rebuilder(name);
    if (is_class ? !starts_with(name, "__torch__.") : !rebuild)
        return unexpected_callable(u, name);
    gcost_term *result = NULL;
    if (is_class)
        result = gcost_term_named(u->script, GCOST_TERM_OBJECT, name);
    else
        GCOST_TRY(rebuild(u, operands.at[1], &result));
    return push(u, result);
}

/* Adds `count` terms, or with 0 those after the mark, to the container beneath them. */
static gcost_status fill(unpickler *u, gcost_term_kind kind, size_t count)
{
    gcost_terms items;
    GCOST_TRY(count ? pop(u, count, &items) : pop_marked(u, &items));
    if (!gcost_term_is(top(u), kind) || (kind == GCOST_TERM_DICT && items.count % 2))
        return damaged(u, "items are added to what cannot hold them");
    for (size_t i = 0; i < items.count; i++)
        gcost_term_add(u->script, top(u), items.at[i]);
    return gcost_script_spend(u->script, 0);
}

static gcost_status memoize(unpickler *u, size_t index_size)
{
    uint64_t index = 0;
    GCOST_TRY(take_unsigned(u, index_size, false, &index));
    if (!top(u) || index > GCOST_MAX_SCRIPT_STEPS)
        return damaged(u, "a memo entry is impossible");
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
        return damaged(u, "it recalls what it never stored");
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
    BINPERSID = 'Q'
};

static gcost_status step(unpickler *u, uint64_t opcode)
{
    gcost_script *script = u->script;
    gcost_terms operands;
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
        return push_integer(u, bits, true);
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
            return damaged(u, "state is given to what is not an object");
        top(u)->content = operands.at[0];
        return GCOST_OK;
    case BINPERSID: /* a storage stays the tuple that describes it */
        return GCOST_OK;
    default:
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
            return top(u) ? GCOST_OK : damaged(u, "it is empty");
        GCOST_TRY(step(u, opcode));
    }
}

gcost_status gcost_unpickle(gcost_script *script, const char *name, gcost_term **out)
{
    unpickler u = {script, name};
    const char *entry = gcost_arena_printf(script->scratch, "%s.pkl", name);
    GCOST_TRY(
        gcost_archive_read(script->archive, entry, GCOST_MAX_SCRIPT_BYTES, &u.rest, script->err));
    const gcost_status status = run(&u);
    if (status != GCOST_OK)
        gcost_error_prefix(script->err, "%s: ", entry);
    *out = top(&u);
    return status;
}
