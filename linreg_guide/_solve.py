"""Least squares by two routes: a quick one for large, easy data and a careful one for the rest.

Both solve for shifted, scaled columns. Vectors run in the order of a block's lines:
the ones (unless there is no intercept), the features, the label.
"""

import contextlib
import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from linreg_guide import _exact
from linreg_guide._table import Block, Table
from linreg_guide._values import EPSILON, Floats, is_constant, power_of_two, quoted, show

_SMALL = 2000  # up to this many values, the careful route costs next to nothing
_MOST_INFLATION = 1e5  # the quick route loses about this factor of float64's precision


class Solution(NamedTuple):
    """Parameters for the columns (x - origin) / scale, and what standard errors need."""

    has_intercept: bool
    origin: Floats
    scale: Floats
    parameters: _exact.Pair
    factor: Floats  # R, with R'R = X'X
    squared_error: float  # of the scaled label
    rows: int

    def weights(self) -> Floats:
        exponents, scaled = np.frexp(self.scale)[1], self.parameters[0][self.has_intercept :]
        with np.errstate(over="raise", under="raise"):
            return np.asarray(np.ldexp(scaled, exponents[-1] - exponents[:-1]))

    def intercept(self) -> float:
        """Moved back to x = 0 in fractions, because large origins nearly cancel."""
        if not self.has_intercept:
            return 0.0
        at = [1.0, *(-self.origin / self.scale)[:-1]]
        terms = zip(*self.parameters, at, strict=True)
        total = sum((Fraction(high) + Fraction(low)) * Fraction(x) for high, low, x in terms if x)
        return float(total * Fraction(self.scale[-1]) + Fraction(self.origin[-1]))


def scaled_blocks(table: Table, intercept: bool, origin: Floats, scale: Floats) -> Iterator[Floats]:
    """The lines of each block as the solver sees them. The table may lack the label."""
    for block in table.blocks():
        columns = block.values[1:]
        columns -= origin[: len(columns), None]
        columns *= 1 / scale[: len(columns), None]
        yield block.values if intercept else columns


def _absorb(triangle: Floats, lines: Floats) -> Floats:
    """The R of a QR factorisation, after one more block of rows."""
    if np.abs(triangle.diagonal()).min() > 1e-14:
        # Rows like the earlier ones are well conditioned once divided by R, so Cholesky is safe.
        whitened = np.linalg.inv(triangle).T @ lines
        gram = whitened @ whitened.T
        if gram.trace() < 100 * len(gram):
            return np.linalg.cholesky(np.eye(len(gram)) + gram).T @ triangle
    return np.asarray(np.linalg.qr(np.hstack([triangle.T, lines]).T, mode="r"))


class LeastSquares:
    """One problem. After `solve`, `low` and `high` hold each column's range."""

    def __init__(self, table: Table, intercept: bool, ridge: float) -> None:
        self.table, self.intercept, self.ridge = table, intercept, ridge
        self.lines = slice(0 if intercept else 1, None)
        self.width = len(table.columns) + intercept
        self.is_small = table.rows * self.width <= _SMALL
        self.low = np.full(len(table.columns), np.inf)
        self.high, self.rows_seen = -self.low, 0

    def solve(self) -> Solution:
        solution = None
        if not self.is_small:
            # Squares of huge values overflow here; the careful route scales them first.
            with np.errstate(all="ignore"), contextlib.suppress(np.linalg.LinAlgError):
                solution = self._quick()
        if self.rows_seen < self.table.rows:
            for block in self.table.blocks():
                self._widen(block)
        self._refuse_constants()
        return solution or self._careful()

    def _widen(self, block: Block) -> None:
        self.low, self.high = np.minimum(self.low, block.low), np.maximum(self.high, block.high)
        self.rows_seen = block.rows.stop

    def _penalty_roots(self, scale: Floats) -> Floats:
        return np.concatenate([[0.0], math.sqrt(self.ridge) / scale[:-1]])[self.lines]

    def _gram(self, origin: Floats, guess: Floats, step: int = 1) -> Floats:
        """Every line times every line, with the residuals of `guess` in place of the label."""
        gram = np.zeros((self.width, self.width))
        dot: Any = np.vecdot if self.width < 8 else np.matmul  # the same sums; whichever is quicker
        for block in self.table.blocks(step):
            self._widen(block)
            block.values[1:] -= origin[:, None]
            lines = block.values[self.lines]
            lines[-1] -= guess @ lines[:-1]
            if self.width > 24:
                gram += lines @ lines.T
            else:  # with so few lines, the matrix routine spends its time packing and threading
                for i, line in enumerate(lines):
                    gram[i, i:] += dot(lines[i:], line)
        return np.triu(gram) + np.triu(gram, 1).T

    def _quick(self) -> Solution | None:
        """Fit a sample, then correct that guess in one pass. None if digits would be lost."""
        step = max(1, self.table.rows // (256 + 4 * self.width))
        sample = next(self.table.blocks(step))
        few = np.sort(sample.values[1:, ::8])
        origin = few[:, few.shape[1] // 2] * self.intercept  # a median, so outliers cannot move it
        scale = np.ones_like(origin)
        penalty = np.diag(self._penalty_roots(scale) ** 2)
        gram = self._gram(origin, np.zeros(self.width - 1), step)
        label_squares = gram[-1, -1] * step
        # The nudge copes with a rare category that the sample happens to miss.
        nudge = np.diag(1e-13 * gram.diagonal()[:-1] + 1e-300)
        guess = np.linalg.solve(gram[:-1, :-1] + penalty / step + nudge, gram[:-1, -1])
        gram = self._gram(origin, guess)
        normal = gram[:-1, :-1] + penalty
        factor = np.linalg.cholesky(normal).T
        inverse = np.linalg.inv(factor)
        explained = (gram[:-1, -1] - penalty @ guess) @ inverse
        squared_error = max(0.0, gram[-1, -1] - float(explained @ explained))
        is_safe = (
            all(1e-200 < squares < 1e200 for squares in [*normal.diagonal(), label_squares])
            and normal.diagonal() @ (inverse**2).sum(axis=1) < _MOST_INFLATION
            and gram[-1, -1] <= 1e3 * squared_error + EPSILON * label_squares
        )
        if not is_safe:
            return None
        parameters, rows = _exact.add(guess, inverse @ explained), self.table.rows
        return Solution(self.intercept, origin, scale, parameters, factor, squared_error, rows)

    def _careful(self) -> Solution:
        """QR, then corrections from residuals and a gradient that carry extra digits."""
        # Numbers within a factor of two of each other subtract exactly. Others need no shift.
        is_far = (self.high / 2 <= self.low) | (self.high <= self.low / 2)
        origin = np.where(is_far & self.intercept, self.low / 2 + self.high / 2, 0.0)
        reach = np.maximum(self.high - origin, origin - self.low)
        reach[:-1] = reach[:-1].clip(1e-100 * math.sqrt(self.ridge))  # or the penalty overflows
        scale = power_of_two(reach)
        roots = self._penalty_roots(scale)

        triangle = np.diag(np.append(roots, 1.0))  # the 1 keeps a perfect fit's R invertible
        for lines in scaled_blocks(self.table, self.intercept, origin, scale):
            triangle = _absorb(triangle, lines)
        factor = triangle[:-1, :-1]
        condition = self._refuse_dependence(factor, origin / scale)

        inverse = np.linalg.inv(factor)
        high: Floats = inverse @ triangle[:-1, -1]
        low: Floats = np.zeros_like(high)
        for _ in range(6 if self.is_small else 2):
            downhill, squared_error = self._downhill(origin, scale, (high, low))
            explained = (downhill - roots**2 * high) @ inverse
            correction = inverse @ explained
            high, low = _exact.add(high, low + correction)
            # What is left is about condition * EPSILON of this correction.
            floor = EPSILON * np.abs(high).max()
            if 10 * condition * np.abs(correction).max() <= max(np.abs(high).min(), floor):
                break
        # Below this, a true zero cannot be told apart, unless ridge is what made it small.
        is_real = np.abs(high) * (1 + roots**2) > 1e-10 * floor
        squared_error = max(0.0, squared_error - float(explained @ explained))
        parameters, rows = (high * is_real, low * is_real), self.table.rows
        return Solution(self.intercept, origin, scale, parameters, factor, squared_error, rows)

    def _downhill(self, origin: Floats, scale: Floats, at: _exact.Pair) -> tuple[Floats, float]:
        """X'r and r'r for the residuals r of the parameters `at`."""
        to_residuals = np.append(-at[0], 1), np.append(-at[1], 0)
        parts: list[Floats] = []
        squared_error = 0.0
        for lines in scaled_blocks(self.table, self.intercept, origin, scale):
            slices = _exact.cut(lines)
            residuals = _exact.add(*_exact.times(to_residuals, slices))
            parts += _exact.times(residuals, slices.mT)
            squared_error += float(residuals[0] @ residuals[0])
        return np.array([math.fsum(terms) for terms in np.transpose(parts)[:-1]]), squared_error

    def _refuse_constants(self) -> None:
        # With no intercept to stand in for it, a constant has a weight, unless it is zero.
        is_useless = is_constant(self.low, self.high) & (self.intercept | (self.high == 0))
        for column in np.flatnonzero(is_useless[:-1]) if not self.ridge else ():
            raise ValueError(
                f"{self.table.names[column]!r} is {show(self.low[column])} in every row, "
                "so the data cannot say what its weight is. Leave it out."
            )

    def _refuse_dependence(self, factor: Floats, offsets: Floats) -> float:
        """Refuse columns that differ from a mix of others by no more than their own rounding.

        Returns the condition number.
        """
        centred = factor[self.intercept :, self.intercept :]
        if not len(centred):
            return 1.0
        spread = np.hypot.reduce(centred, axis=0, initial=0)
        size = np.hypot.reduce(factor, axis=0, initial=0)[self.intercept :]
        size += np.abs(offsets[:-1]) * math.sqrt(self.table.rows)
        # Spreadsheets save 15 digits, so float64 columns are not trusted to their last bit.
        dtypes = [column.dtype for column in self.table.columns[:-1]]
        precision = [max(1e-14, float(np.finfo(d).eps) if d.kind == "f" else 0) for d in dtypes]
        noise = 1e-13 * spread + np.minimum(precision * size, 1e-3 * spread)
        if np.linalg.svdvals(centred / noise)[-1] <= 1:
            mix = np.abs(np.linalg.svd(centred / noise).Vh[-1]) * spread / noise
            names = [self.table.names[i] for i in np.flatnonzero(mix > 1e-4 * mix.max())]
            raise ValueError(
                f"Each of the features {quoted(names)} can be worked out from the others, "
                "so the data cannot tell their weights apart. Leave one of them out."
                + (" Or raise ridge: it is too small to settle them." if self.ridge else "")
            )
        return float(np.linalg.cond(centred / spread))
