/* Recovers the module that a node came from, by what each exporter leaves behind. */
#include "parser/onnx/reader.h"

#include <string.h>

const char *gcost_onnx_entry(onnx_entry *const *entries, size_t count, const char *key,
                             const char *fallback)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(gcost_or_empty(entries[i]->key), key) == 0)
            return gcost_or_empty(entries[i]->value);
    return fallback;
}

bool gcost_onnx_next_item(const char **list, const char **item, size_t *length)
{
    const char *open = strchr(*list, '\''), *close = open ? strchr(open + 1, '\'') : NULL;
    if (!close)
        return false;
    *item = open + 1;
    *length = (size_t)(close - *item);
    *list = close + 1;
    return true;
}

/* PyTorch's dynamo exporter lists the enclosing modules' paths and classes, and last the operator.
 */
static const gcost_scope *from_metadata(gcost_model *model, const onnx_node *node)
{
    static const char no_module[] = "_empty_nn_module_stack"; /* for nodes that its passes add */
    const char *paths = gcost_onnx_entry(node->metadata_props, node->n_metadata_props,
                                         "pkg.torch.onnx.name_scopes", "");
    const char *classes = gcost_onnx_entry(node->metadata_props, node->n_metadata_props,
                                           "pkg.torch.onnx.class_hierarchy", "");
    const char *item = NULL;
    size_t length = 0;
    gcost_scope *scope = NULL;
    while (gcost_onnx_next_item(&paths, &item, &length) && *paths == ',') {
        if (strncmp(item, no_module, sizeof no_module - 1) == 0)
            return NULL;
        scope = gcost_scope_get(model, item, length);
        if (!scope || !gcost_onnx_next_item(&classes, &item, &length) || scope->class_name)
            continue;
        size_t start = length;
        while (start && item[start - 1] != '.')
            start--;
        scope->class_name = gcost_arena_text(&model->arena, item + start, length - start);
    }
    return scope;
}

/* "/layer1/layer1.0/conv1/Conv" is in layer1.0.conv1: a container's name is repeated in its items'.
 */
static const gcost_scope *from_node_name(gcost_onnx_reader *reader, const char *name)
{
    const char *end = strrchr(name, '/');
    if (end && (size_t)(end - name) >= reader->path.capacity)
        gcost_reserve(&reader->scratch, &reader->path, 2 * (size_t)(end - name) + 1);
    char *path = end ? reader->path.at : NULL;
    if (!path)
        return NULL;
    size_t length = 0, previous = 0;
    for (const char *part = name; part < end;) {
        const size_t size = strcspn(part, "/");
        if (previous && size > previous && part[previous] == '.' &&
            memcmp(part, path + length - previous, previous) == 0)
            length -= previous;
        else if (size && length)
            path[length++] = '.';
        memcpy(path + length, part, size);
        length += size;
        previous = size;
        part += size + 1;
    }
    return gcost_scope_get(reader->model, path, length);
}

/* Old exports number their nodes, but keep their weights' names: "layer1.0.conv1.weight". */
static const gcost_scope *from_weight_name(gcost_model *model, const gcost_call *call)
{
    for (size_t i = 0; i < call->in_count; i++) {
        const gcost_stored *stored = call->in[i] ? call->in[i]->stored : NULL;
        const char *dot = stored ? strrchr(stored->name, '.') : NULL;
        if (dot && (strncmp(dot, ".weight", 7) == 0 || strncmp(dot, ".bias", 5) == 0))
            return gcost_scope_get(model, stored->name, (size_t)(dot - stored->name));
    }
    return NULL;
}

const gcost_scope *gcost_onnx_scope(gcost_onnx_reader *reader, const onnx_node *node,
                                    const gcost_call *call)
{
    const gcost_scope *scope = from_metadata(reader->model, node);
    if (!scope)
        scope = from_node_name(reader, gcost_or_empty(node->name));
    return scope ? scope : from_weight_name(reader->model, call);
}
