/* Tells PyTorch's kinds of archive apart by their entries. */
#include "parser/torch/torch.h"

#include "parser/torch/checkpoint.h"
#include "parser/torch/export/export.h"
#include "parser/torch/script/script.h"
#include "parser/torch/storage.h"

static gcost_status read_archive(gcost_archive *archive, gcost_listing *listing, gcost_error *err)
{
    gcost_model *model = listing->model;
    if (gcost_archive_has(archive, "archive_format") ||
        gcost_archive_has(archive, GCOST_OLD_EXPORT_ENTRY))
        return gcost_read_export(archive, model, err);
    int64_t index = 0;
    if (gcost_archive_has(archive, "constants.pkl") ||
        gcost_archive_next(archive, "code/", ".py", &index))
        return gcost_read_script(archive, model, err);
    if (gcost_archive_has(archive, "data.pkl"))
        return gcost_list_checkpoint(archive, listing, err);
    if (gcost_archive_has(archive, ".data/extern_modules"))
        return gcost_fail(
            err, GCOST_BAD_MODEL,
            "this is a torch.package of Python source, which holds no graph. " GCOST_HOW_TO_EXPORT);
    return gcost_fail(
        err, GCOST_BAD_MODEL,
        "this zip archive is neither TorchScript nor torch.export nor a checkpoint; if a model is "
        "packed inside it, unpack it first");
}

gcost_status gcost_parse_torch(const gcost_source *source, gcost_listing *listing, gcost_error *err)
{
    gcost_model *model = listing->model;
    gcost_archive archive;
    GCOST_TRY(gcost_archive_open(&archive, source, err));
    model->file_bytes = source->size;
    gcost_status status = read_archive(&archive, listing, err);
    if (status == GCOST_OK)
        gcost_find_owners(&archive);
    /* Once an allocation has failed, any other complaint may be its echo. */
    if (archive.scratch.failed || model->arena.failed)
        status = gcost_out_of_memory(err);
    gcost_archive_close(&archive);
    return status;
}
