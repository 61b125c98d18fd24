# Makes a Python library write capture.jsonl. Save this as probe.py, fill in the blanks, then:
#
#   python3 probe.py
#   bearing verify capture.jsonl
#
# Vectors, quaternions and matrices are flat sequences of 3, 4 and 16 numbers, in the
# library's own order: convert nothing. Leave None whatever the library cannot do.
# "bearing probe panda3d" prints this script with its blanks filled in.

from __future__ import annotations

import json
import math
import random
import sys
from typing import Callable, Iterable, Sequence

Numbers = Sequence[float]

# ---- The blanks start here. ----

NAME = "my library"
VERSION = ""
UP = [0.0, 1.0, 0.0]  # the world's up, as given to look-at
ANGLES_IN_DEGREES = False
FOV_IN_DEGREES = False


def axes() -> dict[str, Numbers] | None:
    """The axes that the library has names for, such as {"right": [1, 0, 0], "up": [0, 1, 0]}."""
    return None


def compose(position: Numbers, rotation: Numbers, scale: Numbers) -> Numbers | None:
    """The matrix of a thing with this position, quaternion and scale."""
    return None


def to_local(matrix: Numbers, point: Numbers) -> Numbers | None:
    """The local coordinates of a world point, for a thing with this matrix."""
    return None


def from_angles(angles: Numbers) -> Numbers | None:
    """The quaternion of three Euler angles."""
    return None


def to_angles(rotation: Numbers) -> Numbers | None:
    """The Euler angles of a quaternion."""
    return None


def perspective(fov: float, aspect: float, near: float, far: float) -> Numbers | None:
    """The projection matrix, for a vertical field of view."""
    return None


def look(position: Numbers, target: Numbers, up: Numbers) -> Numbers | None:
    """The world matrix of a camera that faces the target. Invert a view matrix."""
    return None


def screen_x(position: Numbers, target: Numbers, up: Numbers, point: Numbers) -> float | None:
    """Where that camera draws the point: below 0 in the left half of its picture, above 0 in the right."""
    return None


# ---- The blanks end here. ----

between = random.Random(20250110).uniform
rows: list[str] = []


def signed(low: float, high: float) -> float:
    return math.copysign(between(low, high), between(-1, 1))


def draw(count: int, pick: Callable[[float, float], float], low: float, high: float) -> Numbers:
    return tuple(pick(low, high) for _ in range(count))


def in_unit(radians: float, degrees: bool) -> float:
    return math.degrees(radians) if degrees else radians


def plain(value: str | float | Iterable[float]) -> object:
    """Returns value as JSON can hold it, with numbers to nine digits."""
    if isinstance(value, (str, int)):
        return value
    if isinstance(value, float):
        return float(f"{value:.9g}")
    return [plain(float(x)) for x in value]


def row(kind: str, **fields: str | float | Numbers | None) -> None:
    known = {key: plain(value) for key, value in fields.items() if value is not None}
    if known and len(known) == len(fields):
        rows.append(json.dumps({"kind": kind, **known}, separators=(",", ":")))


def ask_about_poses() -> None:
    position, four, scale = draw(3, signed, 1, 9), draw(4, signed, 0.2, 1), draw(3, between, 0.5, 2.5)
    rotation = tuple(x / math.hypot(*four) for x in four)
    matrix = compose(position, rotation, scale)
    row("compose", position=position, rotation=rotation, scale=scale, matrix=matrix)

    point = draw(3, signed, 1, 9)
    if matrix is not None:
        row("local", matrix=matrix, point=point, local=to_local(tuple(matrix), point))

    angles = tuple(in_unit(a, ANGLES_IN_DEGREES) for a in draw(3, signed, 0.2, 3))
    row("euler", angles=angles, rotation=from_angles(angles))
    row("angles", angles=to_angles(rotation), rotation=rotation)


def ask_about_cameras() -> None:
    fov = in_unit(between(0.9, 1.5), FOV_IN_DEGREES)
    aspect, near, far = between(1.2, 2), between(0.5, 2), between(50, 200)
    row("perspective", fov=fov, aspect=aspect, near=near, far=far, matrix=perspective(fov, aspect, near, far))

    position, ahead, up = draw(3, signed, 1, 9), draw(3, signed, 3, 8), tuple(UP)
    target = tuple(p + a for p, a in zip(position, ahead))
    row("look", position=position, target=target, up=up, matrix=look(position, target, up))

    across = [ahead[j] * up[k] - ahead[k] * up[j] for j, k in ((1, 2), (2, 0), (0, 1))]
    offset = signed(0.2, 0.4)
    beside = tuple(t + a * offset for t, a in zip(target, across))
    x = screen_x(position, target, up, beside)
    if x is not None:
        if not math.isfinite(x):
            sys.exit(f"screen_x returned {x}, which is not a finite number.")
        row("screen", position=position, target=target, up=up, point=beside, side="left" if x < 0 else "right")


row("engine", name=NAME, version=VERSION, format=1)
row("axes", **(axes() or {}))
for _ in range(12):
    ask_about_poses()
    ask_about_cameras()

if len(rows) == 1:
    sys.exit("No blank is filled in, so there is nothing to capture.")
with open("capture.jsonl", "w", encoding="utf-8") as capture:
    capture.write("\n".join(rows) + "\n")
