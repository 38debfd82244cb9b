"""Turn `![alt text](figure:module.function)`, and the caption after it, into a figure."""

import functools
import importlib
import inspect
import re
from collections.abc import Callable

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from mkdocs.exceptions import PluginError
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from _build import downloads, svg
from _build.figures import style
from _build.slicing import History

_FIGURE = re.compile(
    r'<p><img alt="(?P<alt>[^"]*)" src="figure:(?P<name>[^"]*)" />(?P<caption>.*?)</p>', re.DOTALL
)
Drawing = Callable[[], Axes | list[Axes]]


def embed(content: str, page: Page) -> str:
    def replace(match: re.Match[str]) -> str:
        try:
            return _figure(match["name"], match["alt"], match["caption"], page)
        except ValueError as error:
            raise PluginError(f"{page.file.src_uri}: figure {match['name']}: {error}") from error

    content = _FIGURE.sub(replace, content)
    if stray := re.search(r'src="figure:([^"]*)', content):
        raise PluginError(f"{page.file.src_uri}: figure {stray[1]} must start its own paragraph.")
    return content


def _figure(name: str, alt: str, caption: str, page: Page) -> str:
    if not alt.strip() or not caption.strip():
        raise ValueError("It needs alt text, and a caption on the next line.")
    style_url = get_relative_url(downloads.FIGURE_STYLE, page.url)
    return (
        f'<figure class="figure" id="{name.replace(".", "-")}">'
        f'<div class="panels" role="img" aria-label="{" ".join(alt.split())}">'
        f'<span data-search-exclude="">{_panels(name)}</span></div>'
        f"<figcaption>{caption.strip()}</figcaption></figure>"
        f'<details class="figure-source" data-search-exclude=""><summary>Figure source</summary>'
        f'{_source(name)}<p>All figures share <a href="{style_url}">style.py</a>.</p></details>'
    )


def _find(name: str) -> Drawing:
    module, _, function = name.partition(".")
    try:
        drawing: Drawing = getattr(importlib.import_module(f"_build.figures.{module}"), function)
    except (ModuleNotFoundError, AttributeError) as error:
        raise ValueError(f"There is no such figure ({error}).") from error
    return drawing


def draw(name: str) -> list[Figure]:
    """A figure's panels. Call it, and save them, inside `style.context()`."""
    panels = _find(name)()
    figures = [ax.figure for ax in (panels if isinstance(panels, list) else [panels])]
    return [figure for figure in figures if isinstance(figure, Figure)]


@functools.cache
def _panels(name: str) -> str:
    with style.context():
        prefix = name.replace(".", "-")
        return "".join(svg.inline(panel, f"{prefix}-{i}") for i, panel in enumerate(draw(name)))


@functools.cache
def _source(name: str) -> str:
    """The function, with the imports and helpers that it uses."""
    lines, first = inspect.findsource(_find(name))
    function = inspect.getsource(_find(name))
    history = History()
    history.add("".join(lines[:first]))
    start = len(history)
    history.add(function)
    imports, helpers = history.needed_by(start)
    source = "\n\n".join(["\n".join(imports), *helpers, function])
    return highlight(source, PythonLexer(), HtmlFormatter(wrapcode=True))
