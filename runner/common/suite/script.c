/* Writes a net as a TorchScript archive: one module's source, and pickles that describe its
 * parameters and its example inputs. */
#include "runner/common/suite/net.h"
#include "runner/common/zip_writer.h"

#include <stdlib.h>
#include <string.h>

/* Opcodes, as Python's pickletools names them. */
#define PROTOCOL_2 "\x80\x02"
#define MARK "("
#define TUPLE "t"
#define EMPTY_TUPLE ")"
#define EMPTY_DICT "}"
#define EMPTY_LIST "]"
#define APPENDS "e"
#define SETITEMS "u"
#define NEWOBJ "\x81"
#define NEWTRUE "\x88"
#define NEWFALSE "\x89"
#define BINPERSID "Q"
#define REDUCE "R"
#define BUILD "b"
#define STOP "."
#define GLOBAL(module, name) "c" module "\n" name "\n"

const char *net_script_line(net *n, const char *expression)
{
    const char *name = net_text(n, "t%d", n->names++);
    gcost_buffer_print(&n->body, "    %s = %s\n", name, expression);
    return name;
}

static void put(gcost_buffer *out, const char *opcodes)
{
    gcost_buffer_add(out, opcodes, strlen(opcodes));
}

static void put_number(gcost_buffer *out, char opcode, int64_t value)
{
    const unsigned char bytes[] = {opcode, value, value >> 8, value >> 16, value >> 24};
    gcost_buffer_add(out, bytes, sizeof bytes);
}

static void put_integer(gcost_buffer *out, int64_t value)
{
    put_number(out, 'J', value);
}

static void put_text(gcost_buffer *out, const char *text)
{
    put_number(out, 'X', (int64_t)strlen(text));
    put(out, text);
}

/* _rebuild_tensor_v2(storage, offset, sizes, strides, requires_grad, hooks) */
static void put_tensor(gcost_buffer *out, net_value tensor, bool is_long, bool is_parameter)
{
    put(out, GLOBAL("torch._utils", "_rebuild_tensor_v2") MARK MARK);
    put_text(out, "storage");
    put(out, is_long ? GLOBAL("torch", "LongStorage") : GLOBAL("torch", "FloatStorage"));
    put_text(out, tensor.name);
    put_text(out, "cpu");
    int64_t stride = net_elements(tensor.shape);
    put_integer(out, stride);
    put(out, TUPLE BINPERSID);
    put_integer(out, 0);
    put(out, MARK);
    for (const int *dim = tensor.shape.at; *dim; dim++)
        put_integer(out, *dim);
    put(out, TUPLE MARK);
    for (const int *dim = tensor.shape.at; *dim; dim++)
        put_integer(out, stride /= *dim);
    put(out, is_parameter ? TUPLE NEWTRUE : TUPLE NEWFALSE);
    put(out, GLOBAL("collections", "OrderedDict") EMPTY_TUPLE REDUCE TUPLE REDUCE);
}

static void write_state(const net *n, gcost_buffer *out)
{
    put(out, PROTOCOL_2 GLOBAL("__torch__", "Net") EMPTY_TUPLE NEWOBJ EMPTY_DICT MARK);
    for (size_t i = 0; i < n->weights.count; i++) {
        put_text(out, n->weights.at[i].name);
        put_tensor(out, n->weights.at[i], false, true);
    }
    put_text(out, "training");
    put(out, NEWFALSE SETITEMS BUILD STOP);
}

static void write_examples(const net *n, gcost_buffer *out)
{
    put(out, PROTOCOL_2 EMPTY_DICT MARK);
    put_text(out, "forward");
    put(out, EMPTY_LIST MARK);
    for (size_t i = 0; i < n->inputs.count; i++)
        put_tensor(out, n->inputs.at[i], i == 0 && n->takes_tokens, false);
    put(out, APPENDS SETITEMS STOP);
}

static void write_source(const net *n, net_value output, gcost_buffer *out)
{
    put(out, "class Net(Module):\n  __parameters__ = [");
    for (size_t i = 0; i < n->weights.count; i++)
        gcost_buffer_print(out, "\"%s\", ", n->weights.at[i].name);
    put(out, "]\n  __buffers__ = []\n");
    for (size_t i = 0; i < n->weights.count; i++)
        gcost_buffer_print(out, "  %s : Tensor\n", n->weights.at[i].name);
    put(out, "  training : bool\n  def forward(self: __torch__.Net");
    for (size_t i = 0; i < n->inputs.count; i++)
        gcost_buffer_print(out, ", %s: Tensor", n->inputs.at[i].name);
    put(out, ") -> Tensor:\n");
    gcost_buffer_add(out, n->body.data, n->body.size);
    gcost_buffer_print(out, "    return %s\n", output.name);
}

gcost_status net_script_finish(net *n, net_value output, gcost_buffer *file, gcost_error *err)
{
    static const char version[] = "10\n", no_constants[] = PROTOCOL_2 EMPTY_TUPLE STOP;
    gcost_buffer state = {0}, examples = {0}, source = {0};
    write_state(n, &state);
    write_examples(n, &examples);
    write_source(n, output, &source);
    gcost_zip_writer zip = gcost_zip_begin();
    zip.failed |= state.failed || examples.failed || source.failed;
    gcost_zip_add(&zip, "net/version", version, strlen(version));
    gcost_zip_add(&zip, "net/constants.pkl", no_constants, strlen(no_constants));
    gcost_zip_add(&zip, "net/data.pkl", state.data, state.size);
    gcost_zip_add(&zip, "net/traced_inputs.pkl", examples.data, examples.size);
    gcost_zip_add(&zip, "net/code/__torch__.py", source.data, source.size);
    for (size_t i = 0; i < n->weights.count; i++)
        gcost_zip_add_zeros(&zip, net_text(n, "net/data/%s", n->weights.at[i].name),
                            (uint64_t)net_elements(n->weights.at[i].shape) * sizeof(float));
    const gcost_status status = gcost_zip_finish(&zip, file, err);
    free(state.data);
    free(examples.data);
    free(source.data);
    return status;
}
