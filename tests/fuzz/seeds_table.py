"""A table of timings, as scripts and spreadsheets save it."""

import csv
import io

ROWS = [
    ("graph", "device", "Batch", "dims", "Latency ms", "note"),
    ("resnet50.onnx", "t4", 8, "", "7.5", 'said "twice",\nand again'),
    ("bert_base.onnx", "l4", 1, "sequence=128", "1.25e1", "\u00a0café "),
]
SERVED = b"""\
model,device,runtime,gpus,kv_precision,load,concurrency,prompt_tokens,new_tokens,metric,value
suite:deep-q8_0,l4,llama.cpp,1,q8_0,closed,4,64,16,tpot_ms,1.5
suite:deep-q8_0,rpi5,llama.cpp,,,offline,,64,16,output_tokens_per_s,300
"""


def seeds():
    yield SERVED
    for delimiter, mark in (",", "."), (";", ","), ("\t", "."):
        for quoting in csv.QUOTE_MINIMAL, csv.QUOTE_ALL:
            text = io.StringIO()
            rows = [(*row[:4], row[4].replace(".", mark), row[5]) for row in ROWS]
            csv.writer(text, delimiter=delimiter, quoting=quoting).writerows(rows)
            yield text.getvalue().encode()
            yield f"\ufeffTimings\n\n{text.getvalue()}{delimiter * 5}\n".encode()
