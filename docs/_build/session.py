"""Run a snippet as Python's prompt would, and return all that it prints."""

import ast
import contextlib
import io
import warnings
from typing import Any


def run(source: str, names: dict[str, Any], echo: bool = True) -> str:
    """Warnings and errors are part of the output, so a page passes only if it shows them."""
    output = io.StringIO()
    with (
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(output),
        warnings.catch_warnings(action="always"),
    ):
        warnings.showwarning = _show_warning
        try:
            tree = ast.parse(source, "<snippet>")
            if echo:
                exec(compile(ast.Interactive(tree.body), "<snippet>", "single"), names)
            else:
                exec(compile(tree, "<snippet>", "exec"), names)
        except (Exception, SystemExit) as error:
            print(f"Traceback (most recent call last):\n  ...\n{type(error).__name__}: {error}")
    return output.getvalue().rstrip("\n")


def _show_warning(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
    print(f"{category.__name__}: {message}")
