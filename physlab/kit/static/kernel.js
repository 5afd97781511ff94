// What JupyterLite's kernel loads in place of Pyodide's own module.
// jupyter-lite.json tells it that its packages are here already, so that it installs none itself.

const PREPARE = `
import sys
import pyodide_kernel

# jedi is a large download and slow to start. Without it, IPython completes names by itself.
pyodide_kernel.ipython_shell.Completer.use_jedi = False
# Each look in the student's folder is a request to the page, so imports look there last.
sys.path.sort(key=lambda folder: folder == "")
`;

export async function loadPyodide(options) {
  const top = new URL("../", import.meta.url);
  const [python, news] = [{ ...seenFrom(top, PYTHON), site: top.href }, new BroadcastChannel(`physlab ${top}`)];
  const report = (what) => news.postMessage({ ...what, tab: self.name });
  try {
    const packages = ["numpy", ...KERNEL_PACKAGES];
    const files = await fetchFirstFiles(python, () => {}, packages, ["kernel.zip"]);
    const pyodide = await startPython({ python, files, storage: `physlab lessons ${top}`, options: { ...options, packages }, report });
    install(pyodide, files["kernel.zip"]);
    pyodide.runPython(PREPARE, { globals: pyodide.toPy({}) });
    watchImports(pyodide, python, report);
    return pyodide;
  } catch (error) {
    report({ failed: error.message });
    throw error;
  }
}

// Pyodide fetches what a cell imports. By itself it would do so in silence, and wait for ever on a stall.
function watchImports(pyodide, python, report) {
  const [plainFetch, fetching] = [fetch.bind(self), new Set()];
  const tell = () => report({ fetching: [...fetching][0] ?? "" });
  self.fetch = async (address, options) => {
    const listed = Object.values(pyodide.lockfile.packages).find(({ file_name }) => python.where + file_name === String(address));
    if (!listed) return plainFetch(address, options);
    fetching.add(listed.name);
    tell();
    try {
      return new Response(await fetchWhole(String(address), () => {}, plainFetch));
    } catch (error) {
      report({ failed: error.message });
      throw error;
    } finally {
      fetching.delete(listed.name);
      tell();
    }
  };
}
