/* A TorchScript archive as a whole: restores its modules, and inlines the root's `forward`. */
#include "parser/torch/script/script.h"

#include "parser/torch/script/inliner.h"
#include "parser/torch/script/pickle.h"

#include <stdlib.h>
#include <string.h>

enum { NEWEST_VERSION = 10 }; /* kMaxSupportedFileFormatVersion in caffe2/serialize/versions.h */

static gcost_status check_version(gcost_script *script)
{
    const char *entry = gcost_archive_has(script->archive, "version") ? "version" : ".data/version";
    gcost_archive_span text;
    GCOST_TRY(
        gcost_archive_read(script->archive, entry, GCOST_MAX_SCRIPT_BYTES, &text, script->err));
    const long version = strtol(text.at, NULL, 10);
    if (version > NEWEST_VERSION)
        return gcost_fail(script->err, GCOST_UNSUPPORTED,
                          "TorchScript file version %ld is not supported: this release reads up to "
                          "%d. Update graphcost",
                          version, NEWEST_VERSION);
    return GCOST_OK;
}

static bool has_parameters(const gcost_script *script)
{
    for (size_t i = 0; i < script->tensors.count; i++) {
        const gcost_pickled_tensor *tensor = script->tensors.at[i]->tensor;
        if (tensor && tensor->kind == GCOST_STORED_PARAMETER)
            return true;
    }
    return false;
}

/* Freezing turns weights into constants and removes `training`. A traced function has no
 * parameters either, and holds its weights the same way. */
static gcost_status restore_constants(gcost_script *script, const gcost_script_term *root)
{
    const bool hold_weights = !gcost_term_get(root, "training") || !has_parameters(script);
    for (size_t i = 0; i < script->constants.count; i++)
        GCOST_TRY(gcost_restore(script, script->constants.at[i],
                                gcost_arena_printf(script->scratch, "c%zu", i),
                                hold_weights ? GCOST_STORED_INITIALIZER : GCOST_STORED_LITERAL));
    return GCOST_OK;
}

/* Parameters go first, so that a plain attribute that views one is tied to it. */
static gcost_status store_tensors(gcost_script *script)
{
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < script->tensors.count; i++) {
            gcost_script_term *term = script->tensors.at[i];
            if (term->tensor && !term->tensor->is_part &&
                (pass || term->tensor->kind == GCOST_STORED_PARAMETER))
                GCOST_TRY(gcost_store_tensor(script, term));
        }
    return GCOST_OK;
}

static gcost_status load_modules(gcost_script *script, gcost_script_term **root)
{
    gcost_script_term *constants = NULL;
    GCOST_TRY(gcost_unpickle(script, "data", root));
    GCOST_TRY(gcost_unpickle(script, "constants", &constants));
    if (constants->kind == GCOST_TERM_LIST)
        script->constants = constants->items;
    GCOST_TRY(gcost_restore(script, *root, "", GCOST_STORED_LITERAL));
    if ((*root)->kind != GCOST_TERM_OBJECT || !(*root)->scope)
        return gcost_fail(script->err, GCOST_BAD_MODEL, "data.pkl does not hold a module");
    GCOST_TRY(restore_constants(script, *root));
    return store_tensors(script);
}

static gcost_status find_forward(gcost_script *script, const gcost_script_term *root,
                                 gcost_definition **out)
{
    GCOST_TRY(gcost_find_member(script, root->text, "forward", out));
    if (!*out) /* overloaded, as a recurrent layer's is */
        GCOST_TRY(gcost_find_member(script, root->text, "forward__0", out));
    if (!*out || (*out)->kind != GCOST_DEFINES_FUNCTION)
        return gcost_fail(script->err, GCOST_UNSUPPORTED,
                          "module '%s' has no 'forward'; wrap the method that you want in one",
                          root->scope->class_name);
    return GCOST_OK;
}

/* Containers and objects are flattened, and None is left out. */
static gcost_status add_outputs(gcost_script *script, gcost_script_term *term, int depth)
{
    GCOST_TRY(gcost_script_descend(script, depth));
    if (!term || term->kind == GCOST_TERM_NONE || term->kind == GCOST_TERM_UNDEFINED)
        return GCOST_OK;
    if (term->kind == GCOST_TERM_CELL)
        return add_outputs(script, term->content, depth + 1);
    if (term->kind >= GCOST_TERM_LIST) {
        const size_t stride = term->kind == GCOST_TERM_DICT ? 2 : 1;
        for (size_t i = stride - 1; i < term->items.count; i += stride)
            GCOST_TRY(add_outputs(script, term->items.at[i], depth + 1));
        return GCOST_OK;
    }
    gcost_value *value = NULL;
    GCOST_TRY(gcost_term_value(script, term, GCOST_NO_SIDE, &value));
    (void)gcost_push(&script->model->arena, &script->model->main.outputs, value);
    return GCOST_OK;
}

static gcost_status read_script(gcost_script *script)
{
    gcost_script_term *root = NULL, *result = NULL;
    gcost_definition *forward = NULL;
    gcost_script_terms arguments = {0};
    gcost_input_groups inputs = {0};
    GCOST_TRY(check_version(script));
    GCOST_TRY(load_modules(script, &root));
    GCOST_TRY(find_forward(script, root, &forward));
    (void)gcost_push(script->scratch, &arguments, root);
    GCOST_TRY(gcost_make_inputs(script, forward, &arguments, &inputs));
    const gcost_use use = {.in = arguments.at, .count = arguments.count};
    const gcost_status status = gcost_inline(script, forward, &use, &result);
    if (status != GCOST_OK && *script->at.scope->path)
        gcost_error_prefix(script->err, "module '%s': ", script->at.scope->path);
    GCOST_TRY(status);
    gcost_list_inputs(script, &inputs);
    return add_outputs(script, result, 0);
}

gcost_status gcost_read_script(gcost_archive *archive, gcost_model *model, gcost_error *err)
{
    model->format = GCOST_TORCHSCRIPT;
    model->producer = "pytorch"; /* the archive does not say which release */
    gcost_script script = {archive, &archive->scratch, model, err};
    script.at =
        (gcost_place){.block = &model->main, .scope = model->scopes.at[0], .unrolled_trips = 1};
    script.none = gcost_term_new(&script, GCOST_TERM_NONE);
    script.undefined = gcost_term_new(&script, GCOST_TERM_UNDEFINED);
    return read_script(&script);
}
