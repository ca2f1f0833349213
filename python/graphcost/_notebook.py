"""HTML for notebooks. It is static, so that it survives where scripts are stripped."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby

_TOKEN = re.compile(r"\\(.)|&#8288;|\*\*|.", re.DOTALL)
_CELL = re.compile(r"((?:\\.|[^|\\])*)\|")


def html_table(titles: Sequence[str], right: Sequence[bool], rows: Iterable[Sequence[str]]) -> str:
    """The titles and cells are HTML already."""

    def line(tag: str, cells: Sequence[str]) -> str:
        return "".join(
            f'<{tag} style="text-align:{"right" if to_right else "left"}">{cell}</{tag}>'
            for cell, to_right in zip(cells, right, strict=True)
        )

    body = "".join(f"<tr>{line('td', row)}</tr>" for row in rows)
    return f"<table><thead><tr>{line('th', titles)}</tr></thead><tbody>{body}</tbody></table>"


def _inline(text: str) -> str:
    parts, bold = [], False
    for token in _TOKEN.finditer(text.strip()):
        if token[0] == "**":
            bold = not bold
            parts.append("<b>" if bold else "</b>")
        elif token[0] != "&#8288;":
            parts.append(escape(token[1] or token[0]))
    return "".join(parts)


def _block(lines: list[str]) -> str:
    if lines[0].startswith("|"):
        titles, rule, *rows = ([_inline(c) for c in _CELL.findall(line[1:])] for line in lines)
        return html_table(titles, [cell.endswith(":") for cell in rule], rows)
    if lines[0].startswith("- "):
        return "<ul>" + "".join(f"<li>{_inline(line[2:])}</li>" for line in lines) + "</ul>"
    text = " ".join(lines)
    for prefix, tag in ("### ", "h4"), ("> ", "blockquote"):
        if text.startswith(prefix):
            return f"<{tag}>{_inline(text.removeprefix(prefix))}</{tag}>"
    return f"<p>{_inline(text)}</p>"


def html_of_markdown(markdown: str, notes: Iterable[str] = ()) -> str:
    """Converts the few forms of report/formats/markdown.c, and adds notes in plain text."""
    blocks = [
        _block(list(lines)) for filled, lines in groupby(markdown.split("\n"), bool) if filled
    ]
    blocks += [f"<p>Note: {escape(note)}</p>" for note in notes]
    return "<div>" + "\n".join(blocks) + "</div>"
