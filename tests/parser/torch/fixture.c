#include "tests/parser/torch/fixture.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <zip.h>

static size_t size_of(const zip_entry *entry)
{
    return entry->size ? entry->size : strlen(entry->bytes);
}

zip_bytes zip_of(const zip_entry *entries, bool deflate)
{
    zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_source_keep(memory);
    zip_t *zip = zip_open_from_source(memory, ZIP_TRUNCATE, NULL);
    for (const zip_entry *entry = entries; entry->name; entry++) {
        const zip_int64_t index = zip_file_add(
            zip, entry->name, zip_source_buffer(zip, entry->bytes, size_of(entry), 0), 0);
        zip_set_file_compression(zip, (zip_uint64_t)index, deflate ? ZIP_CM_DEFLATE : ZIP_CM_STORE,
                                 0);
    }
    zip_bytes out = {0};
    if (zip_close(zip) == 0 && zip_source_open(memory) == 0)
        out.size = (size_t)zip_source_read(memory, out.bytes, sizeof out.bytes);
    zip_source_free(memory);
    if (!out.size || out.size >= sizeof out.bytes)
        cr_assert_fail("the archive cannot be made");
    return out;
}

static void print_value(FILE *out, const gcost_value *value);

static void print_values(FILE *out, gcost_value *const *values, const char *const *keywords,
                         size_t count)
{
    for (size_t i = 0; i < count; i++) {
        fputs(i ? "," : "", out);
        if (keywords && keywords[i])
            fprintf(out, "%s=", keywords[i]);
        print_value(out, values[i]);
    }
}

static void print_scalar(FILE *out, gcost_scalar number)
{
    if (number.is_real)
        fprintf(out, "%gf", number.real);
    else
        fprintf(out, "%" PRId64, number.integer);
}

static void print_value(FILE *out, const gcost_value *value)
{
    if (value && value->is_list) {
        fputs("[", out);
        print_values(out, value->items, NULL, value->item_count);
        fputs("]", out);
    } else if (!value || !value->literal) {
        fputs(value ? value->name : "_", out);
    } else if (value->literal->kind == GCOST_NUMBER) {
        print_scalar(out, value->literal->values[0]);
    } else {
        fprintf(out, value->literal->text ? "'%s'" : "None", value->literal->text);
    }
}

static void print_block(FILE *out, const gcost_block *block)
{
    for (size_t i = 0; i < block->inputs.count; i++) {
        const gcost_declared *type = block->inputs.at[i]->declared;
        fprintf(out, "%s%s", i ? "," : "", block->inputs.at[i]->name);
        for (int k = 0; type && k < type->rank; k++)
            if (type->dim[k].name)
                fprintf(out, "<%s=%" PRId64 ">", type->dim[k].name, type->dim[k].example);
            else
                fprintf(out, "<%" PRId64 ">", type->dim[k].size);
    }
    fputs(block->inputs.count ? "; " : "", out);
    for (size_t i = 0; i < block->calls.count; i++) {
        const gcost_call *call = block->calls.at[i];
        print_values(out, call->out, NULL, call->out_count);
        fprintf(out, "%s%s(",
                call->unpacks     ? " *= "
                : call->out_count ? " = "
                                  : "",
                call->op->label);
        print_values(out, call->in, call->keywords, call->in_count);
        fputs(")", out);
        if (call->scope->parent)
            fprintf(out, "@%s:%s", call->scope->path, call->scope->class_name);
        for (size_t k = 0; k < call->attribute_count; k++) {
            fputs("{", out);
            print_block(out, call->attributes[k].block);
            fputs("}", out);
        }
        fputs("; ", out);
    }
    fputs("-> ", out);
    print_values(out, block->outputs.at, NULL, block->outputs.count);
}

static void print_stored(FILE *out, const gcost_stored *stored)
{
    static const char *const kinds[] = {"parameter", "buffer", "initializer", "literal"};
    fprintf(out, "%s:%s:%s", stored->name, stored->frozen ? "frozen" : kinds[stored->kind],
            gcost_shape_text(stored->shape).text);
    for (int64_t i = 0; stored->values && i < gcost_shape_elements(stored->shape).size; i++) {
        fputs(i ? "," : "=", out);
        print_scalar(out, stored->values[i]);
    }
    fputs(stored->strides ? ":strided " : " ", out);
}

static void print_model(const gcost_model *model, torch_reading *reading)
{
    FILE *out = fmemopen(reading->graph, sizeof reading->graph - 1, "w");
    print_block(out, &model->main);
    fclose(out);
    out = fmemopen(reading->stored, sizeof reading->stored - 1, "w");
    for (size_t i = 0; i < model->stored.count; i++)
        print_stored(out, model->stored.at[i]);
    fclose(out);
    out = fmemopen(reading->notes, sizeof reading->notes - 1, "w");
    for (size_t i = 0; i < model->notes.count; i++)
        fputs(model->notes.at[i], out);
    fclose(out);
}

torch_reading read_torch_bytes(const zip_bytes *zip)
{
    const gcost_source source = {.fd = -1, .data = zip->bytes, .size = (int64_t)zip->size};
    gcost_model *model = gcost_model_new("test");
    gcost_error err = {""};
    gcost_listing listing = {.model = model};
    torch_reading reading = {.status = gcost_parse_torch(&source, &listing, &err)};
    gcost_drop_tensor_index(&listing);
    gcost_arena_free(&listing.arena);
    if (reading.status == GCOST_OK)
        print_model(model, &reading);
    else
        snprintf(reading.error, sizeof reading.error, "%s", err.message);
    reading.absent_bytes = model->file_bytes - source.size;
    gcost_model_close(model);
    return reading;
}

torch_reading read_torch_entries(const zip_entry *entries)
{
    const zip_bytes zip = zip_of(entries, true);
    return read_torch_bytes(&zip);
}

int read_torch_damaged(const zip_entry *entries, int rounds)
{
    zip_entry changed[16] = {0};
    size_t count = 0;
    for (; entries[count].name; count++)
        changed[count] = entries[count];
    unsigned seed = 1;
    int refused = 0;
    for (int round = 0; round < rounds && count; round++) {
        const size_t victim = (size_t)rand_r(&seed) % count, size = size_of(&entries[victim]);
        char bytes[sizeof(zip_bytes)];
        memcpy(bytes, entries[victim].bytes, size);
        /* A byte from elsewhere in the entry is likelier than any other to get far. */
        for (int i = 0; size && i <= round % 3; i++)
            bytes[(size_t)rand_r(&seed) % size] = bytes[(size_t)rand_r(&seed) % size];
        changed[victim] = size ? (zip_entry){entries[victim].name, bytes, size} : entries[victim];
        const zip_bytes zip = zip_of(changed, false);
        const torch_reading reading = read_torch_bytes(&zip);
        changed[victim] = entries[victim];
        if (reading.status != GCOST_OK && !*reading.error)
            cr_assert_fail("round %d was refused without a message", round);
        refused += reading.status != GCOST_OK;
    }
    return refused;
}
