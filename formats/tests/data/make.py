"""Writes this folder's archives with the real numpy: `python make.py`."""

import numpy as np

CENTERS: list[list[float]] = [[0.25, 0.5], [0.75, 0.625]]
RADII: list[float] = [0.25, 0.125]

np.savez("named.npz", centers=CENTERS, radii=RADII, reported_sum=0.375, solver="mine")
np.savez_compressed("compressed.npz", CENTERS, RADII)
np.savez("two.npz", first=[[0.5, 0.5, 0.5]], second=[[0.5, 0.5, 0.25]])
np.savez("pickled.npz", centers=CENTERS, radii=RADII, extra=np.array({"seed": 1}))
