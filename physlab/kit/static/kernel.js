// What JupyterLite's kernel loads in place of Pyodide's own module.

const beside = (name) => new URL(name, import.meta.url).href;

export async function loadPyodide(options) {
  const news = new BroadcastChannel(`physlab ${beside("../")}`);
  return startPython({
    where: beside(WHERE),
    archive: beside("physlab.zip"),
    extras: { chardet: beside("chardet.zip"), openpyxl: beside("openpyxl.zip") },
    options,
    report: (what) => news.postMessage(what),
  });
}
