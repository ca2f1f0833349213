/* Tells PyTorch's kinds of archive apart by their entries. */
#include "parser/torch/torch.h"

#include "parser/torch/export/export.h"
#include "parser/torch/script/script.h"
#include "parser/torch/storage.h"

#include <string.h>

gcost_status gcost_refuse_torch_checkpoint(const char *what, gcost_error *err)
{
    return gcost_fail(
        err, GCOST_BAD_MODEL,
        "this is %s, which holds no graph. Build the model in Python, then save one:\n"
        "    program = torch.export.export(model.eval(), (example_input,))\n"
        "    torch.export.save(program, \"model.pt2\")",
        what);
}

/* What torch.save() wrote. After two bytes of protocol, the pickle of an object opens with the
 * GLOBAL opcode and its class; that of a state dict with a dictionary. */
static gcost_status refuse_checkpoint(gcost_archive *archive, gcost_error *err)
{
    char start[16] = "";
    const bool is_object =
        gcost_archive_read_start(archive, "data.pkl", start, sizeof start - 1, NULL) == GCOST_OK &&
        start[2] == 'c' && strncmp(start + 3, "collections\n", strlen("collections\n")) != 0 &&
        strncmp(start + 3, "torch._utils", strlen("torch._utils")) != 0;
    return gcost_refuse_torch_checkpoint(is_object ? "a pickled module, written by torch.save()"
                                                   : "a state dict or checkpoint of weights",
                                         err);
}

static gcost_status read_archive(gcost_archive *archive, gcost_model *model, gcost_error *err)
{
    if (gcost_archive_has(archive, "archive_format") ||
        gcost_archive_has(archive, GCOST_OLD_EXPORT_ENTRY))
        return gcost_read_export(archive, model, err);
    int64_t index = 0;
    if (gcost_archive_has(archive, "constants.pkl") ||
        gcost_archive_next(archive, "code/", ".py", &index))
        return gcost_read_script(archive, model, err);
    if (gcost_archive_has(archive, "data.pkl"))
        return refuse_checkpoint(archive, err);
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
    if (status == GCOST_OK)
        gcost_find_owners(&archive);
    /* Once an allocation has failed, any other complaint may be its echo. */
    if (archive.scratch.failed || model->arena.failed)
        status = gcost_out_of_memory(err);
    gcost_archive_close(&archive);
    return status;
}
