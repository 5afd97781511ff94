// Starts Python in a worker, with physlab in it, for a notebook on the site and for a page.

// `files` are those of fetchFirstFiles. A worker with no origin may be unable to fetch them for itself.
// `report` hears of any other download: {failed} with why, and {fetching} with a library's name, and then with "".
async function startPython({ python, files, options, report }) {
  // Pyodide only logs a download that fails, and then waits for ever.
  const plainFetch = fetch.bind(self);
  self.fetch = async (request) => {
    const address = String(request.url ?? request);
    const name = address.split("/").pop();
    try {
      const bytes = files[name] ?? (await fetchWhole(python.own[name] ?? address, () => {}, plainFetch));
      return new Response(bytes, { headers: { "Content-Type": name.endsWith(".wasm") ? "application/wasm" : "" } });
    } catch (error) {
      report({ failed: error.message });
      throw error;
    }
  };
  // A worker with no origin can import from a data address, and not from a blob's.
  const imported = (name) => import(new FileReaderSync().readAsDataURL(new Blob([files[name]], { type: "text/javascript" })));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(imported));
  const pyodide = await loadPyodide({ ...options, indexURL: python.where, createPyodideModule });
  self.fetch = plainFetch;

  const extractDir = pyodide.runPython("__import__('sysconfig').get_path('purelib')");
  const install = (bytes) => pyodide.unpackArchive(bytes, "zip", { extractDir });
  const download = (name) => {
    const request = new XMLHttpRequest();
    request.open("GET", addressOf(python, name), false); // an import cannot wait in any other way
    request.responseType = "arraybuffer";
    request.send();
    if (request.status !== 200) throw new Error(`${name} gave status ${request.status}`);
    install(request.response);
  };
  const { packages } = pyodide.lockfile;
  const bring = ({ name, depends, file_name }) => {
    if (name in pyodide.loadedPackages) return;
    depends.forEach((needed) => bring(packages[needed.replaceAll("_", "-")]));
    download(file_name);
    pyodide.loadedPackages[name] = "default channel";
  };
  install(files["physlab.zip"]);
  pyodide.registerJsModule("physlab_browser", {
    python,
    // For libraries.py. Returns why the library cannot be had, or "".
    fetch_library(module) {
      const listed = Object.values(packages).find(({ imports }) => imports.includes(module));
      if (!listed && !python.own[`${module}.zip`]) return "this page does not have it";
      try {
        report({ fetching: module });
        listed ? bring(listed) : download(`${module}.zip`);
        return "";
      } catch {
        return "it could not be fetched. Check the network, and try again";
      } finally {
        report({ fetching: "" });
      }
    },
  });
  return pyodide;
}
