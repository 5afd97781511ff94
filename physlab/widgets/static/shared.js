// A shared page: starts the worker, and shows the few kinds of widget that a view is made of.

const game = JSON.parse(document.querySelector("#game").textContent);
const [main, loading] = ["main", ".loading"].map((selector) => document.querySelector(selector));
const models = new Map();

class Model {
  state = {};
  listeners = [];
  widget_manager = { get_model: (id) => models.get(id) };

  constructor(id) {
    this.id = id;
  }

  get = (name) => this.state[name];
  on = (event, listener) => this.listeners.push([event, listener]);
  post = (message) => worker.postMessage(JSON.stringify({ id: this.id, ...message }));
  send = (content) => this.post({ method: "custom", content });

  emit(event, ...details) {
    for (const [wanted, listener] of this.listeners) if (wanted === event) listener(...details);
  }

  set(state) {
    Object.assign(this.state, state);
    this.post({ method: "update", state });
    this.emit("change");
  }

  receive({ method, state, content }, buffers) {
    if (method === "custom") return this.emit("msg:custom", content, buffers);
    if (method === "echo_update" || !state) return;
    Object.assign(this.state, state);
    for (const name in state) this.emit(`change:${name}`);
    this.emit("change");
  }

  follow(show) {
    this.on("change", show);
    show();
  }
}

const modelOf = (reference) => models.get(reference.replace("IPY_MODEL_", ""));
const labelled = (model, ...parts) => element("label", element("span", model.get("description")), ...parts);

function slider(model, toTrack = (value) => value, fromTrack = toTrack) {
  const [track, readout] = [element("input"), element("output")];
  const steps = [...models.values()].map((each) => each.get("state")?.sliders).findLast((all) => all?.[model.get("description")]);
  Object.assign(track, { type: "range", min: model.get("min"), max: model.get("max") });
  track.step = steps?.[model.get("description")][1] ?? "any";
  track.oninput = () => model.set({ value: fromTrack(track.valueAsNumber) });
  model.follow(() => {
    track.value = toTrack(model.get("value"));
    readout.textContent = Number(model.get("value").toPrecision(track.step === "any" ? 3 : 6));
  });
  return labelled(model, track, readout);
}

const MAKERS = {
  FloatSliderModel: slider,
  FloatLogSliderModel: (model) => slider(model, Math.log10, (power) => 10 ** power),
  DropdownModel(model) {
    const menu = element("select", ...model.get("_options_labels").map((text) => element("option", text)));
    menu.onchange = () => model.set({ index: menu.selectedIndex });
    model.follow(() => (menu.selectedIndex = model.get("index")));
    return labelled(model, menu);
  },
  CheckboxModel(model) {
    const box = Object.assign(element("input"), { type: "checkbox", onchange: () => model.set({ value: box.checked }) });
    model.follow(() => (box.checked = model.get("value")));
    return labelled(model, box);
  },
  ButtonModel: (model) => Object.assign(element("button", model.get("description")), { onclick: () => model.send({ event: "click" }) }),
  AnyModel(model) {
    const el = element("div", element("style", model.get("_css")));
    import(asAddress(model.get("_esm"))).then((script) => script.default.render({ model, el }));
    return el;
  },
};

function show(model) {
  const box = () => element("div", ...(model.get("children") ?? []).map((child) => show(modelOf(child))));
  const [node, layout] = [(MAKERS[model.get("_model_name")] ?? box)(model), modelOf(model.get("layout"))];
  let classes = [];
  model.follow(() => {
    if (String(classes) === String(model.get("_dom_classes"))) return;
    node.classList.remove(...classes);
    node.classList.add(...(classes = model.get("_dom_classes")));
  });
  layout.follow(() => (node.style.display = layout.get("display") ?? ""));
  return node;
}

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

const where = new URL(game.where, location).href;
const worker = new Worker(asAddress(game.worker), { type: "module" });
worker.onerror = () => fail("Python could not start in this browser.");
worker.onmessage = ({ data: { message, buffers, fetched, failed, error, view } }) => {
  if (message) {
    const content = JSON.parse(message);
    if (!models.has(content.id)) models.set(content.id, new Model(content.id));
    models.get(content.id).receive(content, buffers);
  }
  if (fetched) loading.querySelector("progress").value++;
  if (failed) fail(`Python could not be fetched from ${where}. Check that you are online, and reload this page.`);
  if (error) fail(error);
  if (view) loading.replaceWith(show(models.get(view)));
};
worker.postMessage({ ...game, where, code: document.querySelector("code").textContent });
paintPoster();
