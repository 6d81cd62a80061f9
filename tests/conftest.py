import sys

# Hypothesis is not among the wheels that the Pyodide run installs.
if sys.platform == "emscripten":
    collect_ignore_glob = ["*_properties.py"]
else:
    from hypothesis import settings

    settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
    settings.load_profile("seeded")
