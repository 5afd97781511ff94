// A lab's controls, as the browser's own inputs. Python holds their values, and each frame may tell of new ones.

// A point or a comma is the decimal mark, except that on a scale of whole numbers 3,000 is three thousand.
function readNumber(text, isWhole) {
  const plain = text.trim().replace("−", "-").replace(/^([-+]?[1-9]\d{0,2})[, ](\d{3})$/, isWhole ? "$1$2" : "$&");
  return /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(plain) ? Number(plain.replace(",", ".")) : NaN;
}

// With the decimals that the slider's steps need, or as many as it takes to give six significant digits.
function writeNumber(value, digits) {
  const needed = Number(value.toPrecision(6)).toFixed(9).split(".")[1].replace(/0+$/, "").length;
  return value.toFixed(Math.max(digits, needed));
}

class SliderRow {
  label = element("span");
  track = element("input", { type: "range" });
  box = element("input", { type: "text", autocomplete: "off", className: "physlab-box" });
  complaint = element("div", { className: "physlab-message physlab-complaint", ariaLive: "assertive" });
  node = element("div", { className: "physlab-slider" }, this.label, this.track, this.box, this.complaint);

  constructor(set) {
    const { track, box } = this;
    this.set = (value) => {
      set(value);
      this.show({ ...this.control, value });
    };
    track.oninput = () => this.set(this.control.log ? Number((10 ** track.valueAsNumber).toPrecision(3)) : track.valueAsNumber);
    track.onpointerdown = () => {
      this.isHeld = true;
      const done = new AbortController();
      const letGo = () => {
        done.abort();
        this.isHeld = false;
        this.show(this.control);
      };
      for (const name of ["pointerup", "pointercancel"]) addEventListener(name, letGo, { capture: true, signal: done.signal });
    };
    box.oninput = () => {
      this.isTyped = true;
      setText(this.complaint, "");
    };
    // Whatever is typed next replaces the number, and never goes into it.
    box.onfocus = () => box.select();
    box.onmousedown = (event) => {
      event.preventDefault(); // which would put a caret among the digits
      this.commit();
      box.focus();
      box.select();
    };
    box.onblur = () => this.commit();
    box.onkeydown = ({ key }) => void (key === "Enter" && this.commit());
  }

  commit() {
    if (!this.isTyped) return;
    this.isTyped = false;
    const { label, low, high, step } = this.control;
    const value = readNumber(this.box.value, step >= 1);
    if (Number.isNaN(value)) {
      setText(this.complaint, `“${this.box.value.slice(0, 30)}” is not a number.`);
      return this.show(this.control);
    }
    setText(this.complaint, value < low || value > high ? `${label} goes from ${low} to ${high}.` : "");
    this.set(Math.min(Math.max(value, low), high));
  }

  show(control) {
    const { track, box } = this;
    const { label, value, low, high, step, log, digits, disabled } = (this.control = control);
    const [along, text] = [log ? Math.log10 : Number, writeNumber(value, digits)];
    setText(this.label, label);
    // Equal steps of a logarithm would stop short of the end.
    change(track, { min: `${along(low)}`, max: `${along(high)}`, step: `${(!log && step) || "any"}`, hidden: !step, disabled });
    change(track, { ariaLabel: label, ariaValueText: text });
    if (!this.isHeld) track.value = along(value);
    // A phone's decimal keyboard may have no minus.
    change(box, { ariaLabel: `${label}: type a value`, inputMode: low < 0 ? "text" : "decimal", disabled });
    if (this.isTyped || (box.value === text && document.activeElement !== box)) return;
    box.value = text;
    if (document.activeElement === box) box.select();
  }
}

class ChoiceRow {
  label = element("span");
  menu = element("select");
  node = element("div", { className: "physlab-choice" }, this.label, this.menu);

  constructor(set) {
    this.menu.onchange = () => set(this.options[this.menu.selectedIndex]);
  }

  show({ label, value, options, disabled }) {
    this.options = options;
    const items = keepChildren(this.menu, options.length, () => element("option"));
    options.forEach((text, i) => setText(items[i], text));
    setText(this.label, label);
    change(this.menu, { selectedIndex: options.indexOf(value), ariaLabel: label, disabled });
  }
}

class SwitchRow {
  label = element("span");
  box = element("input", { type: "checkbox" });
  node = element("label", { className: "physlab-switch" }, this.box, this.label);

  constructor(set) {
    this.box.onchange = () => set(this.box.checked);
  }

  show({ label, value, disabled }) {
    setText(this.label, label);
    change(this.box, { checked: value, disabled });
  }
}

const ROWS = { slider: SliderRow, choice: ChoiceRow, switch: SwitchRow };

class Controls {
  rows = new Map();
  described = [];
  unsent = new Map(); // name -> value
  awaited = new Map(); // name -> the number of the request that took its value
  shown = new Map(); // name -> what its row was last told

  // `homes` are where the first controls stand, and the rest.
  constructor(el, homes, changed) {
    Object.assign(this, { homes, changed });
    const forgetComplaints = () => el.querySelectorAll(".physlab-complaint").forEach((node) => setText(node, ""));
    el.addEventListener("pointerdown", forgetComplaints, true);
  }

  get waiting() {
    return this.unsent.size > 0;
  }

  // On a touch screen a button may be pressed while a box still has the focus.
  commit() {
    for (const row of this.rows.values()) row.commit?.();
  }

  take(request) {
    const sets = [...this.unsent];
    for (const [name] of sets) this.awaited.set(name, request);
    this.unsent.clear();
    return sets;
  }

  // A frame from before the user's last move knows nothing of that move, and must not undo it.
  hear(described = this.described, answered = -1) {
    this.described = described;
    for (const [name, request] of this.awaited) if (request <= answered) this.awaited.delete(name);
    for (const control of described) {
      const { name, kind, more } = control;
      if (this.unsent.has(name) || this.awaited.has(name) || this.shown.get(name) === JSON.stringify(control)) continue;
      if (!this.rows.has(name)) this.rows.set(name, new ROWS[kind]((value) => this.set(name, value)));
      const [row, home] = [this.rows.get(name), this.homes[Number(more)]];
      if (row.node.parentNode !== home) home.append(row.node);
      row.show(control);
      this.shown.set(name, JSON.stringify(control));
    }
  }

  set(name, value) {
    this.shown.delete(name);
    this.unsent.delete(name); // so that they go in the order of their last changes
    this.unsent.set(name, value);
    this.changed();
  }
}
