// Buttons for a game's keys, on a screen that is touched.

const FACES = { left: "◀", up: "▲", down: "▼", right: "▶", space: "Space", enter: "Enter", shift: "Shift" };

class Keypad {
  buttons = {};

  constructor(el, stage, input) {
    Object.assign(this, { pad: el.querySelector(".physlab-keypad"), stage, input });
    el.addEventListener("pointerup", ({ pointerType }) => pointerType === "touch" && el.classList.add("physlab-touched"));
    this.pad.onmousedown = this.pad.oncontextmenu = (event) => event.preventDefault(); // the stage keeps the focus
  }

  show(keys) {
    const names = !keys ? [] : keys.names.length ? keys.names : Object.keys(FACES).slice(0, 5);
    if (String(names) === this.shown) return;
    this.shown = String(names);
    for (const name of names) this.buttons[name] ??= this.button(name);
    // A button that is being held must stay on the page.
    for (const [i, name] of names.entries()) if (!this.buttons[name].isConnected) this.pad.insertBefore(this.buttons[name], this.pad.children[i]);
    for (const name in this.buttons) if (!names.includes(name)) this.buttons[name].remove();
  }

  button(name) {
    const button = Object.assign(element("button", FACES[name] ?? name.toUpperCase()), { tabIndex: -1 });
    button.setAttribute("aria-label", `Key: ${name}`);
    button.onpointerdown = ({ pointerId }) => {
      button.setPointerCapture(pointerId);
      this.stage.focus({ preventScroll: true });
      this.input.hold(name, true);
    };
    button.onlostpointercapture = () => this.input.hold(name, false);
    return button;
  }
}
