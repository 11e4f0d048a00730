"""Run the benchmarks and print their tables in Markdown."""

import argparse
import importlib
import os
import platform

PARTS = ("peers", "jobs", "growth", "lessons")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=PARTS, help="run one part and not all")
    only = parser.parse_args().only
    # The peers have one thread, and are timed in this process, so NumPy is loaded here with one too.
    # All else is timed in processes of its own, which use every core, as a reader's do.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    importlib.import_module("numpy")
    del os.environ["OPENBLAS_NUM_THREADS"]
    print(f"Python {platform.python_version()} on {platform.machine()}, with {os.cpu_count()} cores")
    for part in [only] if only else PARTS:
        print()
        for number, row in enumerate(importlib.import_module(f"benchmarks.{part}").table()):
            print(f"| {' | '.join(row)} |" + ("" if number else "\n" + "|---" * len(row) + "|"), flush=True)


if __name__ == "__main__":
    main()
