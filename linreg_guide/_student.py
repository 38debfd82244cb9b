"""Student's t distribution, by integrating its density, since numpy has no such function."""

import functools

import numpy as np

from linreg_guide._values import Floats

# The exp-sinh rule: these nodes integrate a smooth tail from 0 to infinity to full precision.
_GRID = np.arange(-4, 4, 1 / 64)
_NODES = np.exp(np.pi / 2 * np.sinh(_GRID))
_WIDTHS = _NODES * np.pi / 2 * np.cosh(_GRID) / 64


def _density(t: Floats | float, freedom: int) -> Floats:
    """Up to a constant factor, which cancels wherever this is used."""
    return np.asarray(np.exp(-(freedom + 1) / 2 * np.log1p(t * t / freedom)))


def _tail(t: float, freedom: int) -> float:
    reach = (freedom + t * t) / (freedom * (1 + t))  # roughly how far the tail stretches
    return float(_density(t + reach * _NODES, freedom) @ _WIDTHS * reach)


def p_value(t: float, freedom: int) -> float:
    """The chance of landing at least this far from zero, on either side."""
    return _tail(min(abs(t), 1e100), freedom) / _tail(0, freedom)


@functools.lru_cache
def critical_value(level: float, freedom: int) -> float:
    """The t for which -t to t holds the share `level` of the distribution."""
    wanted, t = (1 - level) * _tail(0, freedom), 0.0
    # The tail is convex, so Newton's steps from zero rise to the answer and never pass it.
    while (step := (_tail(t, freedom) - wanted) / float(_density(t, freedom))) > 1e-14 * t:
        t += step
    return t
