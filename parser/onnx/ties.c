/* An exporter that folds a Transpose stores a tied weight twice, as with GPT-2's embedding and its
 * head. Nothing marks the copy, so matrices are compared at a sample of their elements. */
#include "base/siphash.h"
#include "parser/onnx/reader.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    SAMPLES = 256,
    LEAST_DISTINCT = 8, /* fewer different values than this could agree by chance: a mask, a fill */
    SMALL_BYTES = 16384, /* a matrix that is quicker to read whole than to sample */
    MOST_TRIED = 4       /* of the matrices with one matrix's sides and corners */
};

typedef struct {
    gcost_stored *stored;
    const char *path; /* NULL if its data is in the model's own file */
    int64_t offset;
    uint32_t key; /* a hash of its type, sides and corners, which its transpose shares */
    bool flat;    /* its samples were found too alike to tell anything */
} matrix;

typedef struct {
    int64_t row, column;
} place;

/* Reads the bits of the elements at `places`. */
static bool read_elements(const gcost_onnx_reader *reader, const matrix *m, const place *places,
                          size_t count, uint64_t *bits)
{
    const int64_t width = gcost_dtype_bits(m->stored->dtype) / 8;
    gcost_source source = *reader->source;
    if (m->path)
        source = (gcost_source){.fd = open(m->path, O_RDONLY | O_CLOEXEC),
                                .size = m->offset + m->stored->bytes};
    bool read = !m->path || source.fd >= 0;
    for (size_t i = 0; read && i < count; i++) {
        const int64_t element = places[i].row * m->stored->shape->dim[1].size + places[i].column;
        bits[i] = 0;
        read = gcost_source_read(&source, m->offset + element * width, &bits[i], (size_t)width,
                                 NULL) == GCOST_OK;
    }
    if (m->path && source.fd >= 0)
        close(source.fd);
    return read;
}

static size_t count_distinct(const uint64_t *bits)
{
    size_t distinct = 0;
    for (size_t i = 0; i < SAMPLES && distinct < LEAST_DISTINCT; i++) {
        size_t first = 0;
        while (bits[first] != bits[i])
            first++;
        distinct += first == i;
    }
    return distinct;
}

/* Equal square matrices that are symmetric are left alone: they may be layers that start alike. */
static bool is_transpose(const gcost_onnx_reader *reader, matrix *a, const matrix *b)
{
    const int64_t rows = a->stored->shape->dim[0].size, columns = a->stored->shape->dim[1].size;
    if (a->flat || a->stored->dtype != b->stored->dtype ||
        b->stored->shape->dim[0].size != columns || b->stored->shape->dim[1].size != rows)
        return false;
    place places[SAMPLES], swapped[SAMPLES];
    uint64_t state = 1, first[SAMPLES], second[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U; /* Knuth's MMIX generator */
        const int64_t element = (int64_t)((state >> 16) % (uint64_t)(rows * columns));
        places[i] = (place){element / columns, element % columns};
        swapped[i] = (place){places[i].column, places[i].row};
    }
    a->flat =
        !read_elements(reader, a, places, SAMPLES, first) || count_distinct(first) < LEAST_DISTINCT;
    if (a->flat || !read_elements(reader, b, swapped, SAMPLES, second) ||
        memcmp(first, second, sizeof first) != 0)
        return false;
    return rows != columns || (read_elements(reader, a, swapped, SAMPLES, second) &&
                               memcmp(first, second, sizeof first) != 0);
}

/* Whether a small matrix in the model's own file is one value throughout, as zeroed weights are. */
static bool is_small_fill(const gcost_onnx_reader *reader, const matrix *m)
{
    char whole[SMALL_BYTES];
    const size_t width = (size_t)gcost_dtype_bits(m->stored->dtype) / 8,
                 bytes = (size_t)m->stored->bytes;
    return !m->path && bytes <= sizeof whole &&
           gcost_source_read(reader->source, m->offset, whole, bytes, NULL) == GCOST_OK &&
           memcmp(whole, whole + width, bytes - width) == 0;
}

/* Finds a matrix's data and its key. False if the data is not there. */
static bool locate(gcost_onnx_reader *reader, const onnx_tensor *proto, matrix *m)
{
    const gcost_stored *stored = m->stored;
    const int64_t rows = stored->shape->dim[0].size, columns = stored->shape->dim[1].size;
    m->offset = proto->data_offset;
    if (proto->n_external_data)
        m->path = gcost_onnx_external_place(reader, proto, stored->bytes, &m->offset);
    uint64_t common[] = {0, 0, stored->dtype, (uint64_t)(rows < columns ? rows : columns),
                         (uint64_t)(rows * columns)};
    if (!(proto->n_external_data ? m->path != NULL
                                 : m->offset && proto->data_bytes == stored->bytes) ||
        !read_elements(reader, m, (place[]){{0, 0}, {rows - 1, columns - 1}}, 2, common))
        return false;
    m->key = (uint32_t)gcost_siphash13((uint64_t[]){0, 0}, common, sizeof common);
    m->flat = common[0] == common[1] && is_small_fill(reader, m);
    return true;
}

static int by_key(const void *left, const void *right)
{
    const matrix *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return a->stored->id < b->stored->id ? -1 : 1;
}

/* Compares each matrix with the latest before it that have its key, and are no copies. */
static void mark_copies(const gcost_onnx_reader *reader, matrix *all, size_t count)
{
    qsort(all, count, sizeof *all, by_key);
    for (size_t i = 0, kept = 0; i < count; i++) {
        const matrix m = all[i];
        for (size_t back = 1; back <= MOST_TRIED && back <= kept && !m.stored->original; back++) {
            matrix *other = &all[kept - back];
            if (other->key == m.key && is_transpose(reader, other, &m))
                m.stored->original = other->stored;
        }
        if (!m.stored->original)
            all[kept++] = m;
    }
}

static bool is_weight_matrix(const gcost_stored *stored)
{
    const int bits = gcost_dtype_bits(stored->dtype);
    return stored->kind == GCOST_STORED_INITIALIZER && stored->shape->rank == 2 && bits >= 8 &&
           bits <= 64 && stored->shape->dim[0].size > 1 && stored->shape->dim[1].size > 1;
}

typedef struct {
    char text[64];
} sides;

static sides sides_of(const gcost_stored *stored, bool transposed)
{
    sides of;
    snprintf(of.text, sizeof of.text, "%d %" PRId64 " %" PRId64, stored->dtype,
             stored->shape->dim[transposed].size, stored->shape->dim[!transposed].size);
    return of;
}

/* The matrices that `op` takes as that input, if their names start so, by their type and sides. */
static gcost_map operands_of(gcost_onnx_reader *reader, const char *op, size_t input,
                             const char *prefix)
{
    gcost_map found = {0};
    for (size_t i = 0; i < reader->model->main.calls.count; i++) {
        const gcost_call *call = reader->model->main.calls.at[i];
        const gcost_value *in = input < call->in_count ? call->in[input] : NULL;
        if (in && in->stored && is_weight_matrix(in->stored) && strcmp(call->op->name, op) == 0 &&
            strncmp(in->stored->name, prefix, strlen(prefix)) == 0)
            (void)gcost_map_put(
                &reader->scratch, &found,
                gcost_arena_string(&reader->scratch, sides_of(in->stored, false).text),
                (void *)in->stored);
    }
    return found;
}

/* The table, if `stored` is a table of rows or a head that has its transposed shape. */
static const gcost_stored *table_of_pair(const gcost_map *tables, const gcost_map *heads,
                                         const gcost_stored *stored)
{
    if (!tables->entries)
        return NULL;
    const sides own = sides_of(stored, false), turned = sides_of(stored, true);
    if (stored->shape->dim[0].size > stored->shape->dim[1].size)
        return gcost_map_get(tables, own.text) == stored && gcost_map_get(heads, turned.text)
                   ? stored
                   : NULL;
    return stored->shape->dim[0].size < stored->shape->dim[1].size &&
                   gcost_map_get(heads, own.text) == stored
               ? gcost_map_get(tables, turned.text)
               : NULL;
}

void gcost_onnx_find_ties(gcost_onnx_reader *reader, const gcost_map *names)
{
    const onnx_graph *graph = reader->proto->graph;
    gcost_model *model = reader->model;
    matrix *all = gcost_new_array(&reader->scratch, matrix, graph->n_initializer);
    size_t count = 0;
    bool *visited = gcost_new_array(&reader->scratch, bool, model->stored.count);
    if (!all || !visited)
        return;
    /* PyTorch's legacy exporter, which folds a head's Transpose, names the result "onnx::MatMul_N".
     */
    const gcost_map tables = operands_of(reader, "Gather", 0, ""),
                    heads = operands_of(reader, "MatMul", 1, "onnx::");
    for (size_t i = 0; i < graph->n_initializer; i++) {
        const char *name = gcost_or_empty(graph->initializer[i]->name);
        const gcost_value *value = gcost_map_get(names, name);
        if (!value || !value->stored || !is_weight_matrix(value->stored) ||
            visited[value->stored->id])
            continue;
        visited[value->stored->id] = true;
        matrix *m = &all[count];
        *m = (matrix){model->stored.at[value->stored->id]};
        /* External data may have to be fetched, so it is read only for a head and its table. */
        if (graph->initializer[i]->n_external_data && !table_of_pair(&tables, &heads, m->stored))
            continue;
        const bool present = locate(reader, graph->initializer[i], m);
        const gcost_stored *table = present ? NULL : table_of_pair(&tables, &heads, m->stored);
        if (table && table != m->stored) {
            m->stored->may_be_copy = true;
            gcost_strings_add(
                &model->arena, &model->notes,
                "'%s' may be a tied copy of '%s'. Their data is not there to tell, so "
                "parameters count both, as an upper bound.",
                m->stored->name, table->name);
        }
        count += present && !m->flat;
    }
    mark_copies(reader, all, count);
}
