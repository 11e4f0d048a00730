"""A warning that a test does not ask for fails it: ordinary input must be read without one."""

import warnings

import pytest

from gtolab import InputWarning


@pytest.fixture(autouse=True)
def _unexpected_warnings_fail():
    with warnings.catch_warnings():
        warnings.simplefilter("error", InputWarning)
        yield
