"""A table of timings, as scripts and spreadsheets save it."""

import csv
import io

ROWS = [
    ("graph", "device", "Batch", "dims", "Latency ms", "note"),
    ("resnet50.onnx", "t4", 8, "", "7.5", 'said "twice",\nand again'),
    ("bert_base.onnx", "l4", 1, "sequence=128", "1.25e1", "\u00a0café "),
]


def seeds():
    for delimiter, mark in (",", "."), (";", ","), ("\t", "."):
        for quoting in csv.QUOTE_MINIMAL, csv.QUOTE_ALL:
            text = io.StringIO()
            rows = [(*row[:4], row[4].replace(".", mark), row[5]) for row in ROWS]
            csv.writer(text, delimiter=delimiter, quoting=quoting).writerows(rows)
            yield text.getvalue().encode()
            yield f"\ufeffTimings\n\n{text.getvalue()}{delimiter * 5}\n".encode()
