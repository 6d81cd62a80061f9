// Runs one of the project's Python files in Pyodide, with the project's root as its folder.
import { loadPyodide } from "pyodide";
import { root } from "./setup.mjs";

const pyodide = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
pyodide.mountNodeFS("/project", root);
pyodide.FS.chdir("/project");
const sys = pyodide.pyimport("sys");
sys.argv = pyodide.toPy(process.argv.slice(2));
sys.path.insert(0, "/project/py");

const reference = process.env.LOGITLAB_REFERENCE_DATA;
if (reference) {
  pyodide.mountNodeFS("/reference", reference);
  pyodide.pyimport("os").environ.set("LOGITLAB_REFERENCE_DATA", "/reference");
}

try {
  pyodide.pyimport("runpy").run_path.callKwargs(process.argv[2], { run_name: "__main__" });
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
