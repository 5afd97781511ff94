// What JupyterLite's kernel loads in place of Pyodide's own module.

export async function loadPyodide(options) {
  const top = new URL("../", import.meta.url);
  const [python, news] = [{ ...seenFrom(top, PYTHON), site: top.href }, new BroadcastChannel(`physlab ${top}`)];
  const report = (what) => news.postMessage(what);
  const files = await fetchFirstFiles(python, () => {}).catch((error) => {
    report({ failed: error.message });
    throw error;
  });
  return startPython({ python, files, options, report });
}
