/* The callables that a TorchScript pickle may name, and the data that each stands for. */
#include "parser/torch/script/pickle.h"

#include <string.h>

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

static bool read_axes(const gcost_script_term *list, size_t rank, int64_t *out)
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
gcost_status gcost_pickled_view(const gcost_pickle_call *call, gcost_storage_view *view)
{
    gcost_script *script = call->script;
    const gcost_script_term *storage = gcost_term_item(call->arguments, 0),
                            *offset = gcost_term_item(call->arguments, 1);
    const gcost_script_term *type = gcost_term_item(storage, 1), *key = gcost_term_item(storage, 2);
    const gcost_script_term *sizes = gcost_term_item(call->arguments, 2);
    const gcost_script_term *fifth = gcost_term_item(call->arguments, 4);
    if (!fifth || !gcost_term_is(type, GCOST_TERM_GLOBAL) || storage_type(type->text) < 0 ||
        !gcost_term_is(key, GCOST_TERM_TEXT) || !gcost_term_is_int(offset))
        return gcost_pickle_damaged(call->script, "a tensor lacks its storage");
    if (sizes->items.count > GCOST_MAX_RANK)
        return gcost_fail(script->err, GCOST_UNSUPPORTED, "a tensor has rank %zu; the limit is %d",
                          sizes->items.count, GCOST_MAX_RANK);
    *view = (gcost_storage_view){
        .entry = gcost_arena_printf(script->scratch, "%s/%.200s", call->folder, key->text),
        .dtype = gcost_dtype_from_torch(storage_type(type->text)),
        .rank = sizes->items.count,
        .offset = offset->number.integer,
        .requires_grad = gcost_term_is_int(fifth) && fifth->number.integer};
    if (!read_axes(sizes, view->rank, view->sizes) ||
        !read_axes(gcost_term_item(call->arguments, 3), view->rank, view->strides))
        return gcost_pickle_damaged(call->script, "a tensor lacks its sizes or strides");
    return GCOST_OK;
}

static gcost_status add_tensor(gcost_script *script, const gcost_storage_view *view,
                               gcost_script_term *quantization, gcost_script_term **out)
{
    gcost_pickled_tensor *tensor = gcost_new(script->scratch, gcost_pickled_tensor);
    if (!tensor)
        return gcost_out_of_memory(script->err);
    *tensor = (gcost_pickled_tensor){*view, NULL, GCOST_STORED_LITERAL, quantization};
    *out = gcost_term_new(script, GCOST_TERM_TENSOR);
    (*out)->tensor = tensor;
    (void)gcost_push(script->scratch, &script->tensors, *out);
    return GCOST_OK;
}

static gcost_status rebuild_tensor(const gcost_pickle_call *call, gcost_script_term **out)
{
    gcost_storage_view view;
    GCOST_TRY(gcost_pickled_view(call, &view));
    gcost_script_term *fifth = gcost_term_item(call->arguments, 4);
    return add_tensor(call->script, &view, gcost_term_is(fifth, GCOST_TERM_LIST) ? fifth : NULL,
                      out);
}

gcost_status gcost_pickled_sparse(gcost_script *script, gcost_layout layout,
                                  const gcost_script_term *sizes, const gcost_storage_view *parts,
                                  gcost_storage_view *view)
{
    const size_t count = layout == GCOST_COO ? 2 : 3;
    *view = (gcost_storage_view){.entry = parts[count - 1].entry,
                                 .dtype = parts[count - 1].dtype,
                                 .rank = sizes ? sizes->items.count : 0,
                                 .offset = parts[count - 1].offset,
                                 .sparse = {layout, .bytes = gcost_exact(0)}};
    gcost_sparsity *held = &view->sparse;
    bool sound = view->rank <= GCOST_MAX_RANK && read_axes(sizes, view->rank, view->sizes);
    for (size_t i = 0; i < count; i++) {
        held->values = gcost_exact(1);
        for (size_t axis = 0; axis < parts[i].rank; axis++) {
            sound = sound && parts[i].sizes[axis] >= 0;
            held->values = gcost_times(held->values, parts[i].sizes[axis]);
        }
        if (sound)
            held->bytes = gcost_add(held->bytes, gcost_dtype_bytes(parts[i].dtype, held->values));
    }
    return sound && gcost_is_exact(held->bytes)
               ? GCOST_OK
               : gcost_pickle_damaged(script, "a sparse tensor has impossible sizes");
}

/* (layout, sizes, requires_grad, indices..., values, hooks), where c10's layout 1 is COO, and the
 * only other that TorchScript saves is CSR. */
static gcost_status rebuild_sparse(const gcost_pickle_call *call, gcost_script_term **out)
{
    enum { C10_SPARSE = 1, FIRST_PART = 3 };
    const gcost_script_term *code = gcost_term_item(call->arguments, 0),
                            *learns = gcost_term_item(call->arguments, 2);
    if (!gcost_term_is_int(code) || !gcost_term_is_int(learns))
        return gcost_pickle_damaged(call->script, "a sparse tensor lacks its layout");
    const gcost_layout layout = code->number.integer == C10_SPARSE ? GCOST_COO : GCOST_CSR;
    gcost_storage_view parts[3] = {0}, view;
    for (size_t i = 0; i < (layout == GCOST_COO ? 2U : 3U); i++) {
        const gcost_script_term *part = gcost_term_item(call->arguments, FIRST_PART + i);
        if (!part || !part->tensor)
            return gcost_pickle_damaged(call->script,
                                        "a sparse tensor lacks its indices or values");
        parts[i] = part->tensor->view;
        part->tensor->is_part = true;
    }
    GCOST_TRY(gcost_pickled_sparse(call->script, layout, gcost_term_item(call->arguments, 1), parts,
                                   &view));
    view.requires_grad = learns->number.integer;
    return add_tensor(call->script, &view, NULL, out);
}

static gcost_status rebuild_first(const gcost_pickle_call *call, gcost_script_term **out)
{
    *out = gcost_term_item(call->arguments, 0);
    return *out ? GCOST_OK : gcost_pickle_damaged(call->script, "a call lacks its argument");
}

/* An enumeration is called with a bare value, and an enumerator is known by that. */
static gcost_status rebuild_enumerator(const gcost_pickle_call *call, gcost_script_term **out)
{
    *out = call->arguments;
    return gcost_term_is_constant(call->arguments)
               ? GCOST_OK
               : gcost_pickle_damaged(call->script, "an enumerator has no value");
}

static gcost_status rebuild_dict(const gcost_pickle_call *call, gcost_script_term **out)
{
    *out = gcost_term_new(call->script, GCOST_TERM_DICT);
    return GCOST_OK;
}

static gcost_status rebuild_complex(const gcost_pickle_call *call, gcost_script_term **out)
{
    *out = gcost_term_computed(
        call->script, gcost_value_number(call->script->model, (gcost_scalar){0}, GCOST_COMPLEX128));
    return GCOST_OK;
}

typedef gcost_status (*rebuilder)(const gcost_pickle_call *call, gcost_script_term **out);

static rebuilder find_rebuilder(const char *name)
{
    static const struct {
        const char *name;
        rebuilder rebuild;
    } known[] = {{"torch._utils._rebuild_tensor_v2", rebuild_tensor},
                 {"collections.OrderedDict", rebuild_dict},
                 {"torch._utils._rebuild_qtensor", rebuild_tensor},
                 {"torch._utils._rebuild_parameter", rebuild_first},
                 {"torch._utils._rebuild_sparse_tensor", rebuild_sparse},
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
    return starts_with(name, "__torch__.") ? rebuild_enumerator : NULL;
}

static gcost_status unexpected_callable(gcost_script *script, const char *name)
{
    return gcost_fail(script->err, GCOST_BAD_MODEL,
                      "the pickle names the unexpected callable '%.200s', which TorchScript never "
                      "writes; nothing was run",
                      name);
}

gcost_status gcost_check_pickled_name(gcost_script *script, const char *name)
{
    const bool known =
        find_rebuilder(name) || storage_type(name) >= 0 || starts_with(name, "torch.per_");
    return known ? GCOST_OK : unexpected_callable(script, name);
}

gcost_status gcost_rebuild(const gcost_pickle_call *call, gcost_script_term **out)
{
    const rebuilder rebuild = find_rebuilder(call->name);
    if (!rebuild || (call->is_class && rebuild != rebuild_enumerator))
        return unexpected_callable(call->script, call->name);
    if (!call->is_class)
        return rebuild(call, out);
    *out = gcost_term_named(call->script, GCOST_TERM_OBJECT, call->name);
    return GCOST_OK;
}
