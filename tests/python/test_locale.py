"""The library reads and writes the same text whatever locale its host has set."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import graphcost

PROGRAM = """
import json, locale, sys
import graphcost
locale.setlocale(locale.LC_ALL, sys.argv[1])
result = graphcost.predict(sys.argv[2], on="t4", runtime="tensorrt", precision="INT8")
print(json.dumps([result["predictions"], str(result), locale.localeconv()["decimal_point"]]))
"""


def test_turkish_has_another_capital_i_and_a_decimal_comma(samples, tmp_path):
    if not shutil.which("localedef") or not Path("/usr/share/i18n/locales/tr_TR").exists():
        pytest.skip("needs the package `locales`")
    subprocess.run(["localedef", "-i", "tr_TR", "-f", "ISO-8859-9", tmp_path / "tr"], check=True)
    package = str(Path(graphcost.__file__).parents[1])

    def answer(locale):
        command = [sys.executable, "-c", PROGRAM, locale, samples / "resnet50.onnx"]
        env = os.environ | {"LOCPATH": str(tmp_path), "PYTHONPATH": package}
        return json.loads(subprocess.check_output(command, env=env))

    *plain, point = answer("C")
    *turkish, comma = answer("tr")
    assert turkish == plain
    assert (point, comma) == (".", ",")
