"""The field numbers that the pre-pass and the editor use, against the onnx package."""

import functools
import re
from pathlib import Path

import pytest

onnx = pytest.importorskip("onnx")

HEADER = Path(__file__).resolve().parents[2] / "parser/onnx/fields.h"


def test_each_number_is_that_of_the_field_that_it_names() -> None:
    text, checked = HEADER.read_text(), 0
    for message, body in re.findall(r"/\* ([\w.]+) \*/\nenum \{([^}]*)\}", text):
        fields = functools.reduce(getattr, message.split("."), onnx).DESCRIPTOR.fields_by_number
        for name, number in re.findall(r"(\w+) = (\d+)", body):
            assert name.endswith("_" + fields[int(number)].name.upper()), name
            checked += 1
    assert checked == len(re.findall(r"ONNX_\w+ = ", text)) > 70
