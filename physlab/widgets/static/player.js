// A page that plays a link. It is given `python`, `worker` and `site`; on a site `labs`; in a file `link` and `poster`.
//
// A game from a link is a stranger's code. So this page shows itself again in a sandboxed frame, which has no origin
// and so none of the site's storage. Such a frame may not be allowed to fetch from the site, so Python's files are passed in.

const given = JSON.parse(document.querySelector("#given").textContent);
const GAME_FRAME = "physlab-game";
const KEPT = "Your work is kept in this browser only.";
const NOT_KEPT = "⚠ This browser is not keeping your work. Download it, under More controls, before you leave.";
const hasNoOrigin = origin === "null" || location.protocol === "file:";
const site = given.site && new URL(given.site, location).href;
const python = { ...seenFrom(location, given.python), site };
const loading = new Loading(given.python.bytes);
const header = document.querySelector("body > header");

function fetchFiles(packages) {
  loading.fetching(packages[1]);
  return fetchFirstFiles(python, (bytes) => loading.heard(bytes), packages)
    .catch((error) => loading.failedToFetch(error.message))
    .finally(() => loading.fetching(""));
}

function showInSandbox(packages) {
  // Blobs cross to another process far more quickly than bytes do.
  const blobs = fetchFiles(packages).then((files) => files && Object.entries(files).map(([name, bytes]) => [name, new Blob([bytes])]));
  const frame = element("iframe", { name: GAME_FRAME, title: document.title, sandbox: "allow-scripts allow-downloads", hidden: true });
  frame.src = `${location.pathname}?framed${location.hash}`; // a browser refuses a frame of the very same address
  frame.onload = async () => {
    if (!(await blobs)) return;
    frame.contentWindow.postMessage({ blobs: await blobs, poster: loading.canvas.toDataURL() }, "*");
    [frame.hidden, document.querySelector("main").hidden] = [false, true];
    frame.focus();
  };
  document.body.append(frame);
}

function filesFromOutside() {
  return new Promise((done) => {
    onmessage = async ({ source, data: { blobs, poster } }) => {
      if (source !== parent || !blobs) return;
      loading.canvas.replaceWith(element("img", { src: poster, alt: "" }));
      loading.starting();
      done(Object.fromEntries(await Promise.all(blobs.map(async ([name, blob]) => [name, await blob.arrayBuffer()]))));
    };
  });
}

function sayIfKept(isKept) {
  const line = document.querySelector(".kept");
  setText(line, isKept ? KEPT : NOT_KEPT);
  line.classList.toggle("warning", !isKept);
}

// Resolves to the view, if it comes to one.
function startView(task, files, packages) {
  // A worker from a blob has the page's origin, so it may fetch from the site. One from a data address has none.
  const address = task.lab && !hasNoOrigin
    ? URL.createObjectURL(new Blob([given.worker], { type: "text/javascript" }))
    : `data:text/javascript;charset=utf-8,${encodeURIComponent(given.worker)}`;
  const worker = new Worker(address, { type: "module" });
  let view;
  loading.starting();
  worker.postMessage({ python, files, packages, task }, Object.values(files));
  return new Promise((done) => {
    worker.onerror = () => loading.fail("Python could not start in this browser.", true);
    worker.onmessage = ({ data: { frame, buffers, fetching, failed, refusal, error, isReady, isKept } }) => {
      if (frame) view.receive(JSON.parse(frame), buffers);
      if (fetching !== undefined) loading.fetching(fetching);
      if (isKept !== undefined) sayIfKept(isKept);
      if (failed) loading.failedToFetch(failed);
      if (refusal) loading.fail(`This link cannot be opened: ${refusal}`, refusal.includes("try again"));
      if (error) loading.fail(`Python could not start. It needs Chrome 112, Firefox 121 or Safari 16.4, or newer.\n(${error})`, true);
      if (!isReady) return;
      const el = element("div");
      loading.node.replaceWith(el);
      done((view = new LiveView(el, (request, buffers = []) => worker.postMessage({ request: JSON.stringify(request), buffers }))));
    };
  });
}

async function play({ title, question, task, poster, hides, libraries = [] }) {
  const packages = ["numpy", ...libraries];
  const isFramed = hasNoOrigin && name === GAME_FRAME;
  header.hidden = isFramed;
  document.title = title || "A game";
  setText(header.querySelector("h1"), document.title);
  setText(document.querySelector(".question"), question ?? "");
  loading.canvas.classList.toggle("blurred", Boolean(hides)); // it shows all that the link hides
  if (given.poster) paintPoster(loading.canvas, given.poster);
  else if (!isFramed) paintPosterFrom(`pictures/${poster}.json`, loading.canvas);
  if (!task.lab && !given.link && !hasNoOrigin) return showInSandbox(packages);
  change(document.querySelector("body > details"), { hidden: Boolean(task.lab) });
  setText(document.querySelector("body > details code"), task.code ?? "");
  const files = await (isFramed ? outside : fetchFiles(packages));
  const view = files && (await startView(task, files, packages));
  if (view && task.lab) header.append(element("button", { onclick: () => copyLink(view, task.lab, question) }, "Copy link"));
}

const outside = filesFromOutside(); // before anything is awaited, so that the message is not missed
onhashchange = () => location.reload();
// In a school's frame, the way home would only lose the lab.
change(header.querySelector("a"), { hidden: !site || parent !== window, href: site });
readLink(given.link ?? location.hash.slice(1), given.labs ?? {}).then(play, (error) => loading.fail(`This link cannot be opened. ${error.message}`));
