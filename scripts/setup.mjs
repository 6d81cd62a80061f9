// Installs the pinned Node and Python packages, unless they are there already.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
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
  const wanted = createHash("sha256")
    .update(readFileSync(join(root, pins)))
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  console.log(`Installing what ${pins} lists…`);
  install();
  writeFileSync(stamp, wanted);
}

function systemPython() {
  const recent = ["-c", "import sys; sys.exit(sys.version_info < (3, 11))"];
  const names = ["python3", "python", "py", ...[14, 13, 12, 11].map((n) => `python3.${n}`)];
  const found = names.find((name) => spawnSync(name, recent).status === 0);
  if (found) return found;
  console.error("Logit Lab needs Python 3.11 or later on the PATH.");
  process.exit(1);
}

export function setup() {
  installOnce("package-lock.json", "node_modules", () =>
    run("npm ci --include=dev --ignore-scripts", [], { shell: true }),
  );
  installOnce("requirements.txt", ".venv", () => {
    run(systemPython(), ["-m", "venv", ".venv"]);
    run(python, ["-m", "pip", "install", "--quiet", "-r", "requirements.txt"]);
  });
}
