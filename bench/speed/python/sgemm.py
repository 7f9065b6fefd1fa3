"""Prints the GFLOPS of NumPy's single-precision matrix product, at the size that suits it best."""

import timeit

import numpy as np


def gigaflops(size: int) -> float:
    a, b, out = np.random.default_rng(0).standard_normal((3, size, size), np.float32)
    seconds = min(timeit.repeat(lambda: np.matmul(a, b, out=out), number=1, repeat=5))
    return 2 * size**3 / seconds / 1e9


print(max(gigaflops(size) for size in (512, 1024, 2048)))
