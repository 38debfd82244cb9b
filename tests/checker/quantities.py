"""Find the numbers in a page's text, and tell them from digits that measure nothing."""

import re
from decimal import Decimal
from typing import NamedTuple

_NOT_QUANTITIES = re.compile(
    r"""
      \A---\n(?s:.*?)\n---\n                                # front matter
    | <!--(?s:.*?)--> | </?[a-z]+(?:\s+[\w-]+(?:="[^"]*")?)*\s*/?> | &\#\w+;
    | \]\([^)\s]*\) | \{:?\ ?[.\#][a-z][^}]*\}              # link targets, attribute lists
    | ^[ \t]*(?:\#+\ )?\d{1,2}\.(?=\ )                      # numbered headings and lists
    | \[\d+\.(?=\ )                                         # a link that quotes such a heading
    | (?i:\b(?:chapters?|exercise|part|step)\s+\d+\b(?![.,]\d)(?:(?:–|\s+and\s+|\s+to\s+)\d+\b)?)
    | \b\d-?D\b
    | \^\d(?![\d.]\d) | \^\{-1\} | (?<=\S)_\d\b | _\{i=1\} | \\frac\{1\}\{n\}
    | \\[A-Za-z]+                                           # so that \times2 still shows its 2
    """,
    re.VERBOSE | re.MULTILINE,
)
_NUMBER = re.compile(
    r"(?P<minus>[-−]\s*\\?\$?)?(?<![A-Za-z0-9.])"
    r"(?P<digits>(?:[0-9]{1,3}(?:(?:,|\{,\})[0-9]{3})+(?![0-9])|[0-9]+|(?=\.[0-9]))"
    r"(?:\.[0-9]+)?(?:e[-−+]?[0-9]+)?)"
)


class Quantity(NamedTuple):
    start: int
    end: int
    size: Decimal
    signs: tuple[int, ...]  # in "a - 5", the 5 may stand for 5 or for -5

    def __str__(self):
        return f"{self.size * self.signs[0]:,f}"

    def shows(self, value):
        """Is this `value`, rounded to the digits shown?"""
        half_digit = 0.5 * 10.0 ** self.size.as_tuple().exponent * (1 + 1e-6)
        return any(abs(sign * float(self.size) - value) <= half_digit for sign in self.signs)

    def equals(self, other):
        return self.size == other.size and bool({*self.signs} & {*other.signs})

    def is_one_digit_from(self, other):
        mine = f"{self.size:f}"
        theirs = f"{other.size:.{len(mine.partition('.')[2])}f}"
        if Decimal(theirs) != other.size or len(mine) != len(theirs):
            return False
        return sum(a != b for a, b in zip(mine, theirs, strict=True)) == 1


def in_code(code):
    return _find(re.sub(r"(?<=\d)_(?=\d{3})", "", code))


def in_prose(text):
    return _find(_NOT_QUANTITIES.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), text))


def _find(text):
    found = []
    for match in _NUMBER.finditer(text):
        minus, before = match["minus"], text[match.start() - 1 : match.start()]
        subtracts = minus and (re.search(r"\s", minus) or before.isalnum() or before == ")")
        signs = (1, -1) if subtracts else (-1,) if minus else (1,)
        size = Decimal(re.sub(r"[{,}]", "", match["digits"]).replace("−", "-"))
        found.append(Quantity(*match.span("digits"), size, signs))
    return found
