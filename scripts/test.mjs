import { python, run, setup } from "./setup.mjs";

setup();
const { chromiumPath } = await import("./chromium.mjs");
const playwright = "node_modules/@playwright/test/cli.js";
const node = process.execPath;

run(python, ["build_assets.py"]);
run(python, ["-m", "pytest"]);

const pytest = ["--quiet", "--upgrade", "--target", "build/pytest", "-c", "requirements.txt"];
run(python, ["-m", "pip", "install", ...pytest, "pytest"]);
run(node, ["scripts/pyodide.mjs", "tests/in_pyodide.py"]);

if (!chromiumPath) run(node, [playwright, "install", "chromium"]);
run(node, [playwright, "test"]);
