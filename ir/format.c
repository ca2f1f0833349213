#include "ir/format.h"

const gcost_format_info gcost_formats[] = {
    [GCOST_ONNX] = {.name = "onnx",
                    .endings = {".onnx"},
                    .default_runtime = "onnxruntime",
                    .domain_separator = ".",
                    .input_sizes = GCOST_SIZES_NAMED,
                    .spells_out = true,
                    .fills_weights = true},
    [GCOST_TORCHSCRIPT] = {.name = "torchscript",
                           .endings = {".pt", ".pth", ".ptl", ".torchscript"},
                           .default_runtime = "torch-eager",
                           .domain_separator = "::",
                           .input_sizes = GCOST_SIZES_TRACED,
                           .interpreted = true,
                           .has_strides = true,
                           .python_values = true,
                           .keeps_sparsity = true},
    [GCOST_TORCH_EXPORT] = {.name = "torch-export",
                            .endings = {".pt2"},
                            .default_runtime = "torch-eager",
                            .unmeasurable =
                                "only Python can run a torch.export file on a CPU. Export the "
                                "model to ONNX, and measure that:\n"
                                "    torch.onnx.export(model.eval(), (example_input,), "
                                "\"model.onnx\")",
                            .domain_separator = "::",
                            .input_sizes = GCOST_SIZES_SYMBOLS,
                            .has_strides = true,
                            .python_values = true,
                            .lists_parameters = true,
                            .keeps_sparsity = true,
                            .declares_layouts = true},
};
