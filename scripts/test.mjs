import { python, run, setup } from "./setup.mjs";

setup();
const { chromiumPath } = await import("./chromium.mjs");
const playwright = "node_modules/@playwright/test/cli.js";
const node = process.execPath;

// On a busy machine, BLAS threads that wait for each other make the tests five times slower.
process.env.OPENBLAS_NUM_THREADS = "1";
run(python, ["build_assets.py"]);
run(python, ["-m", "pytest", "-n", "2", "--dist", "worksteal"]);

const pytest = ["--quiet", "--upgrade", "--target", "build/pytest", "-c", "requirements.txt"];
run(python, ["-m", "pip", "install", ...pytest, "pytest"]);
run(node, ["scripts/pyodide.mjs", "tests/in_pyodide.py"]);

if (!chromiumPath) run(node, [playwright, "install", "chromium"]);
run(node, [playwright, "test"]);
