"""calibration/suite/suite.zip, against the package that makes it."""

import csv
import importlib
import io
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
STALE = "run `python -m calibration.suite`"

pytestmark = pytest.mark.filterwarnings("ignore:`torch.jit:DeprecationWarning")


@pytest.fixture
def cases(monkeypatch):
    pytest.importorskip("onnx")
    pytest.importorskip("torch")
    monkeypatch.syspath_prepend(ROOT)
    return importlib.import_module("calibration.suite.cases")


def packed_styles():
    with zipfile.ZipFile(ROOT / "calibration/suite/suite.zip") as suite:
        return {
            Path(name).stem: zipfile.ZipFile(io.BytesIO(suite.read(name)))
            for name in suite.namelist()
        }


def test_the_packed_file_is_what_the_package_makes(cases):
    packed = packed_styles()
    assert list(packed) == list(cases.STYLES), STALE
    first_of_each = {family: index for index, family in reversed(list(enumerate(cases.CASES)))}
    for name, style in cases.STYLES.items():
        rows = list(csv.reader(packed[name].read("cases.csv").decode().splitlines()))[1:]
        assert len(rows) == len(cases.CASES), STALE
        rows = dict(zip(cases.ORDER, rows, strict=True))
        for index in *first_of_each.values(), len(rows) - 1:
            case = cases.make_case(index, style)
            assert rows[index] == [case.file_name, str(case.batch), f"{case.lone_kernel:d}"], STALE
            same = packed[name].read(case.file_name) == case.file
            assert same, f"{name}/{case.file_name} differs: {STALE}"
