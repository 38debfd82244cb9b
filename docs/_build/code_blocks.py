"""Give each Python block in a rendered page what its buttons need."""

import functools
import html
import re

from _build import copying, snippets

_BLOCK = re.compile(
    rf'(?P<head><div class="language-(?:{"|".join(snippets.PYTHON)}) highlight"[^>]*>.*?<code)'
    r"(?P<tail>>(?P<code>.*?)</code>)",
    re.DOTALL,
)


@functools.lru_cache(maxsize=100)
def equip(page: str) -> str:
    codes = (html.unescape(re.sub(r"<[^>]+>", "", m["code"])) for m in _BLOCK.finditer(page))
    scripts = iter(copying.standalone(map(snippets.examples, codes)))
    # Material copies this attribute instead of the block's text.
    return _BLOCK.sub(
        lambda m: f'{m["head"]} data-copy="{html.escape(next(scripts))}"{m["tail"]}', page
    )
