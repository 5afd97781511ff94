// A shared page: starts the worker, and hands its frames to the view.

const game = JSON.parse(document.querySelector("#game").textContent);
const [main, loading] = ["main", ".loading"].map((selector) => document.querySelector(selector));

// A blob counts as the page's own site, so it may fetch from there. But a page opened from a file cannot run one.
function asAddress(script) {
  if (location.protocol.startsWith("http")) return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return `data:text/javascript;charset=utf-8,${encodeURIComponent(script)}`;
}

function fail(text) {
  worker.terminate();
  loading.classList.add("failed");
  loading.querySelector("p").textContent = text;
}

function paintPoster() {
  const canvas = loading.querySelector("canvas");
  const [panel] = unpack({ panels: [game.poster] }, Uint8Array.from(atob(game.poster.numbers), (letter) => letter.charCodeAt(0)));
  const [left, bottom, right, top] = panel.limits;
  const aspect = panel.toScale ? (right - left) / (top - bottom) : 2;
  const width = Math.min(main.clientWidth, 0.75 * innerHeight * aspect);
  Object.assign(canvas.style, { width: `${width}px`, height: `${width / aspect}px` });
  paintPanel(canvas, [width, width / aspect], panel, { font: 16, ink: INK, centred: true });
}

function showView() {
  const el = element("div");
  loading.replaceWith(el);
  return new LiveView(el, (request) => worker.postMessage(JSON.stringify(request)));
}

let view;
const where = new URL(game.where, location).href;
const worker = new Worker(asAddress(game.worker), { type: "module" });
worker.onerror = () => fail("Python could not start in this browser.");
worker.onmessage = ({ data: { frame, buffers, fetched, failed, error, isReady } }) => {
  if (frame) view.receive(JSON.parse(frame), buffers);
  if (fetched) loading.querySelector("progress").value++;
  if (failed) fail(`Python could not be fetched from ${where}. Check that you are online, and reload this page.`);
  if (error) fail(error);
  if (isReady) view = showView();
};
worker.postMessage({ ...game, where, code: document.querySelector("code").textContent });
paintPoster();
