from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def llama_cpp():
    prefix = Path(__file__).resolve().parents[2] / ".deps/llama"
    return prefix if (prefix / "bin").exists() else pytest.skip("needs scripts/setup --all")
