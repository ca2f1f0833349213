/* Gives a weight-free model synthetic weights. They go to a temporary file as external data, which
 * works at any size and for tensors in subgraphs, and which the runtime maps as it would real ones.
 */
#include "ir/synthetic.h"
#include "parser/onnx/edit.h"
#include "runner/frameworks/ort.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WEIGHTS_FILE "synthetic.weights"
enum { INLINE_BYTES = 1024, PAGE_BYTES = 4096, CHUNK_BYTES = 4 << 20, EXTERNAL = 1 };

typedef struct {
    FILE *file;
    size_t size;
    void *chunk;
    uint32_t chunks; /* so far, which seeds the next */
} weights_file;

static void write_entry(gcost_buffer *out, const char *key, const char *value)
{
    const size_t start = gcost_wire_begin(out, ONNX_TENSOR_EXTERNAL_DATA);
    gcost_wire_text(out, ONNX_ENTRY_KEY, key);
    gcost_wire_text(out, ONNX_ENTRY_VALUE, value);
    gcost_wire_end(out, start);
}

static void fill_chunk(weights_file *weights, const gcost_onnx_tensor_facts *tensor, size_t bytes)
{
    gcost_fill_weight(weights->chunk, bytes, tensor->dtype, &tensor->shape, ++weights->chunks);
}

static bool supply_data(void *context, const gcost_onnx_tensor_facts *tensor, gcost_buffer *out)
{
    weights_file *weights = context;
    if (tensor->has_data || !tensor->bytes)
        return false;
    if (tensor->bytes <= INLINE_BYTES) { /* shape inference cannot read external data */
        fill_chunk(weights, tensor, tensor->bytes);
        const size_t start = gcost_wire_begin(out, ONNX_TENSOR_RAW_DATA);
        gcost_buffer_add(out, weights->chunk, tensor->bytes);
        gcost_wire_end(out, start);
        return true;
    }
    char number[32];
    gcost_wire_integer(out, ONNX_TENSOR_DATA_LOCATION, EXTERNAL);
    write_entry(out, "location", WEIGHTS_FILE);
    snprintf(number, sizeof number, "%zu", weights->size);
    write_entry(out, "offset", number);
    snprintf(number, sizeof number, "%zu", tensor->bytes);
    write_entry(out, "length", number);

    size_t left = (tensor->bytes + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES;
    weights->size += left;
    while (left && !ferror(weights->file)) {
        const size_t bytes = left < CHUNK_BYTES ? left : CHUNK_BYTES;
        fill_chunk(weights, tensor, bytes);
        left -= fwrite(weights->chunk, 1, bytes, weights->file);
    }
    return true;
}

static gcost_status close_written(FILE *file, const char *folder, gcost_error *err)
{
    const bool failed = !file || ferror(file);
    if ((file && fclose(file) != 0) || failed)
        return gcost_fail(err, GCOST_IO,
                          "cannot write synthetic weights in %s: %s. TMPDIR names another place",
                          folder, strerror(errno));
    return GCOST_OK;
}

gcost_status ort_runnable_file(const gcost_job *job, const char *folder, const char **path,
                               gcost_error *err)
{
    const gcost_model *model = job->graph->model;
    *path = job->path;
    if (job->path && !model->lacks_data)
        return GCOST_OK;
    gcost_buffer copy = {0};
    weights_file weights = {fopen(gcost_arena_printf(job->arena, "%s/" WEIGHTS_FILE, folder), "wb"),
                            .chunk = calloc(1, CHUNK_BYTES)};
    gcost_status status = weights.chunk ? GCOST_OK : gcost_out_of_memory(err);
    if (status == GCOST_OK && weights.file)
        status = gcost_edit_onnx((gcost_bytes_view){job->bytes, job->size}, model,
                                 &(gcost_onnx_editor){&weights, .tensor = supply_data}, &copy, err);
    const gcost_status closed = close_written(weights.file, folder, err);
    status = status == GCOST_OK ? closed : status;
    if (status == GCOST_OK) {
        *path = gcost_arena_printf(job->arena, "%s/model.onnx", folder);
        FILE *file = fopen(*path, "wb");
        if (file)
            fwrite(copy.data, 1, copy.size, file);
        status = close_written(file, folder, err);
    }
    free(copy.data);
    free(weights.chunk);
    return status;
}
