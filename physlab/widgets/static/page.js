// A view's part of the page: its canvases, numbers and tables, sized so that the stage and the controls fit one screen.

const MARKUP = `
  <div class="physlab-sources"></div>
  <div class="physlab-panels">
    <div class="physlab-stage">
      <canvas tabindex="0" role="application"></canvas>
      <div class="physlab-veil" hidden><span>Click to play</span></div>
      <div class="physlab-message" role="status"></div>
    </div>
    <div class="physlab-side">
      <div class="physlab-aside" aria-live="polite"></div><div class="physlab-tables"></div><div class="physlab-graphs"></div>
    </div>
  </div>
  <div class="physlab-keypad"></div>
  <div class="physlab-bar">
    <div class="physlab-buttons"></div><dl class="physlab-readouts"></dl><span class="physlab-hint"></span>
    <button class="physlab-more" aria-expanded="false" hidden>More controls</button>
  </div>
  <div class="physlab-controls"></div>
  <div class="physlab-extra">
    <div class="physlab-controls"></div>
    <div class="physlab-bar"><div class="physlab-buttons"></div><dl class="physlab-readouts"></dl></div>
    <div class="physlab-tables"></div>
    <div class="physlab-keys"></div>
  </div>
  <pre class="physlab-printed" aria-label="What the code printed"></pre>`;
const NARROW = 640; // pixels. Below this, the graphs go under the controls
const LEAST_ROOM = 170;
const PHOTOS_SHARE = 0.6; // of a phone's height: a finger needs the picture more than it needs every control in sight

class Page {
  sizes = new WeakMap(); // measuring a canvas in every frame would make the browser lay the page out again
  room = 360;

  constructor(el, resized, wantsTable) {
    Object.assign(this, { el, wantsTable });
    el.classList.add("physlab");
    el.innerHTML = MARKUP;
    this.stage = this.find("canvas");
    // Each has the place for what the view opens with, and that for the rest.
    for (const name of ["buttons", "readouts", "controls", "tables"]) this[name] = [...el.querySelectorAll(`.physlab-${name}`)];
    const more = this.find(".physlab-more");
    more.onclick = () => {
      this.isOpen = el.classList.toggle("physlab-open");
      change(more, { ariaExpanded: this.isOpen, textContent: this.isOpen ? "Fewer controls" : "More controls" });
      this.wasToggled = true;
    };
    // JupyterLab's menu is about the cell. A finger that rests on the stage is only pressing it.
    el.addEventListener("contextmenu", (event) => {
      if (event.target.matches("input, textarea, select") || event.pointerType === "touch") event.stopPropagation();
      if (event.target === this.stage && event.pointerType === "touch") event.preventDefault();
    });
    this.observer = new ResizeObserver((entries) => {
      for (const { target, contentRect } of entries) this.sizes.set(target, [contentRect.width, contentRect.height]);
      this.unfitted = true;
      resized();
    });
    for (const node of [this.stage, el, ...this.controls]) this.observer.observe(node);
  }

  find(selector) {
    return this.el.querySelector(selector);
  }

  // Brings the whole view into sight, if the reader has just run its cell.
  showIfJustRun() {
    const cell = this.el.closest(".jp-Cell");
    if (![cell, cell?.nextElementSibling].some((near) => near?.matches(".jp-mod-active"))) return;
    requestAnimationFrame(() => this.scrollIntoSight());
  }

  // The stage and the controls that are open.
  scrollIntoSight() {
    const sources = this.find(".physlab-sources");
    for (const node of [this.lastFitted(), sources.firstChild ? sources : this.stage]) node.scrollIntoView({ block: "nearest" });
  }

  lastFitted() {
    if (this.isOpen && !this.isNarrow) return this.find(".physlab-extra .physlab-bar");
    return this.controls[0].firstChild ? this.controls[0] : this.find(".physlab-bar");
  }

  say(message) {
    setText(this.find(".physlab-stage .physlab-message"), message);
  }

  // The height that the screen has left, once the controls and readouts have theirs.
  measureRoom(width) {
    const scroller = this.el.closest(".jp-WindowedPanel-outer");
    if (!this.sizes.has(scroller ?? document.documentElement)) this.observer.observe(scroller ?? document.documentElement);
    const style = getComputedStyle(this.el);
    const [spare, tallest] = ["spare", "tallest"].map((name) => Number(style.getPropertyValue(`--physlab-${name}`)));
    // A phone may have to scroll for what stands above the stage.
    const [above, pictures] = this.isNarrow ? [this.stage, this.stage] : [this.el, this.find(".physlab-panels")];
    const rest = this.lastFitted().getBoundingClientRect().bottom - above.getBoundingClientRect().top - pictures.offsetHeight;
    const heading = IS_SHARED ? this.el.offsetTop : 0; // with the question, which must stay in sight
    const height = scroller?.clientHeight ?? innerHeight;
    const least = this.isNarrow && this.el.matches(".physlab-photo") ? PHOTOS_SHARE * height : LEAST_ROOM;
    const room = Math.floor(Math.min(Math.max(height - heading - rest - (spare || 12), least), tallest || 640));
    // Growing only by a leap keeps a readout that wraps and unwraps from shaking the picture.
    if (room < this.room || room > this.room + 45 || width !== this.width || this.wasToggled) this.room = room;
    Object.assign(this, { width, font: parseFloat(style.fontSize), ink: style.color });
  }

  fit(frame) {
    const width = this.el.clientWidth;
    this.unfitted = !width;
    if (this.unfitted) return;
    this.isNarrow = this.el.classList.toggle("physlab-narrow", width < NARROW);
    if (frame.hasPhoto) this.el.classList.add("physlab-photo");
    const [side, keypad] = [this.find(".physlab-side"), this.find(".physlab-keypad")];
    const overKeypad = this.find(this.isNarrow ? ".physlab-stage" : ".physlab-panels");
    if (keypad.previousElementSibling !== overKeypad) overKeypad.after(keypad);
    const sideHasReadouts = !this.isNarrow && frame.boxed && frame.readouts.length > 0 && !frame.aside;
    if (sideHasReadouts) side.prepend(this.readouts[0]);
    else this.buttons[0].after(this.readouts[0]);
    this.measureRoom(width);

    const { beside, under } = this.roomForTheSide(frame, sideHasReadouts);
    this.el.classList.toggle("physlab-beside", beside > 0);
    this.el.classList.toggle("physlab-under", under > 0);
    Object.assign(side.style, { height: under ? `${under}px` : "", maxHeight: beside ? `${this.room}px` : "" });
    this.sizeStage(frame, width - beside, this.room - under, beside || this.isNarrow ? 1.3 : Infinity);
    if (this.wasToggled && !this.isNarrow) this.scrollIntoSight();
    this.wasToggled = false;
  }

  // In pixels. A wide stage has its graphs and tables underneath, unless that would leave it too low to fill the width.
  roomForTheSide({ panels, aside, tables, side }, hasReadouts) {
    const { width, room, font } = this;
    const hasTable = tables.some(({ more }) => !more);
    const isFull = panels.length > 1 || aside !== "" || hasTable;
    if (this.isNarrow || !(isFull || hasReadouts)) return { beside: 0, under: 0 };
    const under = Math.min(Math.max(0.3 * room, 10 * font), 15 * font);
    if (!side && room - under > width / 4.2) return { beside: 0, under };
    const share = isFull ? side || (hasTable ? 0.38 : 0.27) : 0;
    return { beside: Math.max((aside ? 20 : 15) * font, share * width) + 8, under: 0 };
  }

  sizeStage({ panels: [stage], boxed, aspect }, width, height, widestAspect) {
    const [left, bottom, right, top] = stage.limits;
    const shape = boxed ? (right - left) / (top - bottom) : Math.min(Math.max(aspect, this.isNarrow ? 1 : 0), widestAspect);
    const margins = marginsRound(boxed ? stage : {}, this.font);
    const [marginX, marginY] = [margins[0] + margins[2], margins[1] + margins[3]];
    height = Math.min(height, (width - marginX) / shape + marginY);
    if (boxed) width = (height - marginY) * shape + marginX;
    Object.assign(this.stage.style, { width: `${Math.floor(width)}px`, height: `${Math.floor(height)}px` });
  }

  // Returns the stage's projection, or nothing while the page is hidden.
  paint(frame, panels, onStage) {
    const figure = () => {
      const canvas = element("canvas");
      this.observer.observe(canvas);
      return element("figure", element("figcaption"), element("div", canvas));
    };
    const figures = keepChildren(this.find(".physlab-graphs"), panels.length - 1, figure);
    const { readouts, tables, side, aspect, boxed } = frame;
    const shape = [panels.length, readouts.length, tables.length, side, aspect, frame.hasPhoto, boxed && panels[0].limits].join();
    if (this.unfitted || shape !== this.shape) this.fit(frame);
    this.shape = shape;
    return panels.map((panel, i) => {
      if (i) setText(figures[i - 1].firstChild, panel.caption);
      const canvas = i ? figures[i - 1].querySelector("canvas") : this.stage;
      const size = this.sizes.get(canvas);
      const options = { font: this.font, ink: this.ink, centred: i > 0 || boxed, ...(i ? {} : onStage) };
      return size?.[0] && this.font ? paintPanel(canvas, size, panel, options) : undefined;
    })[0];
  }

  write(frame) {
    for (const isMore of [false, true]) {
      writeReadouts(this.readouts[Number(isMore)], frame.readouts.filter(([, , more]) => more === isMore));
      this.writeTables(this.tables[Number(isMore)], frame.tables.filter(({ more }) => more === isMore));
    }
    setText(this.find(".physlab-aside"), frame.aside);
    setText(this.find("pre"), frame.printed);
    change(this.find(".physlab-more"), { hidden: !this.find(".physlab-extra :is(input, select, button, dd, td)") });
  }

  writeTables(home, tables) {
    const make = () => {
      const button = element("button", { onclick: () => this.wantsTable(button.name) }, "Download table");
      return element("section", element("header", element("b"), button), element("div", { tabIndex: 0 }, element("table")));
    };
    const sections = keepChildren(home, tables.length, make);
    tables.forEach(({ name, caption, rows, colors }, n) => {
      const table = sections[n].querySelector("table");
      const hasGrown = rows.length > table.children.length && colors.length > 0;
      setText(sections[n].querySelector("b"), caption);
      sections[n].querySelector("button").name = name;
      const lines = keepChildren(table, rows.length, () => element("tr"));
      rows.forEach((texts, i) => {
        const cells = keepChildren(lines[i], texts.length, () => element(i ? "td" : "th"));
        texts.forEach((text, j) => setText(cells[j], text));
        lines[i].style.setProperty("--physlab-mark", colors[i - 1] ?? "transparent");
      });
      if (hasGrown) table.parentNode.scrollTop = table.offsetHeight;
    });
  }
}

function writeReadouts(list, readouts) {
  const tiles = keepChildren(list, readouts.length, () => element("div", element("dt"), element("dd")));
  readouts.forEach(([label, text], i) => [label, text].forEach((words, j) => setText(tiles[i].children[j], words)));
}
