#include "cli/manual/manual.h"

/* In roff a hyphen is not a minus, and a line may not start with a point or an apostrophe. */
static void put_text(const char *text, FILE *out)
{
    for (const char *at = text; *at; at++) {
        if (at == text || at[-1] == '\n')
            fputs("\\&", out);
        if (*at == '-' || *at == '\\')
            fputc('\\', out);
        fputc(*at, out);
    }
}

static void put_option(const gcost_option_info *info, FILE *out)
{
    fputs(".TP\n\\fB\\-\\-", out);
    put_text(info->name, out);
    fprintf(out, "\\fR \\fI%s\\fR\n", info->value ? info->value : "");
    put_text(info->help, out);
    for (size_t i = 0; info->choices && info->choices[i]; i++) {
        fputs(i ? ", " : ": ", out);
        put_text(info->choices[i], out);
    }
    fputc('\n', out);
}

static void put_command(const command *of, FILE *out)
{
    fprintf(out, ".SS graphcost %s ", of->name);
    put_text(of->operands, out);
    fprintf(out, "\nTo %s.\n", of->summary);
    if (of->details) {
        put_text(of->details, out);
        fputc('\n', out);
    }
    const gcost_option_info *info = NULL;
    for (size_t i = 0; (info = gcost_option_at(of->name, i)); i++)
        put_option(info, out);
    if (of->formats)
        put_option(&(gcost_option_info){"format", "FORMAT", of->formats}, out);
    if (of->examples) {
        fputs(".PP\n.nf\n", out);
        put_text(of->examples, out);
        fputs(".fi\n", out);
    }
}

void write_man_page(FILE *out)
{
    fprintf(out, ".TH GRAPHCOST 1 \"\" \"graphcost %s\"\n", gcost_version());
    fputs(".SH NAME\n"
          "graphcost \\- what a model computes, and what it costs to run\n"
          ".SH SYNOPSIS\n"
          "\\fBgraphcost\\fR \\fICOMMAND\\fR [\\fIARGUMENTS\\fR]\n.br\n"
          "\\fBgraphcost\\fR \\fIMODEL\\fR\n"
          ".SH DESCRIPTION\n"
          "Reads an ONNX, PyTorch, GGUF or Hugging Face model without its weights, counts what it "
          "computes, and predicts its latency and price. Given only a model, it analyzes it.\n"
          ".PP\nResults go to standard output or, with \\fB\\-\\-out\\fR \\fIFILE\\fR, to a file "
          "that is replaced atomically. Notes and progress go to standard error.\n"
          ".SH COMMANDS\n",
          out);
    for (const command *of = commands; of->name; of++)
        put_command(of, out);
    fputs(".SH EXIT STATUS\n"
          ".TP\n0\nAnswered, or within budget.\n"
          ".TP\n1\nOver budget.\n"
          ".TP\n2\nCannot answer.\n"
          ".SH ENVIRONMENT\n"
          ".TP\n.B NO_COLOR\nIf it is set, a terminal gets no colour.\n"
          ".TP\n.B HF_TOKEN, HF_HOME, HF_ENDPOINT, HF_HUB_OFFLINE\nHugging Face's settings, for "
          "hf: names.\n"
          ".TP\n.B GRAPHCOST_PYTHON\nThe interpreter whose PyTorch or ONNX Runtime is measured.\n"
          ".TP\n.B GRAPHCOST_LLAMA_BENCH\nThe path of llama-bench, which measures GGUF files.\n"
          ".TP\n.B GRAPHCOST_STORE\nThe SQLite file of profiled runs.\n"
          ".SH FILES\n"
          ".TP\n.I graphcost.yaml\nThe budgets that \\fBcheck\\fR reads.\n",
          out);
}
