"""`devices --format yaml`, and the device that probing this CPU gives."""

import re
from pathlib import Path
from typing import Any

CARD = "devices: {card: {like: l4, power: 50 W, host_clock: 1.5 GHz, integrated: true}}"


def test_the_file_predicts_as_its_sources_do(graphcost: Any, samples: Path, tmp_path: Path) -> None:
    given, written = tmp_path / "given.yaml", tmp_path / "written.yaml"
    given.write_text(CARD)
    graphcost("devices", "--on", given, "--out", written)
    assert "integrated: true" in written.read_text()
    first, second = (
        graphcost.json("predict", samples / "resnet50.onnx", "--on", on, "--runtime", "torch-eager")
        for on in (given, written)
    )
    assert second["predictions"] == first["predictions"]


def test_every_built_in_device_and_instance_reads_back(graphcost: Any, tmp_path: Path) -> None:
    graphcost("devices", "--format", "yaml", "--out", tmp_path / "all")
    before, after = graphcost.json("devices"), graphcost.json("devices", "--on", tmp_path / "all")
    for section in ("devices", "instances"):
        assert {each["id"] for each in after[section]} == {each["id"] for each in before[section]}
    assert sorted(after["instances"], key=str) == sorted(before["instances"], key=str)


def test_a_probed_cpu_has_the_id_that_device_files_know_it_by(graphcost: Any) -> None:
    """It is Linux's name for it, without remarks in parentheses and the clock."""
    [cpu] = graphcost.json("devices", "--on", "here")["devices"]
    named = re.search(r"^(?:model name|Model)\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.M)
    name = re.sub(r"\(.*?\)|@.*", " ", named[1] if named else cpu["name"])
    assert cpu["id"] == "-".join(re.findall("[a-z0-9]+", name.lower()))
