// Survey the exercises in Pyodide, then compile every module that this imported, which spares
// each reader's browser the work. Arguments: node_modules, and runtime.py's working folder.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

// Node would quote the line that threw, which is the whole of Pyodide.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [packages, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${packages}/pyodide/pyodide.mjs`));
const python = await loadPyodide();
python.mountNodeFS("/build", folder);
python.mountNodeFS(python.runPython("import site; site.getsitepackages()[0]"), `${folder}/packages`);

const survey = python.pyimport("in_browser").handle(readFileSync(`${folder}/request.json`, "utf8"));
writeFileSync(`${folder}/survey.json`, survey);

python.runPython(`
import sys
specs = [module.__spec__ for module in sys.modules.values() if getattr(module, "__spec__", None)]

import pathlib, py_compile

for spec in specs:
    if (spec.origin or "").endswith(".py"):
        _, is_zipped, name = spec.origin.partition(".zip/")
        compiled = f"/build/stdlib/{name}c" if is_zipped else spec.cached
        source = pathlib.Path("/tmp/source.py")
        source.write_bytes(spec.loader.get_data(spec.origin))
        unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(source, compiled, spec.origin, doraise=True, invalidation_mode=unchecked)
`);
