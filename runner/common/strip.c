#include "runner/common/strip.h"

#include "runner/common/onnx_edit.h"
#include "runner/common/zip_writer.h"

#include <string.h>

enum { KEPT_ENTRY_BYTES = GCOST_MAX_STORED_FLOATS * sizeof(float) };

static bool drop_weight(void *context, const gcost_onnx_tensor_facts *tensor, gcost_buffer *out)
{
    (void)context;
    (void)out;
    const bool steers = gcost_values_wanted(tensor->dtype, &tensor->shape) ||
                        tensor->dtype == GCOST_INT64 || tensor->dtype == GCOST_BOOL;
    return !tensor->has_data || !steers;
}

static gcost_status strip_onnx(const gcost_model *model, gcost_buffer *out, gcost_error *err)
{
    gcost_bytes_view file;
    GCOST_TRY(gcost_map_file(model->path, &file, err));
    const gcost_status status = gcost_edit_onnx(file, model, drop_weight, NULL, out, err);
    gcost_unmap_file(file);
    return status;
}

static bool ends_with(const char *name, const char *suffix)
{
    return strlen(name) >= strlen(suffix) &&
           strcmp(name + strlen(name) - strlen(suffix), suffix) == 0;
}

/* Names what is kept, so that an entry of a kind that we have not met is never sent. */
static bool describes_graph(const char *name)
{
    return ends_with(name, ".py") || ends_with(name, ".pkl") || ends_with(name, ".json");
}

static gcost_status strip_archive(const gcost_model *model, gcost_buffer *out, gcost_error *err)
{
    zip_t *from = zip_open(model->path, ZIP_RDONLY, NULL);
    if (!from)
        return gcost_fail(err, GCOST_IO, "cannot read %s again", model->path);
    gcost_zip_writer writer = gcost_zip_begin();
    zip_stat_t entry;
    for (uint64_t i = 0; zip_stat_index(from, i, 0, &entry) == 0; i++) {
        if (ends_with(entry.name, ".debug_pkl") || ends_with(entry.name, "/"))
            continue;
        if (entry.size <= KEPT_ENTRY_BYTES || describes_graph(entry.name))
            gcost_zip_add_copy(&writer, entry.name, from, i);
        else
            gcost_zip_add_zeros(&writer, entry.name, entry.size);
    }
    const gcost_status status = gcost_zip_finish(&writer, out, err);
    zip_discard(from);
    return status;
}

gcost_status gcost_strip_weights(const gcost_model *model, gcost_buffer *out, gcost_error *err)
{
    return (model->format == GCOST_ONNX ? strip_onnx : strip_archive)(model, out, err);
}
