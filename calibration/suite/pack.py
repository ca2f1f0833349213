"""The layout of suite.zip.

It holds STYLE.zip for each style, which holds the graphs and cases.csv, the list of them in order.
Only the outer archive is compressed, and with bzip2: the graphs of a family are much alike, but lie
too far apart for deflate's window of 32 KiB.
"""

import zipfile

from .cases import ORDER, STYLES, Case, make_case
from .zip_file import zip_file


def style_archive(cases: list[Case]) -> bytes:
    rows = "".join(f"{case.file_name},{case.batch},{case.lone_kernel:d}\n" for case in cases)
    by_family = sorted((case.file_name, case.file) for case in cases)
    return zip_file({"cases.csv": f"graph,batch,lone_kernel\n{rows}".encode(), **dict(by_family)})


def packed_suite() -> bytes:
    archives = {
        f"{name}.zip": style_archive([make_case(index, style) for index in ORDER])
        for name, style in STYLES.items()
    }
    return zip_file(archives, zipfile.ZIP_BZIP2)
