#include "parser/file_access.h"

#include "parser/onnx/edit.h"
#include "parser/torch/script/tokens.h"

#include <stdlib.h>
#include <string.h>

#define IS_AMONG(text, list) is_among(text, list, GCOST_COUNT_OF(list))

static bool is_among(const char *text, const char *const *list, size_t count)
{
    while (text && count--)
        if (strcmp(text, list[count]) == 0)
            return true;
    return false;
}

static gcost_status refuse(const char *what, gcost_error *err)
{
    return gcost_fail(err, GCOST_UNSUPPORTED,
                      "the model uses %s, which can reach files or other programs, so it was not "
                      "run. Save it without that, or use `graphcost predict`, which runs nothing",
                      what);
}

/* ---- ONNX ---- */

/* ONNX Runtime's operators that load a compiled engine, call Python or talk to other processes. */
static const char *const onnx_operators[] = {"EPContext",    "Snpe", "PythonOp",
                                             "PythonOpGrad", "Send", "Recv"};

typedef struct {
    gcost_status status;
    gcost_error *err;
} verdict;

static void check_node(void *context, const gcost_onnx_place *node)
{
    verdict *v = context;
    if (strcmp(node->domain, "com.microsoft") == 0 && IS_AMONG(node->op, onnx_operators))
        v->status = refuse(node->op, v->err);
}

static bool leaves_folder(const char *location)
{
    for (const char *at = location; *at; at += strspn(at, "/\\")) {
        const size_t length = strcspn(at, "/\\");
        if (length == 2 && strncmp(at, "..", 2) == 0)
            return true;
        at += length;
    }
    return *location == '/';
}

/* Of two locations, the runtime might take the one that the reader did not look at. */
static bool check_tensor(void *context, const gcost_onnx_tensor_facts *tensor, gcost_buffer *out)
{
    (void)out;
    verdict *v = context;
    const gcost_strings *locations = &tensor->locations;
    if (locations->count > 1)
        v->status = gcost_fail(v->err, GCOST_BAD_MODEL,
                               "a tensor names two files for its external data, '%s' and '%s'",
                               locations->at[0], locations->at[1]);
    else if (locations->count && leaves_folder(locations->at[0]))
        v->status = gcost_fail(v->err, GCOST_BAD_MODEL,
                               "the external data '%s' lies outside the model's folder, which "
                               "ONNX forbids",
                               locations->at[0]);
    return true;
}

static gcost_status check_onnx(gcost_bytes_view file, const gcost_model *model, gcost_error *err)
{
    verdict v = {GCOST_OK, err};
    gcost_buffer unwanted = {0};
    const gcost_status status = gcost_edit_onnx(
        file, model, &(gcost_onnx_editor){&v, check_node, check_tensor}, &unwanted, err);
    free(unwanted.data);
    return status == GCOST_OK ? v.status : status;
}

/* ---- TorchScript ---- */

/* libtorch's own. Code can give `torch` another name, so these count after any dot. */
static const char *const builtins[] = {"save", "from_file", "rpc_async", "rpc_sync", "rpc_remote"};

/* Those of torchvision and torchaudio, and the namespaces of torch.distributed's. */
static const char *const extensions[] = {"read_file",
                                         "write_file",
                                         "read_video_from_file",
                                         "probe_video_from_file",
                                         "sox_io_load_audio_file",
                                         "sox_io_save_audio_file",
                                         "sox_io_get_info",
                                         "sox_effects_apply_effects_file",
                                         "load_tensor",
                                         "c10d",
                                         "c10d_functional",
                                         "_c10d_functional"};

/* The namespaces of the C++ classes that only hold packed weights, or name a span for the profiler.
 * Others open files, sockets or libraries when they are made. */
static const char *const inert_classes[] = {"quantized", "rnn",    "sparse",
                                            "xnnpack",   "mkldnn", "profiler"};

/* A module may have an attribute or a method of its own by such a name, as YOLO has `save`. */
static void find_members(const gcost_code_file *file, gcost_arena *arena, gcost_map *members)
{
    enum { MEMBER_INDENT = 2 };
    for (size_t i = 0; i + 2 < file->tokens.count; i++) {
        const gcost_code_token *at = &file->tokens.at[i];
        const char *name = at[gcost_token_is(file, i + 1, "def") ? 2 : 1].name;
        if (!gcost_span_size(at->span) && at->indent == MEMBER_INDENT && IS_AMONG(name, builtins))
            (void)gcost_map_put(arena, members, name, members);
    }
}

/* Token `i` is a name after a dot. Returns what it stands for if that is refused, or else NULL. */
static const char *refused_name(const gcost_code_file *file, size_t i, const gcost_map *members,
                                gcost_arena *arena)
{
    const char *name = file->tokens.at[i].name, *owner = file->tokens.at[i - 2].name;
    const bool of_torch = gcost_token_is(file, i - 2, "torch"),
               is_operator = gcost_token_is(file, i - 4, "ops") && gcost_token_is(file, i - 3, ".");
    if (IS_AMONG(name, builtins) && (of_torch || is_operator || !gcost_map_get(members, name)))
        return gcost_arena_printf(arena, "%s::%s", *name == 'r' ? "prim" : "aten", name);
    if (is_operator && owner && (IS_AMONG(name, extensions) || IS_AMONG(owner, extensions)))
        return gcost_arena_printf(arena, "%s::%s", owner, name);
    if (gcost_token_is(file, i - 4, "torch") && gcost_token_is(file, i - 2, "classes") &&
        !IS_AMONG(name, inert_classes))
        return gcost_arena_printf(arena, "a C++ class of torch.classes.%s", name);
    return NULL;
}

static gcost_status check_code(gcost_archive *archive, gcost_error *err)
{
    gcost_arena *arena = &archive->scratch;
    gcost_code_files files = {0};
    gcost_map members = {0};
    GCOST_TRY(gcost_read_code(archive, &files, err));
    for (size_t i = 0; i < files.count; i++)
        find_members(&files.at[i], arena, &members);
    for (size_t f = 0; f < files.count; f++) {
        const gcost_code_file *file = &files.at[f];
        for (size_t i = 2; i < file->tokens.count; i++) {
            const char *what = file->tokens.at[i].name && gcost_token_is(file, i - 1, ".")
                                   ? refused_name(file, i, &members, arena)
                                   : NULL;
            if (what)
                return refuse(gcost_arena_printf(arena, "%s in %s", what, file->entry), err);
        }
    }
    return GCOST_OK;
}

/* A pickle can call only what the reader allows, but it can make an object of any C++ class. It
 * names one as "__torch__.torch.classes.NAMESPACE\nCLASS\n". */
static gcost_status check_pickle(gcost_archive *archive, const char *entry, gcost_error *err)
{
    static const char prefix[] = "c__torch__.torch.classes.";
    gcost_archive_span pickle;
    GCOST_TRY(gcost_archive_read(archive, entry, GCOST_MAX_SCRIPT_BYTES, &pickle, err));
    for (const char *at = pickle.at; at < pickle.end; at++) {
        if (*at != *prefix || strncmp(at, prefix, strlen(prefix)) != 0)
            continue;
        const char *start = at + strlen(prefix),
                   *name = gcost_arena_text(&archive->scratch, start, strcspn(start, ".\n"));
        if (!IS_AMONG(name, inert_classes))
            return refuse(gcost_arena_printf(&archive->scratch,
                                             "a C++ class of torch.classes.%.99s in %s", name,
                                             entry),
                          err);
    }
    return GCOST_OK;
}

static gcost_status check_script(gcost_archive *archive, gcost_error *err)
{
    GCOST_TRY(check_code(archive, err));
    GCOST_TRY(check_pickle(archive, "data.pkl", err));
    return check_pickle(archive, "constants.pkl", err);
}

/* ---- torch.export ---- */

/* Its back end reads nothing of the file but the graph and the tensors, and has its own list of
 * the operators that it will call. This finds the known ones before anything is started or sent. */
static gcost_status check_export(const gcost_model *model, gcost_error *err)
{
    for (size_t i = 0; i < model->operators.count; i++) {
        const gcost_operator *op = model->operators.at[i];
        if (IS_AMONG(op->name, builtins) || IS_AMONG(op->name, extensions) ||
            IS_AMONG(op->domain, extensions))
            return refuse(op->label, err);
    }
    return GCOST_OK;
}

gcost_status gcost_refuse_file_access(gcost_bytes_view file, const gcost_model *model,
                                      gcost_error *err)
{
    if (gcost_format_of(model)->unmeasurable) /* no back end runs its operators */
        return GCOST_OK;
    if (model->format == GCOST_ONNX)
        return check_onnx(file, model, err);
    if (model->format == GCOST_TORCH_EXPORT)
        return check_export(model, err);
    gcost_archive archive;
    const gcost_source source = {.fd = -1, .data = file.data, .size = (int64_t)file.size};
    GCOST_TRY(gcost_archive_open(&archive, &source, err));
    const gcost_status status = check_script(&archive, err);
    gcost_archive_close(&archive);
    return status;
}
