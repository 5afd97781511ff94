// Turns mouse, touch and keyboard into one pointer, [x, y, pressed] in the stage's units with y up, or null.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

class Input {
  pointer = null;
  #unsent = [];
  #held = new Set();

  // `view` gives limits(), arrowsMovePointer, changed(deliberate) and shortcut(key).
  constructor(canvas, view) {
    this.view = view;
    const at = (event, pressed) => {
      const [left, bottom, right, top] = view.limits();
      const box = canvas.getBoundingClientRect();
      return [
        left + ((event.clientX - box.left) / box.width) * (right - left),
        top - ((event.clientY - box.top) / box.height) * (top - bottom),
        pressed,
      ];
    };
    const on = (name, handler) => canvas.addEventListener(name, handler);
    on("pointerdown", (event) => {
      if (!event.isPrimary || event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      this.#move(at(event, true), true);
    });
    on("mousedown", (event) => {
      // Otherwise JupyterLab moves the focus to the cell, and the keys go there.
      event.preventDefault();
      event.stopPropagation();
      canvas.focus({ preventScroll: true });
    });
    on("pointermove", (event) => event.isPrimary && this.#move(at(event, Boolean(this.pointer?.[2]))));
    on("pointerup", (event) => event.isPrimary && this.#move(at(event, false)));
    on("pointerleave", (event) => event.isPrimary && this.#move(null));
    on("pointercancel", () => this.#move(null));
    on("keydown", (event) => this.#key(event, true));
    on("keyup", (event) => this.#key(event, false));
    on("blur", () => {
      this.#held.clear();
      if (this.pointer) this.#move(null);
    });
  }

  get waiting() {
    return this.#unsent.length > 0;
  }

  take() {
    const keys = [0, 1].map((axis) => [...this.#held].reduce((sum, key) => sum + ARROWS[key][axis], 0));
    return { pointers: this.#unsent.splice(0), keys };
  }

  #move(pointer, deliberate = false) {
    // Of a run of moves only the first and the last matter, but no press or release may be lost.
    const [before, last] = [this.#unsent.at(-2), this.#unsent.at(-1)];
    if (pointer && before?.[2] === pointer[2] && last?.[2] === pointer[2]) this.#unsent.pop();
    this.#unsent.push(pointer);
    this.pointer = pointer;
    this.view.changed(deliberate);
  }

  #key(event, down) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [left, bottom, right, top] = this.view.limits();
    const [x, y, pressed] = this.pointer ?? [(left + right) / 2, (bottom + top) / 2, false];
    const arrow = ARROWS[event.key];
    if (arrow && !this.view.arrowsMovePointer) {
      this.#held[down ? "add" : "delete"](event.key);
      this.view.changed(down);
    } else if (arrow) {
      const stride = (right - left) / (event.shiftKey ? 400 : 80);
      const within = (value, low, high) => Math.min(Math.max(value, low), high);
      if (down) {
        this.#move([within(x + stride * arrow[0], left, right), within(y + stride * arrow[1], bottom, top), pressed]);
      }
    } else if (event.key === " ") {
      if (!event.repeat) this.#move([x, y, down], down);
    } else if (!down || !this.view.shortcut(event.key.toLowerCase())) {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
}
