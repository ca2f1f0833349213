/* Strips a file by its format. */
#include "parser/strip/parts.h"

static gcost_status strip_archive(gcost_stripper *s, gcost_bytes_view file, gcost_format format)
{
    const gcost_source source = {.fd = -1, .data = file.data, .size = (int64_t)file.size};
    gcost_archive_copy copy = {s};
    GCOST_TRY(gcost_archive_open(&copy.from, &source, s->err));
    copy.to = gcost_zip_begin();
    const gcost_status status =
        format == GCOST_TORCHSCRIPT ? gcost_strip_script(&copy) : gcost_strip_export(&copy);
    copy.to.failed |= status != GCOST_OK;
    const gcost_status written =
        gcost_zip_finish(&copy.to, &s->out->file, status == GCOST_OK ? s->err : NULL);
    s->arena.failed |= copy.from.scratch.failed;
    gcost_archive_close(&copy.from);
    return status == GCOST_OK ? written : status;
}

gcost_status gcost_strip_file(gcost_stripper *s, gcost_bytes_view file, const gcost_model *model)
{
    return model->format == GCOST_ONNX ? gcost_strip_onnx(s, file, model)
                                       : strip_archive(s, file, model->format);
}
