"""Quantities as people type them."""

TYPED = "100k|0.1M|5_000_000|1e6|25MB|0.39 MiB|20ms|3.35 TB/s|312 TFLOPS|1590 MHz|70 W|5%|$0.526/h"


def seeds():
    return [text.encode() for text in TYPED.split("|")]
