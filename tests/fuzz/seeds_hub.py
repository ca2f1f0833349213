"""Names on the hub, after their prefix, and its list of a repository's files."""

import json

NAMES = "gpt2|org/name|//org/name@v1.0/sub/model.gguf|org/name@refs/pr/3/a b|org/name@a%2Fb/unet/"


def seeds():
    files = [{"rfilename": name} for name in ("config.json", "sub/model.safetensors")]
    listing = json.dumps({"sha": "0123456789" * 4, "siblings": files})
    return [text.encode() for text in [*NAMES.split("|"), listing]]
