// A bar above each lesson: what Python is doing, where the work is kept, and how to take it away.

const bar = Object.assign(document.createElement("div"), { id: "physlab-bar" });
bar.innerHTML = `<a href="../index.html">Lessons</a><span role="status"></span><button disabled>Download</button>`;
document.body.append(bar);
new ResizeObserver(() => {
  document.body.style.setProperty("--physlab-bar", `${bar.offsetHeight}px`);
  dispatchEvent(new Event("resize"));
}).observe(bar);

const [status, download] = ["span", "button"].map((tag) => bar.querySelector(tag));
const notebook = () => window.jupyterapp?.shell.currentWidget;
const state = { isReady: false, hasFailed: false, canKeep: true, saveFailed: false };

function show(changes) {
  Object.assign(state, changes);
  const isLost = !state.canKeep || state.saveFailed;
  const python = state.hasFailed
    ? "Python could not be fetched. Check that you are online, and reload this page."
    : state.isReady ? "" : "Python is loading. Read on meanwhile.";
  const work = isLost ? "This browser cannot keep your work: download it before you leave." : "";
  status.textContent = `${python} ${work}`.trim() || "Your work is kept in this browser only.";
  bar.classList.toggle("warning", isLost || state.hasFailed);
}

// From the page's own copy, which is there even where nothing can be saved.
download.onclick = () => {
  const { model, path } = notebook().context;
  const href = URL.createObjectURL(new Blob([JSON.stringify(model.toJSON(), null, 1)], { type: "application/x-ipynb+json" }));
  Object.assign(document.createElement("a"), { href, download: path.split("/").pop() }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
};

new BroadcastChannel(`physlab ${new URL("../", location)}`).onmessage = ({ data }) => {
  if (data.failed && !state.isReady) show({ hasFailed: true });
};

try {
  const trial = indexedDB.open("physlab trial");
  trial.onerror = () => show({ canKeep: false });
  trial.onsuccess = () => trial.result.close();
} catch {
  state.canKeep = false;
}
show();

while (!notebook()?.context) await new Promise((done) => setTimeout(done, 100));
const { context, sessionContext } = notebook();

// A lab keeps its work under its notebook's name, which a Jupyter server would have told the kernel.
function sendTheName(kernel) {
  if (!kernel) return;
  const execute = kernel.requestExecute.bind(kernel);
  kernel.requestExecute = (content, dispose, metadata) => execute(content, dispose, { ...metadata, notebook: context.path });
}
sessionContext.kernelChanged.connect((_, { newValue }) => sendTheName(newValue));
sendTheName(sessionContext.session?.kernel);

await context.ready;
download.disabled = false;
context.saveState.connect((_, saving) => saving !== "started" && show({ saveFailed: saving === "failed" }));
document.addEventListener("visibilitychange", () => document.hidden && context.model.dirty && context.save());
const follow = (now) => {
  if (now === "idle") show({ isReady: true, hasFailed: false });
  else if (now !== "busy") show({ isReady: false });
};
sessionContext.statusChanged.connect((_, now) => follow(now));
follow(sessionContext.session?.kernel?.status);
