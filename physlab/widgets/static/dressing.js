// What every view needs of the page.

function dress(view, sliders) {
  for (const widget of view.querySelectorAll(".widget-slider")) {
    const label = widget.querySelector(".widget-label").textContent;
    const bare = widget.querySelector(".noUi-handle:not([aria-label])");
    if (bare && label in sliders) dressSlider(widget, label, sliders[label]);
  }
}

function watchSaving(view, model) {
  const note = element("div");
  note.className = "physlab-message";
  view.append(note);
  model.onMessage(async ({ saved }) => {
    if (!saved || !model.notebook()) return;
    saved[0]["image/png"] ??= await photograph(view);
    setText(note, keepInNotebook(model.notebook(), model.get("view"), saved) ? "" : NOT_SAVED);
  });
  model.send({ arrived: true });
}

// Soon after any use of the view, checks that Python is still there. Otherwise its numbers are out of date.
function watchKernel(view, model) {
  const message = element("div");
  message.className = "physlab-message physlab-silence";
  message.setAttribute("role", "alert");
  view.append(message);
  let asking;
  const say = (silent) => {
    view.classList.toggle("physlab-silent", silent);
    setText(message, silent ? SILENT : "");
  };
  const silence = new Silence(() => say(true));
  const ask = () => {
    silence.expectAnswer();
    model.send({});
  };
  const used = ({ target }) => {
    // Just above what was used, since the top of the view may be off the screen.
    message.style.top = `${Math.max(target.getBoundingClientRect().top - view.getBoundingClientRect().top - 80, 0)}px`;
    clearTimeout(asking);
    asking = setTimeout(ask, 400);
  };
  for (const name of ["pointerup", "keyup", "change", "drop"]) view.addEventListener(name, used, true);
  model.onMessage(() => {
    silence.end();
    say(false);
  });
  return () => {
    clearTimeout(asking);
    silence.end();
  };
}

function render(model, el) {
  let observer;
  const endings = [];
  // The view joins the page some time after it is rendered; having a size is the sign that it has.
  const arrival = new ResizeObserver(() => {
    const view = el.closest(".physlab");
    if (!view) return;
    arrival.disconnect();
    endings.push(shareKeys(view), watchKernel(view, model));
    watchSaving(view, model);
    dress(view, model.get("sliders"));
    observer = new MutationObserver((changes) => {
      const added = changes.some(({ addedNodes }) => [...addedNodes].some((node) => node.nodeType === Node.ELEMENT_NODE));
      if (added) dress(view, model.get("sliders"));
    });
    observer.observe(view, { childList: true, subtree: true });
  });
  arrival.observe(el);
  return () => {
    arrival.disconnect();
    observer?.disconnect();
    endings.forEach((end) => end());
  };
}
