// A shared page's worker. Its first message has the game; the rest are for the widgets.

onmessage = async ({ data: { where, archive, host, code, name } }) => {
  try {
    const pyodide = await startPython({ where, archive, options: { packages: ["numpy"] }, report: (news) => postMessage(news) });
    const post = (text, buffers) => postMessage({ message: text, buffers: buffers.toJs().map((bytes) => new DataView(bytes.buffer)) });
    const globals = pyodide.toPy({ post });
    pyodide.runPython(host, { globals });
    const hear = globals.get("hear");
    onmessage = ({ data }) => hear(data);
    postMessage(JSON.parse(globals.get("start")(code, name)));
  } catch (error) {
    postMessage({ error: `Python could not start in this browser.\n${error.message ?? error}` });
  }
};
