/** Starts Pyodide from files that the page hands over, and adds to it on demand. */
import { parseTar } from "nanotar";
import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import files from "../../build/files.json";
import type { Host } from "./contract";

const NOWHERE = "https://pyodide.invalid/";
const LIBRARY = "/lib/python3.14";
const SITE_PACKAGES = `${LIBRARY}/site-packages`;

/** Reads packs, and gives a function that writes their files among Python's. */
async function unpacked(file: Host["file"], packs: Record<string, string>) {
  const read = async ([pack, folder]: [string, string]) =>
    parseTar(await file(pack)).map(({ name, data }) => ({
      path: `${folder}/${name}`,
      data,
    }));
  const all = (await Promise.all(Object.entries(packs).map(read))).flat();
  return (FS: PyodideAPI["FS"]) => {
    const folders = new Set(all.map(({ path }) => path.slice(0, path.lastIndexOf("/"))));
    for (const folder of folders) FS.mkdirTree(folder);
    for (const { path, data } of all) FS.writeFile(path, data ?? "", { canOwn: true });
  };
}

/** A compiled module cannot cross to a worker without an origin, nor in every browser. */
async function interpreter(host: Host) {
  const shared = origin !== "null" && (await host.compiled().catch(() => null));
  return shared || WebAssembly.compile(await host.file("pyodide.asm.wasm"));
}

export async function startPyodide(host: Host): Promise<PyodideAPI> {
  // Pyodide only knows how to fetch its two parts. Its zipped standard library is left empty, as
  // plain files import faster, and its interpreter comes from the page.
  self.fetch = async () => new Response("");
  const compiling = interpreter(host);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiling;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  const first = unpacked(host.file, { "python.pack": LIBRARY, "lab.pack": SITE_PACKAGES });
  const loading = loadPyodide({
    indexURL: NOWHERE,
    packageBaseUrl: NOWHERE,
    lockFileContents: JSON.stringify({ info: files.pyodide, packages: {} }),
    createPyodideModule,
    convertNullToNone: true,
    env: { PYTHONPATH: LIBRARY },
    fsInit: async (FS) => (await first)(FS),
  });
  return (await Promise.all([loading, first, compiling]))[0];
}

/** The parts of Python and numpy that reading the pad does without. */
export async function complete(pyodide: PyodideAPI, file: Host["file"]) {
  (await unpacked(file, { "more.pack": LIBRARY }))(pyodide.FS);
  pyodide.pyimport("page.stand_ins").files_arrived();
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
