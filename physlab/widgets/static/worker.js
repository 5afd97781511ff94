// A shared page's worker. Its first message has the game; the rest are requests for its view.

onmessage = async ({ data: { where, archive, host, code, name } }) => {
  try {
    const pyodide = await startPython({ where, archive, options: { packages: ["numpy"] }, report: (news) => postMessage(news) });
    const post = (text, buffers) => postMessage({ frame: text, buffers: buffers.toJs().map((bytes) => new DataView(bytes.buffer)) });
    const globals = pyodide.toPy({ post });
    pyodide.runPython(host, { globals });
    const answer = globals.get("start")(code, name);
    onmessage = ({ data }) => answer(data);
    postMessage(typeof answer === "string" ? { error: answer } : { isReady: true });
  } catch (error) {
    postMessage({ error: `Python could not start in this browser.\n${error.message ?? error}` });
  }
};
