"""Measure how well drift is caught, or accept a deliberate change."""

import argparse
import os
import sys
from pathlib import Path

TESTS = Path(__file__).parents[1]
sys.path[:0] = [str(TESTS.parent), str(TESTS.parent / "docs"), str(TESTS)]
os.environ["MPLBACKEND"] = "agg"

if __name__ == "__main__":
    import mutate_library
    import mutate_pages
    import update

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "task", nargs="?", choices=["pages", "library", "update"], help="default: measure both"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--sample", type=int, help="try only this many changes of each kind")
    options = parser.parse_args()
    if options.task == "update":
        sys.exit(update.main())
    tasks = {"pages": mutate_pages, "library": mutate_library}
    chosen = [tasks[options.task]] if options.task else tasks.values()
    sys.exit(max(task.main(options.seed, options.sample) for task in chosen))
