// node precompile.mjs WORK: runs precompile.py on that folder, under the Pyodide that is in it.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const work = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(`${work}/package/pyodide.mjs`));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/work", work);
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
pyodide.globals.get("precompile")(pyodide.globals.get("Path")("/work"));
