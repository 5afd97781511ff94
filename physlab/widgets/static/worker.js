// A page's worker. Its first message has Python's files and what to open; the rest are requests for that view.

const KEEP_WORK = ["VideoLab", "TrackLab"]; // the labs that have records

onmessage = async ({ data: { python, files, packages, task } }) => {
  try {
    const storage = `physlab links ${python.site}`;
    const pyodide = await startPython({ python, files, storage, options: { packages }, report: (news) => postMessage(news) });
    const folder = `${pyodide.FS.cwd()}/physlab_work`;
    const keepWork = KEEP_WORK.includes(task.lab) && (await mirrorFolder(pyodide.FS, folder, storage, (isKept) => postMessage({ isKept })));
    const post = (text, buffers) => {
      const bytes = buffers.toJs().map(({ buffer }) => buffer);
      postMessage({ frame: text, buffers: bytes.map((buffer) => new DataView(buffer)) }, bytes);
    };
    const answer = pyodide.pyimport("physlab.widgets.sharing.host").start(JSON.stringify(task), post);
    onmessage = ({ data: { request, buffers } }) => {
      answer(request, ...buffers);
      if (keepWork) keepWork();
    };
    postMessage(typeof answer === "string" ? { refusal: answer } : { isReady: true });
  } catch (error) {
    postMessage({ error: String(error.message ?? error) });
  }
};
