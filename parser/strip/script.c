/* A TorchScript archive to send: its code, its pickles without the text and tables in them, and
 * stand-ins for its tensors. */
#include "ir/synthetic.h"
#include "parser/strip/pickle.h"

#include <string.h>

/* How much is kept of a part of a pickle. */
typedef enum {
    UNREAD,    /* the code never reads the attribute: no number */
    TABLE,     /* its integers */
    SETTINGS,  /* its numbers */
    STRUCTURE, /* all: it describes a tensor or a type */
    PACKED,    /* all: it is the state of a C++ object that holds packed weights */
    SCALES,    /* all: it says how a tensor is quantized */
} keeping;

enum { LARGEST_STAND_IN_BYTES = 256 }; /* the back end fills larger tensors, which go as zeros */

typedef struct {
    const char *entry;
    gcost_dtype dtype;
    gcost_shape shape; /* of its first view */
    bool is_needed, is_scales;
} storage;

typedef struct {
    gcost_archive_copy *copy;
    const char *folder; /* of the storages */
    bool holds_examples;
    const gcost_map *read;
    gcost_map storage_index;
    GCOST_LIST(storage *) storages;
    gcost_status status;
} walk;

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* The types whose values can be needed, or have stand-ins. Any other is sent as zeros. */
static gcost_dtype dtype_of(const char *storage_class)
{
    static const struct {
        const char *name;
        gcost_dtype dtype;
    } types[] = {{"torch\nFloatS", GCOST_FLOAT32}, {"torch\nDoubleS", GCOST_FLOAT64},
                 {"torch\nHalfS", GCOST_FLOAT16},  {"torch\nBFloat16S", GCOST_BFLOAT16},
                 {"torch\nLongS", GCOST_INT64},    {"torch\nIntS", GCOST_INT32},
                 {"torch\nShortS", GCOST_INT16},   {"torch\nCharS", GCOST_INT8},
                 {"torch\nByteS", GCOST_UINT8},    {"torch\nBoolS", GCOST_BOOL}};
    for (size_t i = 0; i < GCOST_COUNT_OF(types); i++)
        if (starts_with(storage_class, types[i].name))
            return types[i].dtype;
    return GCOST_NO_DTYPE;
}

/* A storage that is one small tensor is known by its values, and indices or a mask by their size.
 */
static bool is_needed(walk *w, const storage *held, const gcost_shape *view, bool is_plain)
{
    gcost_stripper *s = w->copy->s;
    const int64_t count = gcost_shape_elements(view).size,
                  size = gcost_archive_size(&w->copy->from, held->entry);
    const bool indexes = held->dtype == GCOST_INT64 || held->dtype == GCOST_BOOL;
    if (!is_plain || size > GCOST_SMALL_TENSOR_BYTES ||
        !gcost_dim_is(gcost_dtype_bytes(held->dtype, gcost_shape_elements(view)), size))
        return indexes && gcost_needs_any(s, held->dtype, count, false);
    gcost_archive_span data = {0};
    if (w->status == GCOST_OK)
        w->status = gcost_archive_read(&w->copy->from, held->entry, size, &data, s->err);
    return (indexes && gcost_needs_any(s, held->dtype, count, true)) ||
           (w->status == GCOST_OK && gcost_needs_values(s, held->dtype, data.at, (size_t)count));
}

static storage *storage_of(walk *w, const gcost_pickled *described, const gcost_shape *view)
{
    gcost_arena *arena = &w->copy->s->arena;
    const char *key = gcost_pickled_item(described, 2)->text;
    storage *held = gcost_map_get(&w->storage_index, key);
    if (held || !(held = gcost_new(arena, storage)))
        return held;
    *held = (storage){gcost_arena_printf(arena, "%s/%s", w->folder, key),
                      dtype_of(gcost_pickled_item(described, 1)->text), *view};
    (void)gcost_map_put(arena, &w->storage_index, key, held);
    (void)gcost_push(arena, &w->storages, held);
    return held;
}

/* (("storage", class, key, device, count), offset, sizes, strides, ...). A quantized convolution
 * keeps its geometry in a tensor of int16. */
static void add_tensor(walk *w, const gcost_pickled *arguments, keeping level)
{
    const gcost_pickled *sizes = gcost_pickled_item(arguments, 2),
                        *strides = gcost_pickled_item(arguments, 3);
    gcost_shape view = {0};
    gcost_dim dense_stride = gcost_exact(1);
    bool is_plain = true;
    for (size_t i = 0; i < sizes->items.count && i < GCOST_MAX_RANK; i++)
        gcost_shape_append(&view, gcost_exact(sizes->items.at[i]->integer & INT64_MAX));
    for (int i = view.rank; i-- > 0; dense_stride = gcost_mul(dense_stride, view.dim[i]))
        is_plain &= view.dim[i].size == 1 ||
                    gcost_dim_is(dense_stride, gcost_pickled_item(strides, (size_t)i)->integer);
    storage *held = storage_of(w, gcost_pickled_item(arguments, 0), &view);
    if (!held || !held->dtype || w->holds_examples)
        return;
    held->is_scales |= level == SCALES;
    held->is_needed |= level == PACKED ? held->dtype == GCOST_INT16
                                       : level != SCALES && is_needed(w, held, &view, is_plain);
}

/* Stops counting once there are too many for settings, or after `*steps` items. */
static size_t count_floats(const gcost_pickled *item, int *steps)
{
    size_t count = item->kind == GCOST_PICKLED_FLOAT;
    if (item->kind == GCOST_PICKLED_OBJECT)
        return 0;
    for (size_t i = 0; i < item->items.count && count <= GCOST_MOST_FLOAT_SETTINGS; i++)
        if (--*steps > 0)
            count += count_floats(item->items.at[i], steps);
    return count;
}

static void keep(walk *w, gcost_pickled *item, keeping level, int depth);

static void keep_items(walk *w, const gcost_pickled *of, keeping level, int depth)
{
    for (size_t i = 0; i < of->items.count; i++)
        keep(w, of->items.at[i], level, depth + 1);
}

static void keep_call(walk *w, const gcost_pickled *call, keeping level, int depth)
{
    const char *name = call->items.at[0]->text;
    gcost_pickled *arguments = call->items.at[1];
    const bool is_quantized = starts_with(name, "torch._utils\n_rebuild_qtensor");
    if (is_quantized || starts_with(name, "torch._utils\n_rebuild_tensor")) {
        add_tensor(w, arguments, level);
        keep(w, arguments, is_quantized ? SCALES : STRUCTURE, depth + 1);
    } else if (starts_with(name, "torch.jit._pickle\n")) { /* a list or a dict, and its type */
        for (size_t i = 0; i < arguments->items.count; i++)
            keep(w, arguments->items.at[i], i ? STRUCTURE : level, depth + 1);
    } else {
        keep(w, arguments, STRUCTURE, depth + 1);
    }
}

/* The state is a dictionary of attributes, or whatever __setstate__ takes. */
static void keep_object(walk *w, const gcost_pickled *object, int depth)
{
    if (object->items.count < 3)
        return;
    gcost_pickled *state = object->items.at[2];
    if (starts_with(object->items.at[0]->text, "__torch__.torch.classes."))
        keep(w, state, PACKED, depth + 1);
    else if (state->kind == GCOST_PICKLED_LIST)
        keep_items(w, state, SETTINGS, depth);
    else if (state->kind != GCOST_PICKLED_DICT)
        keep(w, state, SETTINGS, depth + 1);
    else
        for (size_t i = 0; i + 1 < state->items.count; i += 2) {
            gcost_pickled *key = state->items.at[i];
            key->kept = true;
            keep(w, state->items.at[i + 1], gcost_map_get(w->read, key->text) ? SETTINGS : UNREAD,
                 depth + 1);
        }
}

static void keep(walk *w, gcost_pickled *item, keeping level, int depth)
{
    if (depth > GCOST_MAX_SCRIPT_NESTING)
        w->status =
            gcost_fail(w->copy->s->err, GCOST_UNSUPPORTED,
                       "its attributes nest deeper than the limit of %d", GCOST_MAX_SCRIPT_NESTING);
    if (item->visits >> level & 1 || w->status != GCOST_OK)
        return;
    item->visits |= 1U << level;
    if (level == SETTINGS &&
        count_floats(item, &(int){GCOST_MAX_SCRIPT_NESTING}) > GCOST_MOST_FLOAT_SETTINGS)
        level = TABLE;
    if (item->kind == GCOST_PICKLED_INTEGER)
        item->kept |= level >= TABLE;
    else if (item->kind == GCOST_PICKLED_FLOAT)
        item->kept |= level >= SETTINGS;
    else if (item->kind == GCOST_PICKLED_TEXT)
        item->kept |= level >= STRUCTURE || gcost_needs_text(w->copy->s, item->text);
    else if (item->kind == GCOST_PICKLED_CALL)
        keep_call(w, item, level, depth);
    else if (item->kind == GCOST_PICKLED_OBJECT)
        keep_object(w, item, depth);
    else
        keep_items(w, item, level, depth);
}

static gcost_status write_storage(walk *w, const storage *held)
{
    gcost_archive_copy *copy = w->copy;
    const int64_t size = gcost_archive_size(&copy->from, held->entry);
    if (held->is_needed)
        return gcost_copy_entry(copy, held->entry);
    copy->s->out->has_stand_ins |= size > 0 && !w->holds_examples;
    if (size <= 0 || !gcost_dtype_is_float(held->dtype) ||
        size > (held->is_scales ? GCOST_MAX_SCRIPT_BYTES : LARGEST_STAND_IN_BYTES)) {
        gcost_blank_entry(copy, held->entry);
        return GCOST_OK;
    }
    gcost_buffer content = {0};
    void *data = gcost_buffer_extend(&content, (size_t)size);
    if (data)
        gcost_fill_weight(memset(data, 0, (size_t)size), (size_t)size, held->dtype, &held->shape,
                          ++copy->s->stand_ins);
    return gcost_write_entry(copy, held->entry, content);
}

static gcost_status write_pickle(walk *w, const char *entry, const gcost_pickle *pickle)
{
    keep(w, pickle->root, w->holds_examples ? STRUCTURE : SETTINGS, 0);
    GCOST_TRY(w->status);
    for (size_t i = 0; i < w->storages.count; i++)
        GCOST_TRY(write_storage(w, w->storages.at[i]));
    gcost_buffer content = {0};
    gcost_write_pickle(w->copy->s, pickle, &content);
    return gcost_write_entry(w->copy, entry, content);
}

/* The code names attributes in strings too, which must stay as the pickle has them. */
static void need_attribute_names(gcost_stripper *s, const gcost_pickle *pickle)
{
    for (size_t i = 0; i < pickle->all.count; i++) {
        const gcost_pickled *object = pickle->all.at[i], *state = gcost_pickled_item(object, 2);
        if (object->kind == GCOST_PICKLED_OBJECT && state->kind == GCOST_PICKLED_DICT)
            for (size_t k = 0; k < state->items.count; k += 2)
                gcost_need_text(s, state->items.at[k]->text);
    }
}

gcost_status gcost_strip_script(gcost_archive_copy *copy)
{
    static const char *const marks[] = {"version", ".data/version", "byteorder"};
    static const struct {
        const char *entry, *folder;
        bool holds_examples; /* of which only the shapes and types are wanted */
    } parts[] = {{"data.pkl", "data"},
                 {"constants.pkl", "constants"},
                 {"traced_inputs.pkl", "traced_inputs", true}};
    gcost_pickle pickles[GCOST_COUNT_OF(parts)] = {0};
    gcost_map read = {0};
    for (size_t i = 0; i < GCOST_COUNT_OF(marks); i++)
        GCOST_TRY(gcost_copy_entry(copy, marks[i]));
    for (size_t i = 0; i < GCOST_COUNT_OF(parts); i++) {
        if (gcost_archive_has(&copy->from, parts[i].entry))
            GCOST_TRY(gcost_read_pickle(copy, parts[i].entry, &pickles[i]));
        need_attribute_names(copy->s, &pickles[i]);
    }
    GCOST_TRY(gcost_strip_code(copy, &read));
    for (size_t i = 0; i < GCOST_COUNT_OF(parts); i++)
        if (pickles[i].root)
            GCOST_TRY(write_pickle(&(walk){copy, parts[i].folder, parts[i].holds_examples, &read},
                                   parts[i].entry, &pickles[i]));
    return GCOST_OK;
}
