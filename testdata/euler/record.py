"""Prints scipy.jsonl: SciPy's quaternions and angles for the proper Euler orders.

    python3 record.py > scipy.jsonl
"""

import json
import random

import scipy
from scipy.spatial.transform import Rotation

draw = random.Random(1)
between = draw.uniform

for order in ("XYX", "XZX", "YXY", "YZY", "ZXZ", "ZYZ"):
    # To SciPy, capitals turn about the moving axes, and small letters about the fixed ones.
    for name, arguments in ((order, "012"), (order.lower(), "210")):
        formula = "*".join(f"R{axis}(a{i})" for axis, i in zip(order.lower(), arguments)) + " rad"
        for _ in range(4):
            angles = [between(-3, 3), draw.choice((-1, 1)) * between(0.3, 2.8), between(-3, 3)]
            rotation = Rotation.from_euler(name, angles)
            row = {"formula": formula, "angles": angles, "rotation": list(rotation.as_quat()), "back": list(rotation.as_euler(name))}
            print(json.dumps({"scipy": scipy.__version__, **row}))
