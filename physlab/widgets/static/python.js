// Starts Python in a worker, with physlab in it, for a notebook on the site and for a page.

const [ZIP_FILE, ZIP_DIRECTORY] = [0x04034b50, 0x02014b50]; // how those parts of a zip begin

// `files` are those of fetchFirstFiles. A worker with no origin may be unable to fetch them for itself.
// `storage` names what it keeps in the browser. `options` are Pyodide's. `report` hears {fetching} with the name of a library that is wanted later, and then with "",
// and {failed} with why it could not be fetched.
async function startPython({ python, files, storage, options: { packages = [], ...options }, report }) {
  const pyodide = await loadPyodideFrom(files, { ...options, indexURL: python.where });
  for (const name of SUPPLIED) pyodide.loadedPackages[name] = "default channel";
  for (const { name, file_name } of withNeeds(pyodide.lockfile, packages)) {
    install(pyodide, files[file_name]);
    pyodide.loadedPackages[name] = "default channel";
  }
  install(pyodide, files["physlab.zip"]);
  // For libraries.py, for in_browser.py, and for sharing a game from here.
  const films = filmShelf(browserStore(`${storage} films`), python.mediabunny);
  pyodide.registerJsModule("physlab_browser", { python, films, fetch_library: libraryFetcher(pyodide, python, report) });
  return pyodide;
}

async function loadPyodideFrom(files, options) {
  const imported = (name) => importText(new TextDecoder().decode(files[name]));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(imported));
  const plainFetch = self.fetch;
  self.fetch = async (address) => {
    const name = String(address).split("/").pop();
    return new Response(files[name], { headers: { "Content-Type": name.endsWith(".wasm") ? "application/wasm" : "" } });
  };
  try {
    return await loadPyodide({ ...options, createPyodideModule });
  } finally {
    self.fetch = plainFetch;
  }
}

// Unpacks a zip or a wheel. Its compiled modules are linked when they are imported.
function install(pyodide, zip) {
  const extractDir = pyodide.runPython("__import__('site').getsitepackages()[0]");
  const stored = storedFiles(zip);
  if (!stored) return pyodide.unpackArchive(zip, "zip", { extractDir });
  for (const [name, bytes] of stored) {
    const path = `${extractDir}/${name}`;
    pyodide.FS.mkdirTree(pyodide.PATH.dirname(path));
    pyodide.FS.writeFile(path, bytes, { canOwn: true });
  }
}

// The names and bytes in a zip in which nothing is compressed, as in the site's own. Otherwise null.
function storedFiles(zip) {
  const [view, files] = [new DataView(zip), []];
  const [short, long] = [(at) => view.getUint16(at, true), (at) => view.getUint32(at, true)];
  for (let at = 0; long(at) !== ZIP_DIRECTORY; ) {
    const [method, size, nameSize, extraSize] = [short(at + 8), long(at + 18), short(at + 26), short(at + 28)];
    if (long(at) !== ZIP_FILE || method !== 0) return null;
    const name = new TextDecoder().decode(new Uint8Array(zip, at + 30, nameSize));
    at += 30 + nameSize + extraSize;
    if (!name.endsWith("/")) files.push([name, new Uint8Array(zip, at, size)]);
    at += size;
  }
  return files;
}

// A function that installs the library of a module, and returns why it cannot be had, or "".
function libraryFetcher(pyodide, python, report) {
  // An import can wait only for this kind of request, which tells nothing of its progress. So a stall
  // looks like a slow network, and each one earns the next try more time.
  let patience = 2 * LONGEST_STALL_MS;
  const download = (address) => {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    Object.assign(request, { responseType: "arraybuffer", timeout: patience });
    request.send();
    if (request.status !== 200) throw new Error(`${address} gave status ${request.status}`);
    install(pyodide, request.response);
  };
  const bring = (listed) => {
    for (const { name, file_name } of withNeeds(pyodide.lockfile, [listed.name])) {
      if (!(name in pyodide.loadedPackages)) download(python.where + file_name); // not a copy in `own`, which is gzipped
      pyodide.loadedPackages[name] ??= "default channel";
    }
  };
  return (module) => {
    const listed = Object.values(pyodide.lockfile.packages).find(({ imports }) => imports.includes(module));
    if (!listed && !python.own[`${module}.zip`]) return "this page does not have it";
    try {
      report({ fetching: module });
      listed ? bring(listed) : download(python.own[`${module}.zip`]);
      return "";
    } catch (error) {
      if (error.name === "TimeoutError") patience *= 2;
      report({ failed: error.message });
      return "it could not be fetched. Check the network, and try again";
    } finally {
      report({ fetching: "" });
    }
  };
}
