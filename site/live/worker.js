// Runs Python away from the page, so that an endless loop freezes nothing and can be ended.

async function bytesOf(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

async function start() {
  const [python, packages] = await Promise.all([
    import(new URL("pyodide/pyodide.mjs", location).href).then(({ loadPyodide }) => loadPyodide()),
    bytesOf("packages.zip"),
  ]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(packages, "zip", { extractDir });
  return { files: python.FS, handle: python.pyimport("in_browser").handle };
}

const started = start();

onmessage = async ({ data: { id, request } }) => {
  try {
    const { files, handle } = await started;
    const { recipe } = request;
    if (recipe && !files.analyzePath(recipe).exists) {
      files.writeFile(recipe, new Uint8Array(await bytesOf(`widgets/${recipe}`)));
    }
    postMessage({ id, result: JSON.parse(handle(JSON.stringify(request))) });
  } catch (error) {
    postMessage({ id, failure: String(error) });
  }
};
