#include "parser/parse.h"

#include "parser/folder.h"
#include "parser/onnx/onnx.h"
#include "parser/torch/checkpoint.h"
#include "parser/torch/torch.h"
#include "parser/weights/names.h"
#include "parser/weights/readers.h"

#include <string.h>

enum { HEAD_BYTES = 32 };

/* ONNX has no signature, but its writers all start with the IR version, which is field 1. */
enum { ONNX_START = 0x08 };

/* Each format's reader, by a signature. A reader sets the model's format, so formats that share a
 * container share a row. ONNX has no signature, and is tried last. */
static const struct {
    size_t offset;
    const char *signature;
    gcost_status (*read)(const gcost_source *source, gcost_listing *listing, gcost_error *err);
} readers[] = {
    {0, "PK\3\4", gcost_parse_torch},
    {0, "PK\5\6", gcost_parse_torch}, /* an empty zip archive */
    {0, "GGUF", gcost_list_gguf},
    /* torch.save()'s magic number, in a pickle without a frame and with one. */
    {2, "\x8a\x0a\x6c\xfc\x9c\x46", gcost_list_legacy_checkpoint},
    {11, "\x8a\x0a\x6c\xfc\x9c\x46", gcost_list_legacy_checkpoint},
};

/* What people hand us by mistake, by its signature. */
static const struct {
    size_t offset;
    const char *signature, *message;
} strangers[] = {
    {0, GCOST_LFS_POINTER,
     "this is a Git LFS pointer, not the model. Fetch the model with `git lfs pull`"},
    {0, "/annex/objects/",
     "this is a git-annex pointer, not the model. Fetch the model with `git annex get`"},
    {0, "\x89HDF", "this is an HDF5 (Keras) file. Convert it to ONNX, for example with tf2onnx"},
    {4, "TFL3", "this is a TensorFlow Lite file. Convert it to ONNX, for example with tf2onnx"},
    {4, "ORTM", "this is ONNX Runtime's .ort format. Give the .onnx file that it was made from"},
    {0, "\x1f\x8b", "this file is compressed with gzip. Unpack it first"},
    {0, "<!", "this is a web page, not a model. The download may have failed"},
    {0, "<html", "this is a web page, not a model. The download may have failed"},
};

static bool has_signature(const unsigned char *head, size_t offset, const char *signature)
{
    return memcmp(head + offset, signature, strlen(signature)) == 0;
}

/* A header's length in 64 bits, then the header. The length may look like any signature. */
static bool is_safetensors(const unsigned char *head)
{
    return memcmp(head + 4, "\0\0\0\0{", 5) == 0;
}

gcost_status gcost_read_file(const gcost_source *source, const char *name, gcost_listing *listing,
                             bool *is_json, gcost_error *err)
{
    if (source->size == 0)
        return gcost_fail(err, GCOST_BAD_MODEL, "the file is empty");
    unsigned char head[HEAD_BYTES + 1] = {0};
    GCOST_TRY(gcost_source_read(
        source, 0, head, source->size < HEAD_BYTES ? (size_t)source->size : HEAD_BYTES, err));
    for (size_t i = 0; i < GCOST_COUNT_OF(strangers); i++)
        if (has_signature(head, strangers[i].offset, strangers[i].signature) &&
            !is_safetensors(head))
            return gcost_fail(err, GCOST_BAD_MODEL, "%s", strangers[i].message);
    const bool named_safetensors = gcost_ends_with(name, ".safetensors");
    *is_json =
        gcost_ends_with(name, ".json") || (!named_safetensors && !is_safetensors(head) &&
                                           head[strspn((const char *)head, " \t\r\n")] == '{');
    if (*is_json)
        return GCOST_OK;
    if (is_safetensors(head))
        return gcost_list_safetensors(source, listing, err);
    for (size_t i = 0; i < GCOST_COUNT_OF(readers); i++)
        if (has_signature(head, readers[i].offset, readers[i].signature))
            return readers[i].read(source, listing, err);
    if (named_safetensors)
        return gcost_list_safetensors(source, listing, err);
    /* A pickle's PROTO opcode. */
    if (head[0] == 0x80 && head[1] >= 2 && head[1] <= 5)
        return gcost_fail(
            err, GCOST_BAD_MODEL,
            "this is a pickle, but not a checkpoint that torch.save() wrote. " GCOST_HOW_TO_EXPORT);

    const gcost_status status = gcost_parse_onnx(source, listing->model, err);
    if (status == GCOST_BAD_MODEL && head[0] != ONNX_START && !listing->model->call_count)
        gcost_error_set(err, "not an ONNX, PyTorch, safetensors or GGUF file");
    return status;
}

typedef struct {
    gcost_folder folder;
    const gcost_source *source;
} lone_file;

static gcost_status open_lone_file(gcost_folder *folder, const char *file, gcost_source *source,
                                   gcost_error *err)
{
    (void)file, (void)err;
    *source = *((lone_file *)folder)->source;
    return GCOST_OK;
}

gcost_status gcost_parse(const gcost_source *source, const char *name, gcost_model **out,
                         gcost_error *err)
{
    lone_file lone = {{.open = open_lone_file}, source};
    return gcost_parse_folder(&lone.folder, "", name, out, err);
}
