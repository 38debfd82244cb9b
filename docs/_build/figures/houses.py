"""The five houses, which many chapters draw."""

from typing import Any

from matplotlib.axes import Axes

from _build.figures.style import panel
from linreg_guide import Model, datasets, fit, plot
from linreg_guide.plot import Span

HOUSES = datasets.five_houses()
FIRST = Model(0, {"size": 0.5}, "price")
SECOND = Model(3, {"size": 0.55}, "price")
BEST = fit(HOUSES, "price")


def house_panel(
    x: Span = (35, 145), y: Span = (15, 85), data: Any = HOUSES, title: str = ""
) -> Axes:
    ax = panel("size (m²)", "price (lakhs)", x, y, title=title)
    return plot.points(ax, data, "size", "price")
