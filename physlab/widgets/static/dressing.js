// ipywidgets gives a slider's handle no name, and its picture no alt text.
function nameControls(view, summary) {
  for (const slider of view.querySelectorAll(".widget-slider")) {
    const label = slider.querySelector(".widget-label").textContent;
    const handle = slider.querySelector(".noUi-handle");
    handle?.setAttribute("aria-label", label);
    const readout = slider.querySelector(".widget-readout");
    readout?.setAttribute("role", "textbox");
    readout?.setAttribute("aria-label", `${label}: type a value`);
  }
  for (const picture of view.querySelectorAll("img")) picture.alt = summary;
  for (const header of view.querySelectorAll(".jupyter-widget-Collapse-header:not([role])")) {
    header.setAttribute("role", "button");
    header.tabIndex = 0;
    header.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      header.click();
    });
  }
}

function render({ model, el }) {
  let observer;
  // The view joins the page some time after it is rendered; having a size is the sign that it has.
  const arrival = new ResizeObserver(() => {
    const view = el.closest(".physlab");
    if (!view) return;
    arrival.disconnect();
    view.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the arrow keys to change cell
    nameControls(view, model.get("summary"));
    observer = new MutationObserver((changes) => {
      if (changes.some(({ target }) => target === view || target.closest(".widget-box:not(.physlab)"))) {
        nameControls(view, model.get("summary"));
      }
    });
    observer.observe(view, { childList: true, subtree: true });
  });
  arrival.observe(el);
  return () => {
    arrival.disconnect();
    observer?.disconnect();
  };
}

export default { render };
