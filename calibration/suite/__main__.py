"""Writes suite.zip beside this file."""

from pathlib import Path

from .pack import packed_suite

Path(__file__).with_name("suite.zip").write_bytes(packed_suite())
