/* Strips a file by its format. */
#include "parser/strip/parts.h"

static gcost_status strip_archive(gcost_stripper *s, gcost_bytes_view file,
                                  gcost_status (*strip)(gcost_archive_copy *copy))
{
    const gcost_source source = {.fd = -1, .data = file.data, .size = (int64_t)file.size};
    gcost_archive_copy copy = {s};
    GCOST_TRY(gcost_archive_open(&copy.from, &source, s->err));
    copy.to = gcost_zip_begin();
    const gcost_status status = strip(&copy);
    copy.to.failed |= status != GCOST_OK;
    const gcost_status written =
        gcost_zip_finish(&copy.to, &s->out->file, status == GCOST_OK ? s->err : NULL);
    s->arena.failed |= copy.from.scratch.failed;
    gcost_archive_close(&copy.from);
    return status == GCOST_OK ? written : status;
}

gcost_status gcost_strip_file(gcost_stripper *s, gcost_bytes_view file, const gcost_model *model)
{
    switch (model->format) {
    case GCOST_ONNX:
        return gcost_strip_onnx(s, file, model);
    case GCOST_TORCHSCRIPT:
        return strip_archive(s, file, gcost_strip_script);
    case GCOST_TORCH_EXPORT:
        return strip_archive(s, file, gcost_strip_export);
    default:
        return gcost_fail(s->err, GCOST_UNSUPPORTED, "--host cannot remove this format's weights");
    }
}
