import pytest
from gate_support import Folder


@pytest.fixture
def project(tmp_path, graphcost):
    return Folder(tmp_path / "project", graphcost)
