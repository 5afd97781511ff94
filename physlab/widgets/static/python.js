// Starts Python in a worker, with physlab in it, for the site and for a shared page.

// `where` is the address of a Pyodide distribution, and `archive` that of a zip to install.
// `extras` has the addresses of further zips, by the name of the library in each.
// `report` hears of each download: {fetched} with its address, or {failed}.
async function startPython({ where, archive, extras = {}, options, report }) {
  // Pyodide only logs a download that fails, and then waits for ever.
  const plainFetch = fetch;
  self.fetch = async (address, ...rest) => {
    const response = await plainFetch(address, ...rest).catch((error) => error);
    report({ [response.ok ? "fetched" : "failed"]: String(address.url ?? address) });
    if (response instanceof Error) throw response;
    return response;
  };
  const [{ loadPyodide }, zip] = await Promise.all([
    import(`${where}pyodide.mjs`),
    fetch(archive).then((response) => response.arrayBuffer()),
  ]).catch((error) => {
    report({ failed: where });
    throw error;
  });
  const pyodide = await loadPyodide({ ...options, indexURL: where });
  self.fetch = plainFetch;

  const extractDir = pyodide.runPython("__import__('sysconfig').get_path('purelib')");
  const install = (bytes) => pyodide.unpackArchive(bytes, "zip", { extractDir });
  const download = (address) => {
    const request = new XMLHttpRequest();
    request.open("GET", address, false); // an import cannot wait in any other way
    request.responseType = "arraybuffer";
    request.send();
    if (request.status !== 200) throw new Error(`${address} gave status ${request.status}`);
    install(request.response);
  };
  const { packages } = pyodide.lockfile;
  const bring = ({ name, depends, file_name }) => {
    if (name in pyodide.loadedPackages) return;
    depends.forEach((needed) => bring(packages[needed.replaceAll("_", "-")]));
    download(new URL(file_name, where));
    pyodide.loadedPackages[name] = "default channel";
  };
  install(zip);
  pyodide.registerJsModule("physlab_browser", {
    // For libraries.py. Returns why the library cannot be had, or "".
    fetch_library(module) {
      const listed = Object.values(packages).find(({ imports }) => imports.includes(module));
      if (!listed && !extras[module]) return "this page does not have it";
      try {
        listed ? bring(listed) : download(extras[module]);
        return "";
      } catch {
        return "it could not be fetched. Check the network, and try again";
      }
    },
  });
  return pyodide;
}
