/* The TorchScript reader, on code written as PyTorch prints it. */
#include "tests/parser/torch/fixture.h"

#include <stdio.h>

/* Pickle opcodes. TEXT takes one character, so that its length can be written here. */
#define TEXT(c) "\x8c\1" c
#define TENSOR(type, key, offset, sizes, strides, grad)                                            \
    "ctorch._utils\n_rebuild_tensor_v2\n((" TEXT("s") "ctorch\n" type "Storage\n" TEXT(            \
        key) "tQK" offset "(" sizes "t(" strides "t" grad "ccollections\nOrderedDict\n)RtR"
#define WEIGHT(key) TENSOR("Float", key, "\0", "K\2K\3", "K\3K\1", "\x88")
#define OBJECT(name, attributes) "c__torch__\n" name "\n)\x81}(\x8c\10training\x89" attributes "ub"
#define LAYER(key) OBJECT("Layer", TEXT("w") WEIGHT(key))

static const char classes[] = "class Layer(Module):\n"
                              "  __parameters__ = [\"w\", ]\n"
                              "  def forward(self: __torch__.Layer,\n"
                              "    x: Tensor) -> Tensor:\n"
                              "    return torch.linear(x, self.w)\n"
                              "  def unused(self) -> Tensor:\n"
                              "    syntax from a later release !\n"
                              "class Pair(NamedTuple):\n"
                              "  low : Tensor\n"
                              "  high : Tensor\n"
                              "def scale(x: Tensor, by: float=2.) -> Tensor:\n"
                              "  return torch.mul(x, by)\n"
                              "def forever(x: Tensor) -> Tensor:\n"
                              "  return __torch__.forever(x)\n"
                              "class Net(Module):\n"
                              "  __parameters__ = []\n"
                              "  __buffers__ = [\"n\", ]\n";

/* Layers a and b share a storage, c has its own, and n is elements 1 and 3 of another. */
static const char tree[] =
    "\x80\2" OBJECT("Net", TEXT("a") LAYER("0") TEXT("b") LAYER("0") TEXT("c") LAYER("1") TEXT("n")
                               TENSOR("Char", "2", "\1", "K\2", "K\2", "\x89")) ".";

typedef struct {
    char code[4096];
    zip_entry entries[10];
} archive;

static void make(archive *out, const char *parameters, const char *body)
{
    snprintf(out->code, sizeof out->code, "%s  def forward(self: __torch__.Net, %s) -> Tensor:\n%s",
             classes, parameters, body);
    const zip_entry entries[10] = {{"m/data.pkl", BYTES(tree)}, {"m/constants.pkl", "\x80\2)."},
                                   {"m/version", "3\n"},        {"m/code/__torch__.py", out->code},
                                   {"m/data/0", "never read"},  {"m/data/1", "never read"},
                                   {"m/data/2", "\5\6\7\10"}};
    memcpy(out->entries, entries, sizeof entries);
}

static torch_reading forward_of(const char *parameters, const char *body)
{
    archive a;
    make(&a, parameters, body);
    return read_torch_entries(a.entries);
}

static torch_reading forward(const char *body)
{
    return forward_of("x: Tensor", body);
}

static torch_reading with_entry(size_t index, zip_entry entry)
{
    archive a;
    make(&a, "x: Tensor", "    return x\n");
    a.entries[index] = entry;
    return read_torch_entries(a.entries);
}

Test(torchscript, submodules_and_functions_are_inlined)
{
    assert_read(
        forward("    b = self.b\n"
                "    _0 = __torch__.scale\n"
                "    y = (getattr(self, \"c\")).forward((b).forward(x, ), )\n"
                "    return _0(y, )\n"),
        graph,
        "x; linear = aten::linear(x,a.w)@b:Layer; "
        "linear_1 = aten::linear(linear,c.w)@c:Layer; mul = aten::mul(linear_1,2f); -> mul");
}

Test(torchscript, modules_by_key_and_profiler_ranges)
{
    assert_read(forward("    r = ops.profiler._record_function_enter_new(\"r\", None)\n"
                        "    if torch.__is__(r, None):\n"
                        "      ops.prim.RaiseException(\"no record\")\n"
                        "    return (self[\"c\"]).forward(x, )\n"),
                graph, "x; linear = aten::linear(x,c.w)@c:Layer; -> linear");
}

Test(torchscript, tied_and_unread_tensors_are_stored_once)
{
    assert_read(forward("    return x\n"), stored,
                "a.w:parameter:2x3 c.w:parameter:2x3 n:buffer:2=6,8:strided ");
}

Test(torchscript, constants_and_keywords)
{
    assert_read(
        forward("    return ops.my.op(x, -9223372036854775808, 1e-05, -inf, \"a\\\"\\101\", "
                "annotate(List[int], []), dtype=None, device=torch.device(\"cpu\"))\n"),
        graph,
        "x; op = my::op(x,-9223372036854775808,1e-05f,-inff,'a\"A',[],dtype=None,"
        "device='cpu'); -> op");
}

Test(torchscript, sugar_becomes_operators)
{
    assert_read(
        forward("    a, b = torch.max(x, 1)\n"
                "    s = torch.size(x)\n"
                "    h, = s\n"
                "    return (int(a), annotate(number, b), s[h])\n"),
        graph,
        "x; max.0,max.1 *= aten::max(x,1); size = aten::size(x); "
        "ListUnpack *= prim::ListUnpack(size); Int = aten::Int(max.0); "
        "ScalarImplicit = aten::ScalarImplicit(max.1); "
        "__getitem__ = aten::__getitem__(size,ListUnpack); -> Int,ScalarImplicit,__getitem__");
}

Test(torchscript, containers_and_settings_make_no_nodes)
{
    assert_read(forward("    d = {\"k\": x}\n"
                        "    xs = annotate(List[Tensor], [])\n"
                        "    alias = xs\n"
                        "    for i in range(torch.add(torch.len(d), 1)):\n"
                        "      _0 = torch.append(alias, torch.add(d[\"k\"], i))\n"
                        "    if self.training:\n"
                        "      y = torch.dropout(x)\n"
                        "    else:\n"
                        "      y = (__torch__.Pair(xs[0], xs[-1])).high\n"
                        "    torch._set_item(d, \"m\", y)\n"
                        "    return (d, None)\n"),
                graph, "x; add = aten::add(x,0); add_1 = aten::add(x,1); -> x,add_1");
}

Test(torchscript, undecided_if_merges_variables_and_changed_lists)
{
    assert_read(forward_of("x: Tensor, c: bool",
                           "    xs = [x]\n"
                           "    if c:\n"
                           "      _0 = torch.append(xs, x)\n"
                           "      y, same, z = torch.relu(x), 1, uninitialized(Tensor)\n"
                           "    else:\n"
                           "      y, same, z = x, 1, torch.neg(x)\n"
                           "    return torch.f(xs, y, same, z)\n"),
                graph,
                "x,c; If.0,If.1,If.2 = prim::If(c){relu = aten::relu(x); -> [x,x],relu,_}"
                "{neg = aten::neg(x); -> [x],x,neg}; f = aten::f(If.0,If.1,1,If.2); -> f");
}

Test(torchscript, a_raising_branch_is_an_assertion)
{
    assert_read(forward_of("x: Tensor, c: bool",
                           "    if c:\n"
                           "      y = torch.relu(x)\n"
                           "    else:\n"
                           "      ops.prim.RaiseException(torch.format(\"no {}\", 3))\n"
                           "      y = uninitialized(Tensor)\n"
                           "    return y\n"),
                graph,
                "x,c; prim::If(c){-> }{prim::RaiseException('no 3'); -> }; relu = aten::relu(x); "
                "-> relu");
    assert_unread(forward("    ops.prim.RaiseException(\"train me\")\n    return x\n"),
                  "always raises an error: train me");
}

static const char counted_loop[] = "    xs = annotate(List[Tensor], [])\n"
                                   "    y = x\n"
                                   "    k = 1\n"
                                   "    for i in range(n):\n"
                                   "      _0 = torch.append(xs, i)\n"
                                   "      y, k = y, k\n"
                                   "    return (xs, y, k)\n";

Test(torchscript, a_loop_carries_only_what_it_changes)
{
    assert_read(forward_of("x: Tensor, n: int", counted_loop), graph,
                "x,n; Loop = prim::Loop(n,_,[]){i,condition,carried; "
                "append = aten::append(carried,i); -> 1,append}; -> Loop,x,1");
}

Test(torchscript, a_long_while_goes_on_as_a_loop)
{
    assert_read(
        forward("    k = 0\n"
                "    go = True\n"
                "    while go:\n"
                "      k = torch.add(k, 1)\n"
                "      go = torch.lt(k, 1000)\n"
                "    return k\n"),
        graph,
        "x; Loop.0,Loop.1 = prim::Loop(_,1,32,1){trip,condition,k,go; add_1 = aten::add(k,1); "
        "lt_1 = aten::lt(add_1,1000); -> lt_1,add_1,lt_1}; -> Loop.0");
}

Test(torchscript, untraced_inputs_follow_their_types_and_uses)
{
    const torch_reading reading = forward_of(
        "xs: List[Tensor], d: Dict[str, Tensor], p: __torch__.Pair, m: Optional[Tensor]=None",
        "    k = d[\"k\"]\n    a, b, = xs\n    return torch.f(k, b, p.high, m)\n");
    assert_read(reading, graph,
                "xs.0,xs.1,d.k,p.low,p.high; f = aten::f(d.k,xs.1,p.high,None); -> f");
    cr_assert(strstr(reading.notes, "'m' is left at its default"));
    assert_unread(forward_of("mode: str", "    return None\n"),
                  "input 'mode' is not made of tensors");
}

Test(torchscript, traced_inputs_give_shapes)
{
    assert_read(with_entry(7, (zip_entry){"m/traced_inputs.pkl",
                                          BYTES("}\x8c\7forward]" WEIGHT("0") "as.")}),
                graph, "x<2><3>; -> x");
}

Test(torchscript, a_pickled_enumerator_is_its_value)
{
    archive a;
    make(&a, "x: Tensor", "    return torch.f((CONSTANTS.c0).value)\n");
    a.entries[1].bytes = "c__torch__\nColor\nK\7R\x85.";
    assert_read(read_torch_entries(a.entries), graph, "x; f = aten::f(7); -> f");
}

Test(torchscript, unexpected_callables_and_opcodes)
{
    assert_unread(with_entry(0, (zip_entry){"m/data.pkl", "\x80\2cbuiltins\nprint\n)R."}),
                  "data.pkl: the pickle names the unexpected callable 'builtins.print'");
    assert_unread(with_entry(1, (zip_entry){"m/constants.pkl", "\x80\2ctorch\nFloatStorage\n)R."}),
                  "unexpected callable 'torch.FloatStorage'");
    assert_unread(with_entry(0, (zip_entry){"m/data.pkl", "\x80\4" TEXT("a") TEXT("b") "\x93."}),
                  "opcode 0x93");
}

Test(torchscript, damaged_parts)
{
    assert_unread(with_entry(0, (zip_entry){"m/data.pkl", tree, 90}), "it ends too soon");
    assert_unread(with_entry(0, (zip_entry){"m/data.pkl", "h\5."}), "recalls what it never stored");
    assert_unread(with_entry(0, (zip_entry){"m/data.pkl", "N."}), "does not hold a module");
    assert_unread(with_entry(2, (zip_entry){"m/version", "11"}), "version 11 is not supported");
    assert_unread(with_entry(3, (zip_entry){"m/code/other.py", "x"}),
                  "no code for '__torch__.Net'");
    assert_unread(with_entry(6, (zip_entry){"m/data/2", "\1"}), "past the end of entry 'data/2'");
    assert_unread(forward("    y = torch.relu(x) x\n"),
                  "code/__torch__.py:19: expected the end of the line, but found 'x'");
    assert_unread(forward("    return y\n"), "undefined name 'y'");
    assert_unread(forward("    return CONSTANTS.c3\n"), "missing constant 'c3'");
    assert_unread(forward("    return ops.prim.ConstantMKLDNNTensor()\n"),
                  "optimize_for_inference");
}

Test(torchscript, endless_nesting_is_refused)
{
    assert_unread(forward("    return __torch__.forever(x)\n"), "deeper than the limit of 512");
    assert_unread(with_entry(1, (zip_entry){"m/constants.pkl", "]q\1h\1a."}),
                  "deeper than the limit of 512");
}

Test(torchscript, random_damage_is_read_or_refused)
{
    archive a;
    make(&a, "x: Tensor, n: int", counted_loop);
    cr_assert_gt(read_torch_damaged(a.entries, 2000), 200);
}
