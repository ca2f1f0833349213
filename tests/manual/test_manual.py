"""The manual's commands run, its outputs are current, its links resolve and its lists are whole."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from markdown_it import MarkdownIt
from transcripts import GUIDES, PAGES, ROOT, blocks_of, excerpt, run_page, without_digits


def name_of(page: Path) -> str:
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("page", [page for page in PAGES if blocks_of(page)], ids=name_of)
def test_commands_print_what_the_page_shows(page, graphcost, tmp_path):
    for block in blocks_of(page):
        if "needs" in block.settings:
            pytest.importorskip(block.settings["needs"])
    for block, text in run_page(page, tmp_path, Path(graphcost), quick=True):
        if "varies" not in block.settings:
            assert without_digits(text) == without_digits(block.text), "run scripts/refresh-docs"


@pytest.mark.parametrize("page", GUIDES, ids=name_of)
def test_each_guide_shows_an_output(page):
    assert any(block.language == "console" for block in blocks_of(page))


def test_only_digits_may_drift():
    shown = without_digits("g6.xlarge  a100-sxm-40  2  $1,175  8.89 ms  6.03-13.5  f7f2e311")
    assert shown == without_digits("g6.xlarge a100-sxm-40 12 $975 10.2 ms 7-16.2 0a1b2c3d")
    for other in (
        "g5.xlarge a100-sxm-40 2 $1,175 8.89 ms 6.03-13.5 f7f2e311",
        "g6.xlarge a100-sxm-80 2 $1,175 8.89 ms 6.03-13.5 f7f2e311",
        "g6.xlarge a100-sxm-40 2 $1,175 8.89 s 6.03-13.5 f7f2e311",
        "g6.xlarge a100-sxm-40 $1,175 8.89 ms 6.03-13.5 f7f2e311",
    ):
        assert shown != without_digits(other)


def test_an_excerpt_marks_what_it_leaves_out():
    assert excerpt("a\n\nb\n\nc\n\nd\n\ne\n", "1 2 4") == "a\n\nb\n...\nd\n...\n"
    assert excerpt("a\n\nb\n", "2") == "...\nb\n"


def anchors_of(page: Path) -> set[str]:
    """As GitHub makes them from headings."""
    tokens = MarkdownIt().parse(page.read_text())
    titles = [tokens[i + 1].content for i, t in enumerate(tokens) if t.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links_of(page: Path) -> list[tuple[Path, str]]:
    tokens = MarkdownIt().enable("table").parse(page.read_text())
    inline = [child for token in tokens for child in token.children or []]
    urls = [urlsplit(str(c.attrs[key])) for c in inline for key in c.attrs.keys() & {"href", "src"}]
    local = [url for url in urls if not url.scheme]
    return [((page.parent / u.path).resolve() if u.path else page, u.fragment) for u in local]


def test_links_resolve():
    anchors = {page: anchors_of(page) for page in PAGES}
    broken = [
        f"{name_of(page)}: {name_of(target)}#{anchor}"
        for page in PAGES
        for target, anchor in links_of(page)
        if not target.exists() or (anchor and anchor not in anchors[target])
    ]
    assert broken == []


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) <= {target for target, _ in links_of(ROOT / "README.md")}


def code_words(*pages: Path) -> set[str]:
    """The words that stand between backticks, outside fenced blocks."""
    tokens = [token for page in pages for token in MarkdownIt().parse(page.read_text())]
    spans = [c.content for t in tokens for c in t.children or [] if c.type == "code_inline"]
    return set(re.findall(r"[\w-]+", " ".join(spans)))


def test_the_page_of_commands_lists_every_flag(graphcost):
    commands = re.findall(r"^  (\w+)  ", graphcost("--help").stdout, re.MULTILINE)
    helps = "".join(graphcost(command, "--help").stdout for command in commands)
    flags = set(re.findall(r"^  (--[\w-]+)", helps, re.MULTILINE))
    assert {"--dim", "--seconds"} <= flags
    assert flags - code_words(ROOT / "docs/commands.md") == set()


def test_the_page_of_hardware_lists_every_rule():
    rules = set(re.findall(r'^RULE\(\w+, "(.+?)"', (ROOT / "hwdb/rules.def").read_text(), re.M))
    assert "fold-constants" in rules
    assert rules - code_words(ROOT / "docs/hardware.md") == set()


def keys_of(value: object) -> set[str]:
    """But not the keys of objects that are indexed by names."""
    if isinstance(value, list):
        return set().union(*map(keys_of, value))
    if not isinstance(value, dict):
        return set()
    by_name = {"dims", "coefficients", "fusion"}
    return set(value).union(*(keys_of(value[key]) for key in value.keys() - by_name))


@pytest.mark.parametrize(
    "command",
    [
        "analyze resnet50.onnx",
        "analyze mobilenet_v2.pt2 --train",
        "predict resnet50.onnx --on t4,c7g.xlarge --runtime tensorrt --by op --explain",
        "predict resnet50.onnx --on t4 --rate 500/s --max-latency 30ms",
        "predict mobilenet_v2.pt2 --on t4 --train --batch 512 --samples 1M",
        "predict llama-8b --on l4 --concurrency 8",
        "predict llama-8b --on l40s --rate 1/s",
        "diff resnet50.onnx mobilenet_v2.pt2 --on t4",
        "check resnet50.onnx --target server_cpu --max-latency 9s --max-size 1GB --batch 1",
    ],
)
def test_every_json_key_is_described(command, graphcost, samples):
    keys = keys_of(graphcost.json(*command.split(), cwd=samples))
    assert "schema" in keys
    assert keys - code_words(*ROOT.glob("docs/*.md")) == set()
