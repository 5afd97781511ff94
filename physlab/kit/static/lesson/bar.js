// The bar above a lesson: what Python is doing, where the work is kept, and what can be done about either.

const SITE = new URL("../", location);

const bar = Object.assign(document.createElement("div"), { id: "physlab-bar" });
bar.innerHTML = `<a href="../index.html">Lessons</a><span role="status"></span>
  <button name="retry">Try again</button><button name="undo">Undo delete</button>
  <button name="stop" title="End whatever Python is doing. The notebook is kept.">Stop</button>
  <button name="download" disabled>Download</button>`;
const button = (name) => bar.querySelector(`[name=${name}]`);

const state = {
  isReady: false,
  isBusy: false,
  hasRun: false, // a cell
  wasStopped: false,
  fetching: "", // a library's name
  failure: "", // why a download failed
  canKeep: true,
  keepsFiles: true, // those that Python writes
  otherVersion: "", // the name of its copy
  canUndo: false,
};

function aboutPython() {
  if (state.failure) return `${state.isReady ? "A library" : "Python"} could not be fetched. Check that you are online.`;
  if (state.fetching) return `Fetching ${LIBRARIES[state.fetching] ?? state.fetching}.`;
  if (state.isReady) return state.wasStopped ? "Python was stopped. Run the cells again from the top." : "";
  return state.wasStopped ? "Stopped. Python is starting again." : "Python is loading. Read on meanwhile.";
}

function warningAboutWork() {
  if (!state.canKeep) return "This browser cannot keep your work: download it before you leave.";
  if (state.otherVersion) return `This lesson was also changed elsewhere. That version is in Your files, as ${state.otherVersion}.`;
  if (state.keepsFiles) return "";
  const cure = isSecureContext ? "Reload, or leave the private window" : "The site needs an https address";
  return `Measurements are not kept here, and Python cannot see the site's files. ${cure}.`;
}

function whereWorkIs() {
  const isSafari = navigator.vendor.startsWith("Apple"); // as is every browser on an iPhone
  const sevenDays = isSafari ? " Safari erases it after 7 days without a visit, so download it." : "";
  return `Your ${state.keepsFiles ? "work" : "notebook"} is kept in this browser only.${sevenDays}`;
}

function howToRun() {
  const lacksKeys = matchMedia("(pointer: coarse)").matches;
  return lacksKeys && state.isReady && !state.hasRun ? "To run code, tap it and then Run cell." : "";
}

function show(changes) {
  Object.assign(state, changes);
  const warning = warningAboutWork();
  const text = [aboutPython() || (state.canKeep && whereWorkIs()), warning, howToRun()].filter(Boolean).join(" ");
  const status = bar.querySelector("[role=status]");
  if (status.textContent !== text) status.textContent = text; // or a screen reader says it again
  status.title = state.failure;
  bar.classList.toggle("warning", Boolean(warning || state.failure));
  button("retry").hidden = !state.failure;
  button("undo").hidden = !state.canUndo;
  button("stop").disabled = !state.isBusy;
}

function addBar() {
  show();
  document.body.append(bar);
  new ResizeObserver(() => {
    document.body.style.setProperty("--physlab-bar", `${bar.offsetHeight}px`);
    dispatchEvent(new Event("resize"));
  }).observe(bar);
}

// `html` is always our own, and never a user's text.
function openDialog(html) {
  const dialog = Object.assign(document.createElement("dialog"), { className: "physlab-dialog", innerHTML: html });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
