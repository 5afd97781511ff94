// Turns mouse, touch and keyboard into one pointer, [x, y, pressed] in the stage's units with y up, or null,
// and a set of key names.

const ARROWS = { left: [-1, 0], right: [1, 0], up: [0, 1], down: [0, -1] };

function keyName(event) {
  if (event.key === " ") return "space";
  if (event.key === "Enter" || event.key === "Shift") return event.key.toLowerCase();
  if (event.key.startsWith("Arrow")) return event.key.slice(5).toLowerCase();
  // With Shift, a digit's key has another name on the way up than on the way down.
  return event.code?.match(/^Digit(\d)$/)?.[1] ?? (event.key.length === 1 ? event.key.toLowerCase() : null);
}

class Input {
  pointer = null;
  byKeyboard = false;
  unsent = [];
  held = new Set();
  tapped = new Set();
  nextHandle = 0;

  // `view` gives map(), handles(), readsKeys(), changed(deliberate) and shortcut(key), which is an action or nothing.
  constructor(canvas, view) {
    this.view = view;
    const point = (event, pressed, deliberate = false) => {
      if (!event.isPrimary || !view.map()) return;
      this.byKeyboard = false;
      const box = canvas.getBoundingClientRect();
      const [x, y] = view.map().from(event.clientX - box.left, event.clientY - box.top);
      const grip = 22 / view.map().scaleX;
      const over = view.handles().some(([atX, atY, radius]) => Math.hypot(atX - x, atY - y) <= Math.max(radius, grip));
      canvas.style.cursor = over ? (pressed ? "grabbing" : "grab") : "";
      this.move([x, y, pressed], deliberate);
    };
    const on = (name, handler) => canvas.addEventListener(name, handler);
    on("pointerdown", (event) => {
      if (!event.isPrimary || event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      point(event, true, true);
    });
    on("mousedown", (event) => {
      event.preventDefault(); // which would scroll the page, or start to select its text
      canvas.focus({ preventScroll: true });
    });
    on("pointermove", (event) => point(event, Boolean(this.pointer?.[2])));
    on("pointerup", (event) => point(event, false));
    on("pointerleave", (event) => event.isPrimary && this.move(null));
    on("pointercancel", () => this.move(null));
    on("keydown", (event) => this.key(event, true));
    on("keyup", (event) => this.key(event, false));
    on("blur", () => {
      this.held.clear();
      if (this.pointer) this.move(null);
    });
  }

  get waiting() {
    return this.unsent.length > 0;
  }

  take() {
    const tapped = [...this.tapped];
    this.tapped.clear();
    return { pointers: this.unsent.splice(0), keys: [...this.held], tapped };
  }

  move(pointer, deliberate = false) {
    // Of a run of moves only the first and the last matter, but no press or release may be lost.
    const [before, last] = [this.unsent.at(-2), this.unsent.at(-1)];
    if (pointer && before?.[2] === pointer[2] && last?.[2] === pointer[2]) this.unsent.pop();
    this.unsent.push(pointer);
    this.pointer = pointer;
    this.view.changed(deliberate);
  }

  key(event, down) {
    const name = keyName(event);
    if (!down) this.held.delete(name);
    if (!name || event.ctrlKey || event.metaKey || event.altKey || !this.view.map()) return;
    if (name === "enter" && event.shiftKey) return; // it runs a cell
    event.preventDefault();
    event.stopPropagation();
    const action = down && this.view.shortcut(name);
    if (action) action(event.repeat);
    else if (this.view.readsKeys()) this.hold(name, down);
    else if (name !== "shift") this.steer(name, down, event);
  }

  hold(name, down) {
    const isNew = down && !this.held.has(name);
    if (isNew) this.tapped.add(name);
    this.held[down ? "add" : "delete"](name);
    this.view.changed(isNew && name !== "shift");
  }

  steer(name, down, event) {
    const [left, bottom, right, top] = this.view.map().limits;
    const [x, y, pressed] = this.pointer ?? [(left + right) / 2, (bottom + top) / 2, false];
    const handles = this.view.handles();
    this.byKeyboard = true;
    if (name === "space" && !event.repeat) {
      this.move([x, y, down], down);
    } else if (name === "n" && down && handles.length && !pressed) {
      this.move([...handles[this.nextHandle++ % handles.length].slice(0, 2), false]);
    } else if (name in ARROWS && down) {
      const stride = (right - left) / (event.shiftKey ? 400 : 80);
      const within = (value, low, high) => Math.min(Math.max(value, low), high);
      const [dx, dy] = ARROWS[name];
      this.move([within(x + stride * dx, left, right), within(y + stride * dy, bottom, top), pressed]);
    }
  }
}
