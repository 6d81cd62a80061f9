/** Starts Pyodide from files that the page hands over, and adds to it on demand. */
import { parseTarGzip } from "nanotar";
import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import files from "../../build/files.json";
import type { Host } from "./contract";

const NOWHERE = "https://pyodide.invalid/";
const LIBRARY = "/lib/python3.14";
const SITE_PACKAGES = `${LIBRARY}/site-packages`;
const PACKS = { "stdlib.pack": LIBRARY, "numpy.pack": SITE_PACKAGES, "lab.pack": SITE_PACKAGES };

export async function startPyodide(file: Host["file"]): Promise<PyodideAPI> {
  // Pyodide only knows how to fetch its parts, so its fetch is answered here. Its zipped standard
  // library is left empty: plain files import faster.
  self.fetch = async (address) =>
    new Response(String(address).endsWith(".wasm") ? await file("pyodide.asm.wasm") : "", {
      headers: { "content-type": "application/wasm" },
    });
  const unpacked = Promise.all(
    Object.entries(PACKS).map(async ([name, folder]) => {
      const entries = await parseTarGzip(await file(name));
      return entries.map(({ name, data }) => ({ path: `${folder}/${name}`, data }));
    }),
  );
  const loading = loadPyodide({
    indexURL: NOWHERE,
    packageBaseUrl: NOWHERE,
    lockFileContents: JSON.stringify({ info: files.pyodide, packages: {} }),
    createPyodideModule,
    convertNullToNone: true,
    env: { PYTHONPATH: LIBRARY },
    async fsInit(FS) {
      const all = (await unpacked).flat();
      const folders = new Set(all.map(({ path }) => path.slice(0, path.lastIndexOf("/"))));
      for (const folder of folders) FS.mkdirTree(folder);
      for (const { path, data } of all) FS.writeFile(path, data ?? "", { canOwn: true });
    },
  });
  return (await Promise.all([loading, unpacked]))[0];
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
