"""A bot that needs only Python: it launches a jumper, throws a blocker, and otherwise sweeps."""

import json
import sys
from typing import Any


def decide(seen: dict[str, Any], reach: dict[str, int]) -> str:
    opponent, distance = seen["opponent"], seen["distance"]
    if opponent["airborne"] and distance < 150:
        return "crouch heavy"
    if opponent["state"] == "blocking" and distance < 70:
        return "throw"
    if seen["changes_left"] < 2:  # Its hands are no quicker than a person's.
        return "hold"
    # It sees the past, so whoever is coming is nearer than they look.
    if distance < reach["kick"] + 40:
        return "crouch kick"
    return "toward"


reach: dict[str, int] = {}
for line in sys.stdin:
    seen = json.loads(line)
    if seen["result"] is None:
        for move in seen["own"].get("moves", []):  # They come in a match's first line only.
            reach[move["command"]] = move["range_px"]
        print(decide(seen, reach), flush=True)
    else:
        print("Won!" if seen["won"] else "Next time.", file=sys.stderr)
