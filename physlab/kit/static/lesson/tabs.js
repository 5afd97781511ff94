// A lesson is open in one tab at a time: the one that opened it last. Plain HTTP has no Web Locks.

// `lesson` is a promise of the notebook's context.
function takeTheLesson(lesson) {
  const tabs = new BroadcastChannel(`physlab tabs ${SITE}`);
  const pathHere = () => new URLSearchParams(location.search).get("path");
  tabs.postMessage(pathHere()); // long before this tab reads it, so that the other has time to save
  tabs.onmessage = async ({ data: path }) => {
    const context = await lesson;
    if (path !== context.path) return;
    await context.save(); // if that fails, this tab has the only copy, and stays open
    tabs.onmessage = null;
    context.save = async () => (context.model.dirty = false); // a view's last picture must not make a second version
    context.sessionContext.shutdown();
    standAside();
  };
}

function standAside() {
  const dialog = openDialog(`<p>This lesson is now open in another tab, with all your work.</p><button>Work here instead</button>`);
  dialog.querySelector("button").onclick = () => location.reload();
  dialog.onclose = () => dialog.showModal();
}
