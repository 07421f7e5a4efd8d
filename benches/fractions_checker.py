"""The baseline of the check benchmark: a plain exact checker on Python's fractions.

Reads a JSON list of [x, y, r] in the unit square. Prints the sum, cut to 30 places, and exits 0 if
the packing is feasible.
"""

import json
import sys
from fractions import Fraction
from itertools import combinations


def is_feasible(circles: list[list[Fraction]]) -> bool:
    inside = all(0 < r <= min(x, y, 1 - x, 1 - y) for x, y, r in circles)
    return inside and all(
        (ax - bx) ** 2 + (ay - by) ** 2 >= (ar + br) ** 2
        for (ax, ay, ar), (bx, by, br) in combinations(circles, 2)
    )


def main(path: str) -> int:
    with open(path, encoding="utf-8") as file:
        circles: list[list[Fraction]] = json.load(file, parse_float=Fraction)
    whole, places = divmod(int(sum(r for _, _, r in circles) * 10**30), 10**30)
    print(f"{whole}.{places:030}")
    return 0 if is_feasible(circles) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
