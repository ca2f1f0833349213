/* The torch.export reader, on JSON written to PyTorch's schema, with ` for each double quote. */
#include "tests/parser/torch/fixture.h"

#include <stdio.h>

#define TENSOR(name) "{`as_tensor`: {`name`: `" name "`}}"
#define INT(n) "{`as_int`: " #n "}"
#define ARG(value) "{`name`: ``, `arg`: " value ", `kind`: 1}"
#define KEYWORD(name, value) "{`name`: `" name "`, `arg`: " value ", `kind`: 2}"
#define NODE_IN(module, target, inputs, outputs)                                                   \
    "{`target`: `" target "`, `inputs`: [" inputs "], `outputs`: [" outputs                        \
    "], `metadata`: {`stack_trace`: `]} \\` \\\\`, `nn_module_stack`: `L,,a.Net" module "`}}"
#define NODE(target, inputs, outputs) NODE_IN("", target, inputs, outputs)
#define SUBGRAPH(name, target)                                                                     \
    ARG("{`as_graph`: {`name`: `" name                                                             \
        "`, `graph`: {`inputs`: [" TENSOR("a") "], `outputs`: [" TENSOR("b") "], `nodes`: [" NODE( \
            target, ARG(TENSOR("a")), TENSOR("b")) "]}}}")
#define MATRIX                                                                                     \
    "{`dtype`: 7, `sizes`: [" INT(2) "," INT(3) "], `strides`: [" INT(3) "," INT(                  \
        1) "], `storage_offset`: " INT(0) ", `requires_grad`: true}"
#define PARAMETER(input, name)                                                                     \
    "{`parameter`: {`arg`: {`name`: `" input "`}, `parameter_name`: `" name "`}}"
#define PAYLOAD(name, entry) "`" name "`: {`path_name`: `" entry "`, `tensor_meta`: " MATRIX "}"

static const char *const skeleton =
    "{`schema_version`: {`major`: %d, `minor`: 2}, `graph_module`: {`graph`: {"
    "`inputs`: [" TENSOR("e") "," TENSOR("h") "," TENSOR("x") "," INT(
        4) "], "
           "`outputs`: [" TENSOR("x") "," TENSOR(
               "y") "], `nodes`: [%s], "
                    "`tensor_values`: {`x`: {`dtype`: 7, `sizes`: [{`as_expr`: {`expr_str`: `%s`, "
                    "`hint`: " INT(
                        7) "}}]}}}, "
                           "`signature`: {`input_specs`: [" PARAMETER(
                               "e",
                               "embed.weight") "," PARAMETER("h",
                                                             "head.weight") ", {`user_input`: {}}, "
                                                                            "{`constant_input`: "
                                                                            "{}}], "
                                                                            "`output_specs`: "
                                                                            "[{`user_input_"
                                                                            "mutation`: {}}, "
                                                                            "{`user_output`: "
                                                                            "{}}]}}}";

#define SYMBOL "Symbol('s0', positive=True, integer=True)"
#define RELU NODE("torch.ops.aten.relu.default", ARG(TENSOR("x")), TENSOR("y"))

typedef struct {
    int major;
    const char *nodes, *size, *head_entry, *weights;
    char model[6000], config[1000];
    zip_entry entries[6];
} program;

static void quote(char *text)
{
    while ((text = strchr(text, '`')))
        *text = '"';
}

static const zip_entry *entries_of(program *p)
{
    snprintf(p->model, sizeof p->model, skeleton, p->major ? p->major : 8,
             p->nodes ? p->nodes : RELU, p->size ? p->size : SYMBOL);
    snprintf(p->config, sizeof p->config,
             "{`config`: {" PAYLOAD("embed.weight", "w0") "," PAYLOAD("head.weight", "%s") "}}",
             p->head_entry ? p->head_entry : "w0");
    quote(p->model);
    quote(p->config);
    const zip_entry entries[6] = {{"m/archive_format", "pt2"},
                                  {"m/models/model.json", p->model},
                                  {"m/data/weights/model_weights_config.json", p->config},
                                  {"m/data/weights/w0", p->weights ? p->weights : "never read"},
                                  {"m/data/weights/w1", "never read"}};
    return memcpy(p->entries, entries, sizeof entries);
}

#define read_program(...) read_torch_entries(entries_of(&(program){__VA_ARGS__}))

Test(torch_export, arguments_take_c10s_numbers)
{
    /* float32, strided and channels_last are 6, 0 and 2 in c10. */
    assert_read(
        read_program(
                .nodes = NODE(
                    "torch.ops.aten.to.dtype_layout",
                    ARG(TENSOR("x")) "," ARG("{`as_float`: `-Infinity`}") "," ARG(
                        "{`as_optional_"
                        "tensors`: "
                        "[{`as_none`: "
                        "true}," TENSOR(
                            "x") "]}") "," KEYWORD("dtype",
                                                   "{`as_scalar_type`: 7}") "," KEYWORD("layout",
                                                                                        "{`as_"
                                                                                        "layout`: "
                                                                                        "7}") "," KEYWORD("devic"
                                                                                                          "e",
                                                                                                          "{`as_"
                                                                                                          "devic"
                                                                                                          "e`: "
                                                                                                          "{`"
                                                                                                          "type`"
                                                                                                          ": "
                                                                                                          "`cuda"
                                                                                                          "`, "
                                                                                                          "`inde"
                                                                                                          "x`: "
                                                                                                          "0}}") "," KEYWORD("memory_format",
                                                                                                                             "{`as_memory_format`: 2}"),
                    TENSOR("y"))),
        graph,
        "x<s0=7>; y = aten::to(x,-inff,[None,x],dtype=6,layout=0,device='cuda',memory_format=2); "
        "-> y");
}

Test(torch_export, python_functions_lists_and_modules)
{
    assert_read(
        read_program(
                .nodes = NODE(
                    "_operator.mul", ARG(INT(2)) "," ARG(INT(3)),
                    "{`as_sym_int`: {`as_name`: `n`}}") "," NODE_IN(";k,layers.slice(None, 2, "
                                                                    "None).1,a.b.Block",
                                                                    "torch.ops.aten.split.sizes",
                                                                    ARG(TENSOR("x")) "," ARG(
                                                                        "{`as_sym_ints`: "
                                                                        "[{`as_name`: `n`}," INT(
                                                                            1) "]}"),
                                                                    "{`as_tensors`: [{`name`: "
                                                                    "`y`}, {`name`: `z`}]}")),
        graph, "x<s0=7>; n = python::mul(2,3); y,z *= aten::split(x,[n,1])@layers.1:Block; -> y");
}

Test(torch_export, derived_sizes_become_infix)
{
    assert_read(read_program(.size = "Add(Mul(Integer(2), " SYMBOL "), Integer(1))"), graph,
                "x<2*s0 + 1=7>; y = aten::relu(x); -> y");
    assert_read(read_program(.size = "FloorDiv(Add(" SYMBOL ", Integer(-1)), Integer(2))"), graph,
                "x<(s0 - 1) // 2=7>; y = aten::relu(x); -> y");
    assert_read(read_program(.size = "Max(" SYMBOL ", Integer(2))"), graph,
                "x<-1>; y = aten::relu(x); -> y");
}

Test(torch_export, wrappers_are_inlined)
{
    assert_read(
        read_program(.nodes = NODE("torch.ops.higher_order.wrap_with_set_grad_enabled",
                                   ARG("{`as_bool`: false}") "," SUBGRAPH(
                                       "g", "torch.ops.aten.relu.default") "," ARG(TENSOR("x")),
                                   TENSOR("y"))),
        graph, "x<s0=7>; b = aten::relu(x); -> b");
}

#define TWO_GRAPHS                                                                                 \
    SUBGRAPH("f", "torch.ops.aten.any.default")                                                    \
    "," SUBGRAPH("g", "torch.ops.aten.neg.default") "," ARG("{`as_tensors`: [{`name`: `x`}]}")
#define WHILE_LOOP NODE("torch.ops.higher_order.while_loop", TWO_GRAPHS, TENSOR("y"))

Test(torch_export, cond_and_while_loop)
{
    assert_read(
        read_program(.nodes = NODE("torch.ops.higher_order.cond", ARG(TENSOR("x")) "," TWO_GRAPHS,
                                   TENSOR("y"))),
        graph,
        "x<s0=7>; y = prim::If(x){f.b = aten::any(x); -> f.b}{g.b = aten::neg(x); -> g.b}; -> y");
    assert_read(read_program(.nodes = WHILE_LOOP), graph,
                "x<s0=7>; f.b = aten::any(x); y = prim::Loop(_,f.b,x){trip,condition,x; g.b = "
                "aten::neg(x); "
                "f.b = aten::any(g.b); -> f.b,g.b}; -> y");
    assert_read(read_program(.nodes = NODE("torch.ops.higher_order.scan", TWO_GRAPHS, TENSOR("y"))),
                graph, "x<s0=7>; y = higher_order::scan(None,None,[x]); -> y");
}

#define EMBED_READS_HEAD                                                                           \
    NODE_IN(";k,embed,E", "torch.ops.aten.t.default", ARG(TENSOR("h")), TENSOR("y"))
#define BOTH "embed.weight:parameter:2x3 head.weight:parameter:2x3 "

Test(torch_export, a_shared_entry_is_a_tie)
{
    assert_read(read_program(.head_entry = "w0"), stored, "embed.weight:parameter:2x3 ");
    assert_read(read_program(.head_entry = "w1", .nodes = EMBED_READS_HEAD), stored, BOTH);
}

Test(torch_export, without_data_only_use_shows_a_tie)
{
    const torch_reading apart = read_program(.weights = "");
    assert_read(apart, stored, BOTH);
    cr_assert_eq(apart.absent_bytes, 2L * 2 * 3 * 4);

    const torch_reading tied = read_program(.weights = "", .nodes = EMBED_READS_HEAD);
    assert_read(tied, stored, "head.weight:parameter:2x3 ");
    cr_assert_eq(tied.absent_bytes, 2L * 3 * 4);
    cr_assert(strstr(tied.notes, "1 unread parameter is taken to be tied"));
}

Test(torch_export, layout_of_older_releases)
{
    program p = {.nodes =
                     NODE("torch.ops.aten.add.Tensor",
                          "{`name`: `self`, `arg`: " TENSOR("x") "}, {`name`: `other`, `arg`: " INT(
                              1) "}, {`name`: `alpha`, `arg`: " INT(2) "}",
                          TENSOR("y"))};
    entries_of(&p);
    assert_read(
        read_torch_entries((zip_entry[]){{"serialized_exported_program.json", p.model},
                                         {"data/weights/model_weights_config.json", p.config},
                                         {0}}),
        graph, "x<s0=7>; y = aten::add(x,1,alpha=2); -> y");
}

Test(torch_export, other_major_versions_are_refused_by_name)
{
    assert_unread(read_program(.major = 9), "schema version 9.2 is not supported");
    assert_unread(read_program(.major = 7), "with a newer PyTorch");
}

Test(torch_export, contradictions)
{
    assert_unread(read_program(.nodes = RELU "," NODE("f", ARG(TENSOR("z")), "")),
                  "node 1: nothing defines 'z'");
    assert_unread(read_program(.nodes = NODE("f", ARG("{`as_novelty`: {}}"), "")),
                  "unknown kind 'as_novelty'");
    assert_unread(read_program(.nodes = "{}"), "lacks its target");
    assert_unread(read_program(.nodes = "{"), "malformed");
}

Test(torch_export, random_damage_is_read_or_refused)
{
    cr_assert_gt(read_torch_damaged(entries_of(&(program){.nodes = WHILE_LOOP}), 2000), 200);
}
