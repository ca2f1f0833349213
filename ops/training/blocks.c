/* Divides a model into the blocks that are checkpointed, or sharded, as one. */
#include "ops/training/tape.h"

#include <math.h>
#include <string.h>

typedef struct {
    size_t contractions, in_layers; /* all of its own, and those in the layers inside it */
    const char *layer_class;
    bool mixed; /* those layers are of several classes */
    bool is_block;
} module;

static size_t contractions_of(const gcost_node *node)
{
    size_t count = 0;
    for (size_t i = 0; node->live && i < node->work_count; i++)
        count += gcost_is_contraction(node->work[i].kind);
    return count;
}

/* An item of a ModuleList or a Sequential, that is more than one product. */
static bool is_layer(const gcost_scope *scope, const module *counts)
{
    const char *dot = strrchr(scope->path, '.'), *name = dot ? dot + 1 : scope->path;
    return *name && strspn(name, "0123456789") == strlen(name) && counts->contractions > 1;
}

static void add_layers(module *parent, size_t contractions, const char *class_name, bool mixed)
{
    class_name = class_name ? class_name : "";
    parent->mixed |= mixed || (parent->in_layers && strcmp(parent->layer_class, class_name) != 0);
    parent->layer_class = class_name;
    parent->in_layers += contractions;
}

/* A layer is a block unless it is a stage: like layers, and at most one product beside them. */
static void mark_layers(const gcost_model *model, module *modules)
{
    for (size_t i = model->scopes.count; i-- > 1;) {
        const gcost_scope *scope = model->scopes.at[i];
        module *own = &modules[i], *parent = &modules[scope->parent->id];
        parent->contractions += own->contractions;
        const bool is_stage =
            own->in_layers && !own->mixed && own->in_layers + 1 >= own->contractions;
        own->is_block = is_layer(scope, own) && !is_stage;
        if (is_layer(scope, own))
            add_layers(parent, own->contractions, scope->class_name, false);
        else if (own->in_layers)
            add_layers(parent, own->in_layers, own->layer_class, own->mixed);
    }
}

static gcost_status mark_matches(const gcost_tape *tape, module *modules, gcost_error *err)
{
    const gcost_model *model = tape->model->model;
    for (size_t i = 0; i < tape->asked->blocks.count; i++) {
        const gcost_strings glob = {&tape->asked->blocks.at[i], 1};
        bool found = false;
        for (size_t j = 1; j < model->scopes.count; j++) {
            const gcost_scope *scope = model->scopes.at[j];
            const bool matches = gcost_any_glob_matches(&glob, scope->path) ||
                                 (scope->class_name && strcmp(scope->class_name, *glob.at) == 0);
            modules[j].is_block |= matches;
            found |= matches;
        }
        if (!found)
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "--blocks '%.100s' matches no module's path or class; `graphcost "
                              "analyze --by module --depth 0` lists them",
                              *glob.at);
    }
    return GCOST_OK;
}

/* Each call of a marked module that lies in no other is a block. */
static void number_modules(gcost_tape *tape, const module *modules)
{
    const gcost_scope *current = NULL;
    for (size_t i = 0; i < tape->model->nodes.count; i++) {
        const gcost_node *node = tape->model->nodes.at[i];
        const gcost_scope *outermost = NULL;
        for (const gcost_scope *scope = node->call->scope; scope; scope = scope->parent)
            outermost = modules[scope->id].is_block ? scope : outermost;
        /* Exporters move constants and arithmetic on sizes about. */
        if (node->live && (outermost || node->work_count) && outermost != current &&
            node->out[0]->origin & GCOST_FROM_DATA) {
            current = outermost;
            tape->step->block_count += current != NULL;
            if (current && !tape->step->first_block)
                tape->step->first_block = current->path;
        }
        tape->block_of[i] = current ? (uint32_t)tape->step->block_count : 0;
    }
}

/* As checkpoint_sequential() is used: the square root of the number of products, in each block. */
static void divide_evenly(gcost_tape *tape)
{
    const gcost_graph *graph = tape->model;
    size_t total = 0, seen = 0;
    for (size_t i = 0; i < graph->nodes.count; i++)
        total += contractions_of(graph->nodes.at[i]);
    const size_t each = (size_t)fmax(2, ceil(sqrt((double)total)));
    for (size_t i = 0; i < graph->nodes.count; i++) {
        seen += contractions_of(graph->nodes.at[i]);
        tape->step->block_count = (seen + each - 1) / each;
        tape->block_of[i] = (uint32_t)tape->step->block_count;
    }
}

gcost_status gcost_find_blocks(gcost_tape *tape, gcost_error *err)
{
    const gcost_graph *graph = tape->model;
    if (!tape->asked->recompute && !tape->asked->shard)
        return GCOST_OK;
    module *modules = gcost_scratch_array(tape, module, graph->model->scopes.count);
    for (size_t i = 0; i < graph->nodes.count; i++)
        modules[graph->nodes.at[i]->call->scope->id].contractions +=
            contractions_of(graph->nodes.at[i]);
    if (tape->asked->blocks.count)
        GCOST_TRY(mark_matches(tape, modules, err));
    else
        mark_layers(graph->model, modules);
    number_modules(tape, modules);
    if (!tape->step->block_count)
        divide_evenly(tape);
    return GCOST_OK;
}
