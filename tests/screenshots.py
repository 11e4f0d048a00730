"""Photograph a lesson from top to bottom in the real JupyterLab, in a window 1,280 pixels wide."""

import argparse

from lab import start_lab

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lesson", help="a number, such as 04, or the path of a notebook")
    parser.add_argument("folder", help="where the pictures go")
    parser.add_argument("--dark", action="store_true", help="use the dark theme")
    parser.add_argument("--no-run", action="store_true", help="show the saved outputs, without Run All")
    parser.add_argument("--unfold", action="store_true", help="open the hints and solutions")
    options = parser.parse_args()
    with start_lab(dark=options.dark, height=1500) as lab:
        lab.open(options.lesson)
        if not options.no_run:
            lab.run_all()
        if options.unfold:
            lab.page.locator(".jp-Cell details").evaluate_all("folds => folds.forEach(f => f.open = true)")
        prefix = lab.path.name[:2] + "-dark" * options.dark + "-saved" * options.no_run
        print(*lab.photograph(options.folder, prefix), sep="\n")
