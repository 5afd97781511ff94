// When a notebook is stored: only once it has been changed, and never over another version of it.

function tryStorage() {
  try {
    const trial = indexedDB.open("physlab trial");
    trial.onerror = () => show({ canKeep: false });
    trial.onsuccess = () => trial.result.close();
  } catch {
    show({ canKeep: false });
  }
}

function mendSaving(context, contents) {
  const [save, asOpened] = [context.save.bind(context), workIn(context.model.toJSON())];
  let isChanged = false;

  async function saveWork() {
    if (!isChanged) {
      // A stored copy would hide every update of the lesson.
      if (workIn(context.model.toJSON()) === asOpened) return void (context.model.dirty = false);
      isChanged = true;
      navigator.storage?.persist?.();
    }
    await keepOtherVersion(context, contents);
    await save();
    show({ canKeep: true });
  }

  // One at a time, or a save would take the one before it for another version.
  let last = Promise.resolve();
  context.save = () => {
    const saving = last.then(saveWork);
    last = saving.catch(() => show({ canKeep: false }));
    return saving;
  };
  document.addEventListener("visibilitychange", () => document.hidden && context.model.dirty && context.save());
  bar.querySelector("a").onclick = (event) => {
    if (!context.model.dirty || !state.canKeep) return;
    event.preventDefault(); // a page that is left may not finish saving
    context.save().then(() => location.assign(event.target.href));
  };
}

// Such as an upload, or the work of a tab that was asleep. Jupyter would ask which of the two to lose.
async function keepOtherVersion(context, contents) {
  context.lastModifiedCheckMargin = Infinity;
  const stored = await contents.get(context.path, { content: false }).catch(() => null);
  if (!stored || stored.last_modified === context.contentsModel.last_modified) return;
  const copy = await contents.copy(context.path, context.path.split("/").slice(0, -1).join("/"));
  show({ otherVersion: copy.name });
}
