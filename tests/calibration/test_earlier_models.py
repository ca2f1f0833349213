"""Device files of earlier latency models. Those of the first have no `model`.

Release 0.1.0's `calibrate --from` wrote each file in first_model/ from the table beside it. The
timings are made up, and the column `first_model_ms` has what that release then predicted.
second_model/ has the same from the last release of the second model.
"""

import csv
import shutil
from pathlib import Path
from typing import Any

import pytest

FOLDER = Path(__file__).parent / "first_model"
SECOND = FOLDER.with_name("second_model")
MACHINES = ["x86", "pi", "t4"]


def rows_of(name: str, folder: Path = FOLDER) -> list[dict[str, str]]:
    with (folder / f"{name}.csv").open() as file:
        return list(csv.DictReader(file))


def predicted_ms(graphcost: Any, row: dict[str, str], on: Path) -> float:
    columns = {"runtime": "runtime", "batch": "batch", "dims": "dim"}
    columns |= {"precision": "precision", "threads": "threads"}
    flags = [f"--{flag}={row[column]}" for column, flag in columns.items() if row[column]]
    [found] = graphcost.json("predict", FOLDER / row["graph"], "--on", on, *flags)["predictions"]
    return float(found["latency_ms"])


@pytest.mark.parametrize("name", MACHINES)
def test_it_predicts_its_timings_as_it_did(graphcost: Any, name: str) -> None:
    rows = rows_of(name)
    found = [predicted_ms(graphcost, row, FOLDER / f"{name}.yaml") for row in rows]
    assert found == pytest.approx([float(row["first_model_ms"]) for row in rows], rel=0.03)
    assert found == pytest.approx([float(row["latency_ms"]) for row in rows], rel=0.1)


@pytest.mark.parametrize("name", [*MACHINES, "geforce"])
def test_one_of_the_second_model_predicts_as_it_did(graphcost: Any, name: str) -> None:
    rows = rows_of(name, SECOND)
    found = [predicted_ms(graphcost, row, SECOND / f"{name}.yaml") for row in rows]
    assert found == pytest.approx([float(row["second_model_ms"]) for row in rows], rel=0.02)


@pytest.mark.parametrize("folder", [FOLDER, SECOND], ids=["first", "second"])
@pytest.mark.parametrize("name", MACHINES)
def test_calibrating_again_does_not_start_from_it(
    graphcost: Any, name: str, folder: Path, tmp_path: Path
) -> None:
    """Whether it is --on or --out, the result is that of its data sheet alone."""
    old, sheet = folder / f"{name}.yaml", tmp_path / "sheet.yaml"
    sheet.write_text(old.read_text().partition("calibrations:")[0])
    command = "calibrate", "--from", folder / f"{name}.csv"
    fresh = graphcost(*command, "--on", sheet, "--out", "-").stdout.partition("calibrations:")[2]
    assert "model: 3" in fresh
    again = graphcost(*command, "--on", old, "--out", "-").stdout
    assert again.partition("calibrations:")[2] == fresh
    out = Path(shutil.copy(old, tmp_path))
    assert "replaces the earlier" in graphcost(*command, "--on", out, "--out", out).stderr
    assert out.read_text().partition("calibrations:")[2] == fresh


def test_one_for_other_threads_is_kept_with_its_own_plan(graphcost: Any, tmp_path: Path) -> None:
    old, table = FOLDER / "pi.yaml", tmp_path / "table.csv"
    out = Path(shutil.copy(old, tmp_path))
    before = rows_of("pi")[::4]
    after = [
        {**row, "graph": str(FOLDER / row["graph"]), "threads": "1"}
        | {"latency_ms": str(3 * float(row["latency_ms"]))}
        for row in before
    ]
    with table.open("w") as file:
        writer = csv.DictWriter(file, after[0])
        writer.writeheader()
        writer.writerows(after)
    graphcost("calibrate", "--from", table, "--on", out, "--out", out)
    graphcost("calibrate", "--from", table, "--out", tmp_path / "alone.yaml")
    assert out.read_text().startswith(old.read_text())
    for rows, alone in ((before, old), (after, tmp_path / "alone.yaml")):
        expected = [predicted_ms(graphcost, row, alone) for row in rows]
        assert [predicted_ms(graphcost, row, out) for row in rows] == expected
