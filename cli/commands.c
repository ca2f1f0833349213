#include "cli/command.h"

#include <string.h>

typedef gcost_status (*model_question)(gcost_model *, const gcost_options *, gcost_result **,
                                       gcost_error *);

static gcost_status ask_of_model(model_question question, const request *asked, gcost_result **out,
                                 gcost_error *err)
{
    gcost_model *model = NULL;
    gcost_status status = gcost_model_open(asked->paths[0], &model, err);
    if (status == GCOST_OK)
        status = question(model, asked->options, out, err);
    gcost_model_close(model);
    return status;
}

static gcost_status analyze(const request *asked, gcost_result **out, gcost_error *err)
{
    if (asked->path_count > 1)
        return gcost_analyze_files(asked->paths, asked->path_count, asked->options, out, err);
    return ask_of_model(gcost_analyze, asked, out, err);
}

static gcost_status predict(const request *asked, gcost_result **out, gcost_error *err)
{
    if (asked->path_count > 1)
        return gcost_predict_files(asked->paths, asked->path_count, asked->options, out, err);
    return ask_of_model(gcost_predict, asked, out, err);
}

static bool saves(const request *asked)
{
    return asked->out && strcmp(asked->out, "-") != 0;
}

/* A mistaken --out is refused before the timing, and not after. */
static gcost_status measure(const request *asked, gcost_result **out, gcost_error *err)
{
    const gcost_status status = saves(asked) ? gcost_may_replace(asked->out, err) : GCOST_OK;
    return status == GCOST_OK ? ask_of_model(gcost_measure, asked, out, err) : status;
}

static gcost_status calibrate(const request *asked, gcost_result **out, gcost_error *err)
{
    return gcost_calibrate_models(asked->paths, asked->path_count, saves(asked) ? asked->out : NULL,
                                  asked->options, out, err);
}

static gcost_status diff(const request *asked, gcost_result **out, gcost_error *err)
{
    gcost_model *old_model = NULL, *new_model = NULL;
    gcost_status status = gcost_model_open(asked->paths[0], &old_model, err);
    if (status == GCOST_OK)
        status = gcost_model_open(asked->paths[1], &new_model, err);
    if (status == GCOST_OK)
        status = gcost_diff(old_model, new_model, asked->options, out, err);
    gcost_model_close(old_model);
    gcost_model_close(new_model);
    return status;
}

static gcost_status check(const request *asked, gcost_result **out, gcost_error *err)
{
    return gcost_check(asked->paths, asked->path_count, asked->options, out, err);
}

static gcost_status devices(const request *asked, gcost_result **out, gcost_error *err)
{
    return gcost_devices(asked->options, out, err);
}

static gcost_status ops(const request *asked, gcost_result **out, gcost_error *err)
{
    return gcost_ops(asked->options, out, err);
}

#define PLAIN_FORMATS "table json csv markdown"

const command commands[] = {
    {"analyze", "MODEL...", "count MACs, parameters and memory", 1, SIZE_MAX, PLAIN_FORMATS " html",
     analyze,
     "MODEL is an ONNX, TorchScript, torch.export, GGUF or safetensors file, a PyTorch checkpoint, "
     "a Hugging Face folder or its config.json, hf:ORG/NAME, or - for standard input.",
     "graphcost analyze bert.onnx --dim sequence=128 --by module --depth 3\n"
     "graphcost analyze resnet.pt2 --format html --out resnet.html\n"},
    {"predict", "MODEL...", "predict latency, memory and price on hardware that you don't have", 1,
     SIZE_MAX, PLAIN_FORMATS " html trace", predict,
     "Without --on, compares common cloud instances. --batch and --dim take lists, to sweep them.",
     "graphcost predict resnet.onnx --on t4,l4 --runtime tensorrt --precision fp16 --batch 1,8,64\n"
     "graphcost predict resnet.onnx --rate 500/s --max-latency 30ms\n"
     "graphcost predict hf:Qwen/Qwen3-8B --prompt-tokens 2000 --new-tokens 500 --concurrency 32\n"
     "graphcost predict hf:Qwen/Qwen3-8B --train --lora 16 --dim sequence=2048 --on l40s\n"},
    {"measure", "MODEL", "time a model on real hardware, beside the prediction", 1, 1,
     PLAIN_FORMATS " html trace", measure,
     "This runs the model. A PyTorch file is a program, so measure only files that you trust.",
     "graphcost measure resnet.onnx --threads 1 --by op\n"},
    {"calibrate", "[MODEL...] --out FILE.yaml",
     "fit predictions to this machine, or to a table of timings", 0, SIZE_MAX, PLAIN_FORMATS,
     calibrate,
     "It times a suite of generated models, and each MODEL, and adds the fit to the device file "
     "that --out names. Give that file to `predict --on`.",
     "graphcost calibrate --runtime onnxruntime --threads 1 --out my-cpu.yaml\n"
     "graphcost calibrate bert.onnx resnet.onnx --dim sequence=128 --out my-cpu.yaml\n"},
    {"diff", "OLD NEW", "show what changed between two models", 2, 2, PLAIN_FORMATS " html", diff,
     "The two files may be of different formats.", "graphcost diff old.onnx new.onnx --on t4\n"},
    {"check", "[MODEL...]", "check models against a budget, and fail if one is over", 0, SIZE_MAX,
     PLAIN_FORMATS " junit html", check,
     "Without MODEL, reads graphcost.yaml. Exits 0 within budget, 1 over it, 2 if it cannot tell.",
     "graphcost check --init\n"
     "graphcost check --base origin/main\n"
     "graphcost check model.onnx --target mobile\n"
     "graphcost check model.onnx --max-parameters 25M --max-size 100MB\n"},
    {"devices", "", "list the devices and cloud instances", 0, 0, PLAIN_FORMATS " yaml", devices},
    {"ops", "", "list the operators that are known", 0, 0, PLAIN_FORMATS, ops},
    {"runs", "[ARGUMENTS]", "list, show and compare profiled runs",
     .details = "`graphcost runs --help` lists its arguments."},
    {0},
};
