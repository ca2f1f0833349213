"""hf:ORG/NAME, against servers on loopback that imitate the hub and its file servers."""

import contextlib
import json
import os
import re
import struct
import subprocess
import sys
import threading
from urllib.parse import unquote

import pytest
from loopback import serving

COMMIT = "0123456789abcdef0123456789abcdef01234567"
TOKEN = "hf_madeUpForThisTest"


def safetensors(rows, name="layer.weight", padding=0):
    """Of one float32 matrix, `rows` by 1,000."""
    entry = {"dtype": "F32", "shape": [rows, 1000], "data_offsets": [0, rows * 4000]}
    header = json.dumps({name: entry}).encode() + b" " * padding
    return struct.pack("<Q", len(header)) + header + bytes(rows * 4000)


class Hub:
    """One repository, org/name. Its weights are behind a redirect to another port."""

    def __init__(self, graphcost, folder, stack):
        self.graphcost, self.folder = graphcost, folder
        self.files = {"model.safetensors": safetensors(500), "README.md": b"# A model"}
        self.revisions = {"main", COMMIT}
        self.refusal, self.ranges, self.on_file, self.sent = None, True, lambda name: None, 0
        self.front = stack.enter_context(serving(self.answer))
        self.store = stack.enter_context(serving(self.send_file))
        # Nothing of the developer's: no token, no cache, and no other endpoint or proxy.
        self.env = {"PATH": os.environ["PATH"], "HOME": str(folder), "HF_ENDPOINT": self.front.url}

    def answer(self, path, headers):
        if self.refusal and (reply := self.refusal(path)):
            return reply
        if asked := re.fullmatch(r"/api/models/org/name/revision/([^/]+)", path):
            if unquote(asked[1]) not in self.revisions:
                return 404, {"X-Error-Code": "RevisionNotFound"}, b""
            siblings = [{"rfilename": name} for name in self.files]
            return 200, {}, json.dumps({"sha": COMMIT, "siblings": siblings}).encode()
        if asked := re.fullmatch(f"/org/name/resolve/{COMMIT}(/.*)", path):
            place = "/api/resolve-cache" if path.endswith(".json") else self.store.url
            return 307, {"Location": place + asked[1]}, b"Moved"
        if path.startswith("/api/resolve-cache/"):
            return self.send_file(path.removeprefix("/api/resolve-cache"), headers)
        if headers["Authorization"]:
            return 404, {"X-Error-Code": "RepoNotFound"}, b""
        return 401, {"X-Error-Message": "Invalid username or password."}, b""

    def send_file(self, path, headers):
        self.on_file(path[1:])
        whole = self.files[unquote(path[1:])]
        if not self.ranges:
            return 200, {}, whole
        start, end = map(int, headers["Range"].removeprefix("bytes=").split("-"))
        if start >= len(whole):
            return 416, {"Content-Range": f"bytes */{len(whole)}"}, b""
        part = whole[start : end + 1]
        self.sent += len(part)
        return 206, {"Content-Range": f"bytes {start}-{start + len(part) - 1}/{len(whole)}"}, part

    def cache(self, files, under=".cache/huggingface/hub"):
        """As huggingface_hub lays it out, with links to blobs."""
        root = self.folder / under / "models--org--name"
        for part in "refs", "blobs", f"snapshots/{COMMIT}":
            (root / part).mkdir(parents=True)
        (root / "refs/main").write_text(COMMIT)
        for number, (name, content) in enumerate(files.items()):
            (root / f"blobs/{number}").write_bytes(content)
            (root / "snapshots" / COMMIT / name).symlink_to(f"../../blobs/{number}")

    def run(self, *arguments, **env):
        return self.graphcost(*arguments, env=self.env | env, cwd=self.folder)

    def parameters(self, name="hf:org/name", **env):
        result = self.graphcost.json("analyze", name, env=self.env | env, cwd=self.folder)
        return result["totals"]["parameters"]

    def refused(self, name="hf:org/name", **env):
        message = self.graphcost.refusal("analyze", name, env=self.env | env, cwd=self.folder)
        assert TOKEN not in message
        return message

    def shard(self, count, **options):
        names = {
            f"layers.{i}.weight": f"model-{i + 1:05}-of-{count:05}.safetensors"
            for i in range(count)
        }
        self.files = {file: safetensors(1, name, **options) for name, file in names.items()}
        self.files["model.safetensors.index.json"] = json.dumps({"weight_map": names}).encode()


@pytest.fixture
def hub(graphcost, tmp_path):
    with contextlib.ExitStack() as stack:
        yield Hub(graphcost, tmp_path, stack)


def test_only_the_header_is_fetched_and_nothing_is_written(hub):
    result = json.loads(hub.run("analyze", "hf:org/name", "--format", "json").stdout)
    assert result["totals"]["parameters"] == 500_000
    assert result["totals"]["file_bytes"] == len(hub.files["model.safetensors"])
    assert hub.sent <= 65_536 and not list(hub.folder.iterdir())


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("hf://org/name", 500),
        (f"hf:org/name@{COMMIT}", 500),
        ("hf:org/name@refs/pr/3/unet", 2),
        ("hf:org/name@a%2Fb/unet/", 2),
        ("hf:org/name/odd name?#.safetensors", 3),
        ("hf:org/name/unet/model.safetensors", 2),
    ],
)
def test_revisions_files_and_folders(hub, name, rows):
    hub.revisions |= {"refs/pr/3", "a/b"}
    hub.files["unet/model.safetensors"] = safetensors(2)
    hub.files["odd name?#.safetensors"] = safetensors(3)
    assert hub.parameters(name) == rows * 1000


def test_a_graph_file_reads_as_it_does_on_disk(hub, graphcost, samples):
    hub.files["onnx/model.onnx"] = (samples / "resnet50.onnx").read_bytes()
    done = hub.run("analyze", "hf:org/name/onnx/model.onnx", "--format", "json")
    assert json.loads(done.stdout)["totals"]["macs"] == 4_089_184_256


def test_shards_are_fetched_together_and_once(hub):
    hub.shard(160)
    together = threading.Barrier(16, timeout=30)
    hub.on_file = lambda name: name.endswith(".json") or together.wait()
    assert hub.parameters() == 160_000
    assert len(hub.store.requests) == 160


@pytest.mark.parametrize("ranges", [True, False])
@pytest.mark.parametrize("padding", [100_000, 3_000_000])
def test_long_headers_with_or_without_ranges(hub, ranges, padding):
    hub.shard(2, padding=padding)
    hub.ranges = ranges
    assert hub.parameters() == 2000


def test_the_token_goes_to_the_endpoint_alone(hub):
    hub.shard(2)
    assert hub.parameters(HF_TOKEN=TOKEN) == 2000
    assert {h["Authorization"] for _, h in hub.front.requests} == {f"Bearer {TOKEN}"}
    assert {h["Authorization"] for _, h in hub.store.requests} == {None}


def test_a_redirect_back_to_the_endpoint_has_no_token(hub):
    back = {"Location": f"{hub.front.url}/api/resolve-cache/model.safetensors"}
    with serving(lambda *_: (302, back, b"")) as other:
        hub.refusal = lambda path: "/resolve/" in path and (302, {"Location": other.url}, b"")
        assert hub.parameters(HF_TOKEN=TOKEN) == 500_000
    assert hub.front.requests[-1][1]["Authorization"] is None


@pytest.mark.parametrize(
    ("env", "sent"),
    [
        ({}, "stored"),
        ({"HF_TOKEN": " given\n"}, "given"),
        ({"HUGGING_FACE_HUB_TOKEN": "older"}, "older"),
        ({"HF_HOME": "~/other"}, "other"),
        ({"HF_TOKEN_PATH": "${HOME}/other/token"}, "other"),
        ({"HF_HUB_DISABLE_IMPLICIT_TOKEN": "1"}, None),
    ],
)
def test_where_the_token_comes_from(hub, env, sent):
    for place, token in (".cache/huggingface", "stored"), ("other", "other"):
        (hub.folder / place).mkdir(parents=True)
        (hub.folder / place / "token").write_text(token + "\r\n")
    hub.parameters(**env)
    assert hub.front.requests[0][1]["Authorization"] == (sent and f"Bearer {sent}")


@pytest.mark.parametrize(
    ("name", "env", "cause"),
    [
        ("hf:", {}, "expected hf:ORG/NAME"),
        ("hf:org/..", {}, "expected hf:ORG/NAME"),
        ("hf:org/name?x", {}, "expected hf:ORG/NAME"),
        ("hf:org/name@", {}, "expected hf:ORG/NAME"),
        ("hf:org/name@..%2F..", {}, "expected hf:ORG/NAME"),
        ("hf:org/name/../../x", {}, "expected hf:ORG/NAME"),
        ("hf:org/name", {"HF_TOKEN": f"{TOKEN}\r\nX-Other: 1"}, "HF_TOKEN does not hold a token"),
        ("hf:org/name", {"HF_ENDPOINT": "file:///tmp"}, "HF_ENDPOINT must be"),
        ("hf:org/name", {"HF_HUB_OFFLINE": "True"}, "HF_HUB_OFFLINE forbids"),
    ],
)
def test_what_is_refused_before_any_request(hub, name, env, cause):
    assert cause in hub.refused(name, **env)
    assert not hub.front.requests


def test_what_is_missing_is_named(hub):
    assert "no such model. Check its spelling. If it is private, set HF_TOKEN" in hub.refused(
        "hf:a/b"
    )
    assert "use a token that may read it" in hub.refused("hf:a/b", HF_TOKEN=TOKEN)
    assert "no branch, tag or commit 'v9'" in hub.refused("hf:org/name@v9")
    assert "did you mean 'model.safetensors'" in hub.refused("hf:org/name/model.safetensor")
    hub.files["model.safetensors"] = b""
    assert "empty" in hub.refused()


@pytest.mark.parametrize(
    ("status", "headers", "token", "advice"),
    [
        (401, {"X-Error-Code": "GatedRepo"}, "", "gated. Ask for access.*then set HF_TOKEN"),
        (403, {"X-Error-Code": "GatedRepo"}, TOKEN, "gated. Ask.*your token may read gated"),
        (401, {}, TOKEN, "does not accept your token"),
        (429, {"RateLimit": '"resolvers";r=0;t=55'}, "", "again in 55 s. For a higher limit"),
        (429, {"Retry-After": "7"}, TOKEN, "rate limit is reached. Try again in 7 s$"),
        (403, {"X-Error-Message": "Off\x1b[2J"}, "", r"status 403: Off\\x1b"),
        (503, {}, "", "status 503. Try again later"),
        (302, {"Location": "file:///dev/null"}, "", "not https://"),
        (302, {"Location": "/resolve/again"}, "", "redirects more than 10 times"),
        (206, {"Content-Range": "bytes 5-9/99"}, "", "does not send the part"),
        (206, {"Content-Range": "bytes 0-9/99"}, "", "does not send the part"),
    ],
)
def test_a_refusal_says_what_to_do(hub, status, headers, token, advice):
    hub.refusal = lambda path: "/resolve/" in path and (status, headers, b"")
    assert re.search(advice, hub.refused(HF_TOKEN=token))


def test_a_passing_fault_is_tried_again_and_a_web_page_is_no_listing(hub):
    faults = [(502, {}, b"")]
    hub.refusal = lambda _: faults and faults.pop()
    assert hub.parameters() == 500_000
    hub.refusal = lambda _: (200, {}, b"<html>")
    assert "Check HF_ENDPOINT" in hub.refused()


@pytest.mark.parametrize(
    ("under", "env"),
    [
        (".cache/huggingface/hub", {}),
        ("x/huggingface/hub", {"XDG_CACHE_HOME": "x"}),
        ("x/hub", {"HF_HOME": "~/x", "XDG_CACHE_HOME": "y"}),
        ("x", {"HF_HUB_CACHE": "$HOME/x", "HF_HOME": "y", "HF_HUB_OFFLINE": "1"}),
    ],
)
def test_the_cache_comes_first(hub, under, env):
    hub.cache({"model.safetensors": safetensors(7)}, under)
    for name in "hf:org/name", f"hf:org/name@{COMMIT}/model.safetensors":
        assert hub.parameters(name, **env) == 7000
    assert hub.run("analyze", "hf:org/name", **env).stdout.startswith("hf:org/name")
    assert not hub.front.requests


def test_half_a_download_is_not_taken_for_the_model(hub):
    hub.shard(3)
    hub.cache({name: content for name, content in hub.files.items() if "00002-of" not in name})
    assert hub.parameters() == 3000
    assert "model-00002-of-00003.safetensors" in hub.refused(HF_HUB_OFFLINE="1")


def test_a_cached_config_serves_only_when_the_hub_is_out_of_reach(hub):
    config = {"model_type": "gpt2", "n_layer": 1, "n_embd": 8, "n_head": 1, "vocab_size": 9}
    hub.cache({"config.json": json.dumps(config).encode()})
    assert hub.parameters() == 500_000
    hub.refusal = lambda _: (429, {}, b"")
    done = hub.run("analyze", "hf:org/name")
    assert done.returncode == 0 and "Only the files in the local cache were read" in done.stderr


def test_other_commands_and_python_take_a_name(hub, samples):
    hub.files["b.safetensors"] = safetensors(600)
    both = "hf:org/name", "hf:org/name/b.safetensors"
    assert hub.run("analyze", *both).returncode == hub.run("diff", *both).returncode == 0
    verdicts = [hub.run("check", name, "--max-parameters", "550k").returncode for name in both]
    assert verdicts == [0, 1]
    code = "import graphcost; assert graphcost.analyze('hf:org/name').parameters == 500_000"
    env = {k: v for k, v in os.environ.items() if k == "GRAPHCOST_LIBRARY"} | hub.env
    env["PYTHONPATH"] = str(samples.parent / "python")
    subprocess.run([sys.executable, "-c", code], env=env, check=True)


@pytest.mark.parametrize("path", ["hf:org/name", "hf:org/name/model.safetensors"])
def test_a_budget_file_fetches_nothing(hub, path):
    budget = f"models:\n  - path: '{path}'\n    budget: {{parameters: 1M}}\n"
    (hub.folder / "graphcost.yaml").write_text(budget)
    done = hub.run("check", HF_TOKEN=TOKEN)
    assert done.returncode == 2 and "A budget file holds only local files" in done.stderr
    assert not hub.front.requests


@pytest.mark.parametrize("flags", [[], ["--init"], ["--max-size", "1GB", "--base", "HEAD"]])
def test_a_name_is_checked_by_flags_alone(hub, flags):
    done = hub.run("check", "hf:org/name", *flags)
    assert done.returncode == 2 and "takes its budget as flags" in done.stderr


def test_a_file_that_is_named_like_a_model_on_the_hub_is_a_file(hub):
    (hub.folder / "hf:org/name").mkdir(parents=True)
    (hub.folder / "hf:org/name/model.safetensors").write_bytes(safetensors(1))
    assert hub.parameters("hf:org/name/model.safetensors") == 1000
    (hub.folder / "hf:org/name/link.safetensors").symlink_to("nowhere")
    (hub.folder / "graphcost.yaml").write_text(
        "models:\n  - path: '**/*.safetensors'\n    budget: {parameters: 1M}\n"
    )
    assert hub.run("check").returncode == 2
    hub.refused("hf:org/name/link.safetensors")
    assert not hub.front.requests


def test_a_real_model(graphcost, tmp_path):
    """BERT with 6 layers of 384, whose count is arithmetic on its published config."""
    env = os.environ | {"HF_HUB_CACHE": str(tmp_path), "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1"}
    done = graphcost(
        "analyze", "hf:sentence-transformers/all-MiniLM-L6-v2", "--format", "json", env=env
    )
    if re.search("no answer from|HF_HUB_OFFLINE", done.stderr):
        pytest.skip("needs the Hugging Face hub")
    layer = 4 * 385 * 384 + 385 * 1536 + 1537 * 384 + 4 * 384
    expected = (30522 + 512 + 2 + 2) * 384 + 6 * layer + 385 * 384
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["totals"]["parameters"] == expected
