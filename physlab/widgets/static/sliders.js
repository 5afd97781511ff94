// What ipywidgets' sliders lack. They get names for screen readers. Dragging and arrow keys move them by steps,
// but a value that is typed, or that comes from Python, stays exactly as it is.

const KEYS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -10, PageUp: 10 };

function dressSlider(widget, label, stepping) {
  const track = widget.querySelector(".noUi-target");
  const slider = track.noUiSlider;
  const [handle, readout] = [".noUi-handle", ".widget-readout"].map((part) => widget.querySelector(part));
  handle.setAttribute("aria-label", label);
  readout.setAttribute("role", "textbox");
  readout.setAttribute("aria-label", `${label}: type a value`);

  const [low, step] = stepping ?? [0, 0.01];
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

  let typed = false;
  const apply = () => {
    const text = readout.textContent.trim().replace("−", "-").replace(/^(-?[1-9]\d?),(\d00)$/, range().max > 999 ? "$1$2" : "$&");
    const value = text ? Number(text.replace(",", ".")) : NaN;
    const wanted = stepping ? value : Math.log10(value);
    // Setting the old value again puts its text back.
    if (typed) slider.set(Number.isNaN(wanted) ? exact : wanted);
    typed = false;
  };
  readout.addEventListener("input", () => (typed = true));
  readout.addEventListener("focus", () => setTimeout(() => getSelection().selectAllChildren(readout)));
  widget.addEventListener("blur", (event) => event.target === readout && (event.stopPropagation(), apply()), true);
  const onEnter = (event) => {
    if (event.target !== readout || event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
    apply();
  };
  widget.addEventListener("keydown", onEnter, true);
}
