// A live view's part of the page: its canvases, numbers and buttons, sized to fit one screen.

const MARKUP = `
  <div class="physlab-panels">
    <div class="physlab-stage">
      <canvas tabindex="0" role="application"></canvas>
      <div class="physlab-veil" hidden><span>Click to play</span></div>
      <div class="physlab-message" role="status"></div>
    </div>
    <div class="physlab-side"><div class="physlab-aside" aria-live="polite"></div><div class="physlab-graphs"></div></div>
  </div>
  <div class="physlab-keypad"></div>
  <div class="physlab-bar">
    <div class="physlab-buttons"></div><dl class="physlab-readouts"></dl><span></span>
    <button class="physlab-more" aria-expanded="false">More controls</button>
  </div>
  <div class="physlab-bar physlab-extra">
    <div class="physlab-buttons"></div><dl class="physlab-readouts"></dl><span></span>
  </div>
  <div class="physlab-table physlab-extra"><table></table></div>
  <pre class="physlab-printed" aria-label="What the code printed"></pre>`;
const NARROW = 640; // pixels. Below this, what stood beside the stage goes under it

class Page {
  sizes = new WeakMap(); // measuring a canvas in every frame would make the browser lay the page out again
  room = 360;

  // `first` names the buttons and readouts that it opens with. If it is empty, that is all of them.
  constructor(el, first, resized) {
    Object.assign(this, { el, first });
    el.classList.add("physlab-live");
    el.innerHTML = MARKUP;
    this.stage = this.find("canvas");
    this.lists = el.querySelectorAll("dl");
    const more = this.find(".physlab-more");
    more.hidden = !first.length;
    more.onclick = () => {
      this.isOpen = el.closest(".physlab").classList.toggle("physlab-open");
      more.setAttribute("aria-expanded", this.isOpen);
      more.textContent = this.isOpen ? "Fewer controls" : "More controls";
    };
    this.observer = new ResizeObserver((entries) => {
      for (const { target, contentRect } of entries) this.sizes.set(target, [contentRect.width, contentRect.height]);
      this.unfitted = true;
      resized();
    });
    this.observer.observe(this.stage);
    this.observer.observe(el);
  }

  find(selector) {
    return this.el.querySelector(selector);
  }

  isFirst(name) {
    return !this.first.length || this.first.includes(name);
  }

  addButton(action, button) {
    this.el.querySelectorAll(".physlab-buttons")[this.isFirst(action) ? 0 : 1].append(button);
  }

  // Brings the whole view into sight, if the reader has just run its cell.
  showIfJustRun() {
    const cell = this.el.closest(".jp-Cell");
    if (![cell, cell?.nextElementSibling].some((near) => near?.matches(".jp-mod-active"))) return;
    requestAnimationFrame(() => this.el.closest(".physlab")?.scrollIntoView({ block: "nearest" }));
  }

  say(message) {
    setText(this.find(".physlab-message"), message);
  }

  // The stage takes the height that the screen has left, once the controls and readouts have theirs.
  fit(frame) {
    const view = this.el.closest(".physlab");
    const width = this.el.clientWidth;
    this.unfitted = !view || !width;
    if (this.unfitted) return;
    const scroller = this.el.closest(".jp-WindowedPanel-outer");
    if (!this.sizes.has(view)) [view, scroller ?? document.documentElement].forEach((node) => this.observer.observe(node));
    const extras = view.querySelectorAll(".physlab-panels, .physlab-printed");
    const rest = [...extras].reduce((height, node) => height - node.offsetHeight, view.offsetHeight);
    const style = getComputedStyle(this.el);
    const [spare, tallest] = ["spare", "tallest"].map((name) => Number(style.getPropertyValue(`--physlab-${name}`)));
    const room = Math.min(Math.max((scroller?.clientHeight ?? innerHeight) - rest - (spare || 10), 230), tallest || 640);
    // Growing only by a leap keeps a readout that wraps and unwraps from shaking the picture.
    if (!this.isOpen && (room < this.room || room > this.room + 45 || width !== this.width)) this.room = room;
    this.width = width;

    Object.assign(this, { font: parseFloat(style.fontSize), ink: style.color });
    const [left, bottom, right, top] = frame.panels[0].limits;
    const aspect = frame.boxed ? (right - left) / (top - bottom) : width < NARROW ? 1.1 : 1.15;
    const graphs = frame.panels.length > 1;
    const beside = width >= NARROW && (graphs || frame.aside !== "" || (frame.boxed && frame.readouts.length > 0));
    let across = beside ? width - Math.max((frame.aside ? 20 : 15) * this.font, graphs || frame.aside ? frame.side * width : 0) - 8 : width;
    const height = Math.floor(Math.min(this.room, across / aspect));
    if (frame.boxed) across = height * aspect;
    Object.assign(this.stage.style, { width: `${Math.floor(across)}px`, height: `${height}px` });
    this.el.classList.toggle("physlab-beside", beside);
    const [keypad, overIt] = [this.find(".physlab-keypad"), this.find(beside ? ".physlab-panels" : ".physlab-stage")];
    if (keypad.previousElementSibling !== overIt) overIt.after(keypad);
    if (beside && frame.boxed && !frame.aside) this.find(".physlab-side").prepend(this.lists[0]);
    else this.find(".physlab-buttons").after(this.lists[0]);
  }

  // Returns the stage's projection, or nothing while the page is hidden.
  paint(frame, panels, onStage) {
    const figure = () => {
      const canvas = element("canvas");
      this.observer.observe(canvas);
      return element("figure", element("figcaption"), element("div", canvas));
    };
    const figures = keepChildren(this.find(".physlab-graphs"), panels.length - 1, figure);
    const shape = [panels.length, frame.readouts.length, frame.boxed && frame.panels[0].limits].join();
    if (this.unfitted || shape !== this.shape) this.fit(frame);
    this.shape = shape;
    return panels.map((panel, i) => {
      if (i) setText(figures[i - 1].firstChild, panel.caption);
      const canvas = i ? figures[i - 1].querySelector("canvas") : this.stage;
      const size = this.sizes.get(canvas);
      const options = { font: this.font, ink: this.ink, centred: i > 0 || frame.boxed, ...(i ? {} : onStage) };
      return size?.[0] && this.font ? paintPanel(canvas, size, panel, options) : undefined;
    })[0];
  }

  write(frame) {
    this.lists.forEach((list, extra) => writeReadouts(list, frame.readouts.filter(([label]) => this.isFirst(label) === !extra)));
    const rows = keepChildren(this.find("table"), frame.table.length, () => element("tr"));
    frame.table.forEach((texts, i) => {
      const cells = keepChildren(rows[i], texts.length, () => element(i ? "td" : "th"));
      texts.forEach((text, j) => setText(cells[j], text));
    });
    setText(this.find(".physlab-aside"), frame.aside);
    setText(this.find("pre"), frame.printed);
  }
}
