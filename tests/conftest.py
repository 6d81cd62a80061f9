import sys

import pytest

from logitlab import arrays, packed

# Hypothesis is not among the wheels that the Pyodide run installs.
if sys.platform == "emscripten":
    collect_ignore_glob = ["*_properties.py"]
else:
    from hypothesis import settings

    settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
    settings.load_profile("seeded")


@pytest.fixture
def with_numkong(monkeypatch):
    """Turns NumKong on, as in a recent browser, or off, as in an older one."""

    def turn(wanted):
        numkong = pytest.importorskip("numkong") if wanted else None
        if wanted and arrays.HAS_BLAS:  # here it has found its own kernels
            monkeypatch.setattr(numkong, "enable_capability", lambda _: None)
        arrays.numkong.cache_clear()
        monkeypatch.setattr(packed, "HAS_BLAS", False)
        with monkeypatch.context() as browser:
            browser.setattr(arrays, "HAS_BLAS", False)
            browser.setitem(sys.modules, "numkong", numkong)
            assert (arrays.numkong() is not None) == wanted

    yield turn
    arrays.numkong.cache_clear()
