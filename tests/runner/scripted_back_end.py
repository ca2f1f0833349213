"""A back end whose times a test dictates: `scripted_back_end.py replay|real SECONDS...`.

Node i takes the i-th of those times, and a call their sum.
"""

import json
import sys


def answer(message):
    print(json.dumps(message), flush=True)


def serve(replay, times):
    answer({"graphcost": 1, "version": "Script 1", "device": "Chip", "cores": 1, "replay": replay})
    for line in sys.stdin.buffer:
        request = json.loads(line)
        sys.stdin.buffer.read(request.get("bytes", 0))
        kernels = [
            {"name": f"kernel{i}", "op": "", "nodes": [i], "start_s": 0.0, "duration_s": seconds}
            for i, seconds in enumerate(times)
        ]
        seconds = [sum(times)] * request.get("runs", 0)
        answer({"id": 0, "notes": [], "seconds": seconds, "waited_s": 0.0, "kernels": kernels})


serve(sys.argv[1] == "replay", [float(word) for word in sys.argv[2:]])
