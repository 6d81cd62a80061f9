/** Starts Pyodide from files that the page hands over, and adds to it on demand. */
import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import files from "../../build/files.json";
import type { Host } from "./contract";

const NOWHERE = "https://pyodide.invalid/";
const SITE_PACKAGES = "/lib/python3.14/site-packages";
const RUNTIME: Record<string, [file: string, type: string]> = {
  "pyodide.asm.wasm": ["pyodide.asm.wasm", "application/wasm"],
  "python_stdlib.zip": ["stdlib.zip", "application/zip"],
};

export async function startPyodide(file: Host["file"]): Promise<PyodideAPI> {
  // Pyodide only knows how to fetch its parts, so its fetch is answered from the page.
  self.fetch = async (address) => {
    const [name, type] = RUNTIME[String(address).replace(NOWHERE, "")];
    return new Response(await file(name), { headers: { "content-type": type } });
  };
  const archives = Promise.all([file("numpy.zip"), file("lab.zip")]);
  const [pyodide] = await Promise.all([
    loadPyodide({
      indexURL: NOWHERE,
      packageBaseUrl: NOWHERE,
      lockFileContents: JSON.stringify({ info: files.pyodide, packages: {} }),
      createPyodideModule,
      convertNullToNone: true,
    }),
    archives,
  ]);
  for (const archive of await archives) {
    pyodide.unpackArchive(archive, "zip", { extractDir: SITE_PACKAGES });
  }
  pyodide.FS.mkdirTree(`${SITE_PACKAGES}/logitlab/data`);
  return pyodide;
}

/** Brings in what Python found missing: a set of digits, or a library that reads files. */
export async function supply(pyodide: PyodideAPI, file: Host["file"], need: string) {
  if (need.endsWith(".npz")) {
    const path = `${SITE_PACKAGES}/logitlab/data/${need}`;
    return pyodide.FS.writeFile(path, await file(need), { canOwn: true });
  }
  pyodide.unpackArchive(await file("micropip.zip"), "zip", { extractDir: SITE_PACKAGES });
  const wheels: Record<string, string> = files.wheels;
  const names = need === "openpyxl" ? ["et_xmlfile", need] : [need];
  const paths = await Promise.all(
    names.map(async (name) => {
      const path = `/tmp/${wheels[`${name}.zip`]}`;
      pyodide.FS.writeFile(path, await file(`${name}.zip`));
      return path;
    }),
  );
  await pyodide.pyimport("page.wheels").install(paths);
}
