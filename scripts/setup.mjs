// Installs the pinned Node and Python packages, unless they are there already.
import { spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const root = dirname(import.meta.dirname);
const windows = process.platform === "win32";
export const python = join(root, ".venv", windows ? "Scripts/python.exe" : "bin/python");

/** Runs a command in the project's root, and exits if it fails. */
export function run(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: "inherit", ...options });
  if (error) console.error(error.message);
  if (status !== 0) process.exit(status ?? 1);
}

function installOnce(pins, folder, install) {
  const stamp = join(root, folder, ".installed");
  const wanted = hash("sha256", readFileSync(join(root, pins)));
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  console.log(`Installing what ${pins} lists…`);
  install();
  writeFileSync(stamp, wanted);
}

function systemPython() {
  const version = readFileSync(join(root, ".python-version"), "utf8").trim();
  const recent = ["-c", `import sys; sys.exit(sys.version_info < (${version.split(".")}))`];
  const names = [`python${version}`, "python3", "python", "py", "python3.15"];
  const found = names.find((name) => spawnSync(name, recent).status === 0);
  if (found) return found;
  console.error(`Logit Lab needs Python ${version} or later on the PATH.`);
  process.exit(1);
}

export function setup() {
  installOnce("package-lock.json", "node_modules", () =>
    run("npm ci --include=dev --ignore-scripts", [], { shell: true }),
  );
  installOnce("requirements.txt", ".venv", () => {
    run(systemPython(), ["-m", "venv", "--clear", ".venv"]);
    run(python, ["-m", "pip", "install", "--quiet", "-r", "requirements.txt"]);
  });
}
