"""A reader's mistake in a cell shows as a sentence."""

import subprocess
import sys


def test_ipython_shows_an_input_error_without_a_traceback():
    code = "from gtolab import Range\ntry: Range('AZ')\nexcept Exception: get_ipython().showtraceback()"
    shown = subprocess.run(
        [sys.executable, "-m", "IPython", "-c", code], capture_output=True, text=True
    ).stdout
    assert "InputError" in shown and "AZ" in shown
    assert "Traceback" not in shown and "notation.py" not in shown
