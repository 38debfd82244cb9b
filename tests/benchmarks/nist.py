"""Correct digits on NIST's certified least-squares problems."""

import re

import numpy as np
from peers import PEERS, solve_with_ours


def read_problem(path):
    lines = path.read_text().splitlines()
    certified = {
        int(match[1]): float(match[2])
        for line in lines
        if (match := re.match(r"\s*B(\d+)\s+(\S+)\s+\S+\s*$", line))
    }
    first, last = re.search(r"Data\s+\(lines (\d+) to (\d+)\)", "\n".join(lines)).groups()
    data = np.loadtxt(lines[int(first) - 1 : int(last)])
    y, X = data[:, 0], data[:, 1:]
    if X.shape[1] == 1:
        X = np.column_stack([X[:, 0] ** k for k in range(1, max(certified) + 1)])
    return X, y, 0 in certified, np.array(list(certified.values()))


def correct_digits(found, certified):
    worst = np.max(np.abs(found - certified) / np.abs(certified))
    return float(np.clip(-np.log10(max(worst, 1e-15)), 0, 15))


def digits_table(folder):
    solvers = {"fit": solve_with_ours, **PEERS}
    rows = {}
    for path in sorted(folder.glob("*.dat")):
        X, y, intercept, certified = read_problem(path)
        rows[path.stem] = [
            correct_digits(prepare(X, y, intercept)(), certified) for prepare in solvers.values()
        ]
    if not rows:
        raise SystemExit(f"There are no .dat files in {folder}.")
    rows["Mean"] = np.mean(list(rows.values()), axis=0)
    return [["Set", *solvers], *([name, *(f"{d:.1f}" for d in row)] for name, row in rows.items())]
