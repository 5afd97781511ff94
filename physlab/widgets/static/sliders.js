// What ipywidgets' sliders lack. They get names for screen readers, and a box to type in. Dragging and arrow keys move them by steps,
// but a value that is typed, or that comes from Python, stays exactly as it is.

const KEYS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -10, PageUp: 10 };

function dressSlider(widget, label, stepping) {
  const track = widget.querySelector(".noUi-target");
  const slider = track.noUiSlider;
  const [handle, readout] = [".noUi-handle", ".widget-readout"].map((part) => widget.querySelector(part));
  handle.setAttribute("aria-label", label);

  const [low, step] = stepping || [0, 0.01];
  const range = () => slider.options.range; // it changes with the length of a video
  const within = (value) => Math.min(Math.max(value, range().min), range().max);
  const snap = (value) => within(Number((low + step * Math.round((value - low) / step)).toFixed(9)));
  let exact = Number(slider.get());
  let byHand = false;
  const move = slider.set;
  slider.set = (value) => {
    if (byHand) return;
    exact = within(Number(value));
    move(exact);
  };
  slider.updateOptions({ format: { from: Number, to: (value) => (byHand ? (exact = snap(value)) : exact) } }, false);
  slider.on("slide", () => (byHand = true));
  slider.on("change", () => {
    byHand = false;
    slider.set(exact);
  });
  const onKey = (event) => {
    const ends = { Home: range().min, End: range().max };
    if (!(event.key in KEYS || event.key in ends)) return;
    event.preventDefault();
    event.stopPropagation();
    slider.set(ends[event.key] ?? snap(exact + KEYS[event.key] * step));
  };
  track.addEventListener("keydown", onKey, true);
  addNumberBox(readout, label, step >= 1, (value) => {
    slider.set(stepping ? value : Math.log10(Math.max(value, 1e-300)));
    const [least, most] = [range().min, range().max].map((end) => (stepping ? end : Number((10 ** end).toPrecision(6))));
    return value < least || value > most ? `${label} goes from ${least} to ${most}.` : "";
  });
}

// A point or a comma is the decimal mark, except that on a scale of whole numbers 3,000 is three thousand.
function readNumber(text, isWhole) {
  const plain = text.trim().replace("−", "-").replace(/^([-+]?[1-9]\d{0,2})[, ](\d{3})$/, isWhole ? "$1$2" : "$&");
  return /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(plain) ? Number(plain.replace(",", ".")) : NaN;
}

// Stands in for the slider's own readout. `take` gets each number that is typed, and returns any complaint.
function addNumberBox(readout, label, isWhole, take) {
  const [box, complaint] = [element("input"), element("div")];
  Object.assign(box, { type: "text", className: "physlab-box", autocomplete: "off" });
  box.setAttribute("aria-label", `${label}: type a value`);
  complaint.className = "physlab-message physlab-complaint";
  complaint.setAttribute("aria-live", "assertive");
  readout.after(box, complaint);

  let isTyped = false;
  const show = () => {
    if (isTyped) return;
    box.value = readout.textContent.replace("−", "-");
    if (document.activeElement === box) box.select(); // so that the next value replaces this one
  };
  const apply = () => {
    if (!isTyped) return;
    isTyped = false;
    const value = readNumber(box.value, isWhole);
    setText(complaint, Number.isNaN(value) ? `“${box.value.slice(0, 30)}” is not a number.` : take(value));
    show();
  };
  new MutationObserver(show).observe(readout, { childList: true, characterData: true, subtree: true });
  show();
  box.onfocus = box.onclick = show;
  box.onblur = apply;
  box.oninput = () => {
    isTyped = true;
    setText(complaint, "");
  };
  box.addEventListener("keydown", (event) => event.key === "Enter" && apply());
  readout.closest(".physlab").addEventListener("pointerdown", () => setText(complaint, ""), true);
}
