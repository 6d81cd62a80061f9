import { join } from "node:path";
import { python, root, run, setup } from "./setup.mjs";

setup();
// File names in the arguments are relative to where the user typed the command.
run(python, [join(root, "build_assets.py"), ...process.argv.slice(2)], {
  cwd: process.env.INIT_CWD,
});
