"""Change the library in one place at a time, with cosmic-ray, and count what the checks catch.

Two shares are measured, on a scratch copy of the project:

- of the changes to its arithmetic, those that the pages and docstrings catch alone. Arithmetic
  means that one of + - * / // % ** becomes another, or that a minus sign goes;
- of all changes, those that these or the library's tests catch. The rest of the suite could only
  add to that, and is too slow to run for each change.

Changes to annotations and signatures, and swaps between arithmetic and bitwise operators, are left
out: they only make Python raise, so they would flatter both shares. A change counts as harmless
only if nothing catches it and harmless_changes.toml gives a reason.

Needs the `mutation` dependency group, and a system that can fork.
"""

import collections
import gc
import importlib
import json
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
LIBRARY = ROOT / "linreg_guide"
TESTS = ROOT / "tests/library"
HARMLESS = Path(__file__).with_name("harmless_changes.toml")

SIGN, BITS = "(Add|Sub|Mul|Div|FloorDiv|Mod|Pow)", "(RShift|LShift|BitOr|BitAnd|BitXor)"
ARITHMETIC = re.compile(f"BinaryOperator_{SIGN}_{SIGN}$|UnaryOperator_Delete_USub$")
LEFT_OUT = re.compile(f"BinaryOperator_({SIGN}_{BITS}|{BITS}_{SIGN})$|Variable")
# Loaded once, so that each forked process starts warm.
PRELOADED = ["pytest", "sybil", "markdown", "hatchling.builders.wheel", "matplotlib.pyplot"]
PRELOADED += ["pandas", "polars", "sklearn.datasets", "sklearn.linear_model", "statsmodels.api"]


class Mutant(NamedTuple):
    path: Path
    line: int
    column: int
    function: str | None
    operator: str
    occurrence: int

    @property
    def is_arithmetic(self):
        return bool(ARITHMETIC.search(self.operator))

    def code(self):
        from cosmic_ray.mutating import mutate_code

        return mutate_code(
            self.path.read_text("utf-8"), operators()[self.operator], self.occurrence
        )

    def __str__(self):
        changed = self.code().splitlines()[self.line - 1].strip()
        return f"{self.path.relative_to(ROOT)}:{self.line}:{self.column}: {changed}"


def operators():
    from cosmic_ray.operators.provider import OperatorProvider

    provider = OperatorProvider()
    return {name: provider[name]() for name in provider if not LEFT_OUT.search(name)}


def is_notation(node):
    """Annotations, and the stars and slashes that only look like arithmetic."""
    if node.type == "operator" and node.parent.type in ("parameters", "dictorsetmaker"):
        return True
    while node.parent:
        before = node.get_previous_sibling()
        if before == "->" or (before == ":" and node.parent.type in ("tfpdef", "annassign")):
            return True
        node = node.parent
    return False


def mutants_of(path):
    from cosmic_ray.ast import ast_nodes, get_ast_from_path

    nodes = list(ast_nodes(get_ast_from_path(path)))
    for name, operator in operators().items():
        places = [(node, start) for node in nodes for start, _ in operator.mutation_positions(node)]
        for occurrence, (node, start) in enumerate(places):
            function = node.search_ancestor("funcdef")
            if not is_notation(node):
                yield Mutant(path, *start, function and function.name.value, name, occurrence)


def harmless_places():
    """Each file, line and column that the list of harmless changes covers."""
    places = set()
    for entry in tomllib.loads(HARMLESS.read_text("utf-8"))["harmless"]:
        for fragment in entry["code"]:
            found = [
                (path, number, column)
                for path in LIBRARY.glob("*.py")
                for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
                for match in re.finditer(re.escape(fragment), line)
                for column in range(*match.span())
            ]
            if not found:
                raise SystemExit(f"{HARMLESS.name} lists {fragment!r}, which the library lacks.")
            places.update(found)
    return places


def passes(check):
    """A check is a page, a module's docstrings or one file of the library's tests."""
    import pytest

    if not check.is_relative_to(TESTS):
        from checker import page

        return not page.check(check.read_text("utf-8"), check)
    options = ["-x", "-o", "addopts=", "--assert=plain", "--tb=no", "-p", "no:cacheprovider"]
    options += [f"--basetemp={ROOT / '.pytest-temp'}"]
    return pytest.main([*options, str(check)]) == pytest.ExitCode.OK


def in_child(work):
    """The last value that `work` yields in a forked process, however that process ends."""
    gc.freeze()  # or the child's collections go through all that is preloaded
    read, write = os.pipe()
    if not (child := os.fork()):
        try:
            with open(os.devnull, "w") as nowhere, open(write, "w") as pipe:
                os.dup2(nowhere.fileno(), 1)
                os.dup2(nowhere.fileno(), 2)
                for value in work():
                    print(json.dumps(value), file=pipe, flush=True)
        finally:
            os._exit(0)
    os.close(write)
    with open(read) as pipe:
        lines = pipe.readlines()
    os.waitpid(child, 0)
    return json.loads(lines[-1]) if lines else None


class Baseline(NamedTuple):
    seconds: float
    functions: list  # those of the library that the check calls, as [file, name]


def baseline(check):
    def work():
        called, start = set(), time.process_time()
        sys.settrace(lambda frame, *_: called.add(frame.f_code))
        if passes(check):
            ours = [code for code in list(called) if code.co_filename.startswith(str(LIBRARY))]
            yield time.process_time() - start, [(c.co_filename, c.co_name) for c in ours]

    if not (result := in_child(work)):
        raise SystemExit(f"{check.relative_to(ROOT)} fails before any change is made.")
    return Baseline(*result)


class Hunter:
    """Tries the checks on mutants, and learns which are likeliest to fail."""

    def __init__(self, checks):
        self.baselines = {check: baseline(check) for check in checks}
        self.catches = collections.Counter()

    def likeliest_first(self, mutant, checks):
        def promise(check):
            here = self.catches[check, mutant.path, mutant.line]
            nearby = self.catches[check, mutant.path, mutant.function]
            return (0.1 + 20 * here + nearby) / (0.05 + self.baselines[check].seconds)

        function = [str(mutant.path), mutant.function]
        reach = [c for c in checks if not function[1] or function in self.baselines[c].functions]
        return sorted(reach, key=promise, reverse=True)

    def first_to_fail(self, mutant, groups):
        def work():
            for check in (c for group in groups for c in self.likeliest_first(mutant, group)):
                yield str(check)
                # Processor time, so that a busy machine cannot pass for an endless loop.
                signal.setitimer(signal.ITIMER_PROF, 3 + 3 * self.baselines[check].seconds)
                if not passes(check):
                    return
            yield None

        original, code = ROOT / "original.bak", mutant.code()
        mutant.path.rename(original)  # keeps its date, so that its bytecode stays valid
        mutant.path.write_text(code, "utf-8")
        failed = in_child(work)
        original.replace(mutant.path)
        if failed is not None:
            for place in (mutant.line, mutant.function):
                self.catches[Path(failed), mutant.path, place] += 1
        return failed and Path(failed)


def try_all(mutants):
    """What catches each: "pages", "tests", or nothing. Pages go first for changes to arithmetic."""

    def sources():
        from checker import page

        yield [str(path) for path in page.sources()]

    pages, tests = list(map(Path, in_child(sources))), sorted(TESTS.glob("test_*.py"))
    hunter = Hunter(pages + tests)
    sys.dont_write_bytecode = True  # or one change could be mistaken for the next
    for mutant in mutants:
        groups = [pages, tests] if mutant.is_arithmetic else [pages + tests]
        check = hunter.first_to_fail(mutant, groups)
        yield check and ("tests" if check in tests else "pages")


def meets_goal(title, caught, tried, harmless, goal):
    share = caught / max(1, tried - harmless)
    print(
        f"{title}: {caught} of {tried} ({caught / max(1, tried):.1%}). "
        f"Leaving out {harmless} harmless changes: {share:.1%}, against a goal of {goal:.0%}."
    )
    return share >= goal


def measure(seed, sample):
    os.nice(5)
    for name in PRELOADED:
        importlib.import_module(name)
    harmless = harmless_places()
    every = [mutant for path in sorted(LIBRARY.glob("*.py")) for mutant in mutants_of(path)]
    chosen = random.Random(seed).sample(every, min(sample or len(every), len(every)))
    chosen.sort(key=lambda mutant: mutant[:3])
    print(f"Trying {len(chosen)} of {len(every)} changes to the library.", flush=True)

    overall, arithmetic = collections.Counter(), collections.Counter()
    for mutant, catcher in zip(chosen, try_all(chosen), strict=True):
        outcome = catcher or ("harmless" if mutant[:3] in harmless else "not caught")
        overall[outcome] += 1
        arithmetic[outcome] += mutant.is_arithmetic
        if outcome == "not caught":
            print(f"not caught: {mutant}", flush=True)
        elif outcome == "tests" and mutant.is_arithmetic:
            print(f"not by a page: {mutant}", flush=True)
    shares = [
        ("Changes to arithmetic that the pages catch", arithmetic, arithmetic["pages"], 0.90),
        ("Changes that the suite catches", overall, overall["pages"] + overall["tests"], 0.98),
    ]
    met = [meets_goal(title, n, of.total(), of["harmless"], goal) for title, of, n, goal in shares]
    sys.exit(not all(met))


def main(seed, sample):
    """Measure in a new process, on a scratch copy. Returns 0 if both goals are met."""
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(listing, cwd=ROOT, text=True).splitlines()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder).resolve()
        for name in names:
            if (ROOT / name).is_file():
                (scratch / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(ROOT / name, scratch / name)
        env = os.environ | {
            "PYTHONPATH": os.pathsep.join(str(scratch / p) for p in ("", "docs", "tests")),
            "PYTHONDONTWRITEBYTECODE": "",
            "MPLBACKEND": "agg",
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
            **dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "POLARS_MAX_THREADS"], "1"),
        }
        code = f"from drift.mutate_library import measure; measure{(seed, sample)!r}"
        return subprocess.call([sys.executable, "-c", code], cwd=scratch, env=env)
