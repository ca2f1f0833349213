/* The forms of the views that copy, such as permute_copy, which functionalized graphs use. */
#include "ops/aten/layout.h"
#include "ops/records.h"
#include "ops/registry.h"

#include <stdio.h>
#include <string.h>

static void own_storage(gcost_tensor *tensor)
{
    tensor->base = NULL;
    tensor->strides = NULL;
}

static gcost_status copy_shape(gcost_node *node, gcost_error *err)
{
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)(strlen(node->rules->name) - strlen("_copy")),
             node->rules->name);
    bool in_place = false;
    const gcost_op *view = gcost_find_op(&(gcost_operator){"aten", name}, &in_place);
    if (node->in[0]->kind != GCOST_TENSOR)
        return gcost_bad_model(err, "needs a tensor");
    GCOST_TRY(view->shape(node, err));
    if (view->value)
        view->value(node);
    own_storage(node->out[0]);
    for (size_t i = 0; i < node->out[0]->item_count; i++)
        own_storage(node->out[0]->items[i]);
    return GCOST_OK;
}

static void copy_work(gcost_node *node)
{
    const gcost_tensor *copied = node->out[0]->kind == GCOST_TENSOR ? node->out[0] : node->in[0];
    gcost_work *work = gcost_add_work(node, GCOST_WORK_COPY);
    work->read = work->written = gcost_elements(copied);
}

/* The arity is at least that of the view's own row. */
#define COPY(view, arity, options, kernel)                                                         \
    {                                                                                              \
        view "_copy", .inputs = {arity}, .shape = copy_shape, .work = copy_work, .roles = "dc",    \
                      .flags = (options), .traits = (kernel)                                       \
    }

const gcost_op gcost_aten_copy_ops[] = {
    COPY("alias", 1, 0, 0),
    COPY("detach", 1, 0, 0),
    COPY("view", 2, 0, 0),
    COPY("squeeze", 1, 0, 0),
    COPY("unsqueeze", 2, 0, 0),
    COPY("expand", 2, 0, 0),
    COPY("slice", 1, 0, 0),
    COPY("select", 2, 0, 0),
    COPY("narrow", 4, 0, 0),
    COPY("diagonal", 1, 0, 0),
    COPY("unfold", 4, 0, 0),
    COPY("as_strided", 3, 0, 0),
    COPY("view_as_real", 1, 0, 0),
    COPY("view_as_complex", 1, 0, 0),
    COPY("permute", 2, 0, GCOST_PERMUTE),
    COPY("transpose", 3, 0, GCOST_PERMUTE),
    COPY("t", 1, 0, GCOST_PERMUTE),
    COPY("split", 2, GCOST_RETURNS_LIST, 0),
    COPY("split_with_sizes", 2, GCOST_RETURNS_LIST, 0),
    COPY("unbind", 1, GCOST_RETURNS_LIST, 0),
    {0},
};
