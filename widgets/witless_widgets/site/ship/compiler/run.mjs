// Runs tasks.py in Pyodide, with the current folder as its own.
// Arguments: Pyodide's folder, the standard library to start from, and a Python statement.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, stdLibURL, statement] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const pyodide = await loadPyodide({ stdLibURL });
pyodide.mountNodeFS("/work", process.cwd());
pyodide.FS.chdir("/work");
try {
  pyodide.runPython(`${readFileSync(new URL("tasks.py", import.meta.url), "utf8")}\n${statement}`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
