// A page's worker. Its first message has Python's files and what to open; the rest are requests for that view.

onmessage = async ({ data: { python, files, packages, task } }) => {
  try {
    const pyodide = await startPython({ python, files, options: { packages }, report: (news) => postMessage(news) });
    const post = (text, buffers) => postMessage({ frame: text, buffers: buffers.toJs().map((bytes) => new DataView(bytes.buffer)) });
    const answer = pyodide.pyimport("physlab.widgets.sharing.host").start(JSON.stringify(task), post);
    onmessage = ({ data }) => answer(data);
    postMessage(typeof answer === "string" ? { refusal: answer } : { isReady: true });
  } catch (error) {
    postMessage({ error: String(error.message ?? error) });
  }
};
