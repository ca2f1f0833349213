#include "parser/strip/pickle.h"

#include <string.h>

typedef enum { REFUSE, SKIP, MARK, PUSH, WRAP, FILL, PUT, GET } effect;
enum { MARKED = -1, STOP = '.' };

/* The opcodes that TorchScript writes, as Python's pickletools names them. The operand is a number
 * of `width` bytes, or that many bytes give its length. WRAP and FILL take `count` items. */
static const struct {
    effect action;
    gcost_pickled_kind kind;
    unsigned char width;
    bool has_length;
    int count;
} opcodes[256] = {
    [0x80] = {SKIP, .width = 1},                         /* PROTO */
    ['Q'] = {SKIP},                                      /* BINPERSID */
    ['('] = {MARK},                                      /* MARK */
    ['N'] = {PUSH},                                      /* NONE */
    [0x88] = {PUSH},                                     /* NEWTRUE */
    [0x89] = {PUSH},                                     /* NEWFALSE */
    ['J'] = {PUSH, GCOST_PICKLED_INTEGER, 4},            /* BININT */
    ['K'] = {PUSH, GCOST_PICKLED_INTEGER, 1},            /* BININT1 */
    ['M'] = {PUSH, GCOST_PICKLED_INTEGER, 2},            /* BININT2 */
    [0x8a] = {PUSH, GCOST_PICKLED_INTEGER, 1, true},     /* LONG1 */
    ['G'] = {PUSH, GCOST_PICKLED_FLOAT, 8},              /* BINFLOAT */
    ['X'] = {PUSH, GCOST_PICKLED_TEXT, 4, true},         /* BINUNICODE */
    [0x8c] = {PUSH, GCOST_PICKLED_TEXT, 1, true},        /* SHORT_BINUNICODE */
    [0x8d] = {PUSH, GCOST_PICKLED_TEXT, 8, true},        /* BINUNICODE8 */
    ['c'] = {PUSH, GCOST_PICKLED_NAME},                  /* GLOBAL */
    [')'] = {PUSH, GCOST_PICKLED_LIST},                  /* EMPTY_TUPLE */
    [']'] = {PUSH, GCOST_PICKLED_LIST},                  /* EMPTY_LIST */
    ['}'] = {PUSH, GCOST_PICKLED_DICT},                  /* EMPTY_DICT */
    ['t'] = {WRAP, GCOST_PICKLED_LIST, .count = MARKED}, /* TUPLE */
    [0x85] = {WRAP, GCOST_PICKLED_LIST, .count = 1},     /* TUPLE1 */
    [0x86] = {WRAP, GCOST_PICKLED_LIST, .count = 2},     /* TUPLE2 */
    [0x87] = {WRAP, GCOST_PICKLED_LIST, .count = 3},     /* TUPLE3 */
    ['R'] = {WRAP, GCOST_PICKLED_CALL, .count = 2},      /* REDUCE */
    [0x81] = {WRAP, GCOST_PICKLED_OBJECT, .count = 2},   /* NEWOBJ */
    ['b'] = {FILL, .count = 1},                          /* BUILD */
    ['a'] = {FILL, .count = 1},                          /* APPEND */
    ['e'] = {FILL, .count = MARKED},                     /* APPENDS */
    ['s'] = {FILL, .count = 2},                          /* SETITEM */
    ['u'] = {FILL, .count = MARKED},                     /* SETITEMS */
    ['q'] = {PUT, .width = 1},                           /* BINPUT */
    ['r'] = {PUT, .width = 4},                           /* LONG_BINPUT */
    ['h'] = {GET, .width = 1},                           /* BINGET */
    ['j'] = {GET, .width = 4},                           /* LONG_BINGET */
};

typedef struct {
    gcost_arena *arena;
    gcost_pickle *pickle;
    gcost_archive_span rest;
    gcost_pickled_list stack, memo;
    GCOST_LIST(size_t) marks;
} reader;

static uint64_t little_endian(const char *bytes, size_t size)
{
    uint64_t value = 0;
    while (size--)
        value = value << 8 | (unsigned char)bytes[size];
    return value;
}

/* Leaves the operand in *operand, and the reader after it. A name is two lines. */
static bool take_operand(reader *r, unsigned char opcode, gcost_archive_span *operand)
{
    uint64_t size = opcodes[opcode].width;
    if (opcodes[opcode].has_length && size <= gcost_span_size(r->rest)) {
        r->rest.at += size;
        size = little_endian(r->rest.at - size, size);
    }
    for (int lines = opcodes[opcode].kind == GCOST_PICKLED_NAME ? 2 : 0;
         lines && size <= gcost_span_size(r->rest);)
        lines -= r->rest.at[size++] == '\n';
    if (size > gcost_span_size(r->rest))
        return false;
    *operand = (gcost_archive_span){r->rest.at, r->rest.at + size};
    r->rest.at += size;
    return true;
}

static gcost_pickled *new_item(reader *r, gcost_pickled_kind kind, const char *start,
                               gcost_archive_span operand)
{
    gcost_pickled *item = gcost_new(r->arena, gcost_pickled);
    const size_t size = gcost_span_size(operand);
    if (!item || !gcost_push(r->arena, &r->pickle->all, item))
        return NULL;
    *item = (gcost_pickled){kind, {start, operand.end}, ""};
    if (kind == GCOST_PICKLED_TEXT || kind == GCOST_PICKLED_NAME)
        item->text = gcost_arena_text(r->arena, operand.at, size);
    if (kind == GCOST_PICKLED_INTEGER)
        item->integer = (int64_t)little_endian(operand.at, size);
    return item;
}

/* Moves items off the stack: into `wrapper`, or with NULL into what lies beneath them. */
static bool move_items(reader *r, int count, gcost_pickled *wrapper)
{
    if (count == MARKED && !r->marks.count)
        return false;
    const size_t first =
        count == MARKED ? r->marks.at[--r->marks.count] : r->stack.count - (size_t)count;
    if (first > r->stack.count || (!wrapper && !first))
        return false;
    gcost_pickled *holder = wrapper ? wrapper : r->stack.at[first - 1];
    for (size_t i = first; i < r->stack.count; i++)
        (void)gcost_push(r->arena, &holder->items, r->stack.at[i]);
    r->stack.count = first;
    return true;
}

static bool memoize(reader *r, uint64_t index)
{
    if (!r->stack.count || index > GCOST_MAX_SCRIPT_STEPS)
        return false;
    while (r->memo.count <= index)
        if (!gcost_push(r->arena, &r->memo, NULL))
            return false;
    r->memo.at[index] = r->stack.at[r->stack.count - 1];
    return true;
}

static bool step(reader *r)
{
    const char *start = r->rest.at++;
    const unsigned char opcode = (unsigned char)*start;
    const effect action = opcodes[opcode].action;
    gcost_archive_span operand;
    if (!take_operand(r, opcode, &operand))
        return false;
    const uint64_t index = little_endian(operand.at, action >= PUT ? gcost_span_size(operand) : 0);
    gcost_pickled *item = NULL;
    switch (action) {
    case MARK:
        return gcost_push(r->arena, &r->marks, r->stack.count);
    case PUSH:
    case WRAP:
        item = new_item(r, opcodes[opcode].kind, start, operand);
        return item && move_items(r, opcodes[opcode].count, item) &&
               gcost_push(r->arena, &r->stack, item);
    case FILL:
        return move_items(r, opcodes[opcode].count, NULL);
    case PUT:
        return memoize(r, index);
    case GET:
        return index < r->memo.count && r->memo.at[index] &&
               gcost_push(r->arena, &r->stack, r->memo.at[index]);
    default:
        return action == SKIP;
    }
}

gcost_status gcost_read_pickle(gcost_archive_copy *copy, const char *entry, gcost_pickle *pickle)
{
    gcost_error *err = copy->s->err;
    reader r = {&copy->from.scratch, pickle};
    GCOST_TRY(gcost_archive_read(&copy->from, entry, GCOST_MAX_SCRIPT_BYTES, &r.rest, err));
    *pickle = (gcost_pickle){r.rest};
    bool whole = true;
    while (whole && r.rest.at < r.rest.end && *r.rest.at != STOP) {
        whole = step(&r);
        GCOST_TRY(gcost_archive_check_memory(&copy->from, &copy->s->arena, err));
    }
    if (!whole || r.rest.at == r.rest.end || !r.stack.count)
        return gcost_fail(err, GCOST_BAD_MODEL, "%s is damaged", entry);
    pickle->bytes.end = r.rest.at + 1;
    pickle->root = r.stack.at[r.stack.count - 1];
    return GCOST_OK;
}

static void write_stand_in(gcost_stripper *s, const gcost_pickled *item, gcost_buffer *out)
{
    if (item->kind == GCOST_PICKLED_INTEGER) {
        gcost_buffer_add(out, "K\0", 2);
    } else if (item->kind == GCOST_PICKLED_FLOAT) { /* big-endian, unlike the rest */
        const double real = gcost_stand_in_real(s);
        uint64_t bits = 0;
        memcpy(&bits, &real, sizeof bits);
        bits = __builtin_bswap64(bits);
        gcost_buffer_print(out, "G");
        gcost_buffer_add(out, &bits, sizeof bits);
    } else {
        const char *text = gcost_stand_in_text(s, item->text);
        gcost_buffer_add(out, (unsigned char[]){'X', (unsigned char)strlen(text), 0, 0, 0}, 5);
        gcost_buffer_print(out, "%s", text);
    }
}

void gcost_write_pickle(gcost_stripper *s, const gcost_pickle *pickle, gcost_buffer *out)
{
    const char *from = pickle->bytes.at;
    for (size_t i = 0; i < pickle->all.count; i++) {
        const gcost_pickled *item = pickle->all.at[i];
        if (item->kept || (item->kind != GCOST_PICKLED_INTEGER &&
                           item->kind != GCOST_PICKLED_FLOAT && item->kind != GCOST_PICKLED_TEXT))
            continue;
        gcost_buffer_add(out, from, (size_t)(item->bytes.at - from));
        write_stand_in(s, item, out);
        from = item->bytes.end;
    }
    gcost_buffer_add(out, from, (size_t)(pickle->bytes.end - from));
}

const gcost_pickled *gcost_pickled_item(const gcost_pickled *of, size_t index)
{
    static const gcost_pickled absent = {.text = ""};
    return index < of->items.count ? of->items.at[index] : &absent;
}
