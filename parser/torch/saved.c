/* The calls are those of Tensor.__reduce_ex__ in PyTorch's torch/_tensor.py. */
#include "parser/torch/saved.h"

#include <string.h>

static bool calls(const gcost_script_term *term, const char *prefix)
{
    return gcost_term_is(term, GCOST_TERM_OBJECT) &&
           strncmp(term->text, prefix, strlen(prefix)) == 0;
}

static gcost_script_term *argument(const gcost_script_term *call, size_t index)
{
    return gcost_term_is(call, GCOST_TERM_OBJECT) ? gcost_term_item(call->content, index) : NULL;
}

static gcost_status read_dense(gcost_script *script, const char *entry,
                               const gcost_script_term *call, gcost_storage_view *view)
{
    if (!calls(call, "torch._utils._rebuild_tensor_v2"))
        return gcost_pickle_damaged(script, "a sparse tensor lacks its indices or values");
    return gcost_pickled_view(&(gcost_pickle_call){script, entry, call->text, call->content}, view);
}

/* (layout, (indices..., values, sizes, ...)) */
static gcost_status read_sparse(gcost_script *script, const char *entry,
                                const gcost_script_term *call, gcost_storage_view *view)
{
    const gcost_script_term *name = argument(argument(call, 0), 0), *data = argument(call, 1);
    if (!gcost_term_is(name, GCOST_TERM_TEXT))
        return gcost_pickle_damaged(script, "a sparse tensor lacks its layout");
    const gcost_layout layout = strstr(name->text, "coo")   ? GCOST_COO
                                : strstr(name->text, "csr") ? GCOST_CSR
                                : strstr(name->text, "csc") ? GCOST_CSC
                                                            : GCOST_BLOCKS;
    const size_t count = layout == GCOST_COO ? 2 : 3;
    gcost_storage_view parts[3] = {0};
    for (size_t i = 0; i < count; i++)
        GCOST_TRY(read_dense(script, entry, gcost_term_item(data, i), &parts[i]));
    return gcost_pickled_sparse(script, layout, argument(gcost_term_item(data, count), 0), parts,
                                view);
}

/* Leaves the view with no dtype if any of these is not as expected. */
static void describe(const gcost_script_term *type, const gcost_script_term *sizes,
                     const gcost_script_term *strides, gcost_storage_view *view)
{
    if (!gcost_term_is(type, GCOST_TERM_GLOBAL) || !sizes || sizes->items.count > GCOST_MAX_RANK)
        return;
    for (view->rank = 0; view->rank < sizes->items.count; view->rank++) {
        const gcost_script_term *size = gcost_term_item(sizes, view->rank),
                                *stride = gcost_term_item(strides, view->rank);
        if (!gcost_term_is_int(size) || !gcost_term_is_int(stride))
            return;
        view->sizes[view->rank] = size->number.integer;
        view->strides[view->rank] = stride->number.integer;
    }
    const char *dot = strrchr(type->text, '.');
    for (int dtype = GCOST_FLOAT32; dot && dtype < GCOST_DTYPE_COUNT; dtype++)
        if (strcmp(dot + 1, gcost_dtype_name((gcost_dtype)dtype)) == 0)
            view->dtype = (gcost_dtype)dtype;
}

/* Newer types, such as float8, have a storage of bytes: (storage, offset, sizes, strides,
 * requires_grad, hooks, dtype). */
static void read_untyped(gcost_script *script, const char *entry, const gcost_script_term *call,
                         gcost_storage_view *view)
{
    const gcost_script_term *key = gcost_term_item(argument(call, 0), 2),
                            *offset = argument(call, 1);
    if (!gcost_term_is(key, GCOST_TERM_TEXT) || !gcost_term_is_int(offset))
        return;
    view->entry = gcost_arena_printf(script->scratch, "%s/%.200s", entry, key->text);
    view->offset = offset->number.integer;
    describe(argument(call, 6), argument(call, 2), argument(call, 3), view);
}

gcost_status gcost_read_saved_tensor(gcost_script *script, const char *entry,
                                     const gcost_script_term *call, gcost_saved_tensor *tensor)
{
    const gcost_script_term *learns = NULL;
    tensor->kind = GCOST_STORED_BUFFER;
    if (calls(call, "torch._utils._rebuild_parameter")) {
        tensor->kind = GCOST_STORED_PARAMETER;
        learns = argument(call, 1);
        call = argument(call, 0);
    }
    if (calls(call, "torch._utils._rebuild_tensor_v2"))
        GCOST_TRY(read_dense(script, entry, call, &tensor->view));
    else if (calls(call, "torch._utils._rebuild_sparse_tensor"))
        GCOST_TRY(read_sparse(script, entry, call, &tensor->view));
    else if (calls(call, "torch._utils._rebuild_tensor_v3"))
        read_untyped(script, entry, call, &tensor->view);
    /* (dtype, sizes, strides, ...). A tied one is the same object, which is pickled once. */
    tensor->absent = calls(call, "torch._utils._rebuild_meta_tensor_no_storage");
    if (tensor->absent) {
        describe(argument(call, 0), argument(call, 1), argument(call, 2), &tensor->view);
        tensor->view.entry =
            gcost_arena_printf(script->scratch, "%s/meta%u", entry, (unsigned)call->birth);
    }
    tensor->view.requires_grad = gcost_term_is_int(learns) && learns->number.integer;
    return GCOST_OK;
}

static gcost_status list_tensors(gcost_script *script, gcost_archive *outer, const char *entry,
                                 gcost_saved_tensors *tensors)
{
    gcost_script_term *root = NULL;
    GCOST_TRY(gcost_unpickle_calls(script, "data", &root));
    if (root->kind != GCOST_TERM_DICT && !calls(root, "collections.OrderedDict"))
        return gcost_pickle_damaged(script, "it holds no dictionary");
    for (size_t i = 0; i + 1 < root->items.count; i += 2) {
        const char *name = root->items.at[i]->text;
        gcost_saved_tensor tensor = {gcost_arena_string(&outer->scratch, name ? name : "")};
        GCOST_TRY(gcost_read_saved_tensor(script, entry, root->items.at[i + 1], &tensor));
        if (tensor.view.entry)
            tensor.view.entry = gcost_arena_string(&outer->scratch, tensor.view.entry);
        (void)gcost_push(&outer->scratch, tensors, tensor);
        GCOST_TRY(gcost_archive_check_memory(outer, &script->model->arena, script->err));
    }
    return GCOST_OK;
}

gcost_status gcost_read_saved(gcost_archive *archive, gcost_model *model, const char *entry,
                              gcost_saved_tensors *tensors, gcost_error *err)
{
    gcost_archive inner;
    GCOST_TRY(gcost_archive_open_inner(&inner, archive, entry, err));
    gcost_script script = {&inner, &inner.scratch, model, err};
    script.none = gcost_term_new(&script, GCOST_TERM_NONE);
    const gcost_status status = list_tensors(&script, archive, entry, tensors);
    archive->scratch.failed |= inner.scratch.failed;
    gcost_archive_close(&inner);
    return status;
}
