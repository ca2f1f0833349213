/* Tells PyTorch's kinds of archive apart by their entries. */
#include "parser/torch/torch.h"

#include "parser/torch/export/export.h"

gcost_status gcost_refuse_torch_checkpoint(const char *what, gcost_error *err)
{
    return gcost_fail(
        err, GCOST_BAD_MODEL,
        "this is %s, which holds no graph. Build the model in Python, then save one:\n"
        "    program = torch.export.export(model.eval(), (example_input,))\n"
        "    torch.export.save(program, \"model.pt2\")\n"
        "or, with TorchScript:\n"
        "    torch.jit.trace(model.eval(), example_input).save(\"model.pt\")",
        what);
}

static gcost_status read_archive(gcost_archive *archive, gcost_model *model, gcost_error *err)
{
    if (gcost_archive_has(archive, "archive_format") ||
        gcost_archive_has(archive, GCOST_OLD_EXPORT_ENTRY))
        return gcost_read_export(archive, model, err);
    if (gcost_archive_has(archive, "constants.pkl"))
        return gcost_fail(err, GCOST_UNSUPPORTED, "TorchScript files are not read yet");
    if (gcost_archive_has(archive, "data.pkl"))
        return gcost_refuse_torch_checkpoint("a state dict or a pickled module", err);
    if (gcost_archive_has(archive, ".data/extern_modules"))
        return gcost_refuse_torch_checkpoint("a torch.package of Python source", err);
    return gcost_fail(err, GCOST_BAD_MODEL,
                      "this zip archive is neither TorchScript nor torch.export; if a model is "
                      "packed inside it, unpack it first");
}

gcost_status gcost_parse_torch(const gcost_source *source, gcost_model *model, gcost_error *err)
{
    gcost_archive archive;
    GCOST_TRY(gcost_archive_open(&archive, source, err));
    model->file_bytes = source->size;
    gcost_status status = read_archive(&archive, model, err);
    /* Once an allocation has failed, any other complaint may be its echo. */
    if (archive.scratch.failed || model->arena.failed)
        status = gcost_out_of_memory(err);
    gcost_archive_close(&archive);
    return status;
}
