"""Small tables of figures that were measured in Python, as text and as HTML."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from ._notebook import html_table


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


@dataclass(frozen=True)
class Table:
    titles: Sequence[str]
    align: str  # "<" or ">" for each column
    rows: Sequence[Sequence[str]]

    def text(self) -> str:
        lines = [[_printable(cell) for cell in row] for row in (self.titles, *self.rows)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join(
            "  ".join(
                f"{cell:{side}{width}}"
                for cell, side, width in zip(line, self.align, widths, strict=True)
            ).rstrip()
            for line in lines
        )

    def html(self) -> str:
        titles, *rows = ([escape(cell) for cell in row] for row in (self.titles, *self.rows))
        return html_table(titles, [side == ">" for side in self.align], rows)


Block = str | Table


def blocks_text(blocks: Sequence[Block]) -> str:
    return "\n\n".join(block if isinstance(block, str) else block.text() for block in blocks)


def blocks_html(blocks: Sequence[Block]) -> str:
    parts = (f"<pre>{escape(b)}</pre>" if isinstance(b, str) else b.html() for b in blocks)
    return "<div>" + "\n".join(parts) + "</div>"
