#include "parser/parse.h"

#include "parser/onnx/onnx.h"
#include "parser/torch/torch.h"

#include <string.h>

enum { HEAD_BYTES = 32 };

/* Each format's reader, by a signature. A reader sets the model's format, so formats that share a
 * container share a row. ONNX has no signature, and is tried last. */
static const struct {
    size_t offset;
    const char *signature;
    gcost_status (*read)(const gcost_source *source, gcost_model *model, gcost_error *err);
} readers[] = {
    {0, "PK\3\4", gcost_parse_torch}, {0, "PK\5\6", gcost_parse_torch}, /* an empty zip archive */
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
    {0, "GGUF",
     "this is a GGUF file, which holds weights but no graph. Export the model it was made from to "
     "ONNX, or with torch.export"},
    {0, "\x89HDF", "this is an HDF5 (Keras) file. Convert it to ONNX, for example with tf2onnx"},
    {4, "TFL3", "this is a TensorFlow Lite file. Convert it to ONNX, for example with tf2onnx"},
    {4, "ORTM", "this is ONNX Runtime's .ort format. Give the .onnx file that it was made from"},
    {0, "\x1f\x8b", "this file is compressed with gzip. Unpack it first"},
    {0, "<!", "this is a web page, not a model. The download may have failed"},
    {0, "<html", "this is a web page, not a model. The download may have failed"},
    {0, "{", "this is JSON, not a model. Give an ONNX, TorchScript or torch.export file"},
};

static bool has_signature(const unsigned char *head, size_t offset, const char *signature)
{
    return memcmp(head + offset, signature, strlen(signature)) == 0;
}

static gcost_status parse_by_content(const gcost_source *source, gcost_model *model,
                                     gcost_error *err)
{
    if (source->size == 0)
        return gcost_fail(err, GCOST_BAD_MODEL, "the file is empty");
    unsigned char head[HEAD_BYTES] = {0};
    GCOST_TRY(gcost_source_read(
        source, 0, head, source->size < HEAD_BYTES ? (size_t)source->size : HEAD_BYTES, err));
    for (size_t i = 0; i < GCOST_COUNT_OF(readers); i++)
        if (has_signature(head, readers[i].offset, readers[i].signature))
            return readers[i].read(source, model, err);
    /* A header's length in 64 bits, then the header. */
    if (memcmp(head + 4, "\0\0\0\0{", 5) == 0)
        return gcost_refuse_torch_checkpoint("a safetensors file", err);
    /* A pickle's PROTO opcode. */
    if (head[0] == 0x80 && head[1] >= 2 && head[1] <= 5)
        return gcost_refuse_torch_checkpoint("a pickled checkpoint", err);
    for (size_t i = 0; i < GCOST_COUNT_OF(strangers); i++)
        if (has_signature(head, strangers[i].offset, strangers[i].signature))
            return gcost_fail(err, GCOST_BAD_MODEL, "%s", strangers[i].message);

    const gcost_status status = gcost_parse_onnx(source, model, err);
    /* ONNX has no signature, but its writers all start with the IR version, which is field 1. */
    if (status == GCOST_BAD_MODEL && head[0] != 0x08 && !model->call_count)
        gcost_error_set(err, "not an ONNX, TorchScript or torch.export file");
    return status;
}

gcost_status gcost_parse(const gcost_source *source, const char *name, gcost_model **out,
                         gcost_error *err)
{
    gcost_model *model = gcost_model_new(name);
    const gcost_status status =
        model ? parse_by_content(source, model, err) : gcost_out_of_memory(err);
    *out = status == GCOST_OK ? model : NULL;
    if (status != GCOST_OK) {
        gcost_error_prefix(err, "%s: ", name);
        gcost_model_close(model);
        return status;
    }
    gcost_model_finish(model);
    return GCOST_OK;
}
