import json

import pytest


@pytest.fixture
def written(tmp_path):
    """Writes a config into a folder, and gives the folder."""

    def write(config, name="model"):
        folder = tmp_path / name
        folder.mkdir(exist_ok=True)
        (folder / "config.json").write_text(json.dumps(config))
        return folder

    return write
